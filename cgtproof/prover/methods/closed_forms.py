"""Guesses a formula for each recursive number or claim, and proves it by induction.

Tables cannot see into such a definition, but can work with the formula.
"""

from cgtproof.engine import give_up_after
from cgtproof.kernel.build import implies, same
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.errors import LimitReached
from cgtproof.kernel.terms import CLAIM, GAME, Term, make, subterms
from cgtproof.prover.conjecture.observations import Observations
from cgtproof.prover.conjecture.search import conjecture
from cgtproof.prover.context import Context, call_in, subject_key
from cgtproof.prover.errors import Stuck, Undecided
from cgtproof.prover.exact_condition import ExactCondition
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.method import Goal, Method, Steps
from cgtproof.prover.sampling import Opened


class ClosedForms(Method):
    def start(self, context: Context, goal: Goal) -> Steps:
        work = context.tuning.closed_form_work
        parts = list(subterms(context.simplify(goal.claim)))
        subjects = [t for t in parts if t.op == "call" and t.sort is not GAME]
        small = subterms(*[t for t in parts if t.op == "all_small"])
        subjects += [
            make("all_small", t) for t in small if t.op == "call" and t.sort is GAME and t.free
        ]
        for key, subject in {subject_key(subject): subject for subject in subjects}.items():
            definition = context.definitions.of(call_in(subject))
            if len(definition.head.args) <= 3 and all(
                x.sort is not GAME for x in definition.head.args
            ):
                with give_up_after(2 * work, RecursionError, LimitReached, Stuck, Undecided):
                    find = _for_claim if subject.sort is CLAIM else _for_number
                    if found := find(context, definition):
                        context.closed_forms[key] = found
            yield None


def _for_claim(context: Context, definition: Definition) -> tuple[Term, Lemma] | None:
    """For a claim; or, for a game, the claim that it is all-small."""
    head = definition.head
    claim = head if head.sort is CLAIM else make("all_small", head)
    domains = dict(zip(head.args, definition.types, strict=True))
    return ExactCondition(context, Opened(domains, (definition.accepts(head),), claim), []).find()


def _for_number(context: Context, definition: Definition) -> tuple[Term, Lemma] | None:
    head = definition.head
    found = conjecture(Observations(context, head, dict.fromkeys(head.args, 0)))
    if found and not any(found.lows.values()):
        claim = implies(definition.accepts(head), same(head, found.formula))
        if lemma := context.try_to_prove(claim, context.tuning.closed_form_work):
            return found.formula, lemma
    return None
