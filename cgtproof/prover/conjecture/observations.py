"""The values of a term on a box of integers, calculated outwards from its corner."""

from collections.abc import Mapping
from itertools import product
from typing import Any

from cgtproof.engine import Point, spend
from cgtproof.kernel.build import TRUE
from cgtproof.kernel.obligations import in_range
from cgtproof.kernel.terms import Term
from cgtproof.prover.context import Context

Coordinates = tuple[int, ...]
Table = Mapping[Coordinates, Any]


class Observations:
    def __init__(self, context: Context, term: Term, starts: Mapping[Term, int]) -> None:
        self.context, self.term = context, term
        self.variables, self.corner = tuple(starts), tuple(starts.values())
        self.side = 0  # of the box that is complete
        self.values: dict[Coordinates, Any] = {}
        self.undefined: list[Coordinates] = []
        self._needs: dict[Term, list[Term]] = {}

    def grow(self, side: int) -> None:
        """If this is interrupted, what it has finished is kept."""
        while self.side < side:
            shell = self._shell()
            places = [place for place in shell if self.is_defined(self.term, place)]
            self.values |= {p: self.context.value(self.term, self.point(p)) for p in places}
            self.undefined += [place for place in shell if place not in self.values]
            self.side += 1

    def _shell(self) -> list[Coordinates]:
        last = self.side
        offsets = product(range(last + 1), repeat=len(self.corner) - 1)
        shell = {(*o[:i], last, *o[i:]) for o in offsets for i in range(len(self.corner))}
        return [tuple(map(sum, zip(self.corner, o, strict=True))) for o in sorted(shell)]

    def point(self, place: Coordinates) -> Point:
        return dict(zip(self.variables, place, strict=True))

    def between(self, low: int, high: int) -> Table:
        """The values at which every variable is `low` to `high − 1` beyond its start."""
        return {
            place: value
            for place, value in self.values.items()
            if all(low <= x - start < high for x, start in zip(place, self.corner, strict=True))
        }

    def needs(self, term: Term) -> list[Term]:
        """What must hold for a term to be defined. Needs under a binder are left to the prover."""
        if term not in self._needs:
            definitions = self.context.definitions
            settled = set(in_range(definitions, TRUE))
            own = [o for o in in_range(definitions, term) if o not in settled]
            claims = [o.claim if o.hypotheses else o.need for o in own]
            self._needs[term] = [claim for claim in claims if claim.free <= set(self.variables)]
        return self._needs[term]

    def is_defined(self, term: Term, place: Coordinates) -> bool:
        spend()
        return all(self.context.value(need, self.point(place)) for need in self.needs(term))

    def agrees(self, formula: Term, place: Coordinates) -> bool:
        value = self.values[place]
        is_defined = self.is_defined(formula, place)
        return is_defined and self.context.value(formula, self.point(place)) == value
