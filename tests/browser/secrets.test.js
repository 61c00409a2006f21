// Secrets under many labels and syntaxes, through the page's excerpt and through `triage`'s report.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { lookUp } from "../../web/engine/lookup.js";
import { learnSecrets } from "../../web/engine/redact/looks.js";
import { withoutSecrets } from "../../web/engine/redact/redact.js";
import { vocabulary } from "../../web/engine/settings.js";
import { openIndex, seeded } from "./compare.js";
import { REPOSITORY, book, build, fixbook, write } from "./support.js";

const forms = JSON.parse(fs.readFileSync(`${REPOSITORY}/tests/secrets.json`, "utf8"));
const index = await openIndex(
  build(book({ a: { errors: "the kiln is cold and the flue is shut" } })),
);
learnSecrets(await index.part("secrets"), vocabulary.common);
const random = seeded(7);
const pick = (choices) => choices[Math.floor(random() * choices.length)];
const repeat = (count, make) => Array.from({ length: count }, make);
const word = () => repeat(4, () => pick("bdfgklmpvz") + pick("aeiou")).join("");

/** Its `parts` are what must not be left. */
function secret(signs) {
  const parts = repeat(signs.length ? pick([1, 2, 3]) : 1, () => word() + pick(["", "7", "X9"]));
  return { parts, value: parts.reduce((value, part) => value + pick(signs) + part) };
}

function token() {
  const letters = "abcdefghijklmnopqrstuvwxyz";
  const alphabet = pick(["0123456789abcdef", `${letters}${letters.toUpperCase()}0123456789`]);
  const value = repeat(pick([32, 40]), () => pick(alphabet)).join("");
  return { parts: [value.slice(0, 8), value.slice(-8)], value };
}

const fill = (form, { parts, value }) => ({
  parts,
  text: form
    .replaceAll("LABEL", pick(forms.labels))
    .replace("VALUE", () => value)
    .replace("QUOTED", () => JSON.stringify(value)),
});

/** As it stands, inside a record that escapes it, or across the end of what an excerpt keeps of a line. */
const SETTINGS = [
  (text) => text,
  (text) => JSON.stringify({ detail: text }),
  (text) => "and so on ".repeat(45).slice(0, 395 + Math.floor(random() * 40)) + ` ${text}`,
];

/** Gives each text to both engines inside an error of its own, and returns the two excerpts. */
async function redacted(texts) {
  const number = (at) => `E${1000 + at}`;
  const logs = texts.map((text, at) => `error[${number(at)}]: the shelf refused ${text} at dusk\n`);
  const cwd = write(Object.fromEntries(logs.map((log, at) => [`logs/${at}`, log])));
  fixbook(["triage", "logs", "--html", "report.html"], { cwd });
  const report = fs.readFileSync(`${cwd}/report.html`, "utf8");
  const signs = { lt: "<", gt: ">", amp: "&", quot: '"', "#39": "'", "#x27": "'", "#x2F": "/" };
  const excerpts = [...report.matchAll(/<pre[^>]*>([^<]*)/g)].map(([, html]) =>
    html.replace(/&([#\w]+);/g, (_, name) => signs[name]),
  );
  const both = [];
  for (const [at, text] of logs.entries()) {
    const { unexplained } = await lookUp(
      index,
      [{ text, firstLine: 1 }],
      new Map(),
      async () => {},
    );
    const page = withoutSecrets(unexplained[0].text, unexplained[0].printed);
    both.push({ page, terminal: excerpts.find((excerpt) => excerpt.includes(number(at))) });
  }
  return { both, report };
}

test("no part of a secret is left by either engine, whatever its label, syntax and value", async () => {
  const cases = [
    ...forms.bare.flatMap((form) => repeat(12, () => fill(form, secret([..."-_.!@#$*+/"])))),
    ...forms.quoted.flatMap((form) => repeat(12, () => fill(form, secret([...` "'\\&;,=:)}\n`])))),
    ...forms.positions.flatMap((form) => repeat(4, () => fill(form, { parts: [], ...plain() }))),
    ...forms.tokens.flatMap((form) => repeat(12, () => fill(form, token()))),
  ].map(({ parts, text }) => ({ parts, text: pick(SETTINGS)(text) }));
  const { both, report } = await redacted(cases.map(({ text }) => text));
  const leaks = cases.flatMap(({ parts, text }, at) => {
    const shown = [report, both[at].page];
    const isLeft = (part) => shown.some((all) => all.includes(part.slice(0, 8)));
    return parts.some(isLeft) ? [{ text, ...both[at] }] : [];
  });
  assert.deepEqual(leaks, []);
  const unnumbered = (text) => text.replace(/<(?:secret|home|email|id|\*)[0-9]*>/g, "<>");
  assert.deepEqual(
    both.filter(({ page, terminal }) => unnumbered(page) !== unnumbered(terminal)),
    [],
  );
});

function plain() {
  const value = word();
  return { parts: [value], value };
}

test("sentences about passwords, long names and a file's name stay readable", async () => {
  const { both } = await redacted([...forms.readable, "/home/ada/build/glaze.sh"]);
  const expected = [...forms.readable, "<home>/build/glaze.sh"];
  const lost = both.filter((pair, at) =>
    Object.values(pair).some((text) => !text.includes(` ${expected[at]} at dusk`)),
  );
  assert.deepEqual(lost, []);
});
