// The minifier knows less CSS than browsers do, so a browser must read the same rules after it.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { REPOSITORY, book, build, closeBrowser, host, open } from "./support.js";

after(closeBrowser);

function rulesOf(text) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  // A value with a variable in it keeps its spaces as they were typed.
  return [...sheet.cssRules].map((rule) => rule.cssText.replace(/\s*([,/*])\s*/g, "$1"));
}

test("each shipped style sheet has the rules of its source", async (t) => {
  const site = build(book({ a: {} }));
  const page = await open(t, await host(site));
  for (const name of ["style.css", "compatibility.css"]) {
    const read = (folder) =>
      page.evaluate(rulesOf, fs.readFileSync(`${folder}/fixbook/${name}`, "utf8"));
    const source = await read(`${REPOSITORY}/static`);
    assert.ok(source.length > 0);
    assert.deepEqual(await read(site), source);
  }
});
