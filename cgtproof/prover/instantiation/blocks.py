"""A proof block as a list of goals, each with the facts that are in scope there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cgtproof.kernel.build import FALSE, implies, member, not_
from cgtproof.kernel.terms import Term, substitute
from cgtproof.language import Citation, ProofStep
from cgtproof.prover.context import Context, GoalHints
from cgtproof.prover.deduction.state import Cited
from cgtproof.prover.instantiation.least import has_least
from cgtproof.prover.instantiation.relevancy import Source
from cgtproof.prover.instantiation.skolem import SkolemVariables
from cgtproof.prover.sampling import opened


@dataclass(eq=False)
class Subgoal:
    """No step's proof depends on another's, so each has a verdict of its own."""

    claim: Term
    facts: tuple[Term, ...]
    considered: tuple[Term, ...]
    using: tuple[Citation, ...] = ()
    place: str = ""  # for a reader; empty if the theorem has no steps
    is_proved: bool = False
    counterexample: str | None = None  # values at which the facts hold and the claim does not


class ProofBlock:
    """`sources` gathers the instances that join the subgoals up."""

    def __init__(self, context: Context, claim: Term, hints: GoalHints) -> None:
        self._context, self._claim, self._hints = context, claim, hints
        self._statement = opened(claim, finite_too=False)
        obtained = [x for step in hints.proof for x in step.names]
        self.witnesses = SkolemVariables(context.theory, [*opened(claim).domains, *obtained])
        self.sources: dict[Source | Cited, None] = {}
        self._facts = list(self._statement.hypotheses)
        self._considered: list[Term] = []

    def subgoals(self) -> Iterator[Subgoal]:
        conclusion = self._fix_the_rest(self._statement.conclusion)
        outer: list[int] = []  # where each open supposition is among the facts
        for step in self._hints.proof:
            if step.kind == "consider":
                self._considered.append(step.term)
            elif step.kind in ("suppose", "case"):
                outer.append(len(self._facts))
                self._facts.append(step.term)
            elif step.kind == "hence":
                yield self._subgoal(step.term, step)
                supposed = self._facts[start := outer.pop()]
                whole = not_(supposed) if step.term is FALSE else implies(supposed, step.term)
                self._facts[start:] = [whole]
            else:
                yield self._subgoal(self._any(step.term) if step.is_least else step.term, step)
                self._assume(step.term, step.names)
        place = "the conclusion" * bool(self._hints.proof)
        yield Subgoal(conclusion, (*self._facts,), (*self._considered,), (), place)

    def _subgoal(self, claim: Term, step: ProofStep) -> Subgoal:
        place = f"the step on line {step.span.line}"
        return Subgoal(claim, (*self._facts,), (*self._considered,), step.using, place)

    def _any(self, least: Term) -> Term:
        """That there is any such value at all, which is enough."""
        exists, lemma = has_least(least)
        witness = self.witnesses.of(self._context.simplify(exists))
        cited = Cited(lemma, ((exists.args[0], witness.variable),))
        self.sources |= {witness: None, cited: None}
        return exists

    def _fix_the_rest(self, goal: Term) -> Term:
        """Assume the remaining hypotheses, and fix the remaining variables if hints name them."""
        named = self._hints.proof or any(citation.args for citation in self._hints.using)
        names = [
            x for x in opened(self._claim).domains if x not in self._statement.domains and named
        ]
        while goal.op == "->" or names:
            if goal.op == "->":
                self._facts.append(goal.args[0])
                goal = goal.args[1]
            else:
                goal = self._name(goal, names.pop(0))
        return goal

    def _name(self, claim: Term, name: Term) -> Term:
        """Introduce a witness for a quantifier, and give the quantifier's body there."""
        self.sources[self.witnesses.name(self._context.simplify(claim), name)] = None
        bound, domain, body = claim.args
        self._facts += [member(name, domain)] * (domain.op not in ("int", "number", "game"))
        return substitute(body, {bound: name})

    def _assume(self, claim: Term, names: Sequence[Term]) -> None:
        for name in names:
            claim = self._name(claim, name)
        self._facts.append(claim)
