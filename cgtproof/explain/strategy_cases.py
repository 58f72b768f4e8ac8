"""The cases of a finite strategy, as terms to print."""

from collections.abc import Hashable, Iterable
from functools import partial, reduce

from cgtproof.explain.cases import Case, Line, Ply, Reference
from cgtproof.explain.orientation import Facing
from cgtproof.explain.replay import Exchange, Replaced, Replay, Turn
from cgtproof.explain.simplify import Tidier
from cgtproof.kernel.build import ZERO_GAME, multiple
from cgtproof.kernel.certificate import Play
from cgtproof.kernel.sums import NOTHING, MoveGenerator, Sum
from cgtproof.kernel.terms import Term, literal, make


class FiniteCases:
    """For an accepted strategy, which has these rows, by number."""

    def __init__(self, rows: dict[int, Play], generator: MoveGenerator, tidy: Tidier) -> None:
        self._rows, self.generator, self._tidy = rows, generator, tidy
        self._readings = Replay(rows, generator).rows

    def key(self, number: int) -> Hashable:
        """Alike for rows that claim the same, of strategies with one move generator."""
        row = self._rows[number]
        return self.generator, self.generator.position(row.game), row.first

    def is_nothing(self, number: int) -> bool:
        return self.generator.position(self._rows[number].game) == NOTHING

    def successors(self, number: int) -> list[int]:
        """The rows that a row rests on. No term is built, so this is cheap."""
        reading = self._readings[number]
        rows = [row for row, _ in reading.replaced]
        for exchange in reading.exchanges:
            for turn in filter(None, (exchange.right, exchange.left)):
                rows += [row for row, _ in turn.replaced]
            if exchange.row is not None and not self._is_final(exchange):
                rows.append(exchange.row)
        return rows

    def _is_final(self, exchange: Exchange) -> bool:
        """Whether Left's move leaves Right with none, which needs no case of its own."""
        if not exchange.left or exchange.row is None or exchange.spare != NOTHING:
            return False
        return not self._readings[exchange.row].exchanges

    def case(self, number: int, in_view: Iterable[Term] = ()) -> Case:
        """Its boards face the way that they do in the last of the positions `in_view`."""
        row, reading = self._rows[number], self._readings[number]
        facing = reduce(Facing.seeing, in_view, Facing())
        # Moves with one result, as on a symmetric board, are told once.
        distinct: dict[Hashable, Exchange] = {}
        for exchange in reading.exchanges:
            distinct.setdefault(exchange.right and exchange.right[:2], exchange)
        # The move generator tells −1 from the negative of 1, but a reader sees one move.
        told = {line.right: line for line in (self._told(d, facing) for d in distinct.values())}
        game = self._term(self.generator.position(row.game), facing)
        return Case(game, row.first, tuple(told.values()), replaced=_references(reading.replaced))

    def _told(self, exchange: Exchange, facing: Facing) -> Line:
        right, facing = self._ply(exchange.right, facing)
        left, facing = self._ply(exchange.left, facing)
        if left and self._is_final(exchange):
            return Line((), left.after, right, left, is_final=True)
        ends_in = () if exchange.row is None else (Reference(exchange.row),)
        return Line(ends_in, self._spare(exchange.spare), right, left)

    def _spare(self, spare: Sum) -> Term:
        return self._term(spare, Facing()) if spare.ups or spare.nimber else literal(spare.number)

    def _ply(self, turn: Turn | None, facing: Facing) -> tuple[Ply | None, Facing]:
        """With the way that boards face after it."""
        if turn is None:
            return None, facing
        summand = self._term(turn.summand, facing)
        if turn.move and (ruleset := turn.move[0].ruleset):
            # The whole board is shown, and not the standard parts into which it falls.
            atom, sign, mover, index = turn.move
            text = self.generator.options(atom, mover)[index]
            option = facing.shown(ruleset.term, atom.position, sign, text)
            facing = facing.seeing(option)
        else:
            option = self._term(turn.option, facing)
        after = self._term(turn.after, facing)
        return Ply(summand, option, after, _references(turn.replaced)), facing

    def _term(self, position: Sum, facing: Facing) -> Term:
        boards = [(atom, count) for atom, count in position.summands() if atom.ruleset]
        games = [
            multiple(
                literal(abs(n)),
                facing.shown(a.ruleset.term, a.position, 1 if n > 0 else -1, a.position),
            )
            for a, n in boards
            if a.ruleset
        ]
        rest = position._replace(atoms=position.atoms.difference(boards))
        games += [rest.term()] if rest != NOTHING else []
        return self._tidy.game(reduce(partial(make, "sum"), games) if games else ZERO_GAME)


def _references(replaced: Replaced) -> tuple[Reference, ...]:
    return tuple(Reference(row) for row, _ in replaced)
