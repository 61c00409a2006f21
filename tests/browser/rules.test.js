// The browser's engine on the cases of tests/rules.json and tests/earned.json, which the terminal's
// tests read too.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { answer, cases, indexOf, questions } from "./cases.js";
import { askBoth } from "./compare.js";
import { REPOSITORY, book } from "./support.js";

const earned = JSON.parse(fs.readFileSync(`${REPOSITORY}/tests/earned.json`, "utf8"));

for (const one of cases) {
  test(one.about, async () => {
    const index = await indexOf(one);
    for (const { paste, wanted } of questions(one)) {
      const withRule = wanted.isMatch ? { ...wanted, rule: one.rule } : wanted;
      assert.deepEqual(await answer(index, paste, withRule), withRule);
    }
  });
}

for (const { about, errors, hit, miss } of earned) {
  test(about, async () => {
    const { browser } = await askBoth(book({ a: { errors } }), [hit, miss]);
    assert.deepEqual(
      browser.map(({ matches }) => matches.length),
      [1, 0],
    );
  });
}

test("a phrase is seen fifty lines away however long the lines are", async () => {
  const text = "the mount was dropped by the server";
  const root = book({ a: { errors: [{ text, unless: ["planned outage"] }] } });
  const filler = `${"word ".repeat(400)}\n`;
  const log = `planned outage\n${filler.repeat(45)}${text}\n${filler.repeat(53)}`.repeat(12);
  const { browser } = await askBoth(root, [log, log.replaceAll("planned", "sudden")]);
  assert.deepEqual(
    browser.map(({ matches }) => matches.map((match) => match.count)),
    [[], [12]],
  );
});
