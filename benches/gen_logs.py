"""Writes folders of packed logs, for the benchmarks of `triage`."""

from __future__ import annotations

import gzip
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


def made_up(number: int, group: int) -> str:
    chance = random.Random(group)
    words = ("".join(chance.choices(string.ascii_lowercase, k=7)) for _ in range(4))
    progress = "".join(f"Compiling unit_{number + line}.c\n" for line in range(LINES))
    return f"{progress}error: cannot {' '.join(words)} on port {number}\n"
