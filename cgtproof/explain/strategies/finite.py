"""A finite strategy with its moves spelt out, found by replaying the kernel's check of it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from cgtproof.kernel.certificate import Play
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.strategies import WonPositions
from cgtproof.kernel.sums import (
    NOTHING,
    Atom,
    Move,
    MoveGenerator,
    Sum,
    alone,
    at_least,
    simple_moves,
)
from cgtproof.kernel.terms import Term

# Rows by which summands give way to their values, each with the number of copies.
Replaced = tuple[tuple[int, int], ...]


class SumMove(NamedTuple):
    """A move from `summand` to `option`. `after` has the `replaced` rows' values put in."""

    summand: Sum
    option: Sum
    after: Sum
    replaced: Replaced = ()
    board: str | None = None  # the option's text, before it is split, if the summand is a board


class Exchange(NamedTuple):
    """Right's move and Left's answer, either of which may be missing, and where they end.

    The end is the position of an earlier `row`, or else 0, with something to `spare`.
    """

    right: SumMove | None
    left: SumMove | None
    row: int | None
    spare: Sum


class FiniteRow(NamedTuple):
    """Left wins `game`, moving `first` or else second. Sums compare only within one `generator`."""

    game: Term
    first: bool
    generator: MoveGenerator
    written: Sum
    position: Sum  # with the `replaced` rows' values put in
    replaced: Replaced
    is_covered: bool  # whether an earlier row wins it with no more play
    exchanges: list[Exchange]


class _VerifiedWinnings(WonPositions):
    """Takes rows without trying Right's moves, which the kernel has done."""

    def take(self, row: Play) -> bool:
        return super().take(row if row.first else replace(row, replies=()))

    def after_right(self, position: Sum) -> list[Sum]:
        return []


class Replay:
    """For an accepted strategy, which has these rows, by number."""

    def __init__(self, plays: Mapping[int, Play], generator: MoveGenerator) -> None:
        self.generator, self._won_positions = generator, _VerifiedWinnings(generator)
        self.rows: dict[int, FiniteRow] = {}
        self._numbers: dict[Sum, int] = {}
        self._replacing: dict[tuple[Atom, int], int] = {}
        # What a row rests on depends on which rows came before it, so all are read in order.
        for number, play in plays.items():
            row = self.rows[number] = self._read(play)
            self._won_positions.take(play)
            if not play.first and not row.is_covered:
                self._numbers[row.position] = number
            if play.replaces is not None:
                self._replacing[next(iter(generator.position(play.replaces).atoms))] = number

    def _read(self, play: Play) -> FiniteRow:
        written = self.generator.position(play.game)
        position = self._won_positions.lowered(written)
        won = self._won_positions.covering(position, play.first)
        if won and not play.first:
            exchanges = [self._ending(None, None, position, won)]
        else:
            moves = [None] if play.first else list(self._right_moves(position))
            hints = [play.replies[index : index + 1] for index in range(len(moves))]
            exchanges = [self._exchange(position, *p) for p in zip(moves, hints, strict=True)]
        claim = play.game, play.first, self.generator, written
        return FiniteRow(*claim, position, self._replaced(written), bool(won), exchanges)

    def _exchange(
        self, start: Sum, right: SumMove | None, hint: tuple[int | None, ...]
    ) -> Exchange:
        position = right.after if right else start
        if not (landing := self._won_positions.landing(position, hint)):
            raise ValueError("the strategy has not been verified")
        move, won = landing
        left = self._move(position, move) if move else _simple_answer(position, won)
        return self._ending(right, left, left.after if left else position, won)

    def _ending(self, right: SumMove | None, left: SumMove | None, end: Sum, won: Sum) -> Exchange:
        return Exchange(right, left, self._numbers.get(won), end.plus(won, -1))

    def _right_moves(self, position: Sum) -> Iterator[SumMove]:
        yield from (self._move(position, move) for move in self.generator.moves(position, RIGHT))
        yield from (_simple_move(position, after) for after in simple_moves(position, RIGHT))

    def _move(self, position: Sum, move: Move) -> SumMove:
        atom, sign, mover, index = move
        option = NOTHING.plus(self.generator.option(atom, mover, index), sign)
        after = self._won_positions.after(position, move)
        board = self.generator.options(atom, mover)[index] if atom.ruleset else None
        return SumMove(alone(atom, sign), option, after, self._replaced(option), board)

    def _replaced(self, position: Sum) -> Replaced:
        signed = [((atom, 1 if k > 0 else -1), abs(k)) for atom, k in position.summands()]
        return tuple((self._replacing[atom], k) for atom, k in signed if atom in self._replacing)


def _simple_answer(position: Sum, won: Sum) -> SumMove | None:
    """Left's move in the number, ups or nimber, unless a number to spare says enough."""
    spare = position.plus(won, -1)
    if not position.atoms and not spare.ups and not spare.nimber:
        return None
    after = next((a for a in simple_moves(position, LEFT) if at_least(a, won)), None)
    return after and _simple_move(position, after)


def _simple_move(position: Sum, after: Sum) -> SumMove:
    if position.number != after.number:
        return SumMove(Sum(position.number), Sum(after.number), after)
    if position.ups == after.ups:
        return SumMove(Sum(nimber=position.nimber), Sum(nimber=after.nimber), after)
    star = position.nimber ^ after.nimber
    return SumMove(Sum(ups=position.ups - after.ups), Sum(nimber=star), after)
