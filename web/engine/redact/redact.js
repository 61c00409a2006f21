// Puts placeholders for what must not be published. Twin of src/redact/mod.rs, which has the reasons.

import { labelledValues } from "./labels.js";
import { fitsLook, looksNamed } from "./looks.js";
import { randomTokens } from "./random.js";

/** @typedef {{kind: string, start: number, end: number}} Private */

const DISTINCT_LENGTH = 6;
const PART_CHARACTERS = 3;
const UNESCAPED = /\\+(?:u[0-9A-Fa-f]{4}|[nrt])?|&#?[A-Za-z0-9]+;|\n/;

/**
 * @param {string} text
 * @param {string[]} printed The lines that it was made of, before they were unescaped or cut.
 */
export function withoutSecrets(text, printed) {
  const known = [...new Set([...printed, text])].flatMap((source) =>
    findPrivate(source).flatMap(({ kind, start, end }) =>
      placesOf(kind, source.slice(start, end), text),
    ),
  );
  let safe = "";
  let at = 0;
  for (const { kind, start, end } of joinOverlaps([...findPrivate(text), ...known])) {
    safe += `${text.slice(at, start)}<${kind}>`;
    at = end;
  }
  return safe + text.slice(at);
}

/**
 * @param {string} kind
 * @param {string} value
 * @param {string} text
 */
function placesOf(kind, value, text) {
  /** @type {Private[]} */
  const places = [];
  const parts = value.split(UNESCAPED).map((part) => part.trim());
  const isDistinct = value.length >= DISTINCT_LENGTH << Number(!/[^A-Za-z]/.test(value));
  for (const part of parts.slice(kind === "home" ? -1 : 0)) {
    if (part.length < PART_CHARACTERS) continue;
    const opening = part.slice(0, PART_CHARACTERS);
    for (let start = -1; (start = text.indexOf(opening, start + 1)) >= 0;) {
      const [rest] = text.slice(start, start + part.length).split("\n");
      const isFound =
        rest === part
          ? parts.length > 1 || isDistinct || text.split("\n").includes(part)
          : part.startsWith(rest) && !/[A-Za-z0-9]/.test(text.charAt(start - 1));
      if (isFound) places.push({ kind, start, end: start + rest.length });
    }
  }
  return places;
}

/** @param {string} text */
function findPrivate(text) {
  const found = labelledValues(text).map(([start, end]) => ({ kind: "secret", start, end }));
  for (const kind of ["secret", "home", "email"]) {
    for (const one of looksNamed(kind).flatMap((look) => [...text.matchAll(look)])) {
      const [from, to] = one.indices?.[1] ?? [0, 0];
      if (fitsLook(`${kind}-unless`, text.slice(from))) continue;
      const bare = one[1].replace(/^["']+/, "");
      const start = to - bare.length;
      found.push({ kind, start, end: start + bare.replace(/["'\\\/]{1,9}$/, "").length });
    }
  }
  found.push(...randomTokens(text).map(([start, end]) => ({ kind: "id", start, end })));
  const ends = found.flatMap(({ kind, end }) => (kind === "secret" ? [end] : []));
  /** @param {Private} one */
  const isHost = ({ kind, start, end }) =>
    kind === "email" && ends.some((at) => start <= at && at < end);
  return joinOverlaps(found.filter((one) => one.start < one.end && !isHost(one)));
}

/** @param {Private[]} found */
function joinOverlaps(found) {
  /** @type {Private[]} */
  const joined = [];
  for (const next of found.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = joined.at(-1);
    if (last && next.start < last.end) last.end = Math.max(last.end, next.end);
    else joined.push(next);
  }
  return joined;
}
