// Finding and making elements. Text only ever goes in as text.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) {
    throw new Error(`the page has no ${type.name} called ${id}`);
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  byId(id, HTMLButtonElement).addEventListener("click", action);
}

/**
 * Makes a canvas show this image alone, at the image's size.
 *
 * @param {HTMLCanvasElement} canvas
 * @param {ImageData | ImageBitmap} image
 */
export function paint(canvas, image) {
  // Setting the size clears it.
  canvas.width = image.width;
  canvas.height = image.height;

  const context = canvas.getContext("2d");
  if (image instanceof ImageData) {
    context?.putImageData(image, 0, 0);
  } else {
    context?.drawImage(image, 0, 0);
  }
}

/**
 * Text in which no line ends inside a flag.
 *
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function withWholeFlags(text) {
  const flag = /(--[a-z][a-z-]{0,19})/;

  const parts = [];
  for (const part of text.split(flag)) {
    parts.push(flag.test(part) ? make("span", { class: "flag" }, part) : part);
  }
  return parts;
}
