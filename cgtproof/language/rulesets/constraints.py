"""What a measure still owes a rule, once its first few pagodas are chosen.

The kernel asks that a rule with an empty run lowers the measure, and that a longer run does no
worse. In dictionary order, the next pagoda matters only where all before it give a tie.
"""

from collections.abc import Mapping
from typing import NamedTuple

from cgtproof.kernel.rulesets import Shape, Spot, Vector

Weights = Mapping[str, int]
# A sum with a summand for each spot: a factor, times the weight of the worst of some cells.
Rise = list[tuple[int, str]]


class Duty(NamedTuple):
    shape: Shape  # in each choice, only the cells that tie for the worst so far
    must_fall: bool
    run_is_tied: bool

    @property
    def size(self) -> int:
        """Meeting part of a duty makes this smaller."""
        choices = sum(len(spot.cells) - 1 for spot in self.shape.reads if spot.cells)
        return self.must_fall + self.run_is_tied + choices


class Demand:
    """A duty as conditions on the weights of a pagoda whose growth is given."""

    def __init__(self, duty: Duty, growth: Vector) -> None:
        self.duty, self._growth = duty, growth
        shape = duty.shape
        # Every exponent is raised by this much, which keeps the factors whole.
        reach = max(abs(s.row) + abs(s.column) for s in shape.repeated(shape.reads, 1))
        self._lift = (reach + sum(map(abs, shape.period + shape.shift))) * max(map(abs, growth))
        self.none, self.one = self._rise(0), self._rise(1)
        self.cells = {cell for _, cells in self.one for cell in cells}

    def _scale(self, row: int, column: int) -> int:
        return 1 << self._lift + self._growth[0] * row + self._growth[1] * column

    def factor(self, read: Spot) -> int:
        down, across = self.duty.shape.shift
        gained = self._scale(read.row + down, read.column + across) if read.kept else 0
        return gained - self._scale(read.row, read.column)

    def _rise(self, copies: int) -> Rise:
        shape = self.duty.shape
        reads, writes = (sorted(shape.repeated(s, copies)) for s in (shape.reads, shape.writes))
        rise = [(self.factor(spot), spot.cells) for spot in reads if spot.cells]
        return rise + [(self._scale(spot.row, spot.column), spot.cells) for spot in writes]

    def left_by(self, weights: Weights) -> Duty | None:
        """What is still owed after a pagoda with these weights, or None if it breaks the duty."""
        shape, must_fall, run_is_tied = self.duty
        none = _total(self.none, weights)
        if must_fall and none > 0:
            return None
        step = _total(self.one, weights) - none if run_is_tied else 0
        if step > 0:
            return None
        reads = frozenset(self._narrowed(spot, weights) for spot in shape.reads)
        return Duty(shape._replace(reads=reads), must_fall and not none, run_is_tied and not step)

    def _narrowed(self, spot: Spot, weights: Weights) -> Spot:
        if len(spot.cells) < 2:
            return spot
        changes = {cell: self.factor(spot) * weights.get(cell, 0) for cell in spot.cells}
        worst = max(changes.values())
        return spot._replace(cells="".join(c for c in changes if changes[c] == worst))


def _total(rise: Rise, weights: Weights) -> int:
    return sum([max([factor * weights.get(c, 0) for c in cells]) for factor, cells in rise])


def remaining(demands: list[Demand], weights: Weights) -> list[Duty] | None:
    """The duties that these weights leave open, or None if they break one."""
    duties = []
    for demand in demands:
        duty = demand.duty if demand.cells.isdisjoint(weights) else demand.left_by(weights)
        if duty is None:
            return None
        if duty.must_fall or duty.run_is_tied:
            duties.append(duty)
    return duties
