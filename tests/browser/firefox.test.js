// The main paths in Firefox. Playwright drives only a build of its own, so these use Puppeteer.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import puppeteer from "puppeteer-core";
import { OPENFABRICS, REPOSITORY, build, findBrowser, host } from "./support.js";
import { paste, results, shortcut, slots, write } from "./support.js";

const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: findBrowser("FIREFOX", [
    "firefox-esr",
    "firefox",
    "/Applications/Firefox.app/Contents/MacOS/firefox",
  ]),
  defaultViewport: { width: 1280, height: 1000 },
});
after(() => browser.close());

const folder = build(REPOSITORY);
const PASTED = slots(96, "./solver");
const FIXED = "mpirun -np 96 --oversubscribe ./solver";
const MATCH = '[data-entry="not-enough-slots"]';
const boxText = (page) => page.$eval("#paste", (box) => box.value);

/** Unlike `waitForSelector`, this outlasts a navigation and sees the focus move. */
async function until(page, selector) {
  const isThere = () => page.evaluate((wanted) => !!document.querySelector(wanted), selector);
  for (let tries = 0; !(await isThere().catch(() => false)); tries++) {
    assert.ok(tries < 600, `${selector} never came`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

for (const [where, url] of Object.entries({
  "over HTTP": await host(folder),
  "from the disk": pathToFileURL(`${folder}/index.html`).href,
})) {
  async function open(t) {
    const page = await browser.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    t.after(() => page.close().then(() => assert.deepEqual(faults, [])));
    await page.goto(url);
    return page;
  }

  async function answered(t) {
    const page = await open(t);
    await page.click("#paste");
    assert.deepEqual((await paste(page, PASTED)).matches, ["not-enough-slots"]);
    return page;
  }

  test(`a paste is answered, and Copy takes the command with its values, ${where}`, async (t) => {
    const page = await answered(t);
    await page.click(".works .copy");
    await page.waitForSelector("::-p-text(Copied)");
    await page.click("#paste");
    await shortcut(page, "a");
    await shortcut(page, "v");
    assert.equal(await boxText(page), FIXED);
  });

  test(`a plain file and a packed one are both read, ${where}`, async (t) => {
    const page = await open(t);
    const logs = write({
      "a.log": OPENFABRICS,
      "b.log.gz": Buffer.concat([gzipSync("first\n"), gzipSync(PASTED)]),
    });
    await (await page.$("#fb-file")).uploadFile(`${logs}/a.log`, `${logs}/b.log.gz`);
    await until(page, MATCH);
    assert.equal((await results(page)).matches.length, 2);
  });

  test(`the whole entry opens in place, and Back closes it, ${where}`, async (t) => {
    const page = await answered(t);
    await page.click("[data-whole]");
    await until(page, ".whole");
    assert.equal(await page.$eval(".whole .works .code code", (code) => code.textContent), FIXED);
    await page.evaluate(() => history.back());
    await until(page, "[data-whole]:focus");
  });

  test(`Back from an entry's page returns to its result, ${where}`, async (t) => {
    const page = await answered(t);
    await page.click(".result-title a");
    await until(page, "article.entry");
    await page.evaluate(() => history.back());
    await until(page, `${MATCH} .result-title a:focus`);
  });

  test(`a reload answers the text that comes back, without waiting for the images, ${where}`, async (t) => {
    const page = await answered(t);
    // This event comes only once every image has, which on a busy machine takes seconds.
    await page.evaluateOnNewDocument(() =>
      addEventListener("pageshow", (event) => event.stopImmediatePropagation()),
    );
    await page.evaluate(() => (document.body.classList.add("old"), location.reload()));
    await until(page, `body:not(.old) ${MATCH}`);
    assert.equal(await boxText(page), PASTED);
  });
}
