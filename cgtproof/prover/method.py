"""One attempt on a claim, which can be paused so that several plans take turns."""

from collections.abc import Callable, Generator, Iterator
from fractions import Fraction
from functools import partial

from cgtproof.engine import OutOfWork, Point, allowance, spend
from cgtproof.engine.budget import spent
from cgtproof.kernel.build import and_, le, or_, product, whole
from cgtproof.kernel.certificate import Deduction, Rule, Use, Witness
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.terms import GAME, INT, Term, literal, make, substitute
from cgtproof.prover.context import Workshop
from cgtproof.prover.deduction.search import Derivation
from cgtproof.prover.deduction.state import Ledger, Plan, excuses
from cgtproof.prover.errors import Stuck
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.sampling import Opened, Sampler, opened
from cgtproof.prover.tables.table import FAR, NEAR

SEEDS = 36
# A single step may overrun its turn by this factor, before the attempt must start again.
OVERRUN = 4


class Attempt:
    """A subclass searches in `_start`, which yields wherever it can pause."""

    # Its share of each round, against 12 for the first attempt in line.
    share = 4
    # Whether it gets a short turn before any samples but the first few are tried.
    is_hasty = False
    progress = 0  # in steps of a proof block

    def __init__(self, shop: Workshop, claim: Term) -> None:
        self._shop, self._claim = shop, claim
        self._statement = opened(claim, finite_too=False)
        self._search = self._start()
        self._overrun = OVERRUN
        self.failure: str | None = None

    def advance(self, work: int) -> Lemma | None:
        """Search for about this much longer. The lemma holds for all values of its variables."""
        end = spent() + work
        try:
            with allowance(self._overrun * work):
                while spent() < end:
                    next(self._search)
        except StopIteration as done:
            self._search = self._start()
            finish: Callable[[], Lemma | None] = done.value
            return finish()
        except OutOfWork:
            spend(0)
            self._search = self._start()
            # A claim with no variables is one long step, which would be begun again and again.
            self._overrun *= 1 if self._statement.domains else OVERRUN
        except RecursionError:
            self.failure = "the search ran too deep"
        except (Stuck, Rejected) as error:
            self.failure = str(error)
        return None

    def describe(self) -> str:
        """Where the search stopped, for a reader."""
        raise NotImplementedError

    def _start(self) -> Generator[None, None, Callable[[], Lemma | None]]:
        """Returns what finishes the proof, which is not held to the turn's allowance."""
        raise NotImplementedError


class ByStrategies(Attempt):
    """An attempt on a claim about particular games, or about families with numbers in them."""

    def __init__(self, shop: Workshop, sampler: Sampler, claim: Term, plan: Plan) -> None:
        super().__init__(shop, claim)
        self._sampler, self.plan = sampler, plan
        self._ledger: Ledger | None = None
        used = self._statement.claim.free
        self._domains = {x: domain for x, domain in self._statement.domains.items() if x in used}
        self.share = 1 if plan.style.widest or not plan.tables else 4

    def describe(self) -> str:
        where = self._ledger.table.describe() if self._ledger else ""
        return ": ".join(filter(None, [where, self.failure]))

    def _start(self) -> Generator[None, None, Callable[[], Lemma | None]]:
        if any(x.sort is GAME for x in self._domains):
            raise Stuck("")
        self._ledger = Ledger(self._shop, self._sampler, self._statement.claim, self.plan)
        seeds = self._along(FAR) if self.plan.style.periodic else self._varied()
        edges = self._along(range(NEAR)) if self.plan.style.periodic else []
        lemma = yield from Derivation(self._ledger).search(seeds, edges)
        return partial(closed, self._claim, self._statement, lemma)

    def _along(self, values: range) -> list[Point]:
        """Points for a claim about one integer."""
        names = list(self._domains)
        if len(names) > 1 or any(x.sort is not INT for x in names):
            raise Stuck("")
        return self._useful([{names[0]: n} for n in values]) if names else [{}]

    def _varied(self) -> list[Point]:
        domains = self._domains
        if domains and not self.plan.tables and not self._is_finite():
            raise Stuck("")
        if not domains or not self.plan.tables:
            return [] if domains else [{}]
        found = self._sampler.assignments(domains, 12 if len(domains) == 1 else 200)
        points = {tuple(point.values()): point for point in found}
        small = [
            p for vs, p in points.items() if all(-12 < v < 12 and v.denominator < 64 for v in vs)
        ]
        # A move in a coarse number goes far, which would hide how little room Left may have.
        small += [_finer(point) for point in small[-len(small) // 4 :]] * any(
            x.sort is not INT for x in domains
        )
        # General points come first: what suits them usually suits the edges too.
        return self._useful(small[::-1], SEEDS // (4 if self._sampler.estimates else 1))

    def _is_finite(self) -> bool:
        """Whether the hypotheses leave few enough points to take one by one."""
        limit, names = literal(self.plan.cases), list(self._domains)
        small = [and_(whole(product(literal(64), x)), le(make("abs", x), limit)) for x in names]
        ways_out = excuses(self._shop.simplify(self._statement.claim))
        return self._shop.solving.is_valid(or_(*ways_out, and_(*small)))

    def _useful(self, points: list[Point], most: int = 1000) -> list[Point]:
        """Those that meet the hypotheses; if they are many, some from each end."""
        goal = self._shop.simplify(self._statement.claim)
        ways_out = excuses(goal)
        points = [p for p in points if not any(self._sampler.value(e, p) for e in ways_out)]
        if len(points) > most:
            points = points[: 2 * most // 3] + points[-most // 3 :]
        return [point for point in points if self._sampler.holds(goal, point)]


def _finer(point: Point) -> Point:
    return {
        x: v if x.sort is INT else v * Fraction(33, 32) / 4 + Fraction(1, 128)
        for x, v in point.items()
    }


def closed(claim: Term, statement: Opened, lemma: Lemma) -> Lemma:
    """From a lemma about the opened statement, one about the claim with its `forall`s."""
    instances = [Witness(*pair) for pair in _quantifiers(claim, statement)]
    return Lemma(Deduction(claim, (*instances, Use(0))), [lemma]) if instances else lemma


def reopened(lemma: Lemma) -> Lemma:
    """The reverse of `closed`."""
    statement = opened(lemma.goal, finite_too=False)
    if lemma.goal is statement.claim:
        return lemma
    if lemma.needs and lemma.needs[0].goal is statement.claim:
        return lemma.needs[0]
    instances = [Rule("instance", pair) for pair in _quantifiers(lemma.goal, statement)]
    return Lemma(Deduction(statement.claim, (Use(0), *instances)), [lemma])


def _quantifiers(claim: Term, statement: Opened) -> Iterator[tuple[Term, Term]]:
    """Each `forall` that opening takes off, with the variable that it leaves."""
    for name in [x for x in statement.domains if x not in claim.free]:
        while claim.op == "->":
            claim = claim.args[1]
        yield claim, name
        claim = substitute(claim.args[2], {claim.args[0]: name})
