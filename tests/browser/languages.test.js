import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { REPOSITORY, ask, book, build, closeBrowser, host, open, texts } from "./support.js";

after(closeBrowser);

// The book has no Latin letter, so any on its pages is the theme's.
const errors = "печь <k> перегрелась во время ночного обжига глазури";
const step = {
  title: "остыть",
  run: "ждать <k>",
  workaround: true,
  danger: "жар",
  when: { п: ">1" },
};
const entries = {
  "тема/а": {
    errors: [errors, "заслонка печи застряла наглухо"],
    codes: ["Ж101", "Ж102"],
    tags: "метка",
    severity: "warning",
    generic: true,
    symptoms: "дым",
    cause: "жар",
    affects: [{ п: "<2 || 3", р: ">=1, <4" }, { п: "5" }],
    fixed_in: { п: "6" },
    verified: { date: "2001-01-01", by: "Я", with: { п: "1", р: "2" } },
    confirm: "смотреть",
    works: [step, step],
    doesnt_work: ["раз", "два", "три"],
    related: "б",
    title: "печь",
    body: "текст\n\n> [!TIP]\n> совет\n\n- [x] дело",
  },
  "тема/б": { title: "дверь", errors, deprecated: { since: "2", use: "а" } },
};
const PAGES = ["", "а.html", "б.html", "compatibility.html", "404.html", "tags/метка.html"];
const PASTES = [
  errors.replace("<k>", "7"),
  "печь 7 остыла во время ночного обжига глазури",
  "дым",
  "щ",
];

/** All that a reader may see or hear, hidden or not. */
function latinWords(page) {
  return page.evaluate(() => {
    const spoken = ["aria-label", "placeholder", "title"].flatMap((name) =>
      [...document.body.querySelectorAll(`[${name}]`)].map((part) => part.getAttribute(name)),
    );
    const copy = document.body.cloneNode(true);
    copy.querySelector("noscript")?.remove();
    return [document.title, copy.textContent, ...spoken].join(" ").match(/[A-Za-z]{2,}/g) ?? [];
  });
}

test("every word of the theme can be replaced, on pages and in answers", async (t) => {
  const names = fs.readFileSync(`${REPOSITORY}/strings/en.toml`, "utf8").match(/^\w+/gm);
  const strings = names.map((name) => `${name} = "<ж>"`).join("\n");
  const config = `title = "книга"\n[strings]\n${strings}`;
  const site = await host(build(book(entries, { "fixbook.toml": config })));
  const page = await open(t, site);
  for (const text of PASTES) {
    await ask(page, text);
    assert.deepEqual(await latinWords(page), [], text);
    assert.match(await page.textContent("#fb-status"), /^<ж>/);
  }
  for (const path of PAGES) {
    await page.goto(site + path);
    assert.deepEqual(await latinWords(page), [], path);
  }
});

test("the language picks the words and the plurals, and falls back to English", async (t) => {
  const own = '[strings]\nfound = { one = "{count} сбой", few = "{count} сбоя", other = "много" }';
  for (const [config, title, headline] of [
    ['language = "de-AT"', "Was ist schiefgegangen?", "2 bekannte Probleme gefunden."],
    ['language = "ja"', "どんな問題が起きましたか？", "既知の問題が 2 件見つかりました。"],
    ['language = "tlh"', "What went wrong?", "2 known problems found."],
    [`language = "ru"\n${own}`, "What went wrong?", "2 сбоя"],
  ]) {
    const page = await open(t, await host(build(book(entries, { "fixbook.toml": config }))));
    await ask(page, PASTES[0]);
    assert.deepEqual(await texts(page, "h1, #fb-status"), [title, headline]);
  }
});
