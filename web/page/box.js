// The paste box: what it holds, and when to ask for an answer. A paste stays in this page's memory.

import { all, loadScript } from "../dom.js";
import { chosenVersions, markVersions } from "./marks.js";

/**
 * @typedef {object} Request
 * @property {string | Blob} paste
 * @property {string} [name] Set for a file or a huge paste, which the box does not show.
 * @property {string[]} fromAddress Text that came in a link, and so may be anyone's.
 * @property {() => boolean} isCurrent
 */

/** A text box takes seconds to lay out much more than this. */
const LARGEST_SHOWN = 200_000;
const TYPING_PAUSE = 60;
const UNSEEN = /[\p{Cc}\p{Bidi_Control}]/gu;

export class Box {
  /** @type {{paste: string | Blob, name: string} | undefined} */
  held;
  /** @type {string[]} */
  fromAddress = [];
  /** @type {Promise<unknown> | undefined} */
  engine;
  /** @type {Promise<void> | undefined} */
  answered;
  latest = 0;

  /** @param {HTMLTextAreaElement} field */
  constructor(field) {
    this.field = field;
    this.prompt = field.placeholder;
    field.addEventListener("input", (event) => {
      this.held = undefined;
      this.ask(
        event instanceof InputEvent && event.inputType === "insertText" && !event.data?.[1]
          ? TYPING_PAUSE
          : 0,
      );
    });
    const picker = /** @type {HTMLInputElement | null} */ (document.querySelector("input#fb-file"));
    picker?.addEventListener("change", () => {
      if (picker.files?.[0]) this.take(picker.files[0]);
      picker.value = "";
    });
  }

  /** @param {string | File} paste */
  take(paste) {
    const isShown = typeof paste === "string" && paste.length <= LARGEST_SHOWN;
    const name = typeof paste === "string" ? "Your long paste" : paste.name.replace(UNSEEN, "");
    this.held = isShown ? undefined : { paste, name };
    this.field.value = isShown ? paste : "";
    this.ask();
  }

  /**
   * Takes a paste from the clipboard, unless the browser can put it into the box itself,
   * and says whether it did.
   * @param {ClipboardEvent} event
   */
  paste(event) {
    const paste = event.clipboardData?.getData("text/plain") || event.clipboardData?.files[0];
    if (
      !paste ||
      (event.target === this.field && typeof paste === "string" && paste.length <= LARGEST_SHOWN)
    )
      return false;
    event.preventDefault();
    this.take(paste);
    return true;
  }

  /** The text after `#q=`, if the address has one. */
  readAddress() {
    if (!location.hash.startsWith("#q=")) return undefined;
    // Decoded run by run, so that a lone `%` stays as it is.
    const text = location.hash
      .slice(3)
      .replace(/(?:%[0-9a-f]{2})+/gi, (run) => new URLSearchParams(`q=${run}`).get("q") ?? run);
    this.fromAddress.push(text);
    return text;
  }

  ask(delay = 0) {
    this.answered = this.answer(delay);
  }

  /** A quick typist asks for this before the answer is there. */
  async openBest() {
    const number = this.latest;
    await this.answered;
    const [link] = all(document, "#results .result-title a");
    if (number === this.latest && link?.offsetParent) link.click();
  }

  /** @param {number} delay */
  async answer(delay) {
    const number = ++this.latest;
    const isCurrent = () => number === this.latest;
    const { paste, name } = this.held ?? { paste: this.field.value, name: undefined };
    const [results, status] = ["#results", "p#fb-status"].map((name) =>
      document.querySelector(name),
    );
    this.field.placeholder = name
      ? `${name} is loaded. Type or paste here to replace it.`
      : this.prompt;
    for (const button of all(document, '[data-action="clear"]')) button.hidden = !paste;
    results?.setAttribute("aria-busy", String(!!paste));
    if (!paste) {
      for (const part of [results, status]) part?.replaceChildren();
      // Versions that were detected in the paste go with it.
      return markVersions(document, chosenVersions());
    }
    try {
      await (this.engine ??= loadScript(`search.js?v=${document.documentElement.dataset.assets}`));
      if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
      if (isCurrent())
        await window.fixbookAnswer({ paste, name, fromAddress: this.fromAddress, isCurrent });
    } catch (error) {
      this.engine = undefined;
      results?.replaceChildren();
      status?.replaceChildren("Search could not run. Check your connection, and reload the page.");
      if (error instanceof Error) throw error;
    } finally {
      if (isCurrent()) results?.setAttribute("aria-busy", "false");
    }
  }
}
