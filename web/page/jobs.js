// Changing a job. A job is never altered: each change gives a new one.

/** @import { Job, NamedBytes, OptionRow, Options } from "./types.js" */

/** Options of the picture that suit only the cells that they were set for. */
const TIED_TO_CELLS = ["scale", "view", "margin", "camera", "follow", "fill", "mark", "shade", "label", "counts", "sheet"];

/** The options that give starting cells. */
const SOURCES = ["pattern", "board", "replay", "text", "image"];

/** The command's `--from`, which is no row of the library's table. @type {OptionRow} */
export const FROM = {
  name: "from",
  group: "Starting cells",
  kind: "File",
  valueName: "PICTURE",
  help: "Start from the options and cells that are stored in this picture.",
  choices: [],
  default: null,
  isRepeatable: false,
  isCommon: false,
  rivals: [],
};

/**
 * The job of these options, with those of the files that they name.
 *
 * @param {Options} options
 * @param {NamedBytes[]} files Of two with one name, the later counts.
 * @returns {Job}
 */
export function jobOf(options, files) {
  const texts = Object.values(options).flat();
  const byName = new Map(files.map((file) => [file.name, file]));

  // A pattern names its rule file only inside itself.
  const isUsed = (/** @type {string} */ name) => name.endsWith(".rule") || texts.some((text) => text.includes(name));
  return { options, files: [...byName.values()].filter((file) => isUsed(file.name)) };
}

/**
 * Options from names and texts. Names that are in no row are left out.
 *
 * @param {Iterable<[string, string]>} pairs
 * @param {OptionRow[]} rows
 * @returns {Options}
 */
export function optionsOf(pairs, rows) {
  /** @type {Options} */
  const options = {};
  for (const [name, text] of pairs) {
    const row = rows.find((row) => row.name === name);
    if (row) {
      options[name] = row.isRepeatable ? [options[name] ?? [], text].flat() : text;
    }
  }
  return options;
}

/**
 * The job with an option set, and its rivals dropped. An empty value takes the option away.
 *
 * @param {Job} job
 * @param {OptionRow} row
 * @param {string | string[]} value
 * @param {NamedBytes[]} [newFiles]
 * @returns {Job}
 */
export function withOption(job, row, value, newFiles = []) {
  const options = { ...job.options };
  const isEmpty = value.length === 0;

  for (const name of isEmpty ? [row.name] : row.rivals) {
    delete options[name];
  }
  if (!isEmpty) {
    options[row.name] = value;
  }
  return jobOf(options, [...job.files, ...newFiles]);
}

/**
 * The job with other starting cells, which `--auto` shows in the same look.
 *
 * @param {Job} job
 * @param {OptionRow[]} rows
 * @param {Options} cells
 * @param {NamedBytes[]} [newFiles]
 * @returns {Job}
 */
export function withCells(job, rows, cells, newFiles = []) {
  /** @type {Options} */
  const options = { ...cells };
  if (SOURCES.some((name) => name in cells)) {
    options.auto = "true";
  }

  for (const { name, group } of rows) {
    const isLook = group === "Picture" && !TIED_TO_CELLS.includes(name);
    if (name in job.options && (isLook || group === "Outputs")) {
      options[name] ??= job.options[name];
    }
  }
  return jobOf(options, [...job.files, ...newFiles]);
}

/**
 * Whether a job starts from nothing but random cells.
 *
 * @param {Job} job
 * @returns {boolean}
 */
export function isSoup(job) {
  return ![...SOURCES, "place", "from"].some((name) => name in job.options);
}

/**
 * Whether an option gives starting cells.
 *
 * @param {string} name
 * @returns {boolean}
 */
export function isSource(name) {
  return SOURCES.includes(name);
}

/**
 * Text without the control characters that could make a terminal act on it. Line breaks stay.
 *
 * @param {string} text
 * @returns {string}
 */
export function harmless(text) {
  return text.replaceAll("\t", " ").replace(/[^\P{Cc}\n]/gu, "");
}

/**
 * A file's name, in a form that can stand for no other folder, no flag and no standard input.
 *
 * @param {string} name
 * @returns {string}
 */
export function plainName(name) {
  return name.replace(/[\p{Cc}/\\]|^-/gu, "_") || "file";
}
