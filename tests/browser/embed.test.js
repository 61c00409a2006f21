import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, book, build, closeBrowser, fixbook, host, open, texts, write } from "./support.js";

after(closeBrowser);

const VALVE = "error: the valve is stuck in the open position";
const PUMP = "error: the glaze pump lost its priming charge";
const BOX = "<fixbook-lookup></fixbook-lookup>";
const script = (site) => `<script src="${site}fixbook/embed.js" defer></script>`;
const html = (body) =>
  `<!doctype html><html lang="en"><title>Docs</title><link rel="icon" href="lookup/fixbook/icon.svg"><link rel="stylesheet" href="theme.css"><main>${body}</main>`;

const docs = write({
  "404.html": "",
  "theme.css": "html { font-size: 8px; font-family: cursive; --brand: #a00; }",
  "index.html": html(`${script("lookup/")}<p id="own" class="quiet">Own</p>${BOX}${BOX}`),
  "guide/help.html": `<link rel="icon" href="../lookup/fixbook/icon.svg">${script("../lookup/")}<main><h1>Help</h1>${BOX}<h2 id="valve">Valve</h2><pre>${VALVE}</pre>
    <p>Get <a href="oil.html">oil</a>:</p><pre class="language-sh">kiln oil</pre></main>`,
});
fixbook(["index", docs], { cwd: docs });
const other = build(book({ pump: { errors: PUMP, works: { run: "prime" } } }));
const site = await host(docs);

/** The entries that the box at `position` shows for `paste`. */
async function ask(page, paste, position = 0) {
  const box = page.locator("fixbook-lookup").nth(position);
  await box.locator("textarea").fill(paste);
  await box.locator('#results[aria-busy="false"]:has([data-entry])').waitFor();
  return box.locator("[data-entry]").evaluateAll((all) => all.map((one) => one.dataset.entry));
}

test("it answers with links into the docs, from a strict host and from disk", async (t) => {
  for (const base of [site, `${pathToFileURL(docs)}/`]) {
    const page = await open(t, `${base}index.html`);
    assert.deepEqual(await ask(page, VALVE), ["valve"]);
    const links = await page.locator("[data-entry] a").evaluateAll((all) => all.map((a) => a.href));
    const section = `${base}guide/help.html#valve`;
    assert.deepEqual(links, [section, `${base}guide/oil.html`, section]);
    assert.deepEqual(await texts(page, ".code"), ["kiln oil Copy"]);
  }
});

test("the site that index writes leads to the same sections", async (t) => {
  const page = await open(t, `${site}lookup/index.html`);
  await page.fill("#paste", VALVE);
  await page.click(".result-title a");
  await page.waitForURL(`${site}guide/help.html#valve`);
});

test("on the section's own page, its link only scrolls", async (t) => {
  const page = await open(t, `${site}guide/help.html`, PHONE);
  await page.evaluate(() => history.replaceState(null, "", "help"));
  await ask(page, VALVE);
  await page.click("text=See this in the docs");
  await page.waitForURL(`${site}guide/help#valve`);
  const field = await page
    .locator("textarea")
    .evaluate((one) => [one.value, getComputedStyle(one).fontSize]);
  assert.deepEqual(field, [VALVE, "16px"]);
});

test("it works after a theme has changed the page without loading it", async (t) => {
  const page = await open(t, `${site}index.html`, { missing: /icon\.svg/ });
  await page.evaluate(() => {
    history.pushState(null, "", "guide/deep/");
    document.querySelectorAll("fixbook-lookup").forEach((box) => box.remove());
    document.body.append(document.createElement("fixbook-lookup"));
  });
  assert.deepEqual(await ask(page, VALVE), ["valve"]);
});

test("the site that index writes works without its closing slash", async (t) => {
  // A browser starts on the page's files before its first script has run.
  const page = await open(t, `${site}index.html`, { missing: /kb\/(fixbook|llms)/ });
  await page.route(`${site}lookup`, (route) =>
    route.fulfill({ path: `${docs}/lookup/index.html` }),
  );
  await page.goto(`${site}lookup`);
  await page.fill("#paste", VALVE);
  assert.equal(await page.$eval(".box", (box) => getComputedStyle(box).borderRadius), "12px");
  await page.click(".result-title a");
  await page.waitForURL(`${site}guide/help.html#valve`);
});

test("until it is used it loads one script of at most 5 kB", async (t) => {
  const page = await open(t, site);
  await page.locator("textarea").first().waitFor();
  await page.waitForLoadState("networkidle");
  const ours = page.asked
    .map((request) => request.url())
    .filter((url) => /\.js|style\.css/.test(url));
  assert.deepEqual(ours, [`${site}lookup/fixbook/embed.js`]);
  // Japanese takes the most bytes.
  const japanese = build(book({ a: {} }, { "fixbook.toml": 'language = "ja"' }));
  for (const site of [`${docs}/lookup`, japanese])
    assert.ok(fs.statSync(`${site}/fixbook/embed.js`).size <= 5000);
});

test("two boxes on a page keep their own pastes, files and answers", async (t) => {
  const page = await open(t, site);
  await ask(page, VALVE);
  const second = page.locator("fixbook-lookup").nth(1);
  await second.locator("input").setInputFiles(`${write({ "a.log": `ok\n${VALVE}` })}/a.log`);
  await second.locator(".number", { hasText: "2" }).waitFor();
  await second.getByText("Clear").click();
  assert.equal(await page.locator("[data-entry]").count(), 1);
  assert.equal(await page.locator("textarea").first().inputValue(), VALVE);
});

test("two books on other hosts answer in a page whose policy allows only their scripts", async (t) => {
  const [one, two] = [`${site}lookup/`, await host(other)];
  const origins = [one, two].map((url) => new URL(url).origin);
  const policy = `default-src 'none'; img-src 'self'; script-src ${origins.join(" ")}; require-trusted-types-for 'script'`;
  const files = {
    "index.html": `<link rel="icon" href="index.html">${script(one)}${BOX}${script(two)}${BOX}`,
  };
  const page = await open(t, await host(write(files), policy), { origins });
  assert.deepEqual(await ask(page, `${VALVE}\n${PUMP}`, 0), ["valve"]);
  assert.deepEqual(await ask(page, `${VALVE}\n${PUMP}`, 1), ["pump"]);
  assert.equal(
    await page.locator(".result-title a").last().getAttribute("href"),
    `${two}pump.html`,
  );
});

test("it takes the page's font, scheme and brand, and no other style passes either way", async (t) => {
  const page = await open(t, site);
  const style = (selector, name) =>
    page
      .locator(selector)
      .first()
      .evaluate((one, name) => getComputedStyle(one)[name], name);
  const before = await style("#own", "color");
  await page.evaluate(() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { text-transform: uppercase } article { display: none }");
    document.adoptedStyleSheets = [sheet];
  });
  await ask(page, VALVE);
  assert.equal(await style("#own", "color"), before);
  for (const [name, value] of Object.entries({
    fontFamily: "cursive",
    fontSize: "16px",
    textTransform: "none",
    colorScheme: "light",
  }))
    assert.equal(await style(".fix p", name), value);
  const hue = Number((await style(".result-title a", "color")).match(/([0-9.]+)\)/)[1]);
  assert.ok(hue > 20 && hue < 40, `the links' hue is ${hue}, which is not red`);
  await page.evaluate(() => (document.body.style.color = "#eee"));
  await page.locator('.answers[style*="dark"]').waitFor();
});

test("the page hears no key or paste of the box, and the box takes none of the page", async (t) => {
  const page = await open(t, `${site}#q=${encodeURIComponent(VALVE)}`);
  await page.evaluate(() => {
    window.heard = [];
    for (const type of ["keydown", "input", "paste"])
      addEventListener(type, () => window.heard.push(type));
  });
  await ask(page, VALVE);
  await page.keyboard.type("/s");
  const paste = (target, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    target.dispatchEvent(
      new ClipboardEvent("paste", { clipboardData, bubbles: true, composed: true }),
    );
  };
  await page.locator("textarea").first().evaluate(paste, "secret");
  assert.deepEqual(await page.evaluate(() => window.heard), []);
  await page.locator("#own").evaluate(paste, "other");
  const values = await page.locator("textarea").evaluateAll((all) => all.map((one) => one.value));
  assert.deepEqual(values, [`${VALVE}/s`, ""]);
  assert.equal(await page.evaluate(() => localStorage.length), 0);
});
