"""A claim about a huge integer, proved as one case of a claim about all large integers."""

from itertools import takewhile

from cgtproof.kernel.build import and_, implies, le, not_, plus, same
from cgtproof.kernel.certificate import Deduction, Use
from cgtproof.kernel.terms import INT, Term, fresh, literal, make, rebuild, subterms, variable
from cgtproof.prover.deciding import Verdict, try_to_decide
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.sampling import Sampler
from cgtproof.prover.tables.probing import ultimate_period
from cgtproof.prover.workshop import Workshop

HUGE = 2000
# Literals this close to the largest move with it.
CLOSE = 100
SCANS = (40, 340)
WORK = 2_500_000


def by_generalising(shop: Workshop, claim: Term) -> Verdict | None:
    """A verdict, if the claim has such an integer and the engine cannot afford to evaluate it."""
    sizes = [abs(int(t.value)) for t in subterms(claim) if t.op == "literal" and t.sort is INT]
    if max(sizes, default=0) < HUGE:
        return None
    sampler = Sampler(shop, [])
    if not shop.definitions.recurses(claim) and sampler.holds(claim, {}) is not None:
        return None
    huge = min(size for size in sizes if size >= max(sizes) - CLOSE)
    n = fresh(variable("n", INT), subterms(claim))
    general = _with_variable(claim, huge, n)
    for length in SCANS:
        truths = list(
            takewhile(
                lambda t: t is not None, (sampler.holds(general, {n: k}) for k in range(length))
            )
        )
        if not (pattern := ultimate_period(truths)):
            continue
        period, start = pattern
        holds = truths[start + (huge - start) % period]
        alike = and_(
            le(literal(start), n), same(make("mod", n, literal(period)), literal(huge % period))
        )
        verdict = try_to_decide(shop, implies(alike, general if holds else not_(general)), WORK)
        if verdict and verdict.lemma:
            case = Deduction(claim if holds else not_(claim), (Use(0, ((n, literal(huge)),)),))
            return Verdict(Lemma(case, [verdict.lemma]), None if holds else {})
    return None


def _with_variable(term: Term, huge: int, n: Term) -> Term:
    if term.op == "literal" and term.sort is INT and abs(int(term.value)) >= huge:
        size = plus(n, literal(abs(int(term.value)) - huge))
        return size if term.value > 0 else make("neg", size)
    if term.op in ("div", "mod"):
        return make(term.op, _with_variable(term.args[0], huge, n), term.args[1])
    return rebuild(term, [_with_variable(arg, huge, n) for arg in term.args])
