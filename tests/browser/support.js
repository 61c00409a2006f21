// Builds books, serves them as a strict host would, and opens them in a watched Chromium.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
export const FIXBOOK = path.resolve(process.env.FIXBOOK ?? `${REPOSITORY}/target/debug/fixbook`);
export const PHONE = { viewport: { width: 375, height: 740 } };

const SUB_PATH = "/help/kb/";
const TYPES = { html: "text/html", js: "text/javascript", css: "text/css", svg: "image/svg+xml" };

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "fixbook-browser-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
process.env.FIXBOOK_CACHE = path.join(scratch, "cache");

/** Writes `{path: content}` into a folder, a new one by default. */
export function write(files, folder = fs.mkdtempSync(path.join(scratch, "files-"))) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

/** An entry's source. JSON values are valid YAML. */
export function entry(keys, body = "") {
  const lines = Object.entries(keys).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`);
  return `---\n${lines.join("")}---\n${body}\n`;
}

/** A book of `{id: keys}`, where the key `body` is the Markdown below the front matter. */
export function book(entries, files = {}) {
  const sources = Object.entries(entries).map(([id, { body, ...keys }]) => [
    `content/${id}.md`,
    entry({ title: id, ...keys }, body),
  ]);
  return write({ "fixbook.toml": "", ...Object.fromEntries(sources), ...files });
}

export function fixbook(args, { cwd, statuses = [0] } = {}) {
  const done = spawnSync(FIXBOOK, args, { cwd, encoding: "utf8", maxBuffer: 1 << 30 });
  assert.ok(statuses.includes(done.status), done.error ?? done.stderr);
  return done.stdout;
}

export function build(root, output = write({})) {
  fixbook(["--root", root, "build", "--output", output]);
  return output;
}

/** Serves a built site below a sub-path until the tests end, and gives its address. */
export async function host(folder, policy = "default-src 'self'") {
  const server = http.createServer((request, response) => {
    const wanted = decodeURIComponent(new URL(request.url, "http://127.0.0.1").pathname);
    const file = path.join(folder, wanted.slice(SUB_PATH.length) || "index.html");
    const exists = wanted.startsWith(SUB_PATH) && fs.existsSync(file) && fs.statSync(file).isFile();
    const sent = exists ? file : path.join(folder, "404.html");
    response.writeHead(exists ? 200 : 404, {
      "Content-Type": TYPES[path.extname(sent).slice(1)] ?? "application/octet-stream",
      "Content-Security-Policy": policy,
    });
    response.end(fs.readFileSync(sent));
  });
  server.on("connection", (socket) => socket.unref());
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve).unref());
  return `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
}

export function findBrowser(variable, names) {
  const places = names.flatMap((name) =>
    process.env.PATH.split(path.delimiter).map((folder) => path.resolve(folder, name)),
  );
  const found = process.env[variable] || places.find((place) => fs.existsSync(place));
  assert.ok(found, `${names[0]} is not on PATH. Install it, or set ${variable}.`);
  return found;
}

const CHROMIUM = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];
let browser;

/** For `after`, in each file that opens a page. */
export async function closeBrowser() {
  await (await browser)?.close();
}

/**
 * Opens `url`, and fails the test on a console error, a page error or a request to anywhere else.
 * `missing` matches the addresses that this test expects to fail. `origins` are other hosts that it
 * may ask. The rest is for Playwright.
 */
export async function open(t, url, { missing, origins = [], ...options } = {}) {
  browser ??= chromium.launch({
    executablePath: findBrowser("CHROMIUM", CHROMIUM),
    args: ["--disable-background-networking"],
  });
  const viewport = { width: 1280, height: 800 };
  const context = await (await browser).newContext({ viewport, ...options });
  context.setDefaultTimeout(30_000);
  const own = url.startsWith("file:") ? new URL(".", url).href : `${new URL(url).origin}/`;
  const [faults, requests] = [[], []];
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (message) => {
    const [text, at] = [message.text(), message.location().url];
    const isExpected = text.startsWith("Failed to load resource") && missing?.test(at);
    if (message.type() === "error" && !isExpected) faults.push(`${text} (${at})`);
  });
  context.on("request", (request) => {
    requests.push(request);
    if (![own, ...origins].some((start) => request.url().startsWith(start)))
      faults.push(`outside request: ${request.url()}`);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await page.goto(url);
  return Object.assign(page, { asked: requests });
}

/** The ids of the results, by kind, once the answer is complete. */
export async function results(page) {
  await page.waitForSelector('#results[aria-busy="false"]', { state: "attached" });
  const ids = (kind) =>
    page.$$eval(`#results [data-kind="${kind}"]`, (all) => all.map((one) => one.dataset.entry));
  return { matches: await ids("match"), related: await ids("related") };
}

export async function ask(page, text) {
  await page.fill("#paste", text);
  return results(page);
}

/** What a reader sees in each visible element, with runs of white space as one space. */
export async function texts(page, selector) {
  const all = await page.locator(selector).filter({ visible: true }).allInnerTexts();
  return all.map((text) => text.replace(/\s+/g, " ").trim());
}

export const OPENFABRICS = `7: WARNING: There was an error initializing an OpenFabrics device.
7:
7:   Local host:   gpu-b12
7:   Local device: mlx5_3`;

export const slots = (count, program) =>
  `There are not enough slots available in the system to satisfy the ${count}
slots that were requested by the application:

  ${program}`;

/** By way of the clipboard, as a reader does it. */
export async function paste(page, text) {
  const copy = (text) =>
    addEventListener(
      "copy",
      (event) => (event.clipboardData.setData("text/plain", text), event.preventDefault()),
      { once: true, capture: true },
    );
  await page.evaluate(copy, text);
  await shortcut(page, "c");
  await shortcut(page, "v");
  return results(page);
}

export async function shortcut(page, letter) {
  const modifier = os.platform() === "darwin" ? "Meta" : "Control";
  await page.keyboard.down(modifier);
  await page.keyboard.press(letter);
  await page.keyboard.up(modifier);
}
