// Added by `fixbook serve`: reloads the page when the book has been built again.

const { changes, build } = document.currentScript?.dataset ?? {};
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
    else if (latest !== build) return location.reload();
  }
}

document.addEventListener("visibilitychange", watch);
addEventListener("load", watch);
