"""Users' boards: telling one from many, copying them, and handing them to the library as `.npy`."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ._native import Error, File

if TYPE_CHECKING:
    from numpy.typing import NDArray


def is_array(value: object) -> bool:
    """Whether it is numpy's array, or one such as pandas' or torch's that converts to it."""
    return hasattr(value, "__array__") or hasattr(value, "__array_interface__")


def dimensions(value: object) -> int:
    """How deeply numbers are nested in it, going by its first items. It counts no further than 4."""
    for depth in range(4):
        if is_array(value):
            return depth + np.asarray(value).ndim
        if not isinstance(value, Sequence) or isinstance(value, (str, bytes)):
            return depth
        value = value[0] if value else None
    return 4


def as_board(value: object, name: str) -> NDArray[Any]:
    """An array of rows and columns, which may share memory with the value. Messages call it `name`."""
    if value is None:
        raise Error(f"{name} is None; does your function return its board?")
    if isinstance(value, str):
        raise Error(f"{name} is text; give a board as rows of numbers")
    try:
        board = np.asarray(value)
        if board.dtype == object:
            board = np.array(board.tolist())
    except ValueError:
        raise Error(f"{name} has rows that differ in length") from None

    if board.ndim == 3 and board.shape[2] in (3, 4):
        raise Error(f"{name} has the shape {board.shape}, as a colour picture does; give one number for each cell")
    if board.ndim != 2:
        raise Error(f"{name} has the shape {board.shape}, and not (rows, columns)")
    if board.size == 0:
        raise Error(f"{name} has no cells")
    if board.dtype.kind not in "biuf":
        raise Error(f"{name} must hold booleans or real numbers, and not {board.dtype.name}")
    return board


class Boards:
    """Copies of boards of one size, in order."""

    def __init__(self) -> None:
        self._copies: list[NDArray[Any]] = []
        self._own_types: set[np.dtype[Any]] = set()
        self.nbytes = 0

    def __len__(self) -> int:
        return len(self._copies)

    def append(self, value: object) -> None:
        name = f"board {len(self)}"
        board = as_board(value, name)
        if self._copies and board.shape != self._copies[0].shape:
            raise Error(f"{name} has the shape {board.shape}, and those before it {self._copies[0].shape}")

        copy = _compact(board)
        if copy is board:
            copy = board.copy()
        self._copies.append(copy)
        self._own_types.add(board.dtype)
        self.nbytes += copy.nbytes

    def __getitem__(self, number: int) -> NDArray[Any]:
        """A new array of the board's values, in the type that the boards came in."""
        return self._copies[number].astype(self.dtype)

    @property
    def dtype(self) -> np.dtype[Any]:
        return np.result_type(*self._own_types)

    def file(self, count: int | None = None) -> File:
        """The first boards, or all."""
        if not self._copies:
            raise Error("the recording has no boards; an iterator gives its boards only once")
        name = "the board" if len(self) == 1 else "the recording"
        return File(name, _npy(self._copies[:count]))


def board_file(value: object) -> File:
    return File("the board", _npy([_compact(as_board(value, "the board"))]))


def _compact(board: NDArray[Any]) -> NDArray[Any]:
    """The same values, in a type that the library reads."""
    # numpy's integers take eight bytes unless told otherwise, and most boards need one.
    if board.dtype.kind in "iu" and board.itemsize > 1:
        small = board.astype(np.int8)
        if (small == board).all():
            return small

    is_long_double = board.itemsize > 8
    return board.astype(np.float64) if is_long_double else board


def _npy(boards: Sequence[NDArray[Any]]) -> Iterator[bytes]:
    """The parts of a file of shape (frames, rows, columns)."""
    dtype = np.result_type(*{board.dtype for board in boards})
    fields = {"descr": dtype.str, "fortran_order": False, "shape": (len(boards), *boards[0].shape)}
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, fields)
    yield header.getvalue()

    for board in boards:
        yield board.astype(dtype, copy=False).tobytes()
