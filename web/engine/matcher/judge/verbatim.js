// Whether a paste has a translation word for word. Twin of src/matcher/judge/verbatim.rs.

import { HOLE } from "../pattern.js";
import { splitStamps } from "../../output/table.js";
import { UNSPACED } from "../../output/tokens.js";

/**
 * @import { Hit } from "../align.js"
 * @import { Window } from "../passage.js"
 * @import { Gap, Pattern } from "../pattern.js"
 * @typedef {{bare: number, quoted: number}} Clause
 */

const QUOTED = "\x02";

/**
 * @param {Pattern} pattern
 * @param {Hit[]} chain
 * @param {Window} window
 */
export function isVerbatim({ words, gaps }, chain, window) {
  /** @type {(gap: Gap, hit: Hit) => boolean} */
  const starts = (gap, hit) => {
    const before = window.before(hit.start);
    const unstamped = before.slice(splitStamps(before)[0].length);
    return hasRoom(clauses(gap.text).slice(-1), clauses(unstamped).slice(-1));
  };
  /** @type {(gap: Gap, hit: Hit) => boolean} */
  const ends = (gap, hit) =>
    hasRoom(clauses(gap.text).slice(0, 1), clauses(window.after(hit.end - 1)).slice(0, 1));
  /** @type {(from: Hit, to: Hit) => boolean} */
  const fits = (from, to) => {
    const gap = gaps[to.word];
    const lines = window.lines[to.start] - window.lines[from.end - 1];
    if (!lines && (!gap.holes.length || clauses(gap.text).length < 3))
      return hasRoom(clauses(gap.text), clauses(window.between(from.end - 1, to.start)));
    return (lines <= 1 || gap.breaksLine) && ends(gap, from) && starts(gap, to);
  };
  return (
    chain.length === words.length &&
    starts(gaps[0], chain[0]) &&
    ends(gaps[chain.length], chain[chain.length - 1]) &&
    chain.slice(1).every((hit, at) => fits(chain[at], hit))
  );
}

/**
 * @param {string} text
 * @returns {Clause[]}
 */
function clauses(text) {
  const quoted = text.replace(/["'`«»„“”‘‚「][^"'`«»„“”‘’‚「」\n]+["'«»“”‘’」]/g, QUOTED);
  /** @param {string} chunk */
  const isWord = (chunk) => /[\p{Alphabetic}\p{N}]/u.test(chunk) || chunk.includes(HOLE);
  const unspaced = new RegExp(`[${UNSPACED}]`, "gu");
  return quoted.split(/[:.,;!)\]|](?: |$)| [([]|["\n。、：（）]/).map((clause) => ({
    bare: clause.replace(unspaced, " $& ").split(" ").filter(isWord).length,
    quoted: clause.split(QUOTED).length - 1,
  }));
}

/**
 * @param {Clause[]} ours
 * @param {Clause[]} theirs
 */
function hasRoom(ours, theirs) {
  /** @type {(clauses: Clause[], quotes: number) => number} */
  const count = (clauses, quotes) =>
    clauses.reduce((sum, { bare, quoted }) => sum + bare + quotes * quoted, 0);
  return [0, 1].every((quotes) => count(theirs, quotes) <= count(ours, quotes));
}
