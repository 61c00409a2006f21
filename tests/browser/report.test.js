// What a reader can send to where a book takes reports, and that nothing else leaves the page.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ask, book, build, closeBrowser, fixbook, host, open, texts, write } from "./support.js";

after(closeBrowser);

const KNOWN = "kiln: the damper of flue f7 is jammed shut";
const SECRET = "Zx81kQp0vB7wLm2c";
const UNKNOWN = `Kiln 2.4 starting\nerror: cannot reach the depot & glaze <b>shop</b> with password=${SECRET}\n`;
const tracker = await host(write({ "index.html": "<link rel=icon href=index.html>Tracker" }));

function kiln(address) {
  const damper = { title: "Damper & flue", errors: KNOWN, works: ["Oil it"] };
  const products = '[products.kiln]\ndetect = "Kiln <version>"';
  return book({ damper }, { "fixbook.toml": `report_url = "${address}"\n${products}` });
}

async function site(t, address) {
  const page = await open(t, await host(build(kiln(address))), { origins: [tracker] });
  const sent = () => page.asked.filter((request) => request.url().startsWith(tracker));
  const follow = async (selector) => {
    await Promise.all([page.waitForEvent("popup"), page.click(selector)]);
    const [request] = sent();
    assert.equal((await request.allHeaders()).referer, undefined);
    return Object.fromEntries(new URL(request.url()).searchParams);
  };
  const links = () => page.$$eval("a", (all) => all.map((link) => link.href).join("\n"));
  return { page, sent, follow, links };
}

test("an error is sent only after the reader has seen it and clicked, and without its secret", async (t) => {
  const { page, sent, follow, links } = await site(t, `${tracker}?title={title}&body={body}`);
  await ask(page, UNKNOWN);
  assert.doesNotMatch(await links(), /depot|\{|%7B/);
  await page.click("text=Report this problem");
  const line = "error: cannot reach the depot & glaze <b>shop</b> with password=<secret>";
  const body = `\`\`\`\n${line}\n\`\`\`\n- kiln 2.4`;
  await page.waitForSelector(".report");
  assert.deepEqual(await page.locator(".report pre").allTextContents(), [line, body]);
  assert.ok((await texts(page, ".report p"))[0].includes(new URL(tracker).host));
  assert.deepEqual(sent(), []);
  assert.ok(page.asked.every((request) => !/depot/.test(request.url()) && !request.postData()));
  assert.deepEqual(await follow(".report a"), { title: line, body });
});

test("an address without blanks gets nothing of the paste", async (t) => {
  const { page, follow } = await site(t, `${tracker}?labels=faq`);
  await ask(page, UNKNOWN);
  assert.deepEqual(await follow("text=Report this problem"), { labels: "faq" });
});

test("a long excerpt is cut to fit an address, and is shown as it is sent", async (t) => {
  const { page, links } = await site(t, `${tracker}?body={body}`);
  await ask(page, `error: cannot fire:\n${`  ${"窯の温度 ".repeat(80)}\n`.repeat(9)}`);
  await page.click("text=Report this problem");
  const address = await page.getAttribute(".report a", "href");
  const shown = await page.locator(".report pre").allTextContents();
  assert.deepEqual(shown, [new URL(address).searchParams.get("body")]);
  assert.ok(address.length <= 6000 && (await links()).includes(address));
});

test("a card's link names its entry, and nothing of the paste", async (t) => {
  const { page, follow } = await site(t, `${tracker}?title={title}&body={body}`);
  await ask(page, KNOWN.replace("f7", "f99"));
  const body = new URL("damper.html", page.url()).href;
  assert.deepEqual(await follow("text=This did not help"), { title: "Damper & flue", body });
});

test("a question and the terminal get the address with its blanks empty", async (t) => {
  const address = `${tracker}?title={title}`;
  const { page, follow } = await site(t, address);
  await ask(page, "how much clay");
  assert.deepEqual(await follow("text=Report this problem"), { title: "" });
  const said = fixbook(["lookup", UNKNOWN], { cwd: kiln(address), statuses: [1] });
  assert.ok(said.endsWith(`${tracker}?title=\n`), said);
});
