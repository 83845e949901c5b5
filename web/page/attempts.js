// Finding a job that works, where the first may not.

import { withoutOption } from "./jobs.js";

/** @import { Failure, Job, Reply } from "./types.js" */
/** @import { Runner } from "./runner.js" */

/** @typedef {(failed: Job, failure: Failure) => Job | undefined} Fallback Gives the job to try next. */

/**
 * The preview of this job, or else of the first of its fallbacks that works. If none does, the
 * failure is that of the job itself.
 *
 * @param {Runner} runner
 * @param {Job} job
 * @param {Fallback} fallback
 * @returns {Promise<{ job: Job, reply: Reply<"preview"> } | null>} Null if it was cancelled.
 */
export async function firstThatWorks(runner, job, fallback) {
  /** @type {Reply<"preview"> | undefined} */
  let firstReply;
  let tried = job;

  for (;;) {
    const reply = await runner.run({ call: "preview", ...tried });
    if (!reply) {
      return null;
    }
    if (!reply.failure) {
      return { job: tried, reply };
    }

    firstReply ??= reply;
    const next = reply.failure.isTooLarge ? undefined : fallback(tried, reply.failure);
    if (!next) {
      return { job, reply: firstReply };
    }
    tried = next;
  }
}

/**
 * @param {Job[]} jobs
 * @returns {Fallback}
 */
export function eachOf(jobs) {
  return (failed) => jobs[jobs.indexOf(failed) + 1];
}

/**
 * Leaves out the options that clash with the user's own, such as those of a starting point.
 *
 * @param {Set<string>} own
 * @returns {Fallback}
 */
export function makingWayFor(own) {
  return (failed, failure) => {
    const inTheWay = failure.options.find((name) => name in failed.options && !own.has(name));
    return inTheWay ? withoutOption(failed, inTheWay) : undefined;
  };
}
