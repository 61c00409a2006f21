// Finds the patterns that have an anchor in a passage, with as few requests as it can. A browser
// sends a host only six at a time over HTTP/1.1. The parts come from src/site/browser_index/anchors.rs.

import { pairsOf } from "./pattern.js";
import { pair } from "../output/tokens.js";

/**
 * @import { Index } from "../parts.js"
 * @import { Token } from "../output/tokens.js"
 * @typedef {{probes: number, bits: string, bytes?: string}} Filter
 * @typedef {{entry: number, at: number, keys: Set<number>, hasMany: boolean}} Hits
 * @typedef {object} Candidate
 * @property {number} entry
 * @property {number} at The pattern's position in its entry.
 * @property {number[]} anchors The tokens where its anchors end.
 * @property {boolean} isFaint Only one of its many anchors is there.
 */

const AT_ONCE = 6;
/** Among more pairs than this, a few tries would seldom find the message. */
const MOST_TO_TRY = 256;
/** The filter of all pairs is worth its download in place of so many parts, and of this share of them. */
const FILTER_FROM = 36;
const FILTER_SHARE = 1 / 32;
/** So many anchors of one entry are no chance, so its card is fetched early. */
const PROMISING = 3;

/**
 * @param {Filter} filter
 * @param {number} key
 */
export function mayHave(filter, key) {
  const bytes = (filter.bytes ??= atob(filter.bits));
  for (let probe = 1; probe <= filter.probes; probe++) {
    const bit = pair(probe, key) % (bytes.length * 8);
    if (!(bytes.charCodeAt(bit >>> 3) & (1 << (bit & 7)))) return false;
  }
  return true;
}

export class CandidateFinder {
  /** @type {Map<number, number[]>} The tokens where each key ends. */
  places = new Map();
  /** @type {Map<string, Hits>} */
  hits = new Map();

  /**
   * @param {Index} index
   * @param {Token[]} tokens
   */
  constructor(index, tokens) {
    this.index = index;
    this.tokens = tokens;
    const { places } = this;
    /** @type {(key: number, at: number) => unknown} */
    const note = (key, at) => places.get(key)?.push(at) ?? places.set(key, [at]);
    let followsWord = false;
    tokens.forEach(({ id }, at) => {
      const isWord = mayHave(index.manifest.anchors.words, id);
      if (isWord && followsWord) note(pair(tokens[at - 1].id, id), at);
      if (index.singles.has(pair(0, id))) note(pair(0, id), at);
      followsWord = isWord;
    });
    /** The keys whose anchors are not known yet. */
    this.open = new Set(places.keys());
  }

  /** @returns {Promise<Candidate[]>} */
  async find() {
    const { index, open, places } = this;
    const { oneFile } = index.manifest;
    if (!oneFile && open.size > 2 * AT_ONCE && open.size <= MOST_TO_TRY) await this.tryBest();
    if (open.size > Math.max(FILTER_FROM, index.manifest.anchors.parts * FILTER_SHARE)) {
      const filter = await index.part("filter");
      for (const key of open) if (!mayHave(filter, key)) open.delete(key);
    }
    await this.fetch([...open]);
    return [...this.hits.values()].map(({ entry, at, keys, hasMany }) => ({
      entry,
      at,
      anchors: [...keys].flatMap((key) => places.get(key) ?? []).sort((a, b) => a - b),
      isFaint: !oneFile && hasMany && keys.size === 1,
    }));
  }

  /**
   * Anchors are a message's rarest pairs, and long words tend to be rare. The entry that those candidate
   * to comes with the anchors of all its other pairs.
   */
  async tryBest() {
    const { index, open, places, tokens } = this;
    /** @param {number} key */
    const shorterWord = (key) => {
      const [at] = places.get(key) ?? [0];
      return Math.min(...tokens.slice(at && at - 1, at + 1).map(({ start, end }) => end - start));
    };
    await this.fetch([...open].sort((a, b) => shorterWord(b) - shorterWord(a)).slice(0, AT_ONCE));
    /** @param {number} entry */
    const learnFrom = async (entry) => {
      const { anchors, patterns } = await index.messages(entry);
      if (!anchors) return;
      this.note(anchors);
      for (const key of patterns.flatMap(pairsOf)) open.delete(key);
    };
    await Promise.all(this.leaders(1).map(learnFrom));
    // If this fails, so will the request for the answer.
    for (const entry of this.leaders(PROMISING)) index.card(entry).catch(() => {});
  }

  /**
   * The entries that have the most anchors so far.
   * @param {number} least
   */
  leaders(least) {
    const all = [...this.hits.values()];
    const most = all.reduce((most, { keys }) => Math.max(most, keys.size), least);
    const entries = all.filter(({ keys }) => keys.size === most).map(({ entry }) => entry);
    return [...new Set(entries)].slice(0, AT_ONCE);
  }

  /** @param {number[]} keys */
  async fetch(keys) {
    const count = this.index.manifest.anchors.parts;
    for (const key of keys) this.open.delete(key);
    const numbers = [...new Set(keys.map((key) => key % count))];
    const parts = await Promise.all(numbers.map((number) => this.index.part(`a${number}`)));
    parts.forEach((rows, at) => this.note(rows, (high) => high * count + numbers[at]));
  }

  /**
   * @param {number[]} rows
   * @param {(stored: number) => number} keyOf
   */
  note(rows, keyOf = Number) {
    for (let row = 0; row < rows.length; row += 3) {
      const key = keyOf(rows[row]);
      if (!this.places.has(key)) continue;
      const [entry, pattern] = rows.slice(row + 1, row + 3);
      const name = `${entry} ${pattern}`;
      const fresh = { entry, at: pattern >> 1, keys: new Set(), hasMany: pattern % 2 === 1 };
      const hits = this.hits.get(name) ?? fresh;
      this.hits.set(name, hits);
      hits.keys.add(key);
    }
  }
}
