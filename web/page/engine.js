// Loading the WebAssembly, and calling it. ../src/message.rs describes the bytes that pass.

/** @import { Answers, Reply, Request } from "./types.js" */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} lifegif_reserve
 * @property {() => number} lifegif_answer
 */

const NUMBER_BYTES = 4;

/** @returns {Promise<WebAssembly.Module>} */
export async function compile() {
  const url = new URL("lifegif.wasm", import.meta.url);

  // Node cannot fetch a file. The comments keep bundlers from looking for its module.
  if (url.protocol === "file:") {
    const { readFile } = await import(/* webpackIgnore: true */ /* @vite-ignore */ "node:fs/promises");
    return WebAssembly.compile(await readFile(url));
  }

  // Compiling as it streams would need a server that knows the file's type.
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`cannot load ${url}: status ${response.status}`);
  }
  return WebAssembly.compile(await response.arrayBuffer());
}

/** The library, on this thread. */
export class Engine {
  #module;
  /** @type {Promise<WebAssembly.Instance> | undefined} */
  #instance;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * @template {keyof Answers} Call
   * @param {Request<Call>} request
   * @returns {Promise<Reply<Call>>}
   */
  async ask(request) {
    const { files = [], ...rest } = request;
    const json = JSON.stringify({ ...rest, names: files.map((file) => file.name) });
    const parts = [new TextEncoder().encode(json), ...files.map((file) => file.bytes)];

    const starting = (this.#instance ??= WebAssembly.instantiate(this.#module, unusedImports(this.#module)));
    const exports = /** @type {Exports} */ ((await starting).exports);

    // A call that came first may have crashed it meanwhile.
    if (this.#instance !== starting) {
      return this.ask(request);
    }

    try {
      write(exports, parts);
      const [head, ...replyFiles] = read(exports, exports.lifegif_answer());
      const answer = JSON.parse(new TextDecoder().decode(head));
      return answer.failure ? answer : { answer, files: replyFiles };
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) {
        throw error;
      }

      // It stopped part way, so its memory cannot be trusted any more.
      this.#instance = undefined;
      const message = `WebAssembly stopped (${error.message}), most likely for lack of memory`;
      return { failure: { message, options: [], isTooLarge: true } };
    }
  }
}

/**
 * The reader of zip files links in a source of random numbers, which asks for functions of JavaScript.
 * Nothing that lifegif does calls them, but the module does not start without them.
 *
 * @param {WebAssembly.Module} module
 * @returns {WebAssembly.Imports}
 */
function unusedImports(module) {
  /** @type {WebAssembly.Imports} */
  const imports = {};

  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    imports[group] ??= {};
    imports[group][name] = () => {
      throw new Error(`lifegif.wasm called ${name}, which it does not have`);
    };
  }
  return imports;
}

/**
 * @param {Exports} exports
 * @param {Uint8Array[]} parts
 */
function write(exports, parts) {
  let length = NUMBER_BYTES;
  for (const part of parts) {
    length += NUMBER_BYTES + part.length;
  }

  // An address comes back as a signed number.
  let position = exports.lifegif_reserve(length) >>> 0;
  const { buffer } = exports.memory;
  const view = new DataView(buffer);

  view.setUint32(position, parts.length, true);
  position += NUMBER_BYTES;
  for (const part of parts) {
    view.setUint32(position, part.length, true);
    new Uint8Array(buffer).set(part, position + NUMBER_BYTES);
    position += NUMBER_BYTES + part.length;
  }
}

/**
 * @param {Exports} exports
 * @param {number} address
 * @returns {Uint8Array<ArrayBuffer>[]} Copies, which the next call leaves alone.
 */
function read(exports, address) {
  const { buffer } = exports.memory;
  const view = new DataView(buffer);

  let position = address >>> 0;
  const count = view.getUint32(position, true);
  position += NUMBER_BYTES;

  const parts = [];
  while (parts.length < count) {
    const length = view.getUint32(position, true);
    parts.push(new Uint8Array(buffer, position + NUMBER_BYTES, length).slice());
    position += NUMBER_BYTES + length;
  }
  return parts;
}
