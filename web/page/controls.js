// All the options: the common ones in view, and the others in their groups.

import { byId, make } from "./dom.js";
import { Field } from "./field.js";

/** @import { Failure, OptionRow, Options } from "./types.js" */
/** @import { FieldListener } from "./field.js" */

/** These come first, since a newcomer changes the look and the words. The common options follow. */
const FIRST_IN_VIEW = ["theme", "pixels", "title", "text", "rule"];

export class Controls {
  /** @type {Map<string, Field>} By the option's name. */
  #fields = new Map();
  /** @type {Map<string, { rows: OptionRow[], count: HTMLElement }>} By the group's title. */
  #groups = new Map();
  /** @type {{ message: string, field: Field } | undefined} */
  #error;

  /**
   * @param {OptionRow[]} rows
   * @param {FieldListener} listener
   */
  constructor(rows, listener) {
    /** @type {(some: OptionRow[], isBrief: boolean) => HTMLElement[]} */
    const fieldsOf = (some, isBrief) => some.map((row) => this.#add(new Field(row, listener, isBrief)));

    const first = FIRST_IN_VIEW.flatMap((name) => rows.filter((row) => row.name === name));
    const inView = [...new Set([...first, ...rows.filter((row) => row.isCommon)])];
    byId("common", HTMLElement).append(...fieldsOf(inView, true));

    for (const title of new Set(rows.map((row) => row.group))) {
      const members = rows.filter((row) => row.group === title && !inView.includes(row));
      const count = make("span", { class: "count" });
      this.#groups.set(title, { rows: members, count });

      const fields = make("div", { class: "fields" }, ...fieldsOf(members, false));
      byId("groups", HTMLElement).append(make("details", {}, make("summary", {}, title, count), fields));
    }
  }

  /**
   * @param {Field} field
   * @returns {HTMLElement}
   */
  #add(field) {
    this.#fields.set(field.name, field);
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
    this.#error?.field.showError("");
    this.#error = undefined;
  }

  /**
   * Puts an error beside the control that is likeliest to be its cause.
   *
   * @param {Failure} failure
   * @param {string | undefined} changed The option that the user changed last.
   * @param {Options} options
   * @returns {Field | undefined} The control, if there is one.
   */
  showError({ message, options: named }, changed, options) {
    // What was changed since is not to blame.
    if (message === this.#error?.message) {
      return this.#error.field;
    }
    this.clearErrors();

    // A message may also name options as advice.
    const suspects = named.filter((name) => name in options);
    const isOwnDoing = changed !== undefined && (suspects.length === 0 || suspects.includes(changed));

    const field = this.#fields.get(isOwnDoing ? changed : suspects[0]);
    if (field) {
      field.showError(message);
      this.#error = { message, field };
    }
    return field;
  }
}
