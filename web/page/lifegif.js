// lifegif as a JavaScript module, for a browser or node.

import { Engine, compile } from "./engine.js";

/** @import { Job } from "./types.js" */

/** @typedef {{ name: string, bytes: ArrayBuffer | ArrayBufferView }} FileValue */
/** @typedef {string | number | bigint | boolean | FileValue} Value */

/** @type {Engine | undefined} */
let engine;

/**
 * Makes the file that the `lifegif` command would. The work is done on the calling thread.
 *
 * @param {Record<string, Value | Value[] | null | undefined>} options The command's flags without their
 *   leading dashes. A repeatable one takes a list, and a file is `{ name, bytes }`.
 * @param {string} format `gif`, `png`, `apng`, `webp`, `svg`, `mp4`, `y4m` or `npy`.
 * @returns {Promise<Uint8Array>} It rejects with the command's message if the options are bad.
 */
export async function render(options, format) {
  const job = toJob(options);
  engine ??= new Engine(await compile());

  const reply = await engine.ask({ call: "render", format, ...job });
  if (reply.failure) {
    throw new Error(reply.failure.message);
  }
  return reply.files[0];
}

/**
 * @param {Record<string, Value | Value[] | null | undefined>} options
 * @returns {Job}
 */
function toJob(options) {
  /** @type {Job} */
  const job = { options: {}, files: [] };

  for (const [name, value] of Object.entries(options)) {
    if (Array.isArray(value)) {
      job.options[name] = value.map((item) => toText(name, item, job));
    } else if (value !== null && value !== undefined) {
      job.options[name] = toText(name, value, job);
    }
  }
  return job;
}

/**
 * A value as its flag takes it. A file is added to the job, and goes by its name.
 *
 * @param {string} option
 * @param {Value} value
 * @param {Job} job
 * @returns {string}
 */
function toText(option, value, job) {
  if (["string", "number", "bigint", "boolean"].includes(typeof value)) {
    return String(value);
  }

  const { name, bytes } = /** @type {Partial<FileValue>} */ (value ?? {});
  if (typeof name !== "string" || !(bytes instanceof ArrayBuffer || ArrayBuffer.isView(bytes))) {
    throw new TypeError(`--${option} takes text, a number, a boolean, or a file as { name, bytes }`);
  }

  const view = ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes);
  const contents = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

  const namesake = job.files.find((file) => file.name === name);
  if (!namesake) {
    job.files.push({ name, bytes: contents });
  } else if (namesake.bytes.length !== contents.length || namesake.bytes.some((byte, at) => byte !== contents[at])) {
    throw new Error(`two files are called ${name}; give each a name of its own`);
  }
  return name;
}
