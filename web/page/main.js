// The playground. Every change makes a new job, and all that the page shows follows from that.

import { fromHash, toHash } from "./address.js";
import { CellsPanel, readFile } from "./cells.js";
import { CodeBox } from "./code.js";
import { Controls } from "./controls.js";
import { byId, capitalized, make } from "./dom.js";
import { Downloads } from "./downloads.js";
import { compile } from "./engine.js";
import { Gallery } from "./gallery.js";
import { FROM, withOption } from "./jobs.js";
import { Player } from "./player.js";
import { Runner } from "./runner.js";
import { command } from "./snippets.js";
import { STARTS } from "./starts.js";

/** @import { Catalog, Failure, Job, OptionRow } from "./types.js" */

/** A browser has no folders, threads or other programs, and the page sets the limit on memory. */
const NOT_IN_A_BROWSER = ["rule-dir", "threads", "video-encoder", "max-memory"];

/** Typing has paused after so many milliseconds. */
const TYPING_PAUSE = 150;

/** A job that takes more milliseconds than this shows its first frame meanwhile. */
const SLOW_PREVIEW = 300;

/** @param {(Node | string)[]} parts None takes the notice away. */
function showNotice(...parts) {
  byId("notice", HTMLElement).replaceChildren(...parts);
}

/** @param {boolean} isBusy */
function showBusy(isBusy) {
  byId("stage", HTMLElement).setAttribute("aria-busy", String(isBusy));
}

class Playground {
  /** @type {Job} */
  #job = { options: {}, files: [] };
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  #rows;
  #previews;
  #firstFrames;
  #controls;
  #cells;
  #code;
  #downloads;
  #player = new Player();
  #gallery = new Gallery((options) => this.#change({ options, files: [] }));

  /**
   * @param {WebAssembly.Module} module
   * @param {Catalog} catalog
   * @param {Runner} previews
   */
  constructor(module, catalog, previews) {
    const rows = [...catalog.options.filter((row) => !NOT_IN_A_BROWSER.includes(row.name)), FROM];
    this.#rows = rows.map((row) => (row.name === "rule" ? { ...row, choices: catalog.rules } : row));
    this.#previews = previews;
    this.#firstFrames = new Runner(module);

    this.#code = new CodeBox(rows);
    this.#downloads = new Downloads(new Runner(module), (name) => this.#code.setOutput(name));
    this.#controls = new Controls(this.#rows, {
      onValue: (row, value) => this.#setOption(row, value),
      onFile: (row, file) => this.#setFile(row, file),
    });

    const session = {
      rows,
      current: () => this.#job,
      change: (/** @type {Job} */ job) => this.#change(job),
      complain: (/** @type {string} */ message) => showNotice(message),
    };
    this.#cells = new CellsPanel(session, catalog, new Runner(module));

    addEventListener("hashchange", () => this.#followAddress());
    this.#followAddress();
    this.#gallery.paint(new Runner(module));
  }

  #followAddress() {
    if (location.hash.length <= 1) {
      this.#change({ options: STARTS[0].options, files: [] });
      return;
    }

    const { job, ignored } = fromHash(location.hash, this.#rows);
    this.#change(job);
    if (ignored.length > 0) {
      showNotice(`The link has parts that this page cannot use: ${ignored.join(", ")}`);
    }
  }

  /**
   * @param {OptionRow} row
   * @param {string | string[]} value
   */
  #setOption(row, value) {
    // A switch that is merely left out would be as the picture's recipe has it.
    const undoesRecipe = row.kind === "Switch" && value === "" && "from" in this.#job.options;
    this.#change(withOption(this.#job, row, undoesRecipe ? "false" : value), row.name);
  }

  /**
   * @param {OptionRow} row
   * @param {File} chosen
   */
  async #setFile(row, chosen) {
    const file = await readFile(chosen, showNotice);
    if (file) {
      this.#change(withOption(this.#job, row, file.name, [file]), row.name);
    }
  }

  /**
   * @param {Job} job
   * @param {string} [changed] The option, if the user changed just one.
   */
  #change(job, changed) {
    this.#job = job;
    this.#controls.show(job.options);
    this.#gallery.mark(job.options);
    this.#cells.show(job);
    showNotice();
    showBusy(true);

    this.#previews.cancel();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#render(job, changed), changed ? TYPING_PAUSE : 0);
  }

  /**
   * @param {Job} job
   * @param {string | undefined} changed
   */
  async #render(job, changed) {
    const { hash, leftOut } = toHash(job);
    history.replaceState(null, "", hash);
    if (leftOut.length > 0) {
      showNotice(`${leftOut.join(" and ")} is too large for the address, so a link or a reload will lack it.`);
    }

    const timer = setTimeout(() => this.#showFirstFrame(job), SLOW_PREVIEW);
    const reply = await this.#previews.run({ call: "preview", ...job });
    clearTimeout(timer);
    this.#firstFrames.cancel();
    if (!reply) {
      return;
    }
    showBusy(false);
    this.#controls.clearErrors();

    if (reply.failure) {
      this.#player.resume();
      this.#showFailure(reply.failure, job, changed);
      return;
    }
    this.#player.load(reply.answer.frames, reply.files);
    this.#code.show(job);
    this.#downloads.offer(job);
  }

  /** @param {Job} job */
  async #showFirstFrame(job) {
    const image = await this.#firstFrames.firstFrame(job);
    if (image) {
      this.#player.standIn(image);
    }
  }

  /**
   * The last good picture stays, with its downloads and its code.
   *
   * @param {Failure} failure
   * @param {Job} job
   * @param {string | undefined} changed
   */
  #showFailure(failure, job, changed) {
    if (failure.isTooLarge) {
      const reason = failure.message.replace(/; raise --max-memory$/, "");
      const line = make("code", { tabindex: "0" }, command(job, this.#rows, "life.gif"));
      showNotice(`This is too large for a browser: ${reason}. Run this instead:`, line);
    } else if (!this.#controls.showError(failure, changed, job.options)) {
      showNotice(capitalized(failure.message));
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
