"""The cases of a finite strategy, found by replaying the kernel's check of it."""

from collections.abc import Iterator
from typing import NamedTuple

from cgtproof.kernel.certificate import Play
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.strategies import Winnings
from cgtproof.kernel.sums import NOTHING, Atom, Move, Referee, Sum, alone, at_least, simple_moves
from cgtproof.kernel.terms import Term, literal
from cgtproof.views.cases import Case, Line, Ply, Reference
from cgtproof.views.tidy import Tidier


class _Turn(NamedTuple):
    """A move from `summand` to `option`. `after` has the `replaced` rows' values put in."""

    summand: Sum
    option: Sum
    after: Sum
    replaced: tuple[int, ...] = ()


class _Line(NamedTuple):
    right: _Turn | None
    left: _Turn | None
    end: Sum
    won: Sum  # the earlier position that covers the end


class FiniteCases:
    """For an accepted strategy, which has these rows, by number."""

    def __init__(self, rows: dict[int, Play], referee: Referee, tidy: Tidier) -> None:
        self._rows, self._referee, self._tidy = rows, referee, tidy
        self._winnings = Winnings(referee)
        self._numbers: dict[Sum, int] = {}
        self._replacing: dict[tuple[Atom, int], int] = {}
        self._lines: dict[int, tuple[tuple[int, ...], list[_Line]]] = {}
        # What a row rests on depends on which rows came before it, so all are read in order.
        for number, row in rows.items():
            written = referee.position(row.game)
            position = self._winnings.lowered(written)
            self._lines[number] = self._replaced(written), list(self._read(position, row))
            self._winnings.take(row)
            if not row.first and position != NOTHING:
                self._numbers.setdefault(position, number)
            if row.replaces is not None:
                self._replacing[next(iter(referee.position(row.replaces).atoms))] = number

    def _read(self, position: Sum, row: Play) -> Iterator[_Line]:
        if won := self._winnings.covering(position, row.first):
            yield _Line(None, None, position, won)
            return
        turns = [None] if row.first else list(self._right_turns(position))
        for index, right in enumerate(turns):
            after = right.after if right else position
            tries = row.replies[index : index + 1]
            if not (landing := self._winnings.landing(after, tries)):
                raise ValueError("the strategy has not been verified")
            move, won = landing
            left = self._turn(after, move) if move else _simple_answer(after, won)
            yield _Line(right, left, left.after if left else after, won)

    def _right_turns(self, position: Sum) -> Iterator[_Turn]:
        yield from (self._turn(position, move) for move in self._referee.moves(position, RIGHT))
        yield from (_simple_turn(position, after) for after in simple_moves(position, RIGHT))

    def _turn(self, position: Sum, move: Move) -> _Turn:
        atom, sign, mover, index = move
        option = NOTHING.plus(self._referee.option(atom, mover, index), sign)
        after = self._winnings.after(position, move)
        return _Turn(alone(atom, sign), option, after, self._replaced(option))

    def _replaced(self, position: Sum) -> tuple[int, ...]:
        signed = [(atom, 1 if count > 0 else -1) for atom, count in position.summands()]
        return tuple(self._replacing[atom] for atom in signed if atom in self._replacing)

    def successors(self, number: int) -> list[int]:
        """The rows that a row rests on. No term is built, so this is cheap."""
        replaced, lines = self._lines[number]
        rows = list(replaced)
        for line in lines:
            rows += [row for turn in (line.right, line.left) if turn for row in turn.replaced]
            rows += [self._numbers[line.won]] if line.won != NOTHING else []
        return rows

    def case(self, number: int) -> Case:
        row, (replaced, lines) = self._rows[number], self._lines[number]
        # The referee tells −1 from the negative of 1, but a reader sees one move.
        told = {line.right: line for line in map(self._told, lines)}
        game = self._term(self._referee.position(row.game))
        return Case(game, row.first, tuple(told.values()), replaced=tuple(map(Reference, replaced)))

    def _told(self, line: _Line) -> Line:
        ends_in = (Reference(self._numbers[line.won]),) if line.won != NOTHING else ()
        spare = line.end.plus(line.won, -1)
        return Line(ends_in, self._spare(spare), self._ply(line.right), self._ply(line.left))

    def _spare(self, spare: Sum) -> Term:
        return self._term(spare) if spare.ups or spare.nimber else literal(spare.number)

    def _ply(self, turn: _Turn | None) -> Ply | None:
        if turn is None:
            return None
        summand, option, after = map(self._term, turn[:3])
        return Ply(summand, option, after, tuple(map(Reference, turn.replaced)))

    def _term(self, position: Sum) -> Term:
        return self._tidy.game(position.term())


def _simple_answer(position: Sum, won: Sum) -> _Turn | None:
    """Left's move in the number, ups or nimber, unless a number to spare says enough."""
    spare = position.plus(won, -1)
    if not position.atoms and not spare.ups and not spare.nimber:
        return None
    after = next((a for a in simple_moves(position, LEFT) if at_least(a, won)), None)
    return after and _simple_turn(position, after)


def _simple_turn(position: Sum, after: Sum) -> _Turn:
    if position.number != after.number:
        return _Turn(Sum(position.number), Sum(after.number), after)
    if position.ups == after.ups:
        return _Turn(Sum(nimber=position.nimber), Sum(nimber=after.nimber), after)
    star = position.nimber ^ after.nimber
    return _Turn(Sum(ups=position.ups - after.ups), Sum(nimber=star), after)
