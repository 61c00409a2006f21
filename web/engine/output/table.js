// What the table says of one line taken alone. Twin of src/output/table.rs.

import { limits, looks } from "../settings.js";
import { trimEnd } from "./clean.js";

const RULE = /^\s*[-=*_#~─━═]{8,}$/;

/**
 * A line's stamps, and its text. Of a very long line, that is only the start.
 * @param {string} line
 */
export function splitStamps(line) {
  const most = limits.errorLineCharacters;
  const start = line.length <= most ? line : [...line.slice(0, 2 * most)].slice(0, most).join("");
  const stamps = looks.stamps.exec(start)?.[0] ?? "";
  return [stamps, trimEnd(start.slice(stamps.length), " \t")];
}

/** @param {string} stamps */
export function processOf(stamps) {
  return looks.process.exec(stamps)?.[1].trimStart().split(/[< ]/)[0];
}

/** @param {string} line */
export function prefixOf(line) {
  for (let end = 0; ;) {
    const rest = line.slice(end);
    const more = looks.prefixes.find((row) => row.test(rest))?.exec(rest)?.[0];
    if (!more) return line.slice(0, end);
    end += more.length;
  }
}

/** @param {string} text */
export function kindOf(text) {
  if (!text) return "blank";
  return looks.kinds.find(([, row]) => row.test(text))?.[0] ?? (RULE.test(text) ? "rule" : "plain");
}
