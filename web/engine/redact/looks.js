// The expressions of src/redact/looks.txt, which come with the index.

import { expression } from "../expression.js";

export const learnt = {
  /** @type {[string, RegExp][]} */
  looks: [],
  /** Words that any message might have. */
  common: new Set([""]),
};

/**
 * @param {string[][]} rows
 * @param {Set<string>} common
 */
export function learnSecrets(rows, common) {
  learnt.looks = rows.map(([name, look]) => [name, expression(look, "dg")]);
  learnt.common = common;
}

/** @param {string} name */
export function looksNamed(name) {
  return learnt.looks.flatMap(([known, look]) => (known === name ? [look] : []));
}

/**
 * @param {string} name
 * @param {string} text
 */
export function findLook(name, text) {
  const [look] = looksNamed(name);
  look.lastIndex = 0;
  const found = look.exec(text);
  look.lastIndex = 0;
  return found;
}

/** @type {(name: string, text: string) => boolean} */
export const fitsLook = (name, text) => !!findLook(name, text);
