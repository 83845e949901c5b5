// The ways to other starting cells: picking, shuffling, drawing, pasting and opening a file.

import { watchArrivals } from "./arrivals.js";
import { byId, make, onClick } from "./dom.js";
import { Editor } from "./editor.js";
import { pickFile } from "./field.js";
import { isSoup, isSource, jobOf, optionsOf, plainName, withCells } from "./jobs.js";
import { toRle } from "./rle.js";

/** @import { Catalog, Cell, Job, NamedBytes, OptionRow, Options } from "./types.js" */
/** @import { Runner } from "./runner.js" */

/** No larger file is read into the browser's memory. */
const MOST_FILE_BYTES = 64_000_000;

/** A new soup has a seed below this, which is short enough to remember. */
const SEEDS = 10_000;

/**
 * @typedef {object} Session
 * @property {OptionRow[]} rows
 * @property {() => Job} current
 * @property {(job: Job) => void} change
 * @property {(message: string) => void} complain
 */

export class CellsPanel {
  #session;
  #runner;
  #patterns = byId("patterns", HTMLSelectElement);
  #drawing = byId("drawing", HTMLElement);
  #editor = new Editor((cells) => this.#useDrawing(cells));
  /** What gave the cells that the editor has. */
  #editedSource = "";

  /**
   * @param {Session} session
   * @param {Catalog} catalog
   * @param {Runner} runner
   */
  constructor(session, catalog, runner) {
    this.#session = session;
    this.#runner = runner;

    for (const { name, description, discoverer } of catalog.patterns) {
      const credit = discoverer ? ` (${discoverer})` : "";
      this.#patterns.append(make("option", { value: name }, `${name}: ${description}${credit}`));
    }
    this.#patterns.addEventListener("change", () => this.#startFrom({ pattern: this.#patterns.value }));

    onClick("shuffle", () => this.#shuffle());
    onClick("draw", () => this.#toggleDrawing());
    onClick("open", () => pickFile((file) => this.#open(file)));
    watchArrivals(
      (file) => this.#open(file),
      (text) => this.#paste(text),
    );

    // A phone pastes only into a box, and may not say that it is pasting.
    const box = byId("paste", HTMLTextAreaElement);
    box.addEventListener("change", () => box.value && this.#paste(box.value));
  }

  /** @param {Job} job */
  async show(job) {
    const { pattern } = job.options;
    const isBuiltIn = [...this.#patterns.options].some((option) => option.value === pattern);
    this.#patterns.value = isBuiltIn ? String(pattern) : "";

    const source = sourceOf(job);
    if (this.#drawing.hidden || source === this.#editedSource) {
      return;
    }
    this.#editedSource = source;

    // Nobody wants to draw on a soup.
    const reply = isSoup(job) ? undefined : await this.#runner.run({ call: "cells", ...job });
    if (source === this.#editedSource) {
      this.#editor.load(reply && !reply.failure ? reply.answer.cells : []);
    }
  }

  /**
   * @param {Options} cells
   * @param {NamedBytes[]} [files]
   */
  #startFrom(cells, files) {
    const { rows, current, change } = this.#session;
    change(withCells(current(), rows, cells, files));
  }

  #shuffle() {
    const job = this.#session.current();
    const seed = String(Math.floor(Math.random() * SEEDS));

    if (isSoup(job)) {
      this.#session.change({ ...job, options: { ...job.options, seed } });
    } else {
      this.#startFrom({ seed, p: "0.3", fps: "12.5" });
    }
  }

  #toggleDrawing() {
    const drawing = this.#drawing;
    drawing.hidden = !drawing.hidden;
    byId("draw", HTMLButtonElement).setAttribute("aria-expanded", String(!drawing.hidden));
    this.show(this.#session.current());
  }

  /** @param {Cell[]} cells */
  #useDrawing(cells) {
    // An empty board is only the start of the next drawing.
    if (cells.length === 0) {
      return;
    }

    const { rows, current, change } = this.#session;
    const job = current();
    const pattern = toRle(cells);

    // Between strokes, whatever else the user has set stays.
    const isNextStroke = String(job.options.pattern).endsWith("!");
    const rule = job.options.rule && !isSoup(job) ? { rule: job.options.rule } : undefined;
    const drawn = isNextStroke ? jobOf({ ...job.options, pattern }, job.files) : withCells(job, rows, { pattern, ...rule });

    this.#editedSource = sourceOf(drawn);
    change(drawn);
  }

  /** @param {string} text */
  #paste(text) {
    byId("paste", HTMLTextAreaElement).value = "";
    const pattern = text.replace(/\r\n?/g, "\n").replace(/^\n+|\s+$/g, "");
    this.#startFrom({ pattern: pattern.includes("\n") ? pattern : pattern.trim() });
  }

  /** @param {File} chosen */
  async #open(chosen) {
    const { rows, current, change, complain } = this.#session;
    const file = await readFile(chosen, complain);
    const reply = file && (await this.#runner.run({ call: "identify", files: [file] }));
    if (!file || !reply) {
      return;
    }
    if (reply.failure) {
      complain(reply.failure.message);
      return;
    }

    const { option, recipe } = reply.answer;
    const named = option ? { [option]: file.name } : {};
    if (recipe) {
      change(jobOf({ ...named, ...optionsOf(recipe, rows) }, [file]));
    } else if (option && isSource(option)) {
      this.#startFrom(named, [file]);
    } else {
      change(jobOf({ ...current().options, ...named }, [...current().files, file]));
    }
  }
}

/**
 * @param {File} file
 * @param {(message: string) => void} complain
 * @returns {Promise<NamedBytes | undefined>} Nothing if it cannot be read.
 */
export async function readFile(file, complain) {
  if (file.size > MOST_FILE_BYTES) {
    complain(`${file.name} is too large for a browser; give it to the lifegif command instead`);
    return undefined;
  }

  try {
    return { name: plainName(file.name), bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch {
    complain(`cannot read ${file.name}; if it is a folder, drop one of its files`);
    return undefined;
  }
}

/**
 * Text that differs for jobs with other starting cells.
 *
 * @param {Job} job
 * @returns {string}
 */
function sourceOf(job) {
  const names = Object.keys(job.options).filter((name) => isSource(name) || name === "place" || name === "from");
  return JSON.stringify(names.map((name) => job.options[name]));
}
