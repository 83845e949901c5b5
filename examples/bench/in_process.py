"""Times `import lifegif` beside numpy and Pillow, inside one process.

usage: in_process.py ROUNDS gif SIDE SCALE FRAMES
       in_process.py ROUNDS step|textbook SIDE GENERATIONS

It writes the median seconds of lifegif and of its peer to out/seconds, once their results agree.
"""

import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import lifegif
import numpy as np
import peers
from PIL import Image, ImageSequence

Task = Callable[[], object]


def medians(rounds: int, tasks: list[Task]) -> list[float]:
    """The tasks take turns, so that a change in the machine's speed affects them alike."""
    times: list[list[float]] = [[] for _ in tasks]
    for _ in range(rounds):
        for task, own_times in zip(tasks, times):
            start = time.perf_counter()
            task()
            own_times.append(time.perf_counter() - start)
    return [statistics.median(own_times) for own_times in times]


def white_pixels(path: str) -> list[bytes]:
    with Image.open(path) as picture:
        return [frame.convert("1").tobytes() for frame in ImageSequence.Iterator(picture)]


def gif_tasks(side: int, scale: int, frames: int) -> list[Task]:
    boards = list(peers.history(side, frames))

    def ours() -> None:
        lifegif.Animation(boards, scale=scale, alive="white", dead="black").save("out/ours.gif")

    def theirs() -> None:
        peers.draw_with_pillow(boards, scale, "out/theirs.gif")

    ours()
    theirs()
    if white_pixels("out/ours.gif") != white_pixels("out/theirs.gif"):
        sys.exit("the two GIFs differ")
    return [ours, theirs]


def textbook_step(board: peers.Board) -> peers.Board:
    """The step as it is usually written, with a roll for each neighbour."""
    around = np.zeros_like(board)
    for shift in [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]:
        around += np.roll(board, shift, axis=(0, 1))

    alive: peers.Board = ((around == 3) | ((around == 2) & (board == 1))).view(np.uint8)
    return alive


def step_tasks(step: Callable[[peers.Board], peers.Board], side: int, generations: int) -> list[Task]:
    start = next(peers.history(side, 1))

    def ours() -> peers.Board:
        return lifegif.step(start, generations)

    def theirs() -> peers.Board:
        board = start
        for _ in range(generations):
            board = step(board)
        return board

    if not np.array_equal(ours(), theirs()):
        sys.exit("the two boards differ")
    return [ours, theirs]


def main() -> None:
    rounds, job, *arguments = sys.argv[1:]
    numbers = [int(argument) for argument in arguments]
    if job == "gif":
        tasks = gif_tasks(*numbers)
    else:
        tasks = step_tasks(peers.step if job == "step" else textbook_step, *numbers)

    ours, theirs = medians(int(rounds), tasks)
    Path("out/seconds").write_text(f"{ours} {theirs}")


if __name__ == "__main__":
    main()
