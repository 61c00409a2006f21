// A compiled message, as src/matcher/pattern.rs describes it and src/site/browser_index/patterns.rs packs it.

import { positions } from "./passage.js";
import { numbers } from "../settings.js";
import { Boundary } from "../output/shapes.js";
import { idOf, pair } from "../output/tokens.js";

/**
 * @typedef {{text: string, id: number, weight: number, stock: boolean, own: boolean}} Word
 * @typedef {{ids: number[], weight: number, need: number, affix: string}} Example
 * @typedef {{text: string, boundary: number, holes: string[], examples: Example[], quoted: boolean, varies: boolean, breaksLine: boolean}} Gap
 * @typedef {"message" | "literal" | "code" | "transcript" | "excerpt"} PatternKind
 * @typedef {ReturnType<typeof unpack>} Pattern
 * @typedef {[string, number, string[], [number[], number, number, string][], number]} PackedGap
 * @typedef {{w: string, t: number[], g: (0 | PackedGap)[], k: PatternKind, s: number, c: [number, number][], r: string, code?: string, with?: number[][], unless?: number[][], language?: string}} PackedPattern
 */

export const HOLE = "\x01";
/** What it means if a paste has another value than the example. */
export const Need = { free: 0, identifying: 1, subject: 2 };

/** @param {PackedPattern} packed */
export function unpack(packed) {
  const typed = packed.w.split(" ");
  /** @type {Word[]} */
  const words = packed.t.map((bits, at) => {
    const [text, id] = typed[at].split("/");
    return {
      text,
      id: id ? Number(id) : idOf(text),
      weight: bits >> 2,
      stock: !!(bits & 2),
      own: !!(bits & 1),
    };
  });
  const gaps = packed.g.map((gap) => unpackGap(gap || [" ", 0, [], [], 0]));
  const deciding = packed.c.map(([start, end]) => ({ start, end }));
  return {
    words,
    gaps,
    kind: packed.k,
    source: packed.s,
    core: deciding[0],
    deciding,
    reports: packed.r,
    code: packed.code ?? null,
    with: packed.with ?? [],
    unless: packed.unless ?? [],
    language: packed.language,
    hasLines: gaps.some((gap) => gap.breaksLine),
  };
}

/**
 * @param {PackedGap} packed
 * @returns {Gap}
 */
function unpackGap([text, boundary, holes, packedExamples, quoted]) {
  const examples = packedExamples.map(([ids, weight, need, affix]) => ({
    ids,
    weight,
    need,
    affix,
  }));
  return {
    text,
    boundary,
    holes,
    examples,
    quoted: quoted > 0,
    varies: holes.length + examples.length > 0,
    breaksLine: text.includes("\n"),
  };
}

/**
 * The keys of adjacent words that have no value between them.
 * @param {Pattern} pattern
 */
export function pairsOf({ words, gaps }) {
  return words.flatMap(({ id }, at) =>
    at && !gaps[at].varies ? [pair(words[at - 1].id, id)] : [],
  );
}

/** @param {{weight: number}[]} words */
export function weight(words) {
  return words.reduce((sum, word) => sum + word.weight, 0);
}

/** @param {Word} word */
export function hasSubstance(word) {
  return word.weight > numbers.slightWord;
}

/**
 * Whether a word is in the sentence that says what went wrong.
 * @param {Pattern} pattern
 * @param {number} word
 */
export function inCore({ core }, word) {
  return core.start <= word && word < core.end;
}

/**
 * Whether it is in any sentence that may be that one.
 * @param {Pattern} pattern
 * @param {number} word
 */
export function decides({ deciding }, word) {
  return deciding.some(({ start, end }) => start <= word && word < end);
}

/**
 * The words of substance in the last clause of an error like `context: context: reason`.
 * @param {Pattern} pattern
 */
export function reasonOf({ words, gaps, core }) {
  const all = positions(core.start, core.end);
  const starts = all
    .slice(1)
    .filter((at) => gaps[at].boundary === Boundary.clause && hasSubstance(words[at - 1]));
  if (starts.length + 1 < numbers.claim.chainClauses) return [];
  return all.filter((at) => at >= starts[starts.length - 1] && hasSubstance(words[at]));
}

/**
 * A colon leads on, whatever lines follow it.
 * @param {Gap} gap
 */
export function endsSentence(gap) {
  return gap.boundary === Boundary.sentence && !gap.text.startsWith(":");
}
