// Playing the frames of the last good picture: pause, step and scrub.

import { byId, onClick, paint } from "./dom.js";

/** @import { FrameFacts } from "./types.js" */

/** @typedef {FrameFacts & { png: Blob }} Frame */

export class Player {
  #canvas = byId("picture", HTMLCanvasElement);
  #slider = byId("scrub", HTMLInputElement);
  #button = byId("play", HTMLButtonElement);

  /** @type {Frame[]} */
  #frames = [];
  #number = 0;
  #isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;

  /** Counts the frames that were asked for, so that one that is decoded too late is not shown. */
  #requests = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  constructor() {
    onClick("play", () => this.#goTo(this.#number, !this.#isPlaying));
    onClick("back", () => this.#goTo(this.#number - 1, false));
    onClick("forward", () => this.#goTo(this.#number + 1, false));
    this.#slider.addEventListener("input", () => this.#goTo(this.#slider.valueAsNumber, false));
    new ResizeObserver(() => this.#suitSmoothing()).observe(this.#canvas);
  }

  /**
   * @param {FrameFacts[]} facts
   * @param {Uint8Array<ArrayBuffer>[]} pngs
   */
  load(facts, pngs) {
    this.#frames = facts.map((fact, number) => ({ ...fact, png: new Blob([pngs[number]], { type: "image/png" }) }));
    this.#slider.max = String(facts.length - 1);

    // Whoever has paused is looking at that frame.
    const number = this.#isPlaying ? 0 : Math.min(this.#number, facts.length - 1);
    this.#goTo(number, this.#isPlaying);
  }

  /**
   * Shows an image in place of the frames, until others are loaded or these are resumed.
   *
   * @param {ImageData} image
   */
  standIn(image) {
    clearTimeout(this.#timer);
    this.#requests += 1;
    paint(this.#canvas, image);
  }

  get isStill() {
    return this.#frames.length === 1;
  }

  resume() {
    if (this.#frames.length === 0) {
      byId("place", HTMLElement).textContent = "No picture yet";
    }
    this.#goTo(this.#number, this.#isPlaying);
  }

  /**
   * @param {number} number It goes round at either end.
   * @param {boolean} isPlaying
   * @param {number} [due] When the frame should appear, so that time spent decoding does not add up.
   */
  async #goTo(number, isPlaying, due = performance.now()) {
    const count = this.#frames.length;
    if (count === 0) {
      return;
    }

    clearTimeout(this.#timer);
    const request = ++this.#requests;
    this.#number = (number + count) % count;
    this.#isPlaying = isPlaying;
    this.#button.setAttribute("aria-label", isPlaying ? "Pause" : "Play");
    this.#button.classList.toggle("is-playing", isPlaying);

    const frame = this.#frames[this.#number];
    const bitmap = await createImageBitmap(frame.png);
    if (request === this.#requests) {
      this.#show(bitmap, frame);
    }
    bitmap.close();

    if (request === this.#requests && isPlaying && count > 1) {
      const next = Math.max(due + frame.milliseconds, performance.now());
      this.#timer = setTimeout(() => this.#goTo(this.#number + 1, true, next), next - performance.now());
    }
  }

  /**
   * @param {ImageBitmap} bitmap
   * @param {Frame} frame
   */
  #show(bitmap, frame) {
    paint(this.#canvas, bitmap);
    this.#suitSmoothing();

    const place = `Frame ${this.#number + 1} of ${this.#frames.length}`;
    this.#slider.valueAsNumber = this.#number;
    byId("place", HTMLElement).textContent = `${place} · generation ${frame.generation}`;
    byId("size", HTMLElement).textContent = `${bitmap.width} × ${bitmap.height} pixels`;

    // A screen reader would read out every frame.
    this.#slider.setAttribute("aria-valuetext", this.#isPlaying ? "Playing" : place);
  }

  /** Cells keep sharp edges when enlarged. Shrunk in that way, a grid would lose some of its lines. */
  #suitSmoothing() {
    const canvas = this.#canvas;
    canvas.classList.toggle("is-enlarged", canvas.clientWidth * devicePixelRatio >= canvas.width);
  }
}
