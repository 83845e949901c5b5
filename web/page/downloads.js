// A link to the picture in each format, with its size.

import { byId, make, withWholeFlags } from "./dom.js";
import { capitalized, forPage } from "./text.js";

/** @import { Failure, Job } from "./types.js" */
/** @import { Runner } from "./runner.js" */

const FORMATS = [
  { title: "GIF", extension: "gif", type: "image/gif" },
  { title: "WebP", extension: "webp", type: "image/webp" },
  { title: "APNG", stillTitle: "PNG", extension: "png", type: "image/png" },
  { title: "SVG", extension: "svg", type: "image/svg+xml" },
  { title: "MP4", extension: "mp4", type: "video/mp4" },
];

export class Downloads {
  #runner;
  #onChoice;
  #onNoFile;
  #notes = byId("download-notes", HTMLUListElement);
  #links = FORMATS.map((format) => new Link(format));
  /** The one that the user took last. */
  #wanted = this.#links[0];

  /**
   * @param {Runner} runner
   * @param {(name: string) => void} onChoice Hears which file the user is likely to want.
   * @param {(failure: Failure) => void} onNoFile Hears why no format can hold a picture.
   */
  constructor(runner, onChoice, onNoFile) {
    this.#runner = runner;
    this.#onChoice = onChoice;
    this.#onNoFile = onNoFile;

    for (const link of this.#links) {
      link.element.addEventListener("click", () => this.#choose(link));
      byId("downloads", HTMLElement).append(link.element);
    }
    this.withdraw();
  }

  withdraw() {
    this.#runner.cancel();
    this.#notes.replaceChildren();
    for (const link of this.#links) {
      link.withdraw("…");
    }
  }

  /**
   * Makes the files of this job, one after another.
   *
   * @param {Job} job
   * @param {boolean} isStill
   */
  async offer(job, isStill) {
    /** @type {Map<string, string[]>} The formats that each remark is about. */
    const remarks = new Map();
    const failures = [];

    for (const link of this.#links) {
      const reply = await this.#runner.run({ call: "render", format: link.format.extension, ...job });
      if (!reply) {
        return;
      }

      if (reply.failure) {
        link.withdraw("none");
        failures.push(reply.failure);
      } else {
        link.offer(reply.files[0], isStill);
      }

      for (const text of reply.failure ? [reply.failure.message] : reply.answer.remarks) {
        const titles = remarks.get(text) ?? [];
        remarks.set(text, [...titles, link.format.title]);
      }
    }

    const made = [this.#wanted, ...this.#links].find((link) => link.hasFile);
    if (made) {
      this.#showRemarks(remarks);
      this.#onChoice(made.name);
    } else {
      this.#onNoFile(failures[0]);
    }
  }

  /** @param {Link} link */
  #choose(link) {
    if (link.hasFile) {
      this.#wanted = link;
      this.#onChoice(link.name);
    }
  }

  /** @param {Map<string, string[]>} remarks */
  #showRemarks(remarks) {
    for (const [message, titles] of remarks) {
      const remark = forPage(message);
      const text = titles.length === FORMATS.length ? capitalized(remark) : `${titles.join(", ")}: ${remark}`;
      this.#notes.append(make("li", {}, ...withWholeFlags(text)));
    }
  }
}

/** The link of one format. */
class Link {
  #title;
  #size = make("span", { class: "size" });

  /** @param {(typeof FORMATS)[number]} format */
  constructor(format) {
    this.format = format;
    this.name = `life.${format.extension}`;
    this.#title = make("span", {}, format.title);

    // It can be reached by keyboard while its file is still being made.
    const attributes = { class: "download", role: "link", tabindex: "0", download: this.name };
    this.element = make("a", attributes, this.#title, " ", this.#size);
  }

  get hasFile() {
    return this.element.hasAttribute("href");
  }

  /**
   * @param {Uint8Array<ArrayBuffer>} bytes
   * @param {boolean} isStill
   */
  offer(bytes, isStill) {
    const { title, stillTitle = title, type } = this.format;
    this.#title.textContent = isStill ? stillTitle : title;
    this.#size.textContent = sizeText(bytes.length);

    this.element.href = URL.createObjectURL(new Blob([bytes], { type }));
    this.element.removeAttribute("aria-disabled");
  }

  /** @param {string} inPlaceOfSize */
  withdraw(inPlaceOfSize) {
    this.#size.textContent = inPlaceOfSize;

    URL.revokeObjectURL(this.element.href);
    this.element.removeAttribute("href");
    this.element.setAttribute("aria-disabled", "true");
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
