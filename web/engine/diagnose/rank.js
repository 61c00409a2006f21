// Which candidates are the likeliest cause of a failure. Twin of src/diagnose/rank.rs.

import { weights, limits } from "../settings.js";
import { isStrong } from "../output/kinds.js";

/**
 * @import { Job } from "./job.js"
 * @import { ErrorCandidate } from "./candidates.js"
 * @typedef {{hasCause: boolean, hasError: boolean}} Matched
 * @typedef {{candidate: ErrorCandidate, score: number, burstEnd: number}} Scored
 */

/** @param {string} sign */
export function signWeight(sign) {
  return weights[sign] ?? weights.closing;
}

/** @param {string} sign */
export function comesInBursts(sign) {
  return isStrong(sign) || sign === "finding";
}

/**
 * @param {ErrorCandidate[]} candidates
 * @param {Job} job
 * @param {Matched} matched
 */
export function rankedErrors(candidates, job, matched) {
  if (job.hasSucceeded()) return [];
  const ranked = order(candidates, job).filter((scored) => mayBeCause(scored, job));
  /** @type {ErrorCandidate[]} */
  const chosen = [];
  for (const { candidate, score } of ranked) {
    if (score < ranked[0].score - weights.lead) break;
    const { sign } = candidate.error;
    const isTrailer = sign === "closing" && (matched.hasError || chosen.length > 0);
    const isOutweighed = matched.hasCause && !isStrong(sign);
    const isTold = chosen.some((other) => areOne(other, candidate));
    const { isExplained, moment } = ranked[0].candidate;
    const isOutlived =
      isExplained &&
      (candidate.moment.steps < moment.steps || candidate.moment.passes < moment.passes);
    if (!(candidate.isExplained || isOutlived || isTrailer || isOutweighed || isTold))
      chosen.push(candidate);
  }
  return varied(chosen).map((candidate) => candidate.error);
}

/**
 * If the best all came in one burst, the last place goes to an error from elsewhere.
 * @param {ErrorCandidate[]} best
 */
function varied(best) {
  const most = limits.unexplainedErrors;
  const places = best.map(({ burst, error }) => `${burst} ${comesInBursts(error.sign)}`);
  const other = places.findIndex((place) => place !== places[0]);
  return other >= most ? [...best.slice(0, most - 1), best[other]] : best.slice(0, most);
}

/**
 * @param {ErrorCandidate} a
 * @param {ErrorCandidate} b
 */
function areOne(a, b) {
  const [[aFirst, aLast], [bFirst, bLast]] = [a.error.lines, b.error.lines];
  return a.shape === b.shape || (aFirst <= bLast && bFirst <= aLast);
}

/**
 * @param {Scored} scored
 * @param {Job} job
 */
function mayBeCause({ candidate: { moment, error }, burstEnd }, { now, end, lastClosing }) {
  const isCleared =
    moment.passes < now.passes && (!lastClosing || lastClosing.written < moment.written);
  const isNearEnd = now.written - burstEnd <= weights.nearEnd;
  return !!end || (!isCleared && (!!lastClosing || isStrong(error.sign) || isNearEnd));
}

/**
 * All of them, best first.
 * @param {ErrorCandidate[]} candidates
 * @param {Job} job
 * @returns {Scored[]}
 */
export function order(candidates, job) {
  const bursts = candidates.map(({ error: { sign }, moment, burst }, position) => {
    if (sign === "test" || sign === "assertion") return `tests ${moment.steps} ${moment.passes}`;
    return comesInBursts(sign) ? `errors ${burst}` : `alone ${position}`;
  });
  const ends = new Map(
    candidates.map(({ moment }, position) => [bursts[position], moment.written]),
  );
  /** @type {Map<string, number>} */
  const counts = new Map();
  const all = candidates.map((candidate, position) => {
    const { sign, numbers } = candidate.error;
    const isBareTest = sign === "test" && numbers.length === 1;
    const kind = `${bursts[position]} ${sign}`;
    const earlier = counts.get(kind) ?? 0;
    counts.set(kind, earlier + Number(!isBareTest));
    const burstEnd = ends.get(bursts[position]) ?? 0;
    const score =
      signWeight(sign) -
      staleness(candidate, burstEnd, job) -
      weights.order * doublings(earlier) -
      weights.repeated * doublings(candidate.repeats) -
      weights.bareTest * Number(isBareTest);
    return { candidate, score, burstEnd };
  });
  return all.sort((a, b) => b.score - a.score);
}

/**
 * What its place in the log counts against a candidate.
 * @param {ErrorCandidate} candidate
 * @param {number} burstEnd
 * @param {Job} job
 */
function staleness({ moment }, burstEnd, job) {
  const end = job.end ?? job.lastClosing ?? job.now;
  if (job.end && moment.written > end.written) return weights.afterEnd;
  return (
    weights.pastStep * Number(moment.steps < end.steps) +
    weights.pastPassed * Number(moment.passes < end.passes) +
    weights.distance * doublings(Math.max(0, end.written - burstEnd))
  );
}

/** @param {number} count */
function doublings(count) {
  return 31 - Math.clz32(count + 1);
}
