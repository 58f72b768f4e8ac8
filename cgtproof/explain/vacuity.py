"""Whether a statement is true only because nothing meets its hypotheses.

That some values meet them is itself a claim. It is weakened until z3 can read it, and whatever
costs too much is taken to hold. So a vacuous theorem may be missed, but no other is called one.
"""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from cgtproof.explain.bounded import BoundedTheory
from cgtproof.explain.dyadic_solving import has_no_dyadic_solution
from cgtproof.kernel.build import FALSE, STAR, TRUE, UP, and_, implies, member, not_, num, or_
from cgtproof.kernel.certificate import Certificate
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.forms import OPTIONS_OF, as_form
from cgtproof.kernel.terms import GAME, TYPES, Term, fresh, literal, make, substitute

_NUMBERS = [literal(n) for n in (1, 0, 2, 3, -1, 8)]
_GAMES = [*[num(literal(n)) for n in (0, 1, -1)], STAR, UP]
_MOST_POINTS = 24
_MOST_PARTS = 1_000
_FAILURES = Rejected, RecursionError


def is_vacuous(certificate: Certificate) -> bool:
    with suppress(*_FAILURES):
        met = _hypotheses_are_met(certificate.statement)
        if met is None or met is TRUE:
            return False
        definitions = Definitions(certificate.definitions)
        supposed = _Weakening(definitions, met).of(met, True)
        return not _is_soon_met(supposed, definitions) and has_no_dyadic_solution(supposed)
    return False


def _hypotheses_are_met(claim: Term) -> Term | None:
    """The claim that some conclusion is reached.

    None if one is `false`, since `… -> false` means to say that there are no values.
    """
    match claim.op, claim.args:
        case "forall", (x, domain, body):
            met = _hypotheses_are_met(body)
            if met is None or (domain.op in TYPES and x not in met.free):
                return met
            return make("exists", x, domain, met)
        case "->", (hypothesis, conclusion):
            met = _hypotheses_are_met(conclusion)
            return met and and_(hypothesis, met)
        case "and", parts if parts:
            some = [met for met in map(_hypotheses_are_met, parts) if met]
            return None if len(some) < len(parts) else TRUE if TRUE in some else or_(*some)
    return None if claim is FALSE else TRUE


class _Weakening:
    def __init__(self, definitions: Definitions, claim: Term) -> None:
        self._theory, self._names, self._parts = BoundedTheory(definitions), set(claim.free), 0

    def of(self, claim: Term, holds: bool) -> Term:
        """A claim for z3, which some values meet if `claim` can have this truth value."""
        self._parts += 1
        if self._parts > _MOST_PARTS:
            return TRUE
        match claim.op, claim.args:
            case "not", (inner,):
                return self.of(inner, not holds)
            case "and" | "or", parts:
                join = and_ if (claim.op == "and") == holds else or_
                return join(*[self.of(part, holds) for part in parts])
            case "->", (a, b):
                return self.of(or_(not_(a), b), holds)
            case "<->", (a, b):
                return self.of(make("if", a, b, not_(b)), holds)
            case "if", (condition, yes, no):
                return self.of(or_(and_(condition, yes), and_(not_(condition), no)), holds)
        if not claim.free:
            with suppress(*_FAILURES):
                return TRUE if self._theory.renewed().evaluator.holds(claim) == holds else FALSE
        if claim.op in ("forall", "exists"):
            x, domain, body = claim.args
            quantified = self._some if (claim.op == "exists") == holds else self._every
            return self.of(quantified(x, domain, body if holds else not_(body)), True)
        with suppress(*_FAILURES):
            if (simplified := self._theory.renewed().simplify(claim)) is not claim:
                return self.of(simplified, holds)
            return claim if holds else not_(claim)
        return TRUE

    def _every(self, x: Term, domain: Term, body: Term) -> Term:
        """What a `forall` says of the samples."""
        return and_(*[implies(member(v, domain), substitute(body, {x: v})) for v in _samples(x)])

    def _some(self, x: Term, domain: Term, body: Term) -> Term:
        """An `exists` as a choice among the options written, or else with a new variable."""
        if domain.op in OPTIONS_OF:
            with suppress(*_FAILURES):
                game = self._theory.renewed().simplify(domain.args[0])
                options = as_form(game).args[OPTIONS_OF.index(domain.op)].args
                return or_(*[self._at_option(x, option, body) for option in options])
        if domain.op == "list" and x.sort is GAME:
            return or_(*[substitute(body, {x: game}) for game in domain.args])
        name = self._new(x)
        return and_(member(name, domain), substitute(body, {x: name}))

    def _at_option(self, x: Term, option: Term, body: Term) -> Term:
        match option.op, option.args:
            case "when", (condition, inner):
                return and_(condition, self._at_option(x, inner, body))
            case "each", (bound, domain, inner):
                name = self._new(bound, x)
                inner = substitute(inner, {bound: name})
                return make("exists", name, domain, self._at_option(x, inner, body))
        return substitute(body, {x: option})

    def _new(self, like: Term, *taken: Term) -> Term:
        self._names.add(name := fresh(like, [*self._names, *taken]))
        return name


def _samples(x: Term) -> list[Term]:
    return _GAMES if x.sort is GAME else _NUMBERS


def _is_soon_met(claim: Term, definitions: Definitions) -> bool:
    """Small values meet most hypotheses, which spares starting z3."""
    evaluator = BoundedTheory(definitions).renewed().evaluator
    with suppress(*_FAILURES):
        return any(evaluator.holds(substitute(claim, point)) for point in _points(claim))
    return False


def _points(claim: Term) -> Iterator[dict[Term, Term]]:
    names, random = sorted(claim.free), Random(0)
    for _ in range(_MOST_POINTS):
        yield {x: random.choice(_samples(x)) for x in names}
