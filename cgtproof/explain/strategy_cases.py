"""The cases of a finite strategy, as terms to print."""

from collections.abc import Hashable, Iterable
from functools import partial, reduce

from cgtproof.explain.cases import CaseLine, Ply, ProofCase, Reference
from cgtproof.explain.orientation import Orientation
from cgtproof.explain.simplify import Tidier
from cgtproof.explain.strategies import AnnotatedRows
from cgtproof.explain.strategies.finite import Exchange, Replaced, SumMove
from cgtproof.kernel.build import ZERO_GAME, multiple
from cgtproof.kernel.sums import NOTHING, Sum
from cgtproof.kernel.terms import Term, literal, make


class FiniteCases:
    def __init__(self, rows: AnnotatedRows, tidy: Tidier) -> None:
        self._row, self._tidy = rows.finite, tidy

    def successors(self, number: int) -> list[int]:
        """The rows that a row rests on. No term is built, so this is cheap."""
        rows = [row for row, _ in self._row(number).replaced]
        for exchange in self._row(number).exchanges:
            for move in filter(None, (exchange.right, exchange.left)):
                rows += [row for row, _ in move.replaced]
            if exchange.row is not None and not self._is_final(exchange):
                rows.append(exchange.row)
        return rows

    def _is_final(self, exchange: Exchange) -> bool:
        """Whether Left's move leaves Right with none, which needs no case of its own."""
        if not exchange.left or exchange.row is None or exchange.spare != NOTHING:
            return False
        return not self._row(exchange.row).exchanges

    def case(self, number: int, in_view: Iterable[Term] = ()) -> ProofCase:
        """Its boards are oriented as in the last of the positions `in_view`."""
        row = self._row(number)
        view = reduce(Orientation.matching, in_view, Orientation())
        # Moves with one result, as on a symmetric board, are shown once.
        distinct: dict[Hashable, Exchange] = {}
        for exchange in row.exchanges:
            distinct.setdefault(exchange.right and exchange.right[:2], exchange)
        # The move generator tells −1 from the negative of 1, but a reader sees one move.
        lines = {line.right: line for line in (self._line_for(d, view) for d in distinct.values())}
        game = self._term(row.written, view)
        return ProofCase(game, row.first, tuple(lines.values()), replaced=_references(row.replaced))

    def _line_for(self, exchange: Exchange, view: Orientation) -> CaseLine:
        right, view = self._ply(exchange.right, view)
        left, view = self._ply(exchange.left, view)
        if left and self._is_final(exchange):
            return CaseLine((), left.after, right, left, is_final=True)
        ends_in = () if exchange.row is None else (Reference(exchange.row),)
        return CaseLine(ends_in, self._spare(exchange.spare), right, left)

    def _spare(self, spare: Sum) -> Term:
        return (
            self._term(spare, Orientation()) if spare.ups or spare.nimber else literal(spare.number)
        )

    def _ply(self, move: SumMove | None, view: Orientation) -> tuple[Ply | None, Orientation]:
        """With the boards' orientation after it."""
        if move is None:
            return None, view
        summand = self._term(move.summand, view)
        if move.board is not None:
            # The whole board is shown, and not the standard parts into which it falls.
            ((atom, sign),) = move.summand.atoms
            option = view.shown(atom, sign, move.board)
            view = view.matching(option)
        else:
            option = self._term(move.option, view)
        after = self._term(move.after, view)
        return Ply(summand, option, after, _references(move.replaced)), view

    def _term(self, position: Sum, view: Orientation) -> Term:
        boards = [(atom, count) for atom, count in position.summands() if atom.ruleset]
        games = [
            multiple(literal(abs(n)), view.shown(a, 1 if n > 0 else -1, a.position))
            for a, n in boards
        ]
        rest = position._replace(atoms=position.atoms.difference(boards))
        games += [rest.term()] if rest != NOTHING else []
        return self._tidy.game(reduce(partial(make, "sum"), games) if games else ZERO_GAME)


def _references(replaced: Replaced) -> tuple[Reference, ...]:
    return tuple(Reference(row) for row, _ in replaced)
