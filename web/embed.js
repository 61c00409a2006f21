// Defines <fixbook-lookup>. Every page of someone's docs loads this, so it only draws the box.
// element.js does the rest, once the box is used.
/* global phrases */

import { actionButton, all, element } from "./dom.js";
import { loadScript, ownScript, siteRoot } from "./load.js";

/** Every colour comes from the page's text, so the box suits any theme. */
const STYLE = [
  ":host{display:block;margin:1em 0}",
  ".lookup{all:initial;display:block;color:inherit;font:16px/1.55 serif;font-family:inherit}",
  ".box{border:1.5px solid color-mix(in srgb,currentcolor 55%,#0000);border-radius:12px}",
  ".box:has(textarea:focus){outline:2px solid var(--brand,currentcolor)}",
  "textarea{display:block;box-sizing:border-box;width:100%;padding:12px 14px;border:0;outline:0;",
  "background:none;color:inherit;font:14px/1.5 ui-monospace,monospace;resize:vertical}",
  // A phone zooms in on smaller text when it is focused.
  "@media(pointer:coarse),(width<40em){textarea{font-size:16px}}",
  "::placeholder{color:inherit;opacity:.75}",
  ".box-bar{display:flex;flex-wrap:wrap;gap:0 18px;padding:6px 14px;background:#8882;font-size:14px}",
  ".box-bar span{margin-right:auto}",
  ".link{padding:0;border:0;background:none;color:inherit;font:inherit;text-decoration:underline;cursor:pointer}",
  "label:has(:focus-visible){outline:2px solid}",
  ".unseen{position:absolute;width:1px;height:1px;opacity:0}",
].join("");
/** The page's own shortcuts and scripts get none of these. */
const EVENTS = "keydown keyup keypress beforeinput input paste copy cut click dragover drop";

/** @type {(name: string) => string} None of these words has a blank, so say.js can stay out. */
const say = (name) => String(phrases[name]);

// A theme that changes pages without loading them also changes where a relative `src` leads.
ownScript.dataset.root = siteRoot.href;

/**
 * With several sites on a page, a box belongs to the script above it.
 * @param {HTMLElement} box
 */
function rootOf(box) {
  const above = all(document, 'script[src*="fixbook/embed.js"][data-root]').filter(
    (script) => script.compareDocumentPosition(box) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  return new URL(above.pop()?.dataset.root ?? siteRoot);
}

class Lookup extends HTMLElement {
  connectedCallback() {
    if (this.shadowRoot) return;
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [new CSSStyleSheet()];
    shadow.adoptedStyleSheets[0].replaceSync(STYLE);
    const placeholder = say("prompt");
    const field = element("textarea", {
      id: "paste",
      rows: 3,
      spellcheck: false,
      placeholder,
      ariaLabel: placeholder,
    });
    const file = element("input", {
      id: "fb-file",
      type: "file",
      multiple: true,
      className: "unseen",
    });
    const note = element("span", {}, say("private"));
    const choose = element("label", { className: "link" }, say("choose_file"), file);
    const clear = actionButton("clear", say("clear"));
    clear.hidden = true;
    const bar = element("div", { className: "box-bar" }, note, choose, clear);
    const box = element("div", { className: "box" }, field, bar);
    shadow.append(element("div", { className: "lookup" }, box));

    /** @type {Promise<unknown> | undefined} */
    let started;
    const start = () =>
      (started ??= loadScript("element.js", rootOf(this)).then(
        (given) => ((note.textContent = say("private")), given.get("start")(field)),
        () => ((started = undefined), (note.textContent = say("unreachable"))),
      ));
    for (const type of EVENTS.split(" "))
      shadow.addEventListener(type, (event) => event.stopPropagation());
    for (const type of ["focusin", "input", "change", "dragover"])
      shadow.addEventListener(type, start);
  }
}

if (!customElements.get("fixbook-lookup")) customElements.define("fixbook-lookup", Lookup);
