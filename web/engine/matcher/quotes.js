// The lines of a paste that an answer shows. Twin of src/matcher/quotes.rs.

import { limits } from "../settings.js";

/**
 * @import { Passage } from "./passage.js"
 * @typedef {{number: number, before: string, marked: string[], after: string}} Quote
 *   `marked` has in turns text that agrees with the message, and text that differs from it.
 */

/**
 * The lines from the first of `tokens` to the line numbered `last`.
 * @param {number[]} tokens
 * @param {number[]} differing
 * @param {number} last
 * @param {Passage} passage
 */
export function quotes(tokens, differing, last, passage) {
  const top = passage.lineOf(tokens[0]);
  const bottom = passage.lineOf(tokens[tokens.length - 1]);
  const quoted = [];
  for (let line = top; line < Math.min(passage.lines.length, top + limits.quotedLines); line++) {
    const { number } = passage.lines[line];
    if (line > bottom && (number <= passage.lines[bottom].number || number > last)) break;
    quoted.push(quote(line, tokens, differing, passage));
  }
  return quoted;
}

/**
 * @param {number} line
 * @param {number[]} tokens
 * @param {number[]} differing
 * @param {Passage} passage
 * @returns {Quote}
 */
function quote(line, tokens, differing, passage) {
  const { number, text } = passage.lines[line];
  /** @param {number} at */
  const isHere = (at) => passage.lineOf(at) === line;
  const marks = differing.filter(isHere);
  const all = [...tokens.filter(isHere), ...marks].sort((a, b) => a - b);
  const start = passage.tokens[all[0]]?.start ?? text.length;
  const end = passage.tokens[all[all.length - 1]]?.end ?? text.length;
  const cuts = [start];
  for (const [index, at] of marks.entries()) {
    if (marks[index - 1] !== at - 1) cuts.push(passage.tokens[at].start);
    if (marks[index + 1] !== at + 1) cuts.push(passage.tokens[at].end);
  }
  const marked = cuts.map((cut, index) => text.slice(cut, cuts[index + 1] ?? end));
  return { number, before: text.slice(0, start), marked, after: text.slice(end) };
}
