// Runs on every page, before it is drawn. The lookup engine is loaded only when it is used.

import { all, element, setting } from "./dom.js";
import { Box } from "./page/box.js";
import { addCopyButtons } from "./page/copy.js";
import { isField, onKey } from "./page/keys.js";
import { markAge } from "./page/marks.js";
import { restoreVersions, saveVersions } from "./page/versions.js";

const root = document.documentElement;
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

/** @param {HTMLTextAreaElement} field */
function startSearch(field) {
  const box = new Box(field);
  const dialog = field.closest("dialog");
  const open = () => {
    if (dialog && !dialog.open) dialog.showModal();
    field.focus();
  };
  /** @param {string | File | undefined} paste */
  const take = (paste) => {
    if (paste === undefined) return;
    open();
    box.take(paste);
  };

  document.addEventListener("keydown", (event) => onKey(event, field, open));
  document.addEventListener("paste", (event) => {
    if (event.target !== field && isField(event.target)) return;
    box.paste(event);
    open();
  });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      root.classList.toggle("dropping", type === "dragover");
      if (type === "drop") take(event.dataTransfer.files[0]);
    });
  }
  addEventListener("hashchange", () => take(box.readAddress()));
  const linked = box.readAddress();
  if (!field.value) take(linked);
  // After Back, the browser itself puts the text into the box again, just after this event.
  addEventListener("pageshow", () =>
    setTimeout(() => {
      if (!field.value) return;
      if (dialog) open();
      box.ask();
    }),
  );
  return { box, open, take };
}

document.addEventListener("DOMContentLoaded", () => {
  const field = document.querySelector("textarea#paste");
  const search = field instanceof HTMLTextAreaElement ? startSearch(field) : undefined;
  const picker = /** @type {HTMLDialogElement | null} */ (document.getElementById("fb-versions"));
  /** @param {URLSearchParams} [added] */
  const changeVersions = (added) => {
    saveVersions(added);
    search?.box.ask();
  };
  /** @type {Record<string, (button: HTMLElement) => void>} */
  const actions = {
    theme: switchTheme,
    search: () => search?.open(),
    versions: () => picker?.showModal(),
    close: (button) => button.closest("dialog")?.close(),
    example: (button) => search?.take(button.dataset.example),
    clear: () => search?.take(""),
    keep: (button) => changeVersions(new URLSearchParams(button.dataset.versions)),
    reload: () => location.reload(),
  };
  document.addEventListener("click", (event) => {
    const { target } = event;
    // A click lands on the dialog itself only beside it, or on its margin.
    if (target instanceof HTMLDialogElement && isBeside(event, target)) target.close();
    const button = target instanceof Element ? target.closest("[data-action]") : null;
    if (!(button instanceof HTMLElement)) return;
    event.preventDefault();
    actions[button.dataset.action ?? ""]?.(button);
  });
  picker?.addEventListener("input", () => changeVersions());
  addEventListener("pageshow", (event) => event.persisted && restoreVersions());

  restoreVersions();
  markAge(document);
  addCopyButtons(document);
  addAnchors();
});

/**
 * @param {MouseEvent} event
 * @param {Element} box
 */
function isBeside({ clientX, clientY }, box) {
  const { left, right, top, bottom } = box.getBoundingClientRect();
  return clientX < left || clientX > right || clientY < top || clientY > bottom;
}
