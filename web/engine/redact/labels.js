// Finds the values whose names say that they are secret.
// Twin of src/redact/labels.rs, which has the reasons.

import { valueAt } from "./extent.js";
import { findLook, fitsLook, learnt, looksNamed } from "./looks.js";
import { isRandom } from "./random.js";

/** @typedef {{name: string, before: string, after: string, isCompound: boolean, secrecy: string}} Label */

const BEFORE_LENGTH = 80;
const LOOK_LENGTH = 6;

/** @param {string} text */
export function labelledValues(text) {
  /** @type {[number, number][]} */
  const values = [];
  for (const name of [...text.matchAll(looksNamed("name")[0])]) {
    if ((values.at(-1)?.[1] ?? 0) > name.index) continue;
    const label = labelAt(text, name[0], name.index);
    const [tie, length] = (label && tieOf(label)) ?? [];
    if (!label || !tie || !length || fitsLook("reference", label.after.slice(length))) continue;
    const end = name.index + name[0].length;
    const value = valueAt(text, label.before, end, end + length);
    if (hides(label, tie, value, text)) values.push([value.start, value.end]);
  }
  return values;
}

/**
 * @param {string} text
 * @param {string} name
 * @param {number} start
 * @returns {Label | undefined}
 */
function labelAt(text, name, start) {
  const spaced = name.replace(/([a-z])([A-Z])|[0-9]*[_.-]+|[0-9]+$/g, "$1 $2");
  const words = spaced.trim().toLowerCase();
  let secrecy = ["chosen", "issued", "doubtful"].find((look) => fitsLook(look, words));
  if (!secrecy || fitsLook("public", words)) return undefined;
  const near = text.slice(Math.max(0, start - BEFORE_LENGTH), start);
  const before = near.slice(near.lastIndexOf("\n") + 1);
  const after = text.slice(start + name.length);
  const isPlace = /^["']*:/.test(after) && fitsLook("in-path", before);
  const isOther = isPlace || fitsLook("other-use", name + after.slice(0, 2));
  if (isOther || fitsLook("describing", words) || fitsLook("other-word", words))
    secrecy = "doubtful";
  else if (secrecy === "doubtful" && fitsLook("qualifies", before)) secrecy = "issued";
  return {
    name,
    before,
    after,
    isCompound: words.includes(" ") || fitsLook("qualifies", before),
    secrecy,
  };
}

/**
 * @param {Label} label
 * @returns {[string, number] | undefined}
 */
function tieOf({ before, after }) {
  /** @type {(look: string, tie: string, holds?: boolean) => [string, number] | undefined} */
  const by = (look, tie, holds = true) => {
    const found = holds && findLook(look, after);
    return found ? [tie, found[0].length] : undefined;
  };
  const isOption = fitsLook("is-option", before);
  const isTight =
    (fitsLook("tight-colon", after) && !after.startsWith("://")) ||
    (fitsLook("bare-colon", after) && fitsLook("opens-line", before));
  return (
    by("paired", "firm") ??
    by("assigned", "firm") ??
    by("tag-end", "firm", fitsLook("opens-tag", before)) ??
    by("argument", "firm", isOption || fitsLook("opens-call", before)) ??
    (isTight ? ["firm", 1] : undefined) ??
    by("colon", "colon") ??
    by("space", isOption ? "option" : "space")
  );
}

/**
 * @param {Label} label
 * @param {string} tie
 * @param {import("./extent.js").LabelledValue} value
 * @param {string} text
 */
function hides({ name, before, after, isCompound, secrecy }, tie, { start, end, isQuoted }, text) {
  const typed = text.slice(start, end);
  if (fitsLook("empty", typed) || typed.toLowerCase() === name.toLowerCase()) return false;
  const word = typed.split(/[ \n]/)[0].replace(/[.,:!?]{1,9}$/, "");
  const isChosen = secrecy === "chosen";
  const opensLine = fitsLook("opens-line", before);
  const isWord = !isQuoted && isOrdinary(word);
  if (tie === "space" && !isQuoted && after.startsWith("(")) return false;
  if (secrecy === "doubtful") return looksGenerated(word, 2 * LOOK_LENGTH);
  if (tie === "firm") return true;
  if (tie === "option") return isQuoted || !(word.startsWith("-") || fitsLook("grammar", word));
  if (tie === "colon" && (isCompound || opensLine))
    return isQuoted || !isSentence(text.slice(start));
  if (looksGenerated(word, LOOK_LENGTH)) return true;
  if (tie === "colon") return isChosen && !isWord;
  const isTold = after.startsWith(" is ") || after.startsWith(" was ");
  const isAlone = opensLine && word === typed && ["", "\r", "\n"].includes(text.charAt(end));
  const isGiven = isAlone || fitsLook("introduces", before);
  const isSetting = (isCompound && !name.includes("-")) || /[a-z]pass$/.test(name);
  const isSet =
    (isChosen && (isQuoted || isTold || isSetting)) || (isGiven && (isChosen || isCompound));
  return isSet && !isWord && (isQuoted || !fitsLook("plain-name", word));
}

/**
 * @param {string} word
 * @param {number} length
 */
function looksGenerated(word, length) {
  const parts = word.split(/[^A-Za-z0-9]/);
  if (parts.some((part) => part.length >= 2 * LOOK_LENGTH && isRandom(part))) return true;
  return word.length >= length && fitsLook("mixed", word) && !fitsLook("plain-name", word);
}

/** @param {string} word */
function isOrdinary(word) {
  const isKnown = learnt.common.has(word.toLowerCase()) || fitsLook("grammar", word);
  return !/[^A-Za-z]/.test(word) && (isKnown || fitsLook("english", word));
}

/** @param {string} text */
function isSentence(text) {
  const [, first, second] = text.match(/^([A-Za-z]+)(?:'t|[,:])? ([A-Za-z]*)/) ?? [];
  return !!first && (fitsLook("grammar", first) || (isOrdinary(first) && isOrdinary(second)));
}
