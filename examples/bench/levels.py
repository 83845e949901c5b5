"""Writes a recording of levels for the benchmark: soft rings that drift and pulse, as in Lenia."""

import sys

import numpy as np

SIDE = 128
FRAMES = 100
RINGS = 24


def main(path: str) -> None:
    y, x = np.mgrid[:SIDE, :SIDE] / SIDE
    rings = np.random.default_rng(1).random((RINGS, 5))
    frames = np.zeros((FRAMES, SIDE, SIDE))

    for time, frame in enumerate(frames):
        for left, top, across, down, phase in rings:
            dx = (x - left - 0.008 * time * (across - 0.5)) % 1 - 0.5
            dy = (y - top - 0.008 * time * (down - 0.5)) % 1 - 0.5
            ring = np.exp(-(((np.hypot(dx, dy) - 0.05) / 0.02) ** 2))
            frame += ring * (0.6 + 0.4 * np.sin(0.2 * time + 9 * phase))

    np.save(path, frames.clip(0, 1).astype(np.float32))


if __name__ == "__main__":
    main(sys.argv[1])
