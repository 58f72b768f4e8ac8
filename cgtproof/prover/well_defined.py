"""Shows that every argument is in range, or finds values at which one is not."""

from contextlib import suppress
from functools import partial

from cgtproof.engine import Point
from cgtproof.kernel.build import and_, implies, member, same
from cgtproof.kernel.obligations import Obligation, in_range
from cgtproof.kernel.terms import CLAIM, GAME, Term
from cgtproof.language import Theorem, show
from cgtproof.prover.context import Workshop, as_literal
from cgtproof.prover.decision import Decision
from cgtproof.prover.errors import IllDefined, Stuck, Undecided
from cgtproof.prover.instantiation.method import Advice, Argument
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.method import Attempt
from cgtproof.prover.sampling import opened

_NEEDS = {
    "nim": "a nimber needs an integer that is not negative",
    "rectangle": "a board cannot have a negative number of rows or columns",
    "simplest": "simplest(a, b) needs a < b",
    "integer": "an integer is needed here",
    "day": "day(n) needs n from 0 to 3",
}


def show_defined(shop: Workshop, term: Term) -> list[Lemma]:
    """The lemmas that the kernel needs, where its own direct query is not enough."""
    lemmas = []
    for obligation in in_range(shop.definitions, term):
        if _is_direct(shop, obligation):
            continue
        try:
            lemma, point = Decision(
                shop, obligation.claim, arguments=partial(_arguments, shop)
            ).reach()
        except Undecided as failure:
            raise Undecided(
                f"{show(obligation.term)} is not shown to be defined: {failure}"
            ) from None
        if lemma is None or point is not None:
            raise IllDefined(obligation.term, _message(shop, obligation, point or {}))
        lemmas.append(lemma)
    return lemmas


def _arguments(shop: Workshop, claim: Term) -> list[Attempt]:
    """For a need such as birthday(G) ≥ 0, which the definitions give."""
    games = tuple(x.name for x in sorted(claim.free) if x.sort is GAME)
    return [Argument(shop, claim, Advice(induction=games), lambda _: None)] if games else []


def _is_direct(shop: Workshop, obligation: Obligation) -> bool:
    try:
        return shop.solving.is_valid(obligation.claim)
    except Stuck:
        return False


def _message(shop: Workshop, obligation: Obligation, point: Point) -> str:
    term = obligation.term
    values = ", ".join(f"{show(x)} = {show(as_literal(point[x]))}" for x in sorted(term.free))
    if term.op == "call":
        definition = shop.definitions.of(term)
        pairs = zip(definition.head.args, definition.types, term.args, strict=True)
        name = next(p for p, kind, arg in pairs if kind.op == "nat" and shop.value(arg, point) < 0)
        need = f"its parameter {show(name)} is a nat, and cannot be negative"
    else:
        need = _NEEDS[term.op]
    fix = "; add a hypothesis or a guard that rules this out" * bool(values)
    return f"{show(term)} is undefined{f' at {values}' * bool(values)}: {need}{fix}"


def check_steps(shop: Workshop, theorem: Theorem) -> None:
    """The kernel never sees a proof block, but a step that makes no sense is a mistake too."""
    facts = list(opened(theorem.statement).without_implications().hypotheses)
    for step in theorem.proof:
        claim = step.term if step.term.sort is CLAIM else same(step.term, step.term)
        with suppress(Undecided):
            show_defined(shop, implies(and_(*facts), claim))
        for name in step.names:
            facts.append(member(name, claim.args[1]))
            claim = claim.args[2]
        facts += [claim] * (step.kind != "consider")
