// All the options: the common ones in view, and the others in their groups.

import { byId, make } from "./dom.js";
import { Field } from "./field.js";

/** @import { Failure, OptionRow, Options } from "./types.js" */
/** @import { FieldListener } from "./field.js" */

export class Controls {
  /** @type {Map<string, Field>} By the option's name. */
  #fields = new Map();
  /** @type {Map<string, { rows: OptionRow[], count: HTMLElement }>} By the group's title. */
  #groups = new Map();

  /**
   * @param {OptionRow[]} rows
   * @param {FieldListener} listener
   */
  constructor(rows, listener) {
    /** @param {OptionRow[]} some */
    const fieldsOf = (some) => some.map((row) => this.#addField(row, listener));

    // The look is what a newcomer changes first.
    const common = rows.filter((row) => row.isCommon);
    const looks = common.filter((row) => row.group === "Picture");
    const others = common.filter((row) => row.group !== "Picture");
    byId("common", HTMLElement).append(...fieldsOf([...looks, ...others]));

    for (const title of new Set(rows.map((row) => row.group))) {
      const members = rows.filter((row) => row.group === title && !row.isCommon);
      const count = make("span", { class: "count" });
      this.#groups.set(title, { rows: members, count });

      const fields = make("div", { class: "fields" }, ...fieldsOf(members));
      byId("groups", HTMLElement).append(make("details", {}, make("summary", {}, title, count), fields));
    }
  }

  /**
   * @param {OptionRow} row
   * @param {FieldListener} listener
   * @returns {HTMLElement}
   */
  #addField(row, listener) {
    const field = new Field(row, listener);
    this.#fields.set(row.name, field);
    return field.element;
  }

  /** @param {Options} options */
  show(options) {
    for (const [name, field] of this.#fields) {
      field.show(options[name] ?? "");
    }

    for (const { rows, count } of this.#groups.values()) {
      const set = rows.filter((row) => row.name in options).length;
      count.textContent = set > 0 ? `${set} set` : "";
    }
  }

  clearErrors() {
    for (const field of this.#fields.values()) {
      field.showError("");
    }
  }

  /**
   * Puts an error beside the control that is likeliest to be its cause.
   *
   * @param {Failure} failure
   * @param {string | undefined} changed The option that the user changed last.
   * @param {Options} options
   * @returns {boolean} Whether there is such a control.
   */
  showError(failure, changed, options) {
    // A message may also name options as advice.
    const suspects = failure.options.filter((name) => name in options);
    const isOwnDoing = changed !== undefined && (suspects.length === 0 || suspects.includes(changed));

    const field = this.#fields.get(isOwnDoing ? changed : suspects[0]);
    field?.showError(failure.message);
    return field !== undefined;
  }
}
