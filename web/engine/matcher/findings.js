// What a scan has found so far, by entry. Twin of src/matcher/findings.rs.

/**
 * @import { Difference } from "./contrast.js"
 * @import { Resemblance } from "./judge/resemblance.js"
 * @import { Quote } from "./quotes.js"
 * @import { Capture } from "./values/values.js"
 * @typedef {{lines: number[], quotes: Quote[], differences: Difference[], rule?: string, language?: string}} Shown
 * @typedef {{shown: Shown, score: number, isBarred: boolean, resemblance: Resemblance}} Near
 */

export class Findings {
  /** @type {Map<number, Finding>} */
  claimed = new Map();
  /**
   * Each entry's best alignment that is no match.
   * @type {Map<number, Near>}
   */
  near = new Map();
}

/** All the occurrences of one entry's messages. */
export class Finding {
  /** @type {Shown} */
  shown = { lines: [Infinity], quotes: [], differences: [] };
  score = 0;
  evidence = 0;
  /** @type {Map<number, number>} */
  counts = new Map();
  /** @type {Map<string, string | null>} */
  values = new Map();
  /** @type {Set<string>} */
  whole = new Set();

  /** @param {number} source The message that was seen once more. */
  countOne(source) {
    this.counts.set(source, (this.counts.get(source) ?? 0) + 1);
  }

  count() {
    return Math.max(0, ...this.counts.values());
  }

  /** @param {Capture[]} captures */
  addValues(captures) {
    for (const { name, text, isWhole } of captures) {
      const disagrees = this.values.has(name) && this.values.get(name) !== text;
      this.values.set(name, disagrees ? null : text);
      if (isWhole) this.whole.add(name);
    }
  }

  /** The values that may go into a command. */
  usableValues() {
    /** @type {Map<string, string>} */
    const usable = new Map();
    for (const [name, text] of this.values)
      if (text && this.whole.has(name)) usable.set(name, text);
    return usable;
  }
}

/** @typedef {{lines: number[], explains: string}} Claim The lines of one occurrence of a known message. */

/**
 * @param {{lines: number[]}} claim
 * @param {number[]} lines
 * @param {number} reach
 */
export function touches(claim, [first, last], reach) {
  return claim.lines[0] <= last + reach && first <= claim.lines[1] + reach;
}
