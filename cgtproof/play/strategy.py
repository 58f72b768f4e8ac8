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


class Hand:
    """A game that Left wins moving second, with her answer to each of Right's moves."""

    def __init__(self, position: Sum, lines: Callable[[], Iterable["Line"]]) -> None:
        self.position, self._lines = position, lines

    @cached_property
    def lines(self) -> Sequence["Line"]:
        return list(self._lines())


Hands = Counter[Hand]


class Answer(NamedTuple):
    """Left's move, and the hands that she then holds. She may need none, having some to spare."""

    move: Change
    hands: Hands
    # The certificate's row that gives the answer; None if the engine does.
    row: int | None


class Line(NamedTuple):
    threat: Change
    answer: Callable[[], Answer]


def total(hands: Hands) -> Sum:
    position = NOTHING
    for hand, copies in hands.items():
        position = position.plus(hand.position, copies)
    return position
