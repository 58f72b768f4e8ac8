"""The search for a point at which a statement fails, and for a smaller one once there is one."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import takewhile
from typing import Any

from cgtproof.engine import Point, give_up_after, spend
from cgtproof.kernel import dyadic
from cgtproof.kernel.build import num
from cgtproof.kernel.terms import GAME, INT, Term, literal
from cgtproof.language import show
from cgtproof.prover.context import as_literal, show_point
from cgtproof.prover.sampling import Opened, Sampler, larger_games, simplest_first, size_of


class Counterexamples:
    def __init__(self, sampler: Sampler, statement: Opened) -> None:
        self._sampler, self._statement = sampler, statement
        self._claim, self._domains = statement.claim, statement.domains
        self.passed: list[Point] = []

    def fails(self, point: Point) -> bool:
        spend(10)
        holds = self._sampler.holds(self._claim, point)
        if holds:
            self.passed.append(point)
        return holds is False

    def search(self, count: int, work: int, far: bool) -> Point | None:
        used = self._claim.free.union(*[domain.free for domain in self._domains.values()])
        varied = {x: domain for x, domain in self._domains.items() if x in used}
        # A variable that nothing mentions would only multiply the samples.
        fixed = {
            x: None if x in used else simplest_first(d.op)[0] for x, d in self._domains.items()
        }
        small = (fixed | dict(point) for point in self._sampler.assignments(varied, count))
        further = [self._far_out(), self._larger_games(), self._at_constants()]
        for points in [small, *further * far]:
            with give_up_after(work):
                if (found := next(filter(self.fails, points), None)) is not None:
                    break
        else:
            return None
        return self.smallest(found)

    def _far_out(self) -> Iterator[Point]:
        """Small points, with one variable at a time made very large or very fine."""
        origins = self.passed[:1] + self.passed[len(self.passed) // 2 :][:3]
        for exponent in range(4, 42):
            for origin in origins:
                for x, domain in self._domains.items():
                    sizes: list[Any] = [1 << exponent, 3 << (exponent - 1)] if exponent < 13 else []
                    sizes += [] if x.sort is INT else [Fraction(1, 1 << exponent)]
                    values = [s * v for v in sizes for s in (1, -1)]
                    if x.sort is GAME:
                        is_open = domain.op == "game" and exponent < 8
                        values = [num(literal(v)) for v in values if is_open]
                    for value in values:
                        if self._sampler.admits(x, domain, value, origin):
                            yield {**origin, x: value}

    def _larger_games(self) -> Iterator[Point]:
        """A small point, with one variable or all of them made a game that samples leave out."""
        names = tuple(x for x, domain in self._domains.items() if domain.op == "game")
        if not (names and self.passed):
            return
        origin, choices = self.passed[0], dict.fromkeys([names, *zip(names)])
        for game in larger_games(self._sampler.constants):
            yield from ({**origin, **dict.fromkeys(chosen, game)} for chosen in choices)

    def _at_constants(self) -> Iterator[Point]:
        """Where domains depend on each other: every integer at one constant, or else at its last.

        Moving one variable at a time never gets far in `m in 0..n, k in 0..m`.
        """
        dependent = [x for x, domain in self._domains.items() if domain.free and x.sort is INT]
        for constant in dict.fromkeys(self._sampler.special(dependent[0]) if dependent else ()):
            point: dict[Term, Any] = {}
            for x, domain in self._domains.items():
                if not (values := self._sampler.ordered(domain, point)):
                    break
                if x.sort is GAME:
                    point[x] = values[0]
                else:
                    is_admitted = self._sampler.admits(x, domain, constant, point)
                    point[x] = constant if is_admitted else values[-1]
            else:
                yield point

    def smallest(self, point: Point) -> Point:
        """Make one variable simpler at a time, while the statement still fails."""
        passed = len(self.passed)
        with give_up_after(self._sampler.tuning.shrinking_work):
            while simpler := next(filter(self.fails, self._simpler(point)), None):
                point = simpler
        del self.passed[passed:]
        return point

    def _simpler(self, point: Point) -> Iterator[Point]:
        for x, domain in self._domains.items():
            for value in self._below(x, domain, point):
                yield {**point, x: value}

    def _below(self, x: Term, domain: Term, point: Point) -> Iterable[Any]:
        value = point[x]
        ordered = self._sampler.ordered(domain, point)[:400]
        if x.sort is GAME:
            if domain.op != "game" or value in ordered or value.op != "num":
                return takewhile(lambda game: game is not value, ordered)
            far = int(value.args[0].value)
            return [*ordered, *[num(literal(k)) for k in range(0, far, 1 if far > 0 else -1)]]
        # The first few; then leaps towards 0, which bisect a threshold; then all the rest.
        gaps = [int(value) >> shift for shift in range(1, int(value).bit_length())]
        leaps = [value - gap for gap in [*gaps, 1 if value > 0 else -1]]
        leaps += filter(None, [dyadic.left_option(value), dyadic.right_option(value), 2 * value])
        values = dict.fromkeys([*ordered[:24], *leaps, *ordered])
        smaller = [v for v in map(dyadic.exact, values) if size_of(v) < size_of(value)]
        return [v for v in smaller if self._sampler.admits(x, domain, v, point)]

    def describe(self, suspect: Point | None, is_denial: bool) -> str:
        """The values that were tried, for a reader."""
        if suspect is not None:
            place = show_point(suspect)
            finding = "there seems to be a witness" if is_denial else "it seems false"
            finding = "samples leave it in doubt" if self._sampler.estimates else finding
            return f"{finding}{f' at {place}' * bool(place)}"
        if not self._domains or not self.passed:
            return ""
        spans = []
        for x in [x for x in self._domains if x.sort is not GAME]:
            values = [point[x] for point in self.passed]
            low, high = (show(as_literal(end(values))) for end in (min, max))
            spans.append(f"{show(x)} from {low} to {high}")
        count = len({tuple(point.values()) for point in self.passed})
        sought = "witness" if is_denial else "counterexample"
        return f"no {sought} among {count} samples" + f" ({', '.join(spans)})" * bool(spans)
