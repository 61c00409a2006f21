// Decides everything below a match. Twin of src/rank/mod.rs, candidates.rs and model.rs.

import { postingsOf } from "../fulltext.js";
import { touches } from "../matcher/findings.js";
import { limits, ranker, vocabulary } from "../settings.js";
import { inputOf, isQuestion, queryWords } from "./input.js";
import { Evidence } from "./signals.js";
import { wordingOf } from "./words.js";

/**
 * @import { Postings } from "../fulltext.js"
 * @import { Findings, Near } from "../matcher/findings.js"
 * @import { InputLine, Unexplained } from "./input.js"
 * @typedef {{entry: number, odds: number, probability: number, isLikely: boolean, near?: Near, line?: InputLine}} Ranked
 */

const ALIGNED_LINES = 5;

/**
 * @param {import("../parts.js").Index} index
 * @param {Findings} findings
 * @param {InputLine[]} digest
 * @param {Unexplained[]} errors
 * @param {() => Promise<void>} pause
 */
export async function rank(index, { claimed, near }, digest, errors, pause) {
  const aligned = [...near]
    .filter(([entry]) => !claimed.has(entry))
    .sort(([x, a], [y, b]) => Number(a.isBarred) - Number(b.isBarred) || b.score - a.score || x - y)
    .slice(0, limits.alignedCandidates);
  const quoted = aligned
    .flatMap(([, found]) => (found.isBarred ? [] : found.shown.quotes.slice(0, ALIGNED_LINES)))
    .map(({ number, before, marked, after }) => ({
      number,
      text: [...(before + marked.join("") + after)].slice(0, limits.errorLineCharacters).join(""),
      isFailure: false,
    }));
  const input = inputOf(digest, errors, quoted);
  const isExplained = claimed.size > 0 && !errors.length && !quoted.length;
  const words = isExplained ? [] : queryWords(input, index.manifest.entries);
  const searched = await Promise.all(words.map((word) => postingsOf(index, word)));
  const scores = byWords(searched).filter(({ entry }) => !claimed.has(entry));

  const wantsList = input.isQuestion && index.manifest.entries <= limits.smallBookEntries;
  const worded = scores.slice(0, wantsList ? limits.relatedEntries : limits.wordedCandidates);
  const joined = new Set([...aligned.map(([entry]) => entry), ...worded.map(({ entry }) => entry)]);
  const entries = [...joined].slice(0, limits.relatedEntries);
  const cards = await Promise.all(entries.map((entry) => index.card(entry)));
  const wordings = cards.map(wordingOf);
  const evidence = new Evidence(input, searched, claimed.size > 0);
  /** @type {Ranked[]} */
  const ranked = [];
  for (const [at, entry] of entries.entries()) {
    await pause();
    const values = evidence.values({
      card: cards[at],
      wording: wordings[at],
      rivals: wordings.filter((_, other) => other !== at && !near.get(entries[other])?.isBarred),
      score: scores.find((one) => one.entry === entry)?.score ?? 0,
      nextScore: scores.find((one) => one.entry !== entry)?.score ?? 0,
      near: near.get(entry),
    });
    const sum = ranker.signals.reduce((sum, one) => sum + one.weight * Number(values[one.name]), 0);
    const found = { near: near.get(entry), line: evidence.bestLine(wordings[at]) };
    ranked.push({ entry, odds: Math.exp(sum), probability: 0, isLikely: false, ...found });
  }
  chooseLikely(ranked);
  /** @param {Ranked} one */
  const isWorthShowing = ({ entry, near, probability }) =>
    scores.some((one) => one.entry === entry && one.hasRareWord) ||
    input.isQuestion ||
    !!near ||
    probability >= ranker.slight;
  const terms = new Set(searched.flatMap(({ forms }) => forms));
  return { entries: ranked.filter(isWorthShowing), terms, isQuestion: input.isQuestion };
}

/**
 * A question seldom matches, so its words are fetched while the matcher waits for its own parts.
 * @param {import("../parts.js").Index} index
 * @param {string} text One line.
 */
export function fetchEarly(index, text) {
  const lines = [{ number: 1, text, isFailure: false }];
  if (index.manifest.oneFile || !isQuestion(lines)) return;
  // If this fails, so will the request for the answer.
  for (const word of queryWords(inputOf(lines, [], []), index.manifest.entries))
    postingsOf(index, word).catch(() => {});
}

/**
 * Each entry that has a word of the input, best first.
 * @param {Postings[]} searched
 */
function byWords(searched) {
  /** @type {Map<number, {entry: number, score: number, hasRareWord: boolean}>} */
  const totals = new Map();
  for (const { word, impacts, rarity } of searched) {
    const isRare = /\p{Alphabetic}.*\p{Alphabetic}/u.test(word) && !vocabulary.common.has(word);
    for (const [entry, impact] of impacts) {
      const total = totals.get(entry) ?? { entry, score: 0, hasRareWord: false };
      total.score += impact * rarity;
      total.hasRareWord ||= isRare;
      totals.set(entry, total);
    }
  }
  return [...totals.values()].sort((a, b) => b.score - a.score || a.entry - b.entry);
}

/** @param {Ranked[]} entries */
function chooseLikely(entries) {
  entries.sort((a, b) => b.odds - a.odds || a.entry - b.entry);
  let field = entries.filter(({ near }) => !near?.isBarred);
  for (let round = 0; round < limits.likelyEntries; round++) {
    const sum = field.reduce((sum, { odds }) => sum + odds, 1);
    for (const one of field) one.probability = one.odds / sum;
    const [best] = field;
    if (!best || best.probability < ranker.likely) break;
    best.isLikely = true;
    field = field.filter(
      ({ near }) => near && best.near && !touches(near.shown, best.near.shown.lines, 0),
    );
  }
}
