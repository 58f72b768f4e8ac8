"""The well-ordering principle, for `obtain least`."""

from cgtproof.kernel.build import and_, implies, member, minus
from cgtproof.kernel.certificate import Deduction, Hypothesis, Instance, Rule, Witness
from cgtproof.kernel.terms import GAME, Term, fresh, make
from cgtproof.prover.lemmas import Lemma


def has_least(claim: Term) -> tuple[Term, Lemma]:
    """For `exists x in D, P and (none smaller)`: `exists x in D, P`, and that any such x shows it.

    If x is not the least, there is a smaller one, and the induction hypothesis applies to that.
    """
    x, domain, (holds, is_least) = *claim.args[:2], claim.args[2].args
    smaller = fresh(is_least.args[0], {x, *claim.free})
    instances: list[Instance] = [
        Rule("instance", (claim, x)),
        Witness(is_least, smaller),
        Hypothesis(((x, smaller),)),
    ]
    if x.sort is GAME:
        size = make("formal_birthday", x)
        instances.append(Rule("born_after", (x,)))
    else:
        size = minus(x, domain.args[0]) if domain.op == "range" else x
    goal = implies(and_(member(x, domain), holds), claim)
    return make("exists", x, domain, holds), Lemma(Deduction(goal, tuple(instances), (size,)))
