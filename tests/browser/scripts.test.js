// The differential tests import the modules of web/, and a browser gets them joined and minified.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Linter } from "eslint";
import { REPOSITORY, book, build } from "./support.js";

const scriptsIn = (folder, options) =>
  fs
    .readdirSync(folder, options)
    .filter((name) => name.endsWith(".js"))
    .map((name) => fs.readFileSync(`${folder}/${name}`, "utf8"));

/** The expressions, strings and templates of a script. */
function literals(script) {
  const linter = new Linter();
  assert.deepEqual(
    linter.verify(script, {}).filter(({ fatal }) => fatal),
    [],
  );
  const { tokens } = linter.getSourceCode().ast;
  const isLiteral = ({ type }) => ["RegularExpression", "String", "Template"].includes(type);
  return tokens.filter(isLiteral).map(({ value }) => value);
}

test("minifying changes no expression, string or template", () => {
  const written = new Set(scriptsIn(`${REPOSITORY}/web`, { recursive: true }).flatMap(literals));
  const joined = scriptsIn(`${build(book({ a: {} }))}/fixbook`).flatMap(
    (script) => /^const phrases = .*\n([^]*?)\n\}\)\(\);$/m.exec(script)?.[1] ?? [],
  );
  assert.ok(joined.length > 1);
  const shipped = joined.flatMap(literals);
  assert.deepEqual(
    shipped.filter((literal) => !written.has(literal)),
    [],
  );
});
