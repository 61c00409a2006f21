// Where a labelled value starts and ends. Twin of src/redact/extent.rs, which has the reasons.

import { findLook, fitsLook } from "./looks.js";

/** @typedef {{start: number, end: number, isQuoted: boolean}} LabelledValue */

const SPACED_LENGTH = 200;
const OPENS_ELEMENT = /(?:[^=-]>|^>|\[)\s*$/;
const BRACKETS = ["()", "[]", "{}", '""', "''", "``"];

/**
 * @param {string} text
 * @param {string} before
 * @param {number} nameEnd
 * @param {number} tieEnd
 * @returns {LabelledValue}
 */
export function valueAt(text, before, nameEnd, tieEnd) {
  const tie = text.slice(nameEnd, tieEnd);
  const start = tieEnd + (findLook("wrapper", text.slice(tieEnd))?.[0].length ?? 0);
  const rest = text.slice(start);
  const opening = findLook("before-quote", rest) ?? findLook("block", rest);
  if (!opening) {
    const length =
      findLook("one-value", rest)?.[0].length ??
      spacedLength(rest, before, tie) ??
      wordLength(rest, before);
    return { start, end: start + length, isQuoted: false };
  }
  const inner = start + opening[0].length;
  const length = opening[1]
    ? quotedLength(text.slice(inner), opening[1])
    : blockLength(text.slice(inner), before.length);
  return { start: inner, end: inner + length, isQuoted: true };
}

/**
 * @param {string} rest
 * @param {string} before
 * @param {string} tie
 */
function spacedLength(rest, before, tie) {
  const near = rest.slice(0, SPACED_LENGTH);
  const [line] = near.split(/[\r\n]|\\r\\n/);
  /** @param {string} name */
  const upTo = (name) => findLook(name, line)?.index;
  const quote = before.slice(-1);
  if (OPENS_ELEMENT.test(tie)) return Math.max(0, near.search(/(?:\]\]>)?\s*<\//));
  if (tie.includes("%3")) return line.match(/%2[26]/)?.index;
  if (!tie.trim() || tie.startsWith(" is") || tie.startsWith(" was")) return undefined;
  if (['"', "'"].includes(quote) && !tie.includes(quote)) {
    const end = closingQuote(line, quote);
    return end && (findLook("next-in-word", line.slice(0, end))?.index ?? end);
  }
  if (fitsLook("opens-line", before) || (before.trim() === "[" && tie.startsWith("]"))) {
    const next = Math.min(upTo("next-on-line") ?? Infinity, upTo("next-in-list") ?? Infinity);
    if (next < Infinity) return next;
    return line.length < SPACED_LENGTH ? line.trimEnd().length : undefined;
  }
  return fitsLook("in-list", before) ? upTo("next-in-list") : undefined;
}

/**
 * @param {string} rest
 * @param {string} quote
 */
function quotedLength(rest, quote) {
  const isLong = quote.length === 3 && !quote.startsWith("\\");
  const room = isLong ? rest : rest.slice(0, rest.search(/\n|$/));
  return closingQuote(room, quote) ?? room.length;
}

/**
 * @param {string} text
 * @param {string} quote
 */
function closingQuote(text, quote) {
  const depth = quote.split("\\").length;
  for (let at = text.indexOf(quote); at >= 0; at = text.indexOf(quote, at + quote.length)) {
    let backslashes = 0;
    while (text[at - 1 - backslashes] === "\\") backslashes++;
    const after = text.slice(at + quote.length);
    if (backslashes % (2 * depth) === 0 && fitsLook("after-quote", after)) return at;
  }
  return undefined;
}

/**
 * @param {string} rest
 * @param {number} indent
 */
function blockLength(rest, indent) {
  const lines = rest.split("\n");
  const end = lines.findIndex((line) => line.search(/\S|$/) <= indent);
  return (end < 0 ? lines : lines.slice(0, end)).join("\n").trimEnd().length;
}

/**
 * @param {string} rest
 * @param {string} before
 */
function wordLength(rest, before) {
  const word = rest.slice(0, rest.search(/\s|$/));
  let end = findLook("next-in-word", word)?.index ?? word.length;
  /** @param {string} sign */
  const closes = (sign) =>
    ",;:".includes(sign) || BRACKETS.some((pair) => pair[1] === sign && before.includes(pair[0]));
  while (end > 0 && closes(word[end - 1])) end--;
  return end;
}
