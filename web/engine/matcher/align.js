// Lines up a message's words with a paste's, in order. Twin of src/matcher/align.rs.

import { leastWeight } from "./judge/judge.js";
import { weight } from "./pattern.js";
import { limits, numbers } from "../settings.js";

/**
 * @import { Window } from "./passage.js"
 * @import { Pattern } from "./pattern.js"
 * @typedef {{word: number, start: number, end: number}} Hit
 * @typedef {Hit & {score: number, previous: Point | undefined}} Point
 */

/** Only bounds the memory of one alignment. */
const MOST_HITS = 1 << 20;

/** @param {number[]} values */
function runningTotal(values) {
  let total = 0;
  return [0, ...values.map((value) => (total += value))];
}

export class Aligner {
  /** @param {Pattern} pattern */
  constructor(pattern) {
    this.pattern = pattern;
    /** @type {Map<number | undefined, number[]>} */
    this.positions = new Map();
    pattern.words.forEach(({ id }, at) =>
      this.positions.set(id, [at, ...(this.positions.get(id) ?? [])].slice(-limits.wordRepeats)),
    );
    this.weightBefore = runningTotal(pattern.words.map((word) => word.weight));
    this.varyingBefore = runningTotal(pattern.gaps.map((gap) => Number(gap.varies)));
    this.breaksBefore = runningTotal(pattern.gaps.map((gap) => Number(gap.breaksLine)));
  }

  /** How far from an anchor the message can reach, however it is wrapped. */
  reach() {
    const { words, gaps } = this.pattern;
    const { align } = numbers;
    const breaks = gaps.reduce((sum, { text }) => sum + text.split("\n").length - 1, 0);
    const lines = 1 + Math.floor(words.length / align.wordsPerLine) + breaks * align.linesPerBreak;
    return { lines, tokens: align.skippedTokens + words.length };
  }

  mostTokens() {
    const repeats = [...this.positions.values()].map((places) => places.length);
    return Math.floor(MOST_HITS / Math.max(1, ...repeats));
  }

  /**
   * The best alignments that share no token, best first.
   * @param {Window} window
   */
  chains(window) {
    const { perWeight } = numbers.align;
    const half = Math.floor((weight(this.pattern.words) * perWeight) / 2);
    const least = Math.min(half, numbers.near.evidence * perWeight);
    const ends = this.points(window).filter((point) => point.score >= least);
    const taken = new Uint8Array(window.tokens.length);
    /** @type {Hit[][]} */
    const chains = [];
    for (const end of ends.sort((a, b) => b.score - a.score)) {
      /** @type {Hit[]} */
      const chain = [];
      /** @type {Point | undefined} */
      let point = end;
      for (; point && !taken[point.start]; point = point.previous) chain.push(point);
      for (const hit of chain) taken[hit.start] = 1;
      if (chain.length) chains.push(this.withoutStrays(chain.reverse(), window));
    }
    const lightest = leastWeight(this.pattern);
    return chains.filter((chain) => this.weightOf(chain) >= lightest);
  }

  /** @param {Hit[]} hits */
  weightOf(hits) {
    return weight(hits.map((hit) => this.pattern.words[hit.word]));
  }

  /**
   * Whether the paste has the word only as a part of a name, where the message has it between spaces.
   * @param {Hit} hit
   * @param {Window} window
   */
  isInsideName({ word, start, end }, window) {
    const { words, gaps, kind } = this.pattern;
    /** @type {(left: number, gap: number) => boolean} */
    const joins = (left, gap) => {
      if (window.lines[left + 1] !== window.lines[left]) return false;
      const joint = window.between(left, left + 1);
      const isInner = gap > 0 && gap < words.length;
      return joint === "_" || ((joint === "/" || joint === ".") && isInner && !window.isWord(left));
    };
    return (
      kind !== "literal" &&
      ((" \n".includes(gaps[word].text.slice(-1)) && start > 0 && joins(start - 1, word)) ||
        (" \n".includes(gaps[word + 1].text.charAt(0)) && joins(end - 1, word + 1)))
    );
  }

  /**
   * Whether it repeats the label before it, where the message has a value.
   * @param {Hit} hit
   * @param {Window} window
   */
  opensValue({ word, start }, window) {
    const { varies, text } = this.pattern.gaps[word + 1];
    return (
      varies &&
      text.startsWith(":") &&
      window.tokens[start - 1]?.id === window.tokens[start].id &&
      window.lines[start - 1] === window.lines[start] &&
      window.between(start - 1, start) === ": "
    );
  }

  /**
   * Whether one line of the message would be put together from two statements of the paste.
   * @param {Hit} from
   * @param {Hit} to
   * @param {Window} window
   */
  stitches(from, to, window) {
    if (this.breaksBefore[to.word + 1] > this.breaksBefore[from.word + 1]) return false;
    for (let line = window.lines[from.end - 1] + 1; line <= window.lines[to.start]; line++) {
      const label = window.passage.newLabel(line);
      if (label >= 0 && label < window.offset + to.start) return true;
    }
    return false;
  }

  /** @param {Window} window */
  points(window) {
    /** @type {Point[]} */
    const points = [];
    /** @type {Point[][]} */
    const kept = this.pattern.words.map(() => []);
    /** @type {(id: number | undefined, start: number, end: number) => void} */
    const visit = (id, start, end) => {
      for (const word of this.positions.get(id) ?? []) {
        const hit = { word, start, end };
        if (this.isInsideName(hit, window) || this.opensValue(hit, window)) continue;
        const point = this.bestPoint(
          { word, start, end, score: 0, previous: undefined },
          kept,
          window,
        );
        const best = kept[word][0];
        const holdsUp =
          best && best.score - numbers.align.expected * (start - best.start) > point.score;
        kept[word] = holdsUp ? [best, point] : [point];
        points.push(point);
      }
    };
    window.tokens.forEach((token, start) => {
      visit(token.id, start, start + 1);
      visit(window.rejoined(start), start, start + 2);
    });
    return points;
  }

  /**
   * @param {Point} point
   * @param {Point[][]} kept For each word of the message, its best point so far and its latest.
   * @param {Window} window
   */
  bestPoint(point, kept, window) {
    for (
      let word = point.word - 1;
      word >= Math.max(0, point.word - numbers.align.skippedWords);
      word--
    ) {
      for (const before of kept[word]) {
        const skipped = point.start - before.end;
        if (before.score <= point.score || skipped < 0 || skipped > numbers.align.skippedTokens)
          continue;
        if (this.stitches(before, point, window)) continue;
        const linked = before.score - this.gapCost(before, point, window);
        if (linked > point.score) [point.score, point.previous] = [linked, before];
      }
    }
    point.score += numbers.align.perWeight * this.pattern.words[point.word].weight;
    return point;
  }

  /**
   * @param {Hit} from
   * @param {Hit} to
   * @param {Window} window
   */
  gapCost(from, to, window) {
    const missing = this.weightBefore[to.word] - this.weightBefore[from.word + 1];
    const varies = this.varyingBefore[to.word + 1] > this.varyingBefore[from.word + 1];
    const breaks = this.breaksBefore[to.word + 1] > this.breaksBefore[from.word + 1];
    const tokens = to.start - from.end;
    const lines = window.lines[to.start] - window.lines[from.end - 1];
    const { align } = numbers;
    /** @param {boolean} hasRoom */
    const cost = (hasRoom) => (hasRoom ? align.expected : align.unexpected);
    const isValue = varies && lines === 0 && missing === 0;
    const words = isValue ? 0 : window.wordsIn(from.end, to.start);
    return (
      (missing > 0 ? align.unexpected : Math.min(tokens, 1)) +
      align.perSkippedWeight * missing +
      words * cost(varies || breaks || lines > 0) +
      lines * cost(breaks)
    );
  }

  /**
   * Drops a word or two at either end that only happen to stand on a nearby line.
   * @param {Hit[]} chain
   * @param {Window} window
   */
  withoutStrays(chain, window) {
    /** @type {(hit: Hit, at: number) => boolean} */
    const followsLeap = (hit, at) =>
      at > 0 &&
      hit.word > chain[at - 1].word + 1 &&
      window.lines[hit.start] > window.lines[chain[at - 1].start];
    /** @param {Hit[]} hits */
    const isLight = (hits) => this.weightOf(hits) < numbers.align.stray;
    for (let at; (at = chain.findLastIndex(followsLeap)) > 0 && isLight(chain.slice(at));)
      chain = chain.slice(0, at);
    for (let at; (at = chain.findIndex(followsLeap)) > 0 && isLight(chain.slice(0, at));)
      chain = chain.slice(at);
    return chain;
  }
}
