// All that the rules ask about one alignment. Twin of src/matcher/judge/measure.rs.

import { hasSubstance, inCore, reasonOf, weight } from "../pattern.js";
import { numbers, reaches } from "../../settings.js";
import { headEdge, tailEdge } from "./edges.js";
import { onlyWarns } from "./setting.js";
import { Tally } from "./tally.js";
import { isVerbatim } from "./verbatim.js";

/**
 * @import { Hit } from "../align.js"
 * @import { Window } from "../passage.js"
 * @import { Pattern, Word } from "../pattern.js"
 * @typedef {ReturnType<typeof measure>} Measure
 */

/**
 * @param {Pattern} pattern
 * @param {Hit[]} chain
 * @param {Window} window
 */
export function measure(pattern, chain, window) {
  const first = chain[0];
  const last = chain[chain.length - 1];
  const words = chain.map((hit) => pattern.words[hit.word]);
  const particular = words.filter((word) => !word.stock);
  const core = pattern.words.slice(pattern.core.start, pattern.core.end);
  const isAllStock = core.every((word) => word.stock || !hasSubstance(word));
  /** @param {Word} word */
  const counts = (word) => isAllStock || !word.stock;
  const tally = new Tally(pattern, chain, window);
  const [head, headCost] = headEdge(pattern, first, window);
  const [tail, tailCost] = tailEdge(pattern, last, window);
  /** @param {{start: number, end: number}} sentence */
  const isThere = ({ start, end }) => {
    const found = words.filter((_, at) => start <= chain[at].word && chain[at].word < end);
    return reaches(
      weight(found),
      numbers.claim.brokenCoreShare,
      weight(pattern.words.slice(start, end)),
    );
  };
  const reason = reasonOf(pattern);
  return {
    lacksPart:
      (pattern.deciding.length > 1 && !pattern.deciding.every(isThere)) ||
      (tail !== "cut" && reason.length > 1 && !chain.some((hit) => reason.includes(hit.word))) ||
      tally.hasOtherError,
    onlyWarns: onlyWarns(pattern, chain, window),
    isVerbatim: !!pattern.language && isVerbatim(pattern, chain, window),
    pattern,
    first,
    last,
    tally,
    head,
    tail,
    total: weight(pattern.words),
    found: weight(words),
    evidence: weight(particular),
    own: weight(particular.filter((word) => word.own)),
    telling: weight(particular.filter(hasSubstance)),
    support: weight(particular) + Math.min(tally.agreement, numbers.claim.mostAgreement),
    coreTotal: weight(core.filter(counts)),
    coreFound: weight(words.filter((_, at) => inCore(pattern, chain[at].word)).filter(counts)),
    against: tally.inner + tally.absent + headCost + tailCost,
    overrun: (head === "whole" ? headCost : 0) + (tail === "whole" ? tailCost : 0),
  };
}
