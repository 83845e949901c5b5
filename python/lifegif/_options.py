"""The library's table of options, as keywords."""

from __future__ import annotations

import difflib
import inspect
import re
import textwrap
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from . import _native


class Option(NamedTuple):
    """A row of the table. `name` is the command's flag without its dashes."""

    name: str
    alias: str | None
    group: str
    kind: str
    help: str
    choices: list[str]
    default: str | None
    is_repeatable: bool

    @property
    def keyword(self) -> str:
        return _keyword_for(self.name)

    @property
    def description(self) -> str:
        """The help and the default, with keywords in place of flags."""
        text = self.help
        if self.alias:
            text += f" It is also called --{self.alias}."
        if self.default and self.kind != "Switch":
            text += f" Default: {self.default}."
        return re.sub(r"--([a-z-]+)", lambda flag: f"`{_keyword_for(flag[1])}`", text)


def _keyword_for(name: str) -> str:
    return "from_" if name == "from" else name.replace("-", "_")


def _argument(name: str, group: str, kind: str, help: str) -> Option:
    """What the command takes besides the rows of the table."""
    return Option(name, None, group, kind, help, [], None, False)


def _by_keyword(options: Iterable[Option]) -> dict[str, Option]:
    found = {}
    for option in options:
        found[option.keyword] = option
        if option.alias:
            found[_keyword_for(option.alias)] = option
    return found


_TABLE = [Option(**row) for row in _native.options()]
_FROM = _argument("from", "Starting cells", "File", "Start from the options stored in this picture.")
_CROP = _argument("crop", "Picture", "Rectangle", "Look for the board in these pixels of a picture.")
_NAMES_TO_VERIFY = ["rule", "edges", "step", "seed", "p", "board", "pattern", "skip", "coords", "live", "size"]

FOR_ANIMATION = _by_keyword([*_TABLE, _FROM])
FOR_VERIFY = _by_keyword([*(option for option in _TABLE if option.name in _NAMES_TO_VERIFY), _CROP])

# Keywords of matplotlib, imageio and Pillow, and the flags that name outputs.
_ADVICE = {
    "cmap": 'use `theme`, where "matplotlib" is viridis, or `ramp` for colours of your own',
    "dpi": "use `scale` for the pixels of each cell, or `pixels` for the picture's size",
    "figsize": "use `pixels` for the picture's size",
    "format": "the extension given to save() chooses it",
    "generations": "use `frames`",
    "loop": "use `plays` for how often it plays in all, 0 being for ever, or `seamless` for a loop with no jump",
    "plot": "give it to save()",
    "repeat": "use `plays` for how often it plays in all, 0 being for ever",
    "save_state": "give it to save()",
    "start": "give it first, with no keyword",
    "stats": "give it to save()",
    "vmax": "colours span the values of the whole recording; narrow them with np.clip",
    "vmin": "colours span the values of the whole recording; narrow them with np.clip",
}


def checked(function: str, given: Mapping[str, object], known: Mapping[str, Option]) -> dict[str, object]:
    """The options that a function was given, each under its main keyword."""
    options = {}
    for keyword, value in given.items():
        if keyword not in known:
            raise TypeError(f"{function}() got an unexpected keyword argument {keyword!r}{_hint(keyword, known)}")

        option = known[keyword]
        if option.keyword in options:
            raise TypeError(f"{function}() got both `{option.keyword}` and `{option.alias}`, which are one option")
        options[option.keyword] = value
    return options


def _hint(keyword: str, known: Collection[str]) -> str:
    if keyword in _ADVICE and known is FOR_ANIMATION:
        return f"; {_ADVICE[keyword]}"

    nearest = difflib.get_close_matches(keyword.lower(), known, n=1)
    return f"; did you mean {nearest[0]!r}?" if nearest else ""


def reference(known: Mapping[str, Option]) -> str:
    """The part of a docstring that describes the options, in numpy's style."""
    groups: dict[str, list[str]] = {}
    for keyword, option in known.items():
        if keyword == option.keyword:
            description = textwrap.fill(option.description, 76, initial_indent="    ", subsequent_indent="    ")
            groups.setdefault(option.group, []).append(f"{keyword}\n{description}")

    # The table starts with one of these, which few people need.
    groups["Running"] = groups.pop("Running")

    sections = []
    for title, entries in groups.items():
        sections.append("\n".join([title, "-" * len(title), *entries]))
    return "\n\n".join(sections)


def show_keywords(function: Callable[..., object], known: Mapping[str, Option]) -> None:
    """Has `help` and a notebook's completion see each keyword, in place of `**options`."""
    signature = inspect.signature(function)
    *named, _options = signature.parameters.values()
    keywords = [inspect.Parameter(keyword, inspect.Parameter.KEYWORD_ONLY, default=None) for keyword in known]
    function.__signature__ = signature.replace(parameters=named + keywords)  # type: ignore[attr-defined]
