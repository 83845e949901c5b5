// The playground. Every change makes a new job, and all that the page shows follows from that.

import { fromHash, toHash } from "./address.js";
import { eachOf, makingWayFor } from "./attempts.js";
import { CellsPanel } from "./cells.js";
import { Controls } from "./controls.js";
import { Drawing } from "./drawing.js";
import { compile } from "./engine.js";
import { readFile } from "./files.js";
import { Gallery } from "./gallery.js";
import { FROM, withOption, withoutOption } from "./jobs.js";
import { complain, pointTo, refuse, showBusy, showNotice } from "./notice.js";
import { Result } from "./result.js";
import { Runner } from "./runner.js";
import { STARTS } from "./starts.js";

/** @import { Fallback } from "./attempts.js" */
/** @import { Catalog, Failure, Job, NamedBytes, OptionRow, Session } from "./types.js" */

/** A browser has no folders, threads or other programs, and the page sets the limit on memory. */
const NOT_IN_A_BROWSER = ["rule-dir", "threads", "video-encoder", "max-memory"];

/** Typing has paused after so many milliseconds. */
const TYPING_PAUSE = 150;

class Playground {
  /** @type {Job} The one that the controls show, which may not work. */
  #job = { options: {}, files: [] };
  /** @type {Set<string>} The options that the user has set since the job was last replaced. */
  #own = new Set();
  /** @type {{ name: string, before: Job } | undefined} The option that was changed last, and the job before that. */
  #editing;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #typing;

  #rows;
  #result;
  #controls;
  #cells;
  #drawing;
  #gallery = new Gallery((options) => this.#replace({ options, files: [] }));

  /**
   * @param {WebAssembly.Module} module
   * @param {Catalog} catalog
   * @param {Runner} runner
   */
  constructor(module, catalog, runner) {
    const rows = [...catalog.options.filter((row) => !NOT_IN_A_BROWSER.includes(row.name)), FROM];
    this.#rows = rows;

    this.#result = new Result(module, rows, (failure) => this.#showFailure(failure));
    this.#controls = new Controls(rows, {
      onValue: (row, value) => this.#setOption(row, value),
      onFile: (row, file) => this.#setFile(row, file),
    });

    /** @type {Session} */
    const session = {
      rows,
      current: () => this.#job,
      replace: (job) => this.#replace(job),
      revise: (job) => this.#revise(job),
      offer: (jobs) => this.#offer(jobs),
    };
    this.#cells = new CellsPanel(session, catalog, new Runner(module));
    this.#drawing = new Drawing(session, new Runner(module));

    addEventListener("hashchange", () => this.#followAddress());
    this.#followAddress();
    this.#gallery.paint(runner);
  }

  #followAddress() {
    const hasJob = location.hash.length > 1;
    const first = { job: { options: STARTS[0].options, files: [] }, ignored: [] };
    const { job, ignored } = hasJob ? fromHash(location.hash, this.#rows) : first;

    this.#own.clear();
    this.#revise(job);
    if (ignored.length > 0) {
      showNotice(`The link has parts that this page cannot use: ${ignored.join(", ")}`);
    }
  }

  /** Gives the next job an entry of its own in the browser's history, so that Back leads to this one. */
  #leaveJob() {
    history.pushState(null, "");
    this.#editing = undefined;
    this.#own.clear();
  }

  /** @param {Job} job */
  #replace(job) {
    this.#leaveJob();
    this.#revise(job);
  }

  /** @param {Job} job */
  #revise(job) {
    this.#editing = undefined;
    this.#expect(job);
    this.#show(job);
    this.#draw(job, () => undefined);
  }

  /**
   * What is dropped or pasted may be anything, so the job stays as it is unless one of these works.
   *
   * @param {Job[]} jobs
   */
  async #offer(jobs) {
    this.#expect(jobs[0]);
    const outcome = await this.#result.make(jobs[0], eachOf(jobs));
    if (!outcome) {
      return;
    }

    showBusy(false);
    if (outcome.failure?.isTooLarge) {
      refuse(outcome.failure.message, this.#result.commandFor(jobs[0]));
    } else if (outcome.failure) {
      complain(outcome.failure.message);
    } else {
      this.#leaveJob();
      this.#show(outcome.job);
      this.#writeAddress();
      this.#controls.clearErrors();
    }
  }

  /**
   * @param {OptionRow} row
   * @param {string | string[]} value
   * @param {NamedBytes[]} [files]
   */
  #setOption(row, value, files) {
    // What made way for a value that was half typed comes back with the next key.
    if (this.#editing?.name !== row.name) {
      this.#editing = { name: row.name, before: this.#job };
    }
    let job = withOption(this.#editing.before, row, value, files);
    this.#own.add(row.name);

    // Whoever asks for a size of picture wants the cells to fill it.
    if (row.name === "pixels" && value !== "" && !this.#own.has("scale")) {
      job = withoutOption(job, "scale");
    }

    this.#expect(job);
    this.#show(job);
    this.#typing = setTimeout(() => this.#draw(job, makingWayFor(this.#own), row.name), TYPING_PAUSE);
  }

  /**
   * @param {OptionRow} row
   * @param {File} chosen
   */
  async #setFile(row, chosen) {
    const file = await readFile(chosen);
    if (file) {
      this.#setOption(row, file.name, [file]);
    }
  }

  /** @param {Job} job */
  #expect(job) {
    clearTimeout(this.#typing);
    this.#result.expect(job);
    showNotice();
    showBusy(true);
  }

  /** @param {Job} job */
  #show(job) {
    this.#job = job;
    this.#controls.show(job.options);
    this.#gallery.mark(job.options);
    this.#cells.show(job);
    this.#drawing.show(job);
  }

  #writeAddress() {
    const { hash, leftOut } = toHash(this.#job);
    history.replaceState(null, "", hash);
    if (leftOut.length > 0) {
      showNotice(`${leftOut.join(" and ")} is too large for the address. After a reload, open it again.`);
    }
  }

  /**
   * @param {Job} job
   * @param {Fallback} fallback
   * @param {string} [changed] The option, if the user changed just one.
   */
  async #draw(job, fallback, changed) {
    this.#writeAddress();
    const outcome = await this.#result.make(job, fallback);
    if (!outcome) {
      return;
    }

    showBusy(false);
    if (outcome.failure) {
      this.#showFailure(outcome.failure, changed);
      return;
    }

    this.#controls.clearErrors();
    if (outcome.job !== job) {
      const dropped = Object.keys(job.options).filter((name) => !(name in outcome.job.options));
      showNotice(`To make way for that, ${dropped.map((name) => `--${name}`).join(" and ")} had to go.`);
      this.#show(outcome.job);
      this.#writeAddress();
    }
  }

  /**
   * @param {Failure} failure
   * @param {string} [changed]
   */
  #showFailure(failure, changed) {
    if (failure.isTooLarge) {
      this.#controls.clearErrors();
      refuse(failure.message, this.#result.commandFor(this.#job));
      return;
    }

    const field = this.#controls.showError(failure, changed, this.#job.options);
    if (field) {
      pointTo(field);
    } else {
      complain(failure.message);
    }
  }
}

async function start() {
  const module = await compile();
  const runner = new Runner(module);

  const reply = await runner.run({ call: "catalog" });
  if (!reply || reply.failure) {
    throw new Error(reply?.failure?.message);
  }
  new Playground(module, reply.answer, runner);
  document.body.classList.add("is-ready");
}

start().catch((error) => {
  showBusy(false);
  showNotice(`The playground cannot start in this browser: ${error.message}`);
});
