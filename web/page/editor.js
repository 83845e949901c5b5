// Drawing cells with a mouse, a finger or the keyboard.

import { byId, onClick } from "./dom.js";

/** @import { Cell } from "./types.js" */

/** A cell is about this many pixels wide, unless the pattern needs more of them. */
const USUAL_CELL_PIXELS = 18;
const MARGIN = 2;

/** @type {Record<string, Cell | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Editor {
  #canvas = byId("board", HTMLCanvasElement);
  #onChange;
  #columns = 1;
  #rows = 1;

  /** @type {Set<number>} The live cells, numbered row by row. */
  #live = new Set();
  /** @type {Set<number>[]} What they were before each stroke. */
  #history = [];
  /** @type {Cell} */
  #cursor = [0, 0];
  /** @type {boolean | undefined} While a pointer is down, whether it makes cells live. */
  #ink;

  /** @param {(cells: Cell[], isAsLoaded: boolean) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;

    const canvas = this.#canvas;
    canvas.addEventListener("pointerdown", (event) => this.#startStroke(event));
    canvas.addEventListener("pointermove", (event) => this.#strokeTo(this.#cellAt(event)));
    canvas.addEventListener("lostpointercapture", () => this.#endStroke());
    canvas.addEventListener("keydown", (event) => this.#press(event));
    canvas.addEventListener("focus", () => this.#draw());
    canvas.addEventListener("blur", () => this.#draw());

    onClick("undo", () => this.#undo());
    onClick("clear", () => this.#clear());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(canvas);
  }

  /**
   * Starts afresh with these cells in the middle.
   *
   * @param {Cell[]} cells From the corner of the rectangle around them.
   */
  load(cells) {
    const width = Math.max(0, ...cells.map(([x]) => x + 1));
    const height = Math.max(0, ...cells.map(([, y]) => y + 1));

    const usualColumns = Math.round(this.#canvas.clientWidth / USUAL_CELL_PIXELS);
    this.#columns = Math.max(usualColumns, width + 2 * MARGIN);
    this.#rows = Math.max(Math.round(this.#columns * 0.7), height + 2 * MARGIN);
    this.#canvas.style.aspectRatio = `${this.#columns} / ${this.#rows}`;

    const left = (this.#columns - width) >> 1;
    const top = (this.#rows - height) >> 1;
    this.#live = new Set(cells.map(([x, y]) => this.#numberOf([left + x, top + y])));
    this.#history = [];
    this.#cursor = [this.#columns >> 1, this.#rows >> 1];
    this.#draw();
  }

  /** @param {Cell} cell @returns {number} */
  #numberOf([x, y]) {
    return y * this.#columns + x;
  }

  /** @returns {Cell[]} */
  #cells() {
    return [...this.#live].map((number) => [number % this.#columns, Math.floor(number / this.#columns)]);
  }

  /** @param {Cell} cell @returns {Cell} */
  #onBoard([x, y]) {
    return [Math.max(0, Math.min(x, this.#columns - 1)), Math.max(0, Math.min(y, this.#rows - 1))];
  }

  /** @param {PointerEvent} event @returns {Cell} */
  #cellAt(event) {
    const side = this.#canvas.clientWidth / this.#columns;
    return this.#onBoard([Math.floor(event.offsetX / side), Math.floor(event.offsetY / side)]);
  }

  /** @param {PointerEvent} event */
  #startStroke(event) {
    if (event.button !== 0 || !event.isPrimary) {
      return;
    }
    this.#canvas.setPointerCapture(event.pointerId);
    this.#cursor = this.#cellAt(event);
    this.#putPenDown();
  }

  /** A stroke that starts on a live cell erases. */
  #putPenDown() {
    this.#history.push(new Set(this.#live));
    this.#ink = !this.#live.has(this.#numberOf(this.#cursor));
    this.#strokeTo(this.#cursor);
  }

  /**
   * Inks every cell on the way, since a quick pointer jumps over some.
   *
   * @param {Cell} end
   */
  #strokeTo(end) {
    if (this.#ink === undefined) {
      return;
    }

    const [x, y] = this.#cursor;
    const across = end[0] - x;
    const down = end[1] - y;
    const steps = Math.max(1, Math.abs(across), Math.abs(down));
    for (let step = 0; step <= steps; step++) {
      const number = this.#numberOf([x + Math.round((across * step) / steps), y + Math.round((down * step) / steps)]);
      if (this.#ink) {
        this.#live.add(number);
      } else {
        this.#live.delete(number);
      }
    }

    this.#cursor = end;
    this.#draw();
  }

  #endStroke() {
    this.#ink = undefined;
    this.#report();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const arrow = ARROWS[event.key];
    if (arrow) {
      this.#cursor = this.#onBoard([this.#cursor[0] + arrow[0], this.#cursor[1] + arrow[1]]);
    } else if (event.key === " " || event.key === "Enter") {
      this.#putPenDown();
      this.#endStroke();
    } else if (event.key === "z" && (event.ctrlKey || event.metaKey)) {
      this.#undo();
    } else {
      return;
    }

    event.preventDefault();
    this.#draw();

    const [x, y] = this.#cursor;
    const state = this.#live.has(this.#numberOf(this.#cursor)) ? "alive" : "dead";
    byId("cursor", HTMLElement).textContent = `Column ${x + 1}, row ${y + 1}: ${state}`;
  }

  #undo() {
    const earlier = this.#history.pop();
    if (earlier) {
      this.#live = earlier;
      this.#report();
    }
  }

  #clear() {
    this.#history.push(this.#live);
    this.#live = new Set();
    this.#report();
  }

  #report() {
    this.#draw();
    this.#onChange(this.#cells(), this.#history.length === 0);
  }

  #draw() {
    const canvas = this.#canvas;
    const side = Math.ceil((canvas.clientWidth * devicePixelRatio) / this.#columns);
    canvas.width = side * this.#columns;
    canvas.height = side * this.#rows;
    byId("undo", HTMLButtonElement).setAttribute("aria-disabled", String(this.#history.length === 0));

    const context = canvas.getContext("2d");
    if (!context) {
      return;
    }
    const style = getComputedStyle(canvas);
    const gap = Math.max(1, Math.round(side / 14));

    // The canvas's own background shows between the cells.
    const deadColor = style.getPropertyValue("--field");
    const liveColor = style.getPropertyValue("--text");
    for (let y = 0; y < this.#rows; y++) {
      for (let x = 0; x < this.#columns; x++) {
        context.fillStyle = this.#live.has(this.#numberOf([x, y])) ? liveColor : deadColor;
        context.fillRect(x * side, y * side, side - gap, side - gap);
      }
    }

    if (canvas.matches(":focus-visible")) {
      context.strokeStyle = style.getPropertyValue("--accent");
      context.lineWidth = 3 * gap;
      context.strokeRect(this.#cursor[0] * side, this.#cursor[1] * side, side - gap, side - gap);
    }
  }
}
