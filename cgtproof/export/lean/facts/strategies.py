"""A finite strategy, as data for the checker in `Strategies.lean`."""

from collections.abc import Iterable, Iterator
from functools import partial

from cgtproof.explain.strategies.finite import Exchange, FiniteRow, Replaced, Replay, SumMove
from cgtproof.export.lean.errors import Unexportable
from cgtproof.export.lean.facts.context import LeanContext
from cgtproof.export.lean.facts.listings import Listings
from cgtproof.export.lean.facts.positions import AtomTable
from cgtproof.export.lean.facts.sums import NO_GAME
from cgtproof.export.lean.text import DECIDE
from cgtproof.export.lean.text.module import Fact, apply
from cgtproof.kernel.build import le, not_
from cgtproof.kernel.certificate import Strategy
from cgtproof.kernel.deduction import game_to_win
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.sums import NOTHING, Atom, MoveGenerator, Sum, alone, simple_moves
from cgtproof.kernel.terms import Term

MAX_REPLIES = 5_000
ROWS_AT_ONCE = 20
Cited = Iterable[tuple[int, Term]]  # each row that is used, and for which game


def won(game: Term, first: bool) -> Term:
    return not_(le(game, NO_GAME)) if first else le(NO_GAME, game)


class FiniteStrategy:
    """Its rows are numbered from `start`."""

    def __init__(
        self, context: LeanContext, listings: Listings, step: Strategy, start: int, cited: Cited
    ) -> None:
        self._module = context.module
        self._new_atoms = partial(AtomTable, context, listings)
        if sum(len(row.replies) for row in step.rows) > MAX_REPLIES:
            raise Unexportable(f"a strategy has more than {MAX_REPLIES:,} replies")
        self._plays = dict(enumerate(step.rows, start))
        self._atoms = self._new_atoms(MoveGenerator(self._module.theory, step.arithmetic, step.ups))
        self._rows: list[str] = []
        # Lean's row for each of ours: as it is written, and with summands replaced.
        self._written: dict[int, int] = {}
        self._lowered: dict[int, int] = {}
        for number, reading in Replay(self._plays, self._atoms.generator).rows.items():
            self._add(number, reading)
        for number, game in cited:
            self._atoms.reading(self._as_row(number, game))
        self._atoms.declare(self._rows)
        self._won = self._checked()

    def wins(self, number: int, game: Term) -> Fact:
        """That Left wins a cited game, whose position is that of a row."""
        first, own = self._plays[number].first, self._as_row(number, game)
        turn, index = "first" if first else "second", str(self._written[number])
        proof = apply(f"Strategy.{turn}", self._won, index, self._atoms.reading(own), DECIDE)
        if own is not game:
            proof = apply(f"By.equal_{turn}", self._same(game, own), proof)
        return Fact(won(game, first), proof)

    def played(self, number: int, claim: Term) -> Fact:
        game, first = game_to_win(claim)
        lemma = "By.not_difference" if first else "By.difference"
        return self._module.lemma(claim, lambda: apply(lemma, self.wins(number, game).proof()))

    def _as_row(self, number: int, game: Term) -> Term:
        """The game itself, unless it takes more arithmetic than the strategy has to be the row."""
        own = self._module.lifted(self._plays[number].game)
        return game if self._atoms.position(game) == self._atoms.position(own) else own

    def _same(self, game: Term, other: Term) -> str:
        atoms = self._new_atoms(MoveGenerator(self._module.theory, arithmetic=True, ups=True))
        readings = atoms.reading(game), atoms.reading(other)
        atoms.declare([])
        return apply("Strategy.same", atoms.name, *readings, DECIDE)

    def _checked(self) -> str:
        name = self._atoms.name
        proof = apply("Strategy.start", name)
        for done in range(0, len(self._rows), ROWS_AT_ONCE):
            more = min(ROWS_AT_ONCE, len(self._rows) - done)
            step = apply("Strategy.extend", str(done), str(more), proof, DECIDE)
            proof = self._module.theorem(f"Strategy.Won {name} {done + more}", step)
        return proof

    def _add(self, number: int, row: FiniteRow) -> None:
        written = self._atoms.position(self._plays[number].game)
        if row.first:
            reply = self._reply(row.exchanges[0], row.replaced)
            self._written[number] = self._row(written, f".first ({reply})")
            return
        position = self._atoms.net(row.position)
        if row.is_covered:
            reason = f".covered {self._copies((), row.exchanges[0].row)}"
        else:
            replies = {self._change(e.right): e for e in row.exchanges if e.right}
            answers = [self._reply(replies[change], ()) for change in self._right_moves(position)]
            reason = f".second [{', '.join(answers)}]"
        self._written[number] = self._lowered[number] = self._row(position, reason)
        if row.replaced:
            copies = self._copies(row.replaced, number)
            self._written[number] = self._row(written, f".covered {copies}")

    def _row(self, position: Sum, reason: str) -> int:
        self._rows.append(f"({self._atoms.text(position)}, {reason})")
        return len(self._rows) - 1

    def _change(self, turn: SumMove) -> Sum:
        return self._atoms.net(turn.option.plus(turn.summand, -1))

    def _changes(self, atom: Atom, sign: int, player: int) -> list[Sum]:
        options = self._atoms.options(atom, player if sign > 0 else 1 - player)
        return [NOTHING.plus(option.plus(alone(atom), -1), sign) for option in options]

    def _right_moves(self, position: Sum) -> Iterator[Sum]:
        """What each of Right's moves adds to the position, in Lean's order."""
        for atom, count in position.summands():
            yield from self._changes(atom, 1 if count > 0 else -1, RIGHT)
        yield from (after.plus(position, -1) for after in simple_moves(position, RIGHT))

    def _reply(self, exchange: Exchange, replaced: Replaced) -> str:
        right, left = exchange.right, exchange.left
        replaced += sum((turn.replaced for turn in (right, left) if turn), ())
        rows = self._copies(replaced, exchange.row)
        if not left or not left.summand.atoms:
            return f".stay {rows}"
        ((atom, sign),) = self._atoms.net(left.summand).atoms
        option = self._changes(atom, sign, LEFT).index(self._change(left))
        return f".play {self._atoms.number(atom)} {str(sign > 0).lower()} {option} {rows}"

    def _copies(self, replaced: Replaced, row: int | None) -> str:
        pairs = [(self._written[number], copies) for number, copies in replaced]
        return str(pairs if row is None else [*pairs, (self._lowered[row], 1)])
