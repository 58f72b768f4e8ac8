"""The inequalities that the rest of a termination measure must satisfy for one rule.

The kernel asks that a rule with an empty run lowers the measure, and that a longer run does no
worse. In dictionary order, the next pagoda matters only where all before it give a tie.
"""

from collections.abc import Mapping
from typing import NamedTuple

from cgtproof.kernel.rewrites import Shape, Square, Vector

Weights = Mapping[str, int]
# A sum with a summand for each square: a factor, times the weight of the worst of some cells.
Rise = list[tuple[int, str]]


class Constraint(NamedTuple):
    shape: Shape  # in each choice, only the cells that tie for the worst so far
    must_fall: bool
    run_is_tied: bool

    @property
    def size(self) -> int:
        """Meeting part of a constraint makes this smaller."""
        choices = sum(len(square.cells) - 1 for square in self.shape.reads if square.cells)
        return self.must_fall + self.run_is_tied + choices


class Inequalities:
    """A constraint as conditions on the weights of a pagoda whose growth is given."""

    def __init__(self, constraint: Constraint, growth: Vector) -> None:
        self.constraint, self._growth = constraint, growth
        shape = constraint.shape
        # Every exponent is raised by this much, which keeps the factors whole.
        reach = max(abs(s.row) + abs(s.column) for s in shape.repeated(shape.reads, 1))
        self._lift = (reach + sum(map(abs, shape.period + shape.shift))) * max(map(abs, growth))
        self.none, self.one = self._rise(0), self._rise(1)
        self.cells = {cell for _, cells in self.one for cell in cells}

    def _scale(self, row: int, column: int) -> int:
        return 1 << self._lift + self._growth[0] * row + self._growth[1] * column

    def factor(self, read: Square) -> int:
        down, across = self.constraint.shape.shift
        gained = self._scale(read.row + down, read.column + across) if read.kept else 0
        return gained - self._scale(read.row, read.column)

    def _rise(self, copies: int) -> Rise:
        shape = self.constraint.shape
        reads, writes = (sorted(shape.repeated(s, copies)) for s in (shape.reads, shape.writes))
        rise = [(self.factor(square), square.cells) for square in reads if square.cells]
        return rise + [(self._scale(square.row, square.column), square.cells) for square in writes]

    def left_by(self, weights: Weights) -> Constraint | None:
        """What is still unmet after a pagoda with these weights, or None if they break it."""
        shape, must_fall, run_is_tied = self.constraint
        none = _total(self.none, weights)
        if must_fall and none > 0:
            return None
        step = _total(self.one, weights) - none if run_is_tied else 0
        if step > 0:
            return None
        reads = frozenset(self._narrowed(square, weights) for square in shape.reads)
        must_fall, run_is_tied = must_fall and not none, run_is_tied and not step
        return Constraint(shape._replace(reads=reads), must_fall, run_is_tied)

    def _narrowed(self, square: Square, weights: Weights) -> Square:
        if len(square.cells) < 2:
            return square
        changes = {cell: self.factor(square) * weights.get(cell, 0) for cell in square.cells}
        worst = max(changes.values())
        return square._replace(cells="".join(c for c in changes if changes[c] == worst))


def _total(rise: Rise, weights: Weights) -> int:
    return sum([max([factor * weights.get(c, 0) for c in cells]) for factor, cells in rise])


def remaining(systems: list[Inequalities], weights: Weights) -> list[Constraint] | None:
    """The constraints that these weights leave open, or None if they break one."""
    unmet = []
    for system in systems:
        rest = system.constraint if system.cells.isdisjoint(weights) else system.left_by(weights)
        if rest is None:
            return None
        if rest.must_fall or rest.run_is_tied:
            unmet.append(rest)
    return unmet
