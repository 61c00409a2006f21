// What the ranker is told of an alignment. Twin of src/matcher/judge/resemblance.rs.

import { Need, hasSubstance, weight } from "../pattern.js";
import { vocabulary } from "../../settings.js";
import { byWording } from "./decide.js";

/** @typedef {ReturnType<typeof resemblanceOf>} Resemblance */

const GREATEST_WEIGHT = 10;

/**
 * @param {import("./measure.js").Measure} m
 * @param {import("../align.js").Hit[]} chain
 */
export function resemblanceOf(m, chain) {
  const { words, core, deciding } = m.pattern;
  const found = new Set(chain.map((hit) => words[hit.word]));
  const shares = [{ start: 0, end: m.coreFound ? words.length : 0 }, ...deciding].map(
    ({ start, end }) => {
      const some = words.slice(start, end);
      return weight(some.filter((word) => found.has(word))) / Math.max(weight(some), 1);
    },
  );
  const lost = words
    .slice(core.start, core.end)
    .filter((one) => !found.has(one) && hasSubstance(one));
  const isWholeClauses = !m.tally.inner && m.coreFound > 0 && ![m.head, m.tail].includes("broken");
  return {
    share: Math.max(...shares),
    clauses: isWholeClauses ? m.telling / GREATEST_WEIGHT : 0,
    hasOtherName: m.tally.lacks === Need.identifying && !!byWording(m),
    lacksOneWord: lost.length === 1 && !vocabulary.common.has(lost[0].text.toLowerCase()),
    lacksPart: m.lacksPart,
    isOpposite: m.tally.isReversed || m.onlyWarns,
  };
}
