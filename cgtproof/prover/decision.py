"""Runs the schedule on one claim. Samples say whether to prove or to refute it."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from cgtproof.engine import OutOfTime, OutOfWork, Point, allowance, deadline, spend
from cgtproof.engine.budget import seconds_left, spent
from cgtproof.kernel.checker import fails_at
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.terms import Term
from cgtproof.prover.context import Context, Finding, GoalHints, Role, as_literal
from cgtproof.prover.counterexamples import Counterexamples
from cgtproof.prover.errors import Falsified, OutOfReach, Stuck, Undecided
from cgtproof.prover.lemmas import longest_guard
from cgtproof.prover.method import Goal, Method
from cgtproof.prover.sampling import Sampler, constants_in, opened
from cgtproof.prover.schedule import SCHEDULE, Phase, ScheduleRow
from cgtproof.prover.tuning import DEFAULT_TUNING, Tuning


class SearchConfig(NamedTuple):
    schedule: tuple[ScheduleRow, ...] = SCHEDULE
    tuning: Tuning = DEFAULT_TUNING

    def context(self, definitions: Sequence[Definition]) -> Context:
        return Context(definitions, self.tuning, lambda *args: Decision(self, *args).reach())


class _Attempt:
    """One method's search on one goal, which can be paused."""

    def __init__(self, row: ScheduleRow, method: Method, context: Context, goal: Goal) -> None:
        self.row, self.method, self._context, self._goal = row, method, context, goal
        self._steps = method.start(context, goal)
        self._overrun = context.tuning.overrun
        self.failure: str | None = None
        self.is_out_of_reach = False

    def run(self) -> Finding | None:
        try:
            for step in self._steps:
                if found := (step() if callable(step) else step):
                    return found._replace(method=self.row.name)
        except Stuck as error:
            self.failure, self.is_out_of_reach = str(error), isinstance(error, OutOfReach)
        return None

    def advance(self, work: int) -> Finding | None:
        """Search for about this much longer."""
        end, step = spent() + work, None
        try:
            with allowance(self._overrun * work):
                while step is None and spent() < end:
                    step = next(self._steps)
        except OutOfWork:
            spend(0)
            self._steps = self.method.start(self._context, self._goal)
            # A claim with no variables is one long step, which would be begun again and again.
            if not opened(self._goal.claim, finite_too=False).domains:
                self._overrun *= self._context.tuning.overrun
        except RecursionError:
            self.failure = "the search ran too deep"
        except (StopIteration, Stuck, Rejected) as error:
            self.failure = str(error)
        found = step() if callable(step) else step
        return found and found._replace(method=self.row.name)


class Decision:
    def __init__(
        self, config: SearchConfig, context: Context, claim: Term, hints: GoalHints, role: Role
    ) -> None:
        self._schedule, self._context, self._tuning = config.schedule, context, context.tuning
        self._claim, self._statement = claim, opened(claim)
        terms = [claim, *[definition.body for definition in context.definitions]]
        self._sampler = Sampler(context, constants_in(terms))
        self._goal = Goal(claim, context.theory, self._sampler, hints, role)
        self._counterexamples = Counterexamples(self._sampler, self._statement)
        self._sampling = {round_: budget for round_, *budget in self._tuning.sampling}
        self._direct: list[_Attempt] = []
        self._attempts: dict[Term, list[_Attempt]] = {}
        self._suspect: Point | None = None  # where the claim seems to fail
        self._restarts = 0

    def prepare(self) -> None:
        for attempt in self._started("prepare", self._goal):
            attempt.run()

    def reach(self) -> Finding:
        if self._goal.role == "statement":
            self._direct = self._started("direct", self._goal)
        if found := next(filter(None, map(_Attempt.run, self._direct)), None):
            return found
        try:
            for round_ in count():
                if self._suspect is None and round_ in self._sampling:
                    self._suspect = self._sample(round_)
                if found := self._round(round_):
                    return self._shortened(found)
                attempts = [a for goal in self._goals() for a in self._attempts[goal.claim]]
                if round_ >= max(self._sampling) and all(a.failure is not None for a in attempts):
                    break
                if round_ >= self._tuning.last_short_round and self._is_out_of_reach():
                    raise Undecided(self._report("the search was given up"))
        except OutOfTime:
            raise Undecided(self._report("time ran out")) from None
        raise Undecided(self._report("no method that applies is left"))

    def _shortened(self, found: Finding) -> Finding:
        """People read guards, so a proof with long ones gives way to one with shorter."""
        if self._goal.role != "statement" or not found.lemma or found.counterexample is not None:
            return found
        longest = longest_guard(found.lemma)
        attempts = (
            self._started("shorten", self._goal) if longest > self._tuning.guard_parts else ()
        )
        with suppress(OutOfTime, Falsified), deadline(seconds_left() / 2):
            for attempt in attempts:
                other = attempt.advance(self._tuning.shortening_work)
                if other and other.lemma and longest_guard(other.lemma) < longest:
                    return other
        return found

    def _is_out_of_reach(self) -> bool:
        return self._suspect is None and any(attempt.is_out_of_reach for attempt in self._direct)

    def _sample(self, round_: int) -> Point | None:
        samples, work = self._sampling[round_]
        return self._counterexamples.search(samples, work, far=round_ > 0)

    def _started(self, phase: Phase, goal: Goal) -> list[_Attempt]:
        methods = {row: row.method(**row.settings) for row in self._schedule if row.phase == phase}
        rows = [row for row, method in methods.items() if method.applies(goal) and row.when(goal)]
        return [_Attempt(row, methods[row], self._context, goal) for row in rows]

    def _goals(self) -> list[Goal]:
        goal = self._goal
        if self._suspect is None:
            return [goal]
        values = [as_literal(self._suspect[x]) for x in self._statement.domains]
        # A refutation keeps to `by play` and `by definition`. Other hints are about the proof.
        hints = goal.hints._replace(induction=(), using=(), proof=())
        claim = fails_at(goal.claim, values)
        refutation = goal._replace(claim=claim, hints=hints, is_refutation=True)
        # A failure can be an illusion only where a quantifier was estimated.
        return [refutation, *[goal] * self._sampler.estimates]

    def _round(self, number: int) -> Finding | None:
        while self._restarts < self._tuning.max_restarts:
            if self._suspect is not None and self._claim.free:
                return Finding(None, self._suspect)
            for goal in self._goals():
                try:
                    if found := self._interleave(goal, number):
                        point = self._suspect if goal.is_refutation else None
                        return found._replace(counterexample=point)
                except Falsified as falsified:
                    if self._reconsider(goal.claim, falsified.point):
                        break
            else:
                return None
        raise Undecided(self._report("the samples keep misleading the search"))

    def _interleave(self, goal: Goal, round_: int) -> Finding | None:
        if goal.claim not in self._attempts:
            attempts = self._started("search", goal)
            leader = next((attempt for attempt in attempts if attempt.row.may_lead), None)
            self._attempts[goal.claim] = sorted(attempts, key=lambda a: a is not leader)
        attempts = self._attempts[goal.claim]
        work, lead = self._tuning.slice_work, self._tuning.lead_share
        if early := [a for a in attempts if round_ == 0 and a.row.runs_first(goal)]:
            results = (attempt.advance(work // 2) for attempt in early if attempt.failure is None)
            return next(filter(None, results), None)
        rank = 0
        for attempt in [a for a in attempts if a.failure is None and round_ >= a.row.first_round]:
            share = attempt.row.share if rank else lead
            # Slices grow, so that a method whose single steps are long gets its chance too.
            if found := attempt.advance(work * (round_ + 2) * share // lead):
                return found
            rank += attempt.failure is None
        return None

    def _reconsider(self, claim: Term, point: Point) -> bool:
        """Take in a point that samples had missed, and say whether that changes anything."""
        self._restarts += 1
        learned, before = self._sampler.learn(point.values()), self._suspect
        leading = {x: point[x] for x in self._statement.domains if x in point}
        if len(leading) == len(self._statement.domains) and self._counterexamples.fails(leading):
            self._suspect = self._counterexamples.smallest(leading)
        else:
            self._suspect = self._sample(0)
        if learned or self._suspect != before:
            del self._attempts[claim]
            return True
        for attempt in self._attempts[claim]:
            attempt.failure = attempt.failure or ""
        return False

    def _report(self, ending: str) -> str:
        attempts = [each for some in (self._direct, *self._attempts.values()) for each in some]
        statuses = [attempt.method.describe(attempt.failure or "") for attempt in attempts]
        statuses.sort(key=lambda status: -status.steps_done)
        reason = next((status.message for status in statuses if status.message), "")
        is_denial = self._goal.role == "denial"
        if is_denial:
            reason = "" if self._suspect else "if you know one, add `proof consider … qed`"
        samples = self._counterexamples.describe(self._suspect, is_denial)
        return "; ".join(filter(None, [ending, samples, reason]))
