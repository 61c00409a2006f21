"""Writes folders of packed logs and exports of issues, for the benchmarks of `triage`."""

from __future__ import annotations

import gzip
import json
import random
import shutil
import string
from collections.abc import Sequence
from pathlib import Path

LINES = 40


def write_logs(folder: Path, count: int, groups: int, real: Sequence[Path]) -> Path:
    """Copies of the `real` logs or, without any, made-up ones with `groups` different errors."""
    folder.mkdir()
    for number in range(count):
        file = folder / f"{number}.log.gz"
        if real:
            shutil.copyfile(real[number % len(real)], file)
        else:
            file.write_bytes(gzip.compress(made_up(number, number % groups).encode()))
    return folder


def write_issues(file: Path, count: int, known: Sequence[str], noise: Sequence[str]) -> Path:
    """A third have a `known` message, and the others an error that five of them share."""
    with file.open("w", encoding="utf-8") as out:
        for number in range(count):
            start = number * 37 % (len(noise) - LINES)
            error = made_up(number, number // 5).splitlines()[-1]
            error = known[number // 3 % len(known)] if number % 3 == 0 else error
            output = "\n".join([*noise[start : start + LINES], error])
            replies = ["Which version is that?", f"> {error}\n\nI get this too.", "Thanks."]
            issue = {
                "title": f"Job {number} fails",
                "url": f"https://example.org/issues/{number}",
                "body": f"It worked last week.\n\n```\n{output}\n```\n",
                "comments": [{"author": {"login": "reader"}, "body": text} for text in replies],
            }
            out.write(("," if number else "[") + json.dumps(issue))
        out.write("]")
    return file


def made_up(number: int, group: int) -> str:
    chance = random.Random(group)
    words = ("".join(chance.choices(string.ascii_lowercase, k=7)) for _ in range(4))
    progress = "".join(f"Compiling unit_{number + line}.c\n" for line in range(LINES))
    return f"{progress}error: cannot {' '.join(words)} on port {number}\n"
