"""The exceptions, and how the library's errors and notes become Python's."""

import json
import re
import sys
import warnings
from collections.abc import Callable
from typing import Any

from ._native import Failure

Reader = Callable[[dict[str, Any]], Any]
"""Makes a report of its JSON."""

_SWITCH = re.compile(
    r"(?<!\S)--(bounds|components|impartial|margin|misere|moves|raw|values|weights)\b"
)
_CHOICE = re.compile(r"(?<!\S)--(rules|format) ([a-z-]+)")
_FLAG = re.compile(r"(?<!\S)--(?=[a-z])(?![xobw]+\b)([a-z]+)\b")


class LimitError(Exception):
    """A limit was reached before the answer was known."""

    __module__ = "clobber"

    limit: str
    """Which: "time", "memory", or "size" for a number or a board that is out of range."""
    partial: Any
    """The report or table so far, with None for what is unknown; or None if there is none."""

    def __init__(self, message: str, limit: str = "size", partial: Any = None) -> None:
        super().__init__(message)
        self.limit, self.partial = limit, partial


class CheckError(ValueError):
    """A proof is false or damaged."""

    __module__ = "clobber"


class SaveError(OSError):
    """The answer stands, but a file that goes with it could not be written."""

    __module__ = "clobber"

    partial: Any
    """The report that holds the answer."""

    def __init__(self, message: str, partial: Any = None) -> None:
        super().__init__(message)
        self.partial = partial


class ArgumentError(TypeError, ValueError):
    """An argument of the wrong kind. It is a ValueError too, as all bad input is."""


def in_keywords(message: str) -> str:
    """A message of the library, with the command's flags written as keyword arguments."""
    message = _CHOICE.sub(r'\1="\2"', _SWITCH.sub(r"\1=True", message))
    return _FLAG.sub(r"`\1`", message)


def exception(failure: Failure, read: Reader | None = None) -> Exception:
    """The exception that stands for a failure of the library."""
    kind, message, found = failure.args
    message = in_keywords(message)
    partial = read(json.loads(found)) if read and found else None
    match kind:
        case "invalid":
            return ValueError(message)
        case "time" | "memory" | "size":
            return LimitError(message, kind, partial)
        case "unsound":
            return CheckError(message)
        case "unsaved":
            return SaveError(message, partial)
    return RuntimeError(f"this is a bug in clobber: {message}")


def warn(notes: list[str]) -> None:
    """Gives the library's notes as warnings, at the line that called this package."""
    for note in notes:
        level, frame = 1, sys._getframe()
        while frame.f_back and frame.f_globals.get("__package__") == __package__:
            level, frame = level + 1, frame.f_back
        warnings.warn(in_keywords(note), stacklevel=level)
