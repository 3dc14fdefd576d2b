"""The keyword arguments that jobs share, and how arguments reach the library."""

import json
import operator
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Any, TypeAlias, TypedDict

from ._errors import ArgumentError

Player: TypeAlias = str
Time: TypeAlias = float | str | timedelta
Path: TypeAlias = str | os.PathLike[str]
Size: TypeAlias = str | tuple[int, int]
Range: TypeAlias = str | int | range
Moves: TypeAlias = str | Iterable[str]
Progress: TypeAlias = bool | Callable[[str], object] | None


class Rules(TypedDict, total=False):
    """The keyword arguments that choose the game. A `Position` remembers them.

    rules: "clobber", "cannibal", "san-jego", "san-jego-strict", "solitaire" or
        "solitaire-alternating".
    impartial: Either player may move any stone.
    misere: Whoever cannot move wins.
    reach: "orthogonal", "king", "rook", "queen", "diagonal", "knight" or "hex".
    """

    rules: str
    impartial: bool
    misere: bool
    reach: str


class Setting(Rules, total=False):
    """The `Rules`, and the keyword arguments that say how a position is read.

    layout: How a size such as "6x5" is filled: "checkerboard", "stripes", "blocks" or "random".
    digits: The numbers that stand for x, o and an empty square: "120", or (1, -1, 0).
    seed: Chooses the random layout, a census's samples, and the engine's random moves.
    """

    layout: str
    digits: str | Sequence[int] | None
    seed: int


class Limits(TypedDict, total=False):
    """The keyword arguments that bound a job, and show how far it is.

    threads: The most threads. The default is every core.
    memory: The most memory: bytes, or a text such as "4GiB". The default is half of what is free.
    timeout: The most time for each position: seconds, a timedelta, or a text such as "2h".
    progress: Whether a long job shows its progress, or a function that is given each line of it.
        The default is to show it in a notebook and on a terminal.
    """

    threads: int | None
    memory: int | str | None
    timeout: Time | None
    progress: Progress


class Options(Setting, Limits, total=False):
    """The keyword arguments that every job takes: those of `Rules`, `Setting` and `Limits`."""


def refuse_unknown(given: Mapping[str, object], known: Any) -> None:
    """Fails unless the TypedDict `known` has every key."""
    for name in given:
        if name not in known.__annotations__:
            raise ArgumentError(f"unexpected keyword argument {name!r}")


def refuse_together(**given: object) -> None:
    """Fails if more than one of these arguments is given."""
    names = [name for name, value in given.items() if value is not None and value is not False]
    if len(names) > 1:
        raise ValueError(f"`{names[0]}` does not go with `{names[1]}`")


def rules_of(options: Mapping[str, Any]) -> dict[str, Any]:
    """The `Rules` among the options, without those that have their default."""
    defaults = {"rules": "clobber", "impartial": False, "misere": False, "reach": "orthogonal"}
    return {
        name: options[name]
        for name, default in defaults.items()
        if options.get(name) not in (None, default)
    }


def _plain(thing: Any) -> object:
    """What JSON writes for something that it does not know."""
    if isinstance(thing, timedelta):
        return thing.total_seconds()
    if isinstance(thing, os.PathLike):
        return os.fspath(thing)
    if hasattr(thing, "tolist"):
        return thing.tolist()
    raise TypeError(f"{type(thing).__name__} is not a type that it takes")


_encode = json.JSONEncoder(default=_plain, allow_nan=False).encode


def as_json(name: str, thing: object) -> str:
    """The JSON of the argument that has this name."""
    try:
        return _encode(thing)
    except (TypeError, ValueError, RecursionError) as error:
        raise ArgumentError(f"{name}: {error}") from None


def encode(flags: Mapping[str, Any]) -> str:
    """The arguments of a job as the library reads them."""
    pairs = []
    for name, given in flags.items():
        if name == "digits" and isinstance(given, Iterable) and not isinstance(given, str):
            given = ",".join(map(str, given))
        if name != "progress":
            pairs.append(f'"{name}":{as_json(name, given)}')
    return "{" + ",".join(pairs) + "}"


def listed(name: str, given: Any) -> list[Any]:
    """The items of an argument that may also be one text or path, or None."""
    if given is None or isinstance(given, str | os.PathLike):
        return [] if given is None else [given]
    if not isinstance(given, Iterable):
        raise ArgumentError(f"{name}: give a text or a list, not {type(given).__name__}")
    return list(given)


def move_list(name: str, moves: Moves | None) -> str | None:
    """Moves as one text."""
    return None if moves is None else " ".join(map(str, listed(name, moves)))


def ends(name: str, given: Range) -> tuple[int, int]:
    """The first and the last of a number, a `range`, or a text such as "1..4"."""
    first = last = None
    if isinstance(given, str):
        if found := re.fullmatch(r"\s*(\d{1,20})\s*(?:\.\.=?\s*(\d{1,20})\s*)?", given):
            first, last = int(found[1]), int(found[2] or found[1])
    elif isinstance(given, range):
        if given.step == 1:
            first, last = given.start, given.stop - 1
    elif hasattr(given, "__index__"):
        first = last = operator.index(given)
    if first is None or last is None or not 0 <= first <= last < 2**32:
        raise ValueError(
            f"{name}: {given!r} is neither a count nor a rising range such as '1..4' or range(1, 5)"
        )
    return first, last


def sides(name: str, given: str | tuple[Range, Range]) -> list[tuple[int, int]]:
    """The ranges of rows and of columns in a pair, or in a text such as "1..4x6"."""
    pair = re.split("[xX×]", given) if isinstance(given, str) else given
    if not isinstance(pair, Sequence) or len(pair) != 2:
        raise ValueError(f"{name}: {given!r} is not rows by columns, such as '3x4' or (3, 4)")
    return [ends(name, side) for side in pair]


def one_size(name: str, given: Size | None) -> tuple[int, int] | None:
    """The rows and the columns of a pair, or of a text such as "3x4"."""
    if given is None:
        return None
    rows, columns = sides(name, given)
    if rows[0] != rows[1] or columns[0] != columns[1]:
        raise ValueError(f"{name}: {given!r} is not one size, such as '3x4'")
    return rows[0], columns[0]
