import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import fs from "node:fs";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { FIXBOOK, OPENFABRICS, REPOSITORY, ask, book, closeBrowser } from "./support.js";
import { entry, open, texts, write } from "./support.js";

const servers = [];
after(async () => {
  await closeBrowser();
  for (const server of servers) server.kill();
});

async function serve(root) {
  const args = ["--root", root, "serve", "--port", "0"];
  const server = spawn(FIXBOOK, args, { stdio: ["ignore", "pipe", "ignore"] });
  servers.push(server);
  for await (const line of createInterface(server.stdout)) {
    const url = /^Serving (\S+)/.exec(line)?.[1];
    if (url) return url;
  }
  assert.fail("serve ended without an address");
}

test("the served example book answers a paste with its cause, fix and non-fix", async (t) => {
  const page = await open(t, await serve(REPOSITORY));
  assert.deepEqual((await ask(page, OPENFABRICS)).matches, ["openfabrics-device-warning"]);
  assert.match(await page.innerText("#results"), /leaves InfiniBand ports to UCX/);
  assert.deepEqual(await texts(page, ".works pre"), ["mpirun --mca btl '^openib' ./solver"]);
  assert.deepEqual(await texts(page, ".fails pre"), ["mpirun --mca pml ucx ./solver"]);
});

test("the whole output of a job with four ranks gets the right headline and first card", async (t) => {
  const page = await open(t, await serve(REPOSITORY));
  const both = /^1 known problem found, and an error that is not in the book/;
  for (const [name, headline, ...cards] of [
    ["unreachable", /^1 known problem found\./, /unable to reach each other/],
    ["abort", both, /^A process called MPI_Abort/, /negative volume in cell 4411/],
    ["tagged-exit", both, /^A process exited with non-zero/, /cannot read the mesh file/],
    ["missing-module", /^The likely cause is not/, /No module named/, /^A process exited/],
    ["no-executable", /^No known problem/, /unable to launch the specified application/],
  ]) {
    await ask(page, fs.readFileSync(`${REPOSITORY}/tests/mpirun/${name}.log`, "utf8"));
    assert.match(await page.textContent("#fb-status"), headline);
    const shown = await texts(page, '#results > :is([data-kind="match"], .unknown)');
    assert.equal(shown.length, cards.length, name);
    cards.forEach((card, at) => assert.match(shown[at], card));
  }
});

test("the preview follows a save, shows an error over the last good page, and recovers", async (t) => {
  const root = book({ disk: { title: "First" } });
  const save = (text) => write({ "content/disk.md": text }, root);
  const page = await open(t, new URL("disk.html", await serve(root)).href);
  assert.deepEqual(await texts(page, "h1"), ["First"]);

  save(entry({ title: "Second" }));
  await page.waitForSelector("h1:has-text('Second')");

  save(entry({ title: "Third", severity: "<b>grave</b>" }));
  assert.match(await page.innerText('[role="alert"]'), /disk\.md:3[^]*<b>grave<\/b>/);
  assert.deepEqual(await texts(page, "h1"), ["Second"]);

  const errors = "The volume has no room left for another snapshot";
  save(entry({ title: "Fourth", errors }));
  await page.waitForSelector("h1:has-text('Fourth')");
  assert.equal(await page.locator('[role="alert"]').count(), 0);
  await page.waitForLoadState();
  await page.keyboard.press("/");
  assert.deepEqual((await ask(page, errors)).matches, ["disk"]);
});

test("a save answers the paste again, and the preview shows a reading and a vague message", async (t) => {
  const root = book({ disk: { title: "First" }, vague: { errors: ["failed"] } });
  const url = await serve(root);
  const page = await open(t, url);
  const error = "error: the volume v7 has no room left for another snapshot";
  assert.deepEqual((await ask(page, error)).matches, []);
  assert.match(await page.textContent(".preview-faults"), /too-generic[^]*vague\.md/);

  const errors = `$ vault snap <i>\n${error}`;
  write({ "content/disk.md": entry({ title: "Second", errors }) }, root);
  await page.waitForSelector('[data-kind="match"][data-entry="disk"]');
  assert.equal(await page.inputValue("#paste"), error);

  await page.goto(`${url}disk.html`);
  const reading =
    /passed over │ \$ vault snap <i>\n +decides │ error: the[^]*may differ: v7[^]*To let/;
  assert.match(await page.textContent("main .preview-reading"), reading);
});
