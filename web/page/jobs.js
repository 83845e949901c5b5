// Changing a job. A job is never altered: each change gives a new one.

/** @import { Job, NamedBytes, OptionRow, Options } from "./types.js" */

/** Options of the picture that suit only the cells that they were set for. */
const TIED_TO_CELLS = ["scale", "view", "margin", "camera", "follow", "fill", "mark", "shade", "label", "counts", "sheet"];

/** The options that give starting cells. */
export const SOURCES = ["pattern", "board", "replay", "text", "image", "place", "from"];

/** The values that take back what a picture's recipe has, by the option's kind. @type {Options} */
const UNDOING_VALUES = { Switch: "false", Text: "" };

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

  const isNamed = (/** @type {string} */ name) => texts.some((text) => text.includes(name));
  const hasNamedFile = files.some((file) => isNamed(file.name));

  const used = [];
  for (const [name, file] of byName) {
    // A pattern names its rule inside itself, and without the extension.
    const rule = name.match(/(.*)\.rule$/)?.[1];
    if (isNamed(rule ?? name) || (rule && hasNamedFile)) {
      used.push(file);
    }
  }
  return { options, files: used };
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

  if (value.length > 0) {
    for (const rival of row.rivals) {
      delete options[rival];
    }
    options[row.name] = value;
  } else if ("from" in options && row.kind in UNDOING_VALUES && !SOURCES.includes(row.name)) {
    options[row.name] = UNDOING_VALUES[row.kind];
  } else {
    delete options[row.name];
  }
  return jobOf(options, [...job.files, ...newFiles]);
}

/**
 * @param {Job} job
 * @param {string} name
 * @returns {Job}
 */
export function withoutOption(job, name) {
  const options = { ...job.options };
  delete options[name];
  return jobOf(options, job.files);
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
  return !SOURCES.some((name) => name in job.options);
}
