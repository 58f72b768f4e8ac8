"""Conditions, less whatever parts of them go without saying."""

from cgtproof.explain.claims import enumerated
from cgtproof.explain.covers import shortened, size
from cgtproof.explain.simplify import Tidier
from cgtproof.kernel.build import TRUE, ZERO, and_, le, not_, or_
from cgtproof.kernel.errors import LimitReached
from cgtproof.kernel.smt import Solver
from cgtproof.kernel.terms import INT, Term, make, rebuild
from cgtproof.kernel.theory import Theory

# Only the length of a condition is at stake in these queries.
_EFFORT = 1_000_000
_SHORT = 3  # parts
_SUMS = ("sum", "negative", "times", "num", "add", "neg", "mul")
_COMPARISONS = ("<=", "===")


class Guards:
    def __init__(self, theory: Theory, tidy: Tidier) -> None:
        self._theory, self._tidy, self._solver = theory, tidy, Solver(_EFFORT)

    def implies(self, known: Term, claim: Term) -> bool:
        try:
            return self._solver.is_unsatisfiable(self._theory.simplify(and_(known, not_(claim))))
        except LimitReached:
            return False

    def needed(self, known: Term, claim: Term, understood: Term = TRUE) -> Term:
        """A claim that is equivalent to this one wherever `known` and `understood` hold.

        Where only `known` holds, it is at least as strong.
        """
        pruned = self._pruned(known, self._tidy.term(_by_cases(self._theory.simplify(claim))))
        if size(pruned) > _SHORT:
            pruned = shortened(self._theory, self._solver, known, pruned)
        return self._tightened(and_(known, understood), pruned)

    def _tightened(self, known: Term, claim: Term) -> Term:
        """k = 0 for k ≤ 0, where k is known not to be negative."""
        if claim.op in ("and", "or"):
            return rebuild(claim, [self._tightened(known, part) for part in claim.args])
        if claim.op in ("<=", ">=") and claim.free <= known.free and claim.args[0].sort is INT:
            exact = make("=", *claim.args)
            return exact if self.implies(and_(known, claim), exact) else claim
        return claim

    def decided(self, known: Term, term: Term) -> Term:
        """A sum, with each `if` and `step` worked out that `known` settles."""
        if term.op == "if":
            test, yes, no = term.args
            for holds, branch in ((test, yes), (not_(test), no)):
                if self.implies(known, holds):
                    return self.decided(known, branch)
        if term.op == "step":
            size = self._theory.simplify(term.args[0])
            for power in (size, self._theory.simplify(make("neg", size))):
                if power.op == "pow2" and self.implies(known, le(power.args[0], ZERO)):
                    return power
        if term.op in _SUMS:
            return rebuild(term, [self.decided(known, arg) for arg in term.args])
        return term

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
        return all_of(enumerated(conjuncts(all_of(kept)), self._theory))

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
        given, common = and_(known, *shared), self._pruned(known, all_of(shared))
        rest = or_(*[self._pruned(given, part) for part in kept])
        return common if self.implies(given, rest) else all_of([common, rest])


def _by_cases(claim: Term) -> Term:
    """A comparison of `if c then 0 else 1` with a number is a claim about c."""
    if claim.op in ("and", "or", "not"):
        return rebuild(claim, map(_by_cases, claim.args))
    if claim.op not in _COMPARISONS or not (choice := indicator(claim)):
        return claim
    test, yes, no = choice.args
    if_so, if_not = (_by_cases(_replaced(claim, choice, value)) for value in (yes, no))
    return or_(and_(test, if_so), and_(not_(test), if_not))


def indicator(term: Term) -> Term | None:
    """A choice of two constants in a sum: the kernel's way to add `if c then G else H`."""
    if term.op == "if" and all(branch.op == "literal" for branch in term.args[1:]):
        return term
    parts = term.args if term.op in _SUMS + _COMPARISONS else ()
    return next(filter(None, map(indicator, parts)), None)


def _replaced(term: Term, old: Term, new: Term) -> Term:
    if term.op in _SUMS + _COMPARISONS:
        return rebuild(term, [_replaced(arg, old, new) for arg in term.args])
    return new if term is old else term


def conjuncts(claim: Term) -> list[Term]:
    return [c for part in claim.args for c in conjuncts(part)] if claim.op == "and" else [claim]


def all_of(claims: list[Term]) -> Term:
    parts = list(dict.fromkeys(conjuncts(and_(*claims))))
    return parts[0] if len(parts) == 1 else and_(*parts)
