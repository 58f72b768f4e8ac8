"""What the provers of this package share.

They are mutually recursive, as the kernel's simplifier and evaluator are, but only through the
abstract methods here. `Reasoner` implements those.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence

from cgtproof.export.lean.text.module import Fact, LeanModule, apply
from cgtproof.export.lean.text.terms import equation, erased, is_numeric
from cgtproof.kernel.build import FALSE, TRUE, not_, same
from cgtproof.kernel.terms import CLAIM, Term, rebuild

# Says which closed atoms of a query may be computed.
Computes = Callable[[Term], bool]


def never(_: Term) -> bool:
    return False


class LeanContext(ABC):
    def __init__(self, module: LeanModule) -> None:
        self.module = module

    @abstractmethod
    def prove(
        self, goal: Term, facts: Iterable[Fact] = (), computes: Computes = never, skip: Term = TRUE
    ) -> str:
        """A proof of the goal, for a place where Lean expects one. `skip` is left unexplained."""

    @abstractmethod
    def equal(self, a: Term, b: Term) -> str | None:
        """A proof of `a = b` for terms that simplify alike, or None if they are written alike."""

    @abstractmethod
    def summands(self, side: Term) -> tuple[Sequence[Term], str]:
        """The games that a closed side lists, and a proof that it lists each just so often."""

    def lemma(self, goal: Term, computes: Computes = never) -> Fact:
        return self.module.lemma(goal, lambda: self.prove(goal, (), computes))

    def evaluation_claim(self, term: Term) -> Term:
        """The claim that a closed term has the value that the kernel computes."""
        value = self.normal(term, settle=True)
        if term.sort is CLAIM:
            return term if value is TRUE else not_(term)
        return same(term, value)

    def evaluated(self, term: Term) -> Fact:
        """The rule `evaluate`."""
        return self.lemma(self.evaluation_claim(term), lambda _: True)

    def meaning(self, term: Term, settle: bool = False) -> Term:
        """The kernel's normal form. Within a game, a closed number or claim is settled outright."""
        term = erased(term)
        if not settle or not (is_numeric(term) or term.sort is CLAIM):
            return self.module.theory.simplify(term)
        term = self.module.theory.simplify(term) if term.free else term
        return term if term.free else self.module.theory.evaluator.value(term)

    def normal(self, term: Term, settle: bool = False) -> Term:
        return self.module.lifted(self.meaning(term, settle), term.sort)

    def with_normal_parts(self, term: Term, settle: bool = False) -> Term:
        return rebuild(term, [self.normal(arg, settle) for arg in term.args])

    def coincide(self, a: Term, b: Term) -> Fact:
        """For terms that have one meaning."""

        def proof() -> str:
            equal = self.equal(a, b) or "rfl"
            return apply("Iff.of_eq", equal) if a.sort is CLAIM else equal

        return self.module.lemma(equation(a, b), proof)

    def decided(self, condition: Term) -> Fact | None:
        """A condition or its negation, if the kernel settles it."""
        truth = self.meaning(condition, settle=True)
        if truth is not TRUE and truth is not FALSE:
            return None
        goal = condition if truth is TRUE else not_(condition)
        return self.lemma(goal, lambda _: self.meaning(goal) is not TRUE)
