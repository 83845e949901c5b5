"""Writes LICENSE-THIRD-PARTY.txt, from the crates that are linked into the wheel.

The file is checked in, so that a wheel has it however the wheel is built.
"""

import argparse
import json
import re
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

from project import ROOT, Failure, run

OUTPUT = ROOT / "LICENSE-THIRD-PARTY.txt"

# One file serves every system that a release is built for.
TARGETS = [
    "aarch64-apple-darwin",
    "aarch64-pc-windows-msvc",
    "aarch64-unknown-linux-gnu",
    "x86_64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "x86_64-unknown-linux-gnu",
]

LICENCE_NAME = re.compile(r"(un)?licen[cs]e|copying", re.IGNORECASE)
# These go with a licence, but are not one.
NOTICE_NAME = re.compile(r"authors|copyright|notice|patents", re.IGNORECASE)

# Nothing in these is linked.
UNLINKED_FOLDERS = {"benches", "examples", "tests"}

# A crate that is published without its licence, and the crate from the same repository that has it.
TEXT_IS_IN = {"embedded-graphics-core": "embedded-graphics"}

RULE = "=" * 80

INTRODUCTION = """\
Licences of the software and fonts in the lifegif command and Python module

scripts/licences.py writes this file. It covers Linux, macOS and Windows, so a
program for one of them holds only some of the crates below.

- The pyo3 crates are only in the Python module.
- libdeflate is in the crate libdeflate-sys.
- The font Inter is in the crate damascene-fonts-inter.
- The bitmap fonts are X.Org's misc-fixed fonts, from the crate
  embedded-graphics. They are in the public domain.
- Rust's standard library is copyright The Rust Project Contributors. It is used
  under the Apache License 2.0, and its Unicode tables under the Unicode License
  v3. Both texts are below.
"""


@dataclass
class Crate:
    name: str
    licence: str
    folder: Path


@dataclass
class Text:
    """A licence or a notice, and the files that have those very words."""

    words: str
    sources: set[str]


def linked_crates() -> list[Crate]:
    """The crates in the command and the Python extension, apart from lifegif's own."""
    # `cargo metadata` also lists crates that no feature turns on, so `cargo tree` chooses.
    tree = ["cargo", "tree", "--locked", "--workspace", "--edges=normal,no-proc-macro"]
    metadata = ["cargo", "metadata", "--locked", "--format-version=1"]
    for target in TARGETS:
        tree.append(f"--target={target}")
        metadata.append(f"--filter-platform={target}")

    linked = set()
    for line in run(*tree, "--prefix=none", "--color=never").decode().splitlines():
        if line:
            name, version = line.split()[:2]
            linked.add((name, version.removeprefix("v")))

    workspace = json.loads(run(*metadata))

    crates = []
    for package in workspace["packages"]:
        name = package["name"]
        is_ours = package["id"] in workspace["workspace_members"]
        if not is_ours and (name, package["version"]) in linked:
            licence = package["license"] or "see its text"
            crates.append(Crate(name, licence, Path(package["manifest_path"]).parent))

    crates.sort(key=lambda crate: (crate.name, crate.folder.name))
    return crates


def legal_files(folder: Path) -> list[str]:
    """A crate's licences and notices, with those of any C library or font inside it."""
    names = []
    for path in folder.rglob("*"):
        relative = path.relative_to(folder)
        if relative.parts[0] in UNLINKED_FOLDERS or path.suffix == ".rs":
            continue

        is_legal = LICENCE_NAME.match(path.name) or NOTICE_NAME.match(path.name)
        if is_legal and path.is_file() and path.stat().st_size > 0:
            names.append(relative.as_posix())
    return sorted(names)


def gather(crates: list[Crate]) -> list[Text]:
    """Every different text, once. Fails if a crate has no licence."""
    folders = {crate.name: crate.folder for crate in crates}
    texts: dict[str, Text] = {}

    for crate in crates:
        folder = crate.folder
        if crate.name in TEXT_IS_IN:
            folder = folders[TEXT_IS_IN[crate.name]]

        names = legal_files(folder)
        if not any(LICENCE_NAME.match(Path(name).name) for name in names):
            raise Failure(f"the crate {crate.name} has no licence text in {folder}")

        for name in names:
            words = (folder / name).read_text(encoding="utf-8")
            without_layout = " ".join(words.split())
            text = texts.setdefault(without_layout, Text(words, set()))
            text.sources.add(f"{crate.name}/{name}")

    return list(texts.values())


def document() -> str:
    """The whole file. It names no versions, so that most updates leave it as it is."""
    crates = linked_crates()
    listing = sorted({f"{crate.name}: {crate.licence}\n" for crate in crates})
    sections = [INTRODUCTION, "".join(listing)]

    for text in gather(crates):
        sources = ", ".join(sorted(text.sources))
        heading = textwrap.fill(sources, len(RULE), break_on_hyphens=False)
        body = text.words.strip("\n")
        sections.append(f"{RULE}\n{heading}\n{RULE}\n\n{body}\n")

    return "\n".join(sections)


def check() -> None:
    """Fails unless the checked-in file is what this script would write."""
    expected = document()

    if not OUTPUT.exists() or OUTPUT.read_text(encoding="utf-8") != expected:
        raise Failure(f"{OUTPUT.name} is out of date: run scripts/licences.py")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only fail if it is out of date")

    if parser.parse_args().check:
        check()
    else:
        OUTPUT.write_text(document(), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    try:
        main()
    except (Failure, OSError) as failure:
        sys.exit(f"error: {failure}")
