// Finding one's way without a paste.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, book, build, closeBrowser, host, open, texts } from "./support.js";

after(closeBrowser);

const logo = (width) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="30"><rect width="100%" height="30"/></svg>`;
const COMMAND = `run ${"--mca btl ^self-made ".repeat(12)}`.trim();
const steps = Array.from({ length: 30 }, (_, n) => [`firing/s${n}`, { title: `Step ${n}` }]);
const site = await host(
  build(
    book(
      {
        ...Object.fromEntries(steps),
        long: { works: { run: COMMAND, why: `Use \`${COMMAND}\`.` } },
      },
      {
        "fixbook.toml":
          'title = "Our very own troubleshooting"\ntheme = { logo = "light.svg", logo_dark = "dark.svg" }\n[products.tool]',
        "static/light.svg": logo(900),
        "static/dark.svg": logo(800),
      },
    ),
  ),
);

test("an entry leads to the next of its topic, with numbers in order", async (t) => {
  const page = await open(t, `${site}s9.html`);
  assert.deepEqual(await texts(page, ".neighbours a"), ["Previous Step 8", "Next Step 10"]);
  await page.goto(`${site}s29.html`);
  assert.deepEqual(await texts(page, ".neighbours a"), ["Previous Step 28"]);
});

test("one large topic fills the home page's width, and many say that there are more", async (t) => {
  const page = await open(t, site);
  const lefts = await page.$$eval(".topic li", (all) => all.map((item) => item.offsetLeft));
  assert.ok(new Set(lefts).size > 1 && lefts.length > 20, String(lefts));

  const topics = Array.from({ length: 27 }, (_, n) => [`t${n}/e${n}`, {}]);
  const other = await open(t, await host(build(book(Object.fromEntries(topics)))));
  await other.click("text=3 more topics");
  await other.waitForSelector(".chips");
  assert.deepEqual((await texts(other, ".chips a")).slice(9, 11), ["t9 1", "t10 1"]);
});

test("at no width does a command break inside an option", async (t) => {
  const page = await open(t, `${site}long.html`);
  for (let width = 320; width < 420; width += 7) {
    await page.setViewportSize({ width, height: 700 });
    const lines = await page.$eval(".step", (step) => {
      const walker = document.createTreeWalker(step, NodeFilter.SHOW_TEXT);
      const counts = [];
      while (walker.nextNode()) {
        for (const { index } of walker.currentNode.data.matchAll(/--mca/g)) {
          const range = new Range();
          range.setStart(walker.currentNode, index);
          range.setEnd(walker.currentNode, index + 5);
          counts.push(range.getClientRects().length);
        }
      }
      return counts;
    });
    assert.deepEqual(lines, Array(24).fill(1), `at ${width}`);
  }
});

test("a wide logo fits on a phone, and the dark scheme has its own", async (t) => {
  const page = await open(t, site, PHONE);
  const shown = () => page.locator(".brand img").filter({ visible: true }).getAttribute("src");
  assert.equal(await shown(), "light.svg");
  await page.click('[data-action="theme"]');
  assert.equal(await shown(), "dark.svg");
  await page.waitForFunction(() => document.querySelector(".on-dark").naturalWidth);
  const [brand, tools] = await page.$$eval(".brand span, .top nav", (all) =>
    all.map((part) => part.getBoundingClientRect().toJSON()),
  );
  assert.ok(brand.right <= tools.left && tools.right <= 375 && brand.height < 45);
  assert.ok(
    await page.$eval(
      ".brand span",
      (title) =>
        title.scrollWidth <= title.clientWidth && title.scrollHeight <= title.clientHeight + 2,
    ),
  );
});

test("the light logo is there for printing from the dark scheme", async (t) => {
  const page = await open(t, site, { colorScheme: "dark" });
  assert.ok(await page.$eval(".on-light", (logo) => logo.naturalWidth));
});

test("an orange brand gives orange links", async (t) => {
  const orange = book({ a: {} }, { "fixbook.toml": 'theme.color = "#e8590c"' });
  const page = await open(t, await host(build(orange)));
  const [red, green, blue] = await page.$eval(".link", (link) => {
    const canvas = document.createElement("canvas").getContext("2d");
    canvas.fillStyle = getComputedStyle(link).color;
    canvas.fillRect(0, 0, 1, 1);
    return [...canvas.getImageData(0, 0, 1, 1).data];
  });
  // The brand's own hue is 21 degrees.
  assert.ok(Math.abs((60 * (green - blue)) / (red - blue) - 21) < 2, `${[red, green, blue]}`);
});
