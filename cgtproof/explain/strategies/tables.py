"""A table's row with its moves spelt out. Its terms have the row's variables."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from cgtproof.kernel.build import and_
from cgtproof.kernel.certificate import Part, Play, Reply, Row
from cgtproof.kernel.positions import Move, Position, flatten
from cgtproof.kernel.rules import claim_of
from cgtproof.kernel.tables import Landings, chosen, moves_of
from cgtproof.kernel.terms import Term
from cgtproof.kernel.theory import Theory


class TableReply(NamedTuple):
    """One of a row's moves, which leaves the sum of the `targets` and a harmless number.

    If Left is first, `move` is the one that she chooses from its run of options.
    """

    index_of_move: int
    move: Move
    targets: tuple[Part, ...]
    # Where that holds; and where the position also gets lighter, so that play ends.
    holds: Callable[[], Term]
    makes_progress: Callable[[], Term]


@dataclass(frozen=True, eq=False)
class TableRow:
    """Wherever `guard` holds, Left wins `game` moving `first`, or else second."""

    game: Term
    first: bool
    guard: Term
    known: Term  # the guard, with the facts that the row cites
    position: Position
    moves: list[Move]  # of the player who starts, with the unfoldings of calls
    replies: list[TableReply]


def table_row(theory: Theory, row: Row, rows: Sequence[Play | Row], start: int) -> TableRow:
    """`rows` are the whole certificate's, and this row's table begins at `start`."""
    moves = moves_of(theory, row)

    def condition(reply: Reply, settled: int) -> Term:
        landings = Landings(theory, rows, settled)
        return (landings.wins if row.first else landings.answers)(moves[reply.move], reply)

    def annotated(reply: Reply) -> TableReply:
        move = chosen(theory, moves[reply.move], reply.choice) if row.first else moves[reply.move]
        conditions = (cache(partial(condition, reply, settled)) for settled in (len(rows), start))
        return TableReply(reply.move, move, reply.parts, *conditions)

    known = and_(row.guard, *[claim_of(theory, fact) for fact in row.facts])
    position, replies = flatten(theory, row.game), list(map(annotated, row.replies))
    return TableRow(row.game, row.first, row.guard, known, position, moves, replies)
