// What a first visit downloads and waits for, from the home page to the answer.
// compare.py gives the task on stdin, and reads the medians from stdout.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { json } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

/** @typedef {{id: string, text: string}} Paste */
/** @typedef {(page: import("playwright-core").Page, paste: Paste) => Promise<number>} Ask */

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};
const BLANK = "/blank.html";

const { sites, pastes, noise } = await json(process.stdin);
const executablePath =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-background-networking"],
});

/** @type {Ask} */
async function askFixbook(page, { id, text }) {
  const { first, milliseconds } = await page.evaluate(async (text) => {
    const [box, results] = ["paste", "results"].map((id) => document.getElementById(id));
    const started = performance.now();
    box.value = text;
    box.dispatchEvent(new Event("input"));
    await new Promise((done) => {
      new MutationObserver(() => results.ariaBusy === "false" && done()).observe(results, {
        attributes: true,
      });
    });
    return {
      first: results.querySelector('[data-kind="match"]')?.dataset.entry,
      milliseconds: performance.now() - started,
    };
  }, text);
  if (first !== id) throw new Error(`expected ${id}, and got ${first}`);
  return milliseconds;
}

/**
 * Its search alone, with no page and no interface, up to the first result's text.
 * @type {Ask}
 */
function askPagefind(page, { text }) {
  return page.evaluate(async (text) => {
    const started = performance.now();
    const pagefind = await import("/pagefind/pagefind.js");
    await (await pagefind.search(text)).results[0]?.data();
    return performance.now() - started;
  }, text);
}

/**
 * @param {string} folder
 * @param {string} start
 * @param {Paste[]} pastes
 * @param {Ask} ask
 */
async function measure(folder, start, pastes, ask) {
  /** @type {Buffer[]} */
  let sent = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const body =
      pathname === BLANK
        ? Buffer.alloc(0)
        : await readFile(join(folder, pathname)).catch(() => undefined);
    if (body) sent.push(body);
    response
      .writeHead(body ? 200 : 404, {
        "content-type": TYPES[extname(pathname)] ?? "application/octet-stream",
      })
      .end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const visits = [];
  for (const paste of pastes) {
    const page = await browser.newPage();
    sent = [];
    await page.goto(`http://127.0.0.1:${server.address().port}${start}`);
    const milliseconds = await ask(page, paste);
    await page.waitForLoadState("networkidle");
    // Compressed afterwards, so that it takes nobody's time. A file that does not shrink is sent as it is.
    const bytes = sent.reduce((sum, body) => sum + Math.min(body.length, gzipSync(body).length), 0);
    visits.push({ milliseconds, kilobytes: bytes / 1000 });
    await page.close();
  }
  server.close();
  /** @param {"milliseconds" | "kilobytes"} key */
  const median = (key) =>
    visits.map((visit) => visit[key]).sort((a, b) => a - b)[visits.length >> 1];
  return { milliseconds: median("milliseconds"), kilobytes: median("kilobytes") };
}

const lines = noise.split("\n");
const logs = pastes.map(({ id, text }) => ({
  id,
  text: lines.toSpliced(1200, 0, text).join("\n"),
}));
const ours = await measure(sites.ours, "/index.html", pastes, askFixbook);
const log = await measure(sites.ours, "/index.html", logs, askFixbook);
const peer = await measure(sites.hugo, BLANK, pastes, askPagefind);
console.log(JSON.stringify({ ours, log, peer }));
await browser.close();
