"""What a notebook shows for an animation."""

from __future__ import annotations

import base64

from ._native import Job

# A notebook keeps its outputs inside its own file.
MAX_BYTES = 4_000_000


def outputs(job: Job) -> tuple[dict[str, str], list[str]]:
    """The animation by MIME type, and the warnings about it."""
    first_part = job.first_part("webp", MAX_BYTES)
    shown = first_part or job
    webp, frames, warnings = shown.encode("webp")

    # The first frame is kept however small the budget.
    still = shown.first_part("png", 0) or shown
    png, _frames, _warnings = still.encode("png")

    source = f"data:image/webp;base64,{_base64(webp)}"
    html = f'<img src="{source}" alt="An animation of cells" style="image-rendering: pixelated">'
    if first_part:
        count = "frame" if frames == 1 else f"{frames:,} frames"
        html += f"<p>Only the first {count}, to stay within {MAX_BYTES // 10**6} MB. <code>save</code> writes all.</p>"
        # They would be about the options that cut it short.
        warnings = []

    return {"text/html": html, "image/png": _base64(png)}, warnings


def _base64(file: bytes) -> str:
    return base64.b64encode(file).decode()
