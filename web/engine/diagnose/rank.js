// Which candidates are the likeliest cause of a failure. Twin of src/diagnose/rank.rs, which has the reasons.

import { isFailure, isStrong } from "../output/kinds.js";
import { limits, weights } from "../settings.js";

/**
 * @import { Job } from "./job.js"
 * @import { ErrorCandidate } from "./candidates.js"
 */

const OF_TESTS = ["test", "assertion"];

/** @param {string} kind */
export function comesInBursts(kind) {
  return isFailure(kind) && kind !== "objection";
}

/**
 * @param {ErrorCandidate[]} candidates
 * @param {Job} job
 * @param {{hasAny: boolean, hasCause: boolean, hasError: boolean}} matched
 */
export function rankedErrors(candidates, job, matched) {
  if (job.hasSucceeded()) return [];
  const ranked = order(candidates, job).filter(({ candidate }) => mayBeCause(candidate, job));
  /** @type {ErrorCandidate[]} */
  const chosen = [];
  for (const { candidate, score } of ranked) {
    if (score < ranked[0].score - weights.behindBest) break;
    const { kind } = candidate.error;
    const addsLittle = ["closing", "objection"].includes(kind) && chosen.length > 0;
    const isTrailer = kind === "closing" && matched.hasError;
    const isOutweighed =
      !isStrong(kind) && (matched.hasCause || (matched.hasAny && !job.failsAt(candidate.moment)));
    const isTold = chosen.some((other) => other.shape === candidate.shape);
    const { isExplained, moment } = ranked[0].candidate;
    const isOutlived =
      isExplained &&
      (candidate.moment.steps < moment.steps || candidate.moment.passes < moment.passes);
    if (!(candidate.isExplained || isOutlived || addsLittle || isTrailer || isOutweighed || isTold))
      chosen.push(candidate);
  }
  return varied(chosen).map((candidate) => ({
    ...candidate.error,
    isClear: isClear(candidate, job),
  }));
}

/** @typedef {(candidate: ErrorCandidate, job: Job) => boolean} Verdict */

/** @type {Verdict} */
const isClear = ({ error: { kind }, moment, lastSeen }, job) => {
  const isLast = kind !== "logged" && job.now.ordinary - lastSeen <= weights.afterLast;
  return kind === "crash" || (isStrong(kind) && (job.failsAt(moment) || isLast));
};

/** @type {Verdict} */
const mayBeCause = ({ error: { kind }, moment, lastSeen }, job) => {
  if (job.end) return true;
  const isCleared = moment.passes < job.now.passes;
  if (isStrong(kind)) return job.failsAt(moment) || !isCleared;
  const isLast = job.now.ordinary === lastSeen && (kind !== "objection" || !moment.ordinary);
  return !isCleared && (job.failsAt(moment) || isLast);
};

/**
 * If the best all came in one burst, the last place goes to an error from elsewhere.
 * @param {ErrorCandidate[]} best
 */
function varied(best) {
  const most = limits.unexplainedErrors;
  const other = best.findIndex(({ burst }) => burst !== best[0].burst);
  return other >= most ? [...best.slice(0, most - 1), best[other]] : best.slice(0, most);
}

/**
 * All of them, best first.
 * @param {ErrorCandidate[]} candidates
 * @param {Job} job
 */
export function order(candidates, job) {
  const bursts = candidates.map(({ error: { kind }, moment, burst }, position) => {
    if (OF_TESTS.includes(kind)) return `tests ${moment.steps}`;
    return comesInBursts(kind) ? `errors ${burst}` : `alone ${position}`;
  });
  const ends = new Map(
    candidates.map(({ moment }, position) => [bursts[position], moment.written]),
  );
  /** @type {Map<string, number>} */
  const counts = new Map();
  const all = candidates.map((candidate, position) => {
    const { kind } = candidate.error;
    const sort = `${bursts[position]} ${kind}`;
    const earlier = counts.get(sort) ?? 0;
    counts.set(sort, earlier + 1);
    const score =
      weights[kind] -
      staleness(candidate, ends.get(bursts[position]) ?? 0, job) -
      weights.order * doublings(earlier) -
      weights.repeated * doublings(candidate.repeats);
    return { candidate, score };
  });
  return all.sort((a, b) => b.score - a.score);
}

/**
 * What its place in the log counts against a candidate.
 * @param {ErrorCandidate} candidate
 * @param {number} burstEnd
 * @param {Job} job
 */
function staleness({ moment, error }, burstEnd, job) {
  const end = job.end ?? job.lastClosing ?? job.now;
  if (job.end && moment.written > end.written) return weights.afterEnd;
  return (
    weights.pastStep * Number(moment.steps < end.steps) +
    weights.pastPassed * Number(moment.passes < end.passes && !OF_TESTS.includes(error.kind)) +
    weights.distance * doublings(Math.max(0, end.written - burstEnd))
  );
}

/** @param {number} count */
function doublings(count) {
  return 31 - Math.clz32(count + 1);
}
