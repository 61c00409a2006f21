import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { OPENFABRICS, PHONE, REPOSITORY, ask, book, build, closeBrowser } from "./support.js";
import { host, open } from "./support.js";

after(closeBrowser);

const WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
const body = `> [!NOTE]\n> A note.\n\n> [!CAUTION]\n> See [this](#steps).\n\n## Steps\n
- [x] done\n- [ ] to do\n\n\`\`\`python\ndef f(): return "a", 1  # why\n\`\`\`\n
|${"a_wide_column|".repeat(9)}\n|${"-:|".repeat(9)}\n|${"1|".repeat(9)}\n\nSo it goes.[^1]\n\n[^1]: A footnote.`;
const risky = {
  severity: "critical",
  verified: { date: "2001-01-01", by: "Ada" },
  errors: "Cannot lock the cache at <path>",
  works: { title: "Delete it", danger: "All is lost.", run: "rm <path>", then: "Run again" },
  body,
};
const example = await host(build(REPOSITORY));
// The palest brand colour is the hardest to keep readable.
const other = await host(build(book({ risky }, { "fixbook.toml": '[theme]\ncolor = "#ffff00"' })));

async function violations(page) {
  await page.evaluate(`if (!window.axe) { ${axe.source} }`);
  const found = await page.evaluate(
    (runOnly) => window.axe.run({ runOnly, resultTypes: ["violations"] }),
    WCAG_22_AA,
  );
  assert.ok(found.passes.some((rule) => rule.id === "color-contrast"));
  const overflow = await page.$eval("html", (all) => all.scrollWidth - all.clientWidth);
  return found.violations
    .flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.target}: ${node.failureSummary}`),
    )
    .concat(overflow ? ["runs off the side"] : []);
}

for (const [name, options] of Object.entries({
  "light on a desktop": { colorScheme: "light" },
  "dark on a phone": { colorScheme: "dark", ...PHONE },
})) {
  test(`every kind of page meets WCAG 2.2 AA, ${name}`, async (t) => {
    const page = await open(t, example, options);
    const faults = [];
    const audit = async (state, shown = page) =>
      faults.push(...(await violations(shown)).map((fault) => `${state}: ${fault}`));

    await audit("home");
    await page.click('.top [data-action="versions"]');
    for (const [at, version] of ["5.0.0", "1.7", "latest"].entries())
      await page.fill(`#fb-product-${at + 1}`, version);
    await audit("versions dialog");
    await page.keyboard.press("Escape");
    await ask(page, OPENFABRICS);
    await page.click("#results summary");
    await audit("match");
    await page.click("[data-whole]");
    await page.waitForSelector(".whole");
    await audit("whole entry");
    await ask(
      page,
      "There are not enough cores available in the system to satisfy the 4 slots that were requested by the application: a.out",
    );
    await page.waitForSelector("[data-likely]");
    await audit("likely");
    await ask(page, "error: the mesh has no cells\n  in region north\nfatal: the solver gave up");
    await page.click(".unknown summary");
    await audit("unknown error");
    const pages = "topics/index tags/index compatibility 404 dask-with-ucx-py not-enough-slots";
    for (const path of pages.split(" ")) {
      await page.goto(`${example}${path}.html`);
      await audit(path);
    }
    await page.keyboard.press("/");
    await ask(page, "ucx");
    await audit("search dialog");

    await audit("danger and prose", await open(t, `${other}risky.html`, options));
    assert.deepEqual(faults, []);
  });
}
