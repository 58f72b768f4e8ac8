"""Exactly where a claim holds, if that is simple and can be proved."""

from collections.abc import Sequence
from contextlib import suppress

from cgtproof.engine import OutOfTime, OutOfWork, Point, allowance, deadline
from cgtproof.engine.budget import seconds_left
from cgtproof.kernel.build import FALSE, and_, iff, implies
from cgtproof.kernel.certificate import Certificate
from cgtproof.kernel.checker import verify
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.polynomials import polynomial
from cgtproof.kernel.smt import is_arithmetic
from cgtproof.kernel.terms import GAME, INT, Term, make, subterms
from cgtproof.language import show
from cgtproof.prover.conjecture.periods import ultimate_period
from cgtproof.prover.conjecture.regions import Region
from cgtproof.prover.context import Context, as_literal
from cgtproof.prover.errors import Stuck, Undecided
from cgtproof.prover.lemmas import Lemma, steps_of
from cgtproof.prover.method import closed
from cgtproof.prover.sampling import Opened, Sampler, constants_in, opened


def where_it_holds(
    context: Context, statement: Term, counterexample: Point, defined: Sequence[Lemma]
) -> str:
    """The empty string if there is nothing to say. This never costs the verdict its time."""
    if any(x.sort is GAME for x in counterexample):
        return ""
    failures = OutOfTime, OutOfWork, Undecided, Stuck, Rejected, RecursionError
    seconds = min(context.tuning.condition_seconds, seconds_left() / 2)
    with suppress(*failures), deadline(seconds), allowance(context.tuning.condition_work):
        if found := ExactCondition(
            context, opened(statement).without_implications(), [counterexample]
        ).find():
            guard, lemma = found
            claim = lemma.goal
            for x in sorted(claim.free):
                claim = make("forall", x, make(x.sort.value), claim)
            steps = steps_of([*defined, closed(claim, opened(claim), lemma)])
            verify(Certificate("scope", "proved", claim, steps, "", tuple(context.definitions)))
            where = "for no values" if guard is FALSE else f"exactly when {show(guard)}"
            return f"it holds {where}"
    return ""


class ExactCondition:
    def __init__(self, context: Context, claim: Opened, known: list[Point]) -> None:
        self._context, self._domains = context, claim.domains
        self._hypothesis, self._conclusion = and_(*claim.hypotheses), claim.conclusion
        constants = constants_in([claim.claim, *[as_literal(v) for p in known for v in p.values()]])
        self._sampler = Sampler(context, constants)
        names = sorted(self._domains)
        self._region = Region(context, names, constants[:12], max_cubes=3)
        for atom in filter(is_arithmetic, subterms(context.simplify(self._hypothesis))):
            if not any(t.sort is GAME for t in subterms(atom)) and atom.free <= set(names):
                self._region.predicates.hint(polynomial(atom.args[0]))
        self._learn([*known, *self._sampler.assignments(self._domains, 60)])

    def _learn(self, points: list[Point]) -> None:
        holding, predicates = [], self._region.predicates
        for point in [p for p in points if self._sampler.holds(self._hypothesis, p)]:
            if holds := self._sampler.holds(self._conclusion, point):
                holding.append(point)
            elif holds is False:
                self._region.reject(point)
        for x in [x for x in self._domains if x.sort is INT and len(self._domains) == 1]:
            line = [self._sampler.holds(self._conclusion, {x: n}) for n in range(60)]
            predicates.add_modulus((ultimate_period(line) or (1,))[0])
        self._region.add(holding)
        self._region.refresh()

    def find(self) -> tuple[Term, Lemma] | None:
        """A guard, and a lemma that under the hypotheses it is equivalent to the conclusion."""
        for _ in range(self._context.tuning.condition_tries):
            guard = self._region.guard
            if sum(map(len, self._region.stated)) > self._context.tuning.condition_parts:
                break
            claim = implies(self._hypothesis, iff(self._conclusion, guard))
            lemma, point, *_ = self._context.decide(claim)
            if lemma:
                return guard, lemma
            self._learn([{**dict.fromkeys(self._domains, 0), **(point or {})}])
        return None
