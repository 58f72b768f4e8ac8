"""Winning strategies for closed positions. The engine says which moves win."""

from collections.abc import Iterable
from typing import NamedTuple

from cgtproof.engine import (
    Calculator,
    Game,
    OutOfWork,
    as_term,
    nus,
    spend,
    total_is_nonnegative,
)
from cgtproof.kernel.certificate import Play, Strategy
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.strategies import Referee, Sum, sign_decides
from cgtproof.kernel.terms import Term, subterms

# A closed comparison that needs at most this many positions is proved by moves alone.
SMALL = 150


class Win(NamedTuple):
    """Left wins this closed game, moving first or else second."""

    game: Term
    first: bool
    arithmetic: bool


class _Node(NamedTuple):
    position: Sum
    first: bool
    arithmetic: bool


class _Proof(NamedTuple):
    """The positions that a position's moves lead to; or, if `added`, that add up to it."""

    children: tuple[_Node, ...]
    added: bool = False


class _TooLarge(Exception):
    pass


class FiniteStrategies:
    def __init__(self, calculator: Calculator) -> None:
        self._calculator = calculator
        self._referees = {flag: Referee(calculator.theory, flag) for flag in (False, True)}
        self._proofs: dict[_Node, _Proof] = {}
        self._failed: dict[Win, float] = {}
        self._room = 0.0

    def by_moves_if_small(self, game: Term, first: bool, room: float) -> Win | None:
        numbers = [t.value for t in subterms(self._calculator.theory.simplify(game))]
        small = all(abs(x.numerator) <= SMALL and x.denominator <= 1 << 12 for x in numbers)
        win = self.find(Win(game, first, False), SMALL) if small else None
        return win or self.find(Win(game, first, True), room)

    def find(self, win: Win, room: float) -> Win | None:
        """`win`, which must be true, once it has a strategy of at most `room` new positions."""
        if self._failed.get(win, -1) >= room:
            return None
        self._room = room
        try:
            self._win(self._root(win))
        except (_TooLarge, OutOfWork):
            spend(0)  # an allowance that is still exhausted belongs to the caller
            self._failed[win] = room
            return None
        return win

    def _root(self, win: Win) -> _Node:
        return _Node(self._referees[win.arithmetic].position(win.game), win.first, win.arithmetic)

    def _win(self, node: _Node) -> None:
        if node in self._proofs or sign_decides(node.position, node.first):
            return
        self._room -= 1
        if self._room < 0:
            raise _TooLarge
        proof = self._by_values(node) or self._by_moves(node)
        for child in proof.children:
            self._win(child)
        self._proofs[node] = proof

    def _by_moves(self, node: _Node) -> _Proof:
        if node.position.nimber > self._room + len(self._proofs):
            raise _TooLarge
        referee = self._referees[node.arithmetic]
        moves = referee.moves(node.position, LEFT if node.first else RIGHT)
        children = [_Node(move, not node.first, node.arithmetic) for move in moves]
        spend(10 + 5 * len(children))
        if not node.first:
            return _Proof(tuple(children))
        for child in children:
            if child in self._proofs or sign_decides(child.position, False):
                return _Proof((child,))
        children.sort(key=lambda child: _size(child.position))
        return _Proof((next(c for c in children if total_is_nonnegative(self._games(c))),))

    def _games(self, node: _Node) -> list[Game]:
        number, nimber, atoms = node.position
        games = [count * self._calculator.value(atom) for atom, count in sorted(atoms)]
        return [*games, nus(number, 0, nimber)]

    def _by_values(self, node: _Node) -> _Proof | None:
        """Replace the calls in a sum of several by their values, so that each is played alone."""
        calls = sorted(item for item in node.position.atoms if item[0].op == "call")
        if not node.arithmetic or sum(abs(count) for _, count in calls) < 2:
            return None
        values = [self._calculator.value(atom) for atom, _ in calls]
        if len(calls) <= 2 and not all(value.nus for value in values):
            return None
        rest, parts = node.position, []
        for (atom, count), value in zip(calls, values, strict=True):
            gap = Sum(atoms=frozenset([(atom, 1)])).plus(
                self._referees[True].position(as_term(value)), -1
            )
            part = Sum().plus(gap, 1 if count > 0 else -1)
            rest = rest.plus(part, -abs(count))
            self._room -= abs(count)
            parts += [_Node(part, False, True)] * min(abs(count), 1_000_000)
        return _Proof((*parts, _Node(rest, node.first, True)), added=True)

    def steps(self, wins: Iterable[Win]) -> tuple[list[Strategy], dict[Win, int]]:
        """The strategies for `wins`, and the row of each."""
        steps, numbers, start = [], {}, 0
        wins = list(dict.fromkeys(wins))
        for arithmetic in (False, True):
            rows = _Rows(self._proofs, start)
            for win in wins:
                if win.arithmetic == arithmetic:
                    numbers[win] = rows.add(self._root(win), win.game)
            if rows.rows:
                steps.append(Strategy(tuple(rows.rows), arithmetic))
                start += len(rows.rows)
        return steps, numbers


class _Rows:
    """The rows that some positions need, each after those that it leads to."""

    def __init__(self, proofs: dict[_Node, _Proof], start: int) -> None:
        self._proofs, self._start = proofs, start
        self._numbers: dict[_Node, int] = {}
        self.rows: list[Play] = []

    def add(self, node: _Node, game: Term) -> int:
        """A row that is cited keeps its game as written, even if its position is there already."""
        proof = self._proofs.get(node, _Proof(()))
        children = [c for c in proof.children if c in self._proofs]
        for child in children:
            if child not in self._numbers:
                self.add(child, child.position.term())
        parts = tuple(self._numbers[child] for child in children) if proof.added else ()
        self.rows.append(Play(game, node.first, parts))
        self._numbers.setdefault(node, self._start + len(self.rows) - 1)
        return self._start + len(self.rows) - 1


def _size(position: Sum) -> tuple[int, int]:
    heights = sum(abs(count) * atom.order[0] for atom, count in position.atoms)
    return heights + position.nimber, position.number.denominator
