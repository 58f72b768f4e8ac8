"""A claim about one integer n, where p more of n add a game that equals 0 to each comparison.

So it is with n·G − n·mean(G), for many a hot G. The claim at n − p then gives the claim at n.
"""

from functools import partial

from cgtproof.engine import give_up_after
from cgtproof.kernel.build import ZERO_GAME, and_, difference, equal, implies, le, lt, minus
from cgtproof.kernel.certificate import Hypothesis, Rule
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.positions import flatten
from cgtproof.kernel.terms import GAME, INT, Term, literal, substitute, subterms
from cgtproof.prover.context import Context, Finding
from cgtproof.prover.errors import Stuck, Undecided
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.method import Goal, Method, Steps
from cgtproof.prover.parts import Parts
from cgtproof.prover.sampling import opened

_PERIODS = range(1, 17)
_STARTS = range(64)


class ByPeriod(Method):
    def applies(self, goal: Goal) -> bool:
        hints, domains = goal.hints, opened(goal.claim, finite_too=False).domains
        is_free = not (goal.is_refutation or hints.ask_for_instances or hints.by_play)
        return hints.may_guess and is_free and [x.sort for x in domains] == [INT]

    def start(self, context: Context, goal: Goal) -> Steps:
        yield partial(self._attempt, context, goal)

    def _attempt(self, context: Context, goal: Goal) -> Finding | None:
        with give_up_after(context.tuning.induction_work, Stuck, Undecided, Rejected):
            return Finding(_induction(context, goal))
        return None


def _induction(context: Context, goal: Goal) -> Lemma:
    (n,), hypotheses, conclusion = opened(goal.claim, finite_too=False).without_implications()
    terms, parts = subterms(context.simplify(conclusion)), Parts(context, goal)
    comparisons = [t for t in terms if t.op == "<=" and t.args[0].sort is GAME and t.free == {n}]
    for period in _PERIODS if comparisons else ():
        back = {n: minus(n, literal(period))}
        gains = {each: _gain(context, each, back) for each in comparisons}
        if all(not g.free and context.value(equal(g, ZERO_GAME)) for g in gains.values()):
            break
    else:
        raise Stuck("")
    for each, gain in gains.items():
        earlier = substitute(each, back)
        parts.cite(equal(gain, ZERO_GAME))
        parts.instances.append(Rule("group", (each, earlier, le(ZERO_GAME, gain))))
        parts.instances.append(Rule("group", (earlier, each, le(gain, ZERO_GAME))))
    parts.instances.append(Hypothesis((*back.items(),)))
    lows = [
        k for k in _STARTS if context.smt.is_valid(implies(and_(*hypotheses), le(literal(k), n)))
    ]
    is_early = lt(n, literal(max(lows, default=0) + period))
    parts.cite(implies(and_(*hypotheses, is_early), conclusion))
    return parts.lemma((n,))


def _gain(context: Context, comparison: Term, back: dict[Term, Term]) -> Term:
    gap = difference(*reversed(comparison.args))
    return flatten(context.theory, difference(gap, substitute(gap, back))).term()
