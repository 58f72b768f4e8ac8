"""Which rows of a certificate a reader meets, in what order, and under what numbers."""

from collections import deque
from collections.abc import Callable
from functools import cache, cached_property, partial
from typing import NamedTuple

from cgtproof.kernel.certificate import Certificate, Deduction, Entry, Instance, Played, Strategy
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.sums import Referee
from cgtproof.kernel.theory import Theory
from cgtproof.views.cases import Case, Reference
from cgtproof.views.finite import FiniteCases
from cgtproof.views.parametric import TableCases
from cgtproof.views.tidy import Tidier


class Place(NamedTuple):
    """A case lies `level` cases on from `root`, the nearest row that a deduction cites."""

    root: int
    level: int


class Outline:
    """An accepted certificate's cases, by row, and its deductions, by step.

    `numbers` maps a row to the number that a reader sees, at any depth. A row that no step needs
    has none, and nor has one whose only move is told where it arises. Making an outline costs
    about as much as verifying; a finite strategy's cases are put into terms only on demand.
    """

    def __init__(self, certificate: Certificate) -> None:
        self.theory = theory = Theory(Definitions(certificate.definitions))
        self.tidy = Tidier(theory)
        rows = [row for s in certificate.steps if not isinstance(s, Deduction) for row in s.rows]
        self._tables = TableCases(theory, rows, self.tidy)
        self._readers: list[Callable[[], Case]] = []
        self._finite: dict[int, FiniteCases] = {}
        self.deductions: dict[int, Deduction] = {}
        for number, step in enumerate(certificate.steps):
            if isinstance(step, Deduction):
                self.deductions[number] = step
            elif isinstance(step, Strategy):
                own = dict(enumerate(step.rows, len(self._readers)))
                finite = FiniteCases(own, Referee(theory, step.arithmetic, step.ups), self.tidy)
                self._finite |= dict.fromkeys(own, finite)
                self._readers += [partial(finite.case, row) for row in own]
            else:
                self._readers += [partial(self._tables.case, row) for row in step.rows]
        self.case: Callable[[int], Case] = cache(lambda row: self._readers[row]())
        self.places = self._reached()
        self.numbers = {row: number for number, row in enumerate(self.places, 1)}

    @cached_property
    def cases(self) -> dict[int, Case]:
        return {row: self.case(row) for row in self.places}

    def cited(self, instance: Instance) -> list[Reference]:
        if isinstance(instance, Entry):
            return [self._tables.reference(part, {}) for part in instance.parts]
        return [Reference(instance.row)] if isinstance(instance, Played) else []

    def successors(self, row: int) -> list[int]:
        if row in self._finite:
            return self._finite[row].successors(row)
        return [reference.row for line in self.case(row).lines for reference in line.ends_in]

    def is_cyclic(self) -> bool:
        """Without a cycle, every case would lead only to rows before its own."""
        return any(after >= row for row in self.places for after in self.successors(row))

    def _reached(self) -> dict[int, Place]:
        """Each cited row, followed by those that are nearest to it, level by level."""
        instances = [i for step in self.deductions.values() for i in step.instances]
        places = {row: Place(row, 0) for i in instances for row, _ in self.cited(i)}
        rank = {root: index for index, root in enumerate(places)}
        pending = deque(places)
        while pending:
            root, level = places[row := pending.popleft()]
            for after in self.successors(row):
                if after not in places:
                    places[after] = Place(root, level + 1)
                    pending.append(after)
        return dict(sorted(places.items(), key=lambda item: rank[item[1].root]))
