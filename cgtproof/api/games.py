"""Games as Python values."""

from collections.abc import Callable, Iterable
from enum import Enum
from fractions import Fraction
from numbers import Integral, Number, Real
from typing import Any, Literal, TypeAlias, TypeVar, cast, final

from cgtproof import engine
from cgtproof.engine import flat, infinitesimals, temperature
from cgtproof.explain import thermographs, trees, values
from cgtproof.kernel import dyadic
from cgtproof.language.errors import clip
from cgtproof.results import notebook
from cgtproof.runtime.interrupt import calculate

T = TypeVar("T")
Operand: TypeAlias = "Game | int | Fraction"


class Comparison(Enum):
    """How one game stands to another. Exactly one of the four holds."""

    LESS = "<"
    EQUAL = "="
    GREATER = ">"
    CONFUSED = "∥"


_COMPARISONS = {
    "R": Comparison.LESS,
    "P": Comparison.EQUAL,
    "L": Comparison.GREATER,
    "N": Comparison.CONFUSED,
}


@final
class Game:
    """The value of a short game. `Game(left, right)` is {left | right}, and `Game()` is 0.

    An `int` or a dyadic `Fraction` may stand wherever a game does. The order is partial:
    `not G <= H` does not mean `G > H`.
    """

    __slots__ = ("_birthday", "_value")
    _birthday: int
    _value: engine.CanonicalGame

    def __new__(cls, left: Iterable[Operand] = (), right: Iterable[Operand] = ()) -> "Game":
        lefts, rights = _side(left, "left"), _side(right, "right")
        sides = [g._value for g in lefts], [g._value for g in rights]
        depth = 2 * max((g._birthday for g in lefts + rights), default=0)
        return calculate(lambda: wrap(engine.from_options(*sides)), depth)

    @property
    def left(self) -> tuple["Game", ...]:
        """Left's options in the canonical form, always in the same order."""
        return self._options(0)

    @property
    def right(self) -> tuple["Game", ...]:
        """Right's options in the canonical form, always in the same order."""
        return self._options(1)

    @property
    def outcome(self) -> Literal["L", "R", "N", "P"]:
        """Who wins: Left, Right, the Next player to move, or the Previous one."""
        return cast(Literal["L", "R", "N", "P"], _apply(lambda g: g.outcome, self))

    @property
    def left_stop(self) -> int | Fraction:
        """The number at which best play stops, if Left starts."""
        return self._value.left_stop

    @property
    def right_stop(self) -> int | Fraction:
        """The number at which best play stops, if Right starts."""
        return self._value.right_stop

    @property
    def birthday(self) -> int:
        """The height of the canonical form's tree."""
        return self._birthday

    @property
    def temperature(self) -> int | Fraction:
        """The tax at which it freezes: −1 for an integer, and −1/2^j for m/2^j."""
        return _apply(lambda g: temperature.thermograph(g).temperature, self)

    @property
    def mean(self) -> int | Fraction:
        """The number that it freezes to."""
        return _apply(lambda g: temperature.thermograph(g).mean, self)

    @property
    def atomic_weight(self) -> "Game":
        """Raises `ValueError` unless the game is all-small."""
        if not _apply(infinitesimals.is_all_small, self):
            raise ValueError(f"{self!r} is not all-small, and so has no atomic weight")
        return _apply(lambda g: wrap(infinitesimals.atomic_weight(g)), self)

    @property
    def grundy(self) -> int:
        """The n for which it is *n. Raises `ValueError` if there is none."""
        if not self._value.nus or self._value.nus[:2] != (0, 0):
            raise ValueError(f"{self!r} is not a nimber, and so has no Grundy value")
        return self._value.nus[2]

    def cool(self, tax: Operand) -> "Game":
        """Cooled by a number above −1."""
        if (number := _game(tax).as_fraction()) <= -1:
            raise ValueError(f"a tax must be above -1, and {number} is not")
        return _apply(lambda g: wrap(temperature.cool(g, number)), self)

    def freeze(self) -> "Game":
        """Cooled by its temperature."""
        tax = self.temperature
        return _apply(lambda g: wrap(temperature.cool(g, tax)), self)

    def heat(self, by: Operand) -> "Game":
        return _apply(lambda g, t: wrap(temperature.heat(g, t)), self, _game(by))

    def overheat(self, unit: Operand, by: Operand) -> "Game":
        """Heated down to its integers, each of which becomes so many copies of the unit."""
        return _apply(
            lambda *games: wrap(temperature.overheat(*games)), self, *map(_game, (unit, by))
        )

    def reduced(self) -> "Game":
        """The simplest game that differs from this one by an infinitesimal."""
        return _apply(lambda g: wrap(temperature.reduced(g)), self)

    def norton(self, unit: Operand) -> "Game":
        """The Norton product with a positive unit."""
        if not _game(unit) > 0:
            raise ValueError(f"the unit of a Norton product must be positive, and {unit} is not")
        return _apply(lambda g, u: wrap(infinitesimals.norton(g, u)), self, _game(unit))

    def as_fraction(self) -> Fraction:
        """Raises `ValueError` unless the game is a number."""
        if self._value.number is None:
            raise ValueError(f"{self!r} is not a number")
        return Fraction(self._value.number)

    def __int__(self) -> int:
        """As for a `Fraction`, this rounds towards 0."""
        return int(self.as_fraction())

    def compare(self, other: Operand) -> Comparison:
        return _COMPARISONS[_apply(lambda g, h: ("NR", "LP")[g >= h][g <= h], self, _game(other))]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Game):
            return self._value is other._value
        if isinstance(other, Number):  # of any type, or `==` would not be transitive
            return self._value.number is not None and bool(self._value.number == other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self._value if self._value.number is None else self._value.number)

    def __bool__(self) -> bool:
        """As for a number: whether it differs from 0."""
        return self._value is not engine.ZERO

    def __le__(self, other: Operand) -> bool:
        return self._with(other, lambda g, h: g <= h)

    def __ge__(self, other: Operand) -> bool:
        return self._with(other, lambda g, h: g >= h)

    def __lt__(self, other: Operand) -> bool:
        return self._with(other, lambda g, h: g is not h and g <= h)

    def __gt__(self, other: Operand) -> bool:
        return self._with(other, lambda g, h: g is not h and g >= h)

    def __neg__(self) -> "Game":
        return _apply(lambda g: wrap(-g), self)

    def __add__(self, other: Operand) -> "Game":
        return self._with(other, lambda g, h: wrap(g + h))

    def __radd__(self, other: Operand) -> "Game":
        return self.__add__(other)

    def __sub__(self, other: Operand) -> "Game":
        return self._with(other, lambda g, h: wrap(g - h))

    def __rsub__(self, other: Operand) -> "Game":
        return self._with(other, lambda g, h: wrap(h - g))

    def __mul__(self, copies: int) -> "Game":
        if not isinstance(copies, Game | Real):
            return NotImplemented
        if not _is_integer(copies):
            raise TypeError(f"n * G is n copies of G, so n is an int, not {type(copies).__name__}")
        n = int(copies)
        depth = 0 if self._value.nus else abs(n) * self._birthday
        return calculate(lambda: wrap(n * self._value), depth)

    def __rmul__(self, copies: int) -> "Game":
        return self.__mul__(copies)

    def __str__(self) -> str:
        return calculate(lambda: values.written(self._value))

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        text = calculate(lambda: values.abridged(self._value))
        return f"<Game {text}>" if "…" in text else f"parse({text!r})"

    def _repr_html_(self) -> str:
        def drawn() -> str:
            game, write = self._value, values.abridged
            lines = values.summary_lines(values.summary(game, write) | values.measures(game, write))
            drawings = [trees.svg(values.tree(game))]
            if game.left_stop > game.right_stop:
                graph = thermographs.ThermographFigure(*temperature.thermograph(game))
                drawings.append(thermographs.svg(graph))
            return notebook.figure(lines, "".join(drawings))

        return calculate(drawn)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (_apply(flat.flatten, self),)

    def __copy__(self) -> "Game":
        return self

    def __deepcopy__(self, memo: object) -> "Game":
        return self

    def _options(self, player: int) -> tuple["Game", ...]:
        return _apply(lambda g: tuple(map(wrap, values.options(g, player))), self)

    def _with(
        self, other: object, operation: Callable[[engine.CanonicalGame, engine.CanonicalGame], T]
    ) -> T:
        if not isinstance(other, Game | Real):
            return cast(T, NotImplemented)
        return _apply(operation, self, _game(other))


def wrap(value: engine.CanonicalGame) -> Game:
    """Call this within `calculate`, since finding the birthday walks the game."""
    game = object.__new__(Game)
    game._value, game._birthday = value, value.birthday
    return game


def _unpickle(entries: list[flat.Entry]) -> Game:
    """Stored pickles name this function, so it must keep its name and its module."""
    return calculate(lambda: wrap(flat.restore(entries)))


def _apply(operation: Callable[..., T], *games: Game) -> T:
    operands = [game._value for game in games]
    depth = 0 if all(g.nus for g in operands) else sum(game._birthday for game in games)
    return calculate(lambda: operation(*operands), depth)


def _side(options: Iterable[Operand], name: str) -> list[Game]:
    if isinstance(options, str | bytes) or not isinstance(options, Iterable):
        raise TypeError(
            f"`{name}` is a list of options, as in Game([0], [1]), not {type(options).__name__}; "
            "parse('1/2') reads a game from text, and Game() + n makes one of a number"
        )
    return list(map(_game, options))


def _game(operand: object) -> Game:
    if isinstance(operand, Game):
        return operand
    number = _number(operand)
    return calculate(lambda: wrap(engine.nus(number)), 0)


def _number(operand: Any) -> dyadic.Dyadic:
    if _is_integer(operand):
        return int(operand)
    if not isinstance(operand, Fraction):
        # Every float is dyadic, so 0.1 would pass for a game, but not the one that was meant.
        fix = "; a float may be rounded, so write Fraction(1, 2)" * isinstance(operand, float)
        raise TypeError(f"expected a Game, an int or a Fraction, not {type(operand).__name__}{fix}")
    if not dyadic.is_dyadic(operand):
        number = clip(dyadic.numeral(operand))
        raise ValueError(f"{number} is not a short game: its denominator is not a power of two")
    return operand


def _is_integer(operand: object) -> bool:
    """A bool is most likely a comparison that was passed by mistake."""
    return isinstance(operand, Integral) and not isinstance(operand, bool)
