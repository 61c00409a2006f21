// Keeps the statements of a log that may be the cause of its failure.
// Twin of src/diagnose/candidates.rs.

import { touches } from "../matcher/findings.js";
import { isFailure } from "../output/kinds.js";
import { shape } from "../output/shapes.js";
import { limits, weights } from "../settings.js";
import { Job, isAside } from "./job.js";
import { comesInBursts, order, rankedErrors } from "./rank.js";

/**
 * @import { Statement } from "../output/read.js"
 * @import { Moment } from "./job.js"
 * @import { Surroundings } from "./surroundings.js"
 * @typedef {{error: ReturnType<Surroundings["error"]>, shape: number, moment: Moment, burst: number, repeats: number, lastSeen: number, isExplained: boolean}} ErrorCandidate
 */

const STATEMENTS_BETWEEN_PAUSES = 64;

export class ErrorCandidates {
  /** @type {Map<string, ErrorCandidate>} */
  kept = new Map();
  job = new Job();
  burst = 0;
  lastError = -Infinity;
  lastFailure = -Infinity;
  matched = { hasAny: false, hasCause: false, hasError: false };

  /**
   * @param {Surroundings} around
   * @param {() => Promise<void>} pause
   */
  async read(around, pause) {
    this.matched.hasCause ||= around.causes.length > 0;
    this.matched.hasAny ||= around.claims.length > around.noise.length;
    for (const [at, { telling }] of around.statements.entries()) {
      if (at % STATEMENTS_BETWEEN_PAUSES === 0) await pause();
      if (around.lines[telling].given.own) this.take(around, at);
    }
  }

  unexplained() {
    return rankedErrors([...this.kept.values()], this.job, this.matched);
  }

  /**
   * @param {Surroundings} around
   * @param {number} at
   */
  take(around, at) {
    const statement = around.statements[at];
    const isClosing = ["closing", "job-failed"].includes(statement.kind);
    if ((isClosing || statement.kind === "cleanup") && !this.job.end) this.addLastWords(around, at);
    const isTold = isClosing || isFailure(statement.kind);
    const isNoise = isTold && around.isNoise(statement);
    if (!isNoise || isClosing)
      this.job.note(
        statement.kind,
        around.lines[statement.start].text,
        around.showsWork(statement),
      );
    const { now } = this.job;
    if (["command", "passed"].includes(statement.kind))
      this.lastError = this.lastFailure = -Infinity;
    if (!isTold || isNoise) return;
    this.lastFailure = now.written;
    const kind = isClosing ? "closing" : around.kindInRun(at);
    if (comesInBursts(kind)) {
      this.burst += Number(now.written - this.lastError > weights.burst);
      this.lastError = now.written;
    }
    this.add(around, statement, kind, now);
  }

  /**
   * @param {Surroundings} around
   * @param {number} closing
   */
  addLastWords(around, closing) {
    let { written } = this.job.now;
    const blamesWarning = around.lines[around.statements[closing].telling].text.includes("warning");
    for (const statement of around.statements
      .slice(Math.max(0, closing - weights.reach), closing)
      .reverse()) {
      const { kind, telling } = statement;
      if (kind === "warning" && blamesWarning)
        return this.add(around, statement, "plain", { ...this.job.now, written });
      if (kind !== "progress" && (isAside(kind) || around.isNoise(statement))) continue;
      if (kind !== "plain" || written <= this.lastFailure + weights.quiet) return;
      if (/[A-Za-z][a-z]+ +[A-Za-z][a-z]/.test(around.lines[telling].text))
        return this.add(around, statement, kind, { ...this.job.now, written });
      written = Math.max(0, written - 1);
    }
  }

  /**
   * @param {Surroundings} around
   * @param {Statement} statement
   * @param {string} kind
   * @param {Moment} moment
   */
  add(around, statement, kind, moment) {
    const isExplained = around.explains(statement);
    const opening = around.opening(statement);
    const isClaimed = isExplained || around.claims.some((claim) => touches(claim, opening, 0));
    this.matched.hasError ||= isClaimed;
    if (isClaimed && !isExplained) return;
    const own = shape(around.lines[statement.telling].text);
    const identity = [moment.steps, moment.passes, own, isExplained].join();
    const kept = this.kept.get(identity) ?? {
      error: around.error(statement, kind),
      shape: own,
      moment,
      burst: this.burst,
      repeats: -1,
      isExplained,
    };
    this.kept.set(identity, { ...kept, repeats: kept.repeats + 1, lastSeen: moment.ordinary });
    if (this.kept.size > limits.errorCandidates) this.keepBetterHalf();
  }

  keepBetterHalf() {
    const best = order([...this.kept.values()], this.job).slice(0, limits.errorCandidates / 2);
    const better = new Set(best.map((scored) => scored.candidate));
    this.kept = new Map([...this.kept].filter(([, candidate]) => better.has(candidate)));
  }
}
