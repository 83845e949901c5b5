"""What `help`, editors and type checkers see, and the code in the docs."""

import inspect
import pickle
import pydoc
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from oracles import PROJECT

import lifegif
from lifegif import _native

# A line that ends in "# wrong" must be refused, and no other.
TYPED_PROGRAM = """
from datetime import timedelta
from pathlib import Path

import numpy as np

import lifegif

board = lifegif.step(lifegif.soup((8, 4), p=0.5), 3, edges="dead")
animation = lifegif.Animation(board, rule=lambda cells: cells, delay=timedelta(1), theme="ember")
lifegif.Animation([[0, 1]], mark=[(0, 0), (1, 1, "red")], ramp=["red", (0, 0, 9)], scale=np.int8(3))
lifegif.Animation(iter([board]), from_=Path("a.gif"), max_bytes="2MB", size=board.shape)
data: bytes = animation.replace(fps=12.5, caption=None).to_bytes("gif")
cause: str | None = lifegif.verify([board], edges="wrap", board=board).cause
lifegif.assert_life(lambda cells: None, lists=True)
lifegif.Animation(framse=3)  # wrong
lifegif.Animation(frames=[3])  # wrong
lifegif.Animation(duration=6)  # wrong
animation.replace(caption=1)  # wrong
animation.to_bytes("bmp")  # wrong
lifegif.verify(board, theme="dark")  # wrong
"""


def test_the_version_is_the_crates():
    assert f'\nversion = "{lifegif.__version__}"' in (PROJECT / "Cargo.toml").read_text()


def test_the_stub_is_that_of_the_table():
    generator = runpy.run_path(str(PROJECT / "python/generate_keywords.py"))

    stub = generator["STUB"].read_text(encoding="utf-8")
    assert stub == generator["stub"](), "run python python/generate_keywords.py"


def test_mypy_knows_the_keywords():
    Path("program.py").write_text(TYPED_PROGRAM)
    lines = enumerate(TYPED_PROGRAM.split("\n"), 1)
    wrong = {str(number) for number, line in lines if line.endswith("# wrong")}

    command = [sys.executable, "-m", "mypy", "--strict", "program.py"]
    report = subprocess.run(command, check=False, capture_output=True, text=True).stdout

    assert set(re.findall(r"program.py:(\d+): error", report)) == wrong, report


def test_help_has_every_option_and_no_flag():
    text = pydoc.plain(pydoc.render_doc(lifegif.Animation))
    parameters = inspect.signature(lifegif.Animation).parameters

    for row in _native.options():
        keyword = row["name"].replace("-", "_")
        assert f"|  {keyword}\n" in text and keyword in parameters
    assert re.findall(r"--[a-z-]{2,}(?<!-)", text) == ["--lifegif-update"]


def test_an_error_can_cross_processes():
    error = pickle.loads(pickle.dumps(lifegif.Error("a")))

    assert type(error) is lifegif.Error and error.args == ("a",)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_python_of_a_page_runs(page, monkeypatch):
    text = (PROJECT / page).read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert len(blocks) >= 3
    Path("test_page.py").write_text("\n".join([*blocks, "def test_nothing_raised(): pass"]), "utf-8")
    monkeypatch.setenv("MPLBACKEND", "agg")

    command = [sys.executable, "-m", "pytest", "--lifegif-update", "-W", "error::UserWarning"]
    ran = subprocess.run(command, check=False, capture_output=True, text=True)

    assert ran.returncode == 0, ran.stdout
