"""A claim about huge integers, proved as one case of a claim about all large integers."""

from cgtproof.kernel.build import and_, implies, le, not_, plus
from cgtproof.kernel.certificate import Deduction, Use
from cgtproof.kernel.terms import INT, Term, fresh, literal, make, rebuild, subterms, variable
from cgtproof.prover.context import Workshop
from cgtproof.prover.decision import Verdict, try_to_decide
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.sampling import Sampler
from cgtproof.prover.tables.periods import ultimate_period

HUGE = 2000
# Literals up to this much above a huge one move with it.
CLOSE = 100
SCANS = (24, 340)
WORK = 2_500_000


def by_generalising(shop: Workshop, claim: Term) -> Verdict | None:
    """A verdict, if the claim has such integers and the engine cannot afford to evaluate it."""
    simplified = shop.simplify(claim)
    values, sampler = _huge(simplified), Sampler(shop, [])
    if not values:
        return None
    if not shop.definitions.recurses(claim) and sampler.holds(claim, {}) is not None:
        return None
    general = _with_variables(simplified, values)
    for length in SCANS:
        patterns = {n: _pattern(sampler, general, n, length) for n in values}
        alike, small = [], {}
        for n, (period, start) in [(n, found) for n, found in patterns.items() if found]:
            residue = make("=", make("mod", n, literal(period)), literal(values[n] % period))
            alike += [le(literal(start), n), residue]
            small[n] = start + (values[n] - start) % period
        if len(small) < len(values) or (holds := sampler.holds(general, small)) is None:
            continue
        verdict = try_to_decide(
            shop, implies(and_(*alike), general if holds else not_(general)), WORK
        )
        if verdict and verdict.lemma:
            use = Use(0, tuple((n, literal(value)) for n, value in values.items()))
            lemma = Lemma(Deduction(claim if holds else not_(claim), (use,)), [verdict.lemma])
            return Verdict(lemma, None if holds else {})
    return None


def _huge(claim: Term) -> dict[Term, int]:
    """A variable for each size that is dear to evaluate: a number of copies, or an argument."""
    places = [t for t in subterms(claim) if t.op in ("call", "times", "<=")]
    dear = subterms(*[a for t in places for a in t.args if a.sort is INT])
    values: dict[Term, int] = {}
    for size in sorted(abs(int(t.value)) for t in dear):
        if size >= HUGE and size > max(values.values(), default=0) + CLOSE:
            values[fresh(variable("n", INT), [*subterms(claim), *values])] = size
    return values


def _with_variables(term: Term, values: dict[Term, int]) -> Term:
    for n, value in values.items() if term.op == "literal" and term.sort is INT else ():
        if 0 <= (excess := abs(int(term.value)) - value) <= CLOSE:
            size = plus(n, literal(excess))
            return size if term.value > 0 else make("neg", size)
    if term.op == "div":
        return make("div", _with_variables(term.args[0], values), term.args[1])
    return rebuild(term, [_with_variables(arg, values) for arg in term.args])


def _pattern(sampler: Sampler, claim: Term, n: Term, length: int) -> tuple[int, int] | None:
    """The period and start of the claim's truth as n grows, at a few values of any others."""
    others = [dict.fromkeys(claim.free, k) for k in (range(6, 12) if len(claim.free) > 1 else [0])]
    rows = []
    for k in range(length):
        rows.append([sampler.holds(claim, {**other, n: k}) for other in others])
        if None in rows[-1]:
            return ultimate_period(rows[:-1])
    return ultimate_period(rows)
