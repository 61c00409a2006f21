// Lays out an answer: its cards in order, under a headline that is true of them.

import { all, element, linkButton } from "../dom.js";
import { clean } from "../engine/output/clean.js";
import { limits } from "../engine/settings.js";
import { markAge, markVersions } from "../page/marks.js";
import { say } from "../say.js";
import { likely, match, suggestion } from "./cards.js";
import { headline } from "./headline.js";
import { Place } from "./place.js";
import { addDidNotHelp, reportLink } from "./report.js";
import { unknownCard } from "./unknown.js";

/**
 * @import { Box, Request } from "../page/box.js"
 * @import { Found, Merged } from "./merge.js"
 */

const SUGGESTIONS_BESIDE_MATCH = 3;
/** @type {WeakMap<Box, Place>} */
const places = new WeakMap();

/**
 * @param {string} title
 * @param {string} className
 * @param {HTMLElement[]} cards
 */
function section(title, className, cards) {
  return cards.length ? [element("h2", { className }, title), ...cards] : [];
}

/**
 * A card fills a screen, so with several the reader first sees what they are.
 * @param {Found[]} matches
 * @param {HTMLElement[]} cards
 */
function shortList(matches, cards) {
  if (matches.length < 2) return [];
  const items = matches.map(({ lines, files }, at) => {
    const [title] = all(cards[at], ".result-title a");
    const button = linkButton(title?.textContent ?? "", () => {
      cards[at].scrollIntoView();
      title?.focus({ preventScroll: true });
    });
    const place = [...files.slice(0, 1), say("line", { number: lines[0] })].join(", ");
    const badges = all(cards[at], ".result-title .badge").map((badge) => badge.cloneNode(true));
    return element("li", {}, button, element("span", { className: "quiet" }, place), ...badges);
  });
  return [element("ol", { className: "short-list" }, ...items)];
}

/**
 * @param {Merged} answer
 * @param {Request} request
 * @param {string[]} remarks On how the paste was read.
 * @param {import("./unknown.js").Redact} redact
 */
export function showAnswer(answer, { box, occasion }, remarks, redact) {
  const { matches, unknown } = answer;
  const linked = box.fromAddress.flatMap((text) => text.split("\n").map(clean)).join("\n");
  /** @param {Found} found */
  const valuesOf = (found) =>
    new Map([...found.values].filter(([, text]) => !linked.includes(text)));
  const hasAnswer = matches.length + answer.likely.length > 0;
  const related = answer.related.slice(
    0,
    hasAnswer ? SUGGESTIONS_BESIDE_MATCH : limits.relatedEntries,
  );
  const address = box.results?.dataset.report;
  const report = address ? reportLink(address, say("report_this")) : say("next_step");
  const cards = matches.map((found) => match(found, answer, valuesOf(found)));
  const doubtful = answer.likely.map(likely);
  if (address)
    for (const [at, { card }] of [...matches, ...answer.likely].entries())
      addDidNotHelp(address, [...cards, ...doubtful][at], card.url);
  // A clear error is more likely the cause than a generic or harmless problem is.
  const ahead = unknown[0]?.isClear
    ? matches.findLastIndex((found) => !found.isMinor) + 1
    : matches.length;
  const results = [
    ...(ahead ? shortList(matches, cards) : []),
    ...section(say("results_known"), "unseen", cards.slice(0, ahead)),
    ...section(say("results_likely"), ahead ? "" : "unseen", doubtful),
    ...(unknown.length ? [unknownCard(unknown, address, redact)] : []),
    ...section(say("results_minor"), "", cards.slice(ahead)),
    ...section(
      hasAnswer ? say("results_related") : say("results_nearest"),
      "",
      related.map(suggestion),
    ),
  ];
  const [title, details] = headline(answer, box, ahead > 0, report);
  markVersions(box.within, answer.versions);
  box.show(title, [...remarks, ...details], results);
  box.isFound = ahead + doubtful.length > 0;

  /** @param {HTMLElement} part Of a result, now in the page. */
  const finish = (part) => {
    markAge(part, box.site.staleAfter);
    // Back could not bring back a paste that is not in the box, so this page must stay open.
    if (box.held.length) for (const link of all(part, "a")) link.setAttribute("target", "_blank");
  };
  results.forEach(finish);
  const shown = [...matches, ...answer.likely, ...related];
  const versions = new Map(shown.map((found) => [found.card.id, found.versions]));
  const values = new Map(matches.map((found) => [found.card.id, valuesOf(found)]));
  const place = places.get(box) ?? new Place(box);
  places.set(box, place);
  return place.arrive(occasion, { values, versions, finish });
}
