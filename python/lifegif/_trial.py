"""Testing a step function: running it on a few soups, and verifying what it gives."""

from __future__ import annotations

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

    from ._types import StepFunction

# As (width, height). The square comes first, so that a failure on another is one of shape.
SIZES = [(24, 24), (70, 13), (13, 70)]
GENERATIONS = 8
# Dense enough to have every number of neighbours, and to stay alive.
DENSITY = 0.45

_WORKS_ON_LISTS = (
    "the function passes on lists of lists but fails on numpy arrays, where a slice is no copy; "
    "if it is meant for lists, give `lists=True`"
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
        return _try_board(function, lists, options, soup(options["size"], DENSITY))

    square, *others = [soup(size, DENSITY, seed) for seed, size in enumerate(SIZES)]
    on_square = _try_board(function, lists, options, square)
    if not on_square:
        return on_square

    for board in others:
        verification = _try_board(function, lists, {**options, "edges": on_square.edges}, board)
        if not verification:
            cause = "likely cause: it is right on a square, so it may mix up rows and columns, or take one size only"
            return replace(verification, cause="shape", message=f"{verification}\n{cause}")

    return replace(on_square, message=f"{on_square}\nthe function is right on a wide board and a tall one too")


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

    return Verification(**verifier.verify(boards.file()))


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
