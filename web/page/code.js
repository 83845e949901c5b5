// The box that shows how to make the picture elsewhere, and copies that.

import { byId, onClick, withWholeFlags } from "./dom.js";
import { command, manifest, python } from "./snippets.js";

/** @import { Job, OptionRow } from "./types.js" */
/** @import { Snippet } from "./snippets.js" */

/** @type {Record<string, Snippet>} By the value of each radio button. */
const SNIPPETS = { command, python, manifest };

const MILLISECONDS_TO_CONFIRM = 1500;

export class CodeBox {
  #rows;
  #languages = byId("languages", HTMLFieldSetElement);
  #code = byId("code", HTMLElement);
  /** @type {Job | undefined} */
  #job;
  #output = "life.gif";

  /** @param {OptionRow[]} rows */
  constructor(rows) {
    this.#rows = rows;
    this.#languages.addEventListener("change", () => this.#write());
    onClick("copy", () => this.#copy());
  }

  /** @param {Job} job */
  show(job) {
    this.#job = job;
    this.#write();

    const names = job.files.map((file) => file.name).join(" and ");
    byId("code-note", HTMLElement).textContent = names && `Run it in the folder that has ${names}.`;
  }

  /**
   * @param {Job} job
   * @returns {string}
   */
  commandFor(job) {
    return command(job, this.#rows, this.#output);
  }

  /** @param {string} output The name of the file that the code writes. */
  setOutput(output) {
    this.#output = output;
    this.#write();
  }

  #write() {
    const chosen = this.#languages.querySelector(":checked");
    if (this.#job && chosen instanceof HTMLInputElement) {
      const text = SNIPPETS[chosen.value](this.#job, this.#rows, this.#output);
      this.#code.replaceChildren(...withWholeFlags(text));
    }
  }

  async #copy() {
    const button = byId("copy", HTMLButtonElement);
    try {
      await navigator.clipboard.writeText(this.#code.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      // A page that is not served over HTTPS has no clipboard.
      getSelection()?.selectAllChildren(this.#code);
      button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), MILLISECONDS_TO_CONFIRM);
  }
}
