// The passage of an entry that shows why a search found it, as in src/fulltext/snippet.rs.

import { terms } from "./words.js";

const LENGTH = 160;
const LEAD = 40;
/** As in src/fulltext/mod.rs. */
const NEXT_PART = "\x1e";
const LABELS = "\x1f";

/**
 * Pieces of text, of which every second one is a hit.
 * @param {string[]} fields
 * @param {Set<string>} wanted
 */
export function snippet([, keys, rest], wanted) {
  const parts = [keys.split(LABELS)[0], rest].flatMap((field) => field.split(NEXT_PART));
  const lines = parts.map((part) => part.trim().replace(/\s+/g, " "));
  const text = lines.filter(Boolean).join(" · ");
  const hits = terms(text).filter((term) => wanted.has(term.text));
  hits.sort((a, b) => a.start - b.start || b.end - a.end);
  let [first, most] = [0, 0];
  hits.forEach((hit, at) => {
    const near = hits
      .slice(at, at + LEAD)
      .filter((other) => other.end <= hit.start + LENGTH - LEAD);
    const variety = new Set(near.map((other) => other.text)).size;
    if (variety > most) [first, most] = [hit.start, variety];
  });

  const from = Math.max(0, first - LEAD);
  const start = from && from + text.slice(from, first).indexOf(" ") + 1;
  const lastSpace = text.lastIndexOf(" ", start + LENGTH);
  const end = start + LENGTH < text.length && lastSpace > first ? lastSpace : start + LENGTH;
  const pieces = [];
  let at = start;
  for (const hit of hits.filter((hit) => hit.end <= end)) {
    if (hit.start >= at)
      pieces.push(text.slice(at, hit.start), text.slice(hit.start, (at = hit.end)));
  }
  pieces.push(text.slice(at, end) + (end < text.length ? "…" : ""));
  if (start) pieces[0] = "…" + pieces[0];
  // A cut may have fallen inside a character.
  return pieces.map((piece) => piece.replace(/\p{Surrogate}/gu, ""));
}
