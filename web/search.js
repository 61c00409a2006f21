// Answers a paste box, which loads this, with the engine, when it is first used.

import { actionButton, all, element } from "./dom.js";
import { clean } from "./engine/clean.js";
import { lookUp } from "./engine/lookup.js";
import { Index, IndexUnavailable } from "./engine/parts.js";
import { hold } from "./engine/ranges.js";
import { limits } from "./engine/settings.js";
import { loadScript, ownScript } from "./load.js";
import { chosenVersions, describeVersions, markAge, markVersions } from "./page/marks.js";
import { likely, match, suggestion } from "./results/cards.js";
import { looksBinary, readPieces } from "./results/read.js";
import { unknownCard, unknownErrors } from "./results/unknown.js";

/**
 * @import { Answer } from "./engine/lookup.js"
 * @import { Box, Request } from "./page/box.js"
 */

/** Workers are refused under `file://`, so long work gives way to the page this often. */
const SLICE_MILLISECONDS = 12;
const SUGGESTIONS_BESIDE_MATCH = 3;

class Superseded extends Error {}

window.fixbookPart = (name, data) =>
  void (/** @type {HTMLScriptElement} */ (document.currentScript).fixbook?.set(name, data));
/** @type {Promise<Index> | undefined} */
let opening;

async function openIndex() {
  /** @param {string} path */
  const load = (path) => loadScript(path).catch(() => Promise.reject(new IndexUnavailable()));
  return (opening ??= Index.open(load));
}

/** @param {() => boolean} isCurrent */
function pauser(isCurrent) {
  let since = performance.now();
  return async () => {
    if (performance.now() - since > SLICE_MILLISECONDS) {
      // A timer would be slowed to once a second in a background tab.
      const { port1, port2 } = new MessageChannel();
      await new Promise((resolve) => ((port1.onmessage = resolve), port2.postMessage(null)));
      port1.close();
      since = performance.now();
    }
    if (!isCurrent()) throw new Superseded();
  };
}

/**
 * @param {Box} box
 * @param {string} headline
 * @param {(Node | string)[]} details
 * @param {Node[]} results
 */
function show(box, headline, details = [], results = []) {
  const quiet = element("span", { className: "quiet" }, ...details);
  box.status?.replaceChildren(headline, details.length ? " " : "", quiet);
  box.results?.replaceChildren(...results);
}

/** @param {Request} request */
async function respond(request) {
  const { box } = request;
  const pause = pauser(request.isCurrent);
  try {
    if (request.name) show(box, `Reading ${request.name}…`);
    const index = await openIndex();
    const pieces = await readPieces(request.paste, pause);
    const answer = await lookUp(index, pieces, chosenVersions(box.within), pause);
    if (!request.isCurrent()) return;
    if (!pieces.some((piece) => piece.text.trim()))
      return show(box, request.name ? `${request.name} is empty.` : "");
    if (!answer.matches.length && looksBinary(pieces[0].text)) {
      return show(box, "This is binary data, not text.", [
        "If it is a compressed log, unpack it first.",
      ]);
    }
    const cut =
      pieces.length > 1
        ? `This log is over ${limits.logCharacters >> 20} MB, so only its start and its end were read. `
        : "";
    showAnswer(answer, request, cut);
  } catch (error) {
    if (!request.isCurrent()) return;
    if (error instanceof DOMException) return show(box, `${request.name} cannot be read.`);
    if (!(error instanceof IndexUnavailable)) throw error;
    opening = undefined;
    show(box, "This site has changed, or cannot be reached.", [
      actionButton("reload", "Reload the page"),
      " to search again.",
    ]);
  }
}

ownScript.fixbook?.set("answer", respond);

/**
 * @param {Answer} answer
 * @param {Request} request
 * @param {string} cut
 */
function showAnswer(answer, { name, fromAddress, box }, cut) {
  const { matches, versions } = answer;
  const linked = fromAddress.flatMap((text) => text.split("\n").map(clean)).join("\n");
  const hasAnswer = matches.length + answer.likely.length > 0;
  const related = answer.related.slice(0, hasAnswer ? SUGGESTIONS_BESIDE_MATCH : undefined);
  /** @type {(title: string, className: string, cards: HTMLElement[]) => HTMLElement[]} */
  const section = (title, className, cards) =>
    cards.length ? [element("h2", { className }, title), ...cards] : [];
  const address = box.results?.dataset.report;
  const report = address
    ? [element("a", { href: address, target: "_blank", rel: "noreferrer" }, "Report this problem")]
    : [];
  const unknown = unknownErrors(answer);
  const cards = matches.map((found) => match(found, answer, (value) => !linked.includes(value)));
  // An unknown error is more likely the cause than a generic or harmless problem is.
  const ahead = unknown.length
    ? matches.findLastIndex((found) => !found.isMinor) + 1
    : matches.length;
  const results = [
    ...section("Known problems in your paste", "unseen", cards.slice(0, ahead)),
    ...section(
      "Probably in your paste",
      ahead ? "" : "unseen",
      answer.likely.map((found) => likely(found, versions)),
    ),
    ...(unknown.length ? [unknownCard(unknown, report)] : []),
    ...section("Also in your paste, but less likely the cause", "", cards.slice(ahead)),
    ...section(
      hasAnswer ? "Also related" : "Nearest entries",
      "",
      related.map((near) => suggestion(near, versions)),
    ),
  ];
  // Back could not bring back a paste that is not in the box, so this page must stay open.
  if (name)
    for (const link of results.flatMap((result) => all(result, "a")))
      link.setAttribute("target", "_blank");

  /** @type {(Node | string)[]} */
  const details = [cut, ...(box.within === document ? detectedVersions(answer) : [])];
  // A search that finds its entry has not failed, though no message was claimed.
  let headline = `${matches.length} known ${matches.length > 1 ? "problems" : "problem"} found.`;
  if (!matches.length) {
    headline = "No known problem matches.";
    if (answer.likely.length) {
      headline = "Probably a known problem.";
      details.push("Your paste differs from its message, so check that it fits. ");
    } else if (answer.hasAllWords) {
      headline = "Found by your words.";
      details.push("No known problem matches them as an error message. ");
    } else if (related.length && !unknown.length) {
      details.push("These entries only resemble it. ");
    }
    if (!unknown.length) details.push(...report);
  } else if (unknown.length) {
    headline = ahead
      ? headline.replace(".", ", and an error that is not in the book.")
      : "The likely cause is not in the book.";
  }
  show(box, headline, details, results);
  for (const result of results) markAge(result, box.site.staleAfter);
  markVersions(box.within, versions);
}

/**
 * A version from a paste is stored only if the reader asks.
 * @param {Answer} answer
 */
function detectedVersions({ detected }) {
  const chosen = chosenVersions();
  const fresh = new Map([...detected].filter(([product]) => !chosen.has(product)));
  const other = new Map(
    [...detected].filter(
      ([product, version]) =>
        chosen.has(product) &&
        hold([{ [product]: chosen.get(product) ?? "" }], new Map([[product, version]])) === false,
    ),
  );
  const keep = actionButton("keep", other.size ? "Use that instead" : "Remember that");
  keep.dataset.versions = new URLSearchParams([...detected]).toString();
  if (other.size)
    return [
      `Your paste shows ${describeVersions(other)}, which is not what you chose. `,
      keep,
      " ",
    ];
  return fresh.size ? [`Your paste shows ${describeVersions(fresh)}. `, keep, " "] : [];
}
