"""Decides one claim: samples say which way to try, and the plans take turns."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from cgtproof.engine import OutOfTime, Point, give_up_after
from cgtproof.kernel.checker import fails_at
from cgtproof.kernel.terms import BINDERS, TYPES, Term, subterms
from cgtproof.prover.context import Workshop, as_literal
from cgtproof.prover.counterexamples import Counterexamples
from cgtproof.prover.deduction.plans import plans
from cgtproof.prover.errors import Falsified, Undecided
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.method import Attempt, ByStrategies
from cgtproof.prover.sampling import Sampler, constants_in, opened

# By round: how many samples are tried before it, and with how much work.
SAMPLING = {0: (24, 60_000), 1: (400, 250_000), 3: (1500, 1_000_000)}
TURN = 200_000
MAX_SURPRISES = 20


class Verdict(NamedTuple):
    """A lemma for the claim; or for its failing at the counterexample, unless it is open."""

    lemma: Lemma | None
    counterexample: Point | None = None


class Decision:
    def __init__(
        self,
        shop: Workshop,
        claim: Term,
        by_play: bool = False,
        arguments: Callable[[Term], list[Attempt]] = lambda _: [],
        strict: bool = False,
        is_denial: bool = False,
    ) -> None:
        """`arguments` gives more attempts on a goal. If `strict`, only they may prove the claim.

        If the claim denies the user's `exists`, a failure is told in terms of that.
        """
        self._arguments, self._strict, self._is_denial = arguments, strict, is_denial
        self._shop, self._claim, self._by_play = shop, claim, by_play
        terms = [claim, *[definition.body for definition in shop.definitions]]
        self.sampler = Sampler(shop, constants_in(terms))
        self.statement = opened(claim)
        self._counterexamples = Counterexamples(self.sampler, self.statement)
        self._attempts: dict[Term, list[Attempt]] = {}
        self._suspect: Point | None = None
        self._surprises = 0

    def reach(self) -> Verdict:
        try:
            for round_ in count():
                if self._suspect is None and round_ in SAMPLING:
                    self._suspect = self._counterexamples.search(*SAMPLING[round_], far=round_ > 0)
                if verdict := self._round(round_):
                    return verdict
                attempts = [a for goal in self._goals() for a in self._attempts[goal]]
                if round_ >= max(SAMPLING) and all(a.failure is not None for a in attempts):
                    break
        except OutOfTime:
            raise Undecided(self._report("time ran out")) from None
        raise Undecided(self._report("no method that applies is left"))

    def _goals(self) -> list[Term]:
        if self._suspect is None:
            return [self._claim]
        values = [as_literal(self._suspect[x]) for x in self.statement.domains]
        # A failure can be an illusion only where a quantifier was estimated.
        return [fails_at(self._claim, values), *[self._claim] * self.sampler.estimates]

    def _round(self, number: int) -> Verdict | None:
        while self._surprises < MAX_SURPRISES:
            if self._suspect is not None and self._claim.free:
                return Verdict(None, self._suspect)
            for goal in self._goals():
                try:
                    if lemma := self._take_turns(goal, number):
                        return Verdict(lemma, None if goal is self._claim else self._suspect)
                except Falsified as surprise:
                    if self._reconsider(goal, surprise.point):
                        break
            else:
                return None
        raise Undecided(self._report("the samples keep misleading the search"))

    def _take_turns(self, goal: Term, round_: int) -> Lemma | None:
        if goal not in self._attempts:
            ways = (
                []
                if self._strict and goal is self._claim
                else plans(self._shop, goal, self._by_play)
            )
            attempts: list[Attempt] = [
                ByStrategies(self._shop, self.sampler, goal, way) for way in ways
            ]
            self._attempts[goal] = [*attempts[:1], *self._arguments(goal), *attempts[1:]]
        # A search for instances either ends soon or runs long, so each gets a short turn first.
        hasty = [attempt for attempt in self._attempts[goal] if attempt.is_hasty and round_ == 0]
        if hasty:
            lemmas = (attempt.advance(TURN // 2) for attempt in hasty if attempt.failure is None)
            return next(filter(None, lemmas), None)
        rank = 0
        for attempt in [attempt for attempt in self._attempts[goal] if attempt.failure is None]:
            # Turns grow, so that a plan whose single steps are long gets its chance too.
            if lemma := attempt.advance(
                TURN * (round_ + 2) * (attempt.share if rank else 12) // 12
            ):
                return lemma
            rank += attempt.failure is None
        return None

    def _reconsider(self, goal: Term, point: Point) -> bool:
        """Take in a point that samples had missed, and say whether that changes anything."""
        self._surprises += 1
        learned, before = self.sampler.learn(point.values()), self._suspect
        leading = {x: point[x] for x in self.statement.domains if x in point}
        if len(leading) == len(self.statement.domains) and self._counterexamples.fails(leading):
            self._suspect = self._counterexamples.smallest(leading)
        else:
            self._suspect = self._counterexamples.search(*SAMPLING[0], far=False)
        if learned or self._suspect != before:
            del self._attempts[goal]
            return True
        for attempt in self._attempts[goal]:
            attempt.failure = attempt.failure or ""
        return False

    def _report(self, ending: str) -> str:
        attempts = [attempt for some in self._attempts.values() for attempt in some]
        attempts.sort(key=lambda attempt: -attempt.progress)
        reason = next(filter(None, (attempt.describe() for attempt in attempts)), "")
        if self._is_denial:
            reason = "" if self._suspect else "if you know one, add `proof consider … qed`"
        if _has_boards_of_every_size(self._claim):
            reason = "boards are proved size by size, so give a range such as `forall n in 1..8`"
        samples = self._counterexamples.describe(self._suspect, self._is_denial)
        return "; ".join(filter(None, [ending, samples, reason]))


def _has_boards_of_every_size(claim: Term) -> bool:
    terms = list(subterms(claim))
    unbounded = {t.args[0] for t in terms if t.op in BINDERS and t.args[1].op in TYPES}
    return any(t.op == "rectangle" and t.free & unbounded for t in terms)


def try_to_decide(shop: Workshop, claim: Term, work: int) -> Verdict | None:
    """A verdict on a side claim, if one comes within this much work."""
    with give_up_after(work, Undecided):
        return Decision(shop, claim).reach()
    return None
