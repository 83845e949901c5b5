"""The class at the centre of the package."""

from __future__ import annotations

import copy
import inspect
import os
import reprlib
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _golden, _levels, _life, _notebook, _options
from ._native import Error, Job, option_for_start
from ._options import FOR_ANIMATION
from ._start import Start
from ._values import as_flags

if TYPE_CHECKING:
    from typing import Literal

    from numpy.typing import NDArray
    from typing_extensions import Unpack

    from ._keywords import AnimationOptions
    from ._types import Board, Path, Recording

# The options that give starting cells, as the first argument does.
_SOURCES = ("pattern", "board", "replay", "text", "image")
_VIDEOS = (".mp4", ".webm", ".y4m")


class Animation:
    """Boards, the stretch of them to show, and how to draw it.

    It never changes, and as the last value of a notebook's cell it shows itself.

    Parameters
    ----------
    start
        A board, as a 2-D array or a list of rows, which lifegif runs.
        Or a recording, as a 3-D array or any iterable of boards, which it draws as it is.
        Or a pattern's name, RLE text, or the path of a pattern, a board or a recording.
        Without it, the start is a soup of random cells.
    **options
        The command's flags with `_` for `-`, as listed below. Each takes the flag's text, or a
        number, boolean, tuple, list, path or timedelta. A size is (width, height). None is the
        same as leaving the option out.

        `rule` may also be your own function, which gets a copy of the board for each generation.
        It returns the next board, or None if it changed its argument.

    Raises
    ------
    Error
        For a bad value, file or board. Options that clash may fail only when frames are made.

    Examples
    --------
    >>> Animation("gosper-gun", seamless=True, theme="lifewiki").save("gun.gif")
    >>> Animation(soup(64), rule=lambda board: np.roll(board, 1), frames=10).cells().shape
    (10, 64, 64)
    """

    __slots__ = ("_given", "_job", "_job_without_boards", "_start")

    _start: Start | str | None
    _given: dict[str, Any]
    _job_without_boards: Job
    _job: Job

    def __init__(self, start: Board | Recording | Path | None = None, /, **options: Unpack[AnimationOptions]) -> None:
        given = _options.checked("Animation", options, FOR_ANIMATION)

        if isinstance(start, (str, os.PathLike)):
            self._start = os.fsdecode(start)
        else:
            self._start = None if start is None else Start.of(start)
        self._begin(given)

    def _begin(self, options: dict[str, Any]) -> None:
        """Starts from the recipe in `from_`, or else from the defaults."""
        self._given = {}
        self._job_without_boards = Job(options.get("from_"))
        self._apply(options, is_first=True)

    def _apply(self, options: dict[str, Any], *, is_first: bool = False) -> None:
        """Sets options on top of those before, whose files are thus not read again.

        Only an animation that nobody has seen yet may be changed.
        """
        for source in _SOURCES:
            if self._start is not None and options.get(source) is not None:
                raise Error(f"the first argument and `{source}` both give the cells; keep one")

        for_library = {keyword: value for keyword, value in options.items() if keyword != "from_"}
        function = for_library.pop("rule") if callable(options.get("rule")) else None
        if function is not None and not isinstance(self._start, Start):
            raise TypeError("a function as `rule` needs a board as the first argument, such as lifegif.soup(64)")

        job = self._job_without_boards
        for keyword in options.keys() & self._given.keys():
            job = job.without(FOR_ANIMATION[keyword].name)
        if is_first and isinstance(self._start, str):
            is_list_of_cells = options.get("coords") is not None
            for_library["board" if is_list_of_cells else option_for_start(self._start)] = self._start
        job = job.with_options(as_flags(for_library, FOR_ANIMATION))

        self._job_without_boards = job
        if isinstance(self._start, Start):
            if "rule" in options:
                self._start = self._start.with_function(function)
            job = self._start.added_to(job)
        self._job = job

        merged = {**self._given, **options}
        self._given = {keyword: value for keyword, value in merged.items() if value is not None}

    def replace(self, **options: Unpack[AnimationOptions]) -> Animation:
        """Return a copy with these options changed. None takes an option away.

        The copy shares the boards that an iterator or a function has given, and takes more only
        if it needs them.
        """
        changes = _options.checked("replace", options, FOR_ANIMATION)

        changed = copy.copy(self)
        if "from_" in changes:
            changed._begin({**self._given, **changes})
        else:
            changed._apply(changes)
        return changed

    def save(
        self, path: Path, *, stats: Path | None = None, plot: Path | None = None, save_state: Path | None = None
    ) -> None:
        """Write a file, in the format that its extension names.

        That is .gif, .png, .apng, .webp, .svg, .mp4, .webm, .y4m or .npy. A folder, or a name such
        as "life_%04d.png", gets a PNG for each frame. Missing folders are made, and an existing
        file is replaced only by a complete new one.

        The same run can write each frame's population as CSV to `stats`, a chart of it as SVG or
        PNG to `plot`, and the last cells as RLE to `save_state`.
        """
        _warn(self._job.save(path, stats, plot, save_state))

    def to_bytes(self, format: Literal["gif", "png", "apng", "webp", "svg", "mp4", "webm", "y4m", "npy"]) -> bytes:
        """Return the bytes that `save` would write to a file with this extension."""
        file, _frames, messages = self._job.encode(format)
        _warn(messages)
        return file

    def cells(self) -> NDArray[Any]:
        """Return the cells in view, as an array of shape (frames, rows, columns).

        They are states as `uint8`, with 0 for dead and 1 for alive. A recording that is drawn as
        levels gives its own values.
        """
        job = self._job_for_any_file().without("sheet")
        windows = job.levels_shown()
        if windows is None:
            return _life.states(job)

        if isinstance(self._start, Start):
            boards = self._start.recorder.boards
            return _levels.cut_out(windows, boards, boards.dtype)

        saved = _levels.load(self._start or self._given["replay"])
        return _levels.cut_out(windows, saved, np.result_type(*{board.dtype for board in saved}))

    def images(self) -> Iterator[NDArray[np.uint8]]:
        """Return an iterator that draws each frame, as an RGBA array of shape (height, width, 4)."""
        frames = self._job.render()
        return (np.frombuffer(rgba, np.uint8).reshape(height, width, 4) for height, width, rgba in frames)

    def assert_golden(self, path: Path) -> None:
        """Raise AssertionError unless a saved picture has the same pixels and timing.

        The message names the first frame that differs, and the path of a picture of the difference.
        With LIFEGIF_UPDATE=1 in the environment, or under `pytest --lifegif-update`, a golden that
        differs or is missing is written instead.
        """
        __tracebackhide__ = True

        # The library would update a video, as a manifest's asset. Comparing says that it is no golden.
        if _golden.is_updating() and not os.fsdecode(path).lower().endswith(_VIDEOS):
            _warn(self._job.update_golden(path))
        elif message := _golden.mismatch(self._job, path):
            raise AssertionError(message)

    def _job_for_any_file(self) -> Job:
        """The job without the options that are about one kind of file, such as a budget."""
        job = self._job
        for option in FOR_ANIMATION.values():
            if option.group == "Outputs":
                job = job.without(option.name)
        return job

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        outputs, messages = _notebook.outputs(self._job_for_any_file())
        _warn(messages)
        return outputs

    def __deepcopy__(self, _memo: object) -> Animation:
        return self

    def __repr__(self) -> str:
        arguments = [f"{keyword}={reprlib.repr(value)}" for keyword, value in self._given.items()]
        if isinstance(self._start, Start):
            arguments.insert(0, "<board>" if self._start.given.is_one_board else "<recording>")
        elif self._start is not None:
            arguments.insert(0, reprlib.repr(self._start))
        return f"lifegif.Animation({', '.join(arguments)})"


def _warn(messages: list[str]) -> None:
    for message in messages:
        # The line to blame is the one that called the method.
        warnings.warn(message, stacklevel=3)


Animation.__doc__ = f"{inspect.getdoc(Animation)}\n\n{_options.reference(FOR_ANIMATION)}"
_options.show_keywords(Animation.__init__, FOR_ANIMATION)
_options.show_keywords(Animation.replace, FOR_ANIMATION)
