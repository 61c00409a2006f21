// Reads the cases of tests/rules.json, whose format tests/cli/rules.rs describes.

import fs from "node:fs";
import { lookUp } from "../../web/engine/lookup.js";
import { openIndex } from "./compare.js";
import { REPOSITORY, book, build } from "./support.js";

export const cases = JSON.parse(fs.readFileSync(`${REPOSITORY}/tests/rules.json`, "utf8"));

const pause = async () => {};

export function indexOf({ entry, others }) {
  return openIndex(build(book({ a: entry, ...others })));
}

/** Each paste of a case, with what its answer must have. */
export function questions({ pass, miss, onPass, onMiss }) {
  const part = (one) => (Array.isArray(one) ? one[0].repeat(one[1]) : one);
  return [
    [pass, { isMatch: true, ...onPass }],
    [miss, { isMatch: false, ...onMiss }],
  ]
    .filter(([paste]) => paste)
    .map(([paste, wanted]) => ({ paste: [paste].flat().map(part).join(""), wanted }));
}

/** Those parts of the answer that `wanted` has. */
export async function answer(index, paste, wanted) {
  const { matches, likely } = await lookUp(
    index,
    [{ text: paste, firstLine: 1 }],
    new Map(),
    pause,
  );
  const own = [...matches, ...likely].find(({ card }) => card.id === "a");
  const all = {
    isMatch: matches.includes(own),
    matches: matches.map(({ card }) => card.id),
    likely: likely.map(({ card }) => card.id),
    rule: own?.rule,
    lines: own?.lines,
    count: own?.count,
    values: own?.values && Object.fromEntries(own.values),
    differences: own?.differences,
  };
  return Object.fromEntries(Object.keys(wanted).map((key) => [key, all[key]]));
}
