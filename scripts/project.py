"""What the scripts share: the project's folder, and running programs in it."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


class Failure(Exception):
    """A reason to stop, in words for the person who ran the script."""


def run(*command: str | Path) -> bytes:
    """Runs a program in the project's folder, and returns its standard output."""
    try:
        ended = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=False)
    except FileNotFoundError:
        raise Failure(f"{command[0]} is not installed, or not on the PATH") from None

    if ended.returncode != 0:
        line = " ".join(str(word) for word in command)
        raise Failure(f"exit code {ended.returncode} from: {line}")
    return ended.stdout
