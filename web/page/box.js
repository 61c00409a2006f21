// The paste box: what it holds, and when to ask for an answer. A paste stays in this page's memory.

import { all, element, linkButton } from "../dom.js";
import { loadScript } from "../load.js";
import { listed, say } from "../say.js";
import { chosenVersions, markVersions } from "./marks.js";

/**
 * @typedef {object} Source
 * @property {string | Blob} content
 * @property {string} name
 * @property {Promise<import("../results/read.js").Log>} [log] A file is read once, as it may grow.
 * @typedef {object} Request
 * @property {Source[]} sources
 * @property {"new" | "again" | "back"} occasion
 * @property {() => boolean} isCurrent
 * @property {Box} box
 */

/** A text box takes seconds to lay out much more than this. */
const LARGEST_SHOWN = 200_000;
const TYPING_PAUSE = 60;
const PATIENCE = 400;
const UNSEEN = /[\p{Cc}\p{Bidi_Control}]/gu;

export class Box {
  /** @type {Source[]} Files, or a huge paste, which the box does not show. */
  held = [];
  /** @type {string[]} Text that came in a link, and so may be anyone's. */
  fromAddress = [];
  /** @type {Promise<Map<string, any>> | undefined} */
  engine;
  /** @type {Promise<Map<string, any>> | undefined} */
  index;
  /** @type {Promise<void> | undefined} */
  answered;
  latest = 0;
  /** What the box held when it last asked. */
  asked = "";
  /** The last change was a key, not a paste. */
  isTyped = false;
  /** The first result is an answer, not a mere suggestion. */
  isFound = false;
  /** The paste that the present one took the place of. */
  replaced = "";

  /**
   * @param {HTMLTextAreaElement} field
   * @param {{assets: string, staleAfter: number}} site
   */
  constructor(field, site) {
    this.field = field;
    this.site = site;
    /** The page, or the inside of a `<fixbook-lookup>`. */
    this.within = /** @type {Document | ShadowRoot} */ (field.getRootNode());
    this.results = all(this.within, "#results").at(0);
    this.status = all(this.within, "p#fb-status").at(0);
    this.picker = /** @type {HTMLInputElement | undefined} */ (
      all(this.within, "input#fb-file")[0]
    );
    this.prompt = field.placeholder;
    field.addEventListener("input", (event) => {
      const { inputType = "", data } = /** @type {InputEvent} */ (event);
      const isLetter = inputType === "insertText" && !data?.[1];
      this.held = [];
      this.isTyped = isLetter || /^delete|Line|Composition/.test(inputType);
      if (inputType !== "insertFromPaste") this.replaced = "";
      this.ask("new", isLetter ? TYPING_PAUSE : 0);
    });
    this.picker?.addEventListener("change", () => this.takeChosenFiles());
  }

  takeChosenFiles() {
    if (!this.picker?.files?.length) return;
    this.take([...this.picker.files]);
    this.picker.value = "";
  }

  /** @param {string | File[]} paste */
  take(paste) {
    const isShown = typeof paste === "string" && paste.length <= LARGEST_SHOWN;
    if (typeof paste === "string")
      this.held = isShown ? [] : [{ content: paste, name: say("long_paste") }];
    else this.held = paste.map((file) => ({ content: file, name: file.name.replace(UNSEEN, "") }));
    this.field.value = isShown ? paste : "";
    [this.isTyped, this.replaced] = [false, ""];
    this.ask();
  }

  /**
   * Takes a paste from the clipboard, unless the browser can put it into the box itself,
   * and says whether it did.
   * @param {ClipboardEvent} event
   */
  paste(event) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const paste = text || [...(event.clipboardData?.files ?? [])];
    if (!paste.length) return false;
    if (event.target === this.field && text && text.length <= LARGEST_SHOWN) {
      this.makeRoom(text);
      return false;
    }
    event.preventDefault();
    this.take(paste);
    return true;
  }

  /**
   * Glued to what is there, a paste would hide behind its answer, or break its words. Only a name
   * or two is a part of what the reader is typing, and a new line asks for more.
   * @param {string} text
   */
  makeRoom(text) {
    const { value, selectionStart, selectionEnd } = this.field;
    const standsAlone = !this.isTyped || (/\S\s+\S+\s+\S/.test(text) && !value.endsWith("\n"));
    this.replaced = standsAlone && selectionStart === selectionEnd ? value : "";
    if (this.replaced) this.field.select();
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

  /** @param {Request["occasion"]} occasion */
  ask(occasion = "new", delay = 0) {
    this.asked = this.field.value;
    this.answered = this.answer(occasion, delay);
  }

  /** The only file whose name stays the same from build to build, so no cache may answer for it. */
  loadIndex() {
    return (this.index ??= loadScript(`index.js?${Date.now()}`));
  }

  /** A quick typist asks for this before the answer is there. */
  async openBest() {
    const number = this.latest;
    await this.answered;
    const [link] = all(this.within, "#results .result-title a");
    if (number === this.latest && link?.offsetParent && (this.isFound || this.isTyped))
      link.click();
  }

  /**
   * @param {string} headline
   * @param {(Node | string)[]} details
   * @param {Node[]} results
   */
  show(headline, details = [], results = []) {
    const quiet = element("span", { className: "quiet" }, ...details.flatMap((one) => [" ", one]));
    this.status?.replaceChildren(headline, quiet);
    this.results?.replaceChildren(...results);
  }

  showFailure() {
    const retry = linkButton(say("try_again"), () => (this.field.focus(), this.ask()));
    this.show(say("unreachable"), [retry, "·", say("check_connection")]);
  }

  /**
   * @param {Request["occasion"]} occasion
   * @param {number} delay
   */
  async answer(occasion, delay) {
    const number = ++this.latest;
    const isCurrent = () => number === this.latest;
    const { results, status, within, held, field } = this;
    const isEmpty = !held.length && !field.value;
    const name = held.length ? listed(held.map((source) => source.name)) : "";
    field.placeholder = name ? say("loaded", { name, count: held.length }) : this.prompt;
    for (const button of all(within, '[data-action="clear"]')) button.hidden = isEmpty;
    results?.setAttribute("aria-busy", String(!isEmpty));
    if (isEmpty) {
      for (const part of [results, status]) part?.replaceChildren();
      // Versions that were detected in the paste go with it.
      return markVersions(within, chosenVersions(within));
    }
    const sources = name ? held : [{ content: field.value, name: say("your_paste") }];
    const wait = () => this.show(name ? say("reading", { name }) : say("loading"));
    const waiting = setTimeout(() => isCurrent() && wait(), PATIENCE);
    if (name && occasion === "new") wait();
    try {
      // It comes beside the engine, which reports its failure.
      this.loadIndex().catch(() => (this.index = undefined));
      const engine = await (this.engine ??= loadScript(`search.js?v=${this.site.assets}`));
      if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
      if (isCurrent()) await engine.get("answer")({ sources, occasion, isCurrent, box: this });
    } catch (error) {
      this.engine = this.index = undefined;
      if (isCurrent()) this.showFailure();
      if (error instanceof Error) throw error;
    } finally {
      clearTimeout(waiting);
      if (isCurrent()) results?.setAttribute("aria-busy", "false");
    }
  }
}
