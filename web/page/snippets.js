// The command, the Python and the manifest that make a job's picture.

import { harmless } from "./text.js";

/** @import { Job, OptionRow } from "./types.js" */

/** @typedef {(job: Job, rows: OptionRow[], output: string) => string} Snippet */

/** A number that Python and TOML read exactly as the flag does. */
const PLAIN_NUMBER = /^(0|[1-9]\d{0,8})(\.\d{0,5}[1-9])?$/;
const NUMBER_KINDS = ["Integer", "Number", "Size"];

/** @type {Snippet} */
export function command(job, rows, output) {
  const words = ["lifegif"];

  for (const [row, value] of given(job, rows)) {
    for (const text of [value].flat()) {
      if (row.kind === "Switch" && text === "true") {
        words.push(`--${row.name}`);
      } else if (row.kind === "Switch" || text.startsWith("-")) {
        words.push(`--${row.name}=${forShell(text)}`);
      } else {
        words.push(`--${row.name}`, forShell(text));
      }
    }
  }
  return [...words, output].join(" ");
}

/** @type {Snippet} */
export function python(job, rows, output) {
  let keywords = "";
  for (const [row, value] of given(job, rows)) {
    const keyword = row.name === "from" ? "from_" : row.name.replaceAll("-", "_");
    keywords += `    ${keyword}=${literal(row, value, ["False", "True"])},\n`;
  }

  const call = keywords ? `Animation(\n${keywords})` : "Animation()";
  return `import lifegif\n\nlifegif.${call}.save("${output}")`;
}

/** @type {Snippet} */
export function manifest(job, rows, output) {
  const lines = ["[[asset]]", `output = "${output}"`];
  for (const [row, value] of given(job, rows)) {
    lines.push(`${row.name} = ${literal(row, value, ["false", "true"])}`);
  }
  return lines.join("\n");
}

/**
 * The job's options in the order of the table.
 *
 * @param {Job} job
 * @param {OptionRow[]} rows
 * @returns {[OptionRow, string | string[]][]}
 */
function given(job, rows) {
  return rows.filter((row) => row.name in job.options).map((row) => [row, job.options[row.name]]);
}

/**
 * One word of a POSIX shell.
 *
 * @param {string} text
 * @returns {string}
 */
function forShell(text) {
  if (/^[\w.,:/+%-]+$/.test(text)) {
    return text;
  }
  return `'${harmless(text).replaceAll("'", "'\\''")}'`;
}

/**
 * A value in Python or TOML. Both read a string of JSON as JSON does.
 *
 * @param {OptionRow} row
 * @param {string | string[]} value
 * @param {[string, string]} booleans The language's words for false and true.
 * @returns {string}
 */
function literal(row, value, booleans) {
  if (Array.isArray(value)) {
    return `[${value.map((text) => literal(row, text, booleans)).join(", ")}]`;
  }
  if (row.kind === "Switch" && (value === "true" || value === "false")) {
    return booleans[Number(value === "true")];
  }

  const isNumber = NUMBER_KINDS.includes(row.kind) && PLAIN_NUMBER.test(value);
  return isNumber ? value : JSON.stringify(harmless(value));
}
