// Added by `fixbook serve`: reloads the page when the book has been built again.

const { changes, build } = document.currentScript?.dataset ?? {};
const KEPT = "fixbook preview paste";
const RETRY_MILLISECONDS = 1000;
/** @type {AbortController | undefined} */
let waiting;

/** A browser allows few connections to one server, so a hidden tab does not hold one. */
async function watch() {
  waiting?.abort();
  const { signal } = (waiting = new AbortController());
  while (!document.hidden && !signal.aborted) {
    // The server holds this request until there is another build.
    const latest = await fetch(`${changes}?${build}`, { signal })
      .then((answer) => answer.text())
      .catch(() => undefined);
    if (latest === undefined)
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    else if (latest !== build) return reload();
  }
}

/** The author is often trying a paste against the entry that they edit. */
function reload() {
  const field = document.querySelector("textarea#paste");
  if (field instanceof HTMLTextAreaElement && field.offsetParent)
    sessionStorage.setItem(KEPT, field.value);
  location.reload();
}

function restore() {
  const [field, text] = [document.querySelector("textarea#paste"), sessionStorage.getItem(KEPT)];
  sessionStorage.removeItem(KEPT);
  if (!text || !(field instanceof HTMLTextAreaElement)) return;
  field.closest("dialog")?.showModal();
  field.value = text;
  field.dispatchEvent(new InputEvent("input"));
}

addEventListener("load", restore);
document.addEventListener("visibilitychange", watch);
addEventListener("load", watch);
