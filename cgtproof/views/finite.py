"""The cases of a finite strategy, found by replaying the kernel's check of it."""

from collections.abc import Hashable, Iterable, Iterator
from functools import partial, reduce
from typing import NamedTuple

from msgspec.structs import replace

from cgtproof.kernel.build import ZERO_GAME, multiple
from cgtproof.kernel.certificate import Play
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.strategies import Winnings
from cgtproof.kernel.sums import NOTHING, Atom, Move, Referee, Sum, alone, at_least, simple_moves
from cgtproof.kernel.terms import Term, literal, make
from cgtproof.views.cases import Case, Line, Ply, Reference
from cgtproof.views.facing import Facing
from cgtproof.views.tidy import Tidier


class _Accepted(Winnings):
    """Takes rows without trying Right's moves, which the kernel has done."""

    def take(self, row: Play) -> bool:
        return super().take(row if row.first else replace(row, replies=()))

    def after_right(self, position: Sum) -> list[Sum]:
        return []


class _Turn(NamedTuple):
    """A move from `summand` to `option`. `after` has the `replaced` rows' values put in."""

    summand: Sum
    option: Sum
    after: Sum
    replaced: tuple[int, ...] = ()
    move: Move | None = None


class _Line(NamedTuple):
    right: _Turn | None
    left: _Turn | None
    end: Sum
    won: Sum  # the earlier position that covers the end


class FiniteCases:
    """For an accepted strategy, which has these rows, by number."""

    def __init__(self, rows: dict[int, Play], referee: Referee, tidy: Tidier) -> None:
        self._rows, self.referee, self._tidy = rows, referee, tidy
        self._winnings = _Accepted(referee)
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
        yield from (self._turn(position, move) for move in self.referee.moves(position, RIGHT))
        yield from (_simple_turn(position, after) for after in simple_moves(position, RIGHT))

    def _turn(self, position: Sum, move: Move) -> _Turn:
        atom, sign, mover, index = move
        option = NOTHING.plus(self.referee.option(atom, mover, index), sign)
        after = self._winnings.after(position, move)
        return _Turn(alone(atom, sign), option, after, self._replaced(option), move)

    def _replaced(self, position: Sum) -> tuple[int, ...]:
        signed = [(atom, 1 if count > 0 else -1) for atom, count in position.summands()]
        return tuple(self._replacing[atom] for atom in signed if atom in self._replacing)

    def key(self, number: int) -> Hashable:
        """Alike for rows that claim the same, of strategies with one referee."""
        row = self._rows[number]
        return self.referee, self.referee.position(row.game), row.first

    def is_nothing(self, number: int) -> bool:
        return self.referee.position(self._rows[number].game) == NOTHING

    def successors(self, number: int) -> list[int]:
        """The rows that a row rests on. No term is built, so this is cheap."""
        replaced, lines = self._lines[number]
        rows = list(replaced)
        for line in lines:
            rows += [row for turn in (line.right, line.left) if turn for row in turn.replaced]
            if line.won != NOTHING and not self._is_final(line):
                rows.append(self._numbers[line.won])
        return rows

    def _is_final(self, line: _Line) -> bool:
        """Whether Left's move leaves Right with none, which needs no case of its own."""
        is_exact = bool(line.left) and line.end == line.won != NOTHING
        return is_exact and not self._lines[self._numbers[line.won]][1]

    def case(self, number: int, in_view: Iterable[Term] = ()) -> Case:
        """Its boards face the way that they do in the last of the positions `in_view`."""
        row, (replaced, lines) = self._rows[number], self._lines[number]
        facing = reduce(Facing.seeing, in_view, Facing())
        # Moves with one result, as on a symmetric board, are told once.
        distinct: dict[Hashable, _Line] = {}
        for line in lines:
            distinct.setdefault(line.right and line.right[:2], line)
        # The referee tells −1 from the negative of 1, but a reader sees one move.
        told = {line.right: line for line in (self._told(d, facing) for d in distinct.values())}
        game = self._term(self.referee.position(row.game), facing)
        return Case(game, row.first, tuple(told.values()), replaced=tuple(map(Reference, replaced)))

    def _told(self, line: _Line, facing: Facing) -> Line:
        right, facing = self._ply(line.right, facing)
        left, facing = self._ply(line.left, facing)
        if left and self._is_final(line):
            return Line((), left.after, right, left, is_final=True)
        ends_in = (Reference(self._numbers[line.won]),) if line.won != NOTHING else ()
        return Line(ends_in, self._spare(line.end.plus(line.won, -1)), right, left)

    def _spare(self, spare: Sum) -> Term:
        return self._term(spare, Facing()) if spare.ups or spare.nimber else literal(spare.number)

    def _ply(self, turn: _Turn | None, facing: Facing) -> tuple[Ply | None, Facing]:
        """With the way that boards face after it."""
        if turn is None:
            return None, facing
        summand = self._term(turn.summand, facing)
        if turn.move and turn.move[0].text:
            # The whole board is shown, and not the standard parts into which it falls.
            atom, sign, mover, index = turn.move
            text = self.referee.options(atom, mover)[index]
            option = facing.shown(atom.game, atom.text, sign, text)
            facing = facing.seeing(option)
        else:
            option = self._term(turn.option, facing)
        after = self._term(turn.after, facing)
        return Ply(summand, option, after, tuple(map(Reference, turn.replaced))), facing

    def _term(self, position: Sum, facing: Facing) -> Term:
        boards = [(atom, count) for atom, count in position.summands() if atom.text]
        games = [
            multiple(literal(abs(n)), facing.shown(a.game, a.text, 1 if n > 0 else -1, a.text))
            for a, n in boards
        ]
        rest = position._replace(atoms=position.atoms.difference(boards))
        games += [rest.term()] if rest != NOTHING else []
        return self._tidy.game(reduce(partial(make, "sum"), games) if games else ZERO_GAME)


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
