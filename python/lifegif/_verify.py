"""Testing a Life program, by its boards or by its step function."""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _options
from ._boards import board_file, dimensions
from ._native import Error, Verifier
from ._options import FOR_VERIFY
from ._recorder import Recorder
from ._step_test import verify_function
from ._values import as_flags
from ._verification import Verification

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import VerifyOptions
    from ._types import Path, Recording, StepFunction


def verify(
    subject: Recording | Path | StepFunction, /, *, lists: bool = False, **options: Unpack[VerifyOptions]
) -> Verification:
    """Test that a step function or a recording follows the rules, and find the mistake if not.

    Parameters
    ----------
    subject
        A 3-D array or an iterable of boards. Or the path of a GIF, video, .npy, folder of PNG files
        or log. Or a step function, which is run on boards of lifegif's choice. It gets an `int64`
        array of 0 and 1, and returns the next board, or None if it changed its argument.
    lists
        Give the function a list of lists.
    rule
        Require this rule. Default: B3/S23.
    edges
        Require "wrap", "dead" or "open" edges. Default: wrap or dead.
    step
        Expect this many generations from one board to the next.
    size
        For a function, the only (width, height) that it takes. For a picture, its board's.
    seed, p, board, pattern, skip
        Require a recording to start from this soup, board or pattern, `skip` generations on.
    coords, live, crop
        Say how to read a file, as the flags of `lifegif verify` do.

    Returns
    -------
    Verification
        A wrong board is a value, and no exception.
    """
    return _verify("verify", subject, lists, options)


def assert_life(
    subject: Recording | Path | StepFunction, /, *, lists: bool = False, **options: Unpack[VerifyOptions]
) -> None:
    """Raise AssertionError, with a message that names the likely mistake, unless `verify` passes.

    It takes the same arguments.
    """
    __tracebackhide__ = True

    verification = _verify("assert_life", subject, lists, options)
    if not verification:
        raise AssertionError(verification.message)


def _verify(caller: str, subject: Any, lists: bool, given: Mapping[str, object]) -> Verification:
    options = _options.checked(caller, given, FOR_VERIFY)

    if callable(subject):
        verification = verify_function(subject, lists, options)
    elif isinstance(subject, (str, os.PathLike)):
        verification = Verification(**_verifier(options).verify(subject))
    elif dimensions(subject) == 2:
        raise Error("that is one board, and it takes two or more to test a step")
    else:
        verifier = _verifier(options)
        recording = Recorder.of_recording(subject).file(None)
        verification = Verification(**verifier.verify(recording))

    for message in verification.warnings:
        warnings.warn(message, stacklevel=3)
    return verification


def _verifier(options: dict[str, object]) -> Verifier:
    board = None
    if dimensions(options.get("board")) > 0:
        board = board_file(options.pop("board"))
    return Verifier(as_flags(options, FOR_VERIFY), board)


_options.show_keywords(verify, FOR_VERIFY)
_options.show_keywords(assert_life, FOR_VERIFY)
