// The control of one option, made from its row of the table.

import { capitalized, make } from "./dom.js";

/** @import { OptionRow } from "./types.js" */

/**
 * @typedef {object} FieldListener
 * @property {(row: OptionRow, value: string | string[]) => void} onValue An empty value is the default.
 * @property {(row: OptionRow, file: File) => void} onFile
 */

export class Field {
  #row;
  #input;
  /** @type {HTMLInputElement | undefined} */
  #swatch;
  #error;

  /**
   * @param {OptionRow} row
   * @param {FieldListener} listener
   */
  constructor(row, listener) {
    const id = `option-${row.name}`;
    this.#row = row;
    this.#error = make("p", { id: `${id}-error`, class: "error", role: "alert" });

    this.#input = inputFor(row);
    this.#input.id = id;
    this.#input.setAttribute("aria-describedby", `${id}-error ${id}-help`);
    this.#input.addEventListener("input", () => listener.onValue(row, this.#value()));

    const entry = make("div", { class: "entry" }, this.#input);
    if (this.#input instanceof HTMLInputElement && this.#input.type === "text") {
      this.#addHelpers(entry, listener);
    }

    // The first sentence of the help can stand alone.
    const help = row.isCommon ? row.help.split(/(?<=\.) /)[0] : row.help;
    this.element = make(
      "div",
      { class: `field is-${row.kind.toLowerCase()}`, title: row.isCommon ? row.help : "" },
      make("label", { for: id }, labelOf(row)),
      entry,
      this.#error,
      make("p", { id: `${id}-help`, class: "help" }, row.isRepeatable ? `${help} Write one on each line.` : help),
    );
  }

  /**
   * Adds suggestions, a colour picker or a file picker to a box for text.
   *
   * @param {HTMLElement} entry
   * @param {FieldListener} listener
   */
  #addHelpers(entry, listener) {
    const row = this.#row;

    if (row.choices.length > 0) {
      const id = `${this.#input.id}-choices`;
      this.#input.setAttribute("list", id);
      entry.append(make("datalist", { id }, ...row.choices.map((value) => make("option", { value }))));
    }

    if (row.kind === "Color") {
      const swatch = make("input", { type: "color", "aria-label": `Pick a colour for ${labelOf(row)}` });
      swatch.addEventListener("input", () => {
        this.#input.value = swatch.value;
        listener.onValue(row, swatch.value);
      });
      entry.append(swatch);
      this.#swatch = swatch;
    }

    if (row.kind === "File") {
      const button = make("button", { type: "button", "aria-label": `Open a file for ${labelOf(row)}` }, "Open");
      button.addEventListener("click", () => pickFile((file) => listener.onFile(row, file)));
      entry.append(button);
    }
  }

  /** @returns {string | string[]} */
  #value() {
    const input = this.#input;
    if (input instanceof HTMLInputElement && input.type === "checkbox") {
      return input.checked ? "true" : "";
    }
    if (this.#row.isRepeatable) {
      return input.value.split("\n").filter((line) => line.trim() !== "");
    }
    return this.#row.kind === "Text" ? input.value : input.value.trim();
  }

  /** @param {string | string[]} value */
  show(value) {
    const input = this.#input;
    const text = [value].flat().join("\n");

    // What the user is typing stays as it is, with its caret.
    if (text === [this.#value()].flat().join("\n")) {
      return;
    }
    if (input instanceof HTMLInputElement && input.type === "checkbox") {
      input.checked = text !== "" && text !== "false";
      return;
    }

    // An option may take more than the words that it lists.
    if (input instanceof HTMLSelectElement && ![...input.options].some((option) => option.value === text)) {
      input.append(make("option", { value: text }, text));
    }

    // In a box of one line, a line break is written as its flag takes it.
    input.value = this.#row.isRepeatable ? text : text.replaceAll("\n", "\\n");
    if (this.#swatch && /^#[0-9a-f]{6}$/i.test(text)) {
      this.#swatch.value = text;
    }
  }

  /** @param {string} message Empty if all is well. */
  showError(message) {
    this.#error.textContent = capitalized(message);
    this.#input.setAttribute("aria-invalid", String(message !== ""));
    if (message) {
      this.element.closest("details")?.setAttribute("open", "");
    }
  }
}

/**
 * Asks the user for a file.
 *
 * @param {(file: File) => void} onFile
 */
export function pickFile(onFile) {
  const picker = make("input", { type: "file" });
  picker.addEventListener("change", () => picker.files?.[0] && onFile(picker.files[0]));
  picker.click();
}

/**
 * @param {OptionRow} row
 * @returns {string}
 */
function labelOf(row) {
  return capitalized(row.name.replaceAll("-", " "));
}

/**
 * @param {OptionRow} row
 * @returns {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement}
 */
function inputFor(row) {
  // A default that takes a sentence to explain would be cut off.
  const shortDefault = row.default?.split(";")[0].match(/^\S+$/)?.[0];
  const typing = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

  if (row.isRepeatable) {
    return make("textarea", { rows: "2", placeholder: row.valueName.replaceAll("'", ""), ...typing });
  }
  if (row.kind === "Switch") {
    return make("input", { type: "checkbox" });
  }
  if (row.kind === "Choice") {
    const unset = make("option", { value: "" }, shortDefault ? `default (${shortDefault})` : "default");
    return make("select", {}, unset, ...row.choices.map((value) => make("option", { value }, value)));
  }
  return make("input", { type: "text", placeholder: shortDefault ?? row.valueName, ...typing });
}
