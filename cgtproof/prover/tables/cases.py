"""A table under construction: its cases, and the tasks that must be answered to close them."""

from collections.abc import Sequence
from functools import partial
from random import Random

from cgtproof.engine import Point
from cgtproof.kernel.build import FALSE, TRUE, and_, not_, or_
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.forms import RIGHT
from cgtproof.kernel.polynomials import Polynomial
from cgtproof.kernel.positions import Move, flatten, moves
from cgtproof.kernel.terms import Term
from cgtproof.prover.arithmetic_lemmas import NumberFacts
from cgtproof.prover.conjecture.regions import Region
from cgtproof.prover.context import Context
from cgtproof.prover.tables.answers import Family, LeftAnswer, PositionToWin, TableStyle, run
from cgtproof.prover.tables.periods import learn_periods, stop_plane


class TableTask:
    """Wherever its case's guard and `premise` hold, one of the answers must work.

    A task comes from a move of Right's (`via`), from a case in which Left is to move, or, with
    no case, from the statement.
    """

    def __init__(
        self,
        to_win: PositionToWin,
        case: "FamilyCase | None" = None,
        via: Move | None = None,
        premise: Term = TRUE,
    ) -> None:
        self.to_win, self.case, self.via, self.premise = to_win, case, via, premise
        self.answers: list[LeftAnswer] = []
        self.facts = NumberFacts(to_win.context)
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
        points = spread(self.case.region.points, self.to_win.context.tuning.task_samples)
        return [p for point in points for p in self._at(point)]

    def _at(self, point: Point) -> list[Point]:
        """A point of the case, with some values for the run of options that Right moves in."""
        context, via, key = self.to_win.context, self.via, tuple(point[x] for x in sorted(point))
        if key not in self._extensions:
            cases = spread(run(context, via, point), 4) if via and via.variables else [point]
            self._extensions[key] = [p for p in cases if context.value(self.premise, p)]
        return self._extensions[key]


class FamilyCase:
    """One family of positions, with the region in which it is claimed to be won."""

    def __init__(
        self,
        context: Context,
        style: TableStyle,
        family: Family,
        constants: Sequence[Dyadic],
        moduli: set[int],
    ) -> None:
        self._context, self._style, self.family = context, style, family
        self.position = flatten(context.theory, family.shape.game)
        variables = sorted(family.shape.game.free)
        self.region = Region(context, variables, constants, context.tuning.max_cubes)
        self._moduli = moduli
        for modulus in moduli:
            self.region.predicates.add_modulus(modulus)
        self.tasks = self._tasks()
        self._random = Random(0)
        self._planes = self._scans = 0

    def _tasks(self) -> list[TableTask]:
        (game, kept), first = self.family
        to_win = partial(PositionToWin, self._context, self._style, kept=kept)
        if first:
            return [TableTask(to_win(self.position, True, game.free), self)]
        options = moves(self._context.theory, self.position, RIGHT, game.free)
        unfolds = [move.guard for move in options if move.kind == "unfold"]
        tasks = []
        for move in options:
            unfold = move.kind == "unfold"
            # As in the kernel, other moves need no answer where a call unfolds.
            premise = move.guard if unfold else and_(not_(or_(*unfolds)), move.guard)
            variables = game.free.union(move.variables)
            after = to_win(move.after, not unfold, variables)
            tasks.append(TableTask(after, self, move, self._context.simplify(premise)))
        return tasks

    def wins(self, point: Point) -> bool:
        return self._context.wins(self.position, self.family.first, point)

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
        if self._planes < self._context.tuning.max_planes:
            self._planes += 1
            if plane := stop_plane(self._context, self.position, self.family.first, point):
                self.region.predicates.hint(plane, again=True)
        self.region.reject(point)
        self._look_for_periods()

    def _look_for_periods(self) -> None:
        region, recursive = self.region, any(atom.op == "call" for atom, _ in self.position.atoms)
        tuning = self._context.tuning
        if self._style.periodic and recursive and not self._scans and region.losing:
            self._learn_periods(tuning.long_scan, from_zero=True)
        elif len(region) > 2 + self._scans:
            self._learn_periods(tuning.short_scan * (1 + recursive), from_zero=False)
            region.predicates.widen()
        for modulus in self._moduli if len(region) > 1 else ():
            region.predicates.add_modulus(modulus)
        region.refresh()

    def _learn_periods(self, length: int, from_zero: bool) -> None:
        self._scans += 1
        self._moduli |= learn_periods(self.wins, self.region, length, from_zero)


def spread(points: list[Point], count: int) -> list[Point]:
    """At most `count` of the points, evenly spaced, the first and last among them."""
    if len(points) <= count:
        return points
    return [points[i * (len(points) - 1) // (count - 1)] for i in range(count)]
