// Finds the occurrences of known messages in one passage, and settles which of them count.
// Twin of src/matcher/search.rs and occurrence.rs.

import { Aligner } from "./align.js";
import { contrast, distinct } from "./contrast.js";
import { Finding } from "./findings.js";
import { passesPrefilter } from "./prefilter.js";
import { isFaint, judge } from "./judge/judge.js";
import { CandidateFinder } from "./candidates.js";
import { Window, positions } from "./passage.js";
import { Need } from "./pattern.js";
import { findPhrases } from "./phrases.js";
import { limits } from "../settings.js";
import { quotes } from "./quotes.js";
import { findTranslations } from "./translations.js";
import { capture } from "./values/values.js";

/**
 * @import { Findings } from "./findings.js"
 * @import { Judgement } from "./judge/judge.js"
 * @import { Candidate } from "./candidates.js"
 * @import { Index } from "../parts.js"
 * @import { Passage } from "./passage.js"
 * @typedef {Candidate & {pattern: import("./pattern.js").Pattern}} Loaded
 * @typedef {Loaded & Judgement & {window: Window, tokens: number[], lines: number[], isAllowed: boolean}} Occurrence
 */

/** So many words of a message hold about three of its anchors. */
const LONG_MATCH = 12;

export class Search {
  /**
   * The matches, those in the margins too.
   * @type {Occurrence[]}
   */
  settled = [];

  /**
   * @param {Passage} passage
   * @param {Findings} findings
   */
  constructor(passage, findings) {
    this.passage = passage;
    this.findings = findings;
  }

  /**
   * Gives the lines of the matches and of the book's noise.
   * @param {Index} index
   * @param {() => Promise<void>} pause Lets the page run, and throws once the answer is not wanted.
   * @returns {Promise<import("./findings.js").Claim[]>}
   */
  async run(index, pause) {
    /** @type {Occurrence[]} */
    const occurrences = [];
    /** @param {Candidate[]} candidates */
    const follow = async (candidates) => {
      const entries = await Promise.all(candidates.map(({ entry }) => index.messages(entry)));
      for (const [at, candidate] of candidates.entries())
        await this.align(
          { ...candidate, pattern: entries[at].patterns[candidate.at] },
          occurrences,
          pause,
        );
    };
    const [candidates, translations] = await Promise.all([
      new CandidateFinder(index, this.passage.tokens).find(),
      findTranslations(index, this.passage.tokens),
    ]);
    for (const translation of translations) await this.align(translation, occurrences, pause);
    await follow(candidates.filter((candidate) => !candidate.isFaint));
    // Each candidate is a download. One that could outdo a long match would have more anchors in it.
    const isExplained = this.explainedBy(
      occurrences.filter((found) => isClaim(found) && found.tokens.length >= LONG_MATCH),
    );
    await follow(
      candidates.filter((candidate) => candidate.isFaint && !candidate.anchors.every(isExplained)),
    );
    // The book's noise comes after all its entries.
    /** @param {Occurrence} found */
    const isNoise = (found) => found.entry === index.manifest.entries;
    const noise = occurrences.filter((found) => isNoise(found) && isClaim(found));
    const noisy = new Set(noise.flatMap(linesOf));
    const { passage } = this;
    /** @param {Occurrence} found */
    const counts = (found) =>
      !isNoise(found) &&
      !found.tokens.every((at) => noisy.has(passage.lines[passage.lineOf(at)].number));
    const kept = occurrences.filter(counts);
    kept.sort((a, b) => b.score - a.score || a.entry - b.entry || a.at - b.at);
    await this.settleClaims(kept.filter(isClaim), pause);
    const explained = new Set(this.settled.flatMap(linesOf));
    for (const found of kept.filter((found) => !isClaim(found))) {
      const isOutdone = linesOf(found).some((line) => explained.has(line));
      this.noteNear(found, !found.isAllowed || found.lacks === Need.subject || isOutdone);
    }
    const claims = this.settled.map(async ({ entry, lines }) => ({
      lines,
      explains: (await index.messages(entry)).standing.minor ? "own lines" : "failure",
    }));
    return [
      ...(await Promise.all(claims)),
      ...noise.map(({ lines }) => ({ lines, explains: "nothing" })),
    ];
  }

  /**
   * Tells whether the pair that ends at a token is words of some match, or is inside one name or
   * path on its lines.
   * @param {Occurrence[]} claims
   * @returns {(token: number) => boolean}
   */
  explainedBy(claims) {
    const { passage } = this;
    const words = new Set(claims.flatMap((found) => found.tokens));
    const lines = new Set(claims.flatMap(linesOf));
    return (at) => {
      const { number, text } = passage.lines[passage.lineOf(at)];
      const between = text.slice(passage.tokens[at - 1]?.end, passage.tokens[at].start);
      return (words.has(at) && words.has(at - 1)) || (lines.has(number) && /^\S$/.test(between));
    };
  }

  /**
   * Adds the occurrences that are at least near.
   * @param {Loaded} candidate
   * @param {Occurrence[]} occurrences
   * @param {() => Promise<void>} pause
   */
  async align(candidate, occurrences, pause) {
    const { pattern } = candidate;
    const anchors = candidate.anchors.filter((at) =>
      passesPrefilter(pattern, this.passage.tokens, at),
    );
    if (!anchors.length) return;
    const aligner = new Aligner(pattern);
    let allows;
    /** @type {Map<string, number>} */
    const places = new Map();
    for (const range of surroundings(anchors, aligner, this.passage)) {
      const window = new Window(this.passage, range);
      for (const aligned of aligner.chains(window)) {
        await pause();
        const words = aligned.map((hit) => hit.word).join();
        const seen = places.get(words) ?? 0;
        if (seen >= limits.faintPlaces && isFaint(pattern, aligned, window)) continue;
        const judged = judge(pattern, aligned, window);
        if (judged) places.set(words, seen + 1);
        if (!judged?.rule && !judged?.near) continue;
        const ends = judged.chain.flatMap((hit) => [hit.start, hit.end - 1]);
        const lineNumbers = ends.map((at) => window.line(at).number);
        const lines = [Math.min(...lineNumbers), Math.max(...lineNumbers)];
        const tokens = judged.chain.map((hit) => window.offset + hit.start);
        const isAllowed = (allows ??= findPhrases(pattern, this.passage))(lines);
        occurrences.push({ ...candidate, ...judged, window, tokens, lines, isAllowed });
      }
    }
  }

  /**
   * A better match explains away those on the same tokens. Equal ones all stay.
   * @param {Occurrence[]} claims
   * @param {() => Promise<void>} pause
   */
  async settleClaims(claims, pause) {
    /** @type {Map<number, Occurrence>} */
    const owners = new Map();
    /** @type {Map<string, number>} */
    const counted = new Map();
    for (const found of claims) {
      await pause();
      /** @param {Occurrence | undefined} owner */
      const outdoes = (owner) =>
        owner &&
        owner.score > found.score &&
        owner.entry !== found.entry &&
        ![owner.pattern.kind, found.pattern.kind].includes("code");
      if (found.tokens.filter((at) => outdoes(owners.get(at))).length * 2 > found.tokens.length) {
        this.noteNear(found, true);
        continue;
      }
      let isRepeat = false;
      for (const token of found.tokens) {
        const key = `${found.entry} ${found.pattern.source} ${token}`;
        if (!owners.has(token)) owners.set(token, found);
        if (!counted.has(key)) counted.set(key, found.at);
        isRepeat ||= counted.get(key) !== found.at;
      }
      this.settled.push(found);
      if (!this.isOwn(found)) continue;
      const finding = this.claim(found);
      if (!isRepeat) finding.countOne(found.pattern.source);
    }
  }

  /** @param {Occurrence} found */
  claim({ entry, pattern, chain, window, tokens, lines, rule, score, evidence }) {
    const finding = this.findings.claimed.get(entry) ?? new Finding();
    this.findings.claimed.set(entry, finding);
    const { values, differences, lastLine } = capture(pattern, chain, window);
    if (lines[0] < finding.shown.lines[0]) {
      const last = Math.max(lines[1], lastLine);
      const quoted = quotes(tokens, [], last, this.passage);
      const { language } = pattern;
      finding.shown = {
        lines: [lines[0], last],
        quotes: quoted,
        differences: distinct(differences),
        rule,
        language,
      };
    }
    finding.score = Math.max(finding.score, score);
    finding.evidence = Math.max(finding.evidence, evidence);
    finding.addValues(values);
    return finding;
  }

  /**
   * Keeps each entry's best, and one that is barred only for want of another.
   * @param {Occurrence} found
   * @param {boolean} isBarred
   */
  noteNear(found, isBarred) {
    const { entry, pattern, chain, window, lines, score, resemblance } = found;
    const known = this.findings.near.get(entry);
    const isBetter = !known || (known.isBarred === isBarred ? score > known.score : known.isBarred);
    if (!isBetter || !this.isOwn(found)) return;
    const { differences, tokens } = contrast(pattern, chain, window);
    const shown = {
      lines,
      quotes: quotes(found.tokens, tokens, lines[1], this.passage),
      differences: distinct(differences),
      language: pattern.language,
    };
    this.findings.near.set(entry, { shown, score, isBarred, resemblance });
  }

  /**
   * False in a passage's margins, which the passage before or after reports.
   * @param {Occurrence} found
   */
  isOwn({ tokens }) {
    return this.passage.lines[this.passage.lineOf(tokens[0])].own;
  }
}

/** @param {Occurrence} found */
function isClaim({ rule, isAllowed }) {
  return !!rule && isAllowed;
}

/** @param {Occurrence} found */
function linesOf({ lines }) {
  return positions(lines[0], lines[1] + 1);
}

/**
 * The stretches within reach of the anchors, joined where they touch.
 * @param {number[]} anchors
 * @param {Aligner} aligner
 * @param {Passage} passage
 */
function surroundings(anchors, aligner, passage) {
  const [reach, most] = [aligner.reach(), aligner.mostTokens()];
  /** @type {{start: number, end: number}[]} */
  const ranges = [];
  for (const anchor of anchors) {
    const range = passage.around(anchor, reach.lines, reach.tokens);
    const last = ranges.at(-1);
    if (last && range.start <= last.end) last.end = range.end;
    else ranges.push(range);
  }
  return ranges.flatMap(({ start, end }) =>
    Array.from({ length: Math.ceil((end - start) / most) }, (_, part) => ({
      start: start + part * most,
      end: Math.min(end, start + (part + 1) * most),
    })),
  );
}
