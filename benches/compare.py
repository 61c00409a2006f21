"""Puts fixbook beside its peers on generated books, and prints a Markdown table."""

from __future__ import annotations

import argparse
import itertools
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from gen_catalogues import translated, write_catalogues
from gen_logs import write_issues, write_logs
from gen_site import Author, Entry
from measure import Cost, in_turns, median, row, run

HERE = Path(__file__).resolve().parent
LARGE = 10_000
SAMPLES = 9
LONG_MESSAGE = 21  # lines
MESSAGE = """There are not enough slots available in the system to satisfy the 96
slots that were requested by the application:

  ./solver
"""
FOUND = "not enough slots"


class Bench:
    def __init__(self, work: Path, data: Path | None) -> None:
        self.work, self.data = work, data
        self.builds: dict[tuple[str, int], Cost] = {}

    def book(self, flavour: str, entries: int) -> Path:
        root = self.work / f"{flavour}-{entries}"
        if not root.exists():
            run([sys.executable, HERE / "gen_site.py", str(entries), root, "--flavour", flavour])
        return root

    def build_once(self, flavour: str, entries: int) -> Cost:
        """A clean build with its search index."""
        root = self.book(flavour, entries)
        # Moved, not deleted: some file systems are slow to reuse what was just freed.
        if (root / "public").exists():
            (root / "public").rename(tempfile.mkdtemp(dir=self.work))
        os.sync()
        if flavour == "ours":
            return run(["fixbook", "--root", root, "build"])
        hugo = run(["hugo", "--quiet", "--source", root])
        return hugo.then(run(["pagefind", "--site", root / "public"]))

    def build(self, flavour: str, entries: int) -> Cost:
        """The peer is built only for its pages here, and so once."""
        if (flavour, entries) not in self.builds:
            times = 3 if flavour == "ours" else 1
            self.builds[flavour, entries] = median(
                partial(self.build_once, flavour, entries), times
            )
        return self.builds[flavour, entries]

    def noise(self) -> str:
        """2,000 lines of a log that holds no known message."""
        if self.data:
            return (self.data / "noise.log").read_text(encoding="utf-8")
        return "".join(f"[{n / 7:9.3f}] Compiling unit_{n * 37 % 911}.c\n" for n in range(2000))

    def clean_builds(self) -> None:
        for entries in (2000, LARGE):
            a, b = (partial(self.build_once, flavour, entries) for flavour in ("ours", "hugo"))
            ours, peer = in_turns(a, b, 3)
            self.builds["ours", entries], self.builds["hugo", entries] = ours, peer
            speed_rows(f"build, {entries:,} entries", ours, peer)
        memory = f"{ours.mebibytes:.0f} MiB", f"{peer.mebibytes:.0f} MiB"
        row(f"peak memory, {LARGE:,} entries", *memory, f"1/{peer.mebibytes / ours.mebibytes:.1f}")
        files = [
            path for path in (self.book("ours", LARGE) / "public").rglob("*") if path.is_file()
        ]
        largest = max(path.stat().st_size for path in files) / 2**20
        row(f"files, {LARGE:,} entries", f"{len(files):,}, up to {largest:.1f} MiB", "", "")

    def growth(self) -> None:
        for entries in (1000, 5000):
            a, b = (partial(self.build_once, "ours", n) for n in (entries, 10 * entries))
            small, large = in_turns(a, b, 3)
            row(f"build, {entries:,} to {10 * entries:,} entries", *growth(small.wall, large.wall))

    def serve(self) -> None:
        root, entry = self.book("ours", 1000), samples()[0]
        clean, file = self.build("ours", 1000).wall, root / "content" / entry.path
        original, waits = file.read_text(encoding="utf-8"), []
        command = ["fixbook", "--root", str(root), "serve", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            assert server.stdout
            site = server.stdout.readline().split()[1].decode()
            try:
                for edit in range(SAMPLES):
                    time.sleep(1 + edit / 100)
                    started = time.perf_counter()
                    file.write_text(f"{original}\nEdit {edit}.\n", encoding="utf-8")
                    wait_for(f"{site}{entry.slug}.html", f"Edit {edit}.")
                    waits.append(time.perf_counter() - started)
            finally:
                server.terminate()
                file.write_text(original, encoding="utf-8")
        wait = statistics.median(waits)
        row("serve, save to page, 1,000 entries", *beside_build(wait, clean))

    def lookup(self) -> None:
        root, entry = self.book("ours", LARGE), samples()[0]
        command: list[str | Path] = ["fixbook", "--root", root, "lookup", "--json", entry.error]
        clean = self.build("ours", LARGE).wall
        run(command, entry.slug)
        warm = median(lambda: run(command, f'"matches":[{{"id":"{entry.slug}"'), SAMPLES).wall
        row(f"lookup, warm cache, {LARGE:,} entries", *beside_build(warm, clean))

    def run_command(self) -> None:
        """In the example book, where a lookup is quickest."""
        fixbook: list[str | Path] = ["fixbook", "--root", HERE.parent]
        idle = partial(run, [*fixbook, "run", "--", "true"])
        ours, peer = in_turns(idle, partial(run, [*fixbook, "lookup", MESSAGE], FOUND), SAMPLES)
        times = f"{ours.wall * 1000:.1f} ms", f"{peer.wall * 1000:.1f} ms (lookup of one message)"
        row("run -- true", *times, f"{ours.wall / peer.wall:.2f} times")

        log = self.log_with_message(500)
        script = '"$@" 2>&1 > /dev/null | cat'
        failing: list[str | Path] = ["run", "--", "sh", "-c", 'cat "$0"; exit 1', log]
        through = partial(run, ["sh", "-c", script, "sh", *fixbook, *failing], FOUND)
        ours, peer = in_turns(through, partial(run, [*fixbook, "lookup", "--file", log], FOUND), 3)
        for name, a, b in (("wall", ours.wall, peer.wall), ("cpu", ours.cpu, peer.cpu)):
            row(f"run, 500 MB, {name}", f"{a:.1f} s", f"{b:.1f} s (lookup)", f"{a / b:.2f} times")
        row("run, 500 MB, peak memory", f"{ours.mebibytes:.0f} MiB", "", "")

    def log_with_message(self, megabytes: int) -> Path:
        noise, log = self.noise(), self.work / "long.log"
        repeats = megabytes * 10**6 // len(noise.encode())
        with log.open("w", encoding="utf-8") as out:
            out.writelines(noise + MESSAGE * (n == repeats // 2) for n in range(repeats))
        return log

    def long_log(self) -> None:
        root = self.suite_book() if self.data else HERE.parent
        log = self.log_with_message(500)
        lookup = partial(run, ["fixbook", "--root", root, "lookup", "--file", log], FOUND)
        huge = lookup()
        self.log_with_message(50)
        ours, peer = in_turns(lookup, lambda: run(["env", "LC_ALL=C", "wc", "-w", log]), SAMPLES)
        ratio = f"{ours.cpu / peer.cpu:.1f} times"
        row("lookup, 50 MB log, cpu", f"{ours.cpu:.2f} s", f"{peer.cpu:.2f} s (wc -w)", ratio)
        memory = f"{ours.mebibytes:.0f} MiB to {huge.mebibytes:.0f} MiB"
        row("lookup, 50 MB to 500 MB of log", memory, "", "")

    def misleading_log(self) -> None:
        """Every line has a pair of words from one long message, and nothing more of it."""
        root, author = self.work / "long-message", Author(2)
        (root / "content").mkdir(parents=True)
        message = self.long_message() or "\n".join(author.phrase(10) for _ in range(LONG_MESSAGE))
        keys = json.dumps({"title": "Long", "errors": [message]})
        (root / "content/long.md").write_text(f"---\n{keys}\n---\n")
        noise, log = self.noise().splitlines(), self.work / "misleading.log"

        def cost(pair: str, megabytes: int, times: int) -> float:
            text = "".join(f"{line} {pair}\n" for line in noise)
            # In pieces, because a child's peak memory is never less than this program's.
            with log.open("w", encoding="utf-8") as out:
                out.writelines([text] * (megabytes * 10**6 // len(text)) + [message])
            command: list[str | Path] = ["fixbook", "--root", root, "lookup", "--file", log]
            return median(partial(run, command, "Long"), times).cpu

        # Only some pairs make the matcher look closer, so the costliest is taken.
        words = re.findall(r"[A-Za-z]+", message)[:60]
        worst = max(map(" ".join, itertools.pairwise(words)), key=lambda pair: cost(pair, 2, 1))
        a, b = cost(worst, 50, 3), cost("x" * len(worst), 50, 3)
        work = "lookup, 50 MB log with a pair of a long message on every line, cpu"
        row(work, f"{a:.2f} s", f"{b:.2f} s (ordinary log)", f"{a / b:.1f} times")

    def long_message(self) -> str | None:
        messages = (message for entry in self.suite() for message in entry["errors"])
        return next((one for one in messages if len(one.splitlines()) == LONG_MESSAGE), None)

    def index(self) -> None:
        self.build("hugo", 2000)
        pages = self.book("hugo", 2000) / "public"

        def fresh() -> str:
            return tempfile.mkdtemp(dir=self.work)

        def ours() -> Cost:
            # In this project's folder, it would add the example book.
            return run(["fixbook", "index", pages, "--output", fresh()], "Found 2", self.work)

        def peer() -> Cost:
            return run(["pagefind", "--site", pages, "--output-path", fresh()])

        speed_rows("index, 2,000 pages", *in_turns(ours, peer, 5))

    def first_build(self) -> None:
        """The README's first command, up to where the binary starts, without the downloads."""
        manifest: list[str | Path] = ["--locked", "--manifest-path", HERE.parent / "Cargo.toml"]
        run(["cargo", "fetch", *manifest])
        cost = run(["cargo", "build", "--release", *manifest, "--target-dir", self.work / "target"])
        row("first build, cpu", f"{cost.cpu / 60:.1f} min", "", "")

    def triage(self) -> None:
        root = self.suite_book() if self.data else HERE.parent
        real = sorted(self.data.glob("ci-logs/**/*.gz")) if self.data else []

        def measure(logs: Path, count: int) -> Cost:
            command: list[str | Path] = ["fixbook", "--root", root, "triage", "--json", logs]
            return median(partial(run, command, f'"logs":{count},'), 3)

        few, many = (write_logs(self.work / f"logs-{n}", n, 20, real) for n in (300, 3000))
        small, ours = measure(few, 300), measure(many, 3000)
        peer = median(lambda: run(["sh", "-c", 'zcat "$0"/* | LC_ALL=C wc -w', many]), 3)
        cpu = f"{ours.cpu:.1f} s", f"{peer.cpu:.1f} s (zcat, wc -w)"
        row("triage, 3,000 logs, cpu", *cpu, f"{ours.cpu / peer.cpu:.1f} times")
        row("triage, 3,000 logs, cores in use", f"{ours.cpu / ours.wall:.1f}", "", "")
        row("triage, 3,000 logs, peak memory", f"{ours.mebibytes:.0f} MiB", "", "")
        row("triage, 300 to 3,000 logs", *growth(small.wall, ours.wall))
        # Short logs, so that grouping is most of the work.
        folders = {n: write_logs(self.work / f"groups-{n}", 2 * n, n, []) for n in (1500, 15_000)}
        a, b = (measure(folder, 2 * n).wall for n, folder in folders.items())
        row("triage, 1,500 to 15,000 groups", *growth(a, b))

    def issues(self) -> None:
        root, noise = self.book("ours", 1000), self.noise().splitlines()
        known = [entry.error for entry in samples()]

        def replay(count: int) -> Callable[[], Cost]:
            export = write_issues(self.work / f"issues-{count}.json", count, known, noise)
            page = self.work / "replay.html"
            options: list[str | Path] = ["--issues", export, "--html", page]
            return partial(run, ["fixbook", "--root", root, "triage", *options], f"{count} issues")

        small, large = in_turns(replay(2000), replay(20_000), 3)
        row("replay, 2,000 to 20,000 issues", *growth(small.wall, large.wall))
        row("replay, 20,000 issues, peak memory", f"{large.mebibytes:.0f} MiB", "", "")

    def suite(self) -> list[dict[str, Any]]:
        if not self.data:
            return []
        with (self.data / "suites/open-mpi/entries.jsonl").open(encoding="utf-8") as lines:
            return [json.loads(line) for line in lines]

    def suite_book(self) -> Path:
        root = self.work / "suite"
        (root / "content").mkdir(parents=True, exist_ok=True)
        for entry in self.suite():
            keys = json.dumps({key: entry[key] for key in ("title", "errors")})
            (root / "content" / f"{entry['id']}.md").write_text(f"---\n{keys}\n---\n")
        return root

    def browser(self) -> None:
        for entries in (1000, LARGE):
            sites = {}
            for flavour in ("ours", "hugo"):
                self.build(flavour, entries)
                sites[flavour] = str(self.book(flavour, entries) / "public")
            pastes = [{"id": entry.slug, "text": entry.error} for entry in samples()]
            given = {"sites": sites, "pastes": pastes, "noise": self.noise()}
            visits = visit({**given, "unmatched": unmatched(), "isLarge": entries == LARGE})
            ours, log, peer, slow = (visits[key] for key in ("ours", "log", "peer", "slow"))
            for what, unit, key in (
                ("gzip bytes", "kB", "kilobytes"),
                ("time", "ms", "milliseconds"),
            ):
                a, b = ours[key], peer[key]
                work = f"browser, one message, {entries:,} entries, {what}"
                row(work, f"{a:.0f} {unit}", f"{b:.0f} {unit}", f"{a / b:.2f} times")
        row(f"browser, 2,000-line log, {LARGE:,} entries", f"{log['kilobytes']:.0f} kB", "", "")
        work = f"browser, 100 ms on each request, {LARGE:,} entries"
        a, b = (side["milliseconds"] for side in slow)
        row(f"{work}, time", f"{a:.0f} ms", f"{b:.0f} ms", f"{a / b:.2f} times")
        a, b = (f"{side['trips']}, at most {side['mostTrips']}" for side in slow)
        row(f"{work}, round trips", a, b, "")
        for name, sides in visits["ranked"].items():
            for key, unit in (("kilobytes", "kB"), ("milliseconds", "ms"), ("trips", "trips")):
                a, b = (side[key] for side in sides)
                row(f"{work}, {name}", f"{a:.0f} {unit}", f"{b:.0f} {unit}", f"{a / b:.2f} times")

    def translations(self) -> None:
        plain, root = self.book("ours", 500), self.work / "translated-500"
        author = Author(1)
        entries = [author.entry(number) for number in range(500)]
        shutil.copytree(plain, root)
        write_catalogues(root / "po", [entry.error for entry in entries])
        with (root / "fixbook.toml").open("a", encoding="utf-8") as config:
            config.write('\n[products.program]\nsources = ["po"]\n')

        def build(book: Path) -> Cost:
            shutil.rmtree(book / "public", ignore_errors=True)
            return run(["fixbook", "--root", book, "build"])

        ours, peer = in_turns(partial(build, root), partial(build, plain), 5)
        for what, a, b in (("wall", ours.wall, peer.wall), ("cpu", ours.cpu, peer.cpu)):
            work = f"build, 500 entries and 20 catalogues, {what}"
            row(work, f"{a:.2f} s", f"{b:.2f} s (without)", f"{a / b:.1f} times")

        pastes = [{"id": entry.slug, "text": entry.error} for entry in entries[50::50]]
        lookup: list[str | Path] = ["fixbook", "--root", root, "lookup", "--json"]
        run([*lookup, translated(entries[50].error)], '"language":"de"')
        sites = {"ours": str(root / "public"), "plain": str(plain / "public")}
        given = {"sites": sites, "pastes": pastes, "noise": self.noise(), "unmatched": unmatched()}
        for name, sides in visit(given).items():
            a, b = (side["kilobytes"] for side in sides)
            work = f"browser, 20 catalogues, {name} in English"
            row(work, f"{a:.0f} kB", f"{b:.0f} kB (without)", f"{a / b:.2f} times")


def visit(task: dict[str, Any]) -> Any:
    command = ["node", str(HERE / "browser.js")]
    done = subprocess.run(
        command, input=json.dumps(task), stdout=subprocess.PIPE, text=True, check=True
    )
    return json.loads(done.stdout)


@cache
def samples() -> list[Entry]:
    """Entries that every size of book has."""
    author = Author(1)
    return [author.entry(number) for number in range(1000)][50::110]


def unmatched() -> dict[str, list[str]]:
    """Inputs that no entry matches, by their kind."""
    # Another author has the same few hundred plain words, so many of their pairs are anchors.
    other = Author(2)
    things = "ledger invoice timetable permit receipt ticket voucher parcel manifest".split()
    return {
        "another program's error": [
            f"Starting\nferry: error: cannot open the {thing}: connection refused (code 7)\n"
            for thing in things
        ],
        "a typed question": [f"why does {entry.title.lower()}?" for entry in samples()],
        "a message in the book's words": [other.entry(at).error for at in range(len(things))],
    }


def speed_rows(work: str, ours: Cost, peer: Cost) -> None:
    for kind, a, b in (("wall", ours.wall, peer.wall), ("cpu", ours.cpu, peer.cpu)):
        row(f"{work}, {kind}", f"{a:.2f} s", f"{b:.1f} s", f"{b / a:.1f} times as fast")


def growth(before: float, after: float) -> tuple[str, str, str]:
    return f"{before:.2f} s to {after:.2f} s", "", f"{after / before:.1f} times"


def beside_build(seconds: float, clean: float) -> tuple[str, str, str]:
    return f"{1000 * seconds:.0f} ms", f"{clean:.2f} s (clean build)", f"1/{clean / seconds:.1f}"


def wait_for(url: str, text: str) -> None:
    for _ in range(2000):
        with urllib.request.urlopen(url) as response:
            if text in response.read().decode():
                return
        time.sleep(0.005)
    raise SystemExit(f"{url} never showed the edit")


def main() -> None:
    parts = ["clean_builds", "growth", "serve", "lookup", "long_log", "misleading_log"]
    parts += ["run_command", "triage", "issues", "index", "browser", "translations"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=[*parts, "first_build"], default=parts)
    parser.add_argument(
        "--data",
        type=Path,
        help="a folder with noise.log, ci-logs and suites; else made-up logs and the example book",
    )
    options = parser.parse_args()
    for program in ("fixbook --version", "hugo version", "pagefind --version"):
        version = subprocess.run(program.split(), capture_output=True, text=True, check=True).stdout
        print(re.split(r"[-+\n]", version)[0])
    print(f"{os.cpu_count()} cores\n")
    row("work", "fixbook", "peer", "ratio")
    row("---", "---", "---", "---")
    work = Path(tempfile.mkdtemp(prefix="fixbook-bench-"))
    os.environ["FIXBOOK_CACHE"] = str(work / "cache")
    try:
        bench = Bench(work, options.data)
        for part in options.only:
            getattr(bench, part)()
    finally:
        shutil.rmtree(work)


if __name__ == "__main__":
    main()
