"""Closed positions, as sums of atoms, and their moves."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial, reduce
from typing import Any, NamedTuple, cast

from cgtproof.kernel import dyadic
from cgtproof.kernel.boards import position_of
from cgtproof.kernel.build import UP, ZERO_GAME, multiple, num
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.errors import require
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.rulesets import Ruleset
from cgtproof.kernel.terms import GAME, Term, literal, make
from cgtproof.kernel.theory import Theory


class Atom:
    """A summand that is played move by move: a ruleset's position, or with no ruleset a term.

    Most positions are only passed through, so they are not made into terms.
    """

    __slots__ = ("order", "paired", "position", "ruleset")

    def __init__(self, ruleset: Ruleset[Any] | None, position: Any, paired: bool) -> None:
        self.ruleset, self.position = ruleset, position
        self.order = (1, position, ruleset.term.order) if ruleset else (0, position.order)
        self.paired = paired  # whether it is its own negative

    def term(self) -> Term:
        return self.ruleset.game(self.position) if self.ruleset else cast(Term, self.position)


Atoms = frozenset[tuple[Atom, int]]
# An atom and its sign; whose options of the atom are open; and which of them is taken.
Move = tuple[Atom, int, int, int]


class Sum(NamedTuple):
    """A closed position: a number, some ups, a nimber, and so many copies of each atom."""

    number: Dyadic = 0
    ups: int = 0
    nimber: int = 0
    atoms: Atoms = frozenset()

    def plus(self, other: "Sum", copies: int = 1) -> "Sum":
        number, ups, nimber, atoms = self
        if other.atoms:
            counts = dict(atoms)
            for atom, count in other.atoms:
                count = counts.pop(atom, 0) + copies * count
                if count := count % 2 if atom.paired else count:
                    counts[atom] = count
            atoms = frozenset(counts.items())
        if other.number:
            number += other.number if copies == 1 else copies * other.number
        return Sum(number, ups + copies * other.ups, nimber ^ other.nimber * (copies % 2), atoms)

    def summands(self) -> list[tuple[Atom, int]]:
        return sorted(self.atoms, key=lambda summand: summand[0].order)

    def term(self) -> Term:
        games = [multiple(literal(count), atom.term()) for atom, count in self.summands()]
        games += [multiple(literal(self.ups), UP)] if self.ups else []
        games += [make("nim", literal(self.nimber))] if self.nimber else []
        games += [num(literal(self.number))] if self.number else []
        return reduce(partial(make, "sum"), games) if games else ZERO_GAME


NOTHING = Sum()


def alone(atom: Atom, sign: int = 1) -> Sum:
    return Sum(atoms=frozenset([(atom, 1 if atom.paired else sign)]))


def at_least(position: Sum, other: Sum) -> bool:
    """Whether the position is ≥ another with the same atoms."""
    if position.number != other.number:
        return position.number > other.number
    ups, nimber = position.ups - other.ups, position.nimber ^ other.nimber
    return ups > 1 or (ups == 1 and nimber != 1) or ups == nimber == 0


def inherits(position: Sum, won: Sum, first: bool) -> bool:
    """Whether Left wins the position, given that one with the same atoms is ≥ 0."""
    return not at_least(won, position) if first else at_least(position, won)


class MoveGenerator:
    """Reads closed games as positions, and lists their moves.

    Without `arithmetic`, numbers and nimbers are atoms like any other, −G is an atom apart from G,
    and boards stay whole, so that nothing is ever added up or cancelled. So is ↑ without `ups`.
    """

    def __init__(self, theory: Theory, arithmetic: bool, ups: bool = False) -> None:
        self._theory, self.arithmetic, self.ups = theory, arithmetic, ups and arithmetic
        self._flatten: Callable[[Term, int], Sum] = cache(self._signed)
        self._atom: Callable[[Ruleset[Any] | None, Any, bool], Atom] = cache(Atom)
        self._part: Callable[[Ruleset[Any], Any], Sum] = cache(self._standard)
        self.options: Callable[[Atom, int], Sequence[Any]] = cache(self._options)
        self.option: Callable[[Atom, int, int], Sum] = cache(self._option)

    def position(self, game: Term) -> Sum:
        require(game.sort is GAME and not game.free, "a finite strategy needs closed games")
        return self._flatten(self._theory.simplify(game), 1)

    def _signed(self, game: Term, sign: int) -> Sum:
        match game.op, game.args:
            case "sum", (g, h):
                return self._flatten(g, sign).plus(self._flatten(h, sign))
            case "negative", (g,):
                return self._flatten(g, -sign)
            case "times", (n, g):
                copy = self._flatten(g, sign if n.value > 0 else -sign)
                return NOTHING.plus(copy, abs(int(n.value)))
            case "num", (x,) if self.arithmetic or x.value == 0:
                return Sum(number=sign * x.value)
            case "nim", (n,) if self.arithmetic or n.value <= 0:
                return Sum(nimber=max(0, int(n.value)))
            case "form", _ if self.ups and game is UP:
                return Sum(ups=sign)
            case "board", _ if self.arithmetic:
                return NOTHING.plus(self._split(*position_of(game)), sign)
            case "call", _:
                body = self._theory.simplify(self._theory.definitions.unfold(game))
                if body.op != "form":
                    return self._flatten(body, sign)
        if sign < 0 and not self.arithmetic:
            game, sign = make("negative", game), 1
        return alone(self._atom(None, game, False), sign)

    def _split(self, ruleset: Ruleset[Any], position: Any) -> Sum:
        parts = [self._part(ruleset, part) for part in ruleset.parts(position)]
        return reduce(Sum.plus, parts) if parts else NOTHING

    def _standard(self, ruleset: Ruleset[Any], part: Any) -> Sum:
        position, sign = ruleset.standard(part)
        return alone(self._atom(ruleset, position, sign == 0), sign)

    def _options(self, atom: Atom, player: int) -> Sequence[Any]:
        return (atom.ruleset or self._theory.evaluator).options(atom.position, player)

    def _option(self, atom: Atom, player: int, index: int) -> Sum:
        option = self.options(atom, player)[index]
        return self._split(atom.ruleset, option) if atom.ruleset else self._flatten(option, 1)

    def moves(self, position: Sum, player: int) -> list[Move]:
        """The player's moves in the atoms. In −A they are the opponent's moves in A."""
        found = []
        for atom, count in position.summands():
            sign, mover = (1, player) if count > 0 else (-1, 1 - player)
            found += [(atom, sign, mover, i) for i in range(len(self.options(atom, mover)))]
        return found


def simple_moves(position: Sum, player: int) -> Iterator[Sum]:
    """The player's moves in the ups, the nimber and the number."""
    number, ups, nimber, atoms = position
    if ups:
        # ↑ is {0 | *}: its owner moves to 0, and the opponent to *.
        owner = LEFT if ups > 0 else RIGHT
        yield Sum(number, ups - (1 if ups > 0 else -1), nimber ^ (player != owner), atoms)
    for smaller in range(nimber):
        yield Sum(number, ups, smaller, atoms)
    option = dyadic.left_option(number) if player == LEFT else dyadic.right_option(number)
    if option is not None:
        yield Sum(option, ups, nimber, atoms)
