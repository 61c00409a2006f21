// Holds the browser's engine to the terminal's on every paste of a benchmark.
//
//     node tests/browser/differential-suites.js BENCH_DIR
//
// BENCH_DIR has noise.log and, at any depth, *.log.gz, folders with entries.jsonl and pastes.jsonl,
// and folders with a page of docs, its source.json and reports.jsonl.

import fs from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { compare, seeded } from "./compare.js";
import { REPOSITORY, book, fixbook, write } from "./support.js";

const BURIED = 40;

const [bench] = process.argv.slice(2);
if (!bench) {
  console.error("usage: differential-suites.js BENCH_DIR");
  process.exit(2);
}
const lines = (...names) =>
  fs
    .readFileSync(path.join(bench, ...names), "utf8")
    .trimEnd()
    .split("\n");
const noise = lines("noise.log");

const files = fs.readdirSync(bench, { recursive: true });
const suites = files.filter((file) => path.basename(file) === "entries.jsonl").map(path.dirname);
if (!suites.length) throw new Error(`${bench} has no suite`);

/** Prints where the engines differ on these pastes. */
async function hold(name, root, pastes) {
  const { disagreements } = await compare(root, pastes);
  for (const disagreement of disagreements) console.log(disagreement);
  console.log(`${name}: ${disagreements.length} of ${pastes.length} pastes differ`);
  if (disagreements.length) process.exitCode = 1;
}

const packed = files.filter((file) => file.endsWith(".log.gz"));
await hold(
  "whole logs",
  REPOSITORY,
  packed.map((file) => gunzipSync(fs.readFileSync(path.join(bench, file)))),
);

for (const suite of suites.sort()) {
  const rows = (name) => lines(suite, name).map((line) => JSON.parse(line));
  const entries = rows("entries.jsonl").map(({ id, title, errors }) => [id, { title, errors }]);
  const pastes = rows("pastes.jsonl");
  const known = pastes.filter((paste) => paste.expect.length);
  const random = seeded(1);
  const buried = Array.from({ length: Math.min(BURIED, known.length) }, () => {
    const [{ text }] = known.splice(Math.floor(random() * known.length), 1);
    return noise.toSpliced(Math.floor(random() * noise.length), 0, text.trimEnd()).join("\n");
  });
  const all = [...pastes.map((paste) => paste.text), ...buried];
  await hold(suite, book(Object.fromEntries(entries)), all);
}

for (const file of files.filter((file) => path.basename(file) === "reports.jsonl").sort()) {
  const project = path.dirname(file);
  const page = path.basename(JSON.parse(lines(project, "source.json").join("")).path);
  const root = write({ "fixbook.toml": "" });
  fixbook(["--root", root, "import", path.resolve(bench, project, page)]);
  const texts = lines(file)
    .map((line) => JSON.parse(line))
    .flatMap(({ title, words, paste }) => [
      title,
      paste,
      [title, words, "```", paste, "```"].join("\n"),
    ]);
  await hold(project, root, texts.filter(Boolean));
}
