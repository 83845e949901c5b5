// What is said over the picture.

import { byId, make, withWholeFlags } from "./dom.js";
import { capitalized, forPage } from "./text.js";

/** @param {(Node | string)[]} parts None takes the notice away. */
export function showNotice(...parts) {
  byId("notice", HTMLElement).replaceChildren(...parts);
}

/** @param {string} message One of the library's. */
export function complain(message) {
  showNotice(...withWholeFlags(capitalized(forPage(message))));
}

/**
 * Says why the picture is out of date, since the control may be out of sight.
 *
 * @param {import("./field.js").Field} field
 */
export function pointTo(field) {
  const button = make("button", { type: "button" }, `Go to ${field.label}`);
  button.addEventListener("click", () => field.focus());
  showNotice("An option has an error. ", button);
}

/**
 * @param {string} reason
 * @param {string} command
 */
export function refuse(reason, command) {
  const line = make("code", { tabindex: "0" }, ...withWholeFlags(command));
  showNotice(`This is too large for a browser: ${forPage(reason)}. Run this instead:`, line);
}

/** @param {boolean} isBusy */
export function showBusy(isBusy) {
  byId("stage", HTMLElement).setAttribute("aria-busy", String(isBusy));
}
