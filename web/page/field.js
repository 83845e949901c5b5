// The control of one option, made from its row of the table.

import { make, withWholeFlags } from "./dom.js";
import { pickFile } from "./files.js";
import { capitalized, forPage } from "./text.js";

/** @import { OptionRow } from "./types.js" */

/**
 * @typedef {object} FieldListener
 * @property {(row: OptionRow, value: string | string[]) => void} onValue An empty value is the default.
 * @property {(row: OptionRow, file: File) => void} onFile
 */

/** For the options whose names are no words. @type {Record<string, string | undefined>} */
const LABELS = { p: "Density", fps: "Frames a second" };

export class Field {
  #row;
  #input;
  /** @type {HTMLInputElement | undefined} */
  #swatch;
  #error;
  /** Whether its value has several lines, which a box of one line shows with `\n` between them. */
  #hasLines = false;

  /**
   * @param {OptionRow} row
   * @param {FieldListener} listener
   * @param {boolean} isBrief Whether it shows only the first sentence of its help.
   */
  constructor(row, listener, isBrief) {
    const id = `option-${row.name}`;
    this.#row = row;
    this.name = row.name;
    this.label = LABELS[row.name] ?? capitalized(row.name.replaceAll("-", " "));
    this.#error = make("p", { id: `${id}-error`, class: "error", role: "alert" });

    this.#input = inputFor(row);
    this.#input.id = id;
    this.#input.setAttribute("aria-describedby", `${id}-error ${id}-help`);
    this.#input.addEventListener("input", () => listener.onValue(row, this.#value()));

    const entry = make("div", { class: "entry" }, this.#input);
    if (this.#input instanceof HTMLInputElement && this.#input.type === "text") {
      this.#addHelpers(entry, listener);
    }

    this.element = make(
      "div",
      { class: `field is-${row.kind.toLowerCase()}`, title: `--${row.name}: ${row.help}` },
      make("label", { for: id }, this.label),
      entry,
      this.#error,
      make("p", { id: `${id}-help`, class: "help" }, ...withWholeFlags(helpFor(row, isBrief))),
    );
  }

  focus() {
    this.#input.focus();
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
      const swatch = make("input", { type: "color", "aria-label": `Pick a colour for ${this.label}` });
      swatch.addEventListener("input", () => {
        this.#input.value = swatch.value;
        listener.onValue(row, swatch.value);
      });
      entry.append(swatch);
      this.#swatch = swatch;
    }

    if (row.kind === "File") {
      const button = make("button", { type: "button", "aria-label": `Open a file for ${this.label}` }, "Open");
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

    const text = this.#hasLines ? input.value.replaceAll("\\n", "\n") : input.value;
    return this.#row.kind === "Text" ? text : text.trim();
  }

  /** @param {string | string[]} value */
  show(value) {
    const input = this.#input;
    const text = [value].flat().join("\n");

    if (this.#swatch) {
      this.#swatch.value = toHex(text);
      this.#swatch.classList.toggle("is-unset", text === "");
    }

    // What the user is typing stays as it is, with its caret.
    const typed = [this.#value()].flat().join("\n");
    if (text === typed) {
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

    this.#hasLines = !this.#row.isRepeatable && text.includes("\n");
    input.value = this.#hasLines ? text.replaceAll("\n", "\\n") : text;
  }

  /** @param {string} message Empty if all is well. */
  showError(message) {
    this.#error.replaceChildren(...withWholeFlags(capitalized(forPage(message))));
    this.#input.setAttribute("aria-invalid", String(message !== ""));
    if (message) {
      this.element.closest("details")?.setAttribute("open", "");
    }
  }
}

/**
 * @param {string} color As CSS writes it.
 * @returns {string} As a colour picker takes it. Grey if that cannot be.
 */
function toHex(color) {
  const grey = "#808080";
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  if (!context) {
    return grey;
  }

  // A canvas ignores what is no colour, and gives an opaque one back as #rrggbb.
  context.fillStyle = grey;
  context.fillStyle = color;
  return context.fillStyle.startsWith("#") ? context.fillStyle : grey;
}

/**
 * @param {OptionRow} row
 * @param {boolean} isBrief
 * @returns {string}
 */
function helpFor(row, isBrief) {
  // The control itself lists what the command would.
  const help = row.help.replace(/ from `lifegif list \w+`/, "").replaceAll("`", "");

  if (isBrief) {
    const [firstSentence] = help.split(/(?<=\.) /);
    return firstSentence;
  }
  return row.isRepeatable ? `${help} Write one on each line.` : help;
}

/**
 * @param {OptionRow} row
 * @returns {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement}
 */
function inputFor(row) {
  // A default that takes a sentence to explain would be cut off.
  const [usualDefault] = (row.default ?? "").split(";");
  const shortDefault = usualDefault.includes(" ") ? "" : usualDefault;

  // A name such as WxH shows the form of a value, and one such as N says nothing.
  const form = /^[A-Z]+$/.test(row.valueName) ? "" : row.valueName.replaceAll("'", "");
  const typing = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

  if (row.isRepeatable) {
    return make("textarea", { rows: "2", placeholder: form, ...typing });
  }
  if (row.kind === "Switch") {
    return make("input", { type: "checkbox" });
  }
  if (row.kind === "Choice") {
    const unset = make("option", { value: "" }, shortDefault ? `default (${shortDefault})` : "default");
    return make("select", {}, unset, ...row.choices.map((value) => make("option", { value }, value)));
  }
  return make("input", { type: "text", placeholder: shortDefault || form, ...typing });
}
