// Questions about the tokens that an alignment left over. Twin of src/matcher/judge/wording.rs.

import { isNegation, numbers, saysSomething, vocabulary } from "../../settings.js";
import { START, extend } from "../../output/tokens.js";

/**
 * @import { Window } from "../passage.js"
 * @import { Gap, Word } from "../pattern.js"
 */

/**
 * @param {number[]} range
 * @param {Window} window
 */
export function substance(range, window) {
  return range.filter((at) => window.isWord(at) && saysSomething(window.tokens[at].id));
}

/**
 * How many words a reader would count at these positions.
 * @param {number[]} range
 * @param {Window} window
 */
function chunkCount(range, window) {
  /** @type {(at: number, index: number) => boolean} */
  const startsChunk = (at, index) =>
    index === 0 ||
    window.lines[range[index - 1]] !== window.lines[at] ||
    window.between(range[index - 1], at).includes(" ");
  return range.filter(startsChunk).length;
}

/**
 * One word, differently spelt.
 * @param {Word} word
 * @param {number} at
 * @param {Window} window
 */
export function isVariant(word, at, window) {
  if (isNegation(word.id) && isNegation(window.tokens[at].id)) return true;
  const ours = [...word.text.toLowerCase()];
  const theirs = [...window.text(at).toLowerCase()];
  let shared = 0;
  while (shared < ours.length && ours[shared] === theirs[shared]) shared++;
  /** @param {string[]} letters */
  const inflects = (letters) =>
    vocabulary.inflections.has(letters.slice(shared).join("")) ||
    (/[^ -~]/.test(letters.join("")) && letters.length - shared <= numbers.cost.endingLetters);
  return shared >= numbers.cost.stemLetters && inflects(ours) && inflects(theirs);
}

/**
 * The same letters, with a space more or less.
 * @param {Word[]} words
 * @param {number[]} range
 * @param {Window} window
 */
export function isRespaced(words, range, window) {
  const ours = words.map((word) => word.text).reduce(extend, START);
  return words.length > 0 && ours === range.map((at) => window.text(at)).reduce(extend, START);
}

/**
 * Whether all that varies in `gaps` stands in quotes, which show where it ends.
 * @param {Gap[]} gaps
 */
export function areQuoted(gaps) {
  return gaps.some((gap) => gap.varies) && gaps.every((gap) => gap.quoted || !gap.varies);
}

/**
 * Of the words at `extra`, those outside quotes; nothing if the paste has no quote in `range`.
 * @param {number[]} extra
 * @param {number[]} range
 * @param {Window} window
 */
function outsideQuotes(extra, range, window) {
  const from = range[0] - 1;
  const last = range.findLast((at) => window.lines[at] === window.lines[from]);
  const quote = last === undefined ? undefined : /["'`]/.exec(window.between(from, last))?.[0];
  if (!quote) return undefined;
  return extra.filter(
    (at) =>
      window.lines[at] === window.lines[from] &&
      window.between(from, at).split(quote).length % 2 === 1,
  );
}

/**
 * How many of the words at `extra` are not in the place of one of the message's values.
 * @param {number[]} extra
 * @param {Gap[]} gaps
 * @param {number[]} range
 * @param {Window} window
 */
export function unexplained(extra, gaps, range, window) {
  const outside = areQuoted(gaps) && outsideQuotes(extra, range, window);
  if (outside) return chunkCount(outside, window);
  let expected = 0;
  for (const gap of gaps) expected += gap.examples.length + (gap.quoted ? gap.holes.length : 0);
  const values = range.filter((at) => !window.isWord(at));
  const met = gaps.some((gap) => gap.breaksLine) ? 0 : chunkCount(values, window);
  return Math.max(0, chunkCount(extra, window) - Math.max(0, expected - met));
}

/**
 * Whether `word` has a value in its place, and so was a value itself.
 * @param {Word} word
 * @param {Gap[]} gaps
 * @param {number[]} range
 * @param {Window} window
 */
export function wasValue(word, gaps, range, window) {
  const values = range.filter((at) => !window.isWord(at));
  const expected = gaps.reduce((sum, gap) => sum + gap.examples.length + gap.holes.length, 0);
  /** @param {number} at */
  const isSibling = (at) => window.text(at).toLowerCase().startsWith(word.text.toLowerCase());
  return (
    chunkCount(values, window) > expected &&
    !isNegation(word.id) &&
    !word.stock &&
    !values.some(isSibling)
  );
}
