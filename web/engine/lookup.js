// A paste into an answer. Twin of src/lookup/mod.rs and order.rs. It knows nothing of the page.

import { hold } from "./ranges.js";
import { isQuestion } from "./rank/input.js";
import { fetchEarly, rank } from "./rank/rank.js";
import { snippet } from "./snippet.js";
import { scanPaste } from "./scan/scan.js";
import { limits, numbers } from "./settings.js";
import { isStrong } from "./output/kinds.js";

/**
 * @import { Index } from "./parts.js"
 * @import { Versions } from "./ranges.js"
 * @typedef {Awaited<ReturnType<typeof lookUp>>} Answer
 * @typedef {Awaited<ReturnType<typeof toMatch>>} Match
 */

/**
 * @param {Index} index
 * @param {import("./scan/scan.js").Piece[]} pieces
 * @param {Versions} given They come before the versions detected in the paste.
 * @param {() => Promise<void>} pause
 */
export async function lookUp(index, pieces, given, pause) {
  const hasLineEnd = pieces.some((piece) => /[\r\n]/.test(piece.text));
  if (!hasLineEnd) fetchEarly(index, pieces[0].text.slice(0, limits.errorLineCharacters));
  const {
    findings,
    versions: detected,
    digest,
    ...scanned
  } = await scanPaste(pieces, index, pause);
  // A question may have words of failure without being an error.
  const isTyped = isQuestion(digest) && !hasLineEnd;
  const unexplained = scanned.unexplained.filter(({ kind }) => isStrong(kind) || !isTyped);
  const versions = new Map([...detected, ...given]);
  const matches = await Promise.all(
    [...findings.claimed].map(([entry, finding]) => toMatch(index, entry, finding, versions)),
  );
  matches.sort((a, b) => byParts(a.rank, b.rank));

  const ranking = await rank(index, findings, digest, unexplained, pause);
  const likely = [];
  const related = [];
  for (const ranked of ranking.entries) {
    const card = await index.card(ranked.entry);
    if (ranked.isLikely) likely.push(toLikely(card, ranked, ranking.isQuestion));
    else related.push({ card, snippet: snippet(card.text, ranking.terms) });
  }
  return { matches, likely, related, unexplained, versions, detected };
}

/**
 * @param {import("./parts.js").Card} card
 * @param {import("./rank/rank.js").Ranked} ranked
 * @param {boolean} isQuestion
 */
function toLikely(card, { near, line }, isQuestion) {
  const { number, text } = line ?? { number: 0, text: "" };
  /** @type {import("./matcher/findings.js").Shown} */
  const byWords = {
    lines: [number, number],
    quotes: [{ number, before: "", marked: [], after: text }],
    differences: [],
  };
  return { card, ...(near?.shown ?? byWords), isAligned: !!near, isAsked: isQuestion && !near };
}

/**
 * @param {Index} index
 * @param {number} entry
 * @param {import("./matcher/findings.js").Finding} finding
 * @param {Versions} versions
 */
async function toMatch(index, entry, finding, versions) {
  const { shown, score, evidence } = finding;
  const [{ standing, affects }, card] = await Promise.all([
    index.messages(entry),
    index.card(entry),
  ]);
  const applies = hold(affects, versions);
  const slight = evidence < numbers.order.firm && !standing.coded;
  const demotions = [
    standing.generic,
    applies === false,
    standing.deprecated,
    standing.harmless,
    slight,
  ];
  return {
    card,
    ...shown,
    applies,
    isMinor: standing.minor,
    count: finding.count(),
    values: finding.usableValues(),
    demotions: demotions.map(Number),
    rank: [...demotions, shown.lines[0], applies !== true, -score, entry].map(Number),
  };
}

/**
 * Compares two lists by their first parts that differ.
 * @param {number[]} a
 * @param {number[]} b
 */
export function byParts(a, b) {
  return a.map((part, at) => part - b[at]).find(Boolean) ?? 0;
}
