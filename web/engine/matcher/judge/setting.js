// What the paste's lines are there for. Twin of src/matcher/judge/setting.rs, which has the reasons.

import { isStrong } from "../../output/kinds.js";
import { Boundary } from "../../output/shapes.js";
import { vocabulary } from "../../settings.js";
import { hasSubstance, inCore } from "../pattern.js";

/**
 * @import { Hit } from "../align.js"
 * @import { Window } from "../passage.js"
 * @import { Pattern } from "../pattern.js"
 * @typedef {(pattern: Pattern, chain: Hit[], window: Window) => boolean} Question
 */

/**
 * The first hit in the sentence that says what went wrong, with its line's kind and start.
 * @param {Pattern} pattern
 * @param {Hit[]} chain
 * @param {Window} window
 */
function settingOf(pattern, chain, window) {
  const { word, start } = chain.find((hit) => inCore(pattern, hit.word)) ?? chain[0];
  const { kind } = window.passage.reading.lines[window.lines[start]];
  return { word, kind, before: window.before(start) };
}

/** @type {Question} */
export const onlyQuotes = (pattern, chain, window) => {
  const { kind, before } = settingOf(pattern, chain, window);
  if (kind === pattern.reports) return false;
  const isInQuotes = () => [..."\"'`"].some((quote) => before.split(quote).length % 2 === 0);
  return kind === "mention" || (["command", "source"].includes(kind) && isInQuotes());
};

/** @type {Question} */
export const onlyWarns = (pattern, chain, window) => {
  const { word, kind, before } = settingOf(pattern, chain, window);
  return (
    isStrong(pattern.reports) &&
    kind === "warning" &&
    (!!pattern.language ||
      pattern.words.slice(0, word).some(({ id }) => vocabulary.levels.has(id))) &&
    !/err/i.test(before)
  );
};

/** @type {Question} */
export const countsNone = (pattern, chain, window) => {
  const counted = chain.filter((hit) => vocabulary.counted.has(pattern.words[hit.word].id));
  const counts = counted.map((hit) => countBeside(hit, window));
  return (
    !counts.includes("some") &&
    counted.some((hit, at) => counts[at] === "none" && !hasNone(pattern, hit.word))
  );
};

/**
 * @param {Hit} hit
 * @param {Window} window
 */
function countBeside({ start, end }, window) {
  if (window.text(start).toLowerCase() === "error") return undefined;
  const isAfter =
    end < window.lineEnd(start) &&
    /^(?:: +|=)$/.test(window.between(end - 1, end)) &&
    !window.after(end).startsWith(".") &&
    !window.isWord(end);
  const isBefore =
    start > window.lineStart(start) &&
    window.between(start - 1, start) === " " &&
    /^[ (]?$/.test(window.before(start - 1).slice(-1));
  const word = isAfter ? window.text(end) : isBefore ? window.text(start - 1) : "";
  if (["0", "no", "No"].includes(word)) return "none";
  return word.match(/^[0-9]+$/) ? "some" : undefined;
}

/**
 * @param {Pattern} pattern
 * @param {number} word
 */
function hasNone({ words, gaps }, word) {
  const isName =
    word > 0 &&
    words[word].text.toLowerCase() === "failed" &&
    gaps[word].varies &&
    gaps[word].boundary === Boundary.none &&
    hasSubstance(words[word - 1]);
  return (
    isName ||
    /^(?:no|0)$/i.test(words[word - 1]?.text ?? "") ||
    gaps[word].text.split(" ").at(-2) === "0" ||
    /^[:=] *0(?![0-9A-Za-z])/.test(gaps[word + 1].text)
  );
}

/**
 * Whether a line between two hits reports an error, and has no word of the message.
 * @param {Hit} from
 * @param {Hit} to
 * @param {Window} window
 */
export function hasOtherError(from, to, window) {
  return window.passage.reading.lines
    .slice(window.lines[from.end - 1] + 1, window.lines[to.start])
    .some((line) => isStrong(line.kind) && !line.goesOn);
}
