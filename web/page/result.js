// The picture, with its downloads and its code. They are those of the last job that worked.

import { firstThatWorks } from "./attempts.js";
import { CodeBox } from "./code.js";
import { Downloads } from "./downloads.js";
import { Player } from "./player.js";
import { Runner } from "./runner.js";

/** @import { Fallback } from "./attempts.js" */
/** @import { Failure, Job, OptionRow } from "./types.js" */

/** A job that takes more milliseconds than this shows its first frame meanwhile. */
const SLOW_PREVIEW = 300;

export class Result {
  #previews;
  #firstFrames;
  #downloads;
  #code;
  #player = new Player();

  /** @type {Job | undefined} */
  #job;

  /**
   * @param {WebAssembly.Module} module
   * @param {OptionRow[]} rows
   * @param {(failure: Failure) => void} onNoFile Hears why a picture can be had in no format.
   */
  constructor(module, rows, onNoFile) {
    // Each has a worker of its own, so that none waits for another or cancels it.
    this.#previews = new Runner(module);
    this.#firstFrames = new Runner(module);
    const files = new Runner(module);

    this.#code = new CodeBox(rows);
    this.#downloads = new Downloads(files, (name) => this.#code.setOutput(name), onNoFile);
  }

  /**
   * @param {Job} job
   * @returns {string}
   */
  commandFor(job) {
    return this.#code.commandFor(job);
  }

  /**
   * Stops all work for the job before, so that its files cannot be taken for this one's.
   *
   * @param {Job} job
   */
  expect(job) {
    this.#previews.cancel();
    this.#downloads.withdraw();
    this.#code.show(job);
  }

  /**
   * @param {Job} job
   * @param {Fallback} fallback
   * @returns {Promise<{ job: Job, failure?: Failure } | null>} Null if another job has taken its place.
   */
  async make(job, fallback) {
    const timer = setTimeout(() => this.#showFirstFrame(job), SLOW_PREVIEW);
    const outcome = await firstThatWorks(this.#previews, job, fallback);
    clearTimeout(timer);
    this.#firstFrames.cancel();
    if (!outcome) {
      return null;
    }

    const { reply } = outcome;
    if (reply.failure) {
      this.#player.resume();
    } else {
      this.#job = outcome.job;
      this.#player.load(reply.answer.frames, reply.files);
    }

    if (this.#job) {
      this.#code.show(this.#job);
      this.#downloads.offer(this.#job, this.#player.isStill);
    }
    return { job: outcome.job, failure: reply.failure };
  }

  /** @param {Job} job */
  async #showFirstFrame(job) {
    const image = await this.#firstFrames.firstFrame(job);
    if (image) {
      this.#player.standIn(image);
    }
  }
}
