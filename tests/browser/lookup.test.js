import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { OPENFABRICS, REPOSITORY, ask, book, build, closeBrowser } from "./support.js";
import { host, open, results, slots, texts } from "./support.js";

after(closeBrowser);

const folder = build(REPOSITORY);
const site = await host(folder);
const BEST_FIX = '[data-kind="match"] .step.works code:has(var)';
const askedForIndex = (page) =>
  page.asked.map((request) => request.url()).filter((url) => /fixbook\/(search|index)/.test(url));

for (const [where, url] of Object.entries({
  "under a sub-path": site,
  "from the disk": pathToFileURL(`${folder}/index.html`).href,
})) {
  test(`a paste finds its entry ${where}, and the result leads to it`, async (t) => {
    const page = await open(t, url);
    assert.deepEqual((await ask(page, OPENFABRICS)).matches, ["openfabrics-device-warning"]);
    await page.click(".result-title a");
    await page.waitForURL(new URL("openfabrics-device-warning.html", url).href);
    assert.deepEqual(await texts(page, "h1"), ["Error initializing an OpenFabrics device"]);
  });
}

test("a match quotes the reader's lines and has the filled fix on the first screen", async (t) => {
  const page = await open(t, site);
  await ask(page, `starting\n\n${slots(96, "./a.out")}`);
  assert.deepEqual(await texts(page, '[role="status"]'), ["1 known problem found."]);
  assert.deepEqual(await texts(page, ".quotes .number"), ["3", "4", "5", "6"]);
  assert.match((await texts(page, ".quotes mark"))[0], /^There are not enough slots/);
  assert.deepEqual(await texts(page, BEST_FIX), ["mpirun -np 96 --oversubscribe ./a.out"]);
  const { y, height } = await page.locator(BEST_FIX).first().boundingBox();
  assert.ok(y + height < 800, `the fix ends at ${y + height}`);
});

test("a value that is not one plain shell word is left for the reader", async (t) => {
  const page = await open(t, site);
  await ask(page, slots(96, "$(date)"));
  assert.deepEqual(await texts(page, BEST_FIX), ["mpirun -np 96 --oversubscribe <program>"]);
  assert.deepEqual(await texts(page, ".works .hint"), ["Replace <program> with your own."]);
});

test("several problems are shown once each, with the generic one last", async (t) => {
  const entries = {
    aborted: { errors: "The job was aborted because one of its workers failed", generic: true },
    quota: { errors: "Writing the journal exceeded the quota of 20 blocks on this volume" },
  };
  const page = await open(t, await host(build(book(entries))));
  const quota = entries.quota.errors.replace("20", "75");
  const found = await ask(page, [entries.aborted.errors, quota, "retrying", quota].join("\n"));
  assert.deepEqual(found.matches, ["quota", "aborted"]);
  assert.deepEqual(await texts(page, '[data-entry="quota"] > .hint'), [
    "Seen 2 times. Yours differs from the entry's example: 75 for 20.",
  ]);
});

test("entries that share a message show how to tell them apart before any fix", async (t) => {
  const errors = "The handshake with the broker was rejected by the peer";
  const entries = {
    clock: { errors, works: "Set the clock", confirm: "Compare the clocks" },
    cipher: { errors, works: "Allow the cipher", confirm: "List the ciphers" },
  };
  const page = await open(t, await host(build(book(entries))));
  assert.deepEqual((await ask(page, errors)).matches, ["cipher", "clock"]);
  assert.deepEqual(await texts(page, '[data-entry="clock"] .step h3'), [
    "Check : Compare the clocks",
    "Works : Set the clock",
  ]);
});

test("an unknown error gets no match, the nearest entries and a link to report it", async (t) => {
  const page = await open(t, site);
  const { matches, related } = await ask(
    page,
    "TypeError: the OpenFabrics driver returned undefined",
  );
  assert.deepEqual(matches, []);
  assert.ok(related.includes("openfabrics-device-warning"));
  assert.deepEqual(await texts(page, "#fb-status"), ["No known problem matches."]);
  const report = await page.getAttribute(".unknown a", "href");
  assert.equal(report, "https://github.com/open-mpi/ompi/issues/new");
});

test("the example finds an entry, and the reader's own paste replaces it", async (t) => {
  const page = await open(t, site);
  await page.getByRole("button", { name: "Try an example" }).click();
  assert.equal((await results(page)).matches.length, 1);
  await page.keyboard.insertText(slots(8, "./b"));
  assert.deepEqual((await results(page)).matches, ["not-enough-slots"]);
  await page.getByRole("button", { name: "Clear" }).click();
  assert.deepEqual(await results(page), { matches: [], related: [] });
  assert.equal(await page.textContent("#fb-status"), "");
});

test("text from a link fills the box, but no command", async (t) => {
  const paste = slots(96, "./theirs");
  const page = await open(t, `${site}#q=${encodeURIComponent(paste)}`);
  const unfilled = ["mpirun -np <count> --oversubscribe <program>"];
  assert.deepEqual((await results(page)).matches, ["not-enough-slots"]);
  assert.equal(await page.inputValue("#paste"), paste);
  assert.deepEqual(await texts(page, BEST_FIX), unfilled);

  // Back brings the text again, to an address that no longer shows where it came from.
  await page.locator(".skip").press("Enter");
  await page.click(".result-title a");
  await page.waitForURL(/not-enough-slots/);
  await page.goBack();
  await page.waitForSelector("[data-entry]");
  assert.deepEqual(await texts(page, BEST_FIX), unfilled);

  await ask(page, slots(12, "./mine"));
  assert.deepEqual(await texts(page, BEST_FIX), ["mpirun -np 12 --oversubscribe ./mine"]);
});

test("a link's text may hold markup, a plus and a lone percent sign", async (t) => {
  const page = await open(t, `${site}run-as-root.html#q=<b>C++</b>%20100%%20%C3%A9`);
  await results(page);
  assert.equal(await page.locator("dialog[open] #paste").inputValue(), "<b>C++</b> 100% é");
});

test("a paste reaches no address, history state, storage or request", async (t) => {
  const page = await open(t, site);
  await ask(page, `Open MPI v4.1.4 token=hunter2\n${slots(96, "./hunter2")}`);
  const kept = await page.evaluate(async () => ({
    address: location.href,
    state: history.state,
    stored: [localStorage.length, sessionStorage.length, (await indexedDB.databases()).length],
    cookie: document.cookie,
  }));
  assert.deepEqual(kept, { address: site, state: null, stored: [0, 0, 0], cookie: "" });
  assert.doesNotMatch(
    (await page.title()) + (await page.$$eval("a", (all) => all.join())),
    /hunter2/,
  );
  for (const request of page.asked) {
    assert.equal(request.method(), "GET");
    assert.doesNotMatch(request.url() + JSON.stringify(request.headers()), /hunter2/);
  }
});

for (const [name, start] of Object.entries({
  "the home page": "index.html",
  "the search dialog": "run-as-root.html",
  "a search that replaced a link's": "index.html#q=root",
})) {
  test(`Back returns to the results of ${name}`, async (t) => {
    const page = await open(t, site + start);
    await page.click(".top .find");
    const before = await ask(page, slots(96, "./a.out"));
    await page.click(".result-title a");
    await page.waitForURL(/not-enough-slots/);
    await page.goBack();
    await page.waitForSelector('[data-kind="match"]');
    assert.deepEqual(await results(page), before);
    assert.deepEqual(await texts(page, BEST_FIX), ["mpirun -np 96 --oversubscribe ./a.out"]);
  });
}

test("Back does not reopen a search that the reader had closed", async (t) => {
  const page = await open(t, `${site}run-as-root.html`);
  await page.click(".top .find");
  await ask(page, "slots");
  await page.keyboard.press("Escape");
  await page.click(".brand");
  await page.waitForURL(/index/);
  await page.goBack();
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  assert.equal(await page.locator("dialog[open]").count(), 0);
});

test("the engine and the index load only when the box is used", async (t) => {
  const page = await open(t, site);
  await page.goto(`${site}run-as-root.html`);
  await page.keyboard.press("/");
  assert.deepEqual(askedForIndex(page), []);
  await ask(page, "root");
  assert.equal(askedForIndex(page).length, 3);
});

test("a large index loads in part, and tries again once it has changed", async (t) => {
  const name = (number) => number.toString(26).replace(/./g, (d) => "bcdfgh"[d] ?? `${d}o`);
  const errors = (number) => `The ${name(number)} shard${number} lost its lease on the journal`;
  const large = (edition) => {
    const body = `Edition ${edition}. ${"Some words about it. ".repeat(30)}`;
    const entries = Array.from({ length: 200 }, (_, n) => [
      `e${n}`,
      { codes: `E${1000 + n}`, errors: errors(n), body },
    ]);
    return book(Object.fromEntries(entries));
  };
  const output = build(large(1));
  const page = await open(t, await host(output), { missing: /fixbook\/index-/ });
  assert.deepEqual((await ask(page, "stopped with E1007")).matches, ["e7"]);
  assert.ok(askedForIndex(page).length < 12, askedForIndex(page).join("\n"));

  build(large(2), output);
  assert.deepEqual(await ask(page, "stopped with E1150"), { matches: [], related: [] });
  assert.match(await page.textContent("#fb-status"), /^Search could not be loaded/);
  await page.click("text=Try again");
  assert.deepEqual((await results(page)).matches, ["e150"]);
});

test("a search without a connection says so, and works once it is back", async (t) => {
  const page = await open(t, site, { missing: /search\.js/ });
  await page.route(/search\.js/, (route) => route.abort("internetdisconnected"), { times: 1 });
  await ask(page, "root");
  assert.match(await page.textContent("#fb-status"), /Check your connection/);
  assert.deepEqual((await ask(page, OPENFABRICS)).matches, ["openfabrics-device-warning"]);
});

test("a likely entry gets a whole card that marks what differs, and fills no value", async (t) => {
  const errors = "the ferry overshot its northern berth during thick fog at dock <dock>";
  const entries = { berth: { errors, works: { title: "Light the dock", run: "light <dock>" } } };
  const page = await open(t, await host(build(book(entries))));
  const paste = "the ferry overshot its <b>southern berth during thick fog at dock 7";
  assert.deepEqual(await ask(page, paste), { matches: [], related: ["berth"] });
  assert.match((await texts(page, '[role="status"]'))[0], /^Probably a known problem\./);
  assert.deepEqual(await texts(page, "[data-likely] .quotes .differs"), ["b>southern"]);
  assert.deepEqual(await texts(page, "[data-likely] .differences li"), [
    "Yours has b>southern where the entry has northern.",
  ]);
  assert.deepEqual(await texts(page, "[data-likely] .step.works code"), ["light <dock>"]);
});
