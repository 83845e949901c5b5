// What the user brings to the page: a file that is dropped, and a file or a pattern that is pasted.

import { byId } from "./dom.js";

/**
 * @param {(file: File) => void} onFile
 * @param {(text: string) => void} onText
 */
export function watchArrivals(onFile, onText) {
  watchDrops(onFile);
  watchPastes(onFile, onText);
  watchBox(onText);
}

/** @param {(file: File) => void} onFile */
function watchDrops(onFile) {
  const { body } = document;

  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
      body.classList.add("is-dragging");
    }
  });

  // Only when the pointer leaves the window is there nothing that it goes to.
  document.addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) {
      body.classList.remove("is-dragging");
    }
  });

  document.addEventListener("drop", (event) => {
    body.classList.remove("is-dragging");
    const file = event.dataTransfer?.files[0];
    if (file) {
      event.preventDefault();
      onFile(file);
    }
  });
}

/**
 * @param {(file: File) => void} onFile
 * @param {(text: string) => void} onText
 */
function watchPastes(onFile, onText) {
  document.addEventListener("paste", (event) => {
    const file = event.clipboardData?.files[0];
    const text = event.clipboardData?.getData("text/plain");

    // Text that is pasted into an option's box belongs to that option.
    const isInBox = event.target instanceof Element && event.target.matches(".field :is([type=text], textarea)");
    if (file) {
      event.preventDefault();
      onFile(file);
    } else if (text && !isInBox) {
      event.preventDefault();
      onText(text);
    }
  });
}

/**
 * A phone pastes only into a box, and may not say that it is pasting. Typed text is taken at Enter.
 *
 * @param {(text: string) => void} onText
 */
function watchBox(onText) {
  const box = byId("paste", HTMLTextAreaElement);

  box.addEventListener("input", () => {
    const isWhole = box.value.includes("\n") || box.value.endsWith("!");
    if (isWhole) {
      onText(box.value);
      box.value = "";
    }
  });
}
