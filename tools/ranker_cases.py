"""The labelled inputs that the ranker is fitted on, each with the signals of its candidates."""

import importlib
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

REPOSITORY = Path(__file__).resolve().parent.parent
# Books of close siblings, or of hundreds of messages. Without them, any near miss would be likely.
SUITES = (
    "field/cmake-example field/mypy-example field/postgres-example field/postgres-template "
    "suites/podman suites/rustc suites/open-mpi suites/loghub-example"
).split()


@dataclass
class Case:
    kind: str
    text: str
    # Whether the book has its answer, and the entries that would not be wrong.
    is_known: bool
    fine: set[str]
    project: str = ""
    matches: list[str] = field(default_factory=list)
    # For each entry that can be likely, its signals by name.
    candidates: dict[str, dict[str, float]] = field(default_factory=dict)


class Collector:
    def __init__(self, fixbook: Path, bench: Path) -> None:
        self.fixbook, self.bench = fixbook, bench
        # The benchmark's own scripts say which entry stands for which section of a page.
        sys.path.insert(0, str(bench))
        self.score = importlib.import_module("score")
        self.inbox = importlib.import_module("inbox")

    def cases(self) -> Iterator[Case]:
        for runs in sorted(self.bench.glob("*/runs/*/entries.jsonl")):
            yield from self.suite(runs.parent, "run")
        for suite in SUITES:
            yield from self.suite(self.bench / suite, "sibling")
        for source in sorted(self.bench.glob("practice/inbox/*/source.json")):
            yield from self.project(source.parent)
        yield from self.written()

    def run(self, root: Path, *arguments: str) -> str:
        command = [str(self.fixbook), "--root", str(root), *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout

    def ask(self, root: Path, project: str, cases: list[Case]) -> list[Case]:
        with tempfile.TemporaryDirectory() as folder:
            for number, case in enumerate(cases):
                Path(folder, f"{number:05}").write_text(case.text)
            answers = re.split(
                r"(?m)^==> .* <==$", self.run(root, "lookup", "--explain", "--file", folder)
            )
        for case, answer in zip(cases, answers[-len(cases) :], strict=True):
            case.project = project
            reasons = re.split(r"(?m)^Why (\S+) is (a match|likely|only a suggestion)$", answer)
            for entry, level, said in zip(reasons[1::3], reasons[2::3], reasons[3::3], strict=True):
                if level == "a match":
                    case.matches.append(entry)
                elif "\n  But " not in said:
                    rows = re.findall(r"(?m)^    ([a-z-]+) +(-?[0-9.]+) × ", said)
                    case.candidates[entry] = {name: float(value) for name, value in rows}
        return cases

    def suite(self, folder: Path, kind: str) -> list[Case]:
        entries = self.score.read_rows(folder / "entries.jsonl")
        pastes = self.score.read_rows(folder / "pastes.jsonl")
        cases = [
            Case(kind, one["text"], bool(one["expect"]), self.score.acceptable(one))
            for one in pastes
        ]
        if kind == "run":
            cases += [Case("own title", one["title"], True, {one["id"]}) for one in entries]
        with tempfile.TemporaryDirectory() as root:
            self.score.write_book(entries, Path(root))
            return self.ask(Path(root), folder.name, cases)

    def project(self, folder: Path) -> list[Case]:
        inbox = self.inbox
        page = folder / Path(json.loads((folder / "source.json").read_text())["path"]).name
        sections = {name: inbox.runs_of_words(text) for name, text in inbox.sections(page).items()}
        with tempfile.TemporaryDirectory() as name:
            root = Path(name)
            (root / "fixbook.toml").touch()
            self.run(root, "import", str(page))
            self.run(root, "build")
            entries = json.loads((root / "public/entries.json").read_text())["entries"]
            keys = ("title", "symptoms", "cause", "works", "body")
            said = {
                one["id"]: inbox.runs_of_words(inbox.all_text([one[key] for key in keys]))
                for one in entries
            }
            cases = [Case("own title", one["title"], True, {one["id"]}) for one in entries]
            for report in self.score.read_rows(folder / "reports.jsonl"):
                wanted = [sections[heading] for heading in report["expect"] + report["also_ok"]]
                fine = {
                    one
                    for one in said
                    for section in wanted
                    if inbox.stands_for(said[one], section)
                }
                texts = {
                    "issue": inbox.as_issue(report),
                    "title": report["title"],
                    "output": report["paste"],
                }
                cases += [
                    Case(kind, text, bool(report["expect"]), fine)
                    for kind, text in texts.items()
                    if text
                ]
            return self.ask(root, folder.name, cases)

    def written(self) -> Iterator[Case]:
        """The repository's own cases, and the benchmark's small ones."""
        questions = json.loads((REPOSITORY / "tests/questions.json").read_text())
        answered = [*questions["likely"].items(), *questions["in the first two"].items()]
        asked = [
            Case("question", text, True, {entry}) for entry, texts in answered for text in texts
        ]
        asked += [Case("question", text, False, set()) for text in questions["unknown"]]
        yield from self.ask(REPOSITORY, "", asked)
        for case in json.loads((REPOSITORY / "tests/ranking.json").read_text()):
            yield from self.small(case["entries"], [(case["hit"], True), (case["miss"], False)])
        for case in self.score.read_rows(self.bench / "cases.jsonl"):
            if case["want"].endswith("shown"):
                entry = {"title": case.get("title", "A problem"), "errors": case["errors"]}
                yield from self.small({"a": entry}, [(case["paste"], case["want"] == "shown")])

    def small(self, entries: dict[str, Any], texts: list[tuple[str, bool]]) -> list[Case]:
        with tempfile.TemporaryDirectory() as root:
            Path(root, "content").mkdir()
            for name, keys in entries.items():
                Path(root, "content", f"{name}.md").write_text(f"---\n{json.dumps(keys)}\n---\n")
            # A miss says only that `a` is wrong.
            cases = [
                Case("written", text, is_hit, {"a"} if is_hit else set(entries) - {"a"})
                for text, is_hit in texts
            ]
            return self.ask(Path(root), "", cases)
