"""Boards, graphs and sums of them."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from fractions import Fraction
from numbers import Rational
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, Unpack, final

from . import _graphs, _native, _work
from ._errors import ArgumentError, LimitError
from ._game import Game
from ._options import Moves, Options, Player, Setting, as_json, move_list, refuse_unknown, rules_of

if TYPE_CHECKING:
    import networkx
    import numpy
    from numpy.typing import NDArray

_MOST_DRAWN = 20_000
"""A position whose text is longer than this is displayed as text."""


@final
class Position:
    """A board, a graph or a sum, under one rule set. `x` is Left, and `o` is Right.

    >>> board = Position("xox|ox.")
    >>> board.moves("x")
    ['a2a1', 'a2b2', 'b1a1', 'b1b2', 'c2b2']
    >>> board.play("a2b2")
    Position('.xx|ox.')

    It is made from any text that the command reads, from nested lists or a NumPy array with the
    top row first, or from a networkx graph whose nodes have the attribute `stone`. Numbers need
    `digits`, such as `digits=(1, -1, 0)`. See `Setting` for the other keyword arguments.

    It remembers its `Rules`, and a job uses them unless it is given others. It is immutable, and
    can be hashed and pickled. Positions are equal if they have the same text and the same rules;
    to compare them as games, use `compare`. `+` and `-` make sums.
    """

    __module__ = "clobber"
    __slots__ = ("_rules", "_text")
    _text: str
    _rules: dict[str, Any]

    def __new__(cls, position: PositionLike, /, **setting: Unpack[Setting]) -> Position:
        refuse_unknown(setting, Setting)
        text, flags = subject(position, setting)
        return _known(_work.quickly(_work.question("position", [text], flags), {}), rules_of(flags))

    @staticmethod
    def from_networkx(
        graph: networkx.Graph[Any], stones: _graphs.Stones | None = None, **setting: Unpack[Setting]
    ) -> Position:
        """Stones on an undirected graph. Each vertex is named by the `str` of its node.

        `stones` has "x", "o" or "." for each node in order, or is a dict from nodes to those. By
        default they are the nodes' attribute `stone`.
        """
        return Position(_graphs.to_dot(graph, stones), **setting)

    def _ask(self, job: str, after: str | None = None) -> Any:
        flags = self._rules if after is None else {**self._rules, "after": after}
        return _work.quickly(_work.question(job, [self._text], flags), {})

    def _all(self, job: str) -> list[Position]:
        return [_known(text, self._rules) for text in self._ask(job)]

    @property
    def rules(self) -> dict[str, Any]:
        """Its `Rules` as keyword arguments, without those that have their default."""
        return dict(self._rules)

    def moves(self, player: Player) -> list[str]:
        """The legal moves of "x" or "o", such as "c2c3". The square a1 is at the bottom left."""
        if player not in ("x", "o"):
            raise ValueError(f'the player is "x" or "o", not {player!r}')
        return list(self._ask(f"{player} moves"))

    def play(self, moves: Moves) -> Position:
        """The position after a move, or after several by either colour in any order."""
        return _known(self._ask("position", move_list("moves", moves)), self._rules)

    def options(self, player: Player) -> dict[str, Position]:
        """The position after each legal move of "x" or "o"."""
        return {move: self.play(move) for move in self.moves(player)}

    def components(self) -> list[Position]:
        """The independent parts in which someone can move. The position is their sum."""
        return self._all("components")

    def symmetries(self) -> list[Position]:
        """The boards that a turn or a reflection makes the same game, each once, and this first."""
        return self._all("symmetries")

    def swap_colours(self) -> Position:
        """The position with x and o exchanged, which is its negative."""
        return _known(self._ask("swap colours"), self._rules)

    def _cells(self) -> list[list[tuple[str, int]]]:
        cells = _native.board(self._text)
        if cells is None:
            raise ValueError("only one board has rows and columns, and no graph or sum")
        return cells

    def to_list(self) -> list[list[str]]:
        """The rows of a board from the top, with "x", "o" or "." for each square."""
        return [[owner for owner, _ in row] for row in self._cells()]

    def heights(self) -> list[list[int]]:
        """The same with the number of stones on each square, which may pass 1 in San Jego."""
        return [[height for _, height in row] for row in self._cells()]

    def to_numpy(self, digits: Sequence[int] = (1, -1, 0)) -> NDArray[numpy.int64]:
        """The board as an array, with these numbers for x, o and an empty square."""
        import numpy

        if len(digits) != 3:
            raise ValueError("digits: give three numbers, for x, o and an empty square")
        numbers = dict(zip("xo.", digits, strict=True))
        return numpy.array([[numbers[cell] for cell in row] for row in self.to_list()], numpy.int64)

    def to_networkx(self) -> networkx.Graph[str]:
        """A graph, or the grid of a board, with "x", "o" or "." as each node's `stone`."""
        graph = _graphs.to_networkx(self._text)
        if graph is None and "reach" not in self._rules:
            graph = _graphs.to_networkx(f"grid({self._text})")
        if graph is None:
            raise ValueError("only a graph, or one board of stones with orthogonal reach, converts")
        return graph

    def _sum(self, left: object, sign: str, right: object) -> Position:
        terms = []
        for term in (left, right):
            if not isinstance(term, Position | Game | Rational):
                return NotImplemented  # type: ignore[no-any-return]
            if isinstance(term, Position) and term._rules != self._rules:
                raise ValueError("the terms of a sum must have the same rules")
            terms.append(f"({term})")
        return Position(f" + {sign}".join(terms), **self._rules)

    def __add__(self, other: Position | Game | int | Fraction) -> Position:
        return self._sum(self, "", other)

    def __radd__(self, other: Game | int | Fraction) -> Position:
        # The built-in `sum` starts from 0.
        return self if isinstance(other, int) and other == 0 else self._sum(other, "", self)

    def __sub__(self, other: Position | Game | int | Fraction) -> Position:
        return self._sum(self, "-", other)

    def __rsub__(self, other: Game | int | Fraction) -> Position:
        return self._sum(other, "-", self)

    def __neg__(self) -> Position:
        return self.swap_colours()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return (self._text, self._rules) == (other._text, other._rules)

    def __hash__(self) -> int:
        return hash(self._text)

    def __reduce__(self) -> tuple[Any, ...]:
        return _known, (self._text, self._rules)

    def __str__(self) -> str:
        return self._text

    def __format__(self, spec: str) -> str:
        return format(self._text, spec)

    def __repr__(self) -> str:
        rules = "".join(f", {name}={value!r}" for name, value in self._rules.items())
        return f"Position({self._text!r}{rules})"

    def _repr_svg_(self) -> str | None:
        return glimpse(self._text, self._rules)


class _Array(Protocol):
    def tolist(self) -> Any: ...


class _Graph(Protocol):
    def is_directed(self) -> bool: ...


PositionLike: TypeAlias = Position | str | Game | int | Fraction | Sequence[Any] | _Array | _Graph


def _known(text: str, rules: dict[str, Any]) -> Position:
    """The position in a text that the library has written."""
    position = object.__new__(Position)
    position._text, position._rules = text, rules
    return position


def text_of(position: Any) -> str:
    """The text by which the library reads a position."""
    if isinstance(position, str | Position):
        return str(position)
    if isinstance(position, Game | Rational):
        # Bare, a number could be taken for a board of digits.
        return f"({position})"
    if _graphs.is_graph(position):
        return _graphs.to_dot(position)
    if isinstance(position, list | tuple) or getattr(position, "ndim", None) in (1, 2):
        return as_json("position", position)
    raise ArgumentError(
        "a position is a text, a Position, a Game, nested lists, an array of two dimensions or a "
        f"graph, and not {type(position).__name__}"
    )


def subject(position: Any, options: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """The text of a job's position, and the job's options on top of that position's rules."""
    refuse_unknown(options, Options)
    if isinstance(position, Position):
        return position._text, {**position._rules, **options}
    return text_of(position), {**options}


def subjects(
    positions: Sequence[Any], options: Mapping[str, Any]
) -> tuple[list[str], dict[str, Any]]:
    """The same for any number of positions, which must agree on the rules."""
    refuse_unknown(options, Options)
    merged = [{**one._rules, **options} for one in positions if isinstance(one, Position)]
    if any(rules_of(flags) != rules_of(merged[0]) for flags in merged):
        raise ValueError("the positions have different rules")
    return [text_of(one) for one in positions], merged[0] if merged else {**options}


def glimpse(text: str, flags: Mapping[str, Any]) -> str | None:
    """A position as SVG for display, or None if that would be large or slow."""
    if len(text) > _MOST_DRAWN:
        return None
    flags = {**flags, "timeout": 2, "progress": False}
    try:
        return str(json.loads(_work.wait(_work.question("draw", [text], flags), flags))["picture"])
    except LimitError:
        return None
