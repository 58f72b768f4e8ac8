"""A table under construction: its cases, and the tasks that must be answered to close them."""

from collections.abc import Sequence
from random import Random

from cgtproof.engine import Point
from cgtproof.kernel.build import FALSE, TRUE, and_, not_, or_
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.forms import RIGHT
from cgtproof.kernel.polynomials import Polynomial
from cgtproof.kernel.positions import Move, flatten, moves
from cgtproof.kernel.terms import Term
from cgtproof.prover.arithmetic_lemmas import Facts
from cgtproof.prover.context import Workshop
from cgtproof.prover.tables import periods
from cgtproof.prover.tables.answers import Answer, Family, Situation, Style, run
from cgtproof.prover.tables.predicates import Vocabulary
from cgtproof.prover.tables.regions import Region

MAX_CUBES = 14
SAMPLES = 24
PLANES = 12


class Task:
    """Wherever its case's guard and `premise` hold, one of the answers must work.

    A task comes from a move of Right's (`via`), from a case in which Left is to move, or, with
    no case, from the statement.
    """

    def __init__(
        self,
        situation: Situation,
        case: "Case | None" = None,
        via: Move | None = None,
        premise: Term = TRUE,
    ) -> None:
        self.situation, self.case, self.via, self.premise = situation, case, via, premise
        self.answers: list[Answer] = []
        self.facts = Facts(situation.shop)
        self.wanted: list[Point] = []  # the points at which the statement needs a root task
        self.hints: list[Polynomial] = []  # and the linear forms that it suggests
        self.closed_as: object = None
        self._extensions: dict[tuple[Dyadic, ...], list[Point]] = {}

    @property
    def may_land(self) -> bool:
        """A case in which Left is to move cannot be won by landing in itself."""
        return self.via is not None or self.case is None

    def samples(self) -> list[Point]:
        if self.case is None:
            return self.wanted
        return [p for point in spread(self.case.region.points, SAMPLES) for p in self._at(point)]

    def _at(self, point: Point) -> list[Point]:
        """A point of the case, with some values for the run of options that Right moves in."""
        shop, via, key = self.situation.shop, self.via, tuple(point[x] for x in sorted(point))
        if key not in self._extensions:
            cases = spread(run(shop, via, point), 4) if via and via.variables else [point]
            self._extensions[key] = [p for p in cases if shop.value(self.premise, p)]
        return self._extensions[key]


class Case:
    """One family of positions, with the region in which it is claimed to be won."""

    def __init__(
        self,
        shop: Workshop,
        style: Style,
        family: Family,
        constants: Sequence[Dyadic],
        moduli: set[int],
    ) -> None:
        self._shop, self._style, self.family = shop, style, family
        self.position = flatten(shop.theory, family.shape.game)
        variables = sorted(family.shape.game.free)
        self.region = Region(variables, Vocabulary(variables, constants, shop.value), MAX_CUBES)
        self._moduli = moduli
        for modulus in moduli:
            self.region.vocabulary.add_modulus(modulus)
        self.tasks = self._tasks()
        self._random = Random(0)
        self._planes = self._scans = 0

    def _tasks(self) -> list[Task]:
        (game, kept), first = self.family
        if first:
            return [
                Task(Situation(self._shop, self._style, self.position, True, game.free, kept), self)
            ]
        options = moves(self._shop.theory, self.position, RIGHT, game.free)
        unfolds = [move.guard for move in options if move.kind == "unfold"]
        tasks = []
        for move in options:
            unfold = move.kind == "unfold"
            # As in the kernel, other moves need no answer where a call unfolds.
            premise = move.guard if unfold else and_(not_(or_(*unfolds)), move.guard)
            variables = game.free.union(move.variables)
            situation = Situation(self._shop, self._style, move.after, not unfold, variables, kept)
            tasks.append(Task(situation, self, move, self._shop.simplify(premise)))
        return tasks

    def wins(self, point: Point) -> bool:
        return self._shop.wins(self.position, self.family.first, point)

    def grow(self, points: Sequence[Point]) -> None:
        """Take in winning points, then try the wider region for losing ones."""
        known = self.region.guard is not FALSE and all(point in self.region for point in points)
        self.region.add(points)
        for _ in range(0 if known else 8):
            guesses = self.region.guesses(self._random, 16)
            losing = next((guess for guess in guesses if not self.wins(guess)), None)
            if losing is None:
                break
            self.reject(losing)
        self._look_for_periods()

    def reject(self, point: Point) -> None:
        if self._planes < PLANES:
            self._planes += 1
            if plane := periods.stop_plane(self._shop, self.position, self.family.first, point):
                self.region.vocabulary.hint(plane, again=True)
        self.region.reject(point)
        self._look_for_periods()

    def _look_for_periods(self) -> None:
        region, recursive = self.region, any(atom.op == "call" for atom, _ in self.position.atoms)
        if self._style.periodic and recursive and not self._scans and region.losing:
            self._scans += 1
            self._moduli |= periods.learn_periods(self.wins, region, periods.LONG_SCAN)
        elif len(region) > 2 + self._scans:
            self._scans += 1
            self._moduli |= periods.learn_periods(
                self.wins, region, periods.SHORT_SCAN * (1 + recursive)
            )
            region.vocabulary.widen()
        for modulus in self._moduli if len(region) > 1 else ():
            region.vocabulary.add_modulus(modulus)
        region.refresh()


def spread(points: list[Point], count: int) -> list[Point]:
    """At most `count` of the points, evenly spaced, the first and last among them."""
    if len(points) <= count:
        return points
    return [points[i * (len(points) - 1) // (count - 1)] for i in range(count)]
