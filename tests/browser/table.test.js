// The browser's engine on the cases of tests/output.json, which the terminal's tests read too.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { kindOf, prefixOf, processOf, splitStamps } from "../../web/engine/output/table.js";
import { compare, openIndex } from "./compare.js";
import { REPOSITORY, book, build } from "./support.js";

const cases = JSON.parse(fs.readFileSync(`${REPOSITORY}/tests/output.json`, "utf8"));
const root = book({ a: { errors: "the kiln is cold and the flue is shut" } });
// The table comes with a site's index.
await openIndex(build(root));

function fits(section, line) {
  const [stamps] = splitStamps(line);
  if (section === "stamp") return stamps !== "";
  if (section === "process") return processOf(stamps) !== undefined;
  if (section === "prefix") return prefixOf(line) !== "";
  return kindOf(line) === (section === "prompt" ? "command" : section);
}

test("each hit fits its section, and no near miss does", () => {
  const wrong = cases.filter(
    ({ section, hit, miss }) => !fits(section, hit) || fits(section, miss),
  );
  assert.deepEqual(wrong, []);
});

test("both engines give one answer for each line, alone and among others", async () => {
  const lines = cases.flatMap(({ hit, miss }) => [hit, miss]);
  const runs = lines.map((_, at) => lines.slice(at, at + 7).join("\n"));
  assert.deepEqual((await compare(root, [...lines, ...runs])).disagreements, []);
});
