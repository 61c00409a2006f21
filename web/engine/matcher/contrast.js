// Where a paste's words differ from a message's. Twin of src/matcher/contrast.rs.

import { trimEnd, trimStart } from "../output/clean.js";
import { substance } from "./judge/wording.js";
import { positions } from "./passage.js";
import { HOLE, hasSubstance } from "./pattern.js";
import { numbers } from "../settings.js";
import { Boundary, boundary } from "../output/shapes.js";
import { ids } from "../output/tokens.js";

/**
 * @import { Hit } from "./align.js"
 * @import { Window } from "./passage.js"
 * @import { Pattern } from "./pattern.js"
 * @typedef {{example: string, paste: string}} Difference
 * @typedef {{start: number, end: number}} Range
 */

const AROUND_EXAMPLE = " \"'`()[]{},;:=.…";

/**
 * The differences, and the passage's tokens that stand in them.
 * @param {Pattern} pattern
 * @param {Hit[]} chain
 * @param {Window} window
 */
export function contrast(pattern, chain, window) {
  const places = pattern.code === null ? stretches(pattern, chain, window) : [];
  const found = places.flatMap(([words, tokens]) => compare(pattern, words, tokens, window) ?? []);
  return {
    differences: found.map(({ example, paste }) => ({ example, paste })),
    tokens: found.flatMap(({ shown }) => shown.map((at) => window.offset + at)),
  };
}

/**
 * Each once, since a message may repeat a name.
 * @param {Difference[]} differences
 */
export const distinct = (differences) => [
  ...new Map(differences.map((it) => [JSON.stringify(it), it])).values(),
];

/**
 * The message's words and the paste's tokens before, between and after the hits.
 * @param {Pattern} pattern
 * @param {Hit[]} chain
 * @param {Window} window
 */
function stretches({ words, gaps }, chain, window) {
  /** @type {[Range, Range][]} */
  const places = [];
  const first = chain[0];
  const start = positions(0, first.word + 1).findLast((at) => gaps[at].boundary >= Boundary.clause);
  if (words.slice(start ?? 0, first.word).some(hasSubstance)) {
    const lineStart = window.lineStart(first.start);
    /** @param {number} at */
    const opensClause = (at) => boundary(window.between(at - 1, at)) >= Boundary.clause;
    const clause = positions(lineStart + 1, first.start + 1).findLast(opensClause) ?? lineStart;
    const from = Math.max(clause, first.start - numbers.paste.differenceTokens);
    places.push([
      { start: start ?? 0, end: first.word },
      { start: from, end: first.start },
    ]);
  }
  for (const [index, hit] of chain.entries()) {
    const next = chain[index + 1];
    const endsSentence = (/** @type {number} */ at) => gaps[at].boundary === Boundary.sentence;
    const end = next?.word ?? positions(hit.word + 1, words.length).find(endsSentence);
    places.push([
      { start: hit.word + 1, end: end ?? words.length },
      { start: hit.end, end: Math.min(next?.start ?? Infinity, window.lineEnd(hit.end - 1)) },
    ]);
  }
  return places;
}

/**
 * @param {Pattern} pattern
 * @param {Range} words
 * @param {Range} tokens
 * @param {Window} window
 */
function compare(pattern, words, tokens, window) {
  const gaps = pattern.gaps.slice(words.start, words.end + 1);
  const missing = pattern.words.slice(words.start, words.end);
  const range = positions(tokens.start, tokens.end);
  const hasHole = gaps.some((gap) => gap.holes.length);
  const hasExample = gaps.some((gap) => gap.examples.some((one) => one.weight > 0));
  const addsWords = substance(range, window).length > 0;
  if (!missing.some(hasSubstance) && (hasHole || !(hasExample || addsWords))) return undefined;

  const most = numbers.paste.differenceTokens;
  const rest = missing.slice(0, most).map((word, at) => word.text + gaps[at + 1].text);
  const typed = gaps[0].text + rest.join("");
  if (ids(typed).join() === range.map((at) => window.tokens[at].id).join()) return undefined;
  const shown = range.slice(0, most);
  const example = typed.replaceAll(HOLE, "…").replace(/\s+/g, " ");
  const paste = shown.length ? window.spanning(shown[0], shown[shown.length - 1]) : "";
  return { example: trimEnd(trimStart(example, AROUND_EXAMPLE), AROUND_EXAMPLE), paste, shown };
}
