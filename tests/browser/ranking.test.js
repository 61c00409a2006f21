// The browser ranks entries as the terminal does, whose tests say what is right.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { askBoth, compare, seeded } from "./compare.js";
import { REPOSITORY, book, build } from "./support.js";

const cases = (name) => JSON.parse(fs.readFileSync(`${REPOSITORY}/tests/${name}.json`, "utf8"));

/** Questions made of the example book's own words: whole, unfinished, or with a slip. */
function questions(count) {
  const { entries } = JSON.parse(fs.readFileSync(path.join(build(REPOSITORY), "entries.json")));
  const random = seeded(1);
  const pick = (list) => list[Math.floor(random() * list.length)];
  return Array.from({ length: count }, () => {
    const { title, cause } = pick(entries);
    const words = `${title} ${cause ?? ""}`.match(/\b[a-z]{2,}\b/g);
    const chosen = Array.from({ length: 1 + Math.floor(random() * 4) }, () => pick(words));
    const last = chosen.pop();
    const long = last.length > 5;
    const forms = [last, long ? last.slice(0, 2) : last, long ? `x${last.slice(1)}` : last];
    return [...chosen, pick(forms)].join(" ");
  });
}

test("both engines suggest the same entries in the same order", async () => {
  const asked = questions(300);
  const { browser, terminal } = await askBoth(REPOSITORY, asked);
  for (const [number, question] of asked.entries()) {
    const ours = [...browser[number].likely, ...browser[number].related].map(({ card }) => card.id);
    const theirs = terminal[number].related.map((near) => near.id);
    assert.deepEqual(ours, theirs, question);
  }
  assert.ok(terminal.filter((answer) => answer.related.length > 3).length > 100);
});

for (const { signal, about, entries, hit, miss } of cases("ranking")) {
  test(`${signal}: ${about}`, async () => {
    const { browser } = await askBoth(book(entries), [hit, miss]);
    const isLikely = ({ likely }) => likely.some(({ card }) => card.id === "a");
    assert.deepEqual(browser.map(isLikely), [true, false]);
  });
}

test("both engines answer the example book's questions alike", async () => {
  const { likely, unknown } = cases("questions");
  const { disagreements } = await compare(REPOSITORY, [
    ...Object.values(likely).flat(),
    ...unknown,
  ]);
  assert.deepEqual(disagreements, []);
});
