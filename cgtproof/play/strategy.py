"""Rows of a certificate, at particular values, as strategies that can be followed.

Every position here is a `Sum` in one move generator's reading, which adds up all that can be added.
So rows of different steps, and real positions, can be subtracted from each other.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from cgtproof.kernel.sums import NOTHING, Sum


class Change(NamedTuple):
    """What a move adds to a position. `summand` only tells apart moves that add the same."""

    delta: Sum = NOTHING
    summand: Sum = NOTHING


class Component:
    """A game that Left wins moving second, with her answer to each of Right's moves."""

    def __init__(self, position: Sum, lines: Callable[[], Iterable["RightMove"]]) -> None:
        self.position, self._lines = position, lines

    @cached_property
    def lines(self) -> Sequence["RightMove"]:
        return list(self._lines())


Components = Counter[Component]


class PlayedAnswer(NamedTuple):
    """Left's move, and the components that are then left. A number to spare needs none."""

    move: Change
    components: Components
    # The certificate's row that gives the answer; None if the engine does.
    row: int | None


class RightMove(NamedTuple):
    change: Change
    answer: Callable[[], PlayedAnswer]


def total(components: Components) -> Sum:
    position = NOTHING
    for component, copies in components.items():
        position = position.plus(component.position, copies)
    return position
