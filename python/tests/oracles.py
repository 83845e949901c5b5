"""Life in numpy and decoding with Pillow, which share nothing with lifegif."""

import io
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence

PROJECT = Path(__file__).parents[2]


def random_board(rows=12, columns=20, seed=1):
    return (np.random.default_rng(seed).random((rows, columns)) < 0.35).astype(np.int64)


def neighbours(board):
    shifts = [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1) if y or x]
    return sum(np.roll(board, shift, (0, 1)).astype(int) for shift in shifts)


def life(board):
    count = neighbours(board)
    return ((count == 3) | ((count == 2) & (board == 1))).astype(np.int64)


def life_with_dead_edges(board):
    return life(np.pad(board, 1))[1:-1, 1:-1]


def history(board, frames, step=life):
    boards = [board]
    while len(boards) < frames:
        boards.append(step(boards[-1]))
    return np.array(boards)


def decode(file):
    """The RGBA frames of a picture, from its path or its bytes."""
    with Image.open(io.BytesIO(file) if isinstance(file, bytes) else file) as picture:
        return np.array([np.array(frame.convert("RGBA")) for frame in ImageSequence.Iterator(picture)])


def assert_same(actual, expected):
    """Unlike numpy's own assertion, it does not broadcast."""
    assert np.shape(actual) == np.shape(expected)
    np.testing.assert_array_equal(actual, expected)
