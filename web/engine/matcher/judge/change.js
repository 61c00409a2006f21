// What a paste does to a message between two hits. Twin of src/matcher/judge/change.rs.

import { positions } from "../passage.js";
import { hasSubstance, weight } from "../pattern.js";
import { areOpposites, isNegation, numbers, vocabulary } from "../../settings.js";
import { Boundary, boundary } from "../../output/shapes.js";
import { areQuoted, isRespaced, isVariant, substance, unexplained, wasValue } from "./wording.js";

/**
 * @import { Hit } from "../align.js"
 * @import { Window } from "../passage.js"
 * @import { Gap, Pattern, Word } from "../pattern.js"
 * @typedef {{cost: number, disturbs?: boolean, replaces?: boolean, endsOtherwise?: boolean, denies?: boolean, reverses?: boolean}} Change
 */

/**
 * @param {Pattern} pattern
 * @param {Hit} from
 * @param {Hit} to
 * @param {number} prefix How many words each line of the paste starts with that are not the message's.
 * @param {Window} window
 * @returns {Change}
 */
export function changeBetween(pattern, from, to, prefix, window) {
  const { cost } = numbers;
  const gaps = pattern.gaps.slice(from.word + 1, to.word + 1);
  const missing = pattern.words.slice(from.word + 1, to.word);
  const range = positions(from.end, to.start);
  const lines = window.lines[to.start] - window.lines[from.end - 1];
  if (isRespaced(missing, range, window)) return { cost: cost.spelling };
  const lineEnd = Math.min(window.lineEnd(from.end - 1), to.start);
  const onLine = substance(positions(from.end, lineEnd), window);
  const ownEnd = gaps.findIndex((gap) => gap.breaksLine);
  const endsOtherwise =
    ownEnd >= 0 &&
    missing.slice(0, ownEnd).some(hasSubstance) &&
    onLine.length > 0 &&
    gaps.slice(0, ownEnd + 1).every((gap) => !gap.holes.length);
  const extra = [
    ...onLine,
    ...substance(positions(lineEnd, to.start), window).slice(prefix * lines),
  ];
  const lost = withoutVariants(missing, extra, window);
  if (lost.length === 1 && !extra.length && !lines && wasValue(lost[0], gaps, range, window))
    return { cost: cost.trifle };

  const breaks = gaps.some((gap) => gap.breaksLine);
  const hasHole = gaps.some((gap) => gap.holes.length) && !areQuoted(gaps);
  const fillsHole = hasHole && (lines <= 1 || breaks);
  const added = fillsHole ? 0 : unexplained(extra, gaps, range, window);
  const inPlace = hasHole && !breaks ? extra.length : added;
  const cutsName = gaps[0].text === "_" || gaps[missing.length].text === "_";
  const replaced = Math.min(lost.length, Math.max(inPlace, Number(cutsName)));
  const inserted = Math.max(added - replaced, 0);

  const losesNegation = lost.some((word) => isNegation(word.id));
  const addsNegation = added > 0 && extra.some((at) => isNegation(window.tokens[at].id));
  const isSwap = missing.length === 1 && range.length === 1;
  const isTurned = isSwap && areOpposites(missing[0].id, window.tokens[from.end].id);
  const isAside = breaks || (!lines && isWholeClause(gaps, from, to, window));
  const reverses = isTurned || (losesNegation !== addsNegation && !isAside);

  /** @param {number} at */
  const tiesIn = (at) => at + 1 < to.start && vocabulary.prepositions.has(window.tokens[at + 1].id);
  const changesSubject = inserted > 0 && !lines && extra.some(tiesIn);

  const absence = weight(lost) + cost.spelling * (missing.length - lost.length);
  const replacement = replaced ? cost.replaced : 0;
  const insertion = isAside ? cost.trifle * Math.min(inserted, 1) : cost.inserted * inserted;
  return {
    cost: absence + replacement + insertion + (reverses ? cost.reversed : 0),
    disturbs: lost.length > 0 || added > 0,
    replaces: (replaced > 0 || changesSubject) && !isAside,
    endsOtherwise,
    denies: losesNegation && !addsNegation && lost.length === 1,
    reverses,
  };
}

/**
 * The missing words of substance. Those that are only spelt otherwise are taken out of `extra`.
 * @param {Word[]} missing
 * @param {number[]} extra
 * @param {Window} window
 */
function withoutVariants(missing, extra, window) {
  const lost = [];
  for (const word of missing.filter(hasSubstance)) {
    const variant = extra.findIndex((at) => isVariant(word, at, window));
    if (variant >= 0) extra.splice(variant, 1);
    else lost.push(word);
  }
  return lost;
}

/**
 * @param {Gap[]} gaps
 * @param {Hit} from
 * @param {Hit} to
 * @param {Window} window
 */
function isWholeClause(gaps, from, to, window) {
  const words = positions(from.end, to.start).filter((at) => window.isWord(at));
  return (
    gaps.some((gap) => gap.boundary >= Boundary.clause) &&
    (!words.length ||
      (boundary(window.between(from.end - 1, words[0])) > Boundary.none &&
        boundary(window.between(words[words.length - 1], to.start)) >= Boundary.clause))
  );
}
