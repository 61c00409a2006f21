// Reads what a paste has where the message has a value. Twin of src/matcher/values/mod.rs.

import { trimEnd, trimStart } from "../../output/clean.js";
import { HOLE } from "../pattern.js";
import { limits } from "../../settings.js";
import { ids } from "../../output/tokens.js";
import { GapReader, chunks } from "./gaps.js";

/**
 * @import { Hit } from "../align.js"
 * @import { Window } from "../passage.js"
 * @import { Gap, Pattern } from "../pattern.js"
 * @import { Difference } from "../contrast.js"
 * @typedef {{name: string, text: string | null, isWhole: boolean}} Capture
 * @typedef {{values: Capture[], differences: Difference[], lastLine: number}} Captured
 */

const WRAPPING = "\"'`()[]{},;:=";

/** @param {string} value */
function isSafe(value) {
  return (
    value.length <= limits.valueBytes &&
    /^[\w.\/:@%+=,-]+$/.test(value) &&
    /[A-Za-z0-9]/.test(value) &&
    !/^-|\.\.|:\/\//.test(value)
  );
}

/**
 * @param {Pattern} pattern
 * @param {Hit[]} chain
 * @param {Window} window
 */
export function capture(pattern, chain, window) {
  const { words, gaps } = pattern;
  /** @type {Captured} */
  const captured = { values: [], differences: [], lastLine: 0 };
  const reader = new GapReader(pattern, chain, window);
  if (chain[0].word === 0 && gaps[0].varies) read(captured, pattern, gaps[0], reader.leading());
  for (let at = 1; at < chain.length; at++) {
    const gap = gaps[chain[at].word];
    if (gap.varies && chain[at].word === chain[at - 1].word + 1)
      read(captured, pattern, gap, reader.inner(at));
  }
  const after = chain[chain.length - 1].word + 1;
  const gap = gaps[after];
  if (gap.varies && (after === words.length || trimEnd(gap.text, " ").endsWith("\n"))) {
    const filling = reader.trailing();
    read(captured, pattern, gap, filling);
    if (gap.breaksLine && ids(filling.text).length)
      captured.lastLine = window.passage.lines[filling.line].number;
  }
  return captured;
}

/**
 * @param {Captured} captured
 * @param {Pattern} pattern
 * @param {Gap} gap
 * @param {import("./gaps.js").Filling} filling
 */
function read(captured, pattern, gap, filling) {
  const texts = [gap.text, filling.text];
  const [ours, theirs] = texts.map((text) => text.split(/["'`«»„‚「」]/));
  const isRequoted = pattern.language && ours.length === theirs.length;
  const [expected, found] = (isRequoted ? [ours.join(" "), theirs.join(" ")] : texts).map(chunks);
  if (!found.length) return;
  const names = [...gap.holes];
  const isPaired = expected.length === found.length;
  for (const [at, shape] of expected.entries()) {
    const values = isPaired ? split(shape, found[at]) : undefined;
    for (const [hole, name] of names.splice(0, shape.split(HOLE).length - 1).entries()) {
      const text = values && isSafe(values[hole]) ? values[hole] : null;
      const isWhole = filling.isSure && !/[.,:]$/.test(text ?? "");
      if (name) captured.values.push({ name, text, isWhole });
    }
    const isExample = !shape.includes(HOLE) && ids(shape).length > 0;
    if (isPaired && isExample && ids(shape).join() !== ids(found[at]).join())
      captured.differences.push({ example: bare(shape), paste: bare(found[at]) });
  }
}

/** @param {string} chunk */
function bare(chunk) {
  return trimEnd(trimEnd(trimStart(chunk, WRAPPING), WRAPPING), ".");
}

/**
 * What `chunk` has at each hole of `shape`.
 * @param {string} shape
 * @param {string} chunk
 */
function split(shape, chunk) {
  const [start, ...inner] = shape.split(HOLE);
  const end = inner.pop();
  if (end === undefined || !chunk.startsWith(start)) return undefined;
  let rest = chunk.slice(start.length);
  const ending = [end, trimEnd(end, ".")].find((some) => rest.endsWith(some));
  if (ending === undefined) return undefined;
  rest = rest.slice(0, rest.length - ending.length);
  const values = [];
  for (const literal of inner) {
    const at = rest.indexOf(literal);
    if (!literal || at < 0) return undefined;
    values.push(rest.slice(0, at));
    rest = rest.slice(at + literal.length);
    if (inner.length === 1 && rest.includes(literal)) return undefined;
  }
  return [...values, rest];
}
