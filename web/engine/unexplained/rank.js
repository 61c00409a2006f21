// Which suspects are the likeliest cause of a failure. Twin of src/matcher/unexplained/rank.rs.

import { blame, limits } from "../settings.js";
import { isStrong } from "./signs.js";

/**
 * @import { Job } from "./job.js"
 * @import { Suspect } from "./suspects.js"
 * @typedef {{hasCause: boolean, hasError: boolean}} Matched
 * @typedef {{suspect: Suspect, score: number, burstEnd: number}} Scored
 */

/** @param {string} sign */
export function signWeight(sign) {
  return blame[sign] ?? blame.closing;
}

/** @param {string} sign */
export function comesInBursts(sign) {
  return isStrong(sign) || sign === "finding";
}

/**
 * @param {Suspect[]} suspects
 * @param {Job} job
 * @param {Matched} matched
 */
export function rankedErrors(suspects, job, matched) {
  if (job.hasSucceeded()) return [];
  const candidates = order(suspects, job).filter((scored) => mayBeCause(scored, job));
  /** @type {Suspect[]} */
  const chosen = [];
  for (const { suspect, score } of candidates) {
    if (score < candidates[0].score - blame.lead) break;
    const { sign } = suspect.error;
    const isTrailer = sign === "closing" && (matched.hasError || chosen.length > 0);
    const isOutweighed = matched.hasCause && !isStrong(sign);
    const isTold = chosen.some((other) => areOne(other, suspect));
    const { isExplained, moment } = candidates[0].suspect;
    const isOutlived =
      isExplained && (suspect.moment.steps < moment.steps || suspect.moment.passes < moment.passes);
    if (!(suspect.isExplained || isOutlived || isTrailer || isOutweighed || isTold))
      chosen.push(suspect);
  }
  return varied(chosen).map((suspect) => suspect.error);
}

/**
 * If the best all came in one burst, the last place goes to an error from elsewhere.
 * @param {Suspect[]} best
 */
function varied(best) {
  const most = limits.unexplainedErrors;
  const places = best.map(({ burst, error }) => `${burst} ${comesInBursts(error.sign)}`);
  const other = places.findIndex((place) => place !== places[0]);
  return other >= most ? [...best.slice(0, most - 1), best[other]] : best.slice(0, most);
}

/**
 * @param {Suspect} a
 * @param {Suspect} b
 */
function areOne(a, b) {
  const [[aFirst, aLast], [bFirst, bLast]] = [a.error.lines, b.error.lines];
  return a.shape === b.shape || (aFirst <= bLast && bFirst <= aLast);
}

/**
 * @param {Scored} scored
 * @param {Job} job
 */
function mayBeCause({ suspect: { moment, error }, burstEnd }, { now, end, lastClosing }) {
  const isCleared =
    moment.passes < now.passes && (!lastClosing || lastClosing.written < moment.written);
  const isNearEnd = now.written - burstEnd <= blame.nearEnd;
  return !!end || (!isCleared && (!!lastClosing || isStrong(error.sign) || isNearEnd));
}

/**
 * All of them, best first.
 * @param {Suspect[]} suspects
 * @param {Job} job
 * @returns {Scored[]}
 */
export function order(suspects, job) {
  const bursts = suspects.map(({ error: { sign }, moment, burst }, position) => {
    if (sign === "test" || sign === "assertion") return `tests ${moment.steps} ${moment.passes}`;
    return comesInBursts(sign) ? `errors ${burst}` : `alone ${position}`;
  });
  const ends = new Map(suspects.map(({ moment }, position) => [bursts[position], moment.written]));
  /** @type {Map<string, number>} */
  const counts = new Map();
  const all = suspects.map((suspect, position) => {
    const { sign, numbers } = suspect.error;
    const isBareTest = sign === "test" && numbers.length === 1;
    const kind = `${bursts[position]} ${sign}`;
    const earlier = counts.get(kind) ?? 0;
    counts.set(kind, earlier + Number(!isBareTest));
    const burstEnd = ends.get(bursts[position]) ?? 0;
    const score =
      signWeight(sign) -
      staleness(suspect, burstEnd, job) -
      blame.order * doublings(earlier) -
      blame.repeated * doublings(suspect.repeats) -
      blame.bareTest * Number(isBareTest);
    return { suspect, score, burstEnd };
  });
  return all.sort((a, b) => b.score - a.score);
}

/**
 * What its place in the log counts against a suspect.
 * @param {Suspect} suspect
 * @param {number} burstEnd
 * @param {Job} job
 */
function staleness({ moment }, burstEnd, job) {
  const end = job.end ?? job.lastClosing ?? job.now;
  if (job.end && moment.written > end.written) return blame.afterEnd;
  return (
    blame.pastStep * Number(moment.steps < end.steps) +
    blame.pastPassed * Number(moment.passes < end.passes) +
    blame.distance * doublings(Math.max(0, end.written - burstEnd))
  );
}

/** @param {number} count */
function doublings(count) {
  return 31 - Math.clz32(count + 1);
}
