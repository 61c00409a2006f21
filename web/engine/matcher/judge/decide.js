// The rules, one function each. Twin of src/matcher/judge/decide.rs, which has their reasons.

import { trimEnd } from "../../output/clean.js";
import { Need, endsSentence, inCore, weight } from "../pattern.js";
import { numbers, reaches, staysWithin } from "../../settings.js";

/**
 * @import { Window } from "../passage.js"
 * @import { Pattern } from "../pattern.js"
 * @import { Measure } from "./measure.js"
 */

const CLAIMS = Object.entries({ whole, reworded, stretch, headline: isHeadline, fragment, reason });

/**
 * The name of the rule that makes it a match, if any does.
 * @param {Measure} m
 * @param {Window} window
 */
export function decide(m, window) {
  if (m.pattern.kind === "code") return code(m, window) ? "code" : undefined;
  if (m.pattern.kind === "literal") return m.tally.exact ? "word-for-word" : undefined;
  return m.tally.lacks > Need.free || m.onlyWarns ? undefined : byWording(m);
}

/** @param {Measure} m */
export function byWording(m) {
  if (m.pattern.language) return m.isVerbatim ? "word-for-word" : undefined;
  if (m.lacksPart) return undefined;
  if (m.pattern.kind === "transcript") return transcript(m) ? "whole" : undefined;
  return CLAIMS.find(([, holds]) => holds(m))?.[0];
}

/**
 * Whether any rule could hold for words of this weight, with values that agree by so much.
 * @param {Pattern} pattern
 * @param {number} found
 * @param {number} agreement
 */
export function mayHold(pattern, found, agreement) {
  return (
    reaches(found, numbers.claim.wholeShare, weight(pattern.words)) ||
    found + Math.min(agreement, numbers.claim.mostAgreement) >= leastReason(pattern)
  );
}

/** @param {Pattern} pattern */
function leastReason({ kind, hasLines }) {
  return kind === "excerpt" || hasLines ? numbers.claim.part : numbers.claim.reason;
}

/**
 * @param {Measure} m
 * @param {Window} window
 */
function code({ pattern, first, tally }, window) {
  const lead = pattern.gaps[0].text;
  const before = window.before(first.start);
  if (pattern.code === null || !tally.exact || !before.endsWith(lead)) return false;
  const { text } = window.line(first.start);
  const start = before.length - lead.length;
  const end = start + pattern.code.length;
  /** @param {string} some */
  const folded = (some) => some.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  const typed = text.slice(start, end);
  const isSame =
    typed === pattern.code || (/[0-9]/.test(typed) && folded(typed) === folded(pattern.code));
  return isSame && !/\w/.test(text.charAt(start - 1) + text.charAt(end));
}

/** @param {Measure} m */
function whole(m) {
  const { claim } = numbers;
  const stock = Math.floor(((m.found - m.evidence) * claim.stockShare) / 100);
  return (
    reaches(m.found, m.telling ? claim.wholeShare : 100, m.total) &&
    m.coreFound > 0 &&
    reaches(m.coreFound, claim.wholeShare, m.coreTotal) &&
    staysWithin(m.against, claim.wholeAgainst, m.evidence + stock) &&
    !m.tally.changesCore &&
    !m.tally.deniesCore
  );
}

/** @param {Measure} m */
function transcript(m) {
  return whole(m) && m.coreFound === m.coreTotal && !m.tally.disturbsCore && !m.overrun;
}

/** @param {Measure} m */
function reworded(m) {
  const { claim } = numbers;
  return (
    keepsItsPoint(m) &&
    m.found >= claim.rewordedWeight &&
    reaches(m.found, claim.wholeShare, m.total) &&
    staysWithin(m.against, claim.rewordedAgainst, m.found)
  );
}

/** @param {Measure} m */
function stretch(m) {
  const { claim } = numbers;
  return (
    keepsItsPoint(m) &&
    m.found >= claim.stretchWeight &&
    m.own >= claim.stretchOwn &&
    staysWithin(m.tally.inner, claim.wholeAgainst, m.found)
  );
}

/** @param {Measure} m */
function keepsItsPoint(m) {
  const { claim } = numbers;
  const isCut = m.head === "cut" && (m.tail === "whole" || m.tail === "cut");
  const hasMore = m.pattern.hasLines && m.coreTotal < m.total;
  /** @type {(edge: string, word: number) => boolean} */
  const goesOtherwise = (edge, word) =>
    ["broken", "other clause"].includes(edge) && inCore(m.pattern, word);
  const isBroken =
    m.tally.changesCore ||
    m.tally.disturbsCore ||
    goesOtherwise(m.head, m.first.word) ||
    goesOtherwise(m.tail, m.last.word + 1);
  const share = isBroken ? claim.brokenCoreShare : claim.coreShare;
  return hasMore && !m.tally.deniesCore && (isCut || reaches(m.coreFound, share, m.coreTotal));
}

/** @param {Measure} m */
function isHeadline(m) {
  if (m.tail !== "absent" && m.tail !== "other sentence") return false;
  const least = m.tail === "absent" ? numbers.claim.part : numbers.claim.doubtfulPart;
  return isTellingPart(m) && opens(m) && closes(m) && m.coreFound > 0 && m.support >= least;
}

/** @param {Measure} m */
function fragment(m) {
  const least = opens(m) && m.coreFound ? numbers.claim.part : numbers.claim.doubtfulPart;
  return isTellingPart(m) && m.tail === "cut" && m.support >= least;
}

/** @param {Measure} m */
function reason(m) {
  const lead = trimEnd(m.pattern.gaps[m.first.word].text, " \n\"'[");
  const endsLine = closes(m) && m.pattern.gaps[m.last.word + 1].breaksLine;
  return (
    isTellingPart(m) &&
    (opens(m) || /[:=]$/.test(lead)) &&
    (m.tail === "whole" || endsLine) &&
    (m.coreFound > 0 || (m.head === "cut" && m.tail === "whole")) &&
    m.support >= (m.coreFound ? leastReason(m.pattern) : numbers.claim.doubtfulPart)
  );
}

/** @param {Measure} m */
function isTellingPart(m) {
  return (
    m.head !== "broken" &&
    m.own > 0 &&
    !m.tally.changesCore &&
    staysWithin(m.tally.inner + m.overrun, numbers.claim.partAgainst, m.found)
  );
}

/** @param {Measure} m */
function opens(m) {
  return m.head === "whole" || m.head === "cut";
}

/** @param {Measure} m */
function closes(m) {
  return m.tail !== "broken" && endsSentence(m.pattern.gaps[m.last.word + 1]);
}
