import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";
import { ask, book, build, closeBrowser, host, open, paste } from "./support.js";
import { results, texts, write } from "./support.js";

after(closeBrowser);

const QUOTA = "Writing the journal exceeded the quota on this volume";
const LEASE = "Le démon a perdu son bail avant la fin de l'écriture";
const STALE = "A stale lock blocks the cache directory at";
const site = await host(
  build(
    book(
      {
        quota: { errors: QUOTA },
        lease: { errors: LEASE },
        stale: { errors: `${STALE} <path>`, works: { title: "Remove it", run: "rm -r <path>" } },
      },
      { "fixbook.toml": "[products.tool]" },
    ),
  ),
);
/** With its newline, 64 bytes. */
const NOISE = "[ 42%] Building object src/parts/unit.o".padEnd(63, ".") + "\n";
const LINES_PER_MB = (1 << 20) / NOISE.length;
const noise = (megabytes) => NOISE.repeat(megabytes * LINES_PER_MB);

async function choose(page, content) {
  await page.setInputFiles("#fb-file", `${write({ "job.log": content })}/job.log`);
  return results(page);
}

test("a chosen log is answered with its line numbers, in any common encoding", async (t) => {
  const page = await open(t, site);
  const text = `one\r\ntwo\r\n${LEASE}\r\n`;
  for (const content of [
    text,
    Buffer.from(`\ufeff${text}`, "utf16le"),
    Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
    Buffer.concat([Buffer.from([0xc3, 0x28, 0xff]), Buffer.from(text)]),
  ]) {
    await ask(page, "");
    assert.deepEqual((await choose(page, content)).matches, ["lease"]);
    assert.deepEqual(await texts(page, ".quotes > *"), ["3", LEASE]);
  }
  assert.match((await texts(page, '[role="status"]'))[0], /job\.log is not valid UTF-8/);
});

test("a log dropped on any page is answered", async (t) => {
  const page = await open(t, `${site}lease.html`);
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "job.log"));
    return transfer;
  }, QUOTA);
  await page.dispatchEvent("h1", "drop", { dataTransfer });
  assert.deepEqual((await results(page)).matches, ["quota"]);
  assert.match(
    await page.getAttribute("dialog[open] #paste", "placeholder"),
    /^job\.log is loaded/,
  );
});

test("the clipboard is taken outside the box too, and however long it is", async (t) => {
  const page = await open(t, site, { permissions: ["clipboard-read", "clipboard-write"] });
  const paste = async (text) => {
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await page.keyboard.press("ControlOrMeta+v");
    return results(page);
  };
  await page.focus("#fb-file");
  assert.deepEqual((await paste(LEASE)).matches, ["lease"]);
  assert.deepEqual((await paste(noise(1) + QUOTA)).matches, ["quota"]);
  assert.deepEqual(await texts(page, ".quotes .number"), [String(LINES_PER_MB + 1)]);
});

test("an empty or binary file gets a plain message", async (t) => {
  const page = await open(t, site);
  await choose(page, "");
  assert.equal(await page.textContent("#fb-status"), "job.log is empty.");
  await choose(page, deflateSync(Array.from({ length: 5000 }, (_, n) => n * n).join()));
  assert.match(await page.textContent("#fb-status"), /^job\.log is binary data, not text\./);
});

test("of a log over 10 MB the start and the end are read, with true line numbers", async (t) => {
  const page = await open(t, site);
  const log = `${QUOTA}\n${noise(6)}${STALE} /tmp/x\n${noise(6)}${LEASE}\n`;
  assert.deepEqual((await choose(page, log)).matches, ["quota", "lease"]);
  assert.deepEqual(await texts(page, ".quotes .number"), ["1", String(12 * LINES_PER_MB + 3)]);
  assert.match(await page.textContent("#fb-status"), /over 10 MB, so only its start and its end/);
});

test("a huge log that starts blank is not called empty", async (t) => {
  const page = await open(t, site);
  assert.deepEqual((await choose(page, " ".repeat(11 << 20) + QUOTA)).matches, ["quota"]);
});

test("the cut in a huge log never puts half a value into a command", async (t) => {
  const page = await open(t, site);
  const kept = `\n${STALE} /var/lib`;
  const log = `${noise(5).slice(0, -kept.length)}${kept}/app/cache\n${noise(6)}`;
  await choose(page, log);
  assert.match(await page.textContent("#fb-status"), /over 10 MB/);
  assert.deepEqual(await texts(page, "var.filled"), []);
});

test("keys are taken during a long scan, and the newer query replaces it", async (t) => {
  const page = await open(t, site);
  await ask(page, "journal");
  await page.evaluate(() => {
    const list = document.getElementById("results");
    const seen = (window.seen = { shown: [] });
    addEventListener("input", () => (seen.busy = list.ariaBusy), { capture: true });
    const note = () => seen.shown.push(list.querySelector("[data-entry]")?.dataset.entry);
    new MutationObserver(note).observe(list, { childList: true });
  });
  const log = `${QUOTA}\n`.repeat((10 << 20) / (QUOTA.length + 1));
  await page.setInputFiles("#fb-file", `${write({ "job.log": log })}/job.log`);
  await page.waitForSelector("text=Reading job.log");
  await page.fill("#paste", LEASE);
  await results(page);
  // A scan that went on would leave the page no idle moment before it showed its answer.
  const { busy, shown } = await page.evaluate(
    () => new Promise((resolve) => requestIdleCallback(() => resolve(window.seen))),
  );
  assert.equal(busy, "true");
  assert.deepEqual(shown.filter(Boolean), ["lease"]);
  assert.deepEqual((await results(page)).matches, ["lease"]);
});

test("one letter repeated without end is answered", async (t) => {
  const page = await open(t, site);
  assert.deepEqual(await ask(page, "a".repeat(10_000)), { matches: [], related: [] });
  assert.deepEqual((await choose(page, `${"a".repeat(1 << 20)} ${QUOTA}`)).matches, ["quota"]);
});

async function chooseAll(page, files) {
  const folder = write(files);
  await page.setInputFiles(
    "#fb-file",
    Object.keys(files).map((name) => `${folder}/${name}`),
  );
  return { folder, ...(await results(page)) };
}

test("several files are all read, packed or not, and each finding names its file", async (t) => {
  const page = await open(t, site);
  const { matches } = await chooseAll(page, {
    "a.log": `one\n${QUOTA}`,
    "b.log.gz": gzipSync(`${LEASE}\n${QUOTA}`),
    "c.log": "starting\nerror: the zeppelin has no ballast",
    "d.log": "",
  });
  assert.deepEqual(matches, ["quota", "lease"]);
  assert.deepEqual(await texts(page, ".quotes + .hint"), [
    "In a.log. Also in b.log.gz.",
    "In b.log.gz.",
    "In c.log.",
  ]);
  assert.match(await page.innerText("#fb-status"), /not in the book\.\sd\.log is empty\.$/);
});

test("several files have the order of one, and each is judged by its own version", async (t) => {
  const trailer = "the launcher saw one or more processes end badly";
  const root = book(
    {
      quota: { errors: QUOTA, affects: { tool: "1" } },
      lease: { errors: LEASE, affects: { tool: "2" } },
      launcher: { errors: trailer, generic: true },
    },
    { "fixbook.toml": '[products.tool]\nname = "Tool"\ndetect = ["Tool v<version>"]' },
  );
  const page = await open(t, await host(build(root)));
  const { matches } = await chooseAll(page, {
    "a.log": `Tool v1.0\n${QUOTA}\n${trailer}`,
    "b.log": `Tool v2.0\n${LEASE}`,
  });
  assert.deepEqual(matches, ["quota", "lease", "launcher"]);
  for (const id of ["quota", "lease"])
    assert.match(await page.innerText(`[data-entry="${id}"]`), /Applies to your version/);
});

test("a log that was packed in several goes is read to its end", async (t) => {
  const page = await open(t, site);
  const members = [noise(1), `${QUOTA}\n`, "", noise(2), LEASE].map((text) => gzipSync(text));
  assert.deepEqual((await choose(page, Buffer.concat(members))).matches, ["quota", "lease"]);
  assert.equal(await page.textContent("#fb-status"), "2 known problems found.");
});

test("a packed log that breaks off is read so far, and the reader is told", async (t) => {
  const page = await open(t, site);
  const numbers = Array.from({ length: 200_000 }, (_, n) => n * n).join("\n");
  const packed = gzipSync(`${QUOTA}\n${numbers}`);
  assert.deepEqual((await choose(page, packed.subarray(0, -1000))).matches, ["quota"]);
  assert.match(await page.innerText("#fb-status"), /Only the start of job\.log could be unpacked/);
});

test("a change of versions does not read a log again that has grown", async (t) => {
  const page = await open(t, site);
  const { folder } = await chooseAll(page, { "job.log": QUOTA });
  fs.appendFileSync(`${folder}/job.log`, `\n${LEASE}`);
  await page.click('.top [data-action="versions"]');
  await page.fill("#fb-product-1", "2.0");
  assert.deepEqual((await results(page)).matches, ["quota"]);
});

test("a slow index says that it is loading, and a failed one can be tried again", async (t) => {
  const page = await open(t, site, { missing: /index\.js/ });
  const held = new Promise((resolve) => page.route(/index\.js/, resolve, { times: 1 }));
  await page.fill("#paste", QUOTA);
  await page.waitForSelector("text=Loading the search…");
  await (await held).abort();
  await page.click("text=Try again");
  assert.deepEqual((await results(page)).matches, ["quota"]);
  assert.equal(await page.inputValue("#paste"), QUOTA);
});

test("a second paste takes the place of the first, which can be had back", async (t) => {
  const page = await open(t, site);
  await page.click("#paste");
  await paste(page, QUOTA);
  await page.click("#paste", { position: { x: 100, y: 20 } });
  assert.deepEqual((await paste(page, LEASE)).matches, ["lease"]);
  await page.click("text=Read both together");
  assert.deepEqual((await results(page)).matches, ["quota", "lease"]);

  await page.keyboard.press("Enter");
  assert.equal((await paste(page, `${STALE} /tmp/a`)).matches.length, 3);
});

test("an archive is refused, and a long name does not widen a phone's page", async (t) => {
  const page = await open(t, site, { viewport: { width: 375, height: 740 } });
  const tar = Buffer.alloc(1024);
  tar.write("ustar\0", 257);
  tar.write(`\n${QUOTA}\n`, 512);
  const name = `${"a_very_long_name".repeat(8)}.log`;
  for (const [buffer, matches] of [
    [gzipSync(tar), []],
    [Buffer.from(QUOTA), ["quota"]],
  ]) {
    await page.setInputFiles("#fb-file", { name, mimeType: "text/plain", buffer });
    assert.deepEqual((await results(page)).matches, matches);
    assert.equal((await texts(page, "#fb-status"))[0].includes("unpack it first"), !matches.length);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  }
});

test("a pasted error stands apart from a typed word, and a pasted name joins it", async (t) => {
  for (const [pasted, left] of [
    [QUOTA, QUOTA],
    ["journal", "whyjournal"],
  ]) {
    const page = await open(t, site);
    await page.locator("#paste").pressSequentially("why");
    await paste(page, pasted);
    assert.equal(await page.inputValue("#paste"), left);
  }
});
