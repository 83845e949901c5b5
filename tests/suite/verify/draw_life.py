"""Draws the boards of right.npy and wrong.npy as people's own programs do.

Usage: draw_life.py STYLE NAME. It writes right-NAME and wrong-NAME.
"""

import os
import sys

import matplotlib
import numpy as np
from matplotlib import pyplot as plt
from matplotlib.animation import FuncAnimation
from PIL import Image, ImageDraw

matplotlib.use("Agg")


def animate(boards, path, cmap, has_axes=True, is_styled=False):
    figure, axes = plt.subplots()
    image = axes.imshow(boards[0], cmap=cmap)
    if not has_axes:
        axes.axis("off")
    if is_styled:
        axes.spines[:].set_color("gray")
    font = {"fontsize": 20, "fontweight": "bold"} if is_styled else {}

    def show(generation):
        image.set_data(boards[generation])
        axes.set_title(f"Generation {generation}", **font)

    writer = "pillow" if path.endswith(".gif") else "ffmpeg"
    FuncAnimation(figure, show, frames=len(boards)).save(path, writer=writer)


def by_age(boards):
    """0 for a dead cell, 2 for a newborn one and 3 for an older one."""
    before = np.concatenate([boards[:1], boards[:-1]])
    return boards * (2 + before)


def save_each(boards, path):
    os.mkdir(path)
    for generation, board in enumerate(boards):
        plt.imsave(f"{path}/frame{generation}.png", board)


def save_gif(images, path):
    images[0].save(path, save_all=True, append_images=images[1:], duration=100)


def resize(boards, path, scale, resample):
    images = []
    for board in boards:
        image = Image.fromarray(board * np.uint8(255))
        size = (round(image.width * scale), round(image.height * scale))
        images.append(image.resize(size, resample))
    save_gif(images, path)


def draw_grid(boards, path):
    side, margin = 9, 14
    images = []
    for board in boards:
        rows, columns = board.shape
        image = Image.new("RGB", (columns * side + 2 * margin, rows * side + 2 * margin), "white")
        draw = ImageDraw.Draw(image)
        for (y, x), is_alive in np.ndenumerate(board):
            left, top = margin + x * side, margin + y * side
            fill = "navy" if is_alive else "white"
            draw.rectangle([left, top, left + side, top + side], fill=fill, outline="gray")
        images.append(image)
    save_gif(images, path)


STYLES = {
    "viridis": lambda boards, path: animate(boards, path, "viridis"),
    "binary": lambda boards, path: animate(boards, path, "binary"),
    "bare": lambda boards, path: animate(boards, path, "binary", has_axes=False),
    "styled": lambda boards, path: animate(boards, path, "binary", is_styled=True),
    "ages": lambda boards, path: animate(by_age(boards), path, "viridis"),
    "imsave": save_each,
    "nearest": lambda boards, path: resize(boards, path, 4.3, Image.Resampling.NEAREST),
    "bicubic": lambda boards, path: resize(boards, path, 10, Image.Resampling.BICUBIC),
    "grid": draw_grid,
}

style, name = sys.argv[1:]
for kind in ["right", "wrong"]:
    STYLES[style](np.load(f"{kind}.npy"), f"{kind}-{name}")
