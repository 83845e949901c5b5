import re
from pathlib import Path

import pytest
from oracles import decode, history, random_board

from lifegif import Animation, Error

RUN = history(random_board(), 5)

GOLDEN_TEST = """
import lifegif

def test_picture():
    lifegif.Animation(size=8, frames=3).assert_golden("golden/a.gif")
"""


def test_a_difference_is_named_and_drawn():
    Animation(RUN).save("a.gif")
    Animation(RUN).assert_golden(Path("a.gif"))
    before = Path("a.gif").read_bytes()
    wrong = RUN.copy()
    wrong[3, 2, 7] ^= 1

    with pytest.raises(AssertionError, match=r"a.gif: frame 3 .*\(7, 2\)") as failure:
        Animation(wrong).assert_golden("a.gif")

    picture = re.search(r"drawn in (.*)", str(failure.value))[1]
    assert decode(picture).shape[2] >= 3 * decode("a.gif").shape[2]
    assert Path("a.gif").read_bytes() == before


@pytest.mark.parametrize("value", ["", "0", "false"])
def test_a_missing_golden_fails(value, monkeypatch):
    monkeypatch.setenv("LIFEGIF_UPDATE", value)

    with pytest.raises(AssertionError, match="(?s)missing.*--lifegif-update"):
        Animation(RUN).assert_golden("a.gif")

    assert not Path("a.gif").exists()


def test_the_variable_updates(monkeypatch):
    Animation(RUN[:2]).save("a.gif")
    monkeypatch.setenv("LIFEGIF_UPDATE", "1")

    Animation(RUN).assert_golden("a.gif")

    assert len(decode("a.gif")) == 5


def test_the_flag_updates(pytester):
    pytester.makepyfile(GOLDEN_TEST)

    failed = pytester.runpytest_subprocess()
    failed.assert_outcomes(failed=1)
    failed.stdout.no_fnmatch_line("*_animation.py*")

    pytester.runpytest_subprocess("--lifegif-update").assert_outcomes(passed=1)
    pytester.runpytest_subprocess().assert_outcomes(passed=1)


def test_the_plugin_costs_other_projects_no_import(pytester):
    pytester.makepyfile(
        """
        import sys

        def test_modules():
            assert "_lifegif_pytest" in sys.modules
            assert not {"lifegif", "numpy"} & sys.modules.keys()
        """
    )

    pytester.runpytest_subprocess().assert_outcomes(passed=1)


@pytest.mark.parametrize("name", ["a.mp4", "a.WEBM", "a.y4m"])
def test_an_update_refuses_a_video_too(monkeypatch, name):
    monkeypatch.setenv("LIFEGIF_UPDATE", "1")

    with pytest.raises(Error, match="cannot be a golden"):
        Animation(size=16, frames=4).assert_golden(name)
    assert not Path(name).exists()
