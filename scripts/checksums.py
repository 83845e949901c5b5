"""Writes SHA256SUMS for the release files in a folder."""

import argparse
import hashlib
import sys
from pathlib import Path

from project import Failure


def write_checksums(folder: Path) -> None:
    """Lists every release file in the folder, as `sha256sum` does."""
    lines = []
    for path in sorted(folder.glob("lifegif-*")):
        if path.is_file():
            digest = hashlib.sha256(path.read_bytes()).hexdigest()
            lines.append(f"{digest}  {path.name}\n")
    if not lines:
        raise Failure(f"there is no release file in {folder}")

    (folder / "SHA256SUMS").write_text("".join(lines), encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder with the wheels and archives")
    write_checksums(parser.parse_args().folder)


if __name__ == "__main__":
    try:
        main()
    except (Failure, OSError) as failure:
        sys.exit(f"error: {failure}")
