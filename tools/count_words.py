#!/usr/bin/env python3
"""Count how programs word their messages, for `src/output/usage.txt`.

    tools/count_words.py > src/output/usage.txt

It downloads the Debian packages below and reads the English side of their message catalogues.
It prints only counts, never a message.
"""

import re
import struct
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

PACKAGES = """adduser apt aptitude-common bash binutils-common bison coreutils cpio cryptsetup-bin
cups-common diffutils dpkg e2fsprogs-l10n findutils flatpak flex gawk gcc-12-locales gettext git
gnupg-l10n grep grub-common krb5-locales libc-l10n libelf1 libglib2.0-data libgnutls30
libgstreamer1.0-0 libparted-i18n libpq5 libvirt-l10n login make man-db mercurial-common mutt
net-tools network-manager packagekit postgresql-15 procps quota rpm-i18n sed sphinx-common
subversion sudo tar util-linux-locales wget xfsprogs xz-utils"""

# A word of fewer programs is one program's own, and is left out.
LEAST_PROGRAMS = 4
# Longer texts are help pages.
MOST_CHARACTERS = 200
# A word's next word is listed if so many programs have the pair.
PAIR_PROGRAMS = 2
# Only after a word that a value follows in so many uses of a hundred do the next words matter.
INTRODUCES = 8

VALUE = "%"
PIECE = re.compile(r"""[`'"]?(?:%(?:\([a-z_]+\))?[-+#0-9.*$qlzhj]*[a-zA-Z])['"]?|[A-Za-z]+|\S""")


@dataclass
class Usage:
    programs: set[str] = field(default_factory=set)
    uses: int = 0
    before_value: int = 0
    next_words: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))


def originals(catalogue: Path) -> Iterator[str]:
    """The English texts of a `.mo` file."""
    data = catalogue.read_bytes()
    order = "<" if data.startswith(b"\xde\x12\x04\x95") else ">"
    count, table = struct.unpack_from(f"{order}II", data, 8)
    for row in range(count):
        length, start = struct.unpack_from(f"{order}II", data, table + 8 * row)
        singular = data[start : start + length].split(b"\0")[0]
        yield singular.split(b"\4")[-1].decode(errors="replace")


def messages(package: str) -> set[str]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run(["apt-get", "download", package], cwd=name, check=True, capture_output=True)
        [archive] = folder.glob("*.deb")
        subprocess.run(["dpkg-deb", "--extract", archive, folder / "files"], check=True)
        catalogues = (path for path in folder.rglob("*.mo") if path.is_file())
        texts = {text for catalogue in catalogues for text in originals(catalogue)}
    return {text for text in texts if " " in text and len(text) <= MOST_CHARACTERS}


def pieces(message: str) -> list[str]:
    """Its words in lower case, its signs, and `VALUE` for each format specifier."""
    found: list[str] = PIECE.findall(message.replace("%<", "'").replace("%>", "'"))
    return [VALUE if "%" in piece and len(piece) > 1 else piece.lower() for piece in found]


def count(package: str, texts: set[str], words: dict[str, Usage]) -> None:
    for text in texts:
        row = pieces(text)
        for word, following in zip(row, [*row[1:], ""], strict=False):
            if not (word.isascii() and word.isalpha()):
                continue
            usage = words[word]
            usage.programs.add(package)
            usage.uses += 1
            if following == VALUE:
                usage.before_value += 1
            elif following.isascii() and following.isalpha():
                usage.next_words[following].add(package)


def main() -> None:
    words: dict[str, Usage] = defaultdict(Usage)
    sizes: Counter[str] = Counter()
    for package in PACKAGES.split():
        texts = messages(package)
        sizes[package] = len(texts)
        count(package, texts, words)

    programs = len(+sizes)
    print(f"# Made by tools/count_words.py from {sizes.total()} messages of {programs} programs.")
    print("# A word; the programs that use it; in how many uses of 100 a value follows it;")
    print("# and, if that is often, the words that follow it in several programs.")
    for word, usage in sorted(words.items()):
        if len(usage.programs) < LEAST_PROGRAMS:
            continue
        share = 100 * usage.before_value // usage.uses
        known = (after for after, where in usage.next_words.items() if len(where) >= PAIR_PROGRAMS)
        print(word, len(usage.programs), share, *(sorted(known) if share >= INTRODUCES else ()))


if __name__ == "__main__":
    main()
