"""Guesses a formula for each recursive number or claim, and proves it by induction.

Tables cannot see into such a definition, but can work with the formula.
"""

from itertools import product
from typing import Any

from cgtproof.engine import Point, give_up_after
from cgtproof.kernel import build
from cgtproof.kernel.build import implies, same
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.errors import LimitReached
from cgtproof.kernel.terms import CLAIM, GAME, INT, Term, literal, make, subterms
from cgtproof.prover.conjecture.exact_condition import Scope
from cgtproof.prover.conjecture.fit import best_fits, formulas
from cgtproof.prover.context import Workshop, call_in, subject_key
from cgtproof.prover.decision import try_to_decide
from cgtproof.prover.errors import Stuck, Undecided
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.sampling import Opened

WORK = 100_000


def find_closed_forms(shop: Workshop, claim: Term) -> None:
    parts = list(subterms(shop.simplify(claim)))
    subjects = [t for t in parts if t.op == "call" and t.sort is not GAME]
    small = subterms(*[t for t in parts if t.op == "all_small"])
    subjects += [
        make("all_small", t) for t in small if t.op == "call" and t.sort is GAME and t.free
    ]
    for key, subject in {subject_key(subject): subject for subject in subjects}.items():
        definition = shop.definitions.of(call_in(subject))
        if len(definition.head.args) <= 3 and all(x.sort is not GAME for x in definition.head.args):
            with give_up_after(2 * WORK, RecursionError, LimitReached, Stuck, Undecided):
                find = _for_claim if subject.sort is CLAIM else _for_number
                if found := find(shop, definition):
                    shop.closed_forms[key] = found


def _for_claim(shop: Workshop, definition: Definition) -> tuple[Term, Lemma] | None:
    """For a claim; or, for a game, the claim that it is all-small."""
    head = definition.head
    claim = head if head.sort is CLAIM else make("all_small", head)
    domains = dict(zip(head.args, definition.types, strict=True))
    return Scope(shop, Opened(domains, (definition.accepts(head),), claim), []).find()


def _for_number(shop: Workshop, definition: Definition) -> tuple[Term, Lemma] | None:
    head = definition.head
    values = range(24 if len(head.args) == 1 else 5)
    samples: list[Point] = [
        dict(zip(head.args, v, strict=True)) for v in product(values, repeat=len(head.args))
    ]

    def works(point: Point, value: Any) -> bool:
        return bool(shop.value(head, point) == value)

    candidates = [*formulas(head.args, head.sort), *_more_formulas(head)]
    formula = best_fits(
        shop, candidates, samples[0], [shop.value(head, samples[0])], samples, works
    )[0]
    if all(works(point, shop.value(formula, point)) for point in samples):
        verdict = try_to_decide(shop, implies(definition.accepts(head), same(head, formula)), WORK)
        if verdict and verdict.lemma:
            return formula, verdict.lemma
    return None


def _more_formulas(head: Term) -> list[Term]:
    found = []
    for x in [x for x in head.args if x.sort is INT]:
        found += [make(op, x, literal(c)) for op in ("mod", "div") for c in range(3, 13)]
        power = make("integer", make("pow2", x)) if head.sort is INT else make("pow2", x)
        found += [build.product(literal(c), y) for c in range(-6, 7) for y in (x, power)]
    return found
