// Tells the values in a line from its wording, by their shape. Twin of src/output/shapes.rs.

import { trimEnd } from "./clean.js";
import { pair, tokenize } from "./tokens.js";
import { sizes, vocabulary } from "../settings.js";

/** How strongly punctuation sets two words apart. */
export const Boundary = { none: 0, pause: 1, clause: 2, sentence: 3 };

const SEGMENT_ENDS = " \t\"'`=,;()[]{}<>|";

/** @param {string} between */
export function boundary(between) {
  if (between === " ") return Boundary.none;
  if (/[.!?]["')]*[ \n]|。|\n[ \t]*\n/.test(between)) return Boundary.sentence;
  if (/:(?:[ \t\n"]|$)|：|="|\] /.test(between)) return Boundary.clause;
  const isPause = /[,;()[\]{}"|>\t]| - | {2}/.test(between);
  return isPause ? Boundary.pause : Boundary.none;
}

/** @param {string} segment */
function isValue(segment) {
  if (/^[A-Za-z]*$/.test(segment)) return vocabulary.calendar.has(segment);
  if (/^[A-Z]{1,6}-?[0-9]{3,6}$/.test(segment)) return false;
  const slash = segment.indexOf("/");
  const isPath = slash >= 0 && (/^~*\/|\./.test(segment) || segment.includes("/", slash + 1));
  const dotted = trimEnd(segment, ".").split(".");
  const hasEnding = dotted.length > 1 && vocabulary.endings.has(dotted[dotted.length - 1]);
  return isPath || hasEnding || /[0-9@\\]|^\.[a-z]/.test(segment);
}

/**
 * The end of the quoted name that opens at `start`, or 0.
 * @param {string} line
 * @param {number} start
 */
function quotedName(line, start) {
  const quote = line[start];
  if (!"\"'`".includes(quote) || /[A-Za-z0-9]/.test(line[start - 1] ?? "")) return 0;
  /** @param {number} at */
  const closes = (at) => line[at] === quote || (quote === "`" && line[at] === "'");
  let end = start + 1;
  while (end < line.length && line[end] !== " " && !closes(end)) end++;
  const word = closes(end) ? end + 1 : 0;
  if (word && end > start + 1 && !/[A-Za-z0-9`]/.test(line[word] ?? "")) return word;
  const code = quote === "`" || line[start + 1] === "/" ? line.indexOf(quote, start + 1) : -1;
  return code + 1 || word;
}

/**
 * @param {string} line
 * @param {number} start
 */
function segmentEnd(line, start) {
  let inUrl = false;
  for (let at = start; at < line.length; at++) {
    if (SEGMENT_ENDS.includes(line[at])) return at;
    if (line[at] === ":") {
      inUrl ||= line.startsWith("://", at) || line.startsWith(":\\", at);
      if (!inUrl || SEGMENT_ENDS.includes(line[at + 1] ?? " ")) return at;
    } else if (!inUrl && line.startsWith("...", at)) {
      return at;
    }
  }
  return line.length;
}

/**
 * Where the values of `line` start and end, in order.
 * @param {string} line
 */
export function values(line) {
  /** @type {[number, number][]} */
  const found = [];
  for (let at = 0; at < line.length;) {
    const quoted = quotedName(line, at);
    if (quoted) {
      found.push([at, quoted]);
      at = quoted;
    } else if (SEGMENT_ENDS.includes(line[at])) {
      at++;
    } else {
      const end = segmentEnd(line, at);
      const segment = line.slice(at, end);
      const isPlace = /^:[0-9]/.test(line.slice(end, end + 2)) && segment.includes(".");
      if (line[at - 1] === "=" || isPlace || isValue(segment)) found.push([at, end]);
      for (at = end; line[at] === ":" || line[at] === ".";) at++;
    }
  }
  return found;
}

/**
 * The same for lines that differ only in counts, times and temporary names.
 * @param {string} text
 */
export function shape(text) {
  const isCode = /^\S* [A-Z]{1,6}[0-9]{3,6}$/;
  const isAnnounced = /^(?:(?:code|status|errno|signal|http|exit) [0-9]{1,3}|error [0-9]{3})$/i;
  let kept = 0;
  let previous = "";
  for (const { id, start, end } of tokenize(text)) {
    const word = text.slice(start, end);
    const both = `${previous} ${word}`;
    if (!/[0-9]|^tmp/.test(word) || isCode.test(both) || isAnnounced.test(both))
      kept = pair(kept, id);
    previous = word;
  }
  return kept;
}

/**
 * Whether it has whole sentences, which a program wrote for a person.
 * @param {string} text
 */
export function isProse(text) {
  return text.split(" ").length >= sizes.proseWords && /[A-Za-z)'"`>]{2}[.!](?: |$)/.test(text);
}
