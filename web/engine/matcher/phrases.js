// The `with` and `unless` phrases of a message. Twin of src/matcher/phrases.rs.

import { partitionPoint } from "./passage.js";
import { limits } from "../settings.js";

/** @import { Passage } from "./passage.js" */

/**
 * Gives a test of whether the phrases allow a message that stands on some lines.
 * @param {import("./pattern.js").Pattern} pattern
 * @param {Passage} passage
 * @returns {(lines: number[]) => boolean}
 */
export function findPhrases(pattern, passage) {
  /** @param {number[]} phrase */
  const linesOf = (phrase) =>
    passage.tokens
      .flatMap((token, at) =>
        token.id === phrase[0] && hasPhraseAt(phrase, at, passage) ? [at] : [],
      )
      .map((at) => passage.lines[passage.lineOf(at)].number)
      .sort((a, b) => a - b);
  const [needed, unless] = [pattern.with.map(linesOf), pattern.unless.map(linesOf)];
  return ([first, last]) => {
    /** @param {number[]} lines */
    const isNear = (lines) =>
      lines[partitionPoint(lines, (line) => line + limits.nearbyLines < first)] <=
      last + limits.nearbyLines;
    return needed.every(isNear) && !unless.some(isNear);
  };
}

/**
 * @param {number[]} phrase
 * @param {number} start
 * @param {Passage} passage
 */
function hasPhraseAt(phrase, start, passage) {
  const { tokens } = passage;
  /** @type {(at: number, previous: number) => boolean} */
  const isPrefix = (at, previous) => {
    const line = passage.lineOf(at);
    return (
      /[0-9]/.test(passage.lines[line].text[tokens[at].start]) && line > passage.lineOf(previous)
    );
  };
  let at = start;
  return phrase.every((id) => {
    const previous = at - 1;
    while (at > start && at < tokens.length && tokens[at].id !== id && isPrefix(at, previous)) at++;
    return tokens[at++]?.id === id;
  });
}
