import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ask, book, build, closeBrowser, host, open, texts } from "./support.js";

after(closeBrowser);

const SHOWN = `</script><!-- <img src=x onerror=alert(1)> Vec<T> & "q" {{ x }}`;
const TYPED = `\x1b[31m${SHOWN}\x0b\x07\u202e`;
// eslint-disable-next-line no-control-regex -- these are what must not reach the reader
const CONTROL = /[\0-\x08\x0b-\x1f\x7f\u202a-\u202e]/;
const MESSAGE = "the renderer refused this template outright";

const inCode = `\`${TYPED}\``;
const step = { title: inCode, why: inCode, danger: inCode, run: `echo ${TYPED}`, when: TYPED };
const toml = JSON.stringify(TYPED);
const site = await host(
  build(
    book(
      {
        marked: {
          ...{ title: TYPED, summary: TYPED, tags: [TYPED], keywords: [TYPED], codes: ["X<1>"] },
          ...{ symptoms: inCode, cause: inCode, body: inCode },
          ...{ confirm: [step], works: [{ ...step, then: [step] }], doesnt_work: [step] },
          errors: [{ text: `${MESSAGE} ${TYPED}`, literal: true }],
          affects: { tool: "1" },
          deprecated: { since: TYPED, reason: inCode },
          verified: { date: "2024-01-02", by: TYPED },
          references: [{ title: TYPED, url: 'https://example.org/"><b>' }],
        },
        raw: {
          related: ["marked"],
          body: `Open <module> as <user>, press <kbd>Esc</kbd>, or use \${{ secrets.X }}.

<details open><summary>More</summary><a href="https://example.org/" onclick="alert(1)">Inside</a></details>

<script>alert(1)</script>

## Results

## Paste

## FB status`,
        },
      },
      {
        "fixbook.toml": `title = ${toml}\ndescription = ${toml}
[products.tool]\nname = ${toml}\ncommand = ${toml}\nversions = ["1"]`,
      },
    ),
  ),
);

async function assertInert(page) {
  assert.equal(await page.locator("body :is(img, script, b, [onerror], [onclick])").count(), 0);
  assert.doesNotMatch(await page.content(), CONTROL);
}

test("markup and control characters in every field stay text on every page", async (t) => {
  const page = await open(t, `${site}marked.html`);
  assert.equal(await page.title(), `${SHOWN} · ${SHOWN}`);
  assert.equal(await page.getAttribute('[property="og:title"]', "content"), SHOWN);
  const places = `h1 .summary .brand .chips .references .message .pinned .proof.i-person .danger
    .works>h3>code .works>h3>.badge .why .code`;
  for (const place of places.split(/\s+/))
    assert.ok((await texts(page, place))[0].includes(SHOWN), place);
  await assertInert(page);

  const tag = await page.getAttribute(".chips a", "href");
  for (const path of [tag, "", "topics/index.html", "tags/index.html", "compatibility.html"]) {
    await page.goto(site + path);
    assert.ok((await page.innerText("main")).includes(SHOWN), path);
    await assertInert(page);
  }
});

test("markup and control characters stay text in results and in the quoted paste", async (t) => {
  const page = await open(t, site);
  assert.deepEqual((await ask(page, `<b>x</b> ${MESSAGE} ${TYPED}`)).matches, ["marked"]);
  assert.deepEqual(await texts(page, '[data-kind="match"] .result-title a'), [SHOWN]);
  assert.deepEqual(await texts(page, ".quotes samp"), [`<b>x</b> ${MESSAGE} ${SHOWN}`]);
  await assertInert(page);

  assert.equal((await ask(page, "onerror zeppelin blimp")).related[0], "marked");
  assert.match((await texts(page, '[data-entry="marked"] > p'))[0], /<img src=x onerror=alert/);
  await assertInert(page);
});

test("a file's name stays text", async (t) => {
  const page = await open(t, site);
  const file = { name: "<b>\u202egol.txt", mimeType: "text/plain", buffer: Buffer.from(" ") };
  await page.setInputFiles("#fb-file", file);
  await page.waitForSelector("text=is empty");
  assert.equal(await page.textContent("#fb-status"), "<b>gol.txt is empty.");
  await assertInert(page);
});

test("prose keeps its angle brackets and harmless HTML, and loses scripts", async (t) => {
  const page = await open(t, `${site}raw.html`);
  const [sentence] = await texts(page, ".narrow > p");
  assert.equal(sentence, "Open <module> as <user>, press Esc, or use ${{ secrets.X }}.");
  assert.deepEqual(await texts(page, "main kbd, main summary"), ["Esc", "More"]);
  await assertInert(page);
});

test("headings named like parts of the search do not take their place", async (t) => {
  const page = await open(t, `${site}raw.html`);
  await page.keyboard.press("/");
  assert.deepEqual((await ask(page, "module")).related, ["raw"]);
  const headings = await texts(page, "main h2");
  assert.deepEqual(headings, ["Results", "Paste", "FB status", "Related entries"]);
});
