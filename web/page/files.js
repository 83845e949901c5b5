// Getting files from the user.

import { make } from "./dom.js";
import { complain } from "./notice.js";
import { plainName } from "./text.js";

/** @import { NamedBytes } from "./types.js" */

/** No larger file is read into the browser's memory. */
const MOST_FILE_BYTES = 64_000_000;

/** @param {(file: File) => void} onFile */
export function pickFile(onFile) {
  const picker = make("input", { type: "file" });
  picker.addEventListener("change", () => {
    if (picker.files?.length) {
      onFile(picker.files[0]);
    }
  });
  picker.click();
}

/**
 * @param {File} file
 * @returns {Promise<NamedBytes | undefined>} Nothing if it cannot be read.
 */
export async function readFile(file) {
  if (file.size > MOST_FILE_BYTES) {
    complain(`${file.name} is too large for a browser; give it to the lifegif command instead`);
    return undefined;
  }

  try {
    return { name: plainName(file.name), bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch {
    complain(`cannot read ${file.name}; if it is a folder, drop one of its files`);
    return undefined;
  }
}
