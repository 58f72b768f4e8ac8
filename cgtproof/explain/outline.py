"""Which rows of a certificate a reader meets, in what order, and under what numbers."""

from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterator
from functools import cache
from typing import NamedTuple

from cgtproof.explain.cases import ProofCase, Reference
from cgtproof.explain.simplify import Tidier
from cgtproof.explain.strategies import AnnotatedRows
from cgtproof.explain.strategies.tables import TableRow
from cgtproof.explain.strategy_cases import FiniteCases
from cgtproof.explain.table_cases import TableCases
from cgtproof.kernel.build import ZERO
from cgtproof.kernel.certificate import Certificate, Deduction, Entry, Instance, Played
from cgtproof.kernel.deduction import game_to_win
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.sums import NOTHING
from cgtproof.kernel.terms import Term
from cgtproof.kernel.theory import Theory


class Place(NamedTuple):
    """A case lies `level` cases on from `root`, the nearest row that a deduction cites."""

    root: int
    level: int
    parent: int | None = None


class Outline:
    """An accepted certificate's cases, by row, and its deductions, by step.

    `numbers` maps a row to the number of the case in which a reader finds it, at any depth. Rows
    share a number if they are the same position, or if one is `folded` into the other: it holds
    Left's answers to just one move. A row has none if no step needs it, or if it is so plain that
    it is shown wherever it arises. `places` has one row for each number, in order.

    Making an outline costs about as much as verifying: a finite strategy's cases are put into
    terms only on demand.
    """

    def __init__(self, certificate: Certificate) -> None:
        self.theory = Theory(Definitions(certificate.definitions))
        self.tidy = Tidier(self.theory)
        steps = certificate.steps
        self.deductions = {n: step for n, step in enumerate(steps) if isinstance(step, Deduction)}
        self._rows = rows = AnnotatedRows(self.theory, steps)
        self.tables = TableCases(self.theory, rows, self.tidy)
        self._finite_cases = FiniteCases(rows, self.tidy)
        self._finite = {n: rows.finite(n) for n in range(len(rows)) if rows.is_finite(n)}
        self._earliest = self._merged()
        self.case: Callable[[int], ProofCase] = cache(self._read)
        self._citations = self._first_citations()
        self.folded = self._folded()
        self.places = self._reached()
        own = {row: number for number, row in enumerate(self.places, 1)}
        homes = {row: self.folded.get(row, first) for row, first in enumerate(self._earliest)}
        self.numbers = {row: own[home] for row, home in homes.items() if home in own}

    def cited(self, instance: Instance) -> list[Reference]:
        """The cases behind a comparison. One in which everything cancels has none."""
        if isinstance(instance, Entry):
            found = list(self.tables.references(instance.parts, {}))
        else:
            found = [Reference(instance.row)] if isinstance(instance, Played) else []
        return [
            Reference(self._earliest[row], values)
            for row, values in found
            if row not in self._finite or self._finite[row].written != NOTHING
        ]

    def is_cyclic(self) -> bool:
        """Without a cycle, every case would lead only to rows before its own."""
        tabled = [row for row in self.numbers if row not in self._finite]
        return any(after >= row for row in tabled for after in self._successors(row))

    def splits_boards(self) -> bool:
        return any(finite.generator.arithmetic for finite in self._finite.values())

    def _merged(self) -> list[int]:
        """For each row, the first with its position. Going back to it can close no cycle."""
        seen: dict[Hashable, int] = {}
        keys = {n: (row.generator, row.written, row.first) for n, row in self._finite.items()}
        return [seen.setdefault(keys.get(row, row), row) for row in range(len(self._rows))]

    def _first_citations(self) -> dict[int, Instance]:
        """The citations of one claim are shown together, and so are numbered together."""
        groups: dict[Term, list[Instance]] = {}
        for instance in (i for step in self.deductions.values() for i in step.instances):
            if isinstance(instance, Played | Entry) and self.cited(instance):
                groups.setdefault(self.tidy.term(instance.claim), []).append(instance)
        citations: dict[int, Instance] = {}
        for instance in (i for group in groups.values() for i in group):
            for row, _ in self.cited(instance):
                citations.setdefault(row, instance)
        return citations

    def _read(self, row: int) -> ProofCase:
        if isinstance(annotated := self._rows[row], TableRow):
            return self.tables.case(annotated)
        return self._finite_cases.case(row, self._in_view(row))

    def _in_view(self, row: int) -> list[Term]:
        """The positions that a reader has seen on first coming to a case."""
        citation, place = self._citations.get(row), self.places.get(row)
        if isinstance(citation, Played):
            return [self.theory.simplify(game_to_win(citation.claim)[0])]
        if place is None or place.parent is None:
            return []
        parent = self.case(place.parent)
        for line in parent.lines:
            plies = [ply for ply in (line.right, line.left) if ply]
            ends = [*line.ends_in, *[r for ply in plies for r in ply.replaced]]
            if any(self._earliest[end.row] == row for end in ends):
                return [parent.game, *[ply.option for ply in plies]]
        return [parent.game]

    def _successors(self, row: int) -> list[int]:
        if row in self._finite:
            rows = self._finite_cases.successors(row)
        else:
            rows = [reference.row for line in self.case(row).lines for reference in line.ends_in]
        return [self._earliest[after] for after in rows]

    def _folded(self) -> dict[int, int]:
        """Each row of a table that one move of Right's alone leads to, and the row of that move."""
        uses, pending = Counter(list(self._citations)), list(self._citations)
        candidates: dict[int, int] = {}
        while pending:
            if (row := pending.pop()) not in self._finite:
                pending += {after for after in self._successors(row) if after not in uses}
                uses.update(self._successors(row))
                candidates |= dict.fromkeys(self._answering(row), row)
        return {row: home for row, home in candidates.items() if uses[row] == 1}

    def _answering(self, row: int) -> Iterator[int]:
        for line in self.case(row).lines:
            if line.right and not line.left and line.spare is ZERO and len(line.ends_in) == 1:
                after, values = line.ends_in[0]
                if not values and after not in self._finite and self._rows[after].first:
                    yield after

    def _reached(self) -> dict[int, Place]:
        """Each cited row, followed by those that are nearest to it, level by level."""
        places = {row: Place(row, 0) for row in self._citations}
        rank = {root: index for index, root in enumerate(places)}
        pending = deque(places)
        while pending:
            place = places[row := pending.popleft()]
            for near in self._successors(row):
                for after in self._successors(near) if near in self.folded else [near]:
                    if after not in places:
                        places[after] = Place(place.root, place.level + 1, row)
                        pending.append(after)
        return dict(sorted(places.items(), key=lambda item: rank[item[1].root]))
