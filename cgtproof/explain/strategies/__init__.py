"""Annotated strategies: an accepted certificate's rows, with their moves and replies spelt out.

A certificate gives a move only by its index. `show`, `play` and the exports read these records,
so that nothing else has to list moves as the kernel does.
"""

from collections.abc import Sequence
from functools import cache, partial

from cgtproof.explain.strategies.finite import FiniteRow, Replay
from cgtproof.explain.strategies.tables import TableRow, table_row
from cgtproof.kernel.certificate import Deduction, Entry, Row, Step, Strategy
from cgtproof.kernel.deduction import game_to_win
from cgtproof.kernel.positions import flatten
from cgtproof.kernel.sums import MoveGenerator
from cgtproof.kernel.tables import Landings
from cgtproof.kernel.terms import Term
from cgtproof.kernel.theory import Theory


class AnnotatedRows:
    """Rows by their numbers in the certificate, each annotated when it is first asked for.

    `common` is a generator to use for the finite strategies that have its settings.
    """

    def __init__(self, theory: Theory, steps: Sequence[Step], common: MoveGenerator | None = None):
        self._theory, self._common, self._generator = (
            theory,
            common,
            cache(partial(MoveGenerator, theory)),
        )
        with_rows = [step for step in steps if not isinstance(step, Deduction)]
        self._rows = [row for step in with_rows for row in step.rows]
        # For each row: its step, and the number of that step's first row.
        self._steps: list[tuple[Step, int]] = []
        for step in with_rows:
            self._steps += [(step, len(self._steps))] * len(step.rows)
        self._annotated: dict[int, FiniteRow | TableRow] = {}

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, number: int) -> FiniteRow | TableRow:
        if number not in self._annotated:
            row, (step, start) = self._rows[number], self._steps[number]
            if isinstance(row, Row):
                self._annotated[number] = table_row(self._theory, row, self._rows, start)
            elif isinstance(step, Strategy):
                plays = dict(enumerate(step.rows, start))
                self._annotated.update(Replay(plays, self._generator_of(step)).rows)
        return self._annotated[number]

    def is_finite(self, number: int) -> bool:
        return not isinstance(self._rows[number], Row)

    def finite(self, number: int) -> FiniteRow:
        if not isinstance(row := self[number], FiniteRow):
            raise ValueError("the row is a table's")
        return row

    def scope(self, entry: Entry) -> Term:
        """The condition under which the rows that are cited for a comparison show it."""
        game, first = game_to_win(entry.claim)
        landings = Landings(self._theory, self._rows, settled=len(self._rows))
        return landings.lands(flatten(self._theory, game), first, entry.parts)

    def _generator_of(self, step: Strategy) -> MoveGenerator:
        common = self._common
        if common and (common.arithmetic, common.ups) == (step.arithmetic, step.ups):
            return common
        return self._generator(step.arithmetic, step.ups)
