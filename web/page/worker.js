// The thread on which the page's work runs. Each message brings the compiled module and a request.

import { Engine } from "./engine.js";

/** @import { Request } from "./types.js" */

/** @type {Engine | undefined} */
let engine;

/** @param {MessageEvent<{ module: WebAssembly.Module, request: Request }>} event */
self.onmessage = async (event) => {
  engine ??= new Engine(event.data.module);
  const reply = await engine.ask(event.data.request);

  const transfer = reply.failure ? [] : reply.files.map((file) => file.buffer);
  self.postMessage(reply, { transfer });
};

// The page hears of a worker's errors, but not of its rejected promises.
self.onunhandledrejection = (event) => reportError(event.reason);
