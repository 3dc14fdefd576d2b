"""Short games in canonical form."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from numbers import Integral, Number, Rational
from typing import Any, TypeAlias, final

from . import _work
from ._errors import ArgumentError
from ._native import Question, Value

_SHOWN = 400
"""The most characters of a form that is displayed."""
_QUICK = 2000
"""A form of at most so many characters is written at once."""


@final
class Game:
    """A short game in canonical form, such as the value of a position.

    >>> Game("^") + Game("*")
    Game('^*')
    >>> Game([0], [Game("*")]) == Game("^")
    True

    It is made from a text as CGSuite writes it, from an integer or a dyadic `Fraction`, or from
    its Left and its Right options. It is immutable, and can be hashed and pickled.

    Games add, subtract and multiply by integers, and mix with integers and fractions. Their order
    is partial: where two are confused, `<`, `<=`, `==`, `>=` and `>` are all false.
    """

    __module__ = "clobber"
    __slots__ = ("_hash", "_value")
    _value: Value
    _hash: int | None

    def __new__(
        cls, left: GameLike | Iterable[GameLike] = 0, right: Iterable[GameLike] | None = None
    ) -> Game:
        if right is not None:
            return _of_options(left, right)
        if isinstance(left, Game):
            return left
        if isinstance(left, Rational):
            left = f"{int(left.numerator)}/{int(left.denominator)}"
        if not isinstance(left, str):
            raise ArgumentError(
                "a Game is made from a text, an integer, a Fraction, or two lists of options, "
                f"and not from {type(left).__name__}"
            )
        answer = _evaluate(left)
        if not isinstance(answer, Value):
            raise ArgumentError(f"{left!r} gives no game; `evaluate` takes any expression")
        return wrap(answer)

    @property
    def outcome(self) -> str:
        """Who wins: "L" (x), "R" (o), "N" (the first player) or "P" (the second)."""
        return self._value.outcome()

    @property
    def left_options(self) -> list[Game]:
        """Left's options in the canonical form, in the order in which they are printed."""
        return [wrap(option) for option in _evaluate("g.LeftOptions", g=self)]

    @property
    def right_options(self) -> list[Game]:
        """Right's options in the canonical form, in the order in which they are printed."""
        return [wrap(option) for option in _evaluate("g.RightOptions", g=self)]

    @property
    def is_all_small(self) -> bool:
        """Whether, in every position of it, both players can move or neither can."""
        return bool(_evaluate("g.IsAllSmall", g=self))

    @property
    def atomic_weight(self) -> Game | None:
        """The atomic weight, which need not be a number; None unless the game is all-small."""
        return wrap(_evaluate("g.AtomicWeight", g=self)) if self.is_all_small else None

    @property
    def weight(self) -> Fraction | None:
        """The atomic weight as a fraction; None unless there is one and it is a number."""
        weight = self.atomic_weight
        return None if weight is None else weight.number

    @property
    def mean(self) -> Fraction:
        """The mean value."""
        return Fraction(_evaluate("g.Mean", g=self).number())

    @property
    def temperature(self) -> Fraction:
        """The temperature. An integer's is -1, and that of m/2^k in lowest terms is -1/2^k."""
        return Fraction(_evaluate("g.Temperature", g=self).number())

    @property
    def birthday(self) -> int:
        """The height of the canonical form's tree."""
        return int(_evaluate("g.Birthday", g=self).number())

    @property
    def number(self) -> Fraction | None:
        """The number that the game equals, if it is one."""
        text = self._value.number()
        return None if text is None else Fraction(text)

    @property
    def nimber(self) -> int | None:
        """The n for which the game equals *n, if there is one."""
        return self._value.nimber()

    def compare(self, other: GameLike) -> str:
        """How it stands to another game: "<", "=", ">", or "||" where they are confused."""
        other = Game(other)
        relations = {(True, True): "=", (True, False): "<", (False, True): ">"}
        return relations.get((self <= other, self >= other), "||")

    def confused_with(self, other: GameLike) -> bool:
        """Whether it is neither at most the other game nor at least it."""
        return bool(_evaluate("g <> h", g=self, h=Game(other)))

    def expanded(self) -> str:
        """Its text with only braces, commas and numbers: `{0|{0|0}}` for ^."""
        return self._written(expanded=True)

    def _written(self, expanded: bool) -> str:
        asked = Question.about("expanded text" if expanded else "text", "g", [("g", self._value)])
        return str(_work.wait(asked, {}))

    def _combined(self, expression: str, other: object) -> Any:
        if not isinstance(other, Game | Rational):
            return NotImplemented
        answer = _evaluate(expression, g=self, h=Game(other))  # type: ignore[arg-type]
        return wrap(answer) if isinstance(answer, Value) else answer

    def __add__(self, other: Game | int | Fraction) -> Game:
        return self._combined("g + h", other)  # type: ignore[no-any-return]

    def __radd__(self, other: int | Fraction) -> Game:
        return self.__add__(other)

    def __sub__(self, other: Game | int | Fraction) -> Game:
        return self._combined("g - h", other)  # type: ignore[no-any-return]

    def __rsub__(self, other: int | Fraction) -> Game:
        return (-self).__add__(other)

    def __mul__(self, count: int) -> Game:
        if not isinstance(count, Integral):
            return NotImplemented
        return wrap(_evaluate("h * g", g=self, h=Game(count)))

    def __rmul__(self, count: int) -> Game:
        return self.__mul__(count)

    def __neg__(self) -> Game:
        return wrap(self._value.negative())

    def __pos__(self) -> Game:
        return self

    def __lt__(self, other: Game | int | Fraction) -> bool:
        return self._combined("g < h", other)  # type: ignore[no-any-return]

    def __le__(self, other: Game | int | Fraction) -> bool:
        return self._combined("g <= h", other)  # type: ignore[no-any-return]

    def __gt__(self, other: Game | int | Fraction) -> bool:
        return self._combined("g > h", other)  # type: ignore[no-any-return]

    def __ge__(self, other: Game | int | Fraction) -> bool:
        return self._combined("g >= h", other)  # type: ignore[no-any-return]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Game):
            return self._value == other._value
        if isinstance(other, Number):
            number = self.number
            return number is not None and bool(number == other)
        return NotImplemented

    def __hash__(self) -> int:
        # The text of a canonical form is the same wherever the form was made.
        if self._hash is None:
            number = self.number
            self._hash = hash(str(self) if number is None else number)
        return self._hash

    def __bool__(self) -> bool:
        return self.outcome != "P"

    def __reduce__(self) -> tuple[type[Game], tuple[str]]:
        return Game, (str(self),)

    def __str__(self) -> str:
        return self._value.text_within(_QUICK) or self._written(expanded=False)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        text = self._value.text_within(_SHOWN)
        return f"<Game: {self._value.summary()}>" if text is None else f"Game({text!r})"

    def _repr_latex_(self) -> str | None:
        return self._value.latex_within(_SHOWN)


GameLike: TypeAlias = Game | int | Fraction | str


def wrap(value: Value) -> Game:
    """The game that holds a value of the library."""
    game = object.__new__(Game)
    game._value, game._hash = value, None
    return game


def in_symbols(game: Game) -> str:
    """A game with arrows and stars, or in words if it is long."""
    return game._value.unicode_within(_SHOWN) or game._value.summary()


def _evaluate(expression: str, **games: Game) -> Any:
    """Works out an expression so that Ctrl-C can end it."""
    names = [(name, game._value) for name, game in games.items()]
    return _work.quickly(Question.about("evaluate", expression, names), {})


def _of_options(left: Any, right: Any) -> Game:
    sides = []
    for name, options in [("left", left), ("right", right)]:
        if isinstance(options, str) or not isinstance(options, Iterable):
            raise ArgumentError(f"{name}: give a list of options, not {type(options).__name__}")
        sides.append({f"{name}{index}": Game(option) for index, option in enumerate(options)})
    return wrap(_evaluate("{" + "|".join(map(",".join, sides)) + "}", **sides[0], **sides[1]))
