// Ranks entries by their words, as src/fulltext/query.rs does, from the postings of src/site/browser_index/terms.rs.

import { partitionPoint } from "./matcher/passage.js";
import { ids, pair } from "./output/tokens.js";
import { limits, ranking, vocabulary } from "./settings.js";
import { terms } from "./words.js";

/**
 * @import { Index } from "./parts.js"
 * @typedef {[string, string, number[]]} Row A term, its stem if that differs, and its postings.
 * @typedef {{text: string, isTyped: boolean, isOpen: boolean, isFiller: boolean}} QueryWord
 */

const LONGEST_ENDING = 4;
/** People open a question with one of these, and programs seldom an error. */
const ASKING = /^(?:why|how|what|when|where|which|my|i|is|does|do|should)$/;

/** @param {string} query */
export function isTyped(query) {
  return !query.includes("\n") && query.trim().split(/\s+/).length <= ranking.typedWords;
}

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
 * @returns {Promise<Row[]>}
 */
async function rowsNear(index, prefix, word, list = "terms") {
  /** @type {string[]} */
  const firsts = await index.part(list);
  /** @param {string} term */
  const partOf = (term) => Math.max(0, partitionPoint(firsts, (first) => first <= term) - 1);
  const most = index.manifest.oneFile ? Infinity : limits.partsPerWord;
  const from = Math.max(partOf(prefix), partOf(word) - most / 2);
  const numbers = firsts
    .map((_, number) => number)
    .slice(from, Math.min(partOf(prefix + "\uffff") + 1, from + most));
  return (await Promise.all(numbers.map((number) => index.part(list[0] + number)))).flat();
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
 * There is no stemmer here, so a word that the book lacks takes the longest of the book's stems
 * that it extends by an English ending.
 * @param {string} word
 * @param {Row[]} rows
 */
function guessStem(word, rows) {
  /** @param {string} stem */
  const isExtended = (stem) => {
    const root = stem.replace(/(?<=...)[ie]$/, "");
    const ending = /^(?:.?(?:ed|ing)|[ei]?e?s|l?y|e|a?t?ions?|ments?|)$/;
    return word.startsWith(root) && ending.test(word.slice(root.length));
  };
  const stems = rows.map(stemOf).filter(isExtended);
  return stems.sort((a, b) => b.length - a.length)[0];
}

/**
 * The terms that a query's word stands for, and how fully.
 * @param {Index} index
 * @param {QueryWord} word
 * @returns {Promise<[Row, number][]>}
 */
async function forms(index, { text, isTyped, isOpen }) {
  const inflects = isWordlike(text) && text.length >= ranking.stemLetters;
  const start = inflects ? text.slice(0, ranking.stemLetters) : text;
  // An ending is short, so a large book need not give the parts that share only the first letters.
  const isNarrow = inflects && !index.manifest.oneFile;
  const fetched = isNarrow
    ? text.slice(0, Math.max(start.length, text.length - LONGEST_ENDING))
    : start;
  const rows = (await rowsNear(index, fetched, text)).filter((row) => row[0].startsWith(start));
  const exact = rows.find((row) => row[0] === text);
  const stem = exact ? stemOf(exact) : guessStem(text, rows);
  /** @param {Row} row */
  const share = (row) => {
    if (row === exact) return 1;
    if (inflects && stemOf(row) === stem) return ranking.sameStem;
    return isOpen && text.length > 1 && row[0].startsWith(text) ? ranking.prefix : 0;
  };
  const found = rows.filter(share).sort((a, b) => share(b) - share(a) || a[0].length - b[0].length);
  if (found.length || !isTyped || !isWordlike(text) || text.length < ranking.typoLetters)
    return found.slice(0, ranking.mostForms).map((row) => [row, share(row)]);
  return (await slips(index, text)).map((row) => [row, ranking.typo]);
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
  const rowOf = async (term) =>
    (await rowsNear(index, term, term)).filter((row) => row[0] === term);
  return (await Promise.all([...meant].sort().slice(0, ranking.mostForms).map(rowOf))).flat();
}

/**
 * @param {Index} index
 * @param {string} query
 * @returns {QueryWord[]}
 */
function queryWords(index, query) {
  const typed = isTyped(query);
  const ends = new Map(terms(query).map((term) => [term.text, term.end]));
  const words = [...ends].slice(0, ranking.mostWords).map(([text, end]) => ({
    text,
    isTyped: typed,
    isOpen: typed && end === query.length,
    isFiller: isWordlike(text) && ids(text).every((id) => vocabulary.filler.has(id)),
  }));
  if (typed || index.manifest.oneFile) return words;
  // Each word is a download in a large book, so only the longest of a paste are used there.
  return words
    .filter((word) => !/[0-9]/.test(word.text))
    .sort((a, b) => b.text.length - a.text.length)
    .slice(0, limits.pastedWords);
}

/**
 * The best entries, the terms of the book that the query stood for, and whether the query was
 * typed and the best entry answers it.
 * @param {Index} index
 * @param {string} query
 */
export async function search(index, query) {
  const words = queryWords(index, query);
  const formsOfWords = await Promise.all(words.map((word) => forms(index, word)));
  /** @type {Map<number, {entry: number, score: number, rarity: number, words: number, meant: number, telling: number, pairs: number}>} */
  const totals = new Map();
  /** @type {Set<string>} */
  const marked = new Set();
  for (const [at, { text, isFiller }] of words.entries()) {
    const tells = !isFiller && /\p{Alphabetic}/u.test(text) && !vocabulary.common.has(text);
    const impacts = bestImpacts(formsOfWords[at]);
    const having = Math.max(impacts.size, 1);
    let rarity = Math.log(1 + (index.manifest.entries - having + 0.5) / (having + 0.5));
    if (isFiller) rarity *= ranking.filler;
    else for (const [[term]] of formsOfWords[at]) marked.add(term);
    for (const [entry, impact] of impacts) {
      const total = totals.get(entry) ?? {
        entry,
        score: 0,
        rarity: 0,
        words: 0,
        meant: 0,
        telling: 0,
        pairs: 0,
      };
      total.score += impact * rarity;
      total.rarity += rarity;
      total.words += Number(!isFiller);
      total.meant += Number(!isFiller && !ASKING.test(text));
      total.telling += Number(tells);
      totals.set(entry, total);
    }
  }
  const ranked = [...totals.values()]
    .map((total) => ({ ...total, score: total.score * total.rarity }))
    .sort((a, b) => b.score - a.score || a.entry - b.entry)
    .slice(0, ranking.reread);

  const phrase = pairs(query);
  if (phrase.size) {
    const cards = await Promise.all(ranked.map(({ entry }) => index.card(entry)));
    for (const [at, total] of ranked.entries()) {
      const theirs = pairs(cards[at].text.join("\n"));
      total.pairs = [...phrase].filter((key) => theirs.has(key)).length;
      const share = total.pairs / phrase.size;
      total.score *= 1 + ranking.phraseGain * share * share;
    }
    ranked.sort((a, b) => b.score - a.score);
  }
  const wanted = words.filter((word) => !word.isFiller).length;
  /** @param {{words: number}} total */
  const hasAll = (total) => isTyped(query) && total.words === wanted;
  /** @param {{telling: number, pairs: number}} total */
  const isTelling = ({ telling, pairs }) =>
    isTyped(query)
      ? telling > 0 || wanted <= ranking.fewWords
      : telling >= ranking.tellingWords || (telling > 0 && pairs >= ranking.tellingPairs);
  const kept = ranked.filter(
    (total) =>
      hasAll(total) || (total.score >= ranked[0].score * ranking.leastShare && isTelling(total)),
  );
  // A question has words that no entry needs.
  const isQuestion = isTyped(query) && (/[?？]\s*$/.test(query) || ASKING.test(words[0]?.text));
  const meant = words.filter((word) => !word.isFiller && !ASKING.test(word.text)).length;
  /** @param {{meant: number}} total */
  const hasMost = (total) =>
    isQuestion && total.meant > 0 && total.meant >= Math.max(meant / 2, Math.min(meant, 2));
  return {
    entries: kept.map((total) => total.entry),
    isFound: kept.slice(0, 1).some((best) => hasAll(best) || hasMost(best)),
    terms: marked,
  };
}

/** @param {[Row, number][]} rows */
function bestImpacts(rows) {
  /** @type {Map<number, number>} */
  const best = new Map();
  for (const [[, , postings], share] of rows) {
    for (let at = 0, entry = 0; at < postings.length; at += 2) {
      entry += postings[at];
      best.set(entry, Math.max(best.get(entry) ?? 0, postings[at + 1] * share));
    }
  }
  return best;
}

/** @param {string} text */
function pairs(text) {
  const all = ids(text);
  return new Set(all.slice(1).map((id, at) => pair(all[at], id)));
}
