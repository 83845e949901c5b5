// Keeping the board that is drawn on and the job in step.

import { byId, onClick } from "./dom.js";
import { Editor } from "./editor.js";
import { SOURCES, isSoup, jobOf, withCells } from "./jobs.js";
import { toRle } from "./rle.js";

/** @import { Cell, Job, Session } from "./types.js" */
/** @import { Runner } from "./runner.js" */

const CONWAYS_RULE = "B3/S23";

export class Drawing {
  #session;
  #runner;
  #panel = byId("drawing", HTMLElement);
  #editor = new Editor((cells, isAsLoaded) => this.#use(cells, isAsLoaded));

  /** @type {Job | undefined} The job whose cells the editor was loaded with. */
  #original;
  /** @type {Job | undefined} The job whose cells it has now. */
  #shown;
  /** The rule of the original, which may be written only in its pattern. */
  #rule = CONWAYS_RULE;

  /**
   * @param {Session} session
   * @param {Runner} runner
   */
  constructor(session, runner) {
    this.#session = session;
    this.#runner = runner;
    onClick("draw", () => this.#toggle());
  }

  /** @param {Job} job */
  async show(job) {
    if (this.#panel.hidden || (this.#shown && hasSameCells(job, this.#shown))) {
      return;
    }
    this.#original = job;
    this.#shown = job;

    // Nobody wants to draw on a soup.
    if (isSoup(job)) {
      this.#runner.cancel();
      this.#load([], CONWAYS_RULE, "");
      return;
    }

    byId("board", HTMLElement).setAttribute("aria-busy", "true");
    const reply = await this.#runner.run({ call: "cells", ...job });
    if (reply?.failure) {
      this.#load([], CONWAYS_RULE, `Drawing starts a new pattern here: ${reply.failure.message}.`);
    } else if (reply) {
      this.#load(reply.answer.cells, reply.answer.rule, "");
    }
  }

  /**
   * @param {Cell[]} cells
   * @param {string} rule
   * @param {string} remark
   */
  #load(cells, rule, remark) {
    this.#rule = rule;
    this.#editor.load(cells);
    byId("board", HTMLElement).setAttribute("aria-busy", "false");
    byId("board-note", HTMLElement).textContent = remark;
  }

  #toggle() {
    this.#panel.hidden = !this.#panel.hidden;
    byId("draw", HTMLButtonElement).setAttribute("aria-expanded", String(!this.#panel.hidden));
    this.show(this.#session.current());
  }

  /**
   * @param {Cell[]} cells
   * @param {boolean} isAsLoaded Whether every stroke has been undone.
   */
  #use(cells, isAsLoaded) {
    const { rows, current, replace, revise } = this.#session;
    const job = current();
    const pattern = toRle(cells);

    if (isAsLoaded && this.#original) {
      this.#shown = this.#original;
      revise(this.#shown);
    } else if (this.#shown === this.#original) {
      const rule = this.#rule === CONWAYS_RULE ? undefined : { rule: this.#rule };
      this.#original = job;
      this.#shown = withCells(job, rows, { pattern, ...rule });
      replace(this.#shown);
    } else {
      // After the first stroke, whatever else the user sets stays.
      this.#shown = jobOf({ ...job.options, pattern }, job.files);
      revise(this.#shown);
    }
  }
}

/**
 * @param {Job} one
 * @param {Job} other
 * @returns {boolean}
 */
function hasSameCells(one, other) {
  const hasSameSources = SOURCES.every((name) => String(one.options[name]) === String(other.options[name]));

  // A file that is opened again has the same name, and may have other cells.
  return hasSameSources && one.files.every((file) => other.files.includes(file));
}
