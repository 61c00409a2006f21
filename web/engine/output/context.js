// What the lines above and below a line show of it. Twin of src/output/context.rs, which has the reasons.

import { sizes, vocabulary } from "../settings.js";
import { isFailure, isStrong, isWeak } from "./kinds.js";
import { prefixOf } from "./table.js";
import { idOf, ids } from "./tokens.js";

/** @import { ReadLine } from "./read.js" */

/** @param {ReadLine[]} lines */
export function applyContext(lines) {
  let sentence = 0;
  let above = -1;
  for (const [at, line] of lines.entries()) {
    if (line.kind === "blank") continue;
    if (line.kind === "command" && line.text.startsWith("##[group]")) markScript(lines, at + 1);
    if (line.kind === "mention" && line.text.startsWith("@@")) markHunk(lines, at + 1);
    if (line.kind === "trace") markException(lines, at);
    if (isSource(line, lines[at - 1], lines[at + 1])) line.kind = "source";
    if (above >= 0 && at - sentence < sizes.lines && goesOn(lines, sentence, above, at))
      for (const joined of lines.slice(above + 1, at + 1)) joined.goesOn = true;
    else sentence = at;
    above = at;
  }
}

/** @typedef {(lines: ReadLine[], start: number) => void} Marker */

/** @type {Marker} */
const markScript = (lines, start) => {
  const below = lines.slice(start, start + sizes.scriptLines);
  const end = below.findIndex((line) => line.text.startsWith("##["));
  if (below[end]?.text === "##[endgroup]")
    for (const line of below.slice(0, end)) line.kind = "mention";
};

/** @type {Marker} */
const markHunk = (lines, start) => {
  for (let at = start; at < lines.length; at++) {
    if (!/^(?:$|[ +-])/.test(lines[at].text) || lines[at].kind === "rule") return;
    if (lines[at].text) lines[at].kind = "mention";
  }
};

/** @type {Marker} */
const markException = (lines, trace) => {
  let end = trace + 1;
  while (lines[end]?.indent > lines[trace].indent) end++;
  const line = lines[end];
  if (!line || end === trace + 1 || !/^\s*\p{Alphabetic}/u.test(line.text)) return;
  if (isWordingKind(line.kind) || ["warning", "heading"].includes(line.kind)) line.kind = "error";
};

/** @param {string} kind */
function isWordingKind(kind) {
  return kind === "plain" || isWeak(kind);
}

/**
 * @param {ReadLine} line
 * @param {ReadLine | undefined} above
 * @param {ReadLine | undefined} below
 */
function isSource({ kind, indent }, above, below) {
  const isUnmarked = isWordingKind(kind) || kind === "progress";
  return (
    (isUnmarked && below?.kind === "pointer" && kind !== "finding") ||
    ((isUnmarked || kind === "error") && above?.kind === "frame" && indent > above.indent)
  );
}

/**
 * Whether the line `at` continues the sentence that runs from `first` to `above`.
 * @param {ReadLine[]} lines
 * @param {number} first
 * @param {number} above
 * @param {number} at
 */
function goesOn(lines, first, above, at) {
  const [opener, last, { kind, indent, text }] = [lines[first], lines[above], lines[at]];
  const isSaid =
    isFailure(opener.kind) || ["plain", "warning", "closing", "hint"].includes(opener.kind);
  if (!isSaid || isStrong(kind)) return false;
  const isListed = opener.text.endsWith(":") && indent > opener.indent;
  if (isListed || (last.text.endsWith(":") && indent >= last.indent))
    return isWordingKind(kind) || (isListed && kind === "progress");
  const mayWrap = (isWordingKind(kind) || kind === "closing") && kind !== "finding";
  return above + 1 === at && mayWrap && isMidSentence(last.text, text);
}

/**
 * @param {string} above
 * @param {string} below
 */
function isMidSentence(above, below) {
  if (!/[A-Za-z0-9`,]/.test(above.slice(-1))) return false;
  const { length } = [...above];
  if (2 * length < sizes.wrappedCharacters) return false;
  const lastWord = above.slice(above.lastIndexOf(" ") + 1);
  const isOpen =
    above.endsWith(",") || (/^[a-z]{2,}$/.test(lastWord) && vocabulary.filler.has(idOf(lastWord)));
  const isRest = () =>
    (length >= sizes.wrappedCharacters || below.endsWith(".")) &&
    /^ *[a-z']+[,.]?(?:$| [^ :]*(?: |$))/.test(below) &&
    !vocabulary.levels.has(ids(below)[0]);
  return (isOpen || isRest()) && !prefixOf(below);
}
