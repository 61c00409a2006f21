// Decides whether an alignment is the message. Twin of src/matcher/judge/mod.rs.

import { positions } from "../passage.js";
import { hasSubstance, weight } from "../pattern.js";
import { numbers, reaches } from "../../settings.js";
import { Boundary } from "../../output/shapes.js";
import { decide, mayHold } from "./decide.js";
import { measure } from "./measure.js";
import { resemblanceOf } from "./resemblance.js";
import { countsNone, onlyQuotes } from "./setting.js";

/**
 * @import { Hit } from "../align.js"
 * @import { Window } from "../passage.js"
 * @import { Pattern } from "../pattern.js"
 * @typedef {ReturnType<typeof judgement>} Judgement
 */

/**
 * The judgement of the chain, or of a part of it that does better.
 * @param {Pattern} pattern
 * @param {Hit[]} chain
 * @param {Window} window
 */
export function judge(pattern, chain, window) {
  if (onlyQuotes(pattern, chain, window) || countsNone(pattern, chain, window)) return undefined;
  const whole = judgement(pattern, chain, window);
  if (whole.rule || whole.hasOtherError || !["message", "excerpt"].includes(pattern.kind))
    return whole;
  for (const part of cuts(pattern, chain).flatMap((at) => [chain.slice(at), chain.slice(0, at)])) {
    const judged = judgement(pattern, part, window);
    if (judged.rule) return judged;
  }
  return whole;
}

/**
 * The positions in `chain` where a clause starts, and where it may be cut.
 * @param {Pattern} pattern
 * @param {Hit[]} chain
 */
function cuts({ words, gaps }, chain) {
  const all = positions(1, chain.length);
  /** @param {number} at */
  const followsBreak = (at) =>
    chain[at].word > chain[at - 1].word + 1 || chain[at].start > chain[at - 1].end;
  const firstBreak = all.find(followsBreak) ?? Infinity;
  /** @param {number} gap */
  const endsClause = (gap) => gaps[gap].boundary >= Boundary.clause;
  /** @param {number} at */
  const isCut = (at) =>
    (endsClause(chain[at - 1].word + 1) || endsClause(chain[at].word)) &&
    (at >= firstBreak || !hasSubstance(words[chain[at - 1].word]));
  return all.filter(isCut).slice(0, numbers.claim.retries);
}

/**
 * Whether a chain has too little to be a match, whatever else stands around it.
 * @param {Pattern} pattern
 * @param {Hit[]} chain
 * @param {Window} window
 */
export function isFaint(pattern, chain, window) {
  const end = window.lineEnd(chain[chain.length - 1].end - 1) + numbers.paste.lastTokens;
  const around = positions(window.lineStart(chain[0].start), Math.min(end, window.tokens.length));
  /** @param {number} id */
  const stands = (id) =>
    around.some((at) => window.tokens[at].id === id || window.rejoined(at) === id);
  const values = pattern.gaps.flatMap((gap) => gap.examples).filter((one) => one.ids.every(stands));
  const found = weight(chain.map((hit) => pattern.words[hit.word]));
  return !mayHold(pattern, found, weight(values));
}

/**
 * An alignment lighter than this is neither a claim nor near one.
 * @param {Pattern} pattern
 */
export function leastWeight({ words, gaps }) {
  const { claim, near } = numbers;
  const agreement = gaps.flatMap((gap) => gap.examples).reduce((sum, one) => sum + one.weight, 0);
  const leastClaim = claim.reason - Math.min(agreement, claim.mostAgreement);
  return Math.min(Math.floor((weight(words) * near.share) / 100), leastClaim, near.evidence);
}

/**
 * @param {Pattern} pattern
 * @param {Hit[]} chain
 * @param {Window} window
 */
function judgement(pattern, chain, window) {
  const { order } = numbers;
  const measured = measure(pattern, chain, window);
  const { total, found, evidence, against, tally } = measured;
  const near =
    ["message", "literal", "excerpt"].includes(pattern.kind) &&
    (reaches(found, numbers.near.share, total) || evidence >= numbers.near.evidence);
  const score =
    order.perFound * (found + tally.agreeing) -
    Math.min(order.perAgainst * against, order.mostAgainst * found) -
    Number(pattern.kind === "excerpt");
  const rule = decide(measured, window);
  return {
    chain,
    rule,
    near,
    score,
    evidence,
    resemblance: resemblanceOf(measured, chain),
    lacks: tally.lacks,
    hasOtherError: tally.hasOtherError,
  };
}
