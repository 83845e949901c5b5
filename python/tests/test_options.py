from datetime import timedelta
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from oracles import assert_same, decode, history, random_board
from PIL import Image

import lifegif
from lifegif import Animation

SMALL = {"size": 8, "frames": 3}


@pytest.mark.parametrize(
    "keyword, value, text",
    [
        ("size", (9, 4), "9x4"),
        ("size", np.array([9, 4]), "9x4"),
        ("frames", np.int16(5), "5"),
        ("skip", 1e3, "1000"),
        ("p", Fraction(1, 2), "50%"),
        ("density", 1e-5, "0.001%"),
        ("age", np.True_, "true"),
        ("age", 1, "true"),
        ("age", False, "false"),
        ("scale", 0.25, "1/4"),
        ("scale", 1 / 3, "1/3"),
        ("fps", Fraction(30000, 1001), "30000/1001"),
        ("fps", 12.5, "12.5"),
        ("delay", timedelta(seconds=0.07), "70"),
        ("hold_last", np.timedelta64(2 * 10**9, "ns"), "2s"),
        ("duration", timedelta(seconds=3), "3s"),
        ("crossfade", timedelta(milliseconds=400), "0.4s"),
        ("view", (-1, 2, 5, 4), "-1,2,5,4"),
        ("alive", (255, 128, 0), "#ff8000"),
        ("alive", (1.0, 0.0, 0.2, 1.0), "#ff0033"),
        ("mark", (1, 2), "1,2"),
        ("mark", [(1, 2, 3, 3, "red"), "4,4"], ["1,2,3,3=red", "4,4"]),
        ("mark", np.argwhere(np.eye(2)), ["0,0", "1,1"]),
        ("label", [(0, 0, "a=b,c")], "0,0=a=b,c"),
        ("place", (1, 1, "rot90", "glider"), "1,1,rot90=glider"),
    ],
)
@pytest.mark.filterwarnings("ignore:`label` .* hides")
def test_a_value_means_what_its_text_does(keyword, value, text):
    def picture(given):
        return Animation(**{**SMALL, keyword: given}).to_bytes("png")

    assert picture(value) == picture(text)
    assert picture(value) != picture(None) or value is False


def test_values_reach_the_file():
    Animation(size=(9, 4), frames=2, p=1, scale=3, alive=(1, 2, 3), interval=70, plays=4).save("a.gif")

    assert_same(decode("a.gif")[0], np.full((12, 27, 4), (1, 2, 3, 255)))
    with Image.open("a.gif") as picture:
        assert (picture.info["duration"], picture.info["loop"]) == (70, 3)


def test_a_ramp_of_colours():
    states = np.arange(3).reshape(1, 1, 3).repeat(2, 0)

    for ramp in [["red", (0, 0, 255)], np.array([[1.0, 0, 0], [0, 0, 1]])]:
        image = next(Animation(states, ramp=ramp, scale=1).images())
        assert_same(image[0, 1:, :3], [[255, 0, 0], [0, 0, 255]])


@pytest.mark.parametrize(
    "options, message",
    [
        ({"framse": 3}, "unexpected keyword argument 'framse'; did you mean 'frames'"),
        ({"max-bytes": 3}, "did you mean 'max_bytes'"),
        ({"loop": 0}, "`plays`"),
        ({"p": 0.1, "density": 0.1}, "one option"),
        ({"frames": timedelta(1)}, "`frames` takes no timedelta"),
        ({"frames": [1, 2]}, "`frames` takes no list"),
        ({"theme": object()}, "`theme` takes no object"),
        ({"board": np.eye(3)}, "first argument"),
    ],
)
def test_type_errors(options, message):
    with pytest.raises(TypeError, match=message):
        Animation(**options)


@pytest.mark.parametrize(
    "options, message",
    [
        ({"frames": 0}, "`frames` must be from 1"),
        ({"frames": 2.5}, "`frames`: '2.5' is not a whole number"),
        ({"p": float("nan")}, "`p`"),
        ({"max_bytes": 1}, "`max_bytes=1` cannot be met"),
        ({"delay": 10, "fps": 10}, "`delay` and `fps`"),
        ({"duration": 100}, "whole animation.*`delay`"),
        ({"alive": (1, 0, 0)}, "1.0 or 255"),
        ({"alive": (300, 0, 0)}, "no colour"),
        ({"caption": "\udc80"}, "not Unicode"),
        ({"pattern": "--frames.rle"}, "cannot read --frames.rle"),
        ({"from_": "missing.gif"}, "missing.gif"),
    ],
)
def test_errors(options, message):
    with pytest.raises(lifegif.Error, match=message):
        Animation(**{**SMALL, **options}).save("a.gif")

    assert not list(Path().iterdir())


def test_a_warning_names_keywords_and_the_callers_line():
    with pytest.warns(UserWarning, match='`border` has no effect.*add `grid="gray"`') as caught:
        Animation(**SMALL, border=True).save("a.gif")

    assert [warning.filename for warning in caught] == [__file__]


def test_from_a_picture():
    Animation(**SMALL, seed=5, theme="ember").save("a.gif")
    light = Animation(**SMALL, seed=5, theme="light").to_bytes("gif")

    assert_same(decode(Animation(from_=Path("a.gif"), theme="light").to_bytes("gif")), decode(light))
    assert_same(decode(Animation(theme="light").replace(from_="a.gif").to_bytes("gif")), decode(light))
    assert_same(Animation(random_board(), from_="a.gif").cells(), history(random_board(), 3))


def test_a_recordings_look_goes_onto_other_boards():
    boards = history(random_board(), 5)
    Animation(boards, theme="ember", scale=2).save("a.gif")

    assert_same(list(Animation(boards, from_="a.gif").images()), decode("a.gif"))


def test_a_soups_length_is_not_that_of_other_boards():
    Animation(**SMALL).save("a.gif")
    boards = history(random_board(), 5)

    assert_same(Animation(iter(boards), from_="a.gif").cells(), boards)


def test_replace_changes_only_the_copy():
    original = Animation(**SMALL, delay=50, caption="a", mark=(1, 1))
    before = original.to_bytes("gif")

    copy = original.replace(fps=10, caption=None, mark=[(2, 2)])

    assert copy.to_bytes("gif") == Animation(**SMALL, fps=10, mark=(2, 2)).to_bytes("gif")
    assert original.to_bytes("gif") == before
    with pytest.raises(AttributeError):
        original.frames = 5


def test_a_copy_has_the_same_start():
    Path("a.rle").write_text("3o!")
    animation = Animation("a.rle", p=0.5, seed="random", **SMALL)
    Path("a.rle").unlink()

    assert_same(animation.replace(theme="light").cells(), animation.cells())


def test_a_lively_seed_is_one_of_the_first_256():
    cells = Animation(size=12, frames=30, seed="lively").cells()

    seeds = [seed for seed in range(256) if np.array_equal(lifegif.soup(12, seed=seed), cells[0])]
    assert len(seeds) == 1
    assert not np.array_equal(cells[-1], cells[-3])


def test_repr():
    assert repr(Animation("glider", frames=3)) == "lifegif.Animation('glider', frames=3)"
    assert repr(Animation(np.eye(3), density=None)) == "lifegif.Animation(<board>)"


@pytest.mark.parametrize("keyword", ["caption", "grid", "frames"])
def test_only_a_switch_takes_a_boolean(keyword):
    with pytest.raises(TypeError, match=f"`{keyword}` takes no bool"):
        lifegif.Animation(**{keyword: False})


def test_stops_are_dictionaries_or_text():
    stops = [
        {"caption": "Here", "view": (0, 0, 8, 5), "hold": timedelta(seconds=1)},
        {"generation": np.int64(8), "view": "fit", "move": "1s", "hold": None},
        {},
    ]
    texts = ["view=0,0,8,5 hold=1s caption=Here", "generation=8 view=fit move=1s", "hold=0"]

    expected = Animation("glider", stop=texts, fps=2).to_bytes("gif")
    assert Animation("glider", stop=stops, fps=2).to_bytes("gif") == expected
    assert len(list(Animation("glider", stop=stops[0], fps=2).images())) == 2
    with pytest.raises(lifegif.Error, match="with its unit"):
        Animation("glider", stop={"hold": 2})
