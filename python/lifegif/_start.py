"""The user's own boards as an animation's start, with any function given as `rule`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ._boards import as_board, dimensions
from ._native import Job
from ._recorder import Recorder, Stepper

if TYPE_CHECKING:
    from ._types import StepFunction

FRAMES_OF_A_FUNCTION = 200


class Start(NamedTuple):
    """One board, one board and what a function made of it, or a recording."""

    given: Recorder
    # What the rows of a board came in: a list, a tuple or an array.
    row_type: type
    function: StepFunction | None = None
    stepped: Recorder | None = None

    @classmethod
    def of(cls, start: object) -> Start:
        if dimensions(start) != 2:
            return cls(Recorder.of_recording(start), object)

        board = as_board(start, "the board")
        row_type = type(start[0]) if isinstance(start, Sequence) else object
        return cls(Recorder.of_recording([board]), row_type)

    def with_function(self, function: StepFunction | None) -> Start:
        if function is self.function:
            return self
        if function is None:
            return self._replace(function=None, stepped=None)
        if not self.given.is_one_board:
            raise TypeError("a function as `rule` starts from one board, and not from a recording")

        board = self.given.boards[0]
        return self._replace(function=function, stepped=Recorder(Stepper(function, board, self.row_type)))

    @property
    def recorder(self) -> Recorder:
        return self.stepped or self.given

    def added_to(self, job: Job) -> Job:
        """The job with as many boards as its frames need."""
        needed = job.boards_needed()
        if needed is None and self.stepped:
            needed = job.with_options([("frames", str(FRAMES_OF_A_FUNCTION))]).boards_needed()

        file = self.recorder.file(needed)
        return job.with_file("board" if self.recorder.is_one_board else "replay", file)
