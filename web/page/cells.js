// The ways to other starting cells, besides drawing: picking, shuffling, pasting and opening a file.

import { watchArrivals } from "./arrivals.js";
import { byId, make, onClick } from "./dom.js";
import { pickFile, readFile } from "./files.js";
import { SOURCES, isSoup, jobOf, optionsOf, withCells } from "./jobs.js";
import { complain } from "./notice.js";

/** @import { Catalog, Job, NamedBytes, Options, Session } from "./types.js" */
/** @import { Runner } from "./runner.js" */

/** A new soup has a seed below this, which is short enough to remember. */
const SEEDS = 10_000;

/** The name of pasted text that has to be a file, as a board does. */
const PASTED = "pasted.txt";

export class CellsPanel {
  #session;
  #runner;
  #patterns = byId("patterns", HTMLSelectElement);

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
    this.#patterns.addEventListener("change", () => session.replace(this.#jobWith({ pattern: this.#patterns.value })));

    onClick("shuffle", () => this.#shuffle());
    onClick("open", () => pickFile((file) => this.#open(file)));
    watchArrivals(
      (file) => this.#open(file),
      (text) => this.#paste(text),
    );
  }

  /** @param {Job} job */
  show(job) {
    const { pattern } = job.options;
    const isBuiltIn = [...this.#patterns.options].some((option) => option.value === pattern);
    this.#patterns.value = isBuiltIn ? String(pattern) : "";
  }

  /**
   * @param {Options} cells
   * @param {NamedBytes[]} [files]
   * @returns {Job}
   */
  #jobWith(cells, files) {
    return withCells(this.#session.current(), this.#session.rows, cells, files);
  }

  #shuffle() {
    const job = this.#session.current();
    const seed = String(Math.floor(Math.random() * SEEDS));

    if (isSoup(job)) {
      this.#session.replace({ ...job, options: { ...job.options, seed } });
    } else {
      this.#session.replace(this.#jobWith({ seed, p: "0.3", fps: "12.5" }));
    }
  }

  /** @param {string} text */
  #paste(text) {
    const lines = text.replace(/\r\n?/g, "\n").replace(/^\n+/, "").trimEnd();

    // Spaces before the first of several rows may be dead cells.
    const pattern = lines.includes("\n") ? lines : lines.trim();
    const file = { name: PASTED, bytes: new TextEncoder().encode(text) };

    this.#session.offer([this.#jobWith({ pattern }), this.#jobWith({ board: PASTED }, [file])]);
  }

  /** @param {File} chosen */
  async #open(chosen) {
    const file = await readFile(chosen);
    if (!file) {
      return;
    }

    const reply = await this.#runner.run({ call: "identify", files: [file] });
    if (reply?.failure) {
      complain(reply.failure.message);
    } else if (reply) {
      this.#session.offer(this.#jobsFor(file, reply.answer.option, reply.answer.recipe));
    }
  }

  /**
   * What a file may be meant for, the likeliest first.
   *
   * @param {NamedBytes} file
   * @param {string | null} option The option that takes it. A recipe may do without the file.
   * @param {[string, string][] | undefined} recipe
   * @returns {Job[]}
   */
  #jobsFor(file, option, recipe) {
    const { rows, current } = this.#session;
    const named = option ? { [option]: file.name } : {};

    if (recipe) {
      return [jobOf({ ...named, ...optionsOf(recipe, rows) }, [file])];
    }
    if (option && SOURCES.includes(option)) {
      return [this.#jobWith(named, [file]), this.#jobWith({ replay: file.name }, [file])];
    }

    // A font or a rule goes with the cells that are there, if it can.
    const job = current();
    return [jobOf({ ...job.options, ...named }, [...job.files, file]), this.#jobWith(named, [file])];
  }
}
