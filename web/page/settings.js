// What the site keeps in the reader's browser.

import { siteRoot } from "../load.js";

/** @param {string} name */
export function keyOf(name) {
  return `fixbook ${siteRoot.pathname} ${name}`;
}

/**
 * Reads a setting of this site, after changing it if `value` is given. A browser may refuse storage.
 * @param {string} name
 * @param {string} [value]
 */
export function setting(name, value) {
  const key = keyOf(name);
  try {
    if (value === "") localStorage.removeItem(key);
    else if (value) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}
