// What a first visit downloads and waits for, from the home page to the answer.
// compare.py gives the task on stdin, and reads the medians from stdout.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

/** @typedef {{id?: string, text: string}} Paste One without an `id` has no match. */
/** @typedef {(page: import("playwright-core").Page, paste: Paste) => Promise<number>} Ask */
/** @typedef {{folder: string, start: string, ask: Ask, pastes: Paste[], delay?: number}} Trial `delay` is on each request, in milliseconds. */
/** @typedef {{milliseconds: number, kilobytes: number, trips: number}} Visit */

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};
const BLANK = "/blank.html";
const SLOW_MILLISECONDS = 100;

const { sites, pastes, unmatched, noise, isLarge } = await json(process.stdin);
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
 * @param {Trial} trial
 * @param {number} at Which of its pastes.
 * @returns {Promise<Visit>}
 */
async function visit({ folder, start, ask, pastes, delay }, at) {
  // The longest chain of requests, each of which started after the one before had ended.
  let trips = 0;
  /** @type {Buffer[]} */
  const sent = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const trip = trips + 1;
    if (delay) await setTimeout(delay);
    const body =
      pathname === BLANK
        ? Buffer.alloc(0)
        : await readFile(join(folder, pathname)).catch(() => undefined);
    if (body) sent.push(body);
    trips = Math.max(trips, trip);
    response
      .writeHead(body ? 200 : 404, {
        "content-type": TYPES[extname(pathname)] ?? "application/octet-stream",
      })
      .end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}${start}`);
  if (delay) await page.waitForLoadState("networkidle");
  trips = 0;
  const milliseconds = await ask(page, pastes[at]);
  const tripsToAnswer = trips;
  await page.waitForLoadState("networkidle");
  await page.close();
  server.close();
  // Compressed afterwards, so that it takes nobody's time. A file that does not shrink is sent as it is.
  const bytes = sent.reduce((sum, body) => sum + Math.min(body.length, gzipSync(body).length), 0);
  return { milliseconds, kilobytes: bytes / 1000, trips: tripsToAnswer };
}

/** @param {Visit[]} visits */
function middle(visits) {
  /** @param {keyof Visit} key */
  const median = (key) => visits.map((one) => one[key]).sort((a, b) => a - b)[visits.length >> 1];
  return {
    milliseconds: median("milliseconds"),
    kilobytes: median("kilobytes"),
    trips: median("trips"),
    mostTrips: Math.max(...visits.map((one) => one.trips)),
  };
}

/**
 * The medians of each trial. They take turns, because a machine's speed drifts.
 * @param {Trial[]} trials
 */
async function inTurns(...trials) {
  const visits = trials.map(() => /** @type {Visit[]} */ ([]));
  for (const at of pastes.keys())
    for (const [number, trial] of trials.entries()) visits[number].push(await visit(trial, at));
  return visits.map(middle);
}

const lines = noise.split("\n");
const logs = pastes.map(({ id, text }) => ({
  id,
  text: lines.toSpliced(1200, 0, text).join("\n"),
}));
// A reader's values are not the author's. Another status would be another problem.
const otherValues = pastes.map(({ id, text }) => ({
  id,
  text: text.replace(/(?<![A-Za-z][0-9]*|errno [0-9]*)[0-9]+/g, (number) =>
    String(Number(number) + 7),
  ),
}));
const fixbook = { folder: sites.ours, start: "/index.html", ask: askFixbook, pastes };

async function besidePagefind() {
  const pagefind = { folder: sites.hugo, start: BLANK, ask: askPagefind, pastes };
  const [ours, peer] = await inTurns(fixbook, pagefind);
  const [log] = await inTurns({ ...fixbook, pastes: logs });
  const slow =
    isLarge &&
    (await inTurns(
      { ...fixbook, pastes: otherValues, delay: SLOW_MILLISECONDS },
      { ...pagefind, delay: SLOW_MILLISECONDS },
    ));
  /** @type {Record<string, ReturnType<typeof middle>[]>} */
  const ranked = {};
  for (const [name, texts] of Object.entries(isLarge ? unmatched : {})) {
    const given = { pastes: texts.map((text) => ({ text })), delay: SLOW_MILLISECONDS };
    ranked[name] = await inTurns({ ...fixbook, ...given }, { ...pagefind, ...given });
  }
  return { ours, log, peer, slow, ranked };
}

/** Beside the same book with no translations. */
async function besidePlain() {
  const others = Object.entries(unmatched).map(([name, texts]) => [
    name,
    texts.map((text) => ({ text })),
  ]);
  /** @type {Record<string, ReturnType<typeof middle>[]>} */
  const visits = {};
  for (const [name, given] of [["one message", pastes], ["a 2,000-line log", logs], ...others]) {
    const trial = { ...fixbook, pastes: given };
    visits[name] = await inTurns(trial, { ...trial, folder: sites.plain });
  }
  return visits;
}

console.log(JSON.stringify(await (sites.plain ? besidePlain() : besidePagefind())));
await browser.close();
