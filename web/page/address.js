// The job in the page's address, as in `#size=64&theme=ember`. It is never sent to the server.

import { jobOf, optionsOf } from "./jobs.js";
import { harmless, plainName } from "./text.js";

/** @import { Job, NamedBytes, OptionRow } from "./types.js" */

/** A key that starts so names a file, and its value is the bytes in Base64. */
const FILE_PREFIX = "file.";

/** Browsers refuse addresses of a few megabytes. */
const MOST_FILE_BYTES = 500_000;

/** Stands for a job with no options, since an empty address opens the first starting point. */
const DEFAULTS = "defaults";

/**
 * @param {Job} job
 * @returns {{ hash: string, leftOut: string[] }} With the names of files that are too large for it.
 */
export function toHash(job) {
  const pairs = new URLSearchParams();
  for (const [name, value] of Object.entries(job.options)) {
    for (const text of [value].flat()) {
      pairs.append(name, text);
    }
  }

  const leftOut = [];
  let room = MOST_FILE_BYTES;
  for (const { name, bytes } of job.files) {
    if (bytes.length > room) {
      leftOut.push(name);
      continue;
    }
    room -= bytes.length;
    pairs.append(FILE_PREFIX + name, toBase64(bytes));
  }
  return { hash: `#${pairs.toString() || DEFAULTS}`, leftOut };
}

/**
 * @param {string} hash
 * @param {OptionRow[]} rows
 * @returns {{ job: Job, ignored: string[] }} With the keys that meant nothing here.
 */
export function fromHash(hash, rows) {
  /** @type {[string, string][]} */
  const pairs = [];
  /** @type {NamedBytes[]} */
  const files = [];
  const ignored = [];

  for (const [key, text] of new URLSearchParams(hash.slice(1))) {
    const bytes = key.startsWith(FILE_PREFIX) ? fromBase64(text) : null;
    if (bytes) {
      files.push({ name: plainName(key.slice(FILE_PREFIX.length)), bytes });
    } else if (rows.some((row) => row.name === key)) {
      pairs.push([key, harmless(text)]);
    } else if (key !== DEFAULTS) {
      ignored.push(key);
    }
  }
  return { job: jobOf(optionsOf(pairs, rows), files), ignored };
}

/**
 * @param {Uint8Array} bytes
 * @returns {string}
 */
function toBase64(bytes) {
  const characters = Array.from(bytes, (byte) => String.fromCharCode(byte));
  return btoa(characters.join(""));
}

/**
 * @param {string} text
 * @returns {Uint8Array | null} Null if it is no Base64, as when a link was cut short.
 */
function fromBase64(text) {
  try {
    return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  } catch {
    return null;
  }
}
