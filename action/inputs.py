"""The inputs of the action, from the environment."""

from __future__ import annotations

import glob
import os
import re
import shlex
from dataclasses import dataclass

from runner import Failure

COMMANDS = {"verify": ["verify"], "check": ["check"], "build": ["build", "--check"]}

REFUSED_FLAGS = {
    "--update": "the test could not fail",
    "--help": "nothing would be tested",
    "-h": "nothing would be tested",
    "--run": "the input `run` names the program",
    "--diff-image": "the action draws the pictures itself",
}


@dataclass
class Inputs:
    command: list[str]
    options: list[str]
    files: list[str]
    # The command of a program to test, or "".
    program: str


def read() -> Inputs:
    name = os.environ.get("INPUT_COMMAND", "").strip()
    program = os.environ.get("INPUT_RUN", "").strip()
    if program:
        check_program(program, name)
        name = "verify"
    if name not in COMMANDS:
        raise Failure(f"`command` must be verify, check or build, and is {name!r}")

    lines = filled_lines(os.environ.get("INPUT_FILES", ""))
    if not lines and name == "build":
        lines = ["lifegif.toml"]
    if not lines and not program:
        raise Failure(f"`files` is empty; name the files to {name}, one on each line")

    options = split_options(os.environ.get("INPUT_OPTIONS", ""))
    return Inputs(COMMANDS[name], options, find_files(lines), program)


def check_program(program: str, command: str) -> None:
    if command not in ("", "verify"):
        raise Failure(f"`run` is for verify, and `command` is {command!r}")
    if len(filled_lines(program)) > 1:
        raise Failure("`run` takes one command, on one line; build the program in an earlier step")


def filled_lines(text: str) -> list[str]:
    lines = []
    for line in re.split("[\r\n]", text):
        trimmed = line.strip(" \t")
        if trimmed:
            lines.append(trimmed)
    return lines


def find_files(lines: list[str]) -> list[str]:
    """The files that the lines name, each once, spelled so that none looks like a flag."""
    files = []
    for line in lines:
        for name in expand(line):
            if name.startswith("-"):
                files.append(f"./{name}")
            else:
                files.append(name)
    return list(dict.fromkeys(files))


def expand(line: str) -> list[str]:
    # A plain name goes to lifegif even if it is missing: it may be a sequence, as `f%d.png` is.
    has_wildcard = re.search(r"[*?\[]", line) is not None
    if os.path.lexists(line) or not has_wildcard:
        return [line]

    matches = sorted(glob.glob(line, recursive=True))
    if not matches:
        raise Failure(f"no file matches {line}")
    return matches


def split_options(text: str) -> list[str]:
    """Splits at white space outside quotes. Nothing is expanded."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split = True
    # Colours have a `#` in them, and Windows paths have backslashes.
    lexer.commenters = ""
    lexer.escape = ""
    try:
        words = list(lexer)
    except ValueError:
        raise Failure("`options` has a quote that is never closed") from None

    for word in words:
        flag = word.partition("=")[0]
        # Short flags can be joined, as in `-qh`.
        if re.match("-q*h", word):
            flag = "-h"
        if flag in REFUSED_FLAGS:
            raise Failure(f"take {flag} out of `options`: {REFUSED_FLAGS[flag]}")
    return words
