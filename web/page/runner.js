// Running one request at a time in a worker, where a newer one cancels the one before.

/** @import { Answers, Job, Reply, Request } from "./types.js" */

/** A link may come from anyone, so what it can ask of the browser is bounded. */
const MOST_SECONDS = 20;
const MOST_MEMORY = "256MiB";

export class Runner {
  #module;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {((reply: Reply | null) => void) | undefined} Ends the request that is under way. */
  #settle;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * @template {keyof Answers} Call
   * @param {Request<Call>} request
   * @returns {Promise<Reply<Call> | null>} Null if it was cancelled.
   */
  run(request) {
    this.cancel();
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    const options = { ...request.options, "max-memory": MOST_MEMORY };

    return new Promise((resolve) => {
      const timer = setTimeout(() => this.#giveUp(`it takes over ${MOST_SECONDS} seconds`, true), 1000 * MOST_SECONDS);
      this.#settle = (reply) => {
        clearTimeout(timer);
        this.#settle = undefined;
        resolve(/** @type {Reply<Call> | null} */ (reply));
      };

      worker.onmessage = (event) => this.#settle?.(event.data);
      worker.onerror = () => this.#giveUp("the browser could not do the work; reload the page", false);
      worker.postMessage({ module: this.#module, request: { ...request, options } });
    });
  }

  /**
   * @param {Job} job
   * @returns {Promise<ImageData | undefined>} Nothing if it fails or is cancelled.
   */
  async firstFrame(job) {
    const reply = await this.run({ call: "still", ...job });
    if (!reply || reply.failure) {
      return undefined;
    }
    return new ImageData(new Uint8ClampedArray(reply.files[0].buffer), reply.answer.width);
  }

  cancel() {
    if (this.#settle) {
      this.#stop(null);
    }
  }

  /**
   * @param {string} message
   * @param {boolean} isTooLarge
   */
  #giveUp(message, isTooLarge) {
    this.#stop({ failure: { message, options: [], isTooLarge } });
  }

  /**
   * WebAssembly cannot be interrupted, so its worker goes.
   *
   * @param {Reply | null} reply
   */
  #stop(reply) {
    if (this.#worker) {
      this.#worker.onmessage = null;
      this.#worker.terminate();
      this.#worker = undefined;
    }
    this.#settle?.(reply);
  }
}
