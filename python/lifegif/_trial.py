"""Testing a step function: running it on a few soups, and verifying what it gives."""

from __future__ import annotations

import itertools
import math
import traceback
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ._boards import Boards
from ._life import soup
from ._native import Error, Verifier
from ._options import FOR_VERIFY
from ._recorder import Stepper
from ._values import as_flags
from ._verification import Verification

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._types import Size, StepFunction

# As (width, height). The square comes first, so that a failure on another is one of shape.
SIZES = [(24, 24), (70, 13), (13, 70)]
GENERATIONS = 8
# The first stays alive. The others have cells with eight live neighbours, and with none.
DENSITIES = [0.45, 0.85, 0.15]
# A small board gets as many soups of each density as it takes to have this many cells.
MIN_CELLS = 500

_WORKS_ON_LISTS = (
    "the function passes on lists of lists but fails on numpy arrays, where a slice is no copy; "
    "if it is meant for lists, give `lists=True`"
)
_RIGHT_ON_A_SQUARE = (
    "likely cause: it is right on a square, so it may mix up rows and columns, take one size only, "
    "or hold a row in 64 bits"
)


def try_function(function: StepFunction, lists: bool, options: dict[str, Any]) -> Verification:
    for keyword, value in options.items():
        if keyword not in ("rule", "edges", "step", "size") and value is not None:
            raise TypeError(f"`{keyword}` is for a recording; lifegif chooses the boards for a function")

    verification = _try_sizes(function, lists, options)
    if not verification and not lists and _try_sizes(function, True, options):
        return replace(verification, message=f"{_WORKS_ON_LISTS}\n{verification}")
    return verification


def _try_sizes(function: StepFunction, lists: bool, options: dict[str, Any]) -> Verification:
    if options.get("size") is not None:
        return _try_soups(function, lists, options, options["size"])

    square, *others = SIZES
    on_square = _try_soups(function, lists, options, square)
    if not on_square:
        return on_square

    for size in others:
        verification = _try_soups(function, lists, {**options, "edges": on_square.edges}, size)
        if not verification:
            return replace(verification, cause="shape", message=f"{verification}\n{_RIGHT_ON_A_SQUARE}")

    return replace(on_square, message=f"{on_square}\nthe function is right on a wide board and a tall one too")


def _try_soups(function: StepFunction, lists: bool, options: dict[str, Any], size: Size) -> Verification:
    """The first failure on soups of this size, or else the verdict on the first soup."""
    seeds = range(math.ceil(MIN_CELLS / soup(size).size))

    passes = []
    for seed, density in itertools.product(seeds, DENSITIES):
        start = soup(size, density, seed)
        if not start.any():
            continue

        verification = _try_board(function, lists, options, start)
        if not verification:
            return verification
        passes.append(verification)
    return passes[0]


def _try_board(function: StepFunction, lists: bool, options: dict[str, Any], start: NDArray[Any]) -> Verification:
    verifier = Verifier(as_flags(options, FOR_VERIFY), None)
    next_board = Stepper(function, start.astype(np.int64), list if lists else np.ndarray)

    boards = Boards()
    try:
        while len(boards) <= GENERATIONS:
            boards.append(next_board())
    except Error as error:
        return _failure(start, len(boards), options, "shape", f"the function gives no next board: {error}")
    except Exception as error:  # noqa: BLE001 - whatever it raises is the verdict
        place = traceback.extract_tb(error.__traceback__)[-1]
        what = f"{type(error).__name__}: {error} ({place.filename}, line {place.lineno})"
        return _failure(start, len(boards), options, "crash", f"the function raises {what}")

    try:
        verification = Verification(**verifier.verify(boards.file()))
    except Error:
        # The library refuses numbers that are no states of the rule. Here they are the function's mistake.
        failure = _stray_value(boards, options)
        if failure is None:
            raise
        return failure

    if not verification and np.array_equal(boards[1], start):
        message = "frame 1: the function changes nothing; it must return the next board, or change its argument"
        return replace(verification, message=message)
    return verification


def _stray_value(boards: Boards, options: dict[str, Any]) -> Verification | None:
    """The failure for the first cell that is neither 0 nor 1."""
    for frame in range(len(boards)):
        board = boards[frame]
        strays = np.argwhere((board != 0) & (board != 1))
        if len(strays) > 0:
            y, x = strays[0].tolist()
            what = f"the function gives {board[y, x]} for ({x}, {y}), and a cell is 0 or 1"
            return replace(_failure(board, frame, options, "shape", what), cell=(x, y))
    return None


def _failure(start: NDArray[Any], frame: int, options: dict[str, Any], cause: str, what: str) -> Verification:
    height, width = start.shape
    return Verification(
        ok=False,
        size=(width, height),
        frames=frame,
        edges=None,
        rule=str(options.get("rule") or "B3/S23"),
        frame=frame,
        cell=None,
        cause=cause,
        message=f"frame {frame}: on a board of {width}x{height} cells, {what}",
        warnings=[],
    )
