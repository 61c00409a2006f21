// Brings a <fixbook-lookup> to life, with the same box that the site's own pages have.
/* global site */

import { element } from "./dom.js";
import { ownScript } from "./load.js";
import { Box } from "./page/box.js";
import { onBoxKey } from "./page/keys.js";

const STYLE = [
  `.answers { --tint: var(--brand, ${site.color ?? "#1d5fd1"}); overflow-wrap: break-word; }`,
  ".answers { outline-color: oklch(from currentcolor l 0 0); transition: color 1ms; }",
  ".answers ::before { display: none !important; }",
  ".answers .status:empty { min-height: 0; margin: 0; }",
].join("");
/** Text that is lighter than this stands on a dark page. */
const LIGHT_TEXT = 0.62;

/**
 * Few themes declare their colour scheme, but the colour of their text shows it. The transition
 * tells when that changes.
 * @param {HTMLElement} answers
 */
function followScheme(answers) {
  const follow = () => {
    const lightness = getComputedStyle(answers).outlineColor.match(/[0-9.]+/)?.[0];
    answers.style.colorScheme = Number(lightness) > LIGHT_TEXT ? "dark" : "light";
  };
  answers.addEventListener("transitionend", follow);
  follow();
}

/** @param {HTMLTextAreaElement} field */
function start(field) {
  const shadow = /** @type {ShadowRoot} */ (field.getRootNode());
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(site.style + STYLE);
  shadow.adoptedStyleSheets.push(sheet);
  const results = element("div", { id: "results", ariaBusy: "false" });
  if (site.report) results.dataset.report = site.report;
  const status = element("p", { id: "fb-status", className: "status", role: "status" });
  const answers = element("div", { className: "answers" }, status, results);
  const frame = /** @type {HTMLElement} */ (field.closest(".lookup"));
  frame.append(answers);
  followScheme(answers);

  const box = new Box(field, site);
  frame.addEventListener("keydown", (event) => onBoxKey(event, box));
  frame.addEventListener("paste", (event) => box.paste(event));
  frame.addEventListener("click", ({ target }) => {
    const action = target instanceof HTMLElement && target.dataset.action;
    if (action === "clear") (box.take(""), field.focus());
  });
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    frame.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") box.take([...event.dataTransfer.files]);
    });
  }
  // The reader may have been quicker than this script.
  box.takeChosenFiles();
  if (field.value) box.ask();
}

ownScript.fixbook?.set("start", start);
