// The ways into the paste box: keys, the clipboard, a dropped file, a link, and Back.

import { Box } from "./box.js";
import { isField, onKey } from "./keys.js";

/**
 * @param {HTMLTextAreaElement} field
 * @param {Box["site"]} site
 */
export function startSearch(field, site) {
  const box = new Box(field, site);
  const dialog = field.closest("dialog");
  const open = () => {
    for (const other of document.querySelectorAll("dialog")) if (other !== dialog) other.close();
    if (dialog && !dialog.open) dialog.showModal();
    field.autocomplete = "on";
    field.focus();
    // What the reader types or pastes next is a new question, not more of the last.
    field.select();
  };
  /** @param {string | File[] | undefined} paste */
  const take = (paste) => {
    if (paste === undefined) return;
    box.take(paste);
    open();
  };
  // This stops the browser from keeping the text, so Back does not reopen a search that was closed.
  dialog?.addEventListener("close", () => (field.autocomplete = dialog.open ? "on" : "off"));

  document.addEventListener("keydown", (event) => onKey(event, box, open));
  document.addEventListener("paste", (event) => {
    if (event.target !== field && isField(event.target)) return;
    if (box.paste(event)) open();
  });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.documentElement.classList.toggle("dropping", type === "dragover");
      if (type === "drop") take([...event.dataTransfer.files]);
    });
  }
  addEventListener("hashchange", () => {
    // Back may bring a link's text to an address that no longer shows where it came from.
    if (box.fromAddress.length) history.replaceState({ linked: true }, "");
    take(box.readAddress());
  });
  const linked = box.readAddress();
  if (!field.value) take(linked);

  // After Back or a reload, the browser itself puts the text into the box again.
  const answerRestored = () => {
    if (!field.value || field.value === box.asked) return;
    if (history.state?.linked) box.fromAddress.push(field.value);
    if (dialog && !dialog.open) open();
    box.ask("back");
  };
  // Firefox has done so by now, and `pageshow` waits for the slowest image.
  answerRestored();
  addEventListener("pageshow", ({ persisted }) => {
    // The page was kept whole, but the reader may have chosen other versions meanwhile.
    if (persisted) box.ask("back");
    // Chromium does so just after this event.
    else setTimeout(answerRestored);
  });
  return { box, open, take };
}
