// The regular expressions that both engines use have their home in Rust.

/**
 * Rust has an expression's flags at its start, as in `(?i)`.
 * @param {string} source
 * @param {string} flags
 */
export function expression(source, flags) {
  const [opening = "", own = ""] = /^\(\?([ims]+)\)/.exec(source) ?? [];
  return new RegExp(source.slice(opening.length), flags + own);
}
