// Puts placeholders for what must not be published. Twin of `private` in src/redact.rs.

import { looks } from "../engine/settings.js";

/** A shorter value may stand elsewhere by chance. */
const DISTINCT_LENGTH = 6;

/** @param {string} text */
export function withoutSecrets(text) {
  /** @type {string[]} */
  const secrets = [];
  for (const [name, look] of looks.secrets) {
    // From the end, so that the places of the others stay true.
    for (const found of [...text.matchAll(look)].reverse()) {
      const [start, end] = found.indices?.[1] ?? [0, 0];
      const isSyntax = name === "secret" && text.endsWith("nexpected token ", start);
      if (isSyntax || isWording(name, found[1])) continue;
      if (name === "secret") secrets.push(found[1].replace(/^["']+|["']+$/g, ""));
      text = `${text.slice(0, start)}<${name}>${text.slice(end)}`;
    }
  }
  return secrets
    .filter((secret) => secret.length >= DISTINCT_LENGTH && /[^A-Za-z]/.test(secret))
    .reduce((text, secret) => text.replaceAll(secret, "<secret>"), text);
}

/**
 * A long name or path is wording. A key has digits all through it.
 * @param {string} name
 * @param {string} value
 */
function isWording(name, value) {
  if (name === "email") return value.startsWith("you@example.") || value.startsWith("git@");
  const digits = value.match(/[0-9]+/g)?.length ?? 0;
  return name === "id" && (digits < 3 || value.split(/[\/_-]/).every((part) => part.length < 16));
}
