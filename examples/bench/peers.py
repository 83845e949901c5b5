"""Life in Python, as people write it, for the benchmark to run beside lifegif.

usage: peers.py pillow|matplotlib SIDE SCALE OUTPUT

The soup is that of `lifegif --seed 1`, for 200 frames. An OUTPUT with %04d is a PNG sequence.
"""

import sys
from typing import Iterator

import numpy as np

FRAMES = 200


def history(side: int) -> Iterator[np.ndarray]:
    np.random.seed(1)
    board = np.random.choice([0, 1], size=(side, side), p=[0.8, 0.2]).astype(np.uint8)
    for _ in range(FRAMES):
        yield board
        # Summing rows and then columns takes four rolls instead of eight.
        across = np.roll(board, -1, axis=1) + board + np.roll(board, 1, axis=1)
        around = np.roll(across, -1, axis=0) + across + np.roll(across, 1, axis=0) - board
        board = ((around | board) == 3).view(np.uint8)


def pillow(side: int, scale: int, output: str) -> None:
    from PIL import Image

    def frame(board: np.ndarray) -> Image.Image:
        enlarged = np.repeat(np.repeat(board, scale, axis=0), scale, axis=1)
        image = Image.frombytes("P", (side * scale, side * scale), enlarged.tobytes())
        image.putpalette(b"\x00\x00\x00\xff\xff\xff")
        return image

    if "%" in output:
        for number, board in enumerate(history(side)):
            frame(board).save(output % number, bits=1)
        return
    frames = [frame(board) for board in history(side)]
    frames[0].save(
        output, save_all=True, append_images=frames[1:], duration=200, loop=0, optimize=False, lossless=True
    )


def matplotlib(side: int, scale: int, output: str) -> None:
    from matplotlib.animation import FuncAnimation
    from matplotlib.figure import Figure

    inches = side * scale / 100
    figure = Figure(figsize=(inches, inches), dpi=100)
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    image = axes.imshow(np.zeros((side, side)), vmin=0, vmax=1, interpolation="nearest")
    movie = FuncAnimation(figure, image.set_data, history(side), init_func=tuple, save_count=FRAMES)
    movie.save(output, writer="pillow", fps=5)


if __name__ == "__main__":
    _, library, side, scale, output = sys.argv
    {"pillow": pillow, "matplotlib": matplotlib}[library](int(side), int(scale), output)
