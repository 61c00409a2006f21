import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ask, book, build, closeBrowser, host, open, results, texts } from "./support.js";

after(closeBrowser);

const LONG = "AbstractTransactionalConnectionPoolExhaustedWhileRetryingException";
const bodies = {
  "in-body": "A proxy may stand in the way.",
  stems: "The parser crashes while compiling libraries.",
  sentence: "It says that the lock file is held by another process, and then it gives up for good.",
  scattered: "Another file. Process held. Lock, by, is, the.",
  "is-dir": "It prints: is a directory. That is not all.",
  "not-dir": "It prints: not a directory. That is all.",
  fenced: "Run this:\n\n```sh\nfrobnicate --no-verify -lssl\n```",
  unflagged: "No need to verify, verify or verify lssl.",
  whole: "Raise `max_open_files`, or catch `std::bad_alloc` and `java.io.IOException`.",
  parted: "The max number of open files. Files, open, max.",
  plus: "Written in C++ for speed.",
  plain: "Written in C for the net.",
  sharp: "Written in C# on .NET instead.",
  french: "Le répertoire est introuvable.",
  chinese: "无法连接到数据库服务器",
  builtin: "The constructor reads `__proto__` first.",
  long: `It throws ${LONG} at once.`,
  drawn: `${"─𠮷".repeat(90)} gadget ${"𠮷─".repeat(90)}`,
};
const entries = {
  ...Object.fromEntries(Object.entries(bodies).map(([id, body]) => [id, { title: "Note", body }])),
  "in-title": { title: "Behind a proxy", body: "Nothing gets out." },
  "in-keywords": { title: "Note", keywords: ["proxy"], body: "Nothing gets in." },
  coded: { title: "Note", codes: ["E0309"] },
};
const filler = Array.from({ length: 250 }, (_, n) => {
  const words = Array.from(
    { length: 40 },
    (_, at) => `${"abcdefghijklmnopqrstuvw"[at % 23]}z${n}x${at}`,
  );
  return [`filler${n}`, { body: words.join(" ") }];
});

const FIRST = {
  "a word finds its other forms": { crashed: "stems", compile: "stems", "library ": "stems" },
  "the last word may be unfinished": { frobn: "fenced", "parser cras": "stems" },
  "one typo is forgiven": { parsre: "stems", frobnicete: "fenced", introuvble: "french" },
  "so is one in the first letters": {
    barser: "stems",
    arser: "stems",
    xparser: "stems",
    aprser: "stems",
    fzobnicate: "fenced",
  },
  "a phrase comes before its scattered words": {
    "lock file is held by another process": "sentence",
    "not a directory": "not-dir",
    "is a directory": "is-dir",
  },
  "code blocks and flags are found": { "--no-verify": "fenced", "-lssl": "fenced" },
  "identifiers are found whole and by part": {
    max_open_files: "whole",
    bad_alloc: "whole",
    IOException: "whole",
    [LONG]: "long",
  },
  "symbols tell names apart": { "C++": "plus", "C#": "sharp", ".NET": "sharp", "in C ": "plain" },
  "accents may be typed in either form or left out": {
    répertoire: "french",
    "re\u0301pertoire": "french",
    repertoire: "french",
  },
  "two characters find an unspaced sentence": { 连接: "chinese" },
  "names of built-in properties are ordinary words": {
    constructor: "builtin",
    ["__proto__"]: "builtin",
  },
  "punctuation is never syntax": { '(parser^ "*': "stems", "NOT parser crashes: [": "stems" },
};

for (const [size, more] of Object.entries({ small: [], large: filler })) {
  test(`typed search in a ${size} book`, async (t) => {
    const page = await open(
      t,
      await host(build(book({ ...entries, ...Object.fromEntries(more) }))),
    );

    for (const [behaviour, cases] of Object.entries(FIRST)) {
      await t.test(behaviour, async () => {
        const found = [];
        for (const query of Object.keys(cases))
          found.push([query, (await ask(page, query)).related[0]]);
        assert.deepEqual(found, Object.entries(cases));
      });
    }

    await t.test("a title counts for more than a keyword or prose", async () => {
      const [first, ...rest] = (await ask(page, "proxy")).related;
      assert.deepEqual([first, rest.sort()], ["in-title", ["in-body", "in-keywords"]]);
    });

    await t.test("a keyword counts for more than prose where keywords are rare", async () => {
      assert.deepEqual((await ask(page, "proxy")).related, ["in-title", "in-keywords", "in-body"]);
    });

    await t.test("a code is never corrected", async () => {
      assert.deepEqual(await ask(page, "E0308"), { matches: [], related: [] });
      assert.deepEqual((await ask(page, "E0309")).matches, ["coded"]);
    });

    await t.test("a snippet marks the hits and cuts no character in two", async () => {
      await ask(page, "crashed parser zeppelin blimp airship");
      assert.deepEqual(await texts(page, '[data-entry="stems"] mark'), ["parser", "crashes"]);
      await ask(page, "gadget zeppelin blimp");
      const [snippet] = await texts(page, '[data-entry="drawn"] > p');
      assert.match(snippet, /^…[─𠮷]* ?gadget ?[─𠮷]*…$/u);
    });

    await t.test("a question that finds its entry is a success, and an error is not", async () => {
      await ask(page, "why does my parser crash on Tuesdays");
      assert.equal(await page.textContent("#fb-status"), "Found by your words.");
      assert.deepEqual(await texts(page, "[data-likely] .result-title a"), ["Note"]);
      for (const text of ["parser: zeppelin exploded", "why does my parser hang on Tuesdays"]) {
        await ask(page, text);
        assert.match(await page.textContent("#fb-status"), /^No known problem matches\./);
      }
    });

    await t.test("answers come as the reader types, and found words are no failure", async () => {
      await page.fill("#paste", "");
      await page.keyboard.type("parser crash");
      assert.deepEqual((await results(page)).related, ["stems"]);
      assert.match(await page.textContent("#fb-status"), /^Found by your words\./);
      await page.keyboard.type(" zeppelin blimp airship");
      await results(page);
      assert.match(await page.textContent("#fb-status"), /^No known problem matches\./);
    });
  });
}

test("a snippet leaves out tags, and keeps the parts of an entry apart", async (t) => {
  const tagged = { summary: "A kiln cracks", tags: ["glaze", "clay"], cause: "It cooled." };
  const page = await open(t, await host(build(book({ tagged }))));
  await ask(page, "glaze zeppelin blimp");
  assert.deepEqual(await texts(page, '[data-entry="tagged"] > p'), ["A kiln cracks · It cooled."]);
});
