"""Whether a statement is true only because nothing meets its hypotheses."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from cgtproof.kernel.build import FALSE, TRUE, and_, member
from cgtproof.kernel.certificate import Certificate
from cgtproof.kernel.definitions import Definition, Definitions
from cgtproof.kernel.errors import LimitReached
from cgtproof.kernel.smt import Solver
from cgtproof.kernel.terms import GAME, RELATIONS, Term, fresh, literal, make, substitute, subterms
from cgtproof.kernel.theory import Theory
from cgtproof.views.guards import conjuncts

# In z3's own units, so that the answer repeats; a fraction of a second.
_EFFORT = 200_000
_SAMPLES = [literal(n) for n in (1, 0, 2, 3, -1, 8)]
_MOST_POINTS = 24


def is_vacuous(certificate: Certificate) -> bool:
    """True only if arithmetic alone shows it. Games are never evaluated, as that may take long."""
    definitions = Definitions(certificate.definitions)
    claims = conjuncts(certificate.statement)
    return bool(claims) and all(_is_empty(claim, definitions) for claim in claims)


def _is_empty(claim: Term, definitions: Definitions) -> bool:
    *conditions, conclusion = _unchained(claim)
    numeric = [c for c in map(_unwrapped, conditions) if _is_numeric(c, definitions)]
    if not numeric or conclusion is FALSE:  # `… -> false` means to say that there are no values
        return False
    theory = Theory(definitions)
    with suppress(LimitReached):
        supposed = theory.simplify(and_(*numeric))
        return not _is_soon_met(supposed, theory) and Solver(_EFFORT).is_unsatisfiable(supposed)
    return False


def _unchained(claim: Term) -> Iterator[Term]:
    """The leading domains and hypotheses, then the conclusion."""
    names: list[Term] = []
    while claim.op in ("forall", "->"):
        if claim.op == "->":
            yield from conjuncts(claim.args[0])
            claim = claim.args[1]
        else:
            bound, domain, body = claim.args
            names.append(name := fresh(bound, names))  # a name may be bound twice
            yield member(name, domain)
            claim = body if name is bound else substitute(body, {bound: name})
    yield claim


def _unwrapped(claim: Term) -> Term:
    """A closed comparison such as `1 = 2` is read as one of games."""
    if claim.op in RELATIONS and all(side.op == "num" for side in claim.args):
        return make(claim.op, *[side.args[0] for side in claim.args])
    return claim


def _is_numeric(claim: Term, definitions: Definitions) -> bool:
    uses = definitions.calls(claim)
    reached = [d for d in definitions if any(_leads_to(use, d, definitions) for use in uses)]
    terms = subterms(claim, *[definition.body for definition in reached])
    return not definitions.recurses(claim) and all(term.sort is not GAME for term in terms)


def _leads_to(use: Term, definition: Definition, definitions: Definitions) -> bool:
    return use.name == definition.name or definitions.reaches(use.name, definition.name)


def _is_soon_met(claim: Term, theory: Theory) -> bool:
    """Small values meet most hypotheses, which spares starting z3."""
    names, random = sorted(claim.free), Random(0)
    for _ in range(_MOST_POINTS):
        point = {x: random.choice(_SAMPLES) for x in names}
        with suppress(LimitReached):
            if theory.simplify(substitute(claim, point)) is TRUE:
                return True
    return False
