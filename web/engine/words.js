// Cuts text into search terms. Twin of src/fulltext/words.rs, and of `root` in stemmer.rs.

import { UNSPACED } from "./output/tokens.js";
import { limits, vocabulary } from "./settings.js";

/** @typedef {{text: string, start: number, end: number}} Term */

const ROOT_LETTERS = 3;
const LETTER = `(?:(?![${UNSPACED}])[\\p{Alphabetic}\\p{N}\\p{M}])`;
const WORD = `(?:[A-Za-z](?:\\+\\+|#)|${LETTER}+(?:(?:\\+\\+|#)(?!${LETTER}))?)`;
const WORDS = new RegExp(WORD, "gu");
const PIECE = new RegExp(
  `(${WORD}(?:(?:__?|\\.|-|::|\\xad)${WORD})*)|[${UNSPACED}](?=([${UNSPACED}])?)`,
  "gu",
);
const OPTION_MARK = new RegExp(`(?<!${LETTER}|[.)-])(?:--|-|\\.)$`, "u");
const HUMP = /(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z].)/;

/** @param {string} word */
export function fold(word) {
  const bare = word
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]|\xad/g, "")
    .normalize("NFC");
  return [...bare]
    .slice(0, limits.termCharacters)
    .map((letter) => letter.toLowerCase())
    .join("");
}

/**
 * What the forms of an English word start with.
 * @param {string} word
 */
export function root(word) {
  if (/[^a-z]/.test(word)) return word;
  const bare = vocabulary.suffixes.reduce((rest, endings) => {
    const lost = endings.find(
      (one) => rest.endsWith(one) && rest.length - one.length >= ROOT_LETTERS,
    );
    return lost ? rest.slice(0, -lost.length) : rest;
  }, word);
  return bare.length > ROOT_LETTERS && bare.at(-1) === bare.at(-2) ? bare.slice(0, -1) : bare;
}

/** @param {string} text */
export function terms(text) {
  /** @type {Term[]} */
  const found = [];
  /** @type {(start: number, end: number) => void} */
  const add = (start, end) => void found.push({ text: fold(text.slice(start, end)), start, end });
  for (const { 0: piece, 1: identifier, 2: nextCharacter, index: start } of text.matchAll(PIECE)) {
    const end = start + piece.length;
    if (!identifier) {
      add(start, end);
      if (nextCharacter) add(start, end + nextCharacter.length);
      continue;
    }
    const words = [...identifier.matchAll(WORDS)];
    for (const { 0: word, index } of words) {
      const humps = word.split(HUMP);
      let at = start + index;
      for (const hump of humps) add(at, (at += hump.length));
      if (humps.length > 1) add(start + index, at);
    }
    if (words.length > 1) add(start, end);
    const lead = OPTION_MARK.exec(text.slice(Math.max(0, start - 3), start));
    if (lead) add(start - lead[0].length, end);
  }
  return found;
}
