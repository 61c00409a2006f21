import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { compare } from "./compare.js";
import { REPOSITORY, ask, book, build, closeBrowser, host, open, texts } from "./support.js";

after(closeBrowser);

const CAUSE = "solver: error: the mesh has no cells";
const TRAILER = "the launcher saw one or more processes end badly";
const KILN = "error: the kiln is too hot for this glaze";
const root = book(
  { launcher: { errors: TRAILER, generic: true }, kiln: { errors: KILN } },
  { "fixbook.toml": 'report_url = "https://example.org/new"' },
);
const site = await host(build(root));
const order = (page) =>
  page.$$eval("#results > :is(article, .unknown)", (cards) =>
    cards.map((card) => card.dataset.entry ?? `line ${card.dataset.line}`),
  );

test("both engines find the same errors", async () => {
  const cases = JSON.parse(fs.readFileSync(`${REPOSITORY}/tests/unexplained.json`, "utf8"));
  const logs = cases.map(({ log }) => log.join("\n"));
  const noise = Array.from(
    { length: 12_000 },
    (_, at) =>
      `worker one ERROR lost ${at.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit])}\n`,
  );
  const pastes = [
    ...logs,
    ...logs.map((log) => `${KILN}\n${log}\n${TRAILER}`),
    noise.join("") + logs[3],
  ];
  assert.deepEqual((await compare(root, pastes)).disagreements, []);
});

test("an unknown error stands after a real match, and ahead of a generic one", async (t) => {
  const page = await open(t, site);
  await ask(page, `starting\n${CAUSE}\n${TRAILER}`);
  assert.deepEqual(await order(page), ["line 2", "launcher"]);
  assert.deepEqual(await texts(page, ".unknown :is(h2, .quotes > *)"), [
    "This error is not in the book",
    "2",
    CAUSE,
  ]);
  assert.match(await page.textContent("#fb-status"), /^The likely cause is not in the book/);
  assert.equal(await page.getAttribute(".unknown a", "href"), "https://example.org/new");

  await ask(page, `${CAUSE}\n${KILN}\n${TRAILER}`);
  assert.deepEqual(await order(page), ["kiln", "line 1", "launcher"]);
  await ask(page, `${KILN}\nmake: *** [all] Error 1`);
  assert.deepEqual(await order(page), ["kiln"]);
});

test("the excerpt is shown as text, and copied without its secrets", async (t) => {
  const page = await open(t, site, { permissions: ["clipboard-read", "clipboard-write"] });
  const paste = [
    "fatal: <b>push</b> to https://ada:s3cret@example.org/app failed",
    "  in /home/ada/app with password=hunter22, mail ada@example.org",
    "  hunter22, ghp_a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8 and unexpected token 'export'",
  ];
  await ask(page, paste.join("\n"));
  assert.deepEqual(
    await texts(page, ".unknown samp"),
    paste.map((line) => line.trim()),
  );
  await page.click(".unknown button");
  await page.waitForSelector("text=Copied");
  assert.deepEqual((await page.evaluate(() => navigator.clipboard.readText())).split("\n"), [
    "fatal: <b>push</b> to https://<secret>@example.org/app failed",
    "  in <home>/app with password=<secret>, mail <email>",
    "  <secret>, <secret> and unexpected token 'export'",
  ]);
});

test("the book's noise is neither a match nor an unknown error", async (t) => {
  const page = await open(t, await host(build(`${REPOSITORY}/tests/formats/1-noise`)));
  await ask(
    page,
    `error: could not send usage figures to a.example.org\n${KILN}\nfatal: shed closed`,
  );
  assert.deepEqual(await order(page), ["kiln"]);
  await ask(page, `fatal: shed closed\n${CAUSE}`);
  assert.deepEqual(await order(page), ["line 2"]);
});
