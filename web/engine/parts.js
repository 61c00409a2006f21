// Reads the index that src/site/browser_index writes, fetching only the parts that a paste needs.

import { unpack } from "./matcher/pattern.js";
import { learn } from "./settings.js";

/**
 * @import { Pattern } from "./matcher/pattern.js"
 * @import { Filter } from "./matcher/candidates.js"
 * @import { Conditions } from "./ranges.js"
 * @typedef {{generic: boolean, deprecated: boolean, harmless: boolean, coded: boolean, minor: boolean}} Standing
 * @typedef {{standing: Standing, affects: Conditions, patterns: Pattern[], anchors: number[] | null}} Messages
 * @typedef {{id: string, url: string, html: string, text: string[], hasMessages: boolean, names: string[]}} Card
 * @typedef {{format: number, folder: string, oneFile: boolean, hasRoots: boolean, entries: number, entriesPerPart: number, anchors: {parts: number, singles: number[], words: Filter}, cues: Filter[], detect: {product: string, expression: string}[]} & import("./settings.js").Settings} Manifest
 * @typedef {(path: string) => Promise<Map<string, any>>} Load Runs a script below `fixbook/`, and gives the parts in it.
 */

/** Raised together with `FORMAT` in src/site/browser_index/manifest.rs. */
const FORMAT = 12;

/** The site was rebuilt, or cannot be reached, since the page was opened. */
export class IndexUnavailable extends Error {}

export class Index {
  /** @type {Map<string, Promise<Map<string, any>>>} */
  requests = new Map();

  /**
   * @param {Map<string, any>} given What `index.js` gave.
   * @param {Load} load
   */
  static open(given, load) {
    const manifest = given.get("index");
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
    this.singles = new Set(manifest.anchors.singles);
    learn(manifest);
  }

  /** @param {string} name */
  async part(name) {
    const { folder, oneFile } = this.manifest;
    const path = `${folder}/${oneFile && !name.startsWith("language") ? "all" : name}.js`;
    const request = this.requests.get(path) ?? this.load(path);
    this.requests.set(path, request);
    const data = (await request.catch(() => undefined))?.get(name);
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
  async messages(entry) {
    const packed = await this.ofEntry("p", entry);
    return (packed.unpacked ??= { ...packed, patterns: packed.patterns.map(unpack) });
  }

  /**
   * @param {number} entry
   * @returns {Promise<Card>}
   */
  card(entry) {
    return this.ofEntry("c", entry);
  }
}
