import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, ask, book, build, closeBrowser, host, open, results, texts } from "./support.js";

after(closeBrowser);

const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"/>';
const many = Array.from({ length: 60 }, (_, n) => [`many/note-${n + 10}`, { tags: ["bulk"] }]);
const entries = {
  ...Object.fromEntries(many),
  "net/proxy": {
    title: "Behind a proxy",
    aliases: ["firewall", "old/deep/proxy.html"],
    works: { title: "Name it", run: "export HTTP_PROXY=gate" },
    references: [{ title: "Manual", url: "https://example.org/manual" }],
    body: "![A map](/map.svg)\n\n## Ports",
  },
  "net/timeout": { title: "Slow answers", body: "Perhaps a proxy." },
};
const config = `title = "Help"
base_url = "https://example.org/help/kb/"
[theme]
logo = "logo.svg"
color = "#a00000"
footer = "Kept by **us**. See [proxies](content/net/proxy.md)."`;
const files = { "fixbook.toml": config, "static/logo.svg": SVG, "static/map.svg": SVG };
const site = await host(build(book(entries, files)));

const style = (page, selector, name) =>
  page.$eval(selector, (part, name) => getComputedStyle(part)[name], name);
const focused = (page) =>
  page.evaluate(() => document.activeElement.id || document.activeElement.textContent);
const [LIGHT, DARK] = ["rgb(255, 255, 255)", "rgb(18, 21, 27)"];

test("the home page has a large private box above its topics and tags", async (t) => {
  const page = await open(t, site);
  const { x, width, height } = await page.locator("#paste").boundingBox();
  assert.ok(width > 700 && height > 120 && Math.abs(x + width / 2 - 640) < 10);
  assert.deepEqual(await texts(page, "#fb-private"), ["Your paste stays in this browser."]);
  assert.deepEqual(await texts(page, ".topic h3, .chips a"), ["many 60", "net 2", "bulk 60"]);
});

test("search is opened, walked, closed and followed from the keyboard", async (t) => {
  const page = await open(t, `${site}topics/many.html`);
  await page.keyboard.press("/");
  await page.keyboard.type("proxy");
  assert.deepEqual((await results(page)).related, ["proxy", "timeout"]);
  const stops = [];
  for (const key of ["ArrowDown", "ArrowDown", "ArrowUp", "ArrowUp"]) {
    await page.keyboard.press(key);
    stops.push(await focused(page));
  }
  assert.deepEqual(stops, ["Behind a proxy", "Slow answers", "Behind a proxy", "paste"]);
  await page.keyboard.press("Escape");
  assert.equal(await page.isVisible("#paste"), false);

  await page.keyboard.press("Control+k");
  await page.keyboard.type("slow/");
  assert.equal(await page.inputValue("#paste"), "slow/");
  await results(page);
  await page.keyboard.press("Enter");
  await page.waitForURL(`${site}timeout.html`);
});

test("Enter before the answer is complete still opens the best result", async (t) => {
  const page = await open(t, `${site}timeout.html`);
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(/search\.js/, (route) => held.then(() => route.continue()));
  await page.keyboard.type("/behind\n");
  release();
  await page.waitForURL(`${site}proxy.html`);
  assert.deepEqual(await texts(page, "h1"), ["Behind a proxy"]);
});

test("a click beside a dialog closes it, but a selection that ends there does not", async (t) => {
  const page = await open(t, `${site}proxy.html`);
  await page.click(".top .find");
  await ask(page, "proxy");
  await page.hover("#paste");
  await page.mouse.down();
  await page.mouse.move(5, 100);
  await page.mouse.up();
  assert.equal(await page.isVisible("#paste"), true);
  await page.mouse.click(5, 100);
  assert.equal(await page.isVisible("#paste"), false);
});

test("the first Tab reaches a link that skips to the content", async (t) => {
  const page = await open(t, `${site}proxy.html`);
  await page.keyboard.press("Tab");
  assert.equal(await focused(page), "Skip to content");
  assert.ok((await page.locator(":focus").boundingBox()).width > 100);
  await page.keyboard.press("Enter");
  assert.equal(await focused(page), "fb-main");
});

test("colours follow the system until the reader switches, and the switch is kept", async (t) => {
  const page = await open(t, site, { colorScheme: "dark" });
  const background = () => style(page, "body", "backgroundColor");
  assert.equal(await background(), DARK);
  await page.getByLabel("Switch between light and dark").click();
  await page.goto(`${site}topics/net.html`);
  assert.equal(await background(), LIGHT);
  await page.getByLabel("Switch between light and dark").click();
  assert.equal(await background(), DARK);
  await page.emulateMedia({ colorScheme: "light" });
  assert.equal(await background(), LIGHT);
});

test("a printed page is light, has no controls, and spells out its references", async (t) => {
  const page = await open(t, `${site}proxy.html`, { colorScheme: "dark" });
  await page.emulateMedia({ media: "print" });
  assert.equal(await style(page, "body", "backgroundColor"), LIGHT);
  assert.deepEqual(await texts(page, "button, nav"), []);
  const note = await page.$eval(
    ".references a",
    (link) => getComputedStyle(link, "::after").content,
  );
  assert.match(note, /example\.org\/manual/);
});

test("without JavaScript the book can be browsed, and no dead control is shown", async (t) => {
  const page = await open(t, site, { javaScriptEnabled: false });
  assert.match(await page.innerText("main"), /needs JavaScript/);
  assert.deepEqual(await texts(page, "button, textarea, .find"), []);
  await page.getByRole("link", { name: "Behind a proxy" }).click();
  assert.deepEqual(await texts(page, ".works pre"), ["export HTTP_PROXY=gate"]);
  assert.deepEqual(await texts(page, "button, textarea, .find"), []);
  await page.goto(`${site}firewall.html`, { waitUntil: "commit" });
  await page.waitForURL(`${site}proxy.html`);
});

test("a long list is paged, and an entry does not list the rest of the book", async (t) => {
  const page = await open(t, `${site}tags/bulk.html`, PHONE);
  const first = await texts(page, ".items a");
  await page.getByRole("link", { name: "Next" }).click();
  await page.waitForSelector("text=Page 2 of 2");
  const all = [...first, ...(await texts(page, ".items a"))];
  assert.deepEqual([first.length, all], [50, many.map(([id]) => id)]);
  await page.click(".items a");
  await page.waitForURL(`${site}note-60.html`);
  assert.deepEqual(await page.$$eval('a[href*="note-"]', (all) => all.map((link) => link.rel)), [
    "prev",
    "next",
  ]);
});

test("an old address leads to its entry with the fragment", async (t) => {
  const page = await open(t, site);
  for (const old of ["firewall.html", "old/deep/proxy.html"]) {
    await page.goto(`${site}${old}#ports`, { waitUntil: "commit" });
    await page.waitForURL(`${site}proxy.html#ports`);
    assert.deepEqual(await texts(page, ":target"), ["Ports"]);
  }
});

test("the page for a missing address is styled and can search, at any depth", async (t) => {
  const page = await open(t, `${site}x/y/z`, { missing: /x\/y\/z$/ });
  assert.deepEqual(await texts(page, "h1"), ["Page not found"]);
  assert.equal(await style(page, "body", "backgroundColor"), LIGHT);
  await page.locator("main").getByRole("link", { name: "Search or paste" }).click();
  await ask(page, "proxy");
  await page.click(".result-title a");
  await page.waitForURL(`${site}proxy.html`);
  assert.equal(await page.$eval("main img", (image) => image.naturalWidth), 40);
});

test("a logo, a colour and a footer come from the settings, on pages at any depth", async (t) => {
  const page = await open(t, site);
  for (const path of ["index.html", "topics/net.html"]) {
    await page.goto(site + path);
    assert.equal(await page.$eval(".brand img", (image) => image.naturalWidth), 40);
    assert.deepEqual(await texts(page, "footer div"), ["Kept by us. See proxies."]);
    assert.equal(await page.$eval("footer div a", (link) => link.href), `${site}proxy.html`);
    const hue = Number(/([\d.]+)\)$/.exec(await style(page, "footer div a", "color"))[1]);
    assert.equal(Math.round(hue), 29);
  }
});
