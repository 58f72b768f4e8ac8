"""The search for a strategy table.

z3 looks for a point at which a task has no answer. If the engine finds that point lost, its
region gives it up; if won, Left's winning reply is added, and the region that it leads to grows.
"""

from collections.abc import Iterator
from collections.abc import Set as AbstractSet
from fractions import Fraction

from cgtproof.engine import Point, at, spend
from cgtproof.kernel.build import and_, not_, or_
from cgtproof.kernel.dyadic import is_dyadic
from cgtproof.kernel.positions import flatten
from cgtproof.kernel.terms import INT, Term, literal, make, subterms
from cgtproof.language import show
from cgtproof.language.print.arithmetic import readable
from cgtproof.language.print.words import with_words
from cgtproof.language.traversal import replaced
from cgtproof.prover.errors import Stuck
from cgtproof.prover.smt import Model, point_of
from cgtproof.prover.tables.answers import Family
from cgtproof.prover.tables.cases import FamilyCase, TableTask, spread
from cgtproof.prover.tables.ranking import answer_at
from cgtproof.prover.tables.table import PartialTable


class TableSearch(PartialTable):
    working_on: TableTask | None = None

    def close(self) -> Iterator[None]:
        """Answer every task. Earlier ones go first, as they decide what later ones must cover."""
        while task := next((t for t in self._tasks() if t.closed_as != self._state(t)), None):
            self.working_on = task
            state = self._state(task)
            yield from self._answer_samples(task)
            if state == self._state(task) and not self._find_gap(task):
                task.closed_as = state
            yield
        self.working_on = None

    def _tasks(self) -> Iterator[TableTask]:
        yield from self.roots.values()
        for case in self.cases.values():
            yield from case.tasks

    def _state(self, task: TableTask) -> object:
        spend(1)
        targets = [t for a in task.answers for t, _ in a.families]
        source = task.case.region.guard if task.case else len(task.wanted)
        return source, len(task.answers), [self.cases[t].region.guard for t in targets]

    def _find_gap(self, task: TableTask) -> bool:
        """Deal with one point that has no answer, if there is one."""
        if (case := task.case) is None:
            return False
        gap = self.gap(task)
        while (model := self.context.smt.model(and_(gap, *task.facts.claims.values()))) is not None:
            point = point_of(model, task.to_win.variables)
            variants = _variants(point, case.region.points)
            real = next((p for p in variants if self.context.value(gap, p)), None)
            if real is None and task.facts.add_general(gap, model):
                continue
            if real is None and point is not None and self._should_exclude(case, point):
                real = point
            if real is not None:
                self._close_gap(task, case, real)
                return True
            if point is not None and self._grow_to_model(task, model, point):
                return True
            if not task.facts.add_particular(gap, model, point):
                raise Stuck("a side condition is beyond the facts known about numbers")
        return False

    def _grow_to_model(self, task: TableTask, model: Model, point: Point) -> bool:
        """Let a region take in where the model's steps lead, if that is won, true steps or not.

        That is cheaper than teaching the solver, number by number, what the steps really are.
        """
        steps = {m: literal(v) for m, v in model.items() if m.op == "step" and is_dyadic(v)}
        for answer in task.answers if steps else ():
            if self.context.value(replaced(answer.needs, steps), point) and len(answer.pieces) == 1:
                target, values = answer.pieces[0]
                if isinstance(target, Family):
                    case = self.cases[target]
                    image = self.image([(x, replaced(v, steps)) for x, v in values], target, point)
                    if image not in case.region and case.wins(image):
                        case.grow([image])
                        return True
        return False

    def _close_gap(self, task: TableTask, case: FamilyCase, point: Point) -> None:
        source = {x: point[x] for x in case.region.variables}
        if not case.wins(source):
            case.reject(source)
        elif source not in case.region and not self.style.generous:
            case.region.leave_out(source)
        else:
            case.grow([source] * (source not in case.region))
            answer_at(self, task, point)

    def _should_exclude(self, case: FamilyCase, point: Point) -> bool:
        """Whether the guard lets in this point, which the case would do better without."""
        inside = self.context.value(case.region.guard, point)
        return inside and (point not in case.region or not case.wins(point))

    def _answer_samples(self, task: TableTask) -> Iterator[None]:
        """Answers that need no region to grow come first, as they may spare the others."""
        waiting = [point for point in task.samples() if not self.covers(task, point)]
        for may_grow in (False, True):
            for point in waiting if may_grow else spread(waiting, 6):
                if not self.covers(task, point):
                    answer_at(self, task, point, may_grow)
                    yield

    def tidy(self, case: FamilyCase) -> None:
        """Drop each condition of a closed case's guard that its answers can do without."""
        region = case.region
        for index, cube in enumerate(region.stated):
            for condition in cube[::-1]:
                before = region.stated
                fewer = [c for c in before[index] if c is not condition]
                region.restate([*before[:index], fewer, *before[index + 1 :]])
                if not self._still_closed(case):
                    region.restate(before)

    def _still_closed(self, case: FamilyCase) -> bool:
        if any(self.context.value(case.region.guard, point) for point in case.region.losing):
            return False
        claims = [and_(self.gap(task), *task.facts.claims.values()) for task in case.tasks]
        return self.context.smt.is_valid(not_(or_(*claims)))

    def describe(self, variables: AbstractSet[Term]) -> str:
        """Where the search stands, in terms of these variables and of no others."""
        if (task := self.working_on) is None:
            return ""
        goal = self.origin(task)
        sought = (
            f" for `{self._shown(make('|>', *goal.args[0].args) if goal.op == 'not' else goal)}`"
            * (goal.free <= variables)
        )
        reached = ""
        if task.case and (points := task.case.region.points):
            position = flatten(self.context.theory, at(task.case.position.term(), points[-1]))
            reached = f", where play reaches {self._shown(position.term())}"
        return f"no strategy was found{sought}{reached}"

    def advice(self, variables: AbstractSet[Term]) -> str:
        terms = subterms(self.origin(self.working_on)) if self.working_on else ()
        parts = [
            t for t in terms if t.op in ("call", "sum", "times") and t.free and t.free <= variables
        ]
        if not (part := min(parts, key=lambda t: t.op != "call", default=None)):
            return ""
        value = f"the value of `{self._shown(part)}`"
        return f"Try stating {value} as a lemma, after `using`; `cgtproof guess` may find it."

    def _shown(self, term: Term) -> str:
        return show(readable(with_words(self.context.definitions, term)))


def _variants(point: Point | None, known: list[Point]) -> Iterator[Point]:
    """The point; then points nearby, whose steps are as large or as small as a model may want."""
    if point is None:
        return
    yield point
    numbers = [x for x in point if x.sort is not INT]
    for x in numbers:
        yield from ({**point, x: point[x] // 1 + d} for d in (0, 1, Fraction(1, 2)))
    for other in spread(known, 8) if numbers else ():
        for scale in (64, 1 << 12):
            moved = {x: point[x] + Fraction(other[x] - point[x]) / scale for x in numbers}
            yield {**point, **moved}
