"""The user's own values for frames of levels, which the library holds only as steps of a ramp."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._boards import Boards
    from ._types import Path


def load(path: Path) -> list[NDArray[Any]]:
    """The boards of a `.npy`, to which each call of `np.save` may have added an array."""
    boards: list[NDArray[Any]] = []
    with open(path, "rb") as file:
        while file.peek(1):
            array = np.load(file)
            boards.extend(array.reshape(-1, *array.shape[-2:]))
    return boards


def cut_out(
    windows: list[tuple[int, int, int, int, int]], boards: Boards | list[NDArray[Any]], dtype: np.dtype[Any]
) -> NDArray[Any]:
    """A frame for each (board's number, x, y, width, height). What lies beyond a board is 0."""
    *_, width, height = windows[0]
    frames = np.zeros((len(windows), height, width), dtype)

    for frame, (number, x, y, _, _) in zip(frames, windows):
        part = boards[number][max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)]
        rows, columns = part.shape
        frame[max(-y, 0) :, max(-x, 0) :][:rows, :columns] = part
    return frames
