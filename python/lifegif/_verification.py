"""The result of testing a Life program."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Verification:
    """Whether boards follow the rule. It is true if they do, and prints as its message.

    Attributes
    ----------
    ok
        Whether every board is right.
    size
        The boards' (width, height).
    frames
        The number of boards, or of those that a function gave back.
    edges
        "wrap", "dead" or "open": those that the boards follow, or come nearest to.
    rule
        The rule that they were held to or, if the cause is "rule", the one that they follow.
    frame, cell
        The first wrong board, counted from 0, and its first wrong cell as (column, row). For a
        function that fails, they are 1 and the cell that the message marks.
    cause
        The likely mistake, such as "in-place", "rule" or "edges", if one explains every board.
    message
        What is wrong, or what passed and what was not tested.
    warnings
        What was doubtful about reading the boards.
    board, expected, actual
        The smallest board on which a function fails, what that should become, and what it did, each
        as a list of rows such as "010".
    runs
        How often a function was called, apart from the second try on lists after a failure.
    """

    ok: bool
    size: tuple[int, int]
    frames: int
    edges: str | None
    rule: str
    frame: int | None
    cell: tuple[int, int] | None
    cause: str | None
    message: str
    warnings: list[str]
    board: list[str] | None
    expected: list[str] | None
    actual: list[str] | None
    runs: int | None

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return self.message

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(self.message)
