// What a log puts around each line of a message, and whether a line was cut.
// Twin of src/matcher/values/margin.rs.

import { trimEnd, trimStart } from "../../output/clean.js";
import { numbers } from "../../settings.js";

const DIGITS = "0123456789";
const CLOSING_QUOTE = /"(?: +[A-Za-z0-9_.-]+=|, *"[^" ]+" *:| *\}| *$)/;
const STARTS_AFRESH =
  /^(?:$|[ \t]+[^ \t]+[ \t]+[^ \t]|[A-Z][a-z]+ [A-Za-z]|[A-Za-z][A-Za-z0-9_.-]+: +[^ ]|[$#+>] [^ ]|[-=*#_]{4,} *$)/;

/** @param {string} text */
function width(text) {
  return [...text].length;
}

export class Margin {
  /**
   * @param {string} prefix All that stands before the message on its first line.
   * @param {import("../passage.js").Passage} passage
   */
  constructor(prefix, passage) {
    this.lines = passage.lines;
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
   * Whether `line` may be the rest of the line above it.
   * @param {number} line
   */
  mayGoOnInto(line) {
    const above = this.lines[line - 1];
    return (
      above.number < this.lines[line].number &&
      above.text.trim() !== "" &&
      width(above.text) + numbers.paste.ragged >= width(this.lines[line].text)
    );
  }

  /**
   * Whether a terminal or a program may have cut `line` and put the rest on the next.
   * @param {number} line
   */
  mayGoOn(line) {
    const next = this.lines[line + 1];
    if (!next || next.number === this.lines[line].number) return false;
    const isLonger = width(next.text) > width(this.lines[line].text) + numbers.paste.ragged;
    return !isLonger && !STARTS_AFRESH.test(this.content(line + 1).text);
  }
}
