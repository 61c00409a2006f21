// The entries that have a word, as in src/fulltext/query.rs, from the postings of src/site/browser_index/terms.rs.

import { partitionPoint } from "./matcher/passage.js";
import { forms, limits } from "./settings.js";
import { root } from "./words.js";

/**
 * @import { Index } from "./parts.js"
 * @typedef {[string, string, number[]]} Row A term, its stem if that differs, and its postings.
 * @typedef {{text: string, isTyped: boolean, isOpen: boolean}} QueryWord
 * @typedef {Awaited<ReturnType<typeof postingsOf>>} Postings
 */

const LONGEST_ENDING = 4;

/** @param {string} word */
function isWordlike(word) {
  return word.search(/^\p{Alphabetic}+$/u) === 0;
}

/**
 * The rows of the parts that hold terms from `prefix` on. A large book gives only the few parts
 * nearest to `word`.
 * @param {Index} index
 * @param {string} prefix
 * @param {string} word
 * @param {"terms" | "endings"} list The second has only words, spelt backwards.
 * @param {number} few
 * @returns {Promise<Row[]>}
 */
async function rowsNear(index, prefix, word, list = "terms", few = limits.partsPerWord) {
  /** @type {string[]} */
  const firsts = await index.part(list);
  /** @param {string} term */
  const partOf = (term) => Math.max(0, partitionPoint(firsts, (first) => first <= term) - 1);
  const most = index.manifest.oneFile ? Infinity : few;
  const from = Math.max(partOf(prefix), partOf(word) - Math.floor(most / 2));
  const numbers = firsts
    .map((_, number) => number)
    .slice(from, Math.min(partOf(prefix + "\uffff") + 1, from + most));
  return (await Promise.all(numbers.map((number) => index.part(list[0] + number)))).flat();
}

/**
 * The rows of the part that has this term, if the book has it.
 * @param {Index} index
 * @param {string} term
 */
function rowsWith(index, term) {
  const key = index.manifest.hasRoots ? root(term) : term;
  return rowsNear(index, key, key, "terms", 1);
}

/**
 * One letter more, less, changed, or swapped with the next.
 * @param {string} a
 * @param {string} b
 */
function isSlip(a, b) {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const [ours, theirs] = [a.slice(at), b.slice(at)];
  const swapped = ours.charAt(1) + ours.charAt(0) + ours.slice(2);
  return (
    a !== b &&
    (ours.slice(1) === theirs.slice(1) ||
      ours.slice(1) === theirs ||
      ours === theirs.slice(1) ||
      swapped === theirs)
  );
}

/** @param {Row} row */
function stemOf(row) {
  return row[1] || row[0];
}

/**
 * The rows of the terms that a word stands for.
 * @param {Index} index
 * @param {QueryWord} word
 */
async function formsOf(index, { text, isTyped, isOpen }) {
  const inflects = isWordlike(text) && text.length >= forms.stemLetters;
  const start = inflects ? text.slice(0, forms.stemLetters) : text;
  const { hasRoots, oneFile } = index.manifest;
  const kept = text.slice(0, -LONGEST_ENDING);
  // A large book need not give the parts that share only the first letters.
  const fetched = kept.length > start.length && !oneFile ? kept : start;
  const near = await (hasRoots && !isOpen ? rowsWith(index, text) : rowsNear(index, fetched, text));
  const rows = near.filter(([term]) => term.startsWith(start));
  const stem = hasRoots ? root(text) : stemAmong(rows, text, kept);
  const found = rows.filter(
    (row) =>
      row[0] === text ||
      (inflects && stemOf(row) === stem) ||
      (isOpen && text.length > 1 && row[0].startsWith(text)),
  );
  found.sort(([a], [b]) => Number(a !== text) - Number(b !== text) || a.length - b.length);
  const mayBeSlip = isTyped && isWordlike(text) && text.length >= forms.typoLetters;
  return found.length || !mayBeSlip ? found.slice(0, forms.most) : slips(index, text);
}

/**
 * The stemmers of other languages are not here, so a word that the book lacks takes the longest of
 * the book's stems that it starts with.
 * @param {Row[]} rows
 * @param {string} word
 * @param {string} kept What no ending takes.
 */
function stemAmong(rows, word, kept) {
  const exact = rows.find(([term]) => term === word);
  if (exact) return stemOf(exact);
  const stems = rows.map(stemOf).filter((stem) => word.startsWith(stem) && stem.startsWith(kept));
  return stems.sort((a, b) => b.length - a.length)[0];
}

/** @param {string} word */
function backwards(word) {
  return [...word].reverse().join("");
}

/**
 * The rows of the words that `text` may be a slip for. A slip leaves a word's start or its end as it was.
 * @param {Index} index
 * @param {string} text
 */
async function slips(index, text) {
  const [sameStart, sameEnd] = await Promise.all([
    rowsNear(index, "", text),
    index.manifest.oneFile ? [] : rowsNear(index, "", backwards(text), "endings"),
  ]);
  const near = [...sameStart.map(([term]) => term), ...sameEnd.map(([term]) => backwards(term))];
  const meant = new Set(near.filter((term) => isSlip(term, text) && isWordlike(term)));
  /** @param {string} term */
  const rowOf = async (term) => (await rowsWith(index, term)).filter((row) => row[0] === term);
  return (await Promise.all([...meant].sort().slice(0, forms.most).map(rowOf))).flat();
}

/**
 * @param {Index} index
 * @param {QueryWord} word
 */
export async function postingsOf(index, word) {
  const rows = await formsOf(index, word);
  /** @type {Map<number, number>} */
  const impacts = new Map();
  for (const [term, , postings] of rows) {
    const share = term === word.text ? 1 : forms.other;
    for (let at = 0, entry = 0; at < postings.length; at += 2) {
      entry += postings[at];
      impacts.set(entry, Math.max(impacts.get(entry) ?? 0, postings[at + 1] * share));
    }
  }
  /** @param {number} having */
  const inverse = (having) =>
    Math.log(1 + (index.manifest.entries - having + 0.5) / (having + 0.5));
  const rarity = inverse(Math.max(impacts.size, 1)) / inverse(1);
  return { word: word.text, forms: rows.map(([term]) => term), impacts, rarity };
}
