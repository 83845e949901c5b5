// Text that comes from a link or a file, and text that goes to the reader.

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

/**
 * @param {string} text
 * @returns {string} With a capital, unless it starts with the name of a file.
 */
export function capitalized(text) {
  const startsWithWord = /^[a-z]+( |$)/.test(text);
  return startsWithWord ? text[0].toUpperCase() + text.slice(1) : text;
}

/**
 * A message of the library, with the advice that suits a terminal changed for the page's.
 *
 * @param {string} message
 * @returns {string}
 */
export function forPage(message) {
  const plain = message.replace(/^the output: /, "").replace(/; raise --max-memory$/, "");
  return plain.replace(/[;,][^;]*--rule-dir.*/s, "; if you have its .rule file, drop that first");
}
