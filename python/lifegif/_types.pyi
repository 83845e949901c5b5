"""The types of arguments. Only type checkers read this."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from os import PathLike
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from typing_extensions import TypeAlias

class Array(Protocol):
    def __array__(self) -> NDArray[Any]: ...

Path: TypeAlias = str | PathLike[str]
Integer: TypeAlias = int | np.integer[Any]
Number: TypeAlias = float | Fraction | np.integer[Any] | np.floating[Any]
Size: TypeAlias = Integer | Sequence[Integer] | str
Color: TypeAlias = str | Sequence[Number] | Array
# Such as (0, 5, "glider") for the text 0,5=glider.
Item: TypeAlias = str | Sequence[Integer | Path] | Array
# Such as {"generation": 60, "view": (20, 4, 16, 12), "move": "3s"}.
Stop: TypeAlias = str | Mapping[str, object]

Board: TypeAlias = Array | Sequence[Sequence[Number | np.bool_] | Array]
Recording: TypeAlias = Array | Iterable[Board]
# It is given an array or a list of lists, as the caller chose.
StepFunction: TypeAlias = Callable[[Any], Board | None]
