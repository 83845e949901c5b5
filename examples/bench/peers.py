"""Life in Python, as people write it, for the benchmark to run beside lifegif.

usage: peers.py pillow|matplotlib SIDE SCALE FRAMES OUTPUT

The soup is that of `lifegif --seed 1`. An OUTPUT with %04d is a PNG sequence.
Each library is imported only where it is used, so that the other is not timed with it.
"""

import sys
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

Board = NDArray[np.uint8]

BLACK_AND_WHITE = b"\x00\x00\x00\xff\xff\xff"
FRAMES_A_SECOND = 5
DOTS_AN_INCH = 100


def step(board: Board) -> Board:
    """The next generation, on a torus."""
    # Summing rows and then columns takes four rolls instead of eight.
    across = np.roll(board, -1, axis=1) + board + np.roll(board, 1, axis=1)
    around = np.roll(across, -1, axis=0) + across + np.roll(across, 1, axis=0) - board

    # True for three neighbours, or for two and a live cell.
    alive: NDArray[np.bool_] = (around | board) == 3
    return alive.view(np.uint8)


def history(side: int, frames: int) -> Iterator[Board]:
    """The soup's generations, from the first on."""
    np.random.seed(1)
    board = np.random.choice([0, 1], size=(side, side), p=[0.8, 0.2]).astype(np.uint8)
    for _ in range(frames):
        yield board
        board = step(board)


def save_with_pillow(side: int, scale: int, frames: int, output: str) -> None:
    draw_with_pillow(history(side, frames), scale, output)


def draw_with_pillow(boards: Iterable[Board], scale: int, output: str) -> None:
    from PIL import Image

    def draw(board: Board) -> Image.Image:
        enlarged = np.repeat(np.repeat(board, scale, axis=0), scale, axis=1)
        image = Image.frombytes("P", enlarged.shape[::-1], enlarged.tobytes())
        image.putpalette(BLACK_AND_WHITE)
        return image

    if "%" in output:
        for number, board in enumerate(boards):
            draw(board).save(output % number, bits=1)
        return

    images = [draw(board) for board in boards]
    images[0].save(
        output,
        save_all=True,
        append_images=images[1:],
        duration=1000 // FRAMES_A_SECOND,
        loop=0,
        optimize=False,
        lossless=True,
    )


def save_with_matplotlib(side: int, scale: int, frames: int, output: str) -> None:
    from matplotlib.animation import FuncAnimation
    from matplotlib.artist import Artist
    from matplotlib.figure import Figure

    inches = side * scale / DOTS_AN_INCH
    figure = Figure(figsize=(inches, inches), dpi=DOTS_AN_INCH)
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    image = axes.imshow(np.zeros((side, side)), vmin=0, vmax=1, interpolation="nearest")

    def draw(board: Board) -> list[Artist]:
        image.set_data(board)
        return [image]

    # Without an `init_func`, the first board would be used up before the first frame.
    boards = history(side, frames)
    movie = FuncAnimation(figure, draw, boards, init_func=list, save_count=frames)
    movie.save(output, writer="pillow", fps=FRAMES_A_SECOND)


def main() -> None:
    library, side, scale, frames, output = sys.argv[1:]
    savers = {"pillow": save_with_pillow, "matplotlib": save_with_matplotlib}
    savers[library](int(side), int(scale), int(frames), output)


if __name__ == "__main__":
    main()
