"""Fails unless the lifegif that this Python imports writes the same files as a lifegif command."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import lifegif


def compare(command: Path, folder: Path, extension: str, optimize: bool) -> None:
    flags = ["--quiet", "--size=32", "--frames=5"]
    if optimize:
        flags.append("--optimize")

    by_command = folder / f"command.{extension}"
    subprocess.run([command, *flags, by_command], check=True)

    by_module = folder / f"module.{extension}"
    lifegif.Animation(size=32, frames=5, optimize=optimize).save(by_module)

    if by_module.read_bytes() != by_command.read_bytes():
        sys.exit(f"error: the module and the command write different .{extension} files")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", type=Path, help="the path of the command")
    command = parser.parse_args().command

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        compare(command, folder, "gif", optimize=False)

        # These use the optional encoders.
        compare(command, folder, "png", optimize=True)
        compare(command, folder, "mp4", optimize=False)


if __name__ == "__main__":
    main()
