import base64
import re

import nbformat
import pytest
from nbclient import NotebookClient
from oracles import PROJECT, assert_same, decode, history, random_board

from lifegif import Animation


def picture_in(html):
    return base64.b64decode(re.search(r'<img src="data:image/webp;base64,([^"]*)"', html)[1])


@pytest.mark.parametrize("options", [{}, {"sheet": 2}, {"quality": 5, "max_bytes": 10}])
def test_it_shows_its_frames_and_a_still(options):
    animation = Animation(history(random_board(), 4), **options)
    images = list(animation.images())

    shown = animation._repr_mimebundle_()

    assert_same(decode(picture_in(shown["text/html"])), images)
    assert_same(decode(base64.b64decode(shown["image/png"])), images[:1])
    assert "first" not in shown["text/html"].split(">", 1)[1]


@pytest.mark.parametrize(
    "animation",
    [
        Animation(size=64, scale=1, frames=10**7),
        Animation("gosper-gun", seamless=True, skip=40, scale=2, trail=5),
        Animation("acorn", frames=300, scale=1),
    ],
)
def test_a_large_one_shows_its_first_part_and_says_so(animation, monkeypatch):
    monkeypatch.setattr("lifegif._notebook.MAX_BYTES", 3000)

    html = animation._repr_mimebundle_()["text/html"]

    frames = decode(picture_in(html))
    assert 1500 < len(picture_in(html)) <= 3000
    assert f"first {len(frames)} frames" in html
    assert_same(frames, [image for _, image in zip(frames, animation.images())])


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_example_runs_in_a_kernel():
    notebook = nbformat.read(PROJECT / "examples/notebook.ipynb", as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells)

    NotebookClient(notebook, timeout=120).execute()

    outputs = [output for cell in cells for output in cell.outputs]
    assert not [output for output in outputs if output.get("name") == "stderr"]
    pictures = [output.data for output in outputs if "text/html" in output.get("data", {})]
    assert len(pictures) == 6
    for data in pictures:
        assert picture_in(data["text/html"]).startswith(b"RIFF")
        assert len(decode(base64.b64decode(data["image/png"]))) == 1
