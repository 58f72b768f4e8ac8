"""The values that an accepted certificate gives for an `exists`, or against a `forall`.

A step may cite values that it does not need, or a whole finite domain. So a value is named only
once its case is seen to follow from what the step assumes.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from cgtproof.kernel.build import TRUE, and_, member, not_, or_
from cgtproof.kernel.certificate import Certificate, Deduction, Rule
from cgtproof.kernel.checker import conclusion
from cgtproof.kernel.deduction import Knowledge
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.smt import Solver
from cgtproof.kernel.terms import Term, fresh, substitute
from cgtproof.kernel.theory import Theory

# Only a remark is at stake in these queries.
_EFFORT = 2_000_000


class Choice(NamedTuple):
    """`value` settles `claim`, a quantifier, whose variable a reader knows as `name`."""

    claim: Term
    name: Term
    value: Term


class CitedWitnesses:
    def __init__(self, certificate: Certificate, theory: Theory | None = None) -> None:
        self._certificate, self._solver = certificate, Solver(_EFFORT)
        self._theory = theory or Theory(Definitions(certificate.definitions))

    def leading(self) -> list[Choice]:
        """For the quantifiers with which the conclusion opens, as far as they have witnesses."""
        steps = [step for step in self._certificate.steps if isinstance(step, Deduction)]
        claim, found = conclusion(self._certificate), list[Choice]()
        while _is_existential(claim):
            choices = (self._choice(claim, step, (), found) for step in reversed(steps))
            if not (choice := next(filter(None, choices), None)):
                break
            found.append(choice)
            claim = _case(claim, choice.value)
        return found

    def within(self, step: Deduction) -> Iterator[Choice]:
        """For the quantifiers in a step's goal that the step itself settles."""
        found: list[Choice] = []
        pending = list(_demands(step.goal, ()))
        while pending:
            claim, given = pending.pop(0)
            if choice := self._choice(claim, step, given, found):
                found.append(choice)
                pending[:0] = _demands(_case(claim, choice.value), given)
                yield choice

    def _choice(
        self, claim: Term, step: Deduction, given: Sequence[Term], earlier: Sequence[Choice]
    ) -> Choice | None:
        try:
            value = self._value(claim, step, given)
        except Rejected:  # a limit was reached
            return None
        if value is None:
            return None
        quantifier = _signed(claim)[0]
        taken = [*[choice.name for choice in earlier], *step.goal.free]
        return Choice(quantifier, fresh(quantifier.args[0], taken), value)

    def _value(self, claim: Term, step: Deduction, given: Sequence[Term]) -> Term | None:
        quantifier = _signed(claim)[0]
        in_view = and_(claim, *given).free
        offered = {v: inside for v, inside in self._offered(quantifier, step) if v.free <= in_view}
        if not offered:
            return None
        known = and_(*given, *self.knowledge.assumptions(step))
        cases = [and_(inside, _case(claim, value)) for value, inside in offered.items()]
        # A domain may have thousands of members, so the first that serves is found by halving.
        ends = range(1, len(cases))
        first = bisect_left(ends, True, key=lambda end: self._follows(known, or_(*cases[:end])))
        return list(offered)[first] if self._follows(known, cases[first]) else None

    def _offered(self, quantifier: Term, step: Deduction) -> Iterator[tuple[Term, Term]]:
        """The values that a step cites, each with what would put it in the domain."""
        domain, simplify = quantifier.args[1], self._theory.simplify
        for rule in (i for i in step.instances if isinstance(i, Rule)):
            if rule.name == "instance" and simplify(rule.args[0]) is simplify(quantifier):
                yield rule.args[1], member(rule.args[1], domain)
            elif rule.name == "expand" and simplify(rule.args[0]) is simplify(quantifier):
                members = () if domain.free else self._theory.evaluator.elements(domain)
                yield from ((value, TRUE) for value in members)

    def _follows(self, known: Term, claim: Term) -> bool:
        return self._solver.is_unsatisfiable(self._theory.simplify(and_(known, not_(claim))))

    @cached_property
    def knowledge(self) -> Knowledge:
        known = Knowledge(self._theory)
        for number, step in enumerate(self._certificate.steps):
            if isinstance(step, Deduction):
                known.goals[number] = step.goal
            else:
                known.rows += step.rows
        return known


def _signed(claim: Term) -> tuple[Term, bool]:
    """A claim without its leading `not`s, and whether that is then said to hold."""
    holds = True
    while claim.op == "not":
        claim, holds = claim.args[0], not holds
    return claim, holds


def _is_existential(claim: Term) -> bool:
    inner, holds = _signed(claim)
    return inner.op == ("exists" if holds else "forall")


def _case(claim: Term, value: Term) -> Term:
    """What an existential claim says of this value."""
    quantifier, holds = _signed(claim)
    case = substitute(quantifier.args[2], {quantifier.args[0]: value})
    return case if holds else not_(case)


def _demands(claim: Term, given: tuple[Term, ...]) -> Iterator[tuple[Term, tuple[Term, ...]]]:
    """Each existential claim that has to be shown for this one, with what may be supposed."""
    inner, holds = _signed(claim)
    if _is_existential(claim):
        yield claim, given
    elif inner.op == "->" and holds:
        yield from _demands(inner.args[1], (*given, inner.args[0]))
    elif inner.op == "->":
        yield from _demands(and_(inner.args[0], not_(inner.args[1])), given)
    elif inner.op in ("and", "or"):
        parts = [part if holds else not_(part) for part in inner.args]
        is_all = (inner.op == "and") == holds
        for part in parts:
            others = () if is_all else [not_(other) for other in parts if other is not part]
            yield from _demands(part, (*given, *others))
