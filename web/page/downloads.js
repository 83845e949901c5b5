// A link to the picture in each format, with its size.

import { byId, capitalized, make } from "./dom.js";

/** @import { Job } from "./types.js" */
/** @import { Runner } from "./runner.js" */

const FORMATS = [
  { title: "GIF", extension: "gif", type: "image/gif" },
  { title: "WebP", extension: "webp", type: "image/webp" },
  { title: "APNG", extension: "png", type: "image/png" },
  { title: "SVG", extension: "svg", type: "image/svg+xml" },
  { title: "MP4", extension: "mp4", type: "video/mp4" },
];

export class Downloads {
  #runner;
  #onChoice;
  #notes = byId("download-notes", HTMLUListElement);
  /** The file that the user wants, as far as is known. */
  #wanted = "life.gif";

  #links = FORMATS.map((format) => {
    const size = make("span", { class: "size" });
    const name = `life.${format.extension}`;
    const link = make("a", { class: "download", role: "link", download: name }, format.title, " ", size);
    return { ...format, name, link, size };
  });

  /**
   * @param {Runner} runner
   * @param {(name: string) => void} onChoice Hears which file the user is likely to want.
   */
  constructor(runner, onChoice) {
    this.#runner = runner;
    this.#onChoice = onChoice;

    for (const { name, link } of this.#links) {
      link.addEventListener("click", () => link.hasAttribute("href") && this.#choose(name));
      byId("downloads", HTMLElement).append(link);
    }
    this.#clear();
  }

  /**
   * Makes the files of this job, one after another.
   *
   * @param {Job} job
   */
  async offer(job) {
    this.#clear();

    /** @type {Map<string, string[]>} The formats that each remark is about. */
    const remarks = new Map();
    for (const { title, extension, type, link, size } of this.#links) {
      const reply = await this.#runner.run({ call: "render", format: extension, ...job });
      if (!reply) {
        return;
      }

      let texts;
      if (reply.failure) {
        size.textContent = "none";
        texts = [reply.failure.message];
      } else {
        link.href = URL.createObjectURL(new Blob(reply.files, { type }));
        link.removeAttribute("aria-disabled");
        size.textContent = sizeText(reply.files[0].length);
        texts = [...reply.answer.warnings, reply.answer.concession ?? []].flat();
      }

      for (const text of texts) {
        const remark = text.replace(/^the output: /, "");
        remarks.set(remark, [...(remarks.get(remark) ?? []), title]);
      }
    }

    this.#showRemarks(remarks);
    const made = this.#links.filter(({ link }) => link.hasAttribute("href")).map(({ name }) => name);
    if (made.length > 0 && !made.includes(this.#wanted)) {
      this.#choose(made[0]);
    }
  }

  /** @param {string} name */
  #choose(name) {
    this.#wanted = name;
    this.#onChoice(name);
  }

  #clear() {
    this.#notes.replaceChildren();
    for (const { link, size } of this.#links) {
      URL.revokeObjectURL(link.href);
      link.removeAttribute("href");
      link.setAttribute("aria-disabled", "true");
      size.textContent = "…";
    }
  }

  /** @param {Map<string, string[]>} remarks */
  #showRemarks(remarks) {
    for (const [remark, titles] of remarks) {
      const isOfAll = titles.length === FORMATS.length;
      this.#notes.append(make("li", {}, isOfAll ? capitalized(remark) : `${titles.join(", ")}: ${remark}`));
    }
  }
}

/**
 * @param {number} bytes
 * @returns {string}
 */
function sizeText(bytes) {
  if (bytes < 999_500) {
    return `${(bytes / 1e3).toFixed(bytes < 1e4 ? 1 : 0)} kB`;
  }
  return `${(bytes / 1e6).toFixed(1)} MB`;
}
