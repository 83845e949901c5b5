"""Letting the library run a step function: handing it boards, and turning what it does into answers."""

from __future__ import annotations

import traceback
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ._boards import as_board
from ._native import Error, Verifier
from ._options import FOR_VERIFY
from ._values import as_flags
from ._verification import Verification

if TYPE_CHECKING:
    from ._types import StepFunction

# The innermost calls of a traceback that a message shows.
TRACEBACK_DEPTH = 3

_WORKS_ON_LISTS = (
    "the function passes on lists of lists but fails on numpy arrays, where a slice is no copy; "
    "if it is meant for lists, give `lists=True`"
)


def verify_function(function: StepFunction, lists: bool, options: dict[str, Any]) -> Verification:
    for keyword, value in options.items():
        if keyword not in ("rule", "edges", "step", "size") and value is not None:
            raise TypeError(f"`{keyword}` is for a recording; lifegif chooses the boards for a function")
    verifier = Verifier(as_flags(options, FOR_VERIFY), None)

    def verify_on(lists: bool) -> Verification:
        return Verification(**verifier.verify_step(lambda rows: _answer(function, lists, rows)))

    verification = verify_on(lists)
    if not verification and not lists and verify_on(True):
        return replace(verification, message=f"{_WORKS_ON_LISTS}\n{verification}")
    return verification


def _answer(function: StepFunction, lists: bool, rows: list[list[bool]]) -> object:
    """The next board's rows, or a dictionary that says why there are none."""
    board = np.array(rows, np.int64)
    argument: Any = board.tolist() if lists else board

    try:
        result: object = function(argument)
    except Exception as error:  # noqa: BLE001 - whatever it raises is the verdict
        return {"raised": _described(error)}

    try:
        next_board = as_board(argument if result is None else result, "its result")
    except Error as error:
        return {"no_board": str(error)}

    strays = np.argwhere((next_board != 0) & (next_board != 1))
    if len(strays) > 0:
        y, x = strays[0].tolist()
        return {"no_board": f"its result has {next_board[y, x]} at ({x}, {y}), and a cell is 0 or 1"}
    return next_board.astype(bool).tolist()


def _described(error: Exception) -> str:
    # The outermost call is our own.
    calls = traceback.format_tb(error.__traceback__)[1:]
    return "".join([*calls[-TRACEBACK_DEPTH:], *traceback.format_exception_only(type(error), error)])
