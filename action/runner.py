"""Talking to GitHub's runner: the log, errors, outputs and the PATH."""

from __future__ import annotations

import io
import os
import secrets
import sys
from collections.abc import Callable
from pathlib import Path

# lifegif's own exit codes.
DIFFERENT = 1
BAD_INPUT = 2


class Failure(Exception):
    """Ends a step. Each message becomes an error on the summary page of the run."""

    def __init__(self, *messages: str, exit_code: int = BAD_INPUT) -> None:
        super().__init__(*messages)
        self.messages = messages
        self.exit_code = exit_code


def run_step(step: Callable[[], None]) -> int:
    """Runs a step and returns its exit code. Nothing that it prints can command the runner."""
    # The runner reads UTF-8, which is not Python's default on Windows.
    assert isinstance(sys.stdout, io.TextIOWrapper)
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)

    # The runner obeys `::name::` at the start of a line and `##[name]` anywhere in one, and a
    # file may be named so. It obeys nothing between these two lines. It reads standard error
    # separately and in no fixed order with them, so the steps print to standard output only.
    token = secrets.token_hex(16)
    print(f"::stop-commands::{token}")
    failure = None
    try:
        step()
    except Failure as error:
        failure = error
    except OSError as error:
        failure = Failure(str(error))
    finally:
        print(f"\n::{token}::")

    if failure is None:
        return 0
    for message in failure.messages:
        print(f"::error title=lifegif::{escaped(message)}")
    return failure.exit_code


def escaped(message: str) -> str:
    """A message as the runner wants it in a command, on one line."""
    return message.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def variable(name: str) -> str:
    """One of the variables that every runner sets."""
    value = os.environ.get(name)
    if not value:
        raise Failure(f"{name} is not set; this script is for GitHub Actions")
    return value


def scratch_folder() -> Path:
    """A folder outside the user's checkout, which the runner empties after the job."""
    return Path(variable("RUNNER_TEMP"))


def set_output(name: str, value: str) -> None:
    append_line(variable("GITHUB_OUTPUT"), f"{name}={value}")


def add_to_path(folder: Path) -> None:
    append_line(variable("GITHUB_PATH"), str(folder))


def append_line(path: str, line: str) -> None:
    with open(path, "a", encoding="utf-8") as file:
        file.write(f"{line}\n")
