// Adds up what speaks for and against an alignment. Twin of src/matcher/judge/tally.rs.

import { positions } from "../passage.js";
import { Need, decides, weight } from "../pattern.js";
import { numbers } from "../../settings.js";
import { changeBetween } from "./change.js";
import { hasOtherError } from "./setting.js";
import { substance } from "./wording.js";

/**
 * @import { Hit } from "../align.js"
 * @import { Window } from "../passage.js"
 * @import { Example, Gap, Pattern } from "../pattern.js"
 */

export class Tally {
  inner = 0;
  absent = 0;
  agreeing = 0;
  agreement = 0;
  lacks = Need.free;
  changesCore = false;
  disturbsCore = false;
  deniesCore = false;
  isReversed = false;
  hasOtherError = false;

  /**
   * @param {Pattern} pattern
   * @param {Hit[]} chain
   * @param {Window} window
   */
  constructor(pattern, chain, window) {
    const { words, gaps } = pattern;
    const first = chain[0];
    const last = chain[chain.length - 1];
    const prefix = positions(window.lineStart(first.start), first.start);
    const prefixWords = substance(prefix, window).length;
    this.exact = chain.length === words.length;
    for (const [index, to] of chain.slice(1).entries()) {
      const from = chain[index];
      this.examples(gaps.slice(from.word + 1, to.word + 1), from.end, to.start, window);
      if (to.word === from.word + 1 && to.start === from.end) continue;
      /** @param {number} at */
      const inPrefix = (at) =>
        window.lines[at] > window.lines[from.end - 1] && at - window.lineStart(at) < prefix.length;
      this.exact &&= positions(from.end, to.start).every(inPrefix);
      const isLost = pattern.deciding.some(({ start, end }) => from.word < start && end <= to.word);
      this.hasOtherError ||= isLost && hasOtherError(from, to, window);
      this.add(changeBetween(pattern, from, to, prefixWords, window), from, to, pattern);
    }

    const after = last.word + 1;
    const lineEnd = window.lineEnd(last.end - 1);
    const wraps = window.rejoined(lineEnd - 1) !== undefined;
    const below = gaps[after].breaksLine ? numbers.paste.lastTokens : Number(wraps);
    this.examples([gaps[first.word]], first.start - prefix.length, first.start, window);
    this.examples([gaps[after]], last.end, Math.min(lineEnd + below, window.tokens.length), window);

    const unseenWords = [...words.slice(0, first.word), ...words.slice(after)];
    const grammar = unseenWords.filter((word) => word.weight === numbers.slightWord);
    this.absent += Math.min(weight(grammar), numbers.cost.trifle);
    for (const gap of [...gaps.slice(0, first.word), ...gaps.slice(after + 1)])
      for (const { need } of gap.examples) this.lacks = Math.max(this.lacks, need);
  }

  /**
   * Looks from `start` to `end` for the values that the author's example has in `gaps`.
   * @param {Gap[]} gaps
   * @param {number} start
   * @param {number} end
   * @param {Window} window
   */
  examples(gaps, start, end, window) {
    const examples = gaps.flatMap((gap) => gap.examples);
    if (start >= end && examples.some((example) => example.weight > 0))
      this.absent += numbers.cost.trifle;
    for (const example of examples) {
      if (positions(start, end).some((at) => standsAt(example, at, { start, end }, window))) {
        this.agreeing++;
        this.agreement += example.weight;
      } else {
        this.lacks = Math.max(this.lacks, example.need);
      }
    }
  }

  /**
   * @param {import("./change.js").Change} change
   * @param {Hit} from
   * @param {Hit} to
   * @param {Pattern} pattern
   */
  add(change, from, to, pattern) {
    this.inner += change.cost;
    if (change.reverses) this.isReversed = true;
    if (change.replaces && decides(pattern, to.word)) this.changesCore = true;
    if (change.endsOtherwise && decides(pattern, from.word + 1)) this.changesCore = true;
    if (change.denies && decides(pattern, from.word)) this.deniesCore = true;
    if (change.disturbs && decides(pattern, from.word) && decides(pattern, to.word))
      this.disturbsCore = true;
  }
}

/**
 * Whether the paste has the example's value at `at`, whole.
 * @param {Example} example
 * @param {number} at
 * @param {{start: number, end: number}} range
 * @param {Window} window
 */
function standsAt({ ids, need, affix }, at, range, window) {
  if (affix) return window.text(at).toLowerCase().includes(affix);
  let end = at;
  for (const id of ids) {
    if (end < range.end && window.tokens[end].id === id) end += 1;
    else if (end + 1 < range.end && window.rejoined(end) === id) end += 2;
    else return false;
  }
  const isBeside = !window.wordsIn(range.start, at) || !window.wordsIn(end, range.end);
  return (
    !/^[._-]$/.test(joint(at, window)) &&
    !/^[._\/-]$/.test(joint(end, window)) &&
    (need === Need.free || isBeside)
  );
}

/**
 * What stands between the token at `at` and the one before it, if both are in values.
 * @param {number} at
 * @param {Window} window
 */
function joint(at, window) {
  const isInLine = at > 0 && window.lines[at] === window.lines[at - 1];
  return isInLine && !window.isWord(at) && !window.isWord(at - 1) ? window.between(at - 1, at) : "";
}
