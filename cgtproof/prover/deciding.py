"""Decides one claim: samples say which way to try, and each failed attempt informs the next."""

from collections.abc import Iterator

from cgtproof.engine import OutOfTime, Point
from cgtproof.kernel.checker import fails_at
from cgtproof.kernel.terms import Term, make
from cgtproof.prover.attempts import attempt, plans
from cgtproof.prover.counterexamples import Counterexamples
from cgtproof.prover.errors import Falsified, Stuck, Undecided
from cgtproof.prover.reasons import Plan
from cgtproof.prover.sampling import Sampler, constants_in, opened
from cgtproof.prover.script import Script
from cgtproof.prover.workshop import Workshop, as_literal

# How many samples are tried before each round of plans, and with how much work.
SAMPLING = ((24, 60_000), (400, 600_000), (1500, 2_000_000))
MAX_SURPRISES = 8


class Decision:
    def __init__(self, shop: Workshop, claim: Term, script: Script, by_play: bool = False) -> None:
        self._shop, self._claim, self._script, self._by_play = shop, claim, script, by_play
        terms = [claim, *[definition.body for definition in shop.definitions]]
        self.sampler = Sampler(shop, constants_in(terms))
        statement = opened(claim)
        # A claim's free variables range over their sorts.
        free = {x: make(x.sort.value) for x in sorted(claim.free)}
        self.statement = statement._replace(domains=free | statement.domains)
        self._counterexamples = Counterexamples(self.sampler, self.statement)
        self._reasons: list[str] = []
        self._hopeless: set[tuple[Term, Plan]] = set()

    def reach(self) -> Point | None:
        """None if the claim is proved; else the point at which it is refuted."""
        try:
            for point in self._verdicts():
                return point
        except OutOfTime:
            self._reasons = [self._shop.stopped_at, *self._reasons]
            raise Undecided(self._report("time ran out")) from None
        raise Undecided(self._report("no method that applies is left"))

    def _verdicts(self) -> Iterator[Point | None]:
        suspect: Point | None = None
        for index, round_ in enumerate(plans(self._shop, self._claim, self._by_play)):
            if suspect is None and index < len(SAMPLING):
                suspect = self._counterexamples.search(*SAMPLING[index], far=index > 0)
            for _ in range(MAX_SURPRISES):
                try:
                    if suspect is not None and self._refutes(suspect, round_):
                        yield suspect
                    if self._may_be_true(suspect) and self._proves(self._claim, round_):
                        yield None
                    break
                except Falsified as surprise:
                    suspect = self._reconsider(surprise.point)

    def _may_be_true(self, suspect: Point | None) -> bool:
        """A failure can be an illusion only where a quantifier was estimated."""
        return suspect is None or self.sampler.estimates

    def _reconsider(self, point: Point) -> Point | None:
        self.sampler.learn(point.values())
        leading = {x: point[x] for x in self.statement.domains if x in point}
        if len(leading) == len(self.statement.domains) and self._counterexamples.fails(leading):
            return self._counterexamples.smallest(leading)
        return self._counterexamples.search(*SAMPLING[0], far=False)

    def _refutes(self, point: Point, round_: list[Plan]) -> bool:
        if self._claim.free:  # only a closed claim has a refutation to certify
            return True
        values = [as_literal(point[x]) for x in self.statement.domains]
        return self._proves(fails_at(self._claim, values), round_)

    def _proves(self, claim: Term, round_: list[Plan]) -> bool:
        for plan in round_:
            kind = claim, plan._replace(work=0, room=0)
            if kind in self._hopeless:
                continue
            try:
                attempt(self._shop, self.sampler, claim, plan, self._script)
                return True
            except Stuck as failure:
                self._reasons.append(str(failure))
                if not failure.needs_more_work:
                    self._hopeless.add(kind)
        return False

    def _report(self, ending: str) -> str:
        reason = next(filter(None, self._reasons), "")
        return "; ".join(filter(None, [ending, self._counterexamples.describe(), reason]))
