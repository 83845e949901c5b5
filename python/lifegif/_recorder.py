"""Taking boards from an array, an iterator or a step function, once and no further than need be."""

from __future__ import annotations

import inspect
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ._boards import Boards, as_board, is_array
from ._native import Error, File

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._types import StepFunction

# An iterator that is taken to its end may have none.
MAX_UNCOUNTED_BOARDS = 100_000
MAX_UNCOUNTED_BYTES = 2 << 30
# The library's limit on a recording.
MAX_BOARDS = 10_000_000

_END = object()


class Recorder:
    """The boards that a source has given so far. An animation and its copies share one."""

    def __init__(self, next_board: Callable[[], object]) -> None:
        self.boards = Boards()
        self._next_board = next_board
        self._has_ended = False
        self._is_whole = False
        self._failure: BaseException | None = None
        self._lock = threading.RLock()
        self._files: dict[int, File] = {}

    @classmethod
    def of_recording(cls, recording: object) -> Recorder:
        """Takes all of an array or a list now, since its owner may change it, and none of an iterator."""
        if is_array(recording):
            recording = _frames_of(np.asarray(recording))
        if inspect.isroutine(recording):
            raise TypeError("expected a board, and not a function; call a generator, or give a step function as `rule`")
        if not isinstance(recording, Iterable) or isinstance(recording, (bytes, dict, set, frozenset)):
            raise TypeError(f"expected a board, an iterable of boards or a path, and not {type(recording).__name__}")

        iterator = iter(recording)
        recorder = cls(lambda: next(iterator, _END))
        if isinstance(recording, (Sequence, np.ndarray)):
            recorder._take(len(recording))
            recorder._has_ended = True
            recorder._is_whole = True
        return recorder

    @property
    def is_one_board(self) -> bool:
        return self._has_ended and len(self.boards) == 1

    def file(self, needed: int | None) -> File:
        """The recording, as far as it is needed. None needs all of it."""
        with self._lock:
            if needed is None:
                self._take_all()
            elif not self._is_whole:
                self._take(needed)

            # Colours depend on all the values in a file, so it holds no board that only a copy needed.
            count = len(self.boards)
            if needed is not None and not self._is_whole:
                count = min(count, needed)

            if count not in self._files:
                self._files = {count: self.boards.file(count)}
            return self._files[count]

    def _take(self, count: int) -> None:
        if count > MAX_BOARDS:
            raise Error(f"that takes {count:,} boards, and a recording holds at most {MAX_BOARDS:,}")

        while len(self.boards) < count and not self._has_ended:
            # A generator that has raised would seem to have ended, and a refused board would be skipped.
            if self._failure is not None:
                raise Error(f"board {len(self.boards)} could not be taken, so no later one can") from self._failure
            try:
                self._take_one()
            except BaseException as failure:
                self._failure = failure
                raise

    def _take_one(self) -> None:
        board = self._next_board()
        if board is _END:
            self._has_ended = True
        else:
            self.boards.append(board)

    def _take_all(self) -> None:
        while not self._has_ended:
            if len(self.boards) > MAX_UNCOUNTED_BOARDS or self.boards.nbytes > MAX_UNCOUNTED_BYTES:
                raise Error(
                    f"the iterator has not ended within {MAX_UNCOUNTED_BOARDS:,} boards or "
                    f"{MAX_UNCOUNTED_BYTES >> 30} GiB; give an animation its `frames`, or pass a list"
                )
            self._take(len(self.boards) + 1)


def _frames_of(array: NDArray[Any]) -> NDArray[Any]:
    if array.ndim not in (3, 4):
        raise Error(f"the array has the shape {array.shape}, and a recording has (frames, rows, columns)")
    # With four dimensions, the first board gets the message about colour.
    return array


class Stepper:
    """Gives a board, and then what a step function makes of it, one generation a call.

    It is no generator, since that would turn the function's own StopIteration into another error.
    """

    def __init__(self, function: StepFunction, board: NDArray[Any], row_type: type) -> None:
        """The function gets lists or tuples if `row_type` is one of those, and otherwise an array."""
        self._function = function
        self._board = board
        self._row_type = row_type
        self._dtype = board.dtype
        self._generation = 0

    def __call__(self) -> NDArray[Any]:
        if self._generation > 0:
            argument = self._argument()
            result: object = self._function(argument)
            if result is None:
                result = argument
            # The function may keep the array that it returns, and change it.
            self._board = as_board(result, f"board {self._generation}").copy()

        self._generation += 1
        return self._board

    def _argument(self) -> object:
        with np.errstate(all="ignore"):
            board = self._board.astype(self._dtype)
        if not (board == self._board).all():
            # Heat may start as whole numbers, and must not be rounded to them.
            board = self._board.copy()

        if self._row_type is list:
            return board.tolist()
        if self._row_type is tuple:
            return tuple(map(tuple, board.tolist()))
        return board
