"""Letting the library run a step function: handing it boards, and turning what it does into answers."""

from __future__ import annotations

import traceback
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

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


class _Form(NamedTuple):
    """A way to hand a board to a function."""

    cell_type: type
    live: int
    is_lists: bool
    advice: str = ""


_ARRAYS = _Form(np.int64, 1, is_lists=False)
_LISTS = _Form(
    np.int64,
    1,
    is_lists=True,
    advice="the function passes on lists of lists but fails on numpy arrays, where a slice is no copy; "
    "if it is meant for lists, give `lists=True`",
)
_BOOLEANS = _Form(
    np.bool_,
    1,
    is_lists=False,
    advice="the function passes on boolean arrays but fails on arrays of 0 and 1; "
    "if it is meant for booleans, test `lambda board: step(board == 1)`",
)
_BRIGHTNESSES = _Form(
    np.int64,
    255,
    is_lists=False,
    advice="the function passes on arrays of 0 and 255 but fails on arrays of 0 and 1; "
    "if it is meant for those, test `lambda board: step(board * 255) == 255`",
)


def verify_function(function: StepFunction, lists: bool, options: dict[str, Any]) -> Verification:
    for keyword, value in options.items():
        if keyword not in ("rule", "edges", "step", "size") and value is not None:
            raise TypeError(f"`{keyword}` is for a recording; lifegif chooses the boards for a function")
    verifier = Verifier(as_flags(options, FOR_VERIFY), None)

    def verify_on(form: _Form) -> Verification:
        return Verification(**verifier.verify_step(lambda rows: _answer(function, form, rows)))

    verification = verify_on(_LISTS if lists else _ARRAYS)
    if verification or lists:
        return verification

    # A right function that was written for other boards would be blamed for a mistake that it has not.
    for form in (_LISTS, _BOOLEANS, _BRIGHTNESSES):
        if verify_on(form):
            return replace(verification, message=f"{form.advice}\n{verification}")
    return verification


def _answer(function: StepFunction, form: _Form, rows: list[list[bool]]) -> object:
    """The next board's rows, or a dictionary that says why there are none."""
    board: Any = np.where(rows, form.live, 0).astype(form.cell_type)
    argument = board.tolist() if form.is_lists else board

    try:
        result: object = function(argument)
    except Exception as error:  # noqa: BLE001 - whatever it raises is the verdict
        return {"raised": _described(error)}

    try:
        next_board = as_board(argument if result is None else result, "its result")
    except Error as error:
        return {"no_board": str(error)}

    strays = np.argwhere((next_board != 0) & (next_board != form.live))
    if len(strays) > 0:
        y, x = strays[0].tolist()
        return {"no_board": f"its result has {next_board[y, x]} at ({x}, {y}), and a cell is 0 or 1"}
    return next_board.astype(bool).tolist()


def _described(error: Exception) -> str:
    # The outermost call is our own.
    calls = traceback.format_tb(error.__traceback__)[1:]
    return "".join([*calls[-TRACEBACK_DEPTH:], *traceback.format_exception_only(type(error), error)])
