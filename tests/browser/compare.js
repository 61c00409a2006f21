// Asks the terminal and the browser's engine about the same pastes, and lists where they differ.

import fs from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { lookUp } from "../../web/engine/lookup.js";
import { Index } from "../../web/engine/parts.js";
import { looksBinary, readLog } from "../../web/results/read.js";
import { build, fixbook, write } from "./support.js";

const pause = async () => {};

/** Numbers in [0, 1), the same for the same seed. */
export function seeded(seed) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), seed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** `requests` gets the name of each file that is read. */
export async function openIndex(site, requests = []) {
  const load = async (name) => {
    requests.push(name);
    const fixbook = new Map();
    const script = fs.readFileSync(path.join(site, "fixbook", name), "utf8");
    new Function("document", script)({ currentScript: { fixbook } });
    return fixbook;
  };
  return Index.open(await load("index.js"), load);
}

function askTerminal(root, pastes, given) {
  const cwd = write({ ...pastes });
  const files = pastes.flatMap((_, number) => ["--file", String(number)]);
  const versions = [...given].flatMap((pair) => ["--with", pair.join("=")]);
  const args = ["--root", root, "lookup", "--json", ...versions, ...files];
  return fixbook(args, { cwd, statuses: [0, 1, 2] })
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

function essence({ id, lines, count, language, values, differences, applies }) {
  return { id, lines, count, language, values, differences, applies };
}

function place({ id, lines, differences }) {
  return { id, lines, differences };
}

/** `pastes` are text or bytes; `given` are the versions that the reader chose. */
export async function askBoth(root, pastes, given = new Map()) {
  const index = await openIndex(build(root));
  const browser = [];
  for (const paste of pastes) {
    const { pieces } = await readLog(new Blob([paste]), pause);
    browser.push(await lookUp(index, pieces, given, pause));
  }
  return { browser, terminal: askTerminal(root, pastes, given), isOneFile: index.manifest.oneFile };
}

export async function compare(root, pastes, given = new Map()) {
  const both = await askBoth(root, pastes, given);
  const disagreements = [];
  for (const [number, paste] of pastes.entries()) {
    const found = both.browser[number];
    const isRefused = !found.matches.length && looksBinary(String(paste));
    if (isRefused && both.terminal[number].error) continue;
    const plain = (match) =>
      essence({ ...match, id: match.card.id, values: Object.fromEntries(match.values) });
    const browser = {
      versions: Object.fromEntries(found.versions),
      matches: found.matches.map(plain),
      likely: found.likely.map((one) => place({ ...one, id: one.card.id })),
      unexplained: found.unexplained.map(({ line, lines, text }) => ({ line, lines, text })),
    };
    const { versions, matches, related, unexplained } = both.terminal[number];
    const likely = related.filter((entry) => entry.likely).map(place);
    const terminal = { versions, matches: matches.map(essence), likely, unexplained };
    if (!isDeepStrictEqual(browser, terminal))
      disagreements.push(
        JSON.stringify({ number, paste: String(paste).slice(0, 600), terminal, browser }),
      );
  }
  return { disagreements, answers: both.terminal, isOneFile: both.isOneFile };
}
