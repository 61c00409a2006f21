// `fixbook run` under a real terminal, which tmux provides, and an interactive shell.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { FIXBOOK, book } from "../browser/support.js";

const ERROR = "kiln: the flue damper is jammed shut";
const PAGE = Array.from({ length: 200 }, (_, at) => `row ${at + 1}.\n`).join("");

/** A shell in a terminal of 100 by 30, in a book's folder. `fb` stands for `fixbook run --`. */
async function terminal(t, files = {}) {
  const entry = { title: "Jammed damper", errors: [ERROR], works: [{ run: "kiln reset" }] };
  const root = book({ damper: entry }, { "page.txt": PAGE, ...files });
  const env = {
    PATH: `${path.dirname(FIXBOOK)}:${process.env.PATH}`,
    HOME: root,
    LANG: "C.UTF-8",
    SHELL: "/bin/sh",
  };
  const options = ["-u", "-f", "/dev/null", "-S", path.join(root, "socket")];
  const tmux = (...words) =>
    execFileSync("tmux", [...options, ...words], { cwd: root, env, encoding: "utf8" });
  tmux("new-session", "-d", "-x", "100", "-y", "30", "bash --norc --noprofile");
  t.after(() => tmux("kill-server"));
  const screen = (...flags) => tmux("capture-pane", "-p", ...flags);
  const shows = async (wanted) => {
    for (let tries = 0; tries < 600 && !wanted.test(screen()); tries++) await sleep(50);
    assert.match(screen(), wanted);
  };
  const press = (...keys) => tmux("send-keys", ...keys);
  const type = (line) => tmux("send-keys", "-l", `${line}\n`);
  type("PS1='> '; alias fb='fixbook run --'; stty -g > modes; clear; echo ready");
  await shows(/^ready\n>/);
  const hasItsModes = async () => {
    type("clear; stty -g | cmp - modes; echo modes $?");
    await shows(/^modes 0$/m);
  };
  return { tmux, screen, shows, press, type, hasItsModes };
}

test("the command has a terminal, keeps its colours and progress, and gets its answer", async (t) => {
  const { type, shows, screen } = await terminal(t, {
    fire: `test -t 0 -a -t 1 -a -t 2 && stty size <&1
      printf '\\033[31mred\\033[0m\\n10%%\\r'; read -r _; printf '99%%\\n${ERROR}' >&2; exit 7`,
  });
  type("clear; fb sh fire; echo status $?");
  await shows(/^30 100\nred\n10%$/m);
  assert.ok(screen("-e").includes("\x1b[31mred"));
  type("");
  await shows(/jammed shut\n\nfixbook: Jammed damper\n[^]*kiln reset[^]*\nstatus 7$/m);
});

test("a password is not shown, and keys that were typed ahead are kept for the shell", async (t) => {
  const { type, shows, screen, hasItsModes } = await terminal(t);
  type("clear; echo url=https://example.org | fb git credential fill | wc -l");
  await shows(/^Username for/m);
  type("ada");
  await shows(/^Password for/m);
  type("opensesame");
  await shows(/^ *4$/m);
  assert.doesNotMatch(screen(), /opensesame/);
  type("clear; fb sh -c 'echo busy; sleep 1'");
  await shows(/^busy$/m);
  type("echo $((6 * 7))");
  await shows(/^42$/m);
  await hasItsModes();
});

test("a pager gets its keys, follows the window, and can be paused", async (t) => {
  const { tmux, type, press, shows, hasItsModes } = await terminal(t);
  type("clear; fb sh -c 'cat page.txt | less'");
  await shows(/row 29\.\n:/);
  press("Space");
  await shows(/row 58\.\n:/);
  tmux("resize-window", "-y", "40");
  await shows(/^(?:row \d+\.\n){39}:/);
  press("C-z");
  await shows(/Stopped.*\n>/);
  type("fg");
  await shows(/^(?:row \d+\.\n){39}:/);
  press("G");
  await shows(/row 200\./);
  press("q");
  await shows(/^> *$/m);
  await hasItsModes();
});

test("modes that are set on stdout hold for the keys, wherever those are read", async (t) => {
  const keys = (from) => `
    exec 3>&1; saved=$(stty -g <&3); stty -isig; stty -icanon -echo <&3; echo press
    key=$(dd bs=1 count=2 2>/dev/null <&${from}); stty "$saved" <&3; echo "got $key"`;
  const { type, press, shows, hasItsModes } = await terminal(t, { in: keys(0), out: keys(3) });
  for (const script of ["in", "out"]) {
    type(`clear; fb sh ${script}`);
    await shows(/^press\n\n/);
    press("x", "y");
    await shows(/^press\ngot xy\n>/);
    await hasItsModes();
  }
});

test("Ctrl-C stops an endless writer and the loop around it, and reaches a command once", async (t) => {
  const { type, press, shows, screen } = await terminal(t, {
    loop: "for round in 1 2; do fixbook run -- yes; done; echo went on",
    counts: `trap 'n=$((n + 1))' INT; echo waiting; sleep 1; sleep 1; echo "${ERROR}" $n; exit 1`,
  });
  type("bash loop");
  await shows(/^y\ny\n/m);
  press("C-c");
  await shows(/> *\n*$/);
  assert.doesNotMatch(screen(), /went on/);
  type("clear; fb bash counts; echo status $?");
  await shows(/^waiting$/m);
  press("C-c");
  await shows(/jammed shut 1\nstatus 1$/m);
});

test("a daemon keeps its terminal, and a pipeline keeps its keys", async (t) => {
  const { type, press, shows, hasItsModes } = await terminal(t);
  type("clear; fb sh -c '(until test -e go; do sleep 0.1; done; echo late) &'; echo back; : > go");
  await shows(/^back\n[^]*late/m);
  type("clear; fb sh -c 'cat page.txt; until test -e end; do sleep 0.1; done' | less");
  await shows(/row 29\.\n:/);
  press("Space");
  await shows(/row 58\.\n:/);
  type("!: > end");
  await shows(/done/);
  press("Enter", "q");
  await shows(/^> *$/m);
  await hasItsModes();
});

test("a busy program that draws its own lines loses no key, and one may suspend itself", async (t) => {
  const { type, press, shows, hasItsModes } = await terminal(t, {
    busy: `exec 3>&1; saved=$(stty -g <&3); stty -icanon -echo -onlcr <&3; printf 'press\\r\\n'
      sleep 1; keys=$(dd bs=1 count=3 2>/dev/null); stty "$saved" <&3; sleep 0.2; echo "got $keys"`,
  });
  type("clear; fb sh busy");
  await shows(/^press$/m);
  press("a", "b", "c");
  await shows(/^got abc\n>/m);
  type("clear; fb sh -c 'kill -TSTP $$; echo went on'");
  await shows(/Stopped/);
  type("fg");
  await shows(/^went on$/m);
  await hasItsModes();
});
