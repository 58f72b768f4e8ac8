"""The hands of a finite strategy."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial

from cgtproof.explain.replay import Exchange, Replay, Turn
from cgtproof.kernel.sums import NOTHING, MoveGenerator, Sum
from cgtproof.play.strategy import Answer, Change, Hand, Hands, Line


class FiniteHands:
    """If `is_certified` is false, the engine made the strategy, and its rows are no one's cases."""

    def __init__(self, replay: Replay, common: MoveGenerator, is_certified: bool = True) -> None:
        self._replay, self._common, self._is_certified = replay, common, is_certified
        self._hand: Callable[[int], Hand] = cache(self._played)

    def start(self, row: int) -> Answer:
        """What Left holds at the start of a row; after her move, if she is first."""
        reading = self._replay.rows[row]
        values = self._values(reading.replaced)
        if reading.first or reading.is_covered:
            answer = self._answer(row, reading.exchanges[0])
            return answer._replace(hands=answer.hands + values)
        return Answer(Change(), Counter([self._hand(row)]) + values, self._label(row))

    def _played(self, row: int) -> Hand:
        return Hand(self._read(self._replay.rows[row].position), partial(self._lines, row))

    def _lines(self, row: int) -> Iterator[Line]:
        for exchange in self._replay.rows[row].exchanges:
            yield Line(self._change(exchange.right), partial(self._answer, row, exchange))

    def _answer(self, row: int, exchange: Exchange) -> Answer:
        hands = Counter([self._hand(exchange.row)] if exchange.row is not None else [])
        for turn in filter(None, (exchange.right, exchange.left)):
            hands += self._values(turn.replaced)
        return Answer(self._change(exchange.left), hands, self._label(row))

    def _values(self, replaced: tuple[tuple[int, int], ...]) -> Hands:
        """A summand that gives way to its value leaves a hand: the summand less the value."""
        hands: Hands = Counter()
        for row, copies in replaced:
            hands += Counter({hand: k * copies for hand, k in self.start(row).hands.items()})
        return hands

    def _change(self, turn: Turn | None) -> Change:
        if turn is None:
            return Change()
        summand = self._read(turn.summand)
        return Change(self._read(turn.option).plus(summand, -1), summand)

    def _read(self, position: Sum) -> Sum:
        if self._replay.generator is self._common or position == NOTHING:
            return position
        return self._common.position(position.term())

    def _label(self, row: int) -> int | None:
        return row if self._is_certified else None
