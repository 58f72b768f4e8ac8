"""A table as it stands: which points its answers cover, and how it grows."""

from collections.abc import Sequence

from cgtproof.engine import Point, spend
from cgtproof.kernel.build import TRUE, and_, not_, or_
from cgtproof.kernel.deduction import game_to_win
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.polynomials import Polynomial
from cgtproof.kernel.positions import flatten
from cgtproof.kernel.terms import INT, Term, substitute
from cgtproof.prover.conjecture.linear_forms import carried
from cgtproof.prover.context import Context
from cgtproof.prover.errors import Stuck
from cgtproof.prover.tables.answers import (
    AnswerPart,
    Family,
    LeftAnswer,
    PositionToWin,
    TableStyle,
    run_ends,
)
from cgtproof.prover.tables.cases import FamilyCase, TableTask


class PartialTable:
    def __init__(
        self,
        context: Context,
        style: TableStyle,
        hints: list[Polynomial],
        constants: Sequence[Dyadic],
        divisors: Sequence[Dyadic],
    ) -> None:
        self.context, self.style, self._hints, self._constants = context, style, hints, constants
        # A period found in one case usually matters in all.
        self._moduli = {int(d) for d in divisors if d.denominator == 1 and d <= 64}
        self.roots: dict[Term, TableTask] = {}
        self.cases: dict[Family, FamilyCase] = {}
        self._origins: dict[FamilyCase | TableTask, Term] = {}

    def origin(self, task: TableTask) -> Term:
        """The comparison from which play first came to a task."""
        return self._origins[task.case or task]

    def root(self, claim: Term) -> TableTask:
        """The task of showing `G <= H`, or its negation, at the points where it is wanted."""
        if claim not in self.roots:
            game, first = game_to_win(claim)
            position = flatten(self.context.theory, game)
            free = claim.free
            task = TableTask(PositionToWin(self.context, self.style, position, first, free, free))
            task.hints += self._hints
            self.roots[claim], self._origins[task] = task, claim
        return self.roots[claim]

    def condition(self, answer: LeftAnswer) -> Term:
        """Where the answer works, given the guards as they stand."""
        guards = [
            substitute(self.cases[target].region.guard, dict(values))
            for target, values in answer.families
        ]
        return and_(answer.needs, *guards)

    def answered(self, task: TableTask) -> Term:
        return or_(*map(self.condition, task.answers))

    def gap(self, task: TableTask) -> Term:
        """The claim that a point of the task has no answer."""
        guard = task.case.region.guard if task.case else TRUE
        return and_(guard, task.premise, not_(self.answered(task)))

    def is_base_case(self, point: Point) -> bool:
        near = self.context.tuning.near
        is_near = all(x.sort is INT and -near < value < near for x, value in point.items())
        return self.style.periodic and is_near

    def covers(self, task: TableTask, point: Point) -> bool:
        return any(self.works(answer, point) for answer in task.answers)

    def works(self, answer: LeftAnswer, point: Point) -> bool:
        spend(2)
        return self.context.value(answer.needs, point) and all(
            target in self.cases and self.image(values, target, point) in self.cases[target].region
            for target, values in answer.families
        )

    def image(self, values: Sequence[tuple[Term, Term]], target: Family, point: Point) -> Point:
        image = {x: point[x] for x in target.shape.kept}
        return image | {slot: self.context.value(value, point) for slot, value in values}

    def could_work(self, answer: LeftAnswer, point: Point) -> bool:
        """Whether the answer would work here, if its regions grew."""
        return self.context.value(answer.needs, point) and all(
            self.context.wins(
                flatten(self.context.theory, target.shape.game),
                target.first,
                self.image(values, target, point),
            )
            for target, values in answer.families
        )

    def commit(self, task: TableTask, answer: LeftAnswer, points: list[Point]) -> None:
        if answer not in task.answers:
            task.answers.append(answer)
            for piece in answer.pieces:
                self._prepare(task, piece)
        if len(task.answers) > self.context.tuning.max_answers:
            raise Stuck("Left's replies fit no simple pattern")
        for target, values in answer.families:
            self.cases[target].grow([self.image(values, target, p) for p in points])

    def _prepare(self, task: TableTask, piece: AnswerPart) -> None:
        """Open the case that a piece lands in, and pass on the linear forms that have mattered."""
        family = piece.target
        if not isinstance(family, Family):
            return
        if family not in self.cases:
            if len(self.cases) >= self.context.tuning.max_cases:
                raise Stuck("the positions keep taking new shapes")
            case = FamilyCase(self.context, self.style, family, self._constants, self._moduli)
            self.cases[family], self._origins[case] = case, self.origin(task)
        hints = list(task.case.region.predicates.hints.values()) if task.case else task.hints
        # What holds at the ends of a run bounds what holds within it.
        via = task.via
        ends = [{k: end} for k in via.variables for end in run_ends(via, k)] if via else []
        for end in [{}, *ends]:
            values = {x: self.context.simplify(substitute(v, end)) for x, v in piece.values}
            for hint in carried(hints, values, family.shape.kept):
                self.cases[family].region.predicates.hint(hint, again=task.case is None)
