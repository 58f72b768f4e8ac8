"""Shows that every argument is in range, or finds values at which one is not."""

from contextlib import suppress

from cgtproof.engine import Point
from cgtproof.kernel.build import and_, implies, member, same
from cgtproof.kernel.obligations import Obligation, in_range
from cgtproof.kernel.terms import CLAIM, GAME, Term, substitute
from cgtproof.language import Theorem, show
from cgtproof.language.operators import BUILTINS
from cgtproof.prover.context import Context, GoalHints, show_point
from cgtproof.prover.errors import IllDefined, Stuck, Undecided
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.sampling import opened


def show_defined(context: Context, term: Term, hints: GoalHints | None = None) -> list[Lemma]:
    """The lemmas that the kernel needs, where its own direct query is not enough.

    Of the hints, only the known theorems count.
    """
    hints = hints or GoalHints()
    offered = GoalHints(known=hints.known, lemma_for=hints.lemma_for, may_guess=hints.may_guess)
    lemmas = []
    for obligation in in_range(context.definitions, term):
        if _is_direct(context, obligation):
            continue
        # A need such as birthday(G) ≥ 0 follows from the definitions, by induction.
        games = tuple(x.name for x in sorted(obligation.claim.free) if x.sort is GAME)
        is_general = bool(offered.known and context.definitions.calls(obligation.need))
        try:
            lemma, point, *_ = context.decide(
                obligation.claim, offered._replace(induction=games, is_general=is_general)
            )
        except Undecided as failure:
            raise Undecided(
                f"{show(obligation.term)} is not shown to be defined: {failure}"
            ) from None
        if lemma is None or point is not None:
            raise IllDefined(obligation.term, _message(context, obligation, point or {}))
        lemmas.append(lemma)
    return lemmas


def _is_direct(context: Context, obligation: Obligation) -> bool:
    try:
        return context.smt.is_valid(obligation.claim)
    except Stuck:
        return False


def _message(context: Context, obligation: Obligation, point: Point) -> str:
    term = obligation.term
    values = show_point({x: point[x] for x in sorted(term.free)})
    if term.op == "call":
        definition = context.definitions.of(term)
        pairs = zip(definition.head.args, definition.types, term.args, strict=True)
        names = [p for p, kind, arg in pairs if kind.op == "nat" and context.value(arg, point) < 0]
        if definition.requires and not names:
            need = f"{show(definition.head)} requires {show(definition.requires)}"
        else:
            need = f"its parameter {show(names[0])} is a nat, and cannot be negative"
    else:
        need = BUILTINS[term.op].undefined
    fix = "; add a hypothesis or a guard that rules this out" * bool(values)
    return f"{show(term)} is undefined{f' at {values}' * bool(values)}: {need}{fix}"


def check_steps(context: Context, theorem: Theorem, hints: GoalHints) -> None:
    """The kernel never sees a proof block, but a step that makes no sense is a mistake too."""
    facts = list(opened(theorem.statement).without_implications().hypotheses)
    outer: list[list[Term]] = []
    for step in theorem.proof:
        claim = step.term if step.term.sort is CLAIM else same(step.term, step.term)
        with suppress(Undecided):
            show_defined(context, implies(and_(*facts), claim), hints)
        if step.kind in ("suppose", "case"):
            outer.append([*facts, claim])
        elif step.kind == "hence":
            *facts, supposed = outer.pop()
            claim = implies(supposed, claim)
        for name in step.names:
            facts.append(member(name, claim.args[1]))
            claim = substitute(claim.args[2], {claim.args[0]: name})
        facts += [claim] * (step.kind != "consider")
