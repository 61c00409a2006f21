// The text that a paste has in one gap of a message, and whether it is certainly all of it.
// Twin of src/matcher/values/gaps.rs.

import { trimEnd } from "../../output/clean.js";
import { positions } from "../passage.js";
import { limits, numbers } from "../../settings.js";
import { Margin } from "./margin.js";

/**
 * @import { Hit } from "../align.js"
 * @import { Window } from "../passage.js"
 * @import { Pattern } from "../pattern.js"
 * @typedef {{text: string, isSure: boolean}} Filling
 */

const SPACES = " \t\n";

/** @param {string} text */
export function chunks(text) {
  return text.match(/[^ \t\n]+/g) ?? [];
}

/** @param {string} text */
function clipped(text) {
  const most = 10 * limits.valueBytes;
  return text.length <= most ? text : [...text.slice(0, 2 * most)].slice(0, most).join("");
}

/** @param {string} text */
function opensWithSpace(text) {
  return text.search(/^[ \t\n]/) === 0;
}

/**
 * What stands before the last `count` chunks of `text`.
 * @param {string} text
 * @param {number} count
 */
function beforeLast(text, count) {
  let prefix = text;
  for (let taken = 0; taken < count; taken++) {
    prefix = trimEnd(prefix, SPACES);
    prefix = prefix.slice(
      0,
      Math.max(...[...SPACES].map((space) => prefix.lastIndexOf(space))) + 1,
    );
  }
  return prefix;
}

/**
 * Whether the next field of a CSV record may touch a value that ends its line.
 * @param {string} text
 * @param {string} expected
 */
function hasField(text, expected) {
  return text.split(",").length > expected.split(",").length;
}

export class GapReader {
  /**
   * @param {Pattern} pattern
   * @param {Hit[]} chain
   * @param {Window} window
   */
  constructor(pattern, chain, window) {
    this.pattern = pattern;
    this.chain = chain;
    this.window = window;
    const before = window.before(chain[0].start);
    const own = pattern.gaps[chain[0].word].text.split("\n").at(-1) ?? "";
    const prefix = before.endsWith(own)
      ? before.slice(0, before.length - own.length)
      : beforeLast(before, chunks(own).length);
    this.margin = new Margin(prefix, window.passage);
  }

  /** Before the first word, if whatever is before that looks like a prefix. */
  leading() {
    const first = this.chain[0].start;
    const before = this.window.before(first);
    const prefix = beforeLast(before, chunks(this.pattern.gaps[0].text).length);
    const text = before.slice(prefix.length);
    const trimmed = trimEnd(prefix, " ");
    const last = trimmed.slice(trimmed.lastIndexOf(" ") + 1);
    const isPrefix = /^$|[:\]|>]$|[0-9]:[0-9]/.test(last);
    const line = this.window.lines[first];
    const mayBeCut = !prefix && line > 0 && this.margin.mayGoOnInto(line);
    const hasPrefix = /^[0-9]+-|^[^ ]*[:=,][^ ]/.test(text);
    return {
      text: isPrefix ? text : before,
      isSure: !mayBeCut && !hasPrefix && this.isApart(0, text) && this.isFirm(0),
    };
  }

  /**
   * Between the hit at `at` and the one before it.
   * @param {number} at
   */
  inner(at) {
    const { window, margin } = this;
    const from = this.chain[at - 1].end - 1;
    const to = this.chain[at].start;
    const isOneLine = window.lines[from] === window.lines[to];
    let text = isOneLine ? window.between(from, to) : margin.closed(window.after(from));
    let isSure = this.isFirm(at - 1) && this.isFirm(at);
    if (!isOneLine) {
      const between = positions(window.lines[from] + 1, window.lines[to]);
      const last = margin.strip(window.before(to));
      for (const content of [...between.map((line) => margin.content(line)), last]) {
        text += `\n${content.text}`;
        isSure &&= content.isSure || !chunks(content.text).length;
      }
      isSure &&= !hasField(text, this.pattern.gaps[this.chain[at].word].text);
    }
    return { text, isSure: isSure && this.isApart(this.chain[at].word, text) };
  }

  /** The rest of the line, and as many whole lines more as the message's last values take. */
  trailing() {
    const { window, margin } = this;
    const last = this.chain[this.chain.length - 1];
    const gap = this.pattern.gaps[last.word + 1];
    const wanted = chunks(gap.text).length;
    const ownLines = gap.text.split("\n");
    const top = window.lines[last.end - 1];
    const bottom = Math.min(top + numbers.paste.linesBelow, window.passage.lines.length - 1);
    let line = top;
    let text = margin.closed(clipped(window.after(last.end - 1)));
    let isSure = this.isFirm(this.chain.length - 1);
    while (line < bottom && chunks(text).length < wanted) {
      const content = margin.content(++line);
      const own = ownLines[line - top] ?? "";
      const isPlaced =
        chunks(own).length > 0 && opensWithSpace(own) === opensWithSpace(content.text);
      isSure &&= !chunks(content.text).length || (content.isSure && isPlaced);
      text += `\n${clipped(content.text)}`;
    }
    const isClosed = /["'`)\]]$/.test(text);
    isSure &&=
      this.isApart(last.word + 1, text) &&
      (isClosed || !(hasField(text, gap.text) || margin.mayGoOn(line)));
    return { text, isSure, line };
  }

  /**
   * Whether `text` has a space at each end where the gap `at` has one beside a word.
   * @param {number} at
   * @param {string} text
   */
  isApart(at, text) {
    const gap = this.pattern.gaps[at];
    const endsLine = at === this.pattern.words.length || gap.breaksLine;
    return (
      (at === 0 || !opensWithSpace(gap.text) || opensWithSpace(text)) &&
      (endsLine || !opensWithSpace(gap.text.slice(-1)) || opensWithSpace(text.slice(-1)))
    );
  }

  /**
   * Whether the hit at `at` is certainly the message's word, and no piece of a cut value.
   * @param {number} at
   */
  isFirm(at) {
    const { window, chain } = this;
    const { word, start, end } = chain[at];
    /** @param {number} token */
    const isLeftOver = (token) =>
      window.tokens[token]?.id === this.pattern.words[word].id &&
      !chain.some((hit) => hit.start === token);
    const isAtEdge = !window.after(end - 1) || start === window.lineStart(start);
    return !(isAtEdge && [start - 1, end].some(isLeftOver));
  }
}
