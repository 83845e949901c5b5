"""Soups and generations from lifegif's engines."""

from __future__ import annotations

import io
import operator
from typing import TYPE_CHECKING

import numpy as np

from ._boards import board_file
from ._native import Error, Job
from ._options import FOR_ANIMATION
from ._values import as_flags

if TYPE_CHECKING:
    from typing import Literal

    from numpy.typing import NDArray

    from ._types import Board, Integer, Number, Path, Size


def soup(size: Size, p: Number | str = 0.2, seed: Integer | str = 0) -> NDArray[np.uint8]:
    """Return a random board, in which each cell is alive with the chance `p`.

    `size` is one side, or (width, height), which is the reverse of the array's shape. The cells
    are those of `np.random.seed(seed); np.random.choice([0, 1], (height, width), p=[1 - p, p])`.
    """
    return _one_board(Job(None), size=size, p=p, seed=seed)


def step(
    board: Board, generations: Integer = 1, *, rule: Path = "B3/S23", edges: Literal["wrap", "dead", "open"] = "wrap"
) -> NDArray[np.uint8]:
    """Return a new array with the board as it is after so many generations.

    `rule` is a rule string, a name such as "highlife", or a rule file. With `edges="dead"` nothing
    lives beyond the board, and with "open" the board is a window onto an endless plane.
    """
    generations = int(operator.index(generations))
    if not 0 <= generations <= 2**63:
        raise Error(f"`generations` must be from 0 to 2^63, not {generations}")

    job = Job(None).with_file("board", board_file(board))
    return _one_board(job, skip=generations, rule=rule, edges=edges)


def _one_board(job: Job, **options: object) -> NDArray[np.uint8]:
    flags = as_flags({**options, "frames": 1, "threads": 1}, FOR_ANIMATION)
    board: NDArray[np.uint8] = states(job.with_options(flags))[0]
    return board


def states(job: Job) -> NDArray[np.uint8]:
    """The states of the cells in view, of shape (frames, rows, columns)."""
    # Its warnings are that colours and times have no effect on cells.
    npy, _frames, _warnings = job.encode("npy")
    cells: NDArray[np.uint8] = np.load(io.BytesIO(npy))
    return cells
