// A paste into an answer. Twin of src/lookup/mod.rs and rank.rs. It knows nothing of the page.

import { hold } from "./ranges.js";
import { isTyped, search } from "./fulltext.js";
import { snippet } from "./snippet.js";
import { scanPaste } from "./scan.js";
import { limits, numbers } from "./settings.js";
import { isStrong } from "./output/kinds.js";

/**
 * @import { Index } from "./parts.js"
 * @import { Versions } from "./ranges.js"
 * @typedef {Awaited<ReturnType<typeof lookUp>>} Answer
 * @typedef {Awaited<ReturnType<typeof toMatch>>} Match
 */

/** Nobody types a colon, a path, a quoted name or a full stop into a search box. */
const LOOKS_PRINTED = /^[^?]*(?:[:\/`]| ['"[]|\.$)[^?]*$/;

/**
 * @param {Index} index
 * @param {import("./scan.js").Piece[]} pieces
 * @param {Versions} given They come before the versions detected in the paste.
 * @param {() => Promise<void>} pause
 */
export async function lookUp(index, pieces, given, pause) {
  const {
    findings,
    versions: detected,
    queryText,
    ...scanned
  } = await scanPaste(pieces, index, pause);
  // A question may have words of failure without being an error.
  const hasLineEnd = pieces.some((piece) => /[\r\n]/.test(piece.text));
  const isQuestion = isTyped(queryText) && !hasLineEnd && !LOOKS_PRINTED.test(queryText);
  const unexplained = scanned.unexplained.filter(({ kind }) => isStrong(kind) || !isQuestion);
  const versions = new Map([...detected, ...given]);
  const matches = await Promise.all(
    [...findings.claimed].map(([entry, finding]) => toMatch(index, entry, finding, versions)),
  );
  matches.sort((a, b) => byParts(a.rank, b.rank));

  const shown = new Set(findings.claimed.keys());
  const probable = [...findings.likely].filter(([entry]) => !shown.has(entry));
  probable.sort((a, b) => b[1].score - a[1].score || a[0] - b[0]);
  for (const [entry, { score }] of probable.splice(limits.likelyEntries))
    findings.near.set(entry, score);
  for (const [entry] of probable) shown.add(entry);
  const likely = await Promise.all(
    probable.map(([entry, finding]) => toMatch(index, entry, finding, versions)),
  );

  const near = [...findings.near].filter(([entry]) => !shown.has(entry));
  near.sort((a, b) => b[1] - a[1] || a[0] - b[0]);
  const entries = new Set(near.slice(0, limits.nearMisses).map(([entry]) => entry));
  // Beside an answer, entries that share a few words are not worth a large book's downloads.
  const wantsWords = !shown.size || (isTyped(queryText) && index.manifest.oneFile);
  const results = wantsWords
    ? await search(index, queryText)
    : { entries: [], terms: new Set([""]), isFound: false };
  for (const entry of results.entries) if (!shown.has(entry)) entries.add(entry);
  const cards = await Promise.all(
    [...entries].slice(0, limits.relatedEntries - likely.length).map((entry) => index.card(entry)),
  );
  const related = cards.map((card) => ({ card, snippet: snippet(card.text, results.terms) }));
  return {
    matches,
    likely,
    related,
    unexplained,
    versions,
    detected,
    isFoundByWords: results.isFound,
  };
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
