"""Following a certificate's rows: a table's at particular values, or a finite strategy's."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any

from cgtproof.engine import Calculator, Point, at
from cgtproof.explain.strategies import AnnotatedRows
from cgtproof.explain.strategies.tables import TableReply, TableRow
from cgtproof.kernel.certificate import Certificate, Entry, Part
from cgtproof.kernel.checker import conjuncts
from cgtproof.kernel.polynomials import polynomial
from cgtproof.kernel.positions import Move
from cgtproof.kernel.smt import is_arithmetic
from cgtproof.kernel.sums import Sum
from cgtproof.kernel.terms import Term
from cgtproof.play.finite_strategy import FiniteFollower
from cgtproof.play.strategy import Change, Component, PlayedAnswer, RightMove
from cgtproof.play.words import ShapeReader

# A point in a form that can be a key.
_Values = tuple[tuple[Term, Any], ...]


class RowFollower:
    def __init__(self, certificate: Certificate, calculator: Calculator) -> None:
        self._calculator, self._theory = calculator, calculator.theory
        self.common = calculator.solver.values.generator
        self._rows = AnnotatedRows(self._theory, certificate.steps, self.common)
        if any(definition.word for definition in certificate.definitions):
            self.common = ShapeReader(self._theory)
        self._finite = FiniteFollower(self._rows, self.common)
        self._component: Callable[[int, TableRow, _Values], Component] = cache(self._new_component)

    def follow(self, parts: Sequence[Part], point: Point, row: int | None = None) -> PlayedAnswer:
        """The components of a sum of rows. If Left is first in one, she has made that move."""
        answer = PlayedAnswer(Change(), Counter(), row)
        for part in parts:
            values = {x: self._value(term, point) for x, term in part.values}
            inner = self._start(part.row, {**point, **values})
            move = inner.move if self._rows[part.row].first else answer.move
            credited = inner.row if answer.row is None else answer.row
            answer = PlayedAnswer(move, answer.components + inner.components, credited)
        return answer

    def covers(self, entry: Entry, point: Point) -> bool:
        """Whether the rows that are cited for a comparison show it at this point."""
        return bool(self._value(self._rows.scope(entry), point))

    def _start(self, number: int, point: Point) -> PlayedAnswer:
        if not isinstance(row := self._rows[number], TableRow):
            return self._finite.start(number)
        point = {x: point.get(x, 0) for x in sorted(row.guard.free | row.game.free)}
        if row.first:
            reply = self._reply(row, point)
            answer = self.follow(reply.targets, point, number)
            if reply.move.kind == "unfold":
                return answer
            return PlayedAnswer(self._change(row, reply.move, point), answer.components, number)
        for index, move in enumerate(row.moves):
            if move.kind == "unfold" and self._value(move.guard, point):
                return self._answer(number, row, index, point)
        return PlayedAnswer(
            Change(), Counter([self._component(number, row, tuple(point.items()))]), number
        )

    def _new_component(self, number: int, row: TableRow, values: _Values) -> Component:
        point = dict(values)
        return Component(self._read(row.game, point), partial(self._lines, number, row, point))

    def _lines(self, number: int, row: TableRow, start: Point) -> Iterator[RightMove]:
        for index, move in enumerate(row.moves):
            for point in self._choices(move, move.variables, start):
                answer = partial(self._answer, number, row, index, point)
                yield RightMove(self._change(row, move, point), answer)

    def _answer(self, number: int, row: TableRow, index: int, point: Point) -> PlayedAnswer:
        return self.follow(self._reply(row, point, index).targets, point, number)

    def _choices(self, move: Move, open_: Sequence[Term], point: Point) -> Iterator[Point]:
        """The point, with each choice from a run of options, wherever the move can be made."""
        if not open_:
            yield from [point] * bool(self._value(move.guard, point))
            return
        k, *others = open_
        bounds: dict[Any, list[Any]] = defaultdict(list)
        for claim in filter(is_arithmetic, conjuncts(move.guard)):
            p = polynomial(claim.args[0])
            is_linear = all(m is k or k not in m.free for m in p)
            if claim.op == "<=" and is_linear and claim.free.isdisjoint(others):
                bounds[p.get(k)].append(self._value(claim.args[0], {**point, k: 0}))
        for value in range(max(bounds[-1]) // 1, -max(bounds[1]) // 1 + 1):
            yield from self._choices(move, others, {**point, k: value})

    def _reply(self, row: TableRow, point: Point, index: int | None = None) -> TableReply:
        """One that works here. The kernel has shown that there is one."""
        replies = [reply for reply in row.replies if index in (None, reply.index_of_move)]
        return next(reply for reply in replies if self._value(reply.makes_progress(), point))

    def _change(self, row: TableRow, move: Move, point: Point) -> Change:
        before, after = (self._read(game, point) for game in (row.game, move.after.term()))
        return Change(after.plus(before, -1))

    def _read(self, game: Term, point: Point) -> Sum:
        return self.common.position(at(game, _filled(game, point)))

    def _value(self, term: Term, point: Point) -> Any:
        return self._calculator.value(self._theory.simplify(term), _filled(term, point))


def _filled(term: Term, point: Point) -> Point:
    """A variable that has no value here is one that makes no difference."""
    return {x: point.get(x, 0) for x in term.free}
