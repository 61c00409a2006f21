// Reads the index that src/site/browser_index writes, fetching only the parts that a paste needs.

import { unpack } from "./pattern.js";
import { pair } from "./tokens.js";
import { learn } from "./settings.js";

/**
 * @import { PackedPattern, Pattern } from "./pattern.js"
 * @import { Conditions } from "./ranges.js"
 * @typedef {{generic: boolean, deprecated: boolean, harmless: boolean, coded: boolean, minor: boolean}} Standing
 * @typedef {{standing: Standing, affects: Conditions, patterns: PackedPattern[], unpacked?: Pattern[]}} Messages
 * @typedef {{id: string, url: string, html: string, text: string[]}} Card
 * @typedef {{entry: number, at: number, pattern: Pattern, anchors: number[]}} Candidate
 * @typedef {{format: number, folder: string, oneFile: boolean, entries: number, entriesPerPart: number, anchorParts: number, singles: number[], detect: {product: string, expression: string}[]} & import("./settings.js").Settings} Manifest
 * @typedef {(path: string) => Promise<Map<string, any>>} Load Runs a script below `fixbook/`, and gives the parts in it.
 */

/** Raised together with `FORMAT` in src/site/browser_index/manifest.rs. */
const FORMAT = 5;
/** The filter is worth its download once a paste would need this share of the anchors' parts. */
const FILTER_FROM = 1 / 8;

/** The site was rebuilt, or cannot be reached, since the page was opened. */
export class IndexUnavailable extends Error {}

export class Index {
  /** @type {Map<string, Promise<Map<string, any>>>} */
  requests = new Map();

  /** @param {Load} load */
  static async open(load) {
    // The only file whose name stays the same from build to build, so no cache may answer for it.
    const manifest = (await load(`index.js?${Date.now()}`)).get("index");
    if (manifest?.format !== FORMAT) throw new IndexUnavailable();
    return new Index(manifest, load);
  }

  /**
   * @param {Manifest} manifest
   * @param {Load} load
   */
  constructor(manifest, load) {
    this.manifest = manifest;
    this.load = load;
    this.singles = new Set(manifest.singles);
    learn(manifest);
  }

  /** @param {string} name */
  async part(name) {
    const { folder, oneFile } = this.manifest;
    const path = `${folder}/${oneFile ? "all" : name}.js`;
    const request = this.requests.get(path) ?? this.load(path);
    this.requests.set(path, request);
    const data = (await request.catch(() => undefined))?.get(`${folder}/${name}`);
    if (data !== undefined) return data;
    this.requests.delete(path);
    throw new IndexUnavailable();
  }

  /**
   * @param {string} kind
   * @param {number} entry
   */
  async ofEntry(kind, entry) {
    const size = this.manifest.entriesPerPart;
    return (await this.part(kind + Math.floor(entry / size)))[entry % size];
  }

  /**
   * @param {number} entry
   * @returns {Promise<Messages>}
   */
  messages(entry) {
    return this.ofEntry("p", entry);
  }

  /**
   * @param {number} entry
   * @returns {Promise<Card>}
   */
  card(entry) {
    return this.ofEntry("c", entry);
  }

  /**
   * Each pattern that has an anchor in the passage, with the tokens where its anchors stand.
   * @param {import("./passage.js").Passage} passage
   * @returns {Promise<Candidate[]>}
   */
  async candidates({ tokens }) {
    const count = this.manifest.anchorParts;
    const mayHave = tokens.length > count * FILTER_FROM ? await this.filter() : () => true;
    /** @type {Map<number, number[]>} */
    const places = new Map();
    /** @type {(key: number, at: number) => unknown} */
    const note = (key, at) => places.get(key)?.push(at) ?? places.set(key, [at]);
    tokens.forEach(({ id }, at) => {
      const key = pair(at ? tokens[at - 1].id : 0, id);
      if (mayHave(key)) note(key, at);
      if (this.singles.size && this.singles.has(pair(0, id))) note(pair(0, id), at);
    });

    /** @type {Map<string, {entry: number, at: number, anchors: number[]}>} */
    const found = new Map();
    const read = async (/** @type {number} */ number) => {
      /** @type {number[]} */
      const flat = await this.part(`a${number}`);
      for (let row = 0; row < flat.length; row += 3) {
        const [anchors, entry, at] = [
          places.get(flat[row] * count + number),
          flat[row + 1],
          flat[row + 2],
        ];
        if (anchors)
          found.set(`${entry} ${at}`, {
            entry,
            at,
            anchors: anchors.concat(found.get(`${entry} ${at}`)?.anchors ?? []),
          });
      }
    };
    await Promise.all([...new Set([...places.keys()].map((key) => key % count))].map(read));

    const ordered = [...found.values()].sort((a, b) => a.entry - b.entry || a.at - b.at);
    return Promise.all(
      ordered.map(async ({ entry, at, anchors }) => {
        const messages = await this.messages(entry);
        messages.unpacked ??= messages.patterns.map(unpack);
        return {
          entry,
          at,
          pattern: messages.unpacked[at],
          anchors: anchors.sort((a, b) => a - b),
        };
      }),
    );
  }

  /** @returns {Promise<(key: number) => boolean>} */
  async filter() {
    const filter = await this.part("filter");
    const bytes = (filter.bytes ??= atob(filter.bits));
    return (key) => {
      for (let probe = 1; probe <= filter.probes; probe++) {
        const bit = pair(probe, key) % (bytes.length * 8);
        if (!(bytes.charCodeAt(bit >>> 3) & (1 << (bit & 7)))) return false;
      }
      return true;
    };
  }
}
