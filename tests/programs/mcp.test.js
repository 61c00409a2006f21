// `fixbook mcp` with the protocol's own client, and with requests that no client would send.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { FIXBOOK, REPOSITORY, book, build, entry, slots, write } from "../browser/support.js";

const ERROR = "kiln: the damper <damper> is jammed shut by soot";
const PASTE = "kiln: the damper d7 is jammed shut by soot";
const DAMPER = {
  title: "Jammed damper",
  aliases: ["old-name"],
  errors: [ERROR],
  works: [
    { title: "Force it", run: "kiln force <damper>", danger: "It may crack." },
    { title: "Sweep it", run: "kiln sweep" },
  ],
  doesnt_work: [{ title: "Restart", why: "The soot stays." }],
};

async function connect(t, cwd, { args = [], env = {}, options } = {}) {
  const client = new Client({ name: "test", version: "1" }, options);
  env = { FIXBOOK_CACHE: process.env.FIXBOOK_CACHE, ...env };
  await client.connect(
    new StdioClientTransport({ command: FIXBOOK, args: ["mcp", ...args], cwd, env }),
  );
  t.after(() => client.close());
  const call = async (name, given, isError) => {
    const result = await client.callTool({ name, arguments: given });
    assert.equal(Boolean(result.isError), isError, result.content[0].text);
    return result.content[0].text;
  };
  return {
    client,
    ask: (name, given) => call(name, given, false),
    refuses: (name, given) => call(name, given, true),
  };
}

test("each revision of the protocol gets two read-only tools and an answer", async (t) => {
  const root = book({ damper: DAMPER });
  for (const revision of ["2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"]) {
    const options =
      revision > "2026"
        ? { versionNegotiation: { mode: { pin: revision } } }
        : { supportedProtocolVersions: [revision] };
    const { client, ask } = await connect(t, root, { options });
    assert.equal(client.getNegotiatedProtocolVersion(), revision);
    const { tools } = await client.listTools();
    assert.deepEqual(
      tools.map(({ name, annotations }) => `${name} ${annotations.readOnlyHint}`),
      ["lookup true", "show true"],
    );
    assert.match(await ask("lookup", { text: PASTE }), /^MATCH: .*`damper`/);
  }
});

test("an answer has the best fix, its danger and the non-fixes, and `show` has the rest", async (t) => {
  const env = { RAYON_NUM_THREADS: "1" };
  const { ask } = await connect(t, book({ damper: DAMPER }), { env });
  const answer = await ask("lookup", { text: PASTE });
  assert.match(answer, /Danger: It may crack\.\n +kiln force d7\n[^]*✗ Restart\n +The soot stays/);
  assert.doesNotMatch(answer, /kiln sweep/);
  assert.match(await ask("show", { id: "old-name" }), /kiln force <damper>[^]*kiln sweep/);
});

test("an answer says when it is only likely, has the evidence, and heeds versions", async (t) => {
  const { ask } = await connect(t, REPOSITORY);
  const text = slots(96, "./solver");
  assert.match(await ask("lookup", { text }), /-np 96 --oversubscribe[^]*Ran on \d{4}-/);
  assert.match(await ask("lookup", { text, versions: { openmpi: "3.1.0" } }), /Does not apply/);
  const reworded = "There are not enough slots free on this cluster to satisfy the 4 slots";
  assert.match(await ask("lookup", { text: reworded }), /^ONLY LIKELY: .*`not-enough-slots`/);
});

test("no excerpt and no filled command has a secret of the log", async (t) => {
  const secret = "Zx81kQp0vB7wLm2c";
  const login = { errors: ["kiln: login refused for <user> with token=<token> today"] };
  const root = book(
    { login: { ...login, works: [{ run: "kiln renew <user> <token>" }] } },
    {
      "known.log": `kiln: login refused for u17 with token=${secret} today\n`,
      "other.log.gz": gzipSync(`error: cannot reach the depot with password=${secret}\n`),
    },
  );
  const { ask } = await connect(t, root);
  const [known, other] = [
    await ask("lookup", { file: "known.log" }),
    await ask("lookup", { file: "other.log.gz" }),
  ];
  assert.match(known, /kiln renew u17 <token>/);
  assert.match(other, /NOT KNOWN: .*line 1.*\nerror: cannot reach the depot with password=</);
  assert.ok(!(known + other).includes(secret));
});

test("a book or a site that changes is read again, and a broken entry is named", async (t) => {
  const root = book({ damper: DAMPER });
  const site = build(root);
  const local = await connect(t, root);
  const published = await connect(t, write({}), { env: { FIXBOOK_SITES: site } });
  for (const { ask } of [local, published])
    assert.match(await ask("show", { id: "damper" }), /Jam/);
  write({ "content/damper.md": entry({ ...DAMPER, title: "Sooty damper" }) }, root);
  build(root, site);
  for (const { ask } of [local, published])
    assert.match(await ask("lookup", { text: PASTE }), /Sooty damper/);
  write({ "content/bad.md": "---\ntitel: x\n---\n" }, root);
  assert.match(await local.ask("lookup", { text: PASTE }), /^MATCH[^]*content\/bad\.md:2/);
});

test("a bad call gets a clear error, and the server goes on", async (t) => {
  const [root, outside] = [book({ damper: DAMPER }), write({ "job.log": PASTE })];
  fs.symlinkSync(outside, path.join(root, "link"));
  spawnSync("mkfifo", [path.join(root, "pipe")]);
  const { client, ask, refuses } = await connect(t, root);
  const log = path.join(outside, "job.log");
  for (const file of [log, path.relative(root, log), "link/job.log", "pipe", "content", "gone"])
    assert.match(await refuses("lookup", { file }), /is no file inside the server's folder/);
  for (const [name, given, error] of [
    ["lookup", {}, /either `text` or `file`/],
    ["lookup", { text: "a", file: "b" }, /either `text` or `file`/],
    ["lookup", { text: 7 }, /expected a string/],
    ["lookup", { query: "a" }, /unknown field `query`/],
    ["lookup", { text: "a", versions: { kiln: "new" } }, /kiln=new/],
    ["lookup", { text: "word ".repeat(1 << 20) }, /limit of 4 MiB/],
    ["show", { id: "dampr" }, /did you mean `damper`/],
  ])
    assert.match(await refuses(name, given), error);
  await assert.rejects(client.callTool({ name: "run", arguments: {} }), /`lookup` and `show`/);
  assert.match(await ask("lookup", { text: PASTE }), /^MATCH/);
});

test("without a book, each call says so", async (t) => {
  const { refuses } = await connect(t, write({}));
  assert.match(await refuses("lookup", { text: PASTE }), /there is no book here/);
});

test("lines that are no requests do not end it, and the end of its input does", () => {
  const request = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
  const call = (id, text) => request(id, "tools/call", { name: "lookup", arguments: { text } });
  const clientInfo = { name: "test", version: "1" };
  const lines = [
    "{ not json",
    request(1, "initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo }),
    request(undefined, "notifications/initialized"),
    "[1, 2",
    request(2, "no/such"),
    call(3, "x".repeat(17 << 20)),
    call(4, PASTE),
  ];
  const options = { cwd: book({ damper: DAMPER }), input: `${lines.join("\n")}\n` };
  const { status, stdout } = spawnSync(FIXBOOK, ["mcp"], options);
  const replies = String(stdout).trim().split("\n").map(JSON.parse);
  const reply = (id) => replies.find((one) => one.id === id);
  assert.deepEqual([status, reply(2).error.code, reply(3).error.code], [0, -32601, -32600]);
  assert.match(reply(4).result.content[0].text, /^MATCH/);
});
