// What follows the first answer: the whole entry with the reader's values, and the way back.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { ask, book, build, closeBrowser, host, open, results, texts } from "./support.js";

after(closeBrowser);

const kiln = {
  title: "Kiln <name> is too hot",
  errors: "The kiln <name> overshot its firing schedule by <degrees> degrees",
  cause: "It ran <degrees> degrees over, as `show <name>` tells, and <other> is unknown.",
  affects: { tool: "<2" },
  works: { title: "Cool it", run: "cool --by <degrees> <name>" },
  body: "## Afterwards\n\n```sh\ninspect <name>\n```\n\nSee [the door](door.md).",
};
const door = { errors: "The furnace door was left ajar overnight", severity: "warning" };
const config = '[products.tool]\nname = "Tool"\ndetect = ["Tool v<version>"]';
const folder = build(book({ kiln, door }, { "fixbook.toml": config }));
const site = await host(folder);
const PASTE = "Tool v1.4\nThe kiln hunter2 overshot its firing schedule by 96 degrees";

test("values fill a card's title and cause", async (t) => {
  const page = await open(t, site);
  await ask(page, PASTE);
  assert.deepEqual(await texts(page, ".result-title h3"), ["Kiln hunter2 is too hot"]);
  assert.ok(
    (await texts(page, ".result-body > p")).includes(
      "It ran 96 degrees over, as show hunter2 tells, and <other> is unknown.",
    ),
  );
});

for (const [where, url] of Object.entries({
  "over HTTP": site,
  "from the disk": pathToFileURL(`${folder}/index.html`).href,
})) {
  test(`the whole entry keeps the values and the version, ${where}`, async (t) => {
    const page = await open(t, url);
    await ask(page, PASTE);
    await page.click("text=Read the whole entry");
    await page.waitForSelector(".whole:focus");
    assert.deepEqual(await texts(page, "#results .code code"), [
      "cool --by 96 hunter2",
      "inspect hunter2",
    ]);
    assert.deepEqual(await texts(page, ".whole .facts .applies"), ["Applies to your version"]);
    assert.equal(await page.getAttribute("text=the door", "href"), new URL("door.html", url).href);

    const kept = await page.evaluate(() =>
      JSON.stringify([location.href, history.state, name, localStorage, sessionStorage]),
    );
    assert.doesNotMatch(kept + page.asked.map((request) => request.url()), /hunter2|1\.4/);

    await page.goBack();
    await page.waitForSelector("[data-whole]:focus");
    assert.deepEqual(await texts(page, "#results .code code"), ["cool --by 96 hunter2"]);
    await page.goForward();
    await page.click("text=Back to the short answer");
    await page.waitForSelector("[data-whole]:focus");
  });
}

test("an open entry outlasts a change of versions, but not a new paste", async (t) => {
  const page = await open(t, site);
  await ask(page, PASTE);
  await page.click("[data-whole]");
  await page.waitForSelector(".whole");
  await page.click("text=Remember that");
  await results(page);
  assert.equal(await page.locator(".whole").count(), 1);
  await ask(page, PASTE.replace("96", "12"));
  assert.equal(await page.locator(".whole").count(), 0);
});

test("if the entry's page cannot be had, the link leads there", async (t) => {
  const page = await open(t, site, { missing: /kiln\.html/ });
  await ask(page, PASTE);
  await page.route(/kiln\.html/, (route) => route.abort(), { times: 1 });
  await page.click("[data-whole]");
  await page.click("text=Open the entry's page");
  await page.waitForURL(/kiln\.html/);
});

test("several matches get a short list, and Back returns to the one that was followed", async (t) => {
  const page = await open(t, site);
  await ask(page, `${PASTE}\n${door.errors}`);
  assert.deepEqual(await texts(page, ".short-list button, .short-list .quiet"), [
    ...["Kiln hunter2 is too hot", "line 2"],
    ...["door", "line 3"],
  ]);
  await page.click(".short-list >> text=door");
  await page.keyboard.press("Enter");
  await page.waitForURL(/door\.html/);
  await page.goBack();
  await page.waitForSelector('[data-entry="door"] .result-title a:focus');
});

test("a warning's card says that the job carries on", async (t) => {
  const page = await open(t, site);
  await ask(page, `${PASTE}\n${door.errors}`);
  assert.deepEqual(await texts(page, ".outlook"), [
    "This is a warning: the job normally carries on.",
  ]);
});

test("with no address for reports, an unknown problem still has a next step", async (t) => {
  const page = await open(t, site);
  for (const [text, place] of [
    ["zeppelin", "#fb-status"],
    ["starting\nerror: the zeppelin has no ballast", ".unknown"],
  ]) {
    await ask(page, text);
    assert.match(await page.innerText(place), /ask the project's maintainers/);
  }
});

test("an error whose words an entry has is only probably that, and never found", async (t) => {
  const page = await open(t, await host(build(book({ a: { body: "It ran out of memory." } }))));
  assert.deepEqual((await ask(page, "Out of memory")).related, ["a"]);
  assert.equal(await page.textContent("#fb-status"), "Probably a known problem.");
  assert.deepEqual(await texts(page, "[data-likely] .quotes samp"), ["Out of memory"]);
  assert.deepEqual((await ask(page, "fatal: zeppelin memory lost its permit")).related, ["a"]);
  assert.equal(await page.textContent("#fb-status"), "No known problem matches.");
});

test("Enter opens what typed words found, but no mere suggestion for a pasted line", async (t) => {
  const page = await open(t, `${site}door.html`);
  await page.keyboard.press("/");
  const pasted = "ERROR: zeppelin kiln 7 lost its firing permit in transit";
  assert.deepEqual(await ask(page, pasted), { matches: [], related: ["kiln"] });
  await page.keyboard.press("Enter");
  await ask(page, "");
  assert.equal(page.url(), `${site}door.html`);
  await page.keyboard.type("kiln\n");
  await page.waitForURL(/kiln\.html/);
});

test("a second paste over an open entry leaves no dead step, and keeps the focus", async (t) => {
  const page = await open(t, `${site}door.html`);
  await page.goto(site);
  await ask(page, PASTE);
  await page.click("text=Read the whole entry");
  await page.waitForSelector(".whole:focus");
  const popped = page.evaluate(
    () => new Promise((done) => addEventListener("popstate", () => done())),
  );
  assert.deepEqual((await ask(page, door.errors)).matches, ["door"]);
  await popped;
  assert.equal(await page.locator("#paste:focus").inputValue(), door.errors);
  await page.goBack();
  assert.equal(page.url(), `${site}door.html`);
});

test("the focus stays near the answer when a detected version is remembered", async (t) => {
  const page = await open(t, site);
  await ask(page, PASTE);
  await page.click('[data-action="keep"]');
  await page.waitForSelector('[data-action="keep"]', { state: "detached" });
  assert.equal(await page.evaluate(() => document.activeElement.id), "fb-status");
});
