// The keyboard: `/` and Ctrl+K reach the box, and arrows move between it and the results.

import { all } from "../dom.js";

/** @param {EventTarget | null} target */
export function isField(target) {
  return (
    target instanceof HTMLElement &&
    (target.matches('input:not([type="file"]), textarea, select') || target.isContentEditable)
  );
}

/**
 * @param {KeyboardEvent} event
 * @param {import("./box.js").Box} box
 * @param {() => void} openSearch
 */
export function onKey(event, box, openSearch) {
  const { field } = box;
  const { key, target } = event;
  const modified = event.ctrlKey || event.metaKey;
  const links = all(document, "#results .result-title a");
  const result = target instanceof Element ? target.closest("#results [data-entry]") : null;
  const at = links.findIndex((link) => result?.contains(link));
  const inField = target === field;

  if (event.isComposing) return;
  if (modified ? /^k$/i.test(key) && !event.shiftKey : key === "/" && !isField(target))
    openSearch();
  else if (modified || event.shiftKey || event.altKey) return;
  else if (
    key === "ArrowDown" &&
    inField &&
    links[0] &&
    !field.value.includes("\n", field.selectionEnd)
  )
    links[0].focus();
  else if (key === "ArrowDown" && result && links[at + 1]) links[at + 1].focus();
  else if (key === "ArrowUp" && result) (links[at - 1] ?? field).focus();
  else if (key === "Escape" && result && !field.closest("dialog")) field.focus();
  else if (key === "Enter" && inField && field.closest("dialog") && !field.value.includes("\n"))
    box.openBest();
  else return;
  event.preventDefault();
}
