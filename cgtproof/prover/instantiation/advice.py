"""What to tell the author of a proof that has a gap."""

from collections.abc import Sequence

from cgtproof.kernel.build import and_
from cgtproof.kernel.smt import is_arithmetic
from cgtproof.kernel.terms import Term, substitute, subterms, variable
from cgtproof.language import Theorem, show
from cgtproof.prover.context import Context
from cgtproof.prover.instantiation.blocks import Subgoal
from cgtproof.prover.instantiation.ground import CONNECTIVES
from cgtproof.prover.instantiation.premises import topics
from cgtproof.prover.instantiation.triggers import match
from cgtproof.prover.sampling import opened

_MOST_LEMMAS = 3
_COMMON = (*CONNECTIVES, "add", "mul", "div", "num")


def gaps(context: Context, subgoals: Sequence[Subgoal], known: Sequence[Theorem]) -> str:
    """The first false step, or else the first unproved one, in full; then a word on the others."""
    open_ = [each for each in subgoals if not each.is_proved]
    first = next((each for each in open_ if each.counterexample is not None), open_[0])
    facts = [f"  {show(fact)}" for fact in first.facts] or ["  none"]
    lines = [f"{first.place} is not shown", f"Goal: {show(first.claim)}", "Facts in scope:", *facts]
    if first.counterexample is None:
        lines += ["No counterexample to the step was found.", near_lemmas(context, first, known)]
    else:
        lines.append(f"The step is false{_at(first.counterexample)}.")
    for other in (each for each in open_ if each is not first):
        verdict = (
            "not shown" if other.counterexample is None else f"false{_at(other.counterexample)}"
        )
        lines.append(f"Also, {other.place} is {verdict}.")
    if len(open_) < len(subgoals):
        lines.append("The rest is proved.")
    return "\n".join(filter(None, lines))


def _at(values: str) -> str:
    return f" at {values}" * bool(values)


def near_lemmas(context: Context, subgoal: Subgoal, known: Sequence[Theorem]) -> str:
    """Names the lemmas whose conclusions have most in common with the goal."""
    goal, facts = context.simplify(subgoal.claim), context.simplify(and_(*subgoal.facts))
    defined = {definition.name for definition in context.definitions}
    cited = {citation.theorem for citation in subgoal.using}
    scores = {
        theorem.name: _likeness(context, theorem, goal, facts)
        for theorem in known
        if theorem not in cited and all(d.name in defined for d in theorem.definitions)
    }
    best = sorted((name for name in scores if scores[name] > 0), key=lambda name: -scores[name])
    return f"Lemmas that nearly apply: {', '.join(best[:_MOST_LEMMAS])}." * bool(best)


def _likeness(context: Context, theorem: Theorem, goal: Term, facts: Term) -> float:
    statement = opened(theorem.statement, finite_too=False).without_implications()
    private = {x: variable(f"?{x.name}", x.sort) for x in statement.domains}
    conclusion = context.simplify(substitute(statement.conclusion, private))
    hypothesis = context.simplify(substitute(and_(*statement.hypotheses), private))
    names = frozenset(private.values())

    def shared(pattern: Term, claim: Term) -> int:
        """Each part that matches counts for its height."""
        parts = [p for p in subterms(pattern) if p.free & names and p.args]
        parts = [p for p in parts if p.op not in _COMMON and not is_arithmetic(p)]
        terms = list(subterms(claim))
        return sum(p.order[0] - 1 for p in parts if any(match(p, t, names, {}) for t in terms))

    foreign = topics(and_(hypothesis, conclusion)) - topics(and_(goal, facts))
    own = shared(conclusion, goal)
    return own and own + shared(hypothesis, facts) / 2 - 2 * len(foreign) - 1
