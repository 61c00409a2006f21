// Cuts text into runs of letters and digits. Twin of src/output/tokens.rs.

/** @typedef {{id: number, start: number, end: number}} Token */

export const START = 0x811c9dc5;
/** Scripts that are written without spaces, as the inside of a character class. */
export const UNSPACED =
  "\\u0e00-\\u0eff\\u3040-\\u30ff\\u3400-\\u9fff\\uf900-\\ufaff\\u{20000}-\\u{3ffff}";
const ANY = "[\\p{Alphabetic}\\p{N}]";
const TOKEN = new RegExp(`(?:(?![${UNSPACED}])${ANY})+|${ANY}`, "gu");
const ASCII_TOKEN = /[A-Za-z0-9]+/g;

/**
 * The id that `text` has when it is read straight after the token `id`.
 * @param {number} id
 * @param {string} text
 */
export function extend(id, text) {
  for (let at = 0; at < text.length; at++) {
    let code = text.codePointAt(at) ?? 0;
    if (code > 0xffff) at++;
    if (code > 127) code = String.fromCodePoint(code).toLowerCase().codePointAt(0) ?? code;
    else if (code >= 65 && code <= 90) code += 32;
    id = Math.imul(id ^ code, 0x01000193);
  }
  return id >>> 0;
}

/** @param {string} word */
export function idOf(word) {
  return extend(START, word);
}

/**
 * Appends the tokens of `text`.
 * @param {string} text
 * @param {Token[]} tokens
 */
export function tokenize(text, tokens = []) {
  const pattern = /[^\t -~]/.test(text) ? TOKEN : ASCII_TOKEN;
  for (let found; (found = pattern.exec(text));) {
    tokens.push({ id: idOf(found[0]), start: found.index, end: pattern.lastIndex });
  }
  return tokens;
}

/** @param {string} text */
export function ids(text) {
  return tokenize(text).map((token) => token.id);
}

/**
 * The key of two adjacent tokens. A token alone is the pair that starts with 0.
 * @param {number} first
 * @param {number} second
 */
export function pair(first, second) {
  const spread = Math.imul(first, 0x9e3779b1);
  const mixed = Math.imul(((spread << 15) | (spread >>> 17)) ^ second, 0x85ebca6b);
  return (mixed ^ (mixed >>> 15)) >>> 0;
}
