// Runs on every page, before it is drawn. The lookup engine is loaded only when it is used.

import { all, element } from "./dom.js";
import { addCopyButtons } from "./page/copy.js";
import { closeFromBeside } from "./page/dialogs.js";
import { startSearch } from "./page/inputs.js";
import { markAge } from "./page/marks.js";
import { keyOf, setting } from "./page/settings.js";
import { restoreVersions, saveVersions } from "./page/versions.js";

const root = document.documentElement;
const ownSite = { assets: root.dataset.assets ?? "", staleAfter: Number(root.dataset.staleAfter) };
root.classList.add("js");
root.dataset.theme = setting("theme") ?? "";

/** Choosing what the system has anyway goes back to following the system. */
function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  root.dataset.theme = next === system ? "" : next;
  setting("theme", root.dataset.theme);
}

/** For the pointer only: a keyboard user would meet one more stop at every heading. */
function addAnchors() {
  for (const place of all(document, ".entry :is(h2, h3, h4, h5, h6, .step)[id]")) {
    const link = element("a", {
      className: "anchor",
      href: `#${place.id}`,
      tabIndex: -1,
      ariaHidden: "true",
    });
    (place.querySelector("h3") ?? place).append(link);
  }
}

/** A deep link must land below the pinned notice, however many lines that takes. */
function clearNotice() {
  const [notice] = all(document, ".pinned");
  if (!notice) return;
  const measure = () => (root.style.scrollPaddingTop = `${notice.offsetHeight + 24}px`);
  measure();
  new ResizeObserver(measure).observe(notice);
}

/** The paste box has two ids that a heading may want. That heading then has `-1` after its id. */
function findDisplacedHeading() {
  if (!["#paste", "#results"].includes(location.hash)) return;
  if (document.querySelector(`${location.hash}-1`)) location.replace(`${location.hash}-1`);
}

/** Paper cannot be unfolded. */
function unfoldForPrint() {
  const folded = all(document, "main details:not([open])");
  for (const details of folded) details.toggleAttribute("open", true);
  const refold = () => folded.forEach((details) => details.toggleAttribute("open", false));
  addEventListener("afterprint", refold, { once: true });
}

document.addEventListener("DOMContentLoaded", () => {
  // From disk, this is the only way for results/whole.js to read a page.
  if (location.protocol === "file:" && window.name === "fixbook-entry")
    return parent.postMessage(document.querySelector("main")?.outerHTML, "*");
  const field = document.querySelector("textarea#paste");
  const search = field instanceof HTMLTextAreaElement ? startSearch(field, ownSite) : undefined;
  const picker = /** @type {HTMLDialogElement | null} */ (
    document.querySelector("dialog#fb-versions")
  );
  /** @param {Iterable<[string, string]>} changed */
  const changeVersions = (changed) => {
    saveVersions(changed);
    search?.box.ask("again");
  };
  /** @type {Record<string, (button: HTMLElement) => void>} */
  const actions = {
    theme: switchTheme,
    search: () => search?.open(),
    versions: () => picker?.showModal(),
    close: (button) => button.closest("dialog")?.close(),
    example: (button) => search?.take(button.dataset.example),
    clear: () => search?.take(""),
    keep: (button) => {
      // The button is about to go.
      const status = /** @type {HTMLElement} */ (button.closest(".status"));
      Object.assign(status, { tabIndex: -1 }).focus({ preventScroll: true });
      changeVersions(new URLSearchParams(button.dataset.versions));
    },
  };
  document.addEventListener("click", (event) => {
    const { target } = event;
    const button = target instanceof Element ? target.closest("[data-action]") : null;
    if (!(button instanceof HTMLElement)) return;
    event.preventDefault();
    actions[button.dataset.action ?? ""]?.(button);
  });
  picker?.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement)
      changeVersions([[target.dataset.product ?? "", target.value]]);
  });
  addEventListener("storage", ({ key }) => {
    if (key !== null && key !== keyOf("versions")) return;
    restoreVersions();
    search?.box.ask("again");
  });
  addEventListener("beforeprint", unfoldForPrint);
  addEventListener("pageshow", (event) => event.persisted && restoreVersions());

  restoreVersions();
  markAge(document, ownSite.staleAfter);
  addCopyButtons(document);
  addAnchors();
  clearNotice();
  findDisplacedHeading();
  addEventListener("hashchange", findDisplacedHeading);
  document.querySelectorAll("dialog").forEach(closeFromBeside);
});
