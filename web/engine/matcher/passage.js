// A stretch of a paste, cleaned and cut into tokens. Twin of src/matcher/passage.rs.

import { numbers, vocabulary } from "../settings.js";
import { values } from "../output/shapes.js";
import { extend, tokenize } from "../output/tokens.js";

/** @typedef {{number: number, text: string, printed?: string, own: boolean}} Line */

/**
 * The number of leading items for which `isBefore` holds.
 * @template T
 * @param {ArrayLike<T>} items
 * @param {(item: T) => boolean} isBefore
 */
export function partitionPoint(items, isBefore) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * @param {number} start
 * @param {number} end
 */
export function positions(start, end) {
  const range = [];
  for (let at = start; at < end; at++) range.push(at);
  return range;
}

/** Here a token's `start` and `end` count from the start of its line. */
export class Passage {
  /**
   * @param {import("../output/read.js").Reading<Line>} reading
   * @param {boolean} opensPaste
   * @param {boolean} closesPaste
   */
  constructor(reading, opensPaste, closesPaste) {
    this.reading = reading;
    this.lines = reading.lines.map((line) => line.given);
    this.opensPaste = opensPaste;
    this.closesPaste = closesPaste;
    /** @type {import("../output/tokens.js").Token[]} */
    this.tokens = [];
    this.firstTokens = [0, ...this.lines.map((line) => tokenize(line.text, this.tokens).length)];
    /** @type {[number, number][][]} */
    this.values = [];
    /** @type {number[]} */
    this.labels = [];
  }

  /**
   * The token of a level like `error:` that `line` has and the line above lacks, or -1.
   * @param {number} line
   */
  newLabel(line) {
    const label = this.label(line);
    return this.tokens[label]?.id === this.tokens[this.label(line - 1)]?.id ? -1 : label;
  }

  /** @param {number} line */
  label(line) {
    const first = this.firstTokens[line];
    const end = Math.min(this.firstTokens[line + 1], first + numbers.paste.neighbours);
    /** @param {number} at */
    const isLabel = (at) =>
      vocabulary.levels.has(this.tokens[at].id) &&
      /[:[\]]/.test(this.lines[line].text.charAt(this.tokens[at].end));
    return (this.labels[line] ??= positions(first, end).find(isLabel) ?? -1);
  }

  /** @param {number} token */
  lineOf(token) {
    return partitionPoint(this.firstTokens, (first) => first <= token) - 1;
  }

  /**
   * The tokens within `lines` lines and `tokens` tokens of `token`.
   * @param {number} token
   * @param {number} lines
   * @param {number} tokens
   */
  around(token, lines, tokens) {
    const line = this.lineOf(token);
    const start = this.firstTokens[Math.max(0, line - lines)];
    const end = this.firstTokens[Math.min(line + lines + 1, this.lines.length)];
    return { start: Math.max(start, token - tokens), end: Math.min(end, token + tokens) };
  }
}

/** The tokens around some anchors. Positions count from `offset` in the passage. */
export class Window {
  /**
   * @param {Passage} passage
   * @param {{start: number, end: number}} range
   */
  constructor(passage, { start, end }) {
    this.passage = passage;
    this.offset = start;
    this.tokens = passage.tokens.slice(start, end);
    this.lines = new Int32Array(end - start);
    this.wordsBefore = new Int32Array(end - start + 1);
    let line = passage.lineOf(start);
    this.tokens.forEach((token, at) => {
      while (passage.firstTokens[line + 1] <= start + at) line++;
      const spans = (passage.values[line] ??= values(passage.lines[line].text));
      const span = spans[partitionPoint(spans, (value) => value[1] <= token.start)];
      this.lines[at] = line;
      this.wordsBefore[at + 1] = this.wordsBefore[at] + Number(!span || span[0] > token.start);
    });
  }

  /** @param {number} at */
  line(at) {
    return this.passage.lines[this.lines[at]];
  }

  /** @param {number} at */
  text(at) {
    return this.line(at).text.slice(this.tokens[at].start, this.tokens[at].end);
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  wordsIn(start, end) {
    return this.wordsBefore[end] - this.wordsBefore[start];
  }

  /** @param {number} at */
  isWord(at) {
    return this.wordsIn(at, at + 1) > 0;
  }

  /** @param {number} at */
  lineStart(at) {
    return Math.max(
      0,
      this.passage.firstTokens[this.lines[at]] - this.offset,
      at - numbers.paste.neighbours,
    );
  }

  /** @param {number} at */
  lineEnd(at) {
    const end = this.passage.firstTokens[this.lines[at] + 1] - this.offset;
    return Math.min(end, this.tokens.length, at + numbers.paste.neighbours);
  }

  /** @param {number} at */
  before(at) {
    return this.line(at).text.slice(0, this.tokens[at].start);
  }

  /** @param {number} at */
  after(at) {
    return this.line(at).text.slice(this.tokens[at].end);
  }

  /**
   * @param {number} first
   * @param {number} second
   */
  between(first, second) {
    return this.line(first).text.slice(this.tokens[first].end, this.tokens[second].start);
  }

  /**
   * The text from one token to another of its line, with both.
   * @param {number} first
   * @param {number} last
   */
  spanning(first, last) {
    return this.line(first).text.slice(this.tokens[first].start, this.tokens[last].end);
  }

  /**
   * The id of this token and the next as one word, if a terminal may have broken it there.
   * @param {number} at
   */
  rejoined(at) {
    if (this.lines[at + 1] !== this.lines[at] + 1 || this.after(at)) return undefined;
    const { text } = this.line(at);
    const lead = this.before(at + 1);
    const isQuoting = text.startsWith(">") && /^[> ]+$/.test(lead) && text.startsWith(lead);
    const least = numbers.paste.narrowestTerminal;
    const isBroken = (!lead || isQuoting) && [...text.slice(0, 2 * least)].length >= least;
    return isBroken ? extend(this.tokens[at].id, this.text(at + 1)) : undefined;
  }
}
