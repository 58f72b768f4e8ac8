"""Finite strategies: closed positions, checked by generating their moves. No solver is asked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, reduce
from typing import NamedTuple

from cgtproof.kernel import dyadic
from cgtproof.kernel.build import ZERO_GAME, multiple, num
from cgtproof.kernel.certificate import Play, Row, Strategy
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.errors import require
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.terms import GAME, Term, literal, make
from cgtproof.kernel.theory import Theory


class Sum(NamedTuple):
    """A closed position: a number, a nimber, and how many copies there are of each atom."""

    number: Dyadic = 0
    nimber: int = 0
    atoms: frozenset[tuple[Term, int]] = frozenset()

    def plus(self, other: "Sum", copies: int = 1) -> "Sum":
        atoms = dict(self.atoms)
        for atom, count in other.atoms:
            atoms[atom] = atoms.get(atom, 0) + copies * count
        return Sum(
            self.number + copies * other.number,
            self.nimber ^ (other.nimber if copies % 2 else 0),
            frozenset(item for item in atoms.items() if item[1]),
        )

    def term(self) -> Term:
        summands = [multiple(literal(count), atom) for atom, count in sorted(self.atoms)]
        summands += [make("nim", literal(self.nimber))] if self.nimber else []
        summands += [num(literal(self.number))] if self.number else []
        return reduce(lambda g, h: make("sum", g, h), summands) if summands else ZERO_GAME


class Referee:
    """Reads closed games as positions, and lists their moves.

    Without `arithmetic`, numbers and nimbers are atoms like any other, and −G is an atom apart
    from G, so that nothing is ever added up or cancelled.
    """

    def __init__(self, theory: Theory, arithmetic: bool) -> None:
        self._theory, self.arithmetic = theory, arithmetic
        self._flatten: Callable[[Term, int], Sum] = cache(self._signed)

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
                return Sum().plus(
                    self._flatten(g, sign if n.value > 0 else -sign), abs(int(n.value))
                )
            case "num", (x,) if self.arithmetic or x.value == 0:
                return Sum(number=sign * x.value)
            case "nim", (n,) if self.arithmetic or n.value <= 0:
                return Sum(nimber=max(0, int(n.value)))
            case "call", _:
                body = self._theory.simplify(self._theory.definitions.unfold(game))
                if body.op != "form":
                    return self._flatten(body, sign)
        if sign < 0 and not self.arithmetic:
            game, sign = make("negative", game), 1
        return Sum(atoms=frozenset([(game, sign)]))

    def moves(self, position: Sum, player: int) -> Iterator[Sum]:
        for atom, count in sorted(position.atoms):
            sign = 1 if count > 0 else -1
            rest = position.plus(Sum(atoms=frozenset([(atom, sign)])), -1)
            for option in self._theory.evaluator.options(atom, player if sign > 0 else 1 - player):
                yield rest.plus(self._flatten(option, sign))
        option_of = dyadic.left_option if player == LEFT else dyadic.right_option
        if (number := option_of(position.number)) is not None:
            yield position._replace(number=number)
        for nimber in range(position.nimber):
            yield position._replace(nimber=nimber)


def sign_decides(position: Sum, first: bool) -> bool:
    """Whether the position is a bare number that Left wins."""
    bare = not position.atoms and not position.nimber
    return bare and (position.number > 0 if first else position.number >= 0)


def check_strategy(strategy: Strategy, referee: Referee, earlier: Sequence[Play | Row]) -> None:
    rows = list(earlier)
    won: set[tuple[Sum, bool]] = set()

    def is_won(position: Sum, first: bool) -> bool:
        return (position, first) in won or sign_decides(position, first)

    for row in strategy.rows:
        position = referee.position(row.game)
        if row.parts:
            require(all(part in range(len(rows)) for part in row.parts), "a part is not yet won")
            valid = _adds_up(position, row.first, [rows[part] for part in row.parts], referee)
        elif row.first:
            valid = any(is_won(move, False) for move in referee.moves(position, LEFT))
        else:
            valid = all(is_won(move, True) for move in referee.moves(position, RIGHT))
        require(valid or sign_decides(position, row.first), f"row {len(rows)} is not won")
        won.add((position, row.first))
        rows.append(row)


def _adds_up(position: Sum, first: bool, parts: Iterable[Play | Row], referee: Referee) -> bool:
    """A sum of games ≥ 0 is ≥ 0; with exactly one summand ⧐ 0, it is ⧐ 0."""
    require(referee.arithmetic, "a strategy of moves alone cannot add rows")
    firsts = 0
    for part in parts:
        require(isinstance(part, Play), "a finite strategy can add only closed rows")
        position = position.plus(referee.position(part.game), -1)
        firsts += part.first
    return firsts <= first and sign_decides(position, first and not firsts)
