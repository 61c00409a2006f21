import assert from "node:assert/strict";
import { test } from "node:test";
import { compare } from "./compare.js";
import { generate } from "./generate.js";
import { book } from "./support.js";

const SEED = Number(process.env.SEED ?? 1);

async function agree({ root, pastes }, given) {
  const { disagreements, answers, isOneFile } = await compare(root, pastes, given);
  assert.equal(disagreements.length, 0, disagreements.slice(0, 5).join("\n\n"));

  // Agreement means little unless the pastes bring out every kind of answer.
  const matched = answers.filter((answer) => answer.matches.length).length / answers.length;
  assert.ok(matched > 0.4 && matched < 0.8, `${matched} of the pastes match`);
  const matches = answers.flatMap((answer) => answer.matches);
  const kinds = {
    values: (match) => Object.keys(match.values).length,
    differences: (match) => match.differences.length,
    repeats: (match) => match.count > 1,
    applying: (match) => match.applies === true,
    excluded: (match) => match.applies === false,
    unknown: (match) => match.applies === null,
  };
  for (const [name, isOfKind] of Object.entries(kinds))
    assert.ok(matches.filter(isOfKind).length >= 5, `too few matches with ${name}`);
  const likely = answers.flatMap((answer) => answer.related.filter((entry) => entry.likely));
  assert.ok(likely.filter(kinds.differences).length >= 5, "too few likely entries");
  return isOneFile;
}

test("the browser's engine answers as the terminal does from a one-file index", async () => {
  assert.equal(await agree(generate(SEED, 50, 1500, 2)), true);
});

test("the browser's engine answers as the terminal does from a sharded index", async () => {
  assert.equal(await agree(generate(SEED + 1000, 300, 1000, 1)), false);
});

test("both put chosen versions before detected ones", async () => {
  await agree(generate(SEED + 2000, 50, 500, 0), new Map([["tool", "2.0.0rc2"]]));
});

test("both give a repeated name's difference once", async () => {
  const errors = "the adapter mlx4_0 has lost its link, so mlx4_0 will be left unused";
  const root = book({ link: { title: "A link is lost", errors } });
  const { disagreements, answers } = await compare(root, [errors.replaceAll("mlx4_0", "mlx5_3")]);
  assert.deepEqual(disagreements, []);
  assert.deepEqual(answers[0].matches[0].differences, [{ example: "mlx4_0", paste: "mlx5_3" }]);
});
