// Texts as words that are compared by their roots. Twin of src/rank/words.rs and subject.rs.

import { idOf, pair, tokenize } from "../output/tokens.js";
import { vocabulary } from "../settings.js";
import { fold, root, terms } from "../words.js";

/**
 * @typedef {{root: string, id: number, weight: number}} Word
 * @typedef {ReturnType<typeof wordingOf>} Wording
 */

export const SLIGHT = 0.1;
const COMMON = 0.5;

/**
 * @param {string} text
 * @returns {Word[]}
 */
export function wordsOf(text) {
  return tokenize(text).map(({ start, end }) => {
    const word = fold(text.slice(start, end));
    const isSlight = isGrammar(word) || vocabulary.levels.has(idOf(word)) || !/\D/.test(word);
    const bare = root(word);
    const weight = isSlight ? SLIGHT : vocabulary.common.has(word) ? COMMON : 1;
    return { root: bare, id: idOf(bare), weight };
  });
}

/** @param {string} word */
export function isGrammar(word) {
  return vocabulary.filler.has(idOf(word)) || vocabulary.asking.has(idOf(word));
}

/** @type {(word: Word, words: Word[]) => boolean} */
export const isAmong = (word, words) => words.some((other) => other.root === word.root);

/**
 * Each stretch of so many words.
 * @param {Word[]} words
 * @param {number} length
 */
export function runsOf(words, length) {
  return words.slice(length - 1).map((_, at) => words.slice(at, at + length));
}

/** @param {import("../parts.js").Card} card */
export function wordingOf({ text: [title, keys, rest] }) {
  /** @param {Word[]} run */
  const keyOf = (run) => run.reduce((key, word) => pair(key, word.id), 0);
  const every = wordsOf(`${title}\n${keys}\n${rest}`);
  const runs = new Set([1, 2, 3].flatMap((length) => runsOf(every, length).map(keyOf)));
  const [heading, said] = [wordsOf(title.split("\n")[0]), wordsOf(keys)];
  return {
    title: heading,
    heart: heading.filter((word) => word.weight > SLIGHT && isAmong(word, said)),
    keys: new Set(terms(`${title}\n${keys}`).map((term) => term.text)),
    /** @param {Word[]} run */
    has: (run) => runs.has(keyOf(run)),
  };
}

/** @param {string} address */
export function addressName(address) {
  const parts = address.replace(/(?:\.html?|\.md|\/)?[.,;:]*$/, "").split(/[#\/]/);
  return parts[parts.length - 1].replace(/[^A-Za-z0-9]/g, "").toLowerCase();
}
