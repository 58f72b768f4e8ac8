"""The cases of a finite strategy. Its rows name no moves, so the kernel's referee lists them."""

from collections.abc import Iterator, Sequence

from cgtproof.kernel.certificate import Play, Row
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.strategies import Referee, Sum, sign_decides
from cgtproof.kernel.terms import literal
from cgtproof.views.cases import Case, Line, Ply, Reference
from cgtproof.views.tidy import Tidier


class FiniteCases:
    """For an accepted strategy, which has the rows `own`, by number, out of all `rows`."""

    def __init__(
        self, own: dict[int, Play], rows: Sequence[Play | Row], referee: Referee, tidy: Tidier
    ) -> None:
        self._plays, self._rows, self._referee, self._tidy = own, rows, referee, tidy
        self._won: dict[tuple[Sum, bool], int] = {}
        for number, row in own.items():
            self._won.setdefault((referee.position(row.game), row.first), number)

    def case(self, number: int) -> Case:
        row = self._plays[number]
        position = self._referee.position(row.game)
        if sign_decides(position, row.first):
            lines = [Line((), literal(position.number))]
        elif row.parts:
            lines = [self._split(position, row)]
        elif row.first:
            lines = [self._left_moves(position, number)]
        else:
            # The referee tells −1 from the negative of 1, but a reader sees one move.
            moves = dict(self._moves(position, RIGHT))
            lines = [self._answer(move, after) for move, after in moves.items()]
        return Case(self._tidy.game(position.term()), row.first, tuple(lines))

    def _answer(self, move: Ply, position: Sum) -> Line:
        if sign_decides(position, True):
            return Line((), literal(position.number), right=move)
        number = self._won[position, True]
        if self._plays[number].parts:
            return Line((Reference(number),), right=move)
        return self._left_moves(position, number)._replace(right=move)

    def _left_moves(self, position: Sum, number: int) -> Line:
        """Only a move to an earlier row will do: a later one may rest on this one."""
        for move, after in self._moves(position, LEFT):
            if sign_decides(after, False):
                return Line((), literal(after.number), left=move)
            if (row := self._won.get((after, False), number)) < number:
                return Line((Reference(row),), left=move)
        raise ValueError("the strategy has not been verified")

    def _split(self, position: Sum, row: Play) -> Line:
        for part in row.parts:
            position = position.plus(self._referee.position(self._rows[part].game), -1)
        return Line(tuple(map(Reference, row.parts)), literal(position.number))

    def _moves(self, position: Sum, player: int) -> Iterator[tuple[Ply, Sum]]:
        """The referee's moves, summand by summand, so that each can be named."""
        summands = [
            Sum(atoms=frozenset([(atom, 1 if copies > 0 else -1)]))
            for atom, copies in sorted(position.atoms)
        ]
        for summand in (*summands, Sum(number=position.number), Sum(nimber=position.nimber)):
            for option in self._referee.moves(summand, player):
                after = position.plus(summand, -1).plus(option)
                yield Ply(*[self._tidy.game(g.term()) for g in (summand, option, after)]), after
