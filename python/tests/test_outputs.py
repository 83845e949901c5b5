from pathlib import Path

import numpy as np
import pytest
from oracles import PROJECT, assert_same, decode, history, random_board

import lifegif
from lifegif import Animation

BOARD = random_board()
RUN = history(BOARD, 5)
PLAIN = Animation(BOARD, frames=5, scale=2, alive="white", dead="black")


@pytest.mark.parametrize("extension", ["gif", "png", "webp"])
def test_files_and_images_show_the_cells(extension):
    PLAIN.save(Path("new", f"a.{extension}"))
    frames = decode(f"new/a.{extension}")

    assert_same(frames[..., 0], RUN.repeat(2, 1).repeat(2, 2) * 255)
    assert_same(list(PLAIN.images()), frames)


@pytest.mark.parametrize("extension", ["gif", "apng", "webp", "svg", "mp4", "y4m"])
def test_bytes_are_those_of_the_file(extension):
    PLAIN.save(f"a.{extension}")

    assert PLAIN.to_bytes(extension) == Path(f"a.{extension}").read_bytes()


def test_the_pixels_are_the_commands():
    gun = Animation("gosper-gun", seamless=True, scale=10, theme="lifewiki")

    assert_same(list(gun.images()), decode(PROJECT / "output/gun.gif"))


def test_a_sequence_and_the_records():
    PLAIN.save("frames/", stats="s.csv", plot=Path("p.svg"), save_state="end.rle")

    assert len(list(Path("frames").iterdir())) == 5
    assert_same(np.loadtxt("s.csv", delimiter=",", skiprows=1)[:, 1], RUN.sum((1, 2)))
    assert Path("p.svg").read_text().startswith("<svg")
    assert Animation("end.rle", frames=1).cells().sum() == RUN[-1].sum()


def test_images_are_drawn_as_they_are_asked_for():
    image = next(Animation(size=8, scale=1, frames=10**7).images())

    assert (image.shape, image.dtype, image.flags.writeable) == ((8, 8, 4), np.uint8, True)


def test_cells_ignore_the_look_and_the_file():
    assert_same(PLAIN.replace(sheet=2, trail=2, max_bytes=500, quality=3).cells(), RUN)


def test_a_failure_leaves_the_old_file():
    Path("a.gif").write_bytes(b"old")

    with pytest.raises(lifegif.Error):
        PLAIN.replace(max_bytes=5).save("a.gif")
    with pytest.raises(lifegif.Error, match="unknown extension"):
        PLAIN.save("a.bmp")
    with pytest.raises(lifegif.Error, match="unknown format"):
        PLAIN.to_bytes("bmp")

    assert [path.read_bytes() for path in Path().iterdir()] == [b"old"]
