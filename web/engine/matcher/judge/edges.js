// How the paste goes on where an alignment stops. Twin of src/matcher/judge/edges.rs.

import { positions } from "../passage.js";
import { hasSubstance, weight } from "../pattern.js";
import { isNegation, numbers } from "../../settings.js";
import { Boundary, boundary } from "../../output/shapes.js";
import { isRespaced, isVariant, substance, unexplained, wasValue } from "./wording.js";

/**
 * @import { Hit } from "../align.js"
 * @import { Window } from "../passage.js"
 * @import { Pattern } from "../pattern.js"
 * @typedef {["whole" | "cut" | "absent" | "other clause" | "other sentence" | "broken", number]} EdgeAndCost
 */

/**
 * @param {Pattern} pattern
 * @param {Hit} first
 * @param {Window} window
 * @returns {EdgeAndCost}
 */
export function headEdge(pattern, first, window) {
  const before = positions(window.lineStart(first.start), first.start);
  const gap = pattern.gaps[first.word];
  const lost = weight(pattern.words.slice(0, first.word).filter(hasSubstance));
  const word = before.findLast((at) => window.isWord(at));
  const touches =
    word !== undefined && boundary(window.between(word, first.start)) === Boundary.none;
  if (!lost) {
    const mayStart = !gap.holes.length && pattern.words[first.word].weight > numbers.prefixWord;
    return ["whole", touches && mayStart ? earlyStart(pattern, word, first, window) : 0];
  }
  const isFirst = () =>
    first.start === 0 || (pattern.hasLines && !substance(positions(0, first.start), window).length);
  if (window.passage.opensPaste && window.offset === 0 && isFirst()) return ["cut", lost];
  if (touches) return ["broken", lost + numbers.cost.replaced];
  if (gap.boundary < Boundary.clause) return ["broken", lost];
  return [substance(before, window).length ? "other clause" : "absent", lost];
}

/**
 * What it costs that the word at `at` stands before the message's first, with no pause between.
 * @param {Pattern} pattern
 * @param {number} at
 * @param {Hit} first
 * @param {Window} window
 */
function earlyStart(pattern, at, first, window) {
  const isRunOn = at + 1 === first.start && /^[a-z]/.test(window.text(at));
  if (isRunOn && isNegation(window.tokens[at].id)) return numbers.cost.reversed;
  if (isSlight(pattern) && /[a-z]/.test(window.text(at))) return numbers.cost.inserted;
  return isRunOn ? numbers.cost.runsOn : 0;
}

/**
 * @param {Pattern} pattern
 * @param {Hit} last
 * @param {Window} window
 * @returns {EdgeAndCost}
 */
export function tailEdge(pattern, last, window) {
  const { cost } = numbers;
  const after = positions(last.end, window.lineEnd(last.end - 1));
  const rest = pattern.words.slice(last.word + 1);
  const gaps = pattern.gaps.slice(last.word + 1);
  const lost = weight(rest.filter(hasSubstance));
  if (!lost) return ["whole", lateEnd(pattern, last, window)];
  const more = substance(after, window);
  const isLast = rest.length === 1;
  if (!more.length) {
    if (isLast && wasValue(rest[0], gaps, after, window)) return ["whole", cost.trifle];
  } else if (
    (isLast && isVariant(rest[0], more[0], window)) ||
    isRespaced(rest, [more[0]], window)
  ) {
    return ["whole", cost.spelling];
  }

  /** @param {number} at */
  const isHalf = (at) => rest[0].text.toLowerCase().startsWith(window.text(at).toLowerCase());
  const isCut =
    window.passage.closesPaste &&
    window.offset + window.tokens.length === window.passage.tokens.length &&
    window.tokens.length - last.end <= numbers.paste.lastTokens &&
    substance(positions(last.end, window.tokens.length), window).every(isHalf);
  if (isCut) return ["cut", lost];
  const isNegated = isLast && isNegation(rest[0].id);
  const against = lost + (more.length ? cost.replaced : 0) + (isNegated ? cost.reversed : 0);
  if (runsOn(last, window) || gaps[0].boundary < Boundary.clause) return ["broken", against];
  if (!more.length) return ["absent", against];
  const between = window.between(last.end - 1, more[0]);
  const opensSentence = boundary(between) === Boundary.sentence || /^ [([]/.test(between);
  return [opensSentence ? "other sentence" : "other clause", against];
}

/**
 * What it costs that the paste's clause goes on after the message's last word of substance.
 * @param {Pattern} pattern
 * @param {Hit} last
 * @param {Window} window
 */
function lateEnd(pattern, last, window) {
  const { cost } = numbers;
  const gaps = pattern.gaps.slice(last.word + 1);
  if (gaps.some((gap) => gap.holes.length) && !gaps[0].quoted) {
    const isChance = gaps[0].text.startsWith("\n") && isSlight(pattern) && runsOn(last, window);
    return isChance ? cost.inserted : 0;
  }
  const end = window.lineEnd(last.end - 1);
  const hasStrayValue =
    !gaps[0].varies &&
    last.end < end &&
    !window.isWord(last.end) &&
    boundary(window.between(last.end - 1, last.end)) === Boundary.none;
  let words = 0;
  if (runsOn(last, window)) {
    /** @param {number} at */
    const endsClause = (at) => boundary(window.between(at - 1, at)) >= Boundary.clause;
    const clause = positions(last.end, positions(last.end, end).find(endsClause) ?? end);
    words = unexplained(substance(clause, window), [gaps[0]], clause, window);
  }
  return cost.runsOn * Math.min(words, cost.mostRunOn) + (hasStrayValue ? cost.trifle : 0);
}

/**
 * Whether a word follows the hit on its line, with no pause between.
 * @param {Hit} last
 * @param {Window} window
 */
function runsOn(last, window) {
  const next = positions(last.end, window.lineEnd(last.end - 1)).find((at) => window.isWord(at));
  return next !== undefined && boundary(window.between(last.end - 1, next)) === Boundary.none;
}

/** @param {Pattern} pattern */
function isSlight(pattern) {
  return weight(pattern.words) < numbers.cost.slightMessage;
}
