"""Python's values, as the text that the library's options take."""

from __future__ import annotations

import numbers
import os
from collections.abc import Mapping, Sequence
from datetime import timedelta
from fractions import Fraction
from typing import Any

import numpy as np

from ._native import Error
from ._options import Option


def as_flags(options: Mapping[str, object], known: Mapping[str, Option]) -> list[tuple[str, str]]:
    """A name and a text for each value, and for each item of a repeatable option. None is left out."""
    flags = []
    for keyword, value in options.items():
        if value is None:
            continue

        option = known[keyword]
        for item in _items(option, _plain(value)):
            text = _text(option, item)
            _check_is_unicode(option, text)
            flags.append((option.name, text))
    return flags


def _plain(value: object) -> object:
    """A path as a string, and numpy's values as Python's."""
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, np.timedelta64):
        return value.astype("timedelta64[us]").item()
    if isinstance(value, np.floating):
        # Widening float32(0.2) would add digits, and so give another soup.
        return float(str(value))
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    if isinstance(value, Sequence) and not isinstance(value, (str, bytes)):
        return [_plain(part) for part in value]
    return value


def _items(option: Option, value: object) -> list[object]:
    if not option.is_repeatable or not isinstance(value, list):
        return [value]
    if not value:
        # Empty text clears the list of a recipe, or of the animation that is being copied.
        return [""]

    is_one_item = isinstance(value[0], numbers.Real)
    return [value] if is_one_item else value


def _text(option: Option, value: object) -> str:
    if isinstance(value, str):
        return value
    if option.kind == "Switch" and value in (0, 1):
        return "true" if value else "false"
    if isinstance(value, bool):
        raise _wrong_type(option, "bool")
    if isinstance(value, (int, float, Fraction)):
        return _number(option, value)
    if isinstance(value, timedelta) and option.kind == "Time":
        return _number(option, value / timedelta(milliseconds=1), unit="ms")
    if isinstance(value, list):
        return _list(option, value)
    if isinstance(value, Mapping) and option.name == "stop":
        return _stop(option, value)
    raise _wrong_type(option, type(value).__name__)


def _stop(option: Option, keys: Mapping[str, object]) -> str:
    """A dictionary with the keys of a stop. The caption goes last, since it runs to the end."""
    parts = []
    for key in sorted(keys, key=lambda key: key == "caption"):
        value = _plain(keys[key])
        if isinstance(value, timedelta):
            parts.append(f"{key}={_number(option, value / timedelta(milliseconds=1), unit='ms')}")
        elif value is not None:
            parts.append(f"{key}={_text(option, value)}")

    # Empty text would be no stop at all.
    return " ".join(parts) or "hold=0"


def _number(option: Option, number: float | Fraction, unit: str = "") -> str:
    if option.name == "duration" and not unit:
        raise Error(
            '`duration` is the length of the whole animation, and needs its unit, as in "6s" or a timedelta; '
            "for the milliseconds of one frame, use `delay`"
        )

    is_zoomed_out = option.name == "scale" and 0 < number < 1
    is_exact_rate = option.name == "fps" and isinstance(number, Fraction)
    if is_zoomed_out or is_exact_rate:
        return str(Fraction(number).limit_denominator())
    if isinstance(number, int):
        return f"{number}{unit}"

    # This has no exponent, and a whole number such as 1e9 has no point.
    return np.format_float_positional(float(number), trim="-") + unit


def _list(option: Option, parts: list[object]) -> str:
    if option.kind == "Color":
        return _color(option, parts)
    if option.kind == "Colors":
        return ",".join(_color(option, part) for part in parts)

    if option.kind not in ("Size", "Rectangle") and not option.is_repeatable:
        raise _wrong_type(option, "list, tuple or array")

    texts = [_text(option, part) for part in parts]
    if option.kind == "Size":
        return "x".join(texts)
    if option.kind == "Rectangle":
        return ",".join(texts)

    # (0, 5, "glider") is 0,5=glider.
    if parts and isinstance(parts[-1], str):
        return ",".join(texts[:-1]) + "=" + texts[-1]
    return ",".join(texts)


def _color(option: Option, color: object) -> str:
    """Whole numbers run to 255, as in Pillow, and floats to 1, as in matplotlib."""
    if isinstance(color, str):
        return color

    parts: list[Any] = color if isinstance(color, list) else [color]
    is_numbers = all(isinstance(part, (int, float)) for part in parts)
    if len(parts) not in (3, 4) or not is_numbers:
        raise Error(f"`{option.keyword}`: {color!r} is no colour; give a CSS colour, or red, green and blue")

    has_floats = any(isinstance(part, float) for part in parts)
    is_matplotlibs_black = parts == [0, 0, 0, 1]
    full = 1 if has_floats or is_matplotlibs_black else 255
    if not all(0 <= part <= full for part in parts):
        raise Error(f"`{option.keyword}`: {color!r} is no colour; whole numbers run from 0 to 255, and floats to 1")
    if full == 255 and max(parts) == 1:
        raise Error(f"`{option.keyword}`: {color!r} would be all but black; for full brightness write 1.0 or 255")

    return "#" + bytes(round(part * 255 / full) for part in parts).hex()


def _check_is_unicode(option: Option, text: str) -> None:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise Error(f"`{option.keyword}`: {text!r} is not Unicode") from None


def _wrong_type(option: Option, name: str) -> TypeError:
    message = f"`{option.keyword}` takes no {name}"
    if option.name in ("board", "pattern", "replay"):
        message += "; give a path here, or your boards as the first argument"
    if name == "function":
        message += "; give your step function as `rule`"
    elif option.kind == "Color":
        message += '; give a colour, such as "gray", or None'
    return TypeError(message)
