"""A claim about huge integers, proved as one case of a claim about all large integers."""

from cgtproof.kernel.build import and_, implies, le, not_, plus
from cgtproof.kernel.certificate import Deduction, Use
from cgtproof.kernel.terms import INT, Term, fresh, literal, make, subterms, variable
from cgtproof.language.traversal import transform
from cgtproof.prover.conjecture.periods import ultimate_period
from cgtproof.prover.context import Context, Finding
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.method import Goal, Method, Steps
from cgtproof.prover.sampling import Sampler
from cgtproof.prover.tuning import Tuning


class ByGeneralising(Method):
    """For a claim that has such integers, if the engine cannot afford to evaluate it."""

    def applies(self, goal: Goal) -> bool:
        return not (goal.hints.proof or goal.hints.by_definition or goal.hints.by_play)

    def start(self, context: Context, goal: Goal) -> Steps:
        claim, simplified, tuning = goal.claim, context.simplify(goal.claim), context.tuning
        values, sampler = _huge(simplified, tuning), Sampler(context, [])
        if not values or (
            not context.definitions.recurses(claim) and sampler.holds(claim, {}) is not None
        ):
            return
        general = _with_variables(simplified, values, tuning.huge_spread)
        for length in tuning.generalising_scans:
            patterns = {n: _pattern(sampler, general, n, length) for n in values}
            alike, small = [], {}
            for n, (period, start) in [(n, found) for n, found in patterns.items() if found]:
                residue = make("=", make("mod", n, literal(period)), literal(values[n] % period))
                alike += [le(literal(start), n), residue]
                small[n] = start + (values[n] - start) % period
            if len(small) < len(values) or (holds := sampler.holds(general, small)) is None:
                continue
            family = implies(and_(*alike), general if holds else not_(general))
            if lemma := context.try_to_prove(family, tuning.generalising_work):
                use = Use(0, tuple((n, literal(value)) for n, value in values.items()))
                lemma = Lemma(Deduction(claim if holds else not_(claim), (use,)), [lemma])
                yield Finding(lemma, None if holds else {})


def _huge(claim: Term, tuning: Tuning) -> dict[Term, int]:
    """A variable for each size that is costly to evaluate: a number of copies, or an argument."""
    places = [t for t in subterms(claim) if t.op in ("call", "times", "<=")]
    costly = subterms(*[a for t in places for a in t.args if a.sort is INT])
    values: dict[Term, int] = {}
    for size in sorted(abs(int(t.value)) for t in costly):
        if size >= tuning.huge and size > max(values.values(), default=0) + tuning.huge_spread:
            values[fresh(variable("n", INT), [*subterms(claim), *values])] = size
    return values


def _with_variables(claim: Term, values: dict[Term, int], spread: int) -> Term:
    def generalised(term: Term) -> Term | None:
        for n, value in values.items() if term.op == "literal" and term.sort is INT else ():
            if 0 <= (excess := abs(int(term.value)) - value) <= spread:
                size = plus(n, literal(excess))
                return size if term.value > 0 else make("neg", size)
        if term.op == "div":  # a divisor must stay a literal
            return make("div", transform(term.args[0], generalised), term.args[1])
        return None

    return transform(claim, generalised)


def _pattern(sampler: Sampler, claim: Term, n: Term, length: int) -> tuple[int, int] | None:
    """The period and start of the claim's truth as n grows, at a few values of any others."""
    others = [dict.fromkeys(claim.free, k) for k in (range(6, 12) if len(claim.free) > 1 else [0])]
    rows = []
    for k in range(length):
        rows.append([sampler.holds(claim, {**other, n: k}) for other in others])
        if None in rows[-1]:
            return ultimate_period(rows[:-1])
    return ultimate_period(rows)
