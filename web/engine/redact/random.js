// Tells a generated token from a long name. Twin of src/redact/random.rs, which has the reasons.

import { learnt } from "./looks.js";

const TOKEN_LENGTH = 20;
const PART_LENGTH = 10;
const NATURAL_SHARE = 60;
const RUN = /[A-Za-z0-9+\/_-]{20,}={0,2}/g;
const MANGLED = /^_*Z[A-Z0-9][A-Za-z]{0,3}[0-9]/;
const PLAIN_WORD = /^(?:[A-Z]?[a-z]{3,}|[A-Z]{4,})$/;

/** @type {Set<string> | undefined} */
let naturalPairs;

/** @param {string} text */
export function randomTokens(text) {
  /** @type {[number, number][]} */
  const tokens = [];
  for (const run of text.matchAll(RUN)) {
    /** @type {RegExpExecArray[][]} */
    const chains = [[]];
    for (const part of run[0].matchAll(/[A-Za-z0-9]+=*/g)) {
      if (isNamePart(part[0])) chains.push([]);
      else chains[chains.length - 1].push(part);
    }
    for (const chain of MANGLED.test(run[0]) ? [] : chains) {
      if (!chain.some(([part]) => part.length >= PART_LENGTH && isRandom(part))) continue;
      const last = chain[chain.length - 1];
      const [start, end] = [chain[0].index, last.index + last[0].length];
      if (end - start >= TOKEN_LENGTH) tokens.push([run.index + start, run.index + end]);
    }
  }
  return tokens;
}

/** @param {string} part */
export function isRandom(part) {
  const hasLetters = part.replace(/[^A-Za-z]/g, "").length >= 3;
  return (hasLetters || part.length >= TOKEN_LENGTH) && !isNatural(part);
}

/** @param {string} part */
function isNamePart(part) {
  return isNatural(part) && (part.length >= PART_LENGTH || PLAIN_WORD.test(part));
}

/** @param {string} word */
function neighbours(word) {
  return [...word.slice(1)].map((_, at) => word.slice(at, at + 2));
}

/** @param {string} part */
function isNatural(part) {
  const known = (naturalPairs ??= new Set([...learnt.common].flatMap(neighbours)));
  const pairs = neighbours(part);
  const natural = pairs.filter((pair) => !/[a-z][A-Z]/.test(pair) && known.has(pair.toLowerCase()));
  return 100 * natural.length >= NATURAL_SHARE * pairs.length;
}
