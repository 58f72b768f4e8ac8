"""The search for a strategy table.

z3 looks for a point at which a task has no answer. If the engine finds that point lost, its
region gives it up; if won, Left's winning reply is added, and the region that it leads to grows.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from cgtproof.engine import Point, spend
from cgtproof.kernel.build import TRUE, and_, not_, or_
from cgtproof.kernel.deduction import game_to_win
from cgtproof.kernel.dyadic import Dyadic, is_dyadic
from cgtproof.kernel.polynomials import Polynomial
from cgtproof.kernel.positions import flatten
from cgtproof.kernel.terms import INT, Term, literal, substitute, subterms
from cgtproof.language import show
from cgtproof.language.readable import readable
from cgtproof.prover.errors import Stuck
from cgtproof.prover.solving import Model, point_of
from cgtproof.prover.tables.answers import Answer, Family, Piece, Situation, Style, run_ends
from cgtproof.prover.tables.cases import Case, Task, spread
from cgtproof.prover.tables.linear import carried
from cgtproof.prover.workshop import Workshop, replaced

MAX_CASES = 160
MAX_ANSWERS = 120
# In a periodic search, the pattern is learned beyond this, and what it misses is a base case.
NEAR = 140
FAR = range(170, 234)


class TableSearch:
    def __init__(
        self,
        shop: Workshop,
        style: Style,
        hints: list[Polynomial],
        constants: Sequence[Dyadic],
        divisors: Sequence[Dyadic],
    ) -> None:
        self._shop, self._style, self._hints, self._constants = shop, style, hints, constants
        # A period found in one case usually matters in all.
        self._moduli = {int(d) for d in divisors if d.denominator == 1 and d <= 64}
        self.roots: dict[Term, Task] = {}
        self.cases: dict[Family, Case] = {}
        self.working_on: Task | None = None

    def root(self, claim: Term) -> Task:
        """The task of showing `G <= H`, or its negation, at the points where it is wanted."""
        if claim not in self.roots:
            game, first = game_to_win(claim)
            position = flatten(self._shop.theory, game)
            situation = Situation(self._shop, self._style, position, first, claim.free, claim.free)
            self.roots[claim] = Task(situation)
            self.roots[claim].hints += self._hints
        return self.roots[claim]

    def condition(self, answer: Answer) -> Term:
        """Where the answer works, given the guards as they stand."""
        guards = [
            substitute(self.cases[target].region.guard, dict(values))
            for target, values in answer.pieces
            if isinstance(target, Family)
        ]
        return and_(answer.needs, *guards)

    def answered(self, task: Task) -> Term:
        return or_(*map(self.condition, task.answers))

    def is_base_case(self, point: Point) -> bool:
        near = all(x.sort is INT and -NEAR < value < NEAR for x, value in point.items())
        return self._style.periodic and near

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

    def _tasks(self) -> Iterator[Task]:
        yield from self.roots.values()
        for case in self.cases.values():
            yield from case.tasks

    def _state(self, task: Task) -> object:
        spend(1)
        targets = [t for a in task.answers for t, _ in a.pieces if isinstance(t, Family)]
        source = task.case.region.guard if task.case else len(task.wanted)
        return source, len(task.answers), [self.cases[t].region.guard for t in targets]

    def gap(self, task: Task) -> Term:
        """The claim that a point of the task has no answer."""
        guard = task.case.region.guard if task.case else TRUE
        return and_(guard, task.premise, not_(self.answered(task)))

    def _find_gap(self, task: Task) -> bool:
        """Deal with one point that has no answer, if there is one."""
        case, gap = task.case, self.gap(task)
        if case is None:
            return False
        while (
            model := self._shop.solving.model(and_(gap, *task.facts.claims.values()))
        ) is not None:
            point = point_of(model, task.situation.variables)
            real = next(
                (p for p in _variants(point, case.region.points) if self._shop.value(gap, p)), None
            )
            if real is None and task.facts.add_general(gap, model):
                continue
            if real is None and point is not None and self._is_stray(case, point):
                real = point
            if real is not None:
                self._fill(task, case, real)
                return True
            if point is not None and self._stretch(task, model, point):
                return True
            if not task.facts.add_particular(gap, model, point):
                raise Stuck("a side condition is beyond the facts known about numbers")
        return False

    def _stretch(self, task: Task, model: Model, point: Point) -> bool:
        """Let a region take in where the model's steps lead, if that is won, true steps or not.

        That is cheaper than teaching the solver, number by number, what the steps really are.
        """
        steps = {m: literal(v) for m, v in model.items() if m.op == "step" and is_dyadic(v)}
        for answer in task.answers if steps else ():
            if self._shop.value(replaced(answer.needs, steps), point) and len(answer.pieces) == 1:
                target, values = answer.pieces[0]
                if isinstance(target, Family):
                    case = self.cases[target]
                    image = self._image([(x, replaced(v, steps)) for x, v in values], target, point)
                    if image not in case.region and case.wins(image):
                        case.grow([image])
                        return True
        return False

    def _fill(self, task: Task, case: Case, point: Point) -> None:
        source = {x: point[x] for x in case.region.variables}
        if not case.wins(source):
            case.reject(source)
        elif source not in case.region:
            case.region.leave_out(source)
        else:
            self._answer(task, point)

    def _is_stray(self, case: Case, point: Point) -> bool:
        """Whether the guard lets in this point, which the case would do better without."""
        inside = self._shop.value(case.region.guard, point)
        return inside and (point not in case.region or not case.wins(point))

    def _answer_samples(self, task: Task) -> Iterator[None]:
        """Answers that need no region to grow come first, as they may spare the others."""
        waiting = [point for point in task.samples() if not self.covers(task, point)]
        for may_grow in (False, True):
            for point in waiting if may_grow else spread(waiting, 6):
                if not self.covers(task, point):
                    self._answer(task, point, may_grow)
                    yield

    def covers(self, task: Task, point: Point) -> bool:
        return any(self._works(answer, point) for answer in task.answers)

    def _works(self, answer: Answer, point: Point) -> bool:
        spend(2)
        return self._shop.value(answer.needs, point) and all(
            target in self.cases and self._image(values, target, point) in self.cases[target].region
            for target, values in answer.pieces
            if isinstance(target, Family)
        )

    def _image(self, values: Sequence[tuple[Term, Term]], target: Family, point: Point) -> Point:
        image = {x: point[x] for x in target.shape.kept}
        return image | {slot: self._shop.value(value, point) for slot, value in values}

    def _could_work(self, answer: Answer, point: Point) -> bool:
        """Whether the answer would work here, if its regions grew."""
        return self._shop.value(answer.needs, point) and all(
            self._shop.wins(
                flatten(self._shop.theory, target.shape.game),
                target.first,
                self._image(values, target, point),
            )
            for target, values in answer.pieces
            if isinstance(target, Family)
        )

    def _answer(self, task: Task, point: Point, may_grow: bool = True) -> None:
        known = [p for p in task.samples() if not self.covers(task, p)]
        around = (
            [p for p in self._around(task, point) if not self.covers(task, p)]
            if len(known) < 12
            else []
        )
        samples = [*around, *known]
        options = [
            a for a in self._options(task, point, samples[:32]) if self._could_work(a, point)
        ]
        if ready := [answer for answer in options if self._works(answer, point)]:
            reach = {a: sum(self._works(a, p) for p in samples) for a in ready}
            best = max(ready, key=reach.__getitem__)
            # A choice that works only by coincidence would be followed by endless others.
            if not best.choice or reach[best] > 1 or len(task.answers) < 4:
                self._commit(task, best, [point])
                return
        if not may_grow:
            return
        if task.case and self.is_base_case(point):
            for answer in [a for a in options if self._only_lowers_bounds(a, point)][:1]:
                self._commit(task, answer, [point])
                return
            direct = task.may_land
            options = list(filter(None, [task.situation.base_case(point, task.via, direct)]))
        if not options:
            raise Stuck("no winning move leads to a position of a manageable shape")
        reached = {a: [p for p in samples if self._could_work(a, p)] for a in options}
        best = min(options, key=lambda a: self._cost(task, a, len(reached[a]), len(samples)))
        self._commit(task, best, [point, *reached[best]])

    def _only_lowers_bounds(self, answer: Answer, point: Point) -> bool:
        """Whether the answer's regions would take the point in without changing their pattern."""
        return all(
            target in self.cases
            and self.cases[target].region.continues(self._image(values, target, point))
            for target, values in answer.pieces
            if isinstance(target, Family)
        )

    def _around(self, task: Task, point: Point) -> list[Point]:
        """Neighbours of the point that the task must also answer."""
        if task.case is None:
            return []
        region = task.case.region
        moved = [{**point, x: point[x] + d} for x in sorted(point) for d in (1, 2)]
        moved += [{x: v + d * (v > 0) for x, v in point.items()} for d in (1, 2, 4)]
        inside = [p for p in moved if self._shop.value(task.premise, p) and p in region]
        return [p for p in inside if task.case.wins(p)]

    def _options(self, task: Task, point: Point, samples: Sequence[Point]) -> list[Answer]:
        situation = task.situation
        if task.may_land:
            landing = situation.landing(point, samples, task.via, whole=not situation.first)
            if landing or not situation.first:
                return [*task.answers, *filter(None, [landing])]
        return list(dict.fromkeys([*task.answers, *situation.winning_moves(point, samples)]))

    def _cost(self, task: Task, answer: Answer, reach: int, samples: int) -> tuple[object, ...]:
        families = [target for target, _ in answer.pieces if isinstance(target, Family)]
        size = max([_size(family.shape.game) for family in families], default=0)
        new = sum(family not in self.cases for family in families)
        narrow = bool(answer.choice) and 3 * reach < samples
        # A move in the number is rarely the point, and brings in arithmetic on steps.
        size += 5 * (answer.move is not None and task.situation.moves[answer.move].kind == "number")
        if self._style.widest:
            return -reach, size, new, answer not in task.answers
        return narrow, size, new, -reach, answer not in task.answers

    def _commit(self, task: Task, answer: Answer, points: list[Point]) -> None:
        if answer not in task.answers:
            task.answers.append(answer)
            for piece in answer.pieces:
                self._prepare(task, piece)
        if len(task.answers) > MAX_ANSWERS:
            raise Stuck("Left's replies fit no simple pattern")
        for target, values in answer.pieces:
            if isinstance(target, Family):
                self.cases[target].grow([self._image(values, target, p) for p in points])

    def _prepare(self, task: Task, piece: Piece) -> None:
        """Open the case that a piece lands in, and pass on the linear forms that have mattered."""
        family = piece.target
        if not isinstance(family, Family):
            return
        if family not in self.cases:
            if len(self.cases) >= MAX_CASES:
                raise Stuck("the positions keep taking new shapes")
            self.cases[family] = Case(
                self._shop, self._style, family, self._constants, self._moduli
            )
        hints = list(task.case.region.vocabulary.hints.values()) if task.case else task.hints
        # What holds at the ends of a run bounds what holds within it.
        ends = (
            [{k: end} for k in task.via.variables for end in run_ends(task.via, k)]
            if task.via
            else []
        )
        for end in [{}, *ends]:
            values = {x: self._shop.simplify(substitute(v, end)) for x, v in piece.values}
            for hint in carried(hints, values, family.shape.kept):
                self.cases[family].region.vocabulary.hint(hint, again=task.case is None)

    def tidy(self, case: Case) -> None:
        """Drop each condition of a closed case's guard that its answers can do without."""
        region = case.region
        for index, cube in enumerate(region.stated):
            for condition in cube[::-1]:
                before = region.stated
                fewer = [c for c in before[index] if c is not condition]
                region.restate([*before[:index], fewer, *before[index + 1 :]])
                if not self._still_closed(case):
                    region.restate(before)

    def _still_closed(self, case: Case) -> bool:
        if any(self._shop.value(case.region.guard, point) for point in case.region.losing):
            return False
        claims = [and_(self.gap(task), *task.facts.claims.values()) for task in case.tasks]
        return self._shop.solving.is_valid(not_(or_(*claims)))

    def describe(self) -> str:
        """Where the search stands, for a reader."""
        task = self.working_on
        if task is None:
            return ""
        relation = "⧐" if task.situation.first else "≥"
        position = show(readable(task.situation.position.term()))
        return f"the table would not close at {position} {relation} 0"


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
            yield {
                **point,
                **{x: point[x] + Fraction(other[x] - point[x]) / scale for x in numbers},
            }


def _size(game: Term) -> int:
    return sum(
        10 * (t.op == "call") + (t.op in ("form", "nim", "sum", "pow2")) for t in subterms(game)
    )
