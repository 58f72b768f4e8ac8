"""A finite strategy, as data for the checker in `Strategies.lean`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from cgtproof.explain.replay import Exchange, Reading, Replaced, Replay, Turn
from cgtproof.export.lean.errors import Unexportable
from cgtproof.export.lean.facts.arena import Arena
from cgtproof.export.lean.facts.sums import NO_GAME
from cgtproof.export.lean.text import DECIDE
from cgtproof.export.lean.text.module import Fact, apply
from cgtproof.kernel.build import le, not_
from cgtproof.kernel.certificate import Strategy
from cgtproof.kernel.deduction import game_to_win
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.sums import NOTHING, Atom, MoveGenerator, Sum, alone, simple_moves
from cgtproof.kernel.terms import Term

if TYPE_CHECKING:
    from cgtproof.export.lean.facts.reasoning import Reasoner

MAX_REPLIES = 5_000
ROWS_AT_ONCE = 20


def won(game: Term, first: bool) -> Term:
    return not_(le(game, NO_GAME)) if first else le(NO_GAME, game)


class FiniteStrategy:
    """Its rows are numbered from `start`. `cited` has each row that is used, and for which game."""

    def __init__(
        self, reasoner: Reasoner, step: Strategy, start: int, cited: Iterable[tuple[int, Term]]
    ) -> None:
        self._reasoner, self._module = reasoner, reasoner.module
        if sum(len(row.replies) for row in step.rows) > MAX_REPLIES:
            raise Unexportable(f"a strategy has more than {MAX_REPLIES:,} replies")
        self._plays = dict(enumerate(step.rows, start))
        self._arena = Arena(reasoner, MoveGenerator(self._module.theory, step.arithmetic, step.ups))
        self._rows: list[str] = []
        # Lean's row for each of ours: as it is written, and with summands replaced.
        self._written: dict[int, int] = {}
        self._lowered: dict[int, int] = {}
        for number, reading in Replay(self._plays, self._arena.generator).rows.items():
            self._add(number, reading)
        for number, game in cited:
            self._arena.reading(self._as_row(number, game))
        self._arena.declare(self._rows)
        self._won = self._checked()

    def wins(self, number: int, game: Term) -> Fact:
        """That Left wins a cited game, whose position is that of a row."""
        first, own = self._plays[number].first, self._as_row(number, game)
        turn, index = "first" if first else "second", str(self._written[number])
        proof = apply(f"Strategy.{turn}", self._won, index, self._arena.reading(own), DECIDE)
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
        return game if self._arena.position(game) == self._arena.position(own) else own

    def _same(self, game: Term, other: Term) -> str:
        arena = Arena(self._reasoner, MoveGenerator(self._module.theory, arithmetic=True, ups=True))
        readings = arena.reading(game), arena.reading(other)
        arena.declare([])
        return apply("Strategy.same", arena.name, *readings, DECIDE)

    def _checked(self) -> str:
        name = self._arena.name
        proof = apply("Strategy.start", name)
        for done in range(0, len(self._rows), ROWS_AT_ONCE):
            more = min(ROWS_AT_ONCE, len(self._rows) - done)
            step = apply("Strategy.extend", str(done), str(more), proof, DECIDE)
            proof = self._module.theorem(f"Strategy.Won {name} {done + more}", step)
        return proof

    def _add(self, number: int, row: Reading) -> None:
        written = self._arena.position(self._plays[number].game)
        if row.first:
            self._written[number] = self._row(
                written, f".first ({self._reply(row.exchanges[0], row.replaced)})"
            )
            return
        position = self._arena.net(row.position)
        if row.is_covered:
            reason = f".covered {self._copies((), row.exchanges[0].row)}"
        else:
            replies = {self._change(e.right): e for e in row.exchanges if e.right}
            answers = [self._reply(replies[change], ()) for change in self._threats(position)]
            reason = f".second [{', '.join(answers)}]"
        self._written[number] = self._lowered[number] = self._row(position, reason)
        if row.replaced:
            self._written[number] = self._row(
                written, f".covered {self._copies(row.replaced, number)}"
            )

    def _row(self, position: Sum, reason: str) -> int:
        self._rows.append(f"({self._arena.text(position)}, {reason})")
        return len(self._rows) - 1

    def _change(self, turn: Turn) -> Sum:
        return self._arena.net(turn.option.plus(turn.summand, -1))

    def _changes(self, atom: Atom, sign: int, player: int) -> list[Sum]:
        options = self._arena.options(atom, player if sign > 0 else 1 - player)
        return [NOTHING.plus(option.plus(alone(atom), -1), sign) for option in options]

    def _threats(self, position: Sum) -> Iterator[Sum]:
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
        ((atom, sign),) = self._arena.net(left.summand).atoms
        option = self._changes(atom, sign, LEFT).index(self._change(left))
        return f".play {self._arena.number(atom)} {str(sign > 0).lower()} {option} {rows}"

    def _copies(self, replaced: Replaced, row: int | None) -> str:
        pairs = [(self._written[number], copies) for number, copies in replaced]
        return str(pairs if row is None else [*pairs, (self._lowered[row], 1)])
