import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, ask, book, build, closeBrowser, host, open, results, texts } from "./support.js";

after(closeBrowser);

const [YES, NO] = ["Applies to your version", "Not for your version"];
const errors = "The broker rejected the handshake of this worker";
const config = `[products.tool]
name = "Tool"
versions = ["1.0", "2.0"]
detect = ["Tool v<version>"]
command = "tool --version"
[products.lib]
name = "Lib"
versions = ["3.1", "3.2"]`;
const entries = {
  early: { errors, affects: { tool: "1" }, works: { title: "Upgrade", when: { tool: "1" } } },
  late: {
    errors,
    affects: { tool: ">=2" },
    works: [
      { title: "Old way", when: { tool: "2.0" } },
      { title: "New way", when: { tool: ">=2.1" } },
    ],
  },
  pair: { affects: { tool: "2.0", lib: "3.1" } },
};
const site = await host(build(book(entries, { "fixbook.toml": config })));

async function choose(page, versions) {
  await page.click('.top [data-action="versions"]');
  for (const [name, version] of Object.entries(versions))
    await page.getByRole("dialog").getByRole("combobox", { name }).fill(version);
  await page.getByRole("button", { name: "Done" }).click();
}

test("versions are chosen once, and lists, steps and results then say what applies", async (t) => {
  const page = await open(t, `${site}topics/index.html`);
  await choose(page, { Tool: "2.1.3" });
  assert.deepEqual(await texts(page, ".items p:first-child"), [
    `early ${NO}`,
    `late ${YES}`,
    `pair ${NO}`,
  ]);

  await page.goto(`${site}late.html`);
  assert.deepEqual(await texts(page, ".top .set"), ["Tool 2.1.3"]);
  assert.deepEqual(await texts(page, "main .applies"), [YES, NO, YES]);

  await page.goto(site);
  assert.deepEqual((await ask(page, errors)).matches, ["late", "early"]);
  assert.deepEqual(await texts(page, ".result-title .applies"), [YES, NO]);
  assert.match((await texts(page, '[data-entry="late"] .step')).join(), /^Works : New way[^,]*$/);
  assert.deepEqual(await texts(page, "#results summary"), [
    "1 other fix",
    "1 fix for other versions",
  ]);

  await choose(page, { Tool: "1.0" });
  assert.deepEqual((await results(page)).matches, ["early", "late"]);
});

test("the picker says how to find a version, and when one cannot be read", async (t) => {
  const page = await open(t, `${site}late.html`);
  await page.getByRole("button", { name: "Check yours" }).click();
  assert.deepEqual(await texts(page, ".product p"), ["To find out: tool --version"]);
  await page.getByRole("combobox", { name: "Lib" }).fill("latest");
  assert.deepEqual(await texts(page, '.product:has([aria-invalid="true"]) p'), [
    "Type a version number, like 1.4.2.",
  ]);
  await page.keyboard.press("Escape");
  assert.deepEqual(await texts(page, ":focus"), ["Check yours"]);
});

test("a version in the paste holds for that paste, until the reader keeps it", async (t) => {
  const page = await open(t, site);
  assert.deepEqual((await ask(page, `Tool v2.0.1\n${errors}`)).matches, ["late", "early"]);
  assert.deepEqual(await texts(page, ".items .applies"), [NO, YES]);
  await ask(page, "");
  assert.deepEqual(await texts(page, ".items .applies"), []);

  await ask(page, `Tool v2.0.1\n${errors}`);
  await page.getByRole("button", { name: "Remember that" }).click();
  await page.goto(`${site}early.html`);
  assert.deepEqual(await texts(page, ".facts .applies"), [NO]);
});

test("a paste is said to disagree with the chosen version only if it does", async (t) => {
  const page = await open(t, site);
  await choose(page, { Tool: "2.0" });
  await ask(page, `Tool v2.0.1\n${errors}`);
  assert.deepEqual(await texts(page, "#fb-status"), ["2 known problems found."]);
  assert.deepEqual((await ask(page, `Tool v1.0.4\n${errors}`)).matches, ["late", "early"]);
  assert.match(
    await page.innerText("#fb-status"),
    /shows Tool 1\.0\.4, which is not what you chose/,
  );
  await page.getByRole("button", { name: "Use that instead" }).click();
  assert.deepEqual((await results(page)).matches, ["early", "late"]);
});

test("the compatibility grid links a pair's problems, and marks the reader's cell", async (t) => {
  const page = await open(t, `${site}compatibility.html`, PHONE);
  const grid = '[aria-labelledby="pair-1"]';
  assert.deepEqual(await texts(page, `${grid} tr`), [
    "Lib 3.1 Lib 3.2",
    "Tool 1.0 no known problem no known problem",
    "Tool 2.0 pair no known problem",
  ]);
  await choose(page, { Tool: "2.0.1", Lib: "3.1" });
  assert.equal(await page.getAttribute(`${grid} .yours a`, "href"), "pair.html");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
});

test("a problem of one product has one row, with the versions that it spans", async (t) => {
  const page = await open(t, `${site}compatibility.html`);
  assert.deepEqual(await texts(page, ".spans tr"), [
    "Problem Tool 1.0 Tool 2.0",
    "early Tool 1 ● Not affected",
    "late Tool 2 or later Not affected ●",
  ]);
  assert.ok((await texts(page, ".legend li")).includes("● Affected"));
});

test("any versions get a sentence, also those that no table has", async (t) => {
  const page = await open(t, `${site}compatibility.html`);
  const verdict = async (tool, lib) => {
    await page.fill('[data-asked="tool"]', tool);
    await page.fill('[data-asked="lib"]', lib);
    return texts(page, "#fb-verdict :is(p, li)");
  };
  assert.deepEqual(await verdict("2.0.7", "3.1.9"), [
    ...["No: Tool 2.0.7 with Lib 3.1.9 has 1 known problem.", "pair"],
  ]);
  assert.deepEqual(await texts(page, "#fb-verdict summary"), [
    "1 general problem, which does not come from the combination",
  ]);
  assert.deepEqual(await verdict("2.0", "3.2"), [
    "Yes, as far as is known: Tool 2.0 with Lib 3.2 works.",
  ]);
  assert.deepEqual(await verdict("2", "3.1"), [
    "It depends: Tool 2 with Lib 3.1 may have a known problem.",
    ...["1 may apply, depending on versions that you did not give:", "pair"],
  ]);
  assert.deepEqual(await verdict("", "3.1"), [
    "No known problem is certain for Lib 3.1.",
    ...["1 may apply, depending on versions that you did not give:", "pair"],
  ]);
  assert.deepEqual(await verdict("2,0,7", "3.1"), ["Type a version number, like 1.4.2."]);
  await choose(page, { Tool: "1.3" });
  assert.deepEqual(await texts(page, "#fb-verdict p"), ["Tool 1.3 has 1 known problem."]);
});

test("a warning leaves a pair working, and a critical problem of either does not", async (t) => {
  const noisy = { severity: "warning", affects: { tool: "1", lib: "3" } };
  const lossy = { severity: "critical", affects: { lib: "3.2" } };
  const own = await host(build(book({ noisy, lossy }, { "fixbook.toml": config })));
  const page = await open(t, `${own}compatibility.html`);
  await page.fill('[data-asked="tool"]', "1.0");
  for (const [lib, verdict] of [
    ["3.1", /^Yes: .* 1 known warning/],
    ["3.2", /^No: /],
  ]) {
    await page.fill('[data-asked="lib"]', lib);
    assert.match((await texts(page, "#fb-verdict .status"))[0], verdict);
  }
});

test("a question about versions marks the grid, and outlasts Back and a reload", async (t) => {
  const page = await open(t, `${site}compatibility.html`);
  await choose(page, { Tool: "1.3" });
  await page.fill('[data-asked="tool"]', "2.0");
  await page.fill('[data-asked="lib"]', "3.1");
  const back = async () => (
    await page.click("#fb-verdict li a"),
    await page.waitForURL(/pair/),
    page.goBack()
  );
  for (const leave of [back, () => page.reload()]) {
    await leave();
    await page.waitForSelector("#fb-verdict :text('Tool 2.0 with Lib 3.1')");
    assert.deepEqual(await texts(page, ".pairs .yours"), ["pair"]);
  }
});

test("a table's headings stay in view on a phone, and all of it is printed", async (t) => {
  const versions = Array.from({ length: 20 }, (_, n) => `${n}.0`);
  const many = versions.map((version, n) => [
    `e${n}`,
    { affects: { tool: version, lib: version } },
  ]);
  const axes = `products.tool.versions = ${JSON.stringify(versions)}\ntheme.footer = "Kept by us."`;
  const large = await host(build(book(Object.fromEntries(many), { "fixbook.toml": axes })));
  const page = await open(t, `${large}compatibility.html`, PHONE);
  const offsets = await page.$eval(".scroll", (region) => {
    region.scrollTo(9999, 9999);
    const { top, left } = region.getBoundingClientRect();
    const place = (selector) => region.querySelector(selector).getBoundingClientRect();
    return [
      region.scrollTop > 0,
      place("thead th").top - top < 2,
      Math.abs(place("tbody th").left - left) < 2,
    ];
  });
  assert.deepEqual(offsets, [true, true, true]);

  await page.setViewportSize({ width: 700, height: 900 });
  await page.emulateMedia({ media: "print" });
  assert.ok(await page.$eval(".grid", (table) => table.getBoundingClientRect().right <= 700));
  assert.deepEqual(await texts(page, "footer"), ["Kept by us."]);
});

test("a version with commas is refused, and a second tab adds to the first one's", async (t) => {
  const page = await open(t, `${site}late.html`);
  const other = await page.context().newPage();
  await other.goto(`${site}late.html`);
  await choose(page, { Tool: "2,0,2" });
  assert.deepEqual(await texts(page, ".top .set"), []);
  await choose(page, { Tool: "2.0.2" });
  await choose(other, { Lib: "3.1" });
  for (const tab of [page, other]) await tab.waitForSelector("text=Tool 2.0.2, Lib 3.1");
});
