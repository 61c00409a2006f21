#!/usr/bin/env python3
"""Fit the weights of `src/rank/weights.txt`, and score them with each project left out in turn.

    tools/fit_ranker.py target/release/fixbook ../shared/bench

It needs NumPy and pandoc. Build again afterwards, since the binary holds the table.
"""

import argparse
import re
from collections import defaultdict
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from ranker_cases import REPOSITORY, Case, Collector

Numbers = NDArray[np.float64]

TABLE = REPOSITORY / "src/rank/weights.txt"
ROW = re.compile(r"(?m)^([a-z-]+) +(-?[0-9.]+)(?=  )")
# How much one input of each kind counts. The written ones are few, and state what must hold.
COUNTS = {
    "issue": 1.0,
    "output": 0.6,
    "title": 0.5,
    "own title": 0.1,
    "run": 1.0,
    "sibling": 0.1,
    "question": 4.0,
    "written": 11.0,
}
# Pulls each weight towards 0.
SHRINKAGE = 0.3
STEPS = 40


class Table:
    """A row for each candidate, and a column for each signal."""

    def __init__(self, cases: list[Case], names: list[str]) -> None:
        rows = [(at, entry) for at, case in enumerate(cases) for entry in case.candidates]
        self.case = np.array([at for at, _ in rows])
        self.values = np.array(
            [[cases[at].candidates[entry].get(name, 0) for name in names] for at, entry in rows]
        )
        self.is_right = np.array([entry in cases[at].fine for at, entry in rows])
        self.counts = np.array([COUNTS[case.kind] for case in cases])

    def shares(self, odds: Numbers, none: Numbers) -> Numbers:
        """Each candidate's share of the odds of its case."""
        totals = none + np.bincount(self.case, odds, len(self.counts))
        shares: Numbers = odds / totals[self.case]
        return shares

    def fit(self) -> Numbers:
        """Newton's method, for the likelihood of choosing a right entry, or none if none is."""
        cases, signals = len(self.counts), self.values.shape[1]
        weights, pull = np.zeros(signals), SHRINKAGE * np.eye(signals)
        has_none = (np.bincount(self.case, self.is_right, cases) == 0).astype(np.float64)
        counts = self.counts[self.case]
        for _ in range(STEPS):
            odds = np.exp(self.values @ weights)
            given = self.shares(odds, np.ones(cases))
            wanted = self.shares(odds * self.is_right, has_none)
            means = np.stack(
                [np.bincount(self.case, given * column, cases) for column in self.values.T]
            )
            curve = (self.values.T * counts * given) @ self.values - (means * self.counts) @ means.T
            slope = self.values.T @ (counts * (given - wanted)) + pull @ weights
            weights -= np.linalg.solve(curve + pull, slope) / 2
        return weights


def judge(case: Case, weights: dict[str, float], likely: float) -> dict[str, bool]:
    odds = {
        entry: float(np.exp(sum(weights[name] * value for name, value in values.items())))
        for entry, values in case.candidates.items()
    }
    order = sorted(odds, key=lambda entry: -odds[entry])
    shown = case.matches + [
        one for one in order[:1] if odds[one] >= likely * (1 + sum(odds.values()))
    ]
    figures = {"right": shown[0] in case.fine} if shown else {}
    if not case.is_known:
        return {**figures, "calm": case.fine.issuperset(shown)}
    listed = {
        "first": (case.matches + order)[:1],
        "in three": (case.matches + order)[:3],
        "shown": shown,
    }
    return {**figures, **{name: not case.fine.isdisjoint(some) for name, some in listed.items()}}


def report(cases: list[Case], names: list[str], likely: float) -> None:
    held: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for project in sorted({case.project for case in cases} - {""}):
        others = Table([case for case in cases if case.project != project], names)
        weights = dict(zip(names, others.fit(), strict=True))
        for case in (case for case in cases if case.project == project):
            for figure, holds in judge(case, weights, likely).items():
                held[case.kind, figure].append(holds)
    figures = ("first", "in three", "shown", "right", "calm")
    print(f"{'left out in turn':18}", *(f"{figure:>9}" for figure in figures))
    for kind in (kind for kind in COUNTS if (kind, "first") in held):
        shares = (held[kind, figure] for figure in figures)
        print(f"{kind:18}", *(f"{100 * np.mean(one):9.1f}" if one else " " * 9 for one in shares))


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the ranker's weights.")
    parser.add_argument("fixbook", type=Path)
    parser.add_argument(
        "bench", type=Path, help="the folder that holds practice/, field/ and suites/"
    )
    options = parser.parse_args()

    cases = list(Collector(options.fixbook.resolve(), options.bench.resolve()).cases())
    text = TABLE.read_text()
    names = [name for name, _ in ROW.findall(text)]
    likely = float(
        re.findall(r"LIKELY: f64 = ([0-9.]+)", TABLE.with_name("model.rs").read_text())[0]
    )
    report(cases, names, likely)
    weights = dict(zip(names, Table(cases, names).fit().round(2), strict=True))
    TABLE.write_text(ROW.sub(lambda row: f"{row[1]:13}{weights[row[1]]:6.2f}", text))
    for case in (case for case in cases if not case.project):
        figures = judge(case, weights, likely)
        if not figures.get("shown", figures.get("calm")):
            print(f"Not likely, or likely and wrong: {case.text!r}")


if __name__ == "__main__":
    main()
