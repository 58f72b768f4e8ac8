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

# Rows by which summands give way to their values, each with the number of copies.
Replaced = tuple[tuple[int, int], ...]


class Turn(NamedTuple):
    """A move from `summand` to `option`. `after` has the `replaced` rows' values put in."""

    summand: Sum
    option: Sum
    after: Sum
    replaced: Replaced = ()
    move: Move | None = None  # unless it is in the number, the ups or the nimber


class Exchange(NamedTuple):
    """Right's move and Left's answer, either of which may be missing, and where they end.

    The end is the position of an earlier `row`, or else 0, with something to `spare`.
    """

    right: Turn | None
    left: Turn | None
    row: int | None
    spare: Sum


class Reading(NamedTuple):
    """A row. Its `position` has the `replaced` rows' values put in."""

    position: Sum
    first: bool
    replaced: Replaced
    is_covered: bool
    exchanges: list[Exchange]


class _Accepted(WonPositions):
    """Takes rows without trying Right's moves, which the kernel has done."""

    def take(self, row: Play) -> bool:
        return super().take(row if row.first else replace(row, replies=()))

    def after_right(self, position: Sum) -> list[Sum]:
        return []


class Replay:
    """For an accepted strategy, which has these rows, by number."""

    def __init__(self, plays: Mapping[int, Play], generator: MoveGenerator) -> None:
        self.generator, self._won_positions = generator, _Accepted(generator)
        self.rows: dict[int, Reading] = {}
        self._numbers: dict[Sum, int] = {}
        self._replacing: dict[tuple[Atom, int], int] = {}
        # What a row rests on depends on which rows came before it, so all are read in order.
        for number, play in plays.items():
            reading = self.rows[number] = self._read(play)
            self._won_positions.take(play)
            if not play.first and not reading.is_covered:
                self._numbers[reading.position] = number
            if play.replaces is not None:
                self._replacing[next(iter(generator.position(play.replaces).atoms))] = number

    def _read(self, play: Play) -> Reading:
        written = self.generator.position(play.game)
        position = self._won_positions.lowered(written)
        won = self._won_positions.covering(position, play.first)
        if won and not play.first:
            exchanges = [self._ending(None, None, position, won)]
        else:
            turns = [None] if play.first else list(self._right_turns(position))
            hints = [play.replies[index : index + 1] for index in range(len(turns))]
            exchanges = [self._exchange(position, *p) for p in zip(turns, hints, strict=True)]
        return Reading(position, play.first, self._replaced(written), bool(won), exchanges)

    def _exchange(self, start: Sum, right: Turn | None, hint: tuple[int | None, ...]) -> Exchange:
        position = right.after if right else start
        if not (landing := self._won_positions.landing(position, hint)):
            raise ValueError("the strategy has not been verified")
        move, won = landing
        left = self._turn(position, move) if move else _simple_answer(position, won)
        return self._ending(right, left, left.after if left else position, won)

    def _ending(self, right: Turn | None, left: Turn | None, end: Sum, won: Sum) -> Exchange:
        return Exchange(right, left, self._numbers.get(won), end.plus(won, -1))

    def _right_turns(self, position: Sum) -> Iterator[Turn]:
        yield from (self._turn(position, move) for move in self.generator.moves(position, RIGHT))
        yield from (_simple_turn(position, after) for after in simple_moves(position, RIGHT))

    def _turn(self, position: Sum, move: Move) -> Turn:
        atom, sign, mover, index = move
        option = NOTHING.plus(self.generator.option(atom, mover, index), sign)
        after = self._won_positions.after(position, move)
        return Turn(alone(atom, sign), option, after, self._replaced(option), move)

    def _replaced(self, position: Sum) -> Replaced:
        signed = [((atom, 1 if k > 0 else -1), abs(k)) for atom, k in position.summands()]
        return tuple((self._replacing[atom], k) for atom, k in signed if atom in self._replacing)


def _simple_answer(position: Sum, won: Sum) -> Turn | None:
    """Left's move in the number, ups or nimber, unless a number to spare says enough."""
    spare = position.plus(won, -1)
    if not position.atoms and not spare.ups and not spare.nimber:
        return None
    after = next((a for a in simple_moves(position, LEFT) if at_least(a, won)), None)
    return after and _simple_turn(position, after)


def _simple_turn(position: Sum, after: Sum) -> Turn:
    if position.number != after.number:
        return Turn(Sum(position.number), Sum(after.number), after)
    if position.ups == after.ups:
        return Turn(Sum(nimber=position.nimber), Sum(nimber=after.nimber), after)
    star = position.nimber ^ after.nimber
    return Turn(Sum(ups=position.ups - after.ups), Sum(nimber=star), after)
