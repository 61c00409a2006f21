// What the statements and the matches around a statement show of it.
// Twin of src/diagnose/surroundings.rs, which has the reasons.

import { touches } from "../matcher/findings.js";
import { positions } from "../matcher/passage.js";
import { isProse } from "../output/shapes.js";
import { tokenize } from "../output/tokens.js";
import { limits, saysSomething, vocabulary, weights } from "../settings.js";
import { ERROR_MARK } from "./job.js";

/** @import { Statement } from "../output/read.js" */

const RARE_WORD = /^[A-Za-z]{4,}(?<!Error|Exception)$/;
const TAG = /^(?:\[.*\]|[\w.-]+:) /;

export class Surroundings {
  /**
   * @param {import("../matcher/passage.js").Passage} passage
   * @param {import("../matcher/findings.js").Claim[]} claims
   */
  constructor({ reading }, claims) {
    this.lines = reading.lines;
    this.statements = reading.statements;
    this.claims = claims;
    this.causes = claims.filter((claim) => claim.explains === "failure");
    this.noise = claims.filter((claim) => claim.explains === "nothing");
  }

  /** @param {Statement} statement */
  showsWork({ start, end, kind }) {
    if (kind !== "plain") return kind === "progress" || kind === "mention";
    const { text } = this.lines[end - 1];
    return !this.lines[start].indent && !isProse(text) && !text.endsWith(":");
  }

  /** @param {Statement} statement */
  isNoise(statement) {
    return this.noise.some((claim) => touches(claim, this.opening(statement), 0));
  }

  /** @param {number} at */
  kindInRun(at) {
    const run = this.statements.slice(at, at + 1 + weights.reach);
    for (const [before, next] of run.slice(1).entries()) {
      const { kind, telling, end } = run[before];
      const leadsOn =
        ["complaint", "logged", "finding"].includes(kind) ||
        (kind === "objection" && TAG.test(this.lines[telling].text));
      if (!leadsOn || end < next.start) break;
      if (next.kind === "error") return "error";
    }
    return run[0].kind;
  }

  /** @param {Statement} statement */
  explains({ start, end, telling }) {
    if (!this.causes.length) return false;
    const numbers = this.numbers(start, end);
    if (this.causes.some((claim) => touches(claim, numbers, 0))) return true;
    const reach = weights.relatedLines;
    const near = this.causes.filter((claim) =>
      touches(claim, this.numbers(telling, telling + 1), reach),
    );
    if (!near.length) return false;
    const words = rareWords(this.lines[telling].text);
    return this.lines
      .slice(Math.max(0, telling - reach), telling + 1 + reach)
      .filter(({ given: { number } }) => near.some((claim) => touches(claim, [number, number], 0)))
      .some((other) => rareWords(other.text).some((word) => words.includes(word)));
  }

  /** @param {Statement} statement */
  opening({ telling }) {
    let start = telling;
    while (this.lines[start].goesOn) start--;
    return this.numbers(start, telling + 1);
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  numbers(start, end) {
    const numbers = this.lines.slice(start, end).map((line) => line.given.number);
    return [Math.min(...numbers), Math.max(...numbers)];
  }

  /**
   * @param {Statement} statement
   * @param {string} kind
   */
  error({ start, end, telling }, kind) {
    /** @param {number} at */
    const isSaid = (at) => !["rule", "blank"].includes(this.lines[at].kind);
    const top = telling < start + limits.errorLines ? start : telling - weights.linesAbove;
    const first = positions(top, telling).find(isSaid) ?? telling;
    const last =
      positions(telling, Math.min(end, first + limits.errorLines)).findLast(isSaid) ?? telling;
    const lines = this.lines.slice(first, last + 1);
    const texts = lines.map(({ text }) =>
      text.slice(text.startsWith(ERROR_MARK) ? ERROR_MARK.length : 0),
    );
    return {
      line: this.lines[telling].given.number,
      lines: this.numbers(first, last + 1),
      text: texts.join("\n"),
      numbers: lines.map((line) => line.given.number),
      printed: lines.flatMap(({ given }) => [given.printed ?? "", given.text]),
      position: telling - first,
      kind,
    };
  }
}

/** @param {string} text */
function rareWords(text) {
  const rare = tokenize(text).filter(({ start, end }) => {
    const word = text.slice(start, end);
    return RARE_WORD.test(word) && !vocabulary.common.has(word.toLowerCase());
  });
  return rare.map((token) => token.id).filter(saysSomething);
}
