import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { lookUp } from "../../web/engine/lookup.js";
import { compare, openIndex } from "./compare.js";
import { REPOSITORY, ask, build, closeBrowser, host, open, texts, write } from "./support.js";

after(closeBrowser);

const cases = JSON.parse(fs.readFileSync(`${REPOSITORY}/tests/translations.json`, "utf8"));
const root = write({});
fs.cpSync(`${REPOSITORY}/tests/formats/1-sources`, root, { recursive: true });

test("both engines give the same answers to translations and their siblings", async () => {
  const { disagreements, answers } = await compare(
    root,
    cases.map(({ paste }) => paste),
  );
  assert.deepEqual(disagreements, []);
  assert.deepEqual(
    answers.map(({ matches }) => matches[0]?.id),
    cases.map(({ id }) => id),
  );
});

test("a paste fetches the translations of its own language alone", async () => {
  const site = build(root);
  for (const { paste, language } of cases.filter(({ id }) => id)) {
    const requests = [];
    const pieces = [{ text: paste, firstLine: 1 }];
    const answer = await lookUp(await openIndex(site, requests), pieces, new Map(), async () => {});
    assert.equal(answer.matches[0].language, language);
    assert.equal(requests.filter((name) => name.includes("language")).length, language ? 1 : 0);
  }
});

test("the card is in the book's language, has the values, and says what the paste is", async (t) => {
  const page = await open(t, await host(build(root)));
  await ask(page, cases[0].paste);
  const [card] = await texts(page, '[data-kind="match"]');
  assert.match(card, /A pot cannot be moved/);
  assert.match(card, /Yours is a translation \(de\) of the entry's message\./);
  assert.match(card, /kiln clear s2 && kiln move vase/);
});
