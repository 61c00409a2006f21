// What a log puts around each line of a message, and whether a line was cut.
// Twin of src/matcher/values/margin.rs.

import { trimEnd, trimStart } from "../../output/clean.js";
import { numbers } from "../../settings.js";

const DIGITS = "0123456789";
const OPENS_WORD = /^[\p{Alphabetic}\p{N}]/u;
const CLOSING_QUOTE = /"(?: +[A-Za-z0-9_.-]+=|, *"[^" ]+" *:| *\}| *$)/;
const STARTS_AFRESH =
  /^(?:$|[ \t]+[^ \t]+[ \t]+[^ \t]|[A-Z][a-z]+ [A-Za-z]|[A-Za-z][A-Za-z0-9_.-]+: +[^ ]|[$#+>] [^ ]|[-=*#_]{4,} *$)/;

/** @param {string} text */
function width(text) {
  return [...text].length;
}

/**
 * Whether an escaped line break between these two may be a part of a path, or a console's wrap.
 * @param {string} above
 * @param {string} below
 */
function isInWord(above, below) {
  return above !== "" && !above.endsWith(" ") && OPENS_WORD.test(below);
}

export class Margin {
  /**
   * @param {string} prefix All that stands before the message on its first line.
   * @param {import("../passage.js").Passage} passage
   */
  constructor(prefix, passage) {
    this.lines = passage.lines;
    this.closesPaste = passage.closesPaste;
    this.prefix = trimStart(prefix, " ");
    const opened = trimEnd(prefix.slice(0, Math.max(0, prefix.lastIndexOf('"'))), " ");
    this.isField = opened.endsWith("=") || opened.endsWith('":');
  }

  /**
   * The end of a line, up to the quote that closes the field, if there is one.
   * @param {string} text
   */
  closed(text) {
    const quote = this.isField ? text.search(CLOSING_QUOTE) : -1;
    return quote < 0 ? text : text.slice(0, quote);
  }

  /** @param {string} text It starts a line. */
  strip(text) {
    if (!this.prefix) return { text, isSure: true };
    let rest = trimStart(text, " ");
    let prefix = this.prefix;
    let kept = text;
    let unmatched = prefix;
    while (rest && prefix) {
      const sign = rest[0];
      const isGrep = prefix.length === 1 && ":-".includes(sign) && ":-".includes(prefix);
      if (DIGITS.includes(sign) && DIGITS.includes(prefix[0])) {
        rest = trimStart(rest, DIGITS);
        prefix = trimStart(prefix, DIGITS);
      } else if (sign === prefix[0] || isGrep) {
        rest = rest.slice(1);
        prefix = prefix.slice(1);
        if (sign === " " || sign === "\t") {
          kept = rest;
          unmatched = prefix;
        }
      } else {
        break;
      }
    }
    if (!prefix || (!rest && !trimStart(prefix, " ")))
      return { text: rest, isSure: !/^[0-9]* *$/.test(this.prefix) };
    return { text: kept, isSure: unmatched.endsWith(" ") || !kept };
  }

  /** @param {number} line */
  content(line) {
    const { text, isSure } = this.strip(this.lines[line].text);
    return { text: this.closed(text), isSure };
  }

  /**
   * Whether `line` is only what closes a record, after the escaped line break that ends its text.
   * @param {number} line
   */
  closesRecord(line) {
    const [above, own, below] = [-1, 0, 1].map((step) => this.lines[line + step]?.number);
    return own === above && own !== below && !OPENS_WORD.test(this.lines[line].text);
  }

  /**
   * Whether `line` may be the rest of the line above it.
   * @param {number} line
   */
  mayGoOnInto(line) {
    const above = this.lines[line - 1 - Number(this.closesRecord(line - 1))];
    const { number, text } = this.lines[line];
    if (above.number === number) return isInWord(above.text, text);
    return above.text.trim() !== "" && width(above.text) + numbers.paste.ragged >= width(text);
  }

  /**
   * Whether a terminal or a program may have cut `line` and put the rest on the next.
   * @param {number} line
   */
  mayGoOn(line) {
    const after = line + 1 + Number(this.closesRecord(line + 1));
    const next = this.lines[after];
    const { number, text } = this.lines[line];
    if (!next) return !this.closesPaste;
    if (next.number === number) return isInWord(text, next.text);
    const isLonger = width(next.text) > width(text) + numbers.paste.ragged;
    const rest = this.content(after).text;
    const isOpen = /[\/_-]$/.test(text) && rest !== "";
    const { length } = next.text.trim();
    const hasCutMargin = !rest && length > 0 && length < this.prefix.trimEnd().length;
    return !isLonger && (isOpen || hasCutMargin || !STARTS_AFRESH.test(rest));
  }
}
