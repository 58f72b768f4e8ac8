"""Conditions, less whatever parts of them go without saying."""

from cgtproof.kernel.build import TRUE, and_, not_, or_
from cgtproof.kernel.errors import LimitReached
from cgtproof.kernel.smt import Solver
from cgtproof.kernel.terms import Term
from cgtproof.kernel.theory import Theory
from cgtproof.views.tidy import Tidier

# Only the length of a condition is at stake in these queries.
_EFFORT = 1_000_000


class Guards:
    def __init__(self, theory: Theory, tidy: Tidier) -> None:
        self._theory, self._tidy, self._solver = theory, tidy, Solver(_EFFORT)

    def implies(self, known: Term, claim: Term) -> bool:
        try:
            return self._solver.is_unsatisfiable(self._theory.simplify(and_(known, not_(claim))))
        except LimitReached:
            return False

    def needed(self, known: Term, claim: Term) -> Term:
        """A claim that is equivalent to this one wherever `known` holds."""
        return self._pruned(known, self._tidy.term(claim))

    def _pruned(self, known: Term, claim: Term) -> Term:
        if claim.op == "or":
            return self._alternatives(known, claim)
        kept = conjuncts(claim)
        for index in reversed(range(len(kept))):
            others = and_(known, *kept[:index], *kept[index + 1 :])
            if self.implies(others, kept[index]):
                del kept[index]
            elif kept[index].op == "or":
                kept[index] = self._alternatives(others, kept[index])
        return all_of(kept)

    def _alternatives(self, known: Term, claim: Term) -> Term:
        """Without those that add nothing, and with what all the rest share said once."""
        if self.implies(known, claim):
            return TRUE
        kept = list(claim.args)
        for part in claim.args:
            others = [other for other in kept if other is not part]
            if self.implies(and_(known, part), or_(*others)):
                kept = others
        if len(kept) < 2:
            return self._pruned(known, kept[0]) if kept else or_()
        shared = [c for c in conjuncts(kept[0]) if all(c in conjuncts(part) for part in kept)]
        rest = [self._pruned(and_(known, *shared), part) for part in kept]
        return all_of([self._pruned(known, all_of(shared)), or_(*rest)])


def conjuncts(claim: Term) -> list[Term]:
    return [c for part in claim.args for c in conjuncts(part)] if claim.op == "and" else [claim]


def all_of(claims: list[Term]) -> Term:
    parts = list(dict.fromkeys(conjuncts(and_(*claims))))
    return parts[0] if len(parts) == 1 else and_(*parts)
