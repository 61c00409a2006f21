// Keeps the lines of a log that may be the cause of its failure.
// Twin of src/diagnose/candidates.rs.

import { weights, limits, saysSomething, vocabulary } from "../settings.js";
import { tokenize } from "../output/tokens.js";
import { excerpt } from "./excerpt.js";
import { ERROR_MARK, Job } from "./job.js";
import { comesInBursts, order, rankedErrors, signWeight } from "./rank.js";
import { isStrong, shape, signed } from "../output/kinds.js";

/**
 * @import { Line } from "../matcher/passage.js"
 * @import { Moment } from "./job.js"
 * @import { Signed } from "../output/kinds.js"
 * @typedef {{lines: number[], isMinor: boolean}} Claim
 * @typedef {{line: number, lines: number[], text: string, numbers: number[], position: number, sign: string}} Unexplained
 * @typedef {{error: Unexplained, shape: number, moment: Moment, burst: number, repeats: number, isExplained: boolean}} ErrorCandidate
 */

const PASSED_OVER = ["blank", "calm", "detail"];
const RARE_WORD = /^[A-Za-z]{4,}(?<!Error|Exception)$/;
const PROGRESS = /^[^A-Za-z]*[A-Z][a-z]+ing /;
const PYTEST_MARK = /^E(?:$| {2})/;
const LINES_BETWEEN_PAUSES = 64;

export class ErrorCandidates {
  /** @type {Map<string, ErrorCandidate>} */
  kept = new Map();
  job = new Job();
  previous = "";
  burst = 0;
  lastError = -Infinity;
  lastSuspect = -Infinity;
  position = 0;
  excerptEnd = 0;
  excerptWeight = 0;
  matched = { hasCause: false, hasError: false };
  /** @type {Signed[]} The passage that is being read. */
  lines = [];
  /** @type {Claim[]} */
  claims = [];

  /**
   * @param {Line[]} lines
   * @param {Claim[]} claims
   * @param {() => Promise<void>} pause
   */
  async read(lines, claims, pause) {
    this.lines = [];
    for (const line of lines)
      if (this.lines.push(signed(line)) % LINES_BETWEEN_PAUSES === 0) await pause();
    this.claims = claims;
    this.matched.hasCause ||= claims.some((claim) => !claim.isMinor);
    for (const [at, line] of lines.entries()) {
      if (at % LINES_BETWEEN_PAUSES === 0) await pause();
      if (!line.own) continue;
      this.position++;
      this.take(at);
    }
  }

  unexplained() {
    return rankedErrors([...this.kept.values()], this.job, this.matched);
  }

  /** @param {number} at */
  take(at) {
    const line = this.lines[at];
    if (PASSED_OVER.includes(line.sign)) return;
    let sign = inContext(line, this.previous);
    this.previous = line.sign;
    if (sign === "label") return;
    if (["closing", "job-failed", "cleanup"].includes(sign) && !this.job.end) this.addLastWords(at);
    this.job.note(line);
    const { now } = this.job;
    if (["plain", "job-passed", "cleanup"].includes(sign)) return;
    if (sign === "step" || sign === "passed") {
      this.lastError = this.lastSuspect = -Infinity;
      return;
    }
    this.lastSuspect = now.written;
    if (comesInBursts(sign)) {
      this.burst += Number(now.written - this.lastError > weights.burstLines);
      this.lastError = now.written;
    }
    if (sign === "job-failed") sign = "closing";
    if (this.isInExcerpt(sign)) return;
    this.excerptEnd = this.position + this.add(at, sign, now)[1] - at;
    this.excerptWeight = signWeight(sign);
  }

  /** @param {string} sign */
  isInExcerpt(sign) {
    const tellsMore =
      signWeight(sign) > this.excerptWeight &&
      (this.excerptWeight > weights.closing || isStrong(sign));
    return this.position <= this.excerptEnd && !tellsMore;
  }

  /** @param {number} closing */
  addLastWords(closing) {
    let { written } = this.job.now;
    for (let at = closing - 1; at >= Math.max(0, closing - weights.lastWordLines); at--) {
      const { sign, text } = this.lines[at];
      if (PASSED_OVER.includes(sign) || sign === "label") continue;
      const isQuiet = written > this.lastSuspect + weights.quietLines;
      if (sign !== "plain" || !isQuiet || this.position <= this.excerptEnd + closing - at) return;
      if (PROGRESS.test(text)) return;
      if (/[A-Za-z][a-z]+ +[A-Za-z][a-z]/.test(text))
        return void this.add(at, sign, { ...this.job.now, written });
      written = Math.max(0, written - 1);
    }
  }

  /**
   * Gives the positions of its excerpt.
   * @param {number} at
   * @param {string} sign
   * @param {Moment} moment
   */
  add(at, sign, moment) {
    const span = excerpt(this.lines, at);
    const error = this.error(at, span, sign);
    const isExplained = this.explains(at, span);
    const isClaimed =
      isExplained || this.claims.some((claim) => touches(claim, [error.line, error.line], 0));
    this.matched.hasError ||= isClaimed;
    if (isClaimed && !isExplained) return span;
    const fresh = {
      error,
      shape: shape(this.lines[at].text),
      moment,
      burst: this.burst,
      repeats: 0,
      isExplained,
    };
    const identity = [moment.steps, moment.passes, fresh.shape, isExplained].join();
    const earlier = this.kept.get(identity);
    if (earlier) earlier.repeats++;
    else this.kept.set(identity, fresh);
    if (this.kept.size > limits.candidates) this.keepBetterHalf();
    return span;
  }

  keepBetterHalf() {
    const best = order([...this.kept.values()], this.job).slice(0, limits.candidates / 2);
    const better = new Set(best.map((scored) => scored.candidate));
    this.kept = new Map([...this.kept].filter(([, candidate]) => better.has(candidate)));
  }

  /**
   * @param {number} at
   * @param {number[]} span
   */
  explains(at, span) {
    const { number, text } = this.lines[at];
    const reach = weights.relatedLines;
    const causes = this.claims.filter((claim) => !claim.isMinor);
    if (!causes.length) return false;
    const [first, last] = this.withItsTest(at, span);
    const numbers = this.lines.slice(first, last + 1).map((line) => line.number);
    if (causes.some((claim) => touches(claim, [Math.min(...numbers), Math.max(...numbers)], 0)))
      return true;
    const near = causes.filter((claim) => touches(claim, [number, number], reach));
    if (!near.length) return false;
    const words = rareWords(text);
    return this.lines
      .slice(Math.max(0, at - reach), at + 1 + reach)
      .filter((other) => near.some((claim) => touches(claim, [other.number, other.number], 0)))
      .some((other) => rareWords(other.text).some((word) => words.includes(word)));
  }

  /**
   * @param {number} at
   * @param {number[]} span
   */
  withItsTest(at, [first, last]) {
    const { lines } = this;
    const [least, most] = [
      Math.max(0, first - weights.blockLines),
      Math.min(lines.length - 1, last + weights.blockLines),
    ];
    if (lines[at].sign === "test")
      while (last < most && !["test", "step", "closing"].includes(lines[last + 1].sign)) last++;
    else if (PYTEST_MARK.test(lines[at].text))
      while (first > least && PYTEST_MARK.test(lines[first - 1].text)) first--;
    return [first, last];
  }

  /**
   * @param {number} at
   * @param {number[]} span
   * @param {string} sign
   * @returns {Unexplained}
   */
  error(at, [first, last], sign) {
    const lines = this.lines.slice(first, last + 1);
    const numbers = lines.map((line) => line.number);
    const texts = lines.map(({ text }) =>
      text.slice(text.startsWith(ERROR_MARK) ? ERROR_MARK.length : 0),
    );
    return {
      line: this.lines[at].number,
      lines: [Math.min(...numbers), Math.max(...numbers)],
      text: texts.join("\n"),
      numbers,
      position: at - first,
      sign,
    };
  }
}

/**
 * @param {Signed} line
 * @param {string} previous
 */
function inContext({ sign, text }, previous) {
  if (previous === "label" && ["plain", "complaint", "finding"].includes(sign)) return "error";
  const isReason = sign === "error" || (sign === "finding" && /expected/i.test(text));
  return previous === "test" && isReason ? "assertion" : sign;
}

/**
 * @param {{lines: number[]}} claim
 * @param {number[]} lines
 * @param {number} reach
 */
export function touches(claim, [first, last], reach) {
  return claim.lines[0] <= last + reach && first <= claim.lines[1] + reach;
}

/** @param {string} text */
function rareWords(text) {
  const rare = tokenize(text).filter(({ start, end }) => {
    const word = text.slice(start, end);
    return RARE_WORD.test(word) && !vocabulary.common.has(word.toLowerCase());
  });
  return rare.map((token) => token.id).filter(saysSomething);
}
