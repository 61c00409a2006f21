// The theme's words. The build puts before each script those that it names here as literals.
/* global phrases */

/**
 * A value may be a node, such as a link.
 * @param {string} name
 * @param {Record<string, string | number | Node>} values `count` also chooses the plural form.
 * @returns {(string | Node)[]}
 */
export function sayNodes(name, values = {}) {
  const phrase = phrases[name];
  /** @param {Exclude<typeof phrase, string>} counted */
  const choose = ({ forms, language }) =>
    forms[new Intl.PluralRules(language).select(Number(values.count))] ?? forms.other;
  const text = typeof phrase === "string" ? phrase : choose(phrase);
  const pieces = text.split(/\{(\w+)\}/).map((piece, at) => (at % 2 ? values[piece] : piece));
  return pieces.map((piece) => (piece instanceof Node ? piece : String(piece ?? "")));
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} [values]
 */
export function say(name, values) {
  return sayNodes(name, values).join("");
}

/** @param {string[]} parts At least one. */
export function listed(parts) {
  return parts.reduce((first, second) => say("both", { first, second }));
}
