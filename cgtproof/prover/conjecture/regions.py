"""A set of points, learned from examples as a union of cubes (conjunctions of conditions).

Each cube is the strongest that holds at its points, so a region stays close to what a strategy
reaches. Its guard states only as many of the conditions as have proved necessary.
"""

from collections.abc import Iterable, Sequence
from random import Random

from cgtproof.engine import Point, spend
from cgtproof.kernel.build import FALSE, or_
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.terms import Term
from cgtproof.prover.conjecture.predicates import Condition, Predicates, conjunction, joined
from cgtproof.prover.context import Context
from cgtproof.prover.errors import Stuck


class Region:
    def __init__(
        self,
        context: Context,
        variables: Sequence[Term],
        constants: Sequence[Dyadic],
        max_cubes: int,
    ) -> None:
        self.variables, self._tuning, self._max_cubes = variables, context.tuning, max_cubes
        self.predicates = Predicates(context, variables, constants)
        self._inside: dict[tuple[Dyadic, ...], Point] = {}
        self.losing: list[Point] = []
        # Points that may be won, but are kept out of the guard for as long as nothing needs them.
        self._unneeded: list[Point] = []
        self._cubes: list[int] = []
        self._clustered = self.predicates.version
        self.stated: list[list[Condition]] = []
        self.guard = FALSE

    @property
    def points(self) -> list[Point]:
        return list(self._inside.values())

    def __len__(self) -> int:
        return len(self._cubes)

    def __contains__(self, point: Point) -> bool:
        if self._clustered != self.predicates.version:
            self._cluster()
        mask = self.predicates.mask(point)
        return any(cube & mask == cube for cube in self._cubes)

    def continues(self, point: Point) -> bool:
        """Whether some cube would take the point in, at the cost of bounds on single variables."""
        mask, losing = self.predicates.mask(point), list(map(self.predicates.mask, self.losing))
        pattern = sum(c.bits for c in self.predicates.conditions() if c.is_pattern)
        wider = [cube & mask for cube in self._cubes if not cube & ~mask & pattern]
        return any(all(cube & bad != cube for bad in losing) for cube in wider)

    def add(self, points: Iterable[Point]) -> None:
        new = [(point, point in self) for point in points]
        for point, covered in new:
            if not covered or len(self._inside) < self._tuning.region_samples:
                self._inside[tuple(point[x] for x in self.variables)] = point
        if not all(covered for _, covered in new):
            self._cluster()

    def reject(self, point: Point) -> None:
        self.losing.append(point)
        if point in self:
            self._cluster()
        else:
            self._state()

    def leave_out(self, point: Point) -> None:
        self._unneeded.append(point)
        self._state()

    def refresh(self) -> None:
        """Take account of new conditions, and give up if the cubes are still too many."""
        if self._clustered != self.predicates.version:
            self._cluster()
        if len(self._cubes) > self._max_cubes:
            raise Stuck("the winning values fit no simple pattern")

    def guesses(self, random: Random, count: int) -> list[Point]:
        """Further points of the region, made by extending the differences of known ones."""
        known = self.points
        found: list[Point] = []
        for _ in range(4 * count):
            p, q, r = (random.choice(known) for _ in range(3))
            if random.random() < 0.5:
                guess = {x: p[x] + q[x] - r[x] for x in self.variables}
            else:
                guess = {x: p[x] + random.choice((-1, 0, 0, 0, 1, 2)) for x in self.variables}
            if guess in self:
                found.append(guess)
        return found[:count]

    def _cluster(self) -> None:
        """Group the points greedily into cubes that hold no losing point."""
        while True:
            self._clustered = self.predicates.version
            losing = {self.predicates.mask(point): point for point in self.losing}
            clash = next((p for p in self.points if self.predicates.mask(p) in losing), None)
            if clash is None:
                break
            self.predicates.tell_apart(clash, losing[self.predicates.mask(clash)])
        masks = list(dict.fromkeys(map(self.predicates.mask, self.points)))
        spend(len(masks) * (1 + len(losing)) // 20)
        orders = [masks, masks[::-1]]
        self._cubes = min((_greedy_cubes(order, list(losing)) for order in orders), key=len)
        self._state()

    def _state(self) -> None:
        outside = self.losing + [point for point in self._unneeded if point not in self]
        masks = list(dict.fromkeys(map(self.predicates.mask, outside)))
        self.restate([self._separating(cube, masks) for cube in self._cubes])

    def restate(self, stated: list[list[Condition]]) -> None:
        self.stated = stated
        self.guard = joined(or_, map(conjunction, stated))

    def _separating(self, cube: int, outside: list[int]) -> list[Condition]:
        """A few simple conditions of the cube, of which each outside point fails one."""
        chosen = []
        while outside:
            failed = cube & ~outside[0]
            failing = [c for c in self.predicates.conditions() if c.bits & failed]
            useful = [c._replace(bits=c.bits & cube) for c in failing]
            spend(1 + len(useful) * len(outside) // 30)

            def merit(c: Condition, masks: list[int] = outside) -> float:
                return sum(c.bits & mask != c.bits for mask in masks) / c.cost**2

            chosen.append(best := max(useful, key=merit))
            outside = [mask for mask in outside if best.bits & mask == best.bits]
        return sorted(chosen, key=lambda c: (c.cost, c.offset))


def _greedy_cubes(masks: list[int], losing: list[int]) -> list[int]:
    """Each cube in turn takes in all the points that it can, those still left out first."""
    cubes, left = [], masks
    while left:
        cube = left[0]
        for mask in left:
            wider = cube & mask
            if wider != cube and not any(wider & bad == wider for bad in losing):
                cube = wider
        cubes.append(cube)
        left = [mask for mask in left if cube & mask != cube]
    return cubes
