"""Writes lifegif/_keywords.pyi, the types of the keywords, from the library's table of options.

Run it after changing an option, with the package installed from this folder. A test fails until then.
"""

from __future__ import annotations

import json
import textwrap
from collections.abc import Mapping
from pathlib import Path

from lifegif._options import FOR_ANIMATION, FOR_VERIFY, Option

STUB = Path(__file__).parent / "lifegif" / "_keywords.pyi"

HEADER = '''\
"""The keywords, for type checkers and editors. generate_keywords.py writes this file."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Literal, TypedDict

from ._types import Array, Board, Color, Integer, Item, Number, Path, Size, StepFunction, Stop
'''

# Every option also takes its flag's text.
TYPES = {
    "Switch": "bool | str",
    # 1e9 is a float.
    "Integer": "Number | str",
    "Number": "Number | str",
    "Time": "Number | timedelta | str",
    "Size": "Size",
    "Rectangle": "Sequence[Integer] | str",
    "Color": "Color",
    "Colors": "Sequence[Color] | Array | str",
    "Text": "str",
    "File": "Path",
    "Folder": "Path",
}

ANIMATION_TYPES = {
    "crossfade": "timedelta | str",
    "duration": "timedelta | str",
    "rule": "Path | StepFunction",
    "stop": "Stop | Sequence[Stop]",
}
VERIFY_TYPES = {"board": "Path | Board"}


def type_of(option: Option) -> str:
    if option.kind == "Choice":
        # With str beside them an editor still offers the words, and a word in a variable passes.
        return f"Literal[{', '.join(map(json.dumps, option.choices))}] | str"
    if not option.is_repeatable:
        return TYPES[option.kind]

    item = "Item" if option.kind == "Text" else TYPES[option.kind]
    return f"{item} | Sequence[{item}]"


def typed_dict(name: str, options: Mapping[str, Option], own_types: Mapping[str, str], *, has_help: bool) -> str:
    lines = [f"class {name}(TypedDict, total=False):"]
    for keyword, option in options.items():
        lines.append(f"    {keyword}: {own_types.get(keyword) or type_of(option)} | None")
        if has_help:
            docstring = '"""' + option.description.replace("\\", "\\\\") + '"""'
            lines.extend(textwrap.wrap(docstring, 100, initial_indent="    ", subsequent_indent="    "))
    return "\n".join(lines) + "\n"


def stub() -> str:
    # The table's help is about drawing, and `verify` has its own.
    animation = typed_dict("AnimationOptions", FOR_ANIMATION, ANIMATION_TYPES, has_help=True)
    verify = typed_dict("VerifyOptions", FOR_VERIFY, VERIFY_TYPES, has_help=False)
    return f"{HEADER}\n{animation}\n{verify}"


if __name__ == "__main__":
    STUB.write_bytes(stub().encode())
