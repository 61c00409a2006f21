// The expressions of src/redact/looks.txt, which come with the index.

import { looks } from "../settings.js";

/** @param {string} name */
export function looksNamed(name) {
  return looks.secrets.flatMap(([known, look]) => (known === name ? [look] : []));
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
