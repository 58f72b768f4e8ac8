"""The hands of a whole certificate: its tables' rows at particular values, and its strategies'."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any, cast

from cgtproof.engine import Calculator, Point, at
from cgtproof.explain.replay import Replay
from cgtproof.kernel.certificate import Certificate, Deduction, Part, Play, Reply, Row, Strategy
from cgtproof.kernel.checker import conjuncts
from cgtproof.kernel.polynomials import polynomial
from cgtproof.kernel.positions import Move, Position
from cgtproof.kernel.smt import is_arithmetic
from cgtproof.kernel.sums import MoveGenerator, Sum
from cgtproof.kernel.tables import Landings, chosen, moves_of
from cgtproof.kernel.terms import Term
from cgtproof.play.finite_strategy import FiniteHands
from cgtproof.play.strategy import Answer, Change, Hand, Line

# A point in a form that can be a key.
_Values = tuple[tuple[Term, Any], ...]


class Rows:
    def __init__(self, certificate: Certificate, calculator: Calculator) -> None:
        self._calculator, self._theory = calculator, calculator.theory
        self.common = calculator.solver.values.generator
        self._rows: list[Play | Row] = []
        # For each row: its step, and the number of that step's first row.
        self._steps: list[tuple[Any, int]] = []
        for step in certificate.steps:
            if not isinstance(step, Deduction):
                self._steps += [(step, len(self._rows))] * len(step.rows)
                self._rows += step.rows
        self._finite: Callable[[int], FiniteHands] = cache(self._replayed)
        self._moves: Callable[[int], list[Move]] = cache(self._moves_of)
        self._hand: Callable[[int, _Values], Hand] = cache(self._new_hand)
        self._condition: Callable[[int, Reply], Term] = cache(self._condition_of)

    def follow(self, parts: Sequence[Part], point: Point, row: int | None = None) -> Answer:
        """What Left holds in a sum of rows. If one is hers to move in, she has made that move."""
        answer = Answer(Change(), Counter(), row)
        for part in parts:
            values = {x: self._value(term, point) for x, term in part.values}
            inner = self._start(part.row, {**point, **values})
            move = inner.move if self._rows[part.row].first else answer.move
            credited = inner.row if answer.row is None else answer.row
            answer = Answer(move, answer.hands + inner.hands, credited)
        return answer

    def lands(self, position: Position, first: bool, parts: Sequence[Part], point: Point) -> bool:
        landings = Landings(self._theory, self._rows, settled=len(self._rows))
        return bool(self._value(landings.lands(position, first, parts), point))

    def _start(self, number: int, point: Point) -> Answer:
        row = self._rows[number]
        if isinstance(row, Play):
            return self._finite(self._steps[number][1]).start(number)
        point = {x: point.get(x, 0) for x in sorted(row.guard.free | row.game.free)}
        moves = self._moves(number)
        if row.first:
            reply = self._reply(number, point)
            answer = self.follow(reply.parts, point, number)
            move = chosen(self._theory, moves[reply.move], reply.choice)
            if move.kind == "unfold":
                return answer
            return Answer(self._change(number, move, point), answer.hands, number)
        for index, move in enumerate(moves):
            if move.kind == "unfold" and self._value(move.guard, point):
                return self.follow(self._reply(number, point, index).parts, point, number)
        return Answer(Change(), Counter([self._hand(number, tuple(point.items()))]), number)

    def _new_hand(self, number: int, values: _Values) -> Hand:
        point = dict(values)
        return Hand(self._read(self._rows[number].game, point), partial(self._lines, number, point))

    def _lines(self, number: int, start: Point) -> Iterator[Line]:
        for index, move in enumerate(self._moves(number)):
            for point in self._choices(move, move.variables, start):
                answer = partial(self._answer, number, index, point)
                yield Line(self._change(number, move, point), answer)

    def _answer(self, number: int, index: int, point: Point) -> Answer:
        return self.follow(self._reply(number, point, index).parts, point, number)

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

    def _reply(self, number: int, point: Point, move: int | None = None) -> Reply:
        """One that works here. The kernel has shown that there is one."""
        replies = [r for r in self._table_row(number).replies if move in (None, r.move)]
        return next(r for r in replies if self._value(self._condition(number, r), point))

    def _condition_of(self, number: int, reply: Reply) -> Term:
        landings = Landings(self._theory, self._rows, settled=self._steps[number][1])
        works = landings.wins if self._rows[number].first else landings.answers
        return works(self._moves(number)[reply.move], reply)

    def _change(self, number: int, move: Move, point: Point) -> Change:
        before, after = (self._read(g, point) for g in (self._rows[number].game, move.after.term()))
        return Change(after.plus(before, -1))

    def _read(self, game: Term, point: Point) -> Sum:
        return self.common.position(at(game, _filled(game, point)))

    def _value(self, term: Term, point: Point) -> Any:
        return self._calculator.value(self._theory.simplify(term), _filled(term, point))

    def _table_row(self, number: int) -> Row:
        return cast(Row, self._rows[number])

    def _moves_of(self, number: int) -> list[Move]:
        return moves_of(self._theory, self._table_row(number))

    def _replayed(self, start: int) -> FiniteHands:
        step = self._steps[start][0]
        return FiniteHands(replay_of(step, start, self._calculator), self.common)


def replay_of(step: Strategy, start: int, calculator: Calculator) -> Replay:
    is_common = step.arithmetic and step.ups
    own = MoveGenerator(calculator.theory, step.arithmetic)
    generator = calculator.solver.values.generator if is_common else own
    return Replay(dict(enumerate(step.rows, start)), generator)


def _filled(term: Term, point: Point) -> Point:
    """A variable that has no value here is one that makes no difference."""
    return {x: point.get(x, 0) for x in term.free}
