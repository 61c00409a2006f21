// Halves and doubles each number of src/matcher/rules.rs, and expects a case of tests/rules.json to
// fail. A number that no case needs should get one, or go.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { numbers } from "../../web/engine/settings.js";
import { answer, cases, indexOf, questions } from "./cases.js";

/** These changes cost time, and give no answer that a reader would call wrong. */
const ONLY_SLOWER = [
  // The prefilter lets more through, and the judge still decides.
  "prefilter.longMessage doubled",
  "prefilter.words doubled",
  "prefilter.weight halved",
  "prefilter.tokens doubled",
  "prefilter.tokensByValue doubled",
  // Each hit looks further back, and a longer gap still has its cost.
  "align.skippedWords doubled",
  // More parts of an alignment are tried, by the same rules.
  "claim.retries doubled",
];
const CHANGES = { halved: (value) => Math.floor(value / 2), doubled: (value) => value * 2 };

const asked = [];
const words = [];
for (const one of cases) {
  const index = await indexOf(one);
  asked.push(...questions(one).map((question) => ({ index, ...question })));
  for (let entry = 0; entry < index.manifest.entries; entry++)
    words.push(...(await index.messages(entry)).patterns.flatMap((pattern) => pattern.words));
}

/** Another rule for the same match is no failure here, since a reader gets the same answer. */
async function someCaseFails() {
  for (const { index, paste, wanted } of asked)
    if (!isDeepStrictEqual(await answer(index, paste, wanted), wanted)) return true;
  return false;
}

/** Each number's name, its value, and a function that sets it. */
function* settings() {
  for (const [name, value] of Object.entries(numbers)) {
    if (typeof value === "number") {
      // Those outside a group are weights, which the build has already given to words.
      const weighed = words.filter((word) => word.weight === value);
      const set = (weight) => {
        numbers[name] = weight;
        for (const word of weighed) word.weight = weight;
      };
      yield [name, value, set];
    } else {
      for (const key of Object.keys(value))
        yield [`${name}.${key}`, value[key], (changed) => (value[key] = changed)];
    }
  }
}

test("a case fails if any number is halved or doubled", async () => {
  assert.equal(await someCaseFails(), false);
  const unnoticed = [];
  for (const [name, value, set] of settings()) {
    for (const [how, change] of Object.entries(CHANGES)) {
      set(change(value));
      if (!(await someCaseFails())) unnoticed.push(`${name} ${how}`);
    }
    set(value);
  }
  assert.deepEqual(unnoticed, ONLY_SLOWER);
});
