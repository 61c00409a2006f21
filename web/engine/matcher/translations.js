// Finds the translations that have their anchor in a passage. The parts come from
// src/site/browser_index/languages.rs.

import { mayHave } from "./candidates.js";
import { unpack } from "./pattern.js";
import { pair } from "../output/tokens.js";

/**
 * @param {import("../parts.js").Index} index
 * @param {import("../output/tokens.js").Token[]} tokens
 * @returns {Promise<import("./search.js").Loaded[]>}
 */
export async function findTranslations(index, tokens) {
  const { cues } = index.manifest;
  const words = cues.length ? [...new Set(tokens.map(({ id }) => id))] : [];
  const requests = cues.flatMap((filter, number) =>
    words.some((id) => mayHave(filter, id)) ? [index.part(`language${number}`)] : [],
  );
  /** @type {[number, number, number, import("./pattern.js").PackedPattern][]} */
  const rows = (await Promise.all(requests)).flat();
  if (!rows.length) return [];
  /** @type {Map<number, number[]>} */
  const places = new Map(rows.map(([key]) => [key, []]));
  tokens.forEach(({ id }, at) => {
    places.get(pair(0, id))?.push(at);
    if (at) places.get(pair(tokens[at - 1].id, id))?.push(at);
  });
  return rows.flatMap(([key, entry, at, packed]) => {
    const anchors = places.get(key) ?? [];
    return anchors.length ? [{ entry, at, anchors, isFaint: false, pattern: unpack(packed) }] : [];
  });
}
