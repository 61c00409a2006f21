"""Runs commands, and reports their time and memory."""

from __future__ import annotations

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    mebibytes: float

    def then(self, other: Cost) -> Cost:
        """The cost of two commands, one after the other."""
        memory = max(self.mebibytes, other.mebibytes)
        return Cost(self.wall + other.wall, self.cpu + other.cpu, memory)


def run(command: Sequence[str | Path], expect: str = "", cwd: Path | None = None) -> Cost:
    """Fails unless the command succeeds and prints `expect`: a wrong answer is not a fast one."""
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, cwd=cwd
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        printed = output.read().decode(errors="replace")
    if process.returncode != 0 or expect not in printed:
        raise SystemExit(f"{command} ended with {process.returncode}:\n{printed[-2000:]}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def median(measure: Callable[[], Cost], times: int) -> Cost:
    return middle([measure() for _ in range(times)])


def in_turns(ours: Callable[[], Cost], peer: Callable[[], Cost], times: int) -> tuple[Cost, Cost]:
    """The median of each. They take turns, because a machine's speed drifts."""
    pairs = [(ours(), peer()) for _ in range(times)]
    return middle([a for a, _ in pairs]), middle([b for _, b in pairs])


def middle(costs: list[Cost]) -> Cost:
    return Cost(
        statistics.median(cost.wall for cost in costs),
        statistics.median(cost.cpu for cost in costs),
        statistics.median(cost.mebibytes for cost in costs),
    )


def row(work: str, ours: str, peer: str, ratio: str) -> None:
    print(f"| {work} | {ours} | {peer} | {ratio} |", flush=True)
