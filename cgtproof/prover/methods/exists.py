"""A closed `exists`, decided by way of the `forall` that denies it.

A witness is then a counterexample, for which there is a thorough search.
"""

from typing import cast

from cgtproof.kernel.build import not_
from cgtproof.kernel.certificate import Deduction, Instance, Rule, Use, Witness
from cgtproof.kernel.terms import TYPES, Term, make, substitute, subterms
from cgtproof.prover.context import Context, as_literal
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.method import Goal, Method, Steps, reopened
from cgtproof.prover.sampling import opened


class ByDenial(Method):
    def applies(self, goal: Goal) -> bool:
        """Hints are about the statement as written."""
        return not goal.hints.ask_for_instances and _denial_of(goal.claim) is not None

    def start(self, context: Context, goal: Goal) -> Steps:
        statement, denial = goal.claim, cast(Term, _denial_of(goal.claim))
        found = context.decide(denial, goal.hints, "denial")
        lemma, witness = cast(Lemma, found.lemma), found.counterexample
        claim = _existence(statement)
        holds = (witness is not None) == (claim is statement)
        instances: list[Instance] = [Use(0)]
        for name in opened(denial).domains:
            value = name if witness is None else as_literal(witness[name])
            instances.append(
                Witness(claim, name) if witness is None else Rule("instance", (claim, value))
            )
            claim = substitute(claim.args[2], {claim.args[0]: value})
        deduction = Deduction(statement if holds else not_(statement), tuple(instances))
        lemma = Lemma(deduction, [reopened(lemma) if witness is None else lemma])
        yield found._replace(lemma=lemma, counterexample=None if holds else {})


def _denial_of(statement: Term) -> Term | None:
    """For `exists …` or `not exists …`, if what follows can be evaluated."""
    chain, body = [], _existence(statement)
    while body.op == "exists" and body.args[1].op in TYPES:
        chain.append(body)
        body = body.args[2]
    if not chain or any(term.op in TYPES for term in subterms(body)):
        return None
    denial = not_(body)
    for claim in reversed(chain):
        denial = make("forall", *claim.args[:2], denial)
    return denial


def _existence(statement: Term) -> Term:
    return statement.args[0] if statement.op == "not" else statement
