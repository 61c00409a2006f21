// The lines of a paste that the ranker reads. Twin of src/scan/digest.rs.

import { touches } from "../matcher/findings.js";
import { positions } from "../matcher/passage.js";
import { isFailure } from "../output/kinds.js";
import { limits } from "../settings.js";
import { templateLines } from "./template.js";

const OPENING_LINES = 10;

/**
 * @param {import("../matcher/passage.js").Passage} passage
 * @param {import("../matcher/findings.js").Claim[]} claims
 * @returns {import("../rank/input.js").InputLine[]}
 */
export function digestOf({ reading: { lines, statements } }, claims) {
  const isReport = lines.every((line) => line.given.number <= limits.reportLines);
  const fails = lines.map((line) => isFailure(line.kind));
  for (const { kind, telling } of statements) fails[telling] ||= isFailure(kind);
  const isTemplate = isReport ? templateLines(lines) : [];
  const wanted = positions(0, lines.length).filter((at) => {
    const { number, own } = lines[at].given;
    return (
      own &&
      !["blank", "rule"].includes(lines[at].kind) &&
      (isReport ? !isTemplate[at] : fails[at]) &&
      !claims.some((claim) => touches(claim, [number, number], 0))
    );
  });
  const opening = isReport ? OPENING_LINES : 0;
  const rest = wanted.slice(opening).reverse();
  rest.sort((a, b) => Number(fails[b]) - Number(fails[a]));
  return [...wanted.slice(0, opening), ...rest]
    .slice(0, limits.rankedLines)
    .sort((a, b) => a - b)
    .map((at) => ({ number: lines[at].given.number, text: lines[at].text, isFailure: fails[at] }));
}
