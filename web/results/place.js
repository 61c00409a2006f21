// Where the reader is in the results: which one they followed, and which entry is open whole.
// The browser's history keeps that entry's id, and nothing of the paste.

import { all, element, linkButton } from "../dom.js";
import { addCopyButtons } from "../page/copy.js";
import { markVersions } from "../page/marks.js";
import { say } from "../say.js";
import { fillValues } from "./fill.js";
import { wholeEntry } from "./whole.js";

/**
 * @import { Box, Request } from "../page/box.js"
 * @typedef {{entry?: string, isWhole?: boolean, link?: string}} Position `link` selects the one followed.
 * @typedef {object} Shown
 * @property {Map<string, Map<string, string>>} values By entry.
 * @property {Map<string, import("../engine/ranges.js").Versions>} versions By entry.
 * @property {(part: HTMLElement) => void} finish
 */

const TITLE = ".result-title a";
const WHOLE = "a[data-whole]";

/**
 * A host serves one page under several addresses, and going from one to another would lose the paste.
 * @param {string} address
 */
function pageOf(address) {
  return address.replace(/(?:\/index)?(?:\.html)?\/?(?:[?#].*)?$/, "");
}

export class Place {
  /** @type {Position} */
  position = {};
  /** @type {Shown | undefined} */
  shown;
  /** A new paste has closed the open entry, whose step in the history is being taken back. */
  isLeaving = false;

  /** @param {Box} box */
  constructor(box) {
    this.box = box;
    // The history of someone else's page is not ours to change.
    this.hasHistory = box.within === document;
    box.results?.addEventListener("click", (event) => this.follow(event));
    if (!this.hasHistory) return;
    addEventListener("popstate", () => {
      if (this.isLeaving) this.note({});
      else this.go(history.state?.position ?? {}, true);
      this.isLeaving = false;
    });
  }

  /**
   * @param {Request["occasion"]} occasion
   * @param {Shown} shown
   */
  async arrive(occasion, shown) {
    this.shown = shown;
    const kept = occasion === "back" ? history.state?.position : this.position;
    const left = occasion === "new" && this.hasHistory ? history.state?.position : undefined;
    if (left) this.note({});
    if (left?.isWhole) {
      this.isLeaving = true;
      history.back();
    }
    await this.go(occasion === "new" ? {} : (kept ?? {}), occasion === "back");
  }

  /** @param {Position} position */
  note(position) {
    if (this.hasHistory) history.replaceState({ ...history.state, position }, "");
  }

  /** @param {MouseEvent} event */
  follow(event) {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const entry = link?.closest("[data-entry]")?.getAttribute("data-entry");
    if (!link || !entry || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (!this.hasHistory && pageOf(link.href) === pageOf(location.href)) {
      event.preventDefault();
      return location.assign(new URL(link.hash || "#", location.href));
    }
    const isWhole = this.position.isWhole && this.position.entry === entry;
    if (!link.matches(WHOLE)) return this.note({ entry, isWhole, link: TITLE });
    event.preventDefault();
    const position = { entry, isWhole: true };
    if (this.hasHistory && !this.position.isWhole) {
      this.note({ entry, link: WHOLE });
      history.pushState(history.state, "");
    }
    this.note(position);
    this.go(position, true);
  }

  /**
   * @param {Position} position
   * @param {boolean} takesFocus
   */
  async go(position, takesFocus) {
    this.position = position;
    const cards = all(this.box.within, "#results [data-entry]");
    const card = cards.find((card) => card.dataset.entry === position.entry);
    for (const open of all(this.box.within, "#results .whole")) open.remove();
    if (!card) return;
    const whole = position.isWhole ? await this.open(card) : undefined;
    if (!takesFocus || position !== this.position) return;
    const target = whole ?? all(card, position.link ?? ".more a")[0] ?? all(card, TITLE)[0];
    target?.focus({ preventScroll: !!whole });
    if (whole && card.getBoundingClientRect().top < 0) card.scrollIntoView();
  }

  /** @param {HTMLElement} card */
  async open(card) {
    const [link] = /** @type {HTMLAnchorElement[]} */ (all(card, WHOLE));
    const { shown, position } = this;
    if (!link || !shown) return undefined;
    card.ariaBusy = "true";
    const whole = await wholeEntry(link.href).finally(() => (card.ariaBusy = null));
    if (position !== this.position || !card.isConnected) return undefined;
    if (!whole) {
      // Another host may refuse to give its page. The card has all the steps, with their values.
      for (const details of all(card, "details")) details.toggleAttribute("open", true);
      link.removeAttribute("data-whole");
      link.textContent = say("open_page");
      return undefined;
    }
    const close = linkButton(say("read_less"), () => {
      if (this.hasHistory) history.back();
      else this.go({ entry: position.entry, link: WHOLE }, true);
    });
    const page = element("a", { href: link.href }, say("open_page"));
    whole.prepend(element("p", { className: "more" }, close, " ", page));
    if (!this.hasHistory) for (const label of all(whole, "[data-ask]")) delete label.dataset.ask;
    fillValues(whole, shown.values.get(card.dataset.entry ?? "") ?? new Map());
    markVersions(whole, shown.versions.get(card.dataset.entry ?? "") ?? new Map());
    addCopyButtons(whole);
    card.append(whole);
    shown.finish(whole);
    return whole;
  }
}
