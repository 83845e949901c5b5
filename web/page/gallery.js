// The row of starting points. The library draws their pictures, so none has to be downloaded.

import { byId, make, paint } from "./dom.js";
import { STARTS } from "./starts.js";

/** @import { Options } from "./types.js" */
/** @import { Runner } from "./runner.js" */

export class Gallery {
  #items = STARTS.map(({ title, focus, options }) => {
    const canvas = make("canvas", { "aria-hidden": "true" });
    canvas.style.objectPosition = focus ?? "center";

    const button = make("button", { type: "button", class: "start" }, canvas, title);
    return { options, canvas, button };
  });

  /** @param {(options: Options) => void} onPick */
  constructor(onPick) {
    for (const { options, button } of this.#items) {
      button.addEventListener("click", () => onPick(options));
      byId("starts", HTMLElement).append(button);
    }
  }

  /** @param {Runner} runner */
  async paint(runner) {
    for (const { options, canvas } of this.#items) {
      const image = await runner.firstFrame({ options, files: [] });
      if (image) {
        paint(canvas, image);
      }
    }
  }

  /**
   * Marks the starting point that has just these options, if any has.
   *
   * @param {Options} current
   */
  mark(current) {
    for (const { options, button } of this.#items) {
      button.setAttribute("aria-current", String(JSON.stringify(options) === JSON.stringify(current)));
    }
  }
}
