// Logs whose every line has a few words of a message, in both engines.

import assert from "node:assert/strict";
import { test } from "node:test";
import { compare } from "./compare.js";
import { book } from "./support.js";

const REASON = "the fuel injectors are clogged";
const MESSAGE = `error: cannot leave the northern harbour tonight: cannot start either diesel engine: ${REASON}`;

async function counts(...logs) {
  const { disagreements, answers } = await compare(book({ a: { errors: [MESSAGE] } }), logs);
  assert.deepEqual(disagreements, []);
  return answers.map(({ matches }) => matches[0]?.count);
}

const times = (count, line) => `${line}\nstill waiting\n`.repeat(count);

test("a message is found behind any number of lines that share words with it", async () => {
  const flood = times(300, "checked the fuel injectors");
  assert.deepEqual(await counts(flood, flood + times(2, MESSAGE) + flood), [undefined, 2]);
});

test("a small part of a message that matches is counted every time", async () => {
  assert.deepEqual(await counts(times(300, `tug: towing was refused: ${REASON}`)), [300]);
});

test("a small part of a message is found behind any number of lines that quote it", async () => {
  const message =
    "error: cannot leave northern harbour tonight: cannot prepare either large diesel engine room: fuel injectors clogged";
  const quoted = `test fuel injectors clogged ... ok\n${"still waiting\n".repeat(12)}`;
  const log = `${quoted.repeat(100)}tug: towing was refused: fuel injectors clogged\n`;
  const { disagreements, answers } = await compare(book({ a: { errors: [message] } }), [log]);
  assert.deepEqual([disagreements, answers[0].matches[0]?.lines], [[], [1301, 1301]]);
});

test("a few words that a value makes a match are found behind any number that lack it", async () => {
  const message = "error: cannot leave the northern harbour tonight: unknown berth 'quayside'";
  const flood = times(300, "tug: unknown berth");
  const log = `${flood}tug: unknown berth 'quayside'\n`;
  const { disagreements, answers } = await compare(book({ a: { errors: [message] } }), [log]);
  assert.deepEqual([disagreements, answers[0].matches[0]?.lines], [[], [601, 601]]);
});
