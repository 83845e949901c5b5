"""Holding an animation to a saved picture."""

from __future__ import annotations

import os
import pathlib
import tempfile
from typing import TYPE_CHECKING

from ._native import Job

if TYPE_CHECKING:
    from ._types import Path


def is_updating() -> bool:
    return os.environ.get("LIFEGIF_UPDATE", "") not in ("", "0", "false")


def mismatch(job: Job, golden: Path) -> str | None:
    """How the golden differs, if it does. A picture of the difference is saved, and named."""
    difference = job.compare(golden)
    if difference is None:
        return None

    message, png = difference
    lines = [f"{os.fspath(golden)}: {message}"]
    if png is not None:
        # Beside the golden it could replace a file, or be committed with it.
        picture = pathlib.Path(tempfile.mkdtemp(prefix="lifegif-"), "difference.png")
        picture.write_bytes(png)
        lines.append(f"Expected, difference and actual are drawn in {picture}")

    lines.append("If this is as it should be, run the test again with LIFEGIF_UPDATE=1 or pytest --lifegif-update.")
    return "\n".join(lines)
