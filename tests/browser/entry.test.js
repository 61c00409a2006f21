import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { PHONE, REPOSITORY, ask, book, build, closeBrowser, host, open, texts } from "./support.js";

after(closeBrowser);

const RULE = "-".repeat(74);
const LOCKED = "Cannot lock the cache at <path> because another process holds it";
const SUCCESSOR = "The cache is locked by a process that crashed or is still running elsewhere";
const entries = {
  locked: {
    title: SUCCESSOR,
    severity: "error",
    affects: { tool: "<2" },
    fixed_in: { tool: ["2.0.0"] },
    errors: [`${RULE}\n${LOCKED}\n${"/very/long/path".repeat(12)}\n${RULE}`],
    cause: "A crashed run left its lock.",
    confirm: { title: "List the holders", run: "# fuser lock\n4711\n# ps 4711", lang: "console" },
    works: [
      {
        title: "Delete the cache",
        danger: "This removes all downloads.",
        run: "rm -r <path>",
        then: [{ title: "Fetch again", run: "$ tool fetch \\\n    --all\nfetched 3\n$ tool run" }],
        verified: { date: "2024-06-01", by: "Grace" },
      },
    ],
    doesnt_work: { title: "Restart", run: "tool restart", why: "The lock is a file." },
    verified: { date: "2024-01-02", by: "Ada", with: { tool: "1.4" } },
    related: ["old"],
    references: ["https://example.org/locks"],
    body: `Some details.\n\n|${"a_wide_column|".repeat(9)}\n|${"-|".repeat(9)}`,
  },
  old: {
    deprecated: { since: "2.0", use: "locked" },
    errors: "The legacy mirror no longer answers any request",
    body: ["Start", "Middle", "End"]
      .map((name) => `## ${name}\n\n${"Text.\n\n".repeat(40)}`)
      .join(""),
  },
};
const config = `edit_url = "https://example.org/edit/{path}"\nbase_url = "https://example.org/help/kb/"
title = "Help"\nstale_after_days = 100`;
const site = await host(build(book(entries, { "fixbook.toml": config })));
const exampleFolder = build(REPOSITORY);
const example = await host(exampleFolder);
const exampleEntries = JSON.parse(fs.readFileSync(`${exampleFolder}/entries.json`)).entries;

test("an entry reads from its title and versions to its edit link", async (t) => {
  const page = await open(t, `${site}locked.html`);
  assert.deepEqual(await texts(page, "main :is(h1, dt, h2, .edit)"), [
    ...[SUCCESSOR, "Affects", "Fixed in", "Severity", "Error", "Cause", "How to confirm"],
    ...["What works", "What does not work", "Details", "Related entries", "References"],
    "Edit this page",
  ]);
  const edit = await page.getAttribute(".edit a", "href");
  assert.equal(edit, "https://example.org/edit/content/locked.md");
});

test("each example entry has its first fix on the first screen, and fits a phone", async (t) => {
  const page = await open(t, example);
  assert.ok(exampleEntries.length > 10);
  for (const { url, works } of exampleEntries) {
    await page.setViewportSize({ width: 1280, height: 800 });
    await page.goto(example + url);
    if (works?.length) {
      const { y, height } = await page.locator(".works").first().boundingBox();
      assert.ok(y + Math.min(height, 200) <= 800, url);
    }
    await page.setViewportSize(PHONE.viewport);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375, url);
  }
});

test("a fix and a non-fix differ in words, icon and colour", async (t) => {
  const page = await open(t, `${site}locked.html`);
  const look = (kind) =>
    page.$eval(`${kind} .kind`, (label) => ({
      words: label.textContent,
      icon: getComputedStyle(label, "::before").backgroundImage.match(/\w+\.svg/)[0],
      color: getComputedStyle(label).color,
    }));
  const [works, fails] = [await look(".works"), await look(".fails")];
  assert.deepEqual([works.words, works.icon], ["Works:", "works.svg"]);
  assert.deepEqual([fails.words, fails.icon], ["Does not work:", "fails.svg"]);
  assert.notEqual(works.color, fails.color);
  assert.deepEqual(await texts(page, ".fails .why"), ["The lock is a file."]);
});

test("danger comes before the command, and further steps are numbered", async (t) => {
  const page = await open(t, `${site}locked.html`);
  assert.deepEqual(await texts(page, ".works ol > li:first-child :is(.danger, pre)"), [
    "Danger This removes all downloads.",
    "rm -r <path>",
  ]);
  const markers = await page.$$eval(".works li", (all) =>
    all.map((item) => getComputedStyle(item).listStyleType),
  );
  assert.deepEqual(markers, ["decimal", "decimal"]);
});

for (const hasApi of [true, false]) {
  const how = hasApi ? "" : ", even without the clipboard API";
  test(`copy takes only commands, and never a non-fix${how}`, async (t) => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await open(t, `${site}locked.html`, { permissions });
    const clipboard = await page.evaluateHandle(() => navigator.clipboard);
    if (!hasApi) await page.evaluate(() => delete Navigator.prototype.clipboard);
    const copy = async (button) => {
      await button.click();
      await button.getByText("Copied").waitFor();
      return clipboard.evaluate((clipboard) => clipboard.readText());
    };
    const copied = [];
    for (const button of await page.locator(".copy").all()) copied.push(await copy(button));
    assert.deepEqual(copied, [
      "fuser lock\nps 4711",
      "rm -r <path>",
      "tool fetch \\\n    --all\ntool run",
    ]);

    await page.keyboard.press("/");
    await ask(page, LOCKED.replace("<path>", "/var/cache/tool"));
    assert.equal(
      await copy(page.locator("#results .works .copy").first()),
      "rm -r /var/cache/tool",
    );
    assert.equal(await page.locator(".fails .copy").count(), 0);
  });
}

test("a step's anchor outlives a new step before it, and every heading has one", async (t) => {
  const anchors = async (url) => {
    const page = await open(t, `${url}locked.html`);
    const ids = await page.$$eval("main :is(h2, .step)", (all) =>
      all.map((part) => [part.id, part.querySelector(".anchor").hash]),
    );
    for (const [id, hash] of ids) assert.equal(hash, `#${id}`);
    return ids.map(([id]) => id);
  };
  const locked = { ...entries.locked, works: ["Wait a minute", ...entries.locked.works] };
  const before = await anchors(site);
  const later = await anchors(await host(build(book({ ...entries, locked }))));
  assert.equal(new Set(before).size, 11);
  assert.deepEqual(later.toSpliced(later.indexOf("works") + 1, 1), before);
});

test("on a phone an error wraps without its rules, and nothing runs off the side", async (t) => {
  const page = await open(t, `${site}locked.html`, PHONE);
  assert.doesNotMatch(await page.innerText(".message"), /---/);
  const overflow = (selector) => page.$eval(selector, (box) => box.scrollWidth - box.clientWidth);
  assert.deepEqual([await overflow("html"), await overflow(".message")], [0, 0]);
  await page.click(".top .find");
  assert.deepEqual((await ask(page, LOCKED.replace("<path>", "/x".repeat(90)))).matches, [
    "locked",
  ]);
  assert.equal(await overflow("dialog[open]"), 0);
});

test("a deep link shows a deprecated entry's notice, clear of the heading", async (t) => {
  for (const options of [{}, PHONE]) {
    const page = await open(t, `${site}old.html#middle`, options);
    assert.deepEqual(await texts(page, ".pinned"), [
      `Deprecated since 2.0. Use this instead: ${SUCCESSOR}`,
    ]);
    assert.equal(await page.getAttribute(".pinned a", "href"), "locked.html");
    await page.waitForFunction(() => scrollY > 0);
    const notice = await page.locator(".pinned").boundingBox();
    const heading = await page.locator("#middle").boundingBox();
    assert.ok(
      notice.y >= 0 && notice.y + notice.height <= heading.y,
      JSON.stringify([notice, heading]),
    );
  }
});

test("a deprecated entry is marked in lists, suggestions and matches", async (t) => {
  const page = await open(t, site);
  assert.deepEqual(await texts(page, '.items li:has([href="old.html"]) .badge'), ["Deprecated"]);
  for (const query of ["mirror zeppelin blimp", entries.old.errors]) {
    await ask(page, query);
    assert.deepEqual(await texts(page, '[data-entry="old"] .badge'), ["Deprecated"]);
  }
  assert.equal(await page.getAttribute("#results .notice a", "href"), `${site}locked.html`);
});

test("a verification says who, when and with what, and warns once it is old", async (t) => {
  const page = await open(t, `${site}locked.html`);
  const on = async (day) => {
    await page.clock.setFixedTime(`${day}T12:00:00Z`);
    await page.reload();
    return texts(page, "[data-date]");
  };
  const [entry, step] = [
    "Verified by Ada on 2024-01-02 with tool 1.4",
    "Verified by Grace on 2024-06-01",
  ];
  const stale = " Over 100 days ago: may be out of date";
  assert.deepEqual(await on("2024-04-11"), [entry, step]);
  assert.deepEqual(await on("2024-04-12"), [entry + stale, step]);
  assert.deepEqual(await on("2025-01-01"), [entry + stale, step + stale]);
});

test("an entry has a title, a canonical address and its error as the description", async (t) => {
  const page = await open(t, `${site}old.html`, { javaScriptEnabled: false });
  const url = "https://example.org/help/kb/old.html";
  assert.equal(await page.title(), "old · Help");
  assert.equal(await page.getAttribute('[rel="canonical"]', "href"), url);
  for (const [selector, content] of Object.entries({
    '[name="description"]': entries.old.errors,
    '[property="og:description"]': entries.old.errors,
    '[property="og:title"]': "old",
    '[property="og:url"]': url,
  }))
    assert.equal(await page.getAttribute(selector, "content"), content);
});

test("a first visit to an entry loads under 18 kB gzip", async (t) => {
  const page = await open(t, `${example}configure-refuses-ucx-1-8.html`);
  await page.waitForLoadState("networkidle");
  const paths = page.asked.map((request) => request.url().slice(example.length).split("?")[0]);
  const files = [...new Set([...paths, "fixbook/icon.svg"])];
  const sizes = files.map((file) => gzipSync(fs.readFileSync(`${exampleFolder}/${file}`)).length);
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes gzip in ${files.length} files`);
  assert.ok(files.includes("fixbook/page.js") && total < 18_000, `${total} bytes`);
});

test("the address of a heading called Results leads to it, and the box still answers", async (t) => {
  const body = `${"Text.\n\n".repeat(80)}## Results\n\nDas Hoch&shy;netz piept.`;
  const page = await open(t, `${await host(build(book({ slow: { body } })))}slow.html#results`);
  await page.waitForSelector("h2:target");
  await page.keyboard.press("/");
  for (const word of ["Hochnetz", "netz"])
    assert.deepEqual((await ask(page, word)).related, ["slow"]);
});
