// How much of a large index the engine asks for. A browser sends a host six requests at a time.

import assert from "node:assert/strict";
import { test } from "node:test";
import { lookUp } from "../../web/engine/lookup.js";
import { openIndex, seeded } from "./compare.js";
import { book, build } from "./support.js";

const random = seeded(1);
const pick = (items) => items[Math.floor(random() * items.length)];
const syllables = ["ka", "ro", "mi", "zu", "pel", "dor", "vin", "tas"];
const words = Array.from({ length: 200 }, () => [1, 2, 3].map(() => pick(syllables)).join(""));
const sentence = () => Array.from({ length: 12 }, () => pick(words)).join(" ");
const messages = Array.from({ length: 400 }, () => [1, 2, 3, 4, 5].map(sentence).join("\n"));
const entries = messages.map((text, at) => [`e${at}`, { errors: `error: ${text}` }]);
const nested = "the glaze pump lost its charge";
const site = build(
  book({
    ...Object.fromEntries(entries),
    twin: { errors: `error: ${messages[7]}` },
    nested: { errors: nested },
    short: { errors: "Kafka broker handshake rejected" },
    long: {
      errors: "Kafka broker handshake rejected: protocol mismatch detected; upgrade client library",
    },
  }),
);

async function ask(text) {
  const requests = [];
  const index = await openIndex(site, requests);
  assert.equal(index.manifest.oneFile, false);
  const answer = await lookUp(index, [{ text, firstLine: 1 }], new Map(), async () => {});
  return { ids: answer.matches.map((match) => match.card.id), requests };
}

test("a message of sixty words, behind a reader's own prefixes, needs few parts", async () => {
  for (const at of [0, 100, 200, 300]) {
    const lines = `error: ${messages[at]}`.split("\n");
    const { ids, requests } = await ask(lines.map((line) => `12:07:${at} b7 ${line}`).join("\n"));
    assert.deepEqual(ids, [`e${at}`]);
    assert.ok(requests.length <= 18, requests.join(" "));
  }
});

test("the first entry that is found hides neither its twin nor another message", async () => {
  assert.deepEqual((await ask(`error: ${messages[7]}`)).ids, ["e7", "twin"]);
  assert.deepEqual((await ask(`error: ${messages[8]}: ${nested}`)).ids.sort(), ["e8", "nested"]);
  const two = await ask(`error: ${messages[9]}\nerror: ${messages[10]}`);
  assert.deepEqual(two.ids, ["e9", "e10"]);
});

test("a short match does not hide a longer message of which the paste has one anchor", async () => {
  const cut = "Kafka broker handshake rejected: protocol mismatch detected; upgrade";
  assert.deepEqual((await ask(cut)).ids, ["long"]);
});
