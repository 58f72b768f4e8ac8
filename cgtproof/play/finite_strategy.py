"""Following the rows of finite strategies."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial

from cgtproof.explain.strategies import AnnotatedRows
from cgtproof.explain.strategies.finite import Exchange, Replaced, SumMove
from cgtproof.kernel.sums import NOTHING, MoveGenerator, Sum
from cgtproof.play.strategy import Change, Component, Components, PlayedAnswer, RightMove


class FiniteFollower:
    """If `is_certified` is false, the engine made the strategy, and its rows have no cases."""

    def __init__(
        self, rows: AnnotatedRows, common: MoveGenerator, is_certified: bool = True
    ) -> None:
        self._row, self._common, self._is_certified = rows.finite, common, is_certified
        self._component: Callable[[int], Component] = cache(self._played)

    def start(self, row: int) -> PlayedAnswer:
        """The components at the start of a row; after Left's move, if she is first."""
        annotated = self._row(row)
        values = self._values(annotated.replaced)
        if annotated.first or annotated.is_covered:
            answer = self._answer(row, annotated.exchanges[0])
            return answer._replace(components=answer.components + values)
        return PlayedAnswer(Change(), Counter([self._component(row)]) + values, self._label(row))

    def _played(self, row: int) -> Component:
        return Component(self._read(row, self._row(row).position), partial(self._lines, row))

    def _lines(self, row: int) -> Iterator[RightMove]:
        for exchange in self._row(row).exchanges:
            yield RightMove(self._change(row, exchange.right), partial(self._answer, row, exchange))

    def _answer(self, row: int, exchange: Exchange) -> PlayedAnswer:
        components = Counter([self._component(exchange.row)] if exchange.row is not None else [])
        for move in filter(None, (exchange.right, exchange.left)):
            components += self._values(move.replaced)
        return PlayedAnswer(self._change(row, exchange.left), components, self._label(row))

    def _values(self, replaced: Replaced) -> Components:
        """A summand that gives way to its value leaves a component: the summand less the value."""
        components: Components = Counter()
        for row, copies in replaced:
            components += Counter(
                {component: k * copies for component, k in self.start(row).components.items()}
            )
        return components

    def _change(self, row: int, move: SumMove | None) -> Change:
        if move is None:
            return Change()
        summand = self._read(row, move.summand)
        return Change(self._read(row, move.option).plus(summand, -1), summand)

    def _read(self, row: int, position: Sum) -> Sum:
        if self._row(row).generator is self._common or position == NOTHING:
            return position
        return self._common.position(position.term())

    def _label(self, row: int) -> int | None:
        return row if self._is_certified else None
