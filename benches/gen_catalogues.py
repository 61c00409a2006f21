"""Writes gettext catalogues, in made-up languages, for the messages of a generated book."""

from __future__ import annotations

import json
import random
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from gen_site import Author

LANGUAGES = "bg ca cs da de el es fi fr hu id it nl pl pt ro ru sv tr uk".split()
STRINGS = 5000
PREFIX = re.compile(r"^(?:\[\S+\] |\S+: )*")
VALUE = re.compile(r"(?<=')[^' ]+(?=')|\b\w*\d\w*")


def write_catalogues(folder: Path, messages: Sequence[str]) -> None:
    """Every line of `messages` is translated, among other strings."""
    lines = [line for message in messages for line in message.splitlines()]
    strings = dict.fromkeys(filter(None, map(format_of, lines)))
    other = Author(3)
    while len(strings) < STRINGS:
        strings[format_of(other.error_line())] = None
    folder.mkdir()
    for language in LANGUAGES:
        pairs = ((json.dumps(text), json.dumps(translate(text, language))) for text in strings)
        items = (f"#, c-format\nmsgid {text}\nmsgstr {other}\n\n" for text, other in pairs)
        (folder / f"{language}.po").write_text("".join(items), encoding="utf-8")


def translated(message: str) -> str:
    """As the program would print it in German."""
    lines = []
    for line in message.splitlines():
        said = PREFIX.sub("", line.strip())
        values = tuple(VALUE.findall(said))
        lines.append(line.replace(said, translate(format_of(line), "de") % values))
    return "\n".join(lines)


def format_of(line: str) -> str:
    return VALUE.sub("%s", PREFIX.sub("", line.strip()))


def translate(text: str, language: str) -> str:
    return re.sub(r"(?<!%)[A-Za-z]+", lambda found: word_for(found[0].lower(), language), text)


@cache
def word_for(word: str, language: str) -> str:
    rng = random.Random(word + language)
    syllables = range(len(word) // 3 + 2)
    return "".join(rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in syllables)
