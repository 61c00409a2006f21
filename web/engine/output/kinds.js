// What a line of a log is, by its look. Twin of src/output/kinds.rs.

import { trimEnd } from "./clean.js";
import { limits, looks } from "../settings.js";
import { pair, tokenize } from "./tokens.js";

/**
 * @import { Line } from "../matcher/passage.js"
 * @typedef {Line & {sign: string}} Signed Its text has no stamps.
 */

const CODE = /^[A-Z]+[0-9]{3,}$/;
const ANNOUNCED_CODE = /^(?:(?:code|status|errno|signal|http) [0-9]{1,3}|error [0-9]{3})$/i;

/**
 * @param {Line} line
 * @returns {Signed}
 */
export function signed({ number, text: whole, own }) {
  const text = trimEnd(start(whole).replace(looks.stamps, ""), " \t");
  const sign = text ? (looks.signs.find(([, look]) => look.test(text))?.[0] ?? "plain") : "blank";
  return { number, text, own, sign };
}

/** @param {string} line */
function start(line) {
  const most = limits.errorLineCharacters;
  return line.length <= most ? line : [...line.slice(0, 2 * most)].slice(0, most).join("");
}

/**
 * Whether such a line is an error even where nothing else says that the job failed.
 * @param {string} sign
 */
export function isStrong(sign) {
  return ["crash", "assertion", "test", "error", "logged"].includes(sign);
}

/**
 * The same for lines that differ only in counts, times and temporary names.
 * @param {string} text
 */
export function shape(text) {
  let kept = 0;
  let previous = "";
  for (const { id, start, end } of tokenize(text)) {
    const word = text.slice(start, end);
    const isKept =
      !/[0-9]|^tmp/.test(word) || CODE.test(word) || ANNOUNCED_CODE.test(`${previous} ${word}`);
    if (isKept) kept = pair(kept, id);
    previous = word;
  }
  return kept;
}
