// What a reader gave, as the ranker reads it. Twin of src/rank/input.rs.

import { isStrong } from "../output/kinds.js";
import { limits, vocabulary } from "../settings.js";
import { root, terms } from "../words.js";
import { isGrammar } from "./words.js";

/**
 * @import { QueryWord } from "../fulltext.js"
 * @typedef {{number: number, text: string, isFailure: boolean}} InputLine
 * @typedef {{line: number, text: string, position: number, kind: string}} Unexplained
 * @typedef {ReturnType<typeof inputOf>} Input
 */

const FIRST_PERSON = /(?:^| )(?:I|I'm|I've|[Mm]y|[Oo]ur) [a-zA-Z]/;
const LOOKS_PRINTED = /[:\/`]| ['"[]|\.$/;

/** @param {InputLine[]} lines */
export function isQuestion(lines) {
  if (lines.length !== 1) return false;
  const [{ number, text, isFailure }] = lines;
  return (number === 1 || !isFailure) && (text.includes("?") || !LOOKS_PRINTED.test(text));
}

/**
 * @param {InputLine[]} digest
 * @param {Unexplained[]} errors
 * @param {InputLine[]} more
 */
export function inputOf(digest, errors, more) {
  const told = errors.map(({ line, text, position }) => ({
    number: line,
    text: text.split("\n")[position] ?? "",
    isFailure: true,
  }));
  const lines = [...digest];
  for (const line of [...told, ...more])
    if (!lines.some((known) => known.number === line.number)) lines.push(line);
  lines.sort((a, b) => a.number - b.number);
  const numbered = lines.filter((line) => line.number === told[0]?.number);
  /** @type {InputLine | undefined} */
  const error = numbered.find((line) => line.text.endsWith(told[0].text)) ?? numbered[0];
  const isAsked = isQuestion(digest) && !errors.some(({ kind }) => isStrong(kind));
  const isTold = !errors.length && digest.some(({ text }) => FIRST_PERSON.test(text));
  return {
    lines,
    error,
    errors: errors.map(({ line }) => line),
    isQuestion: isAsked,
    isTold,
  };
}

/**
 * @param {Input} input
 * @param {number} entries How many the book has.
 * @returns {QueryWord[]}
 */
export function queryWords({ lines, error, isQuestion }, entries) {
  const isTyped = isQuestion && lines[0].text.trim().split(/\s+/).length <= limits.typedWords;
  /** @param {InputLine} line */
  const placeOf = (line) => (line === error || line === lines[0] ? 0 : 2 - Number(line.isFailure));
  /** @type {Map<string, QueryWord & {place: number}>} */
  const byRoot = new Map();
  for (const line of [...lines].sort((a, b) => placeOf(a) - placeOf(b))) {
    for (const { text, end } of terms(line.text)) {
      const isOpen = isTyped && end === line.text.length;
      if (!byRoot.has(root(text)))
        byRoot.set(root(text), { text, isTyped, isOpen, place: placeOf(line) });
    }
  }
  const words = [...byRoot.values()].filter((word) => !isGrammar(word.text));
  if (entries <= limits.smallBookEntries) return words.slice(0, limits.queryWords);
  /** @param {QueryWord} word */
  const commonness = (word) => Number(vocabulary.common.has(word.text));
  return words
    .filter((word) => isTyped || /^\D*$|^[a-z]{1,6}-?[0-9]{3,}$/.test(word.text))
    .sort(
      (a, b) =>
        a.place - b.place ||
        commonness(a) - commonness(b) ||
        [...b.text].length - [...a.text].length,
    )
    .slice(0, limits.largeBookWords);
}
