"""Proves what the kernel takes from z3 and from simplification.

Terms are left as the certificate has them. Where two atoms of a query simplify alike, that they
coincide is one more fact, which is proved only if the refutation uses it.
"""

from collections.abc import Callable, Iterable

from cgtproof.export.lean.facts.atoms import Atoms, atoms_in, is_opaque
from cgtproof.export.lean.facts.equality import Equality
from cgtproof.export.lean.facts.evaluation import Evaluation
from cgtproof.export.lean.facts.listings import Listings
from cgtproof.export.lean.facts.quantifiers import Quantifiers
from cgtproof.export.lean.facts.rules import Rules
from cgtproof.export.lean.solver.arithmetic import Arithmetic, is_comparison, is_constant
from cgtproof.export.lean.solver.tableau import CONNECTIVES, Tableau
from cgtproof.export.lean.text import DECIDE
from cgtproof.export.lean.text.module import Fact, Module, apply
from cgtproof.export.lean.text.terms import equation, erased, is_numeric
from cgtproof.kernel.build import FALSE, TRUE, not_
from cgtproof.kernel.terms import CLAIM, Term, rebuild

# Says which closed atoms of a query may be computed.
Computes = Callable[[Term], bool]


def _never(_: Term) -> bool:
    return False


class Reasoner:
    """Its parts call on each other through it, as the kernel's simplifier and evaluator do."""

    def __init__(self, module: Module) -> None:
        self.module, self._theory = module, module.theory
        self._arithmetic, self._atoms = Arithmetic(module), Atoms(self)
        self.equality, self.evaluation = Equality(self), Evaluation(self)
        self.quantifiers, self.listings, self.rules = Quantifiers(self), Listings(self), Rules(self)

    def prove(
        self, goal: Term, facts: Iterable[Fact] = (), computes: Computes = _never, skip: Term = TRUE
    ) -> str:
        """A proof of the goal, for a place where Lean expects one. `skip` is left unexplained."""
        known = list(facts)
        if given := next((fact for fact in known if fact.claim is goal), None):
            return given.proof()
        if _is_constant(goal) and self.meaning(goal) is TRUE:
            return DECIDE
        seen, classes = {skip}, dict[Term, Term]()
        pending = [goal, *[fact.claim for fact in known]][::-1]
        while pending:
            for atom in atoms_in(pending.pop(), seen):
                if is_opaque(atom) and not atom.free and computes(atom):
                    new = [self.evaluation.fact(atom)]
                else:
                    new = list(self._atoms.facts(atom, classes))
                known += new
                pending += [fact.claim for fact in new]
        return Tableau(self.module, self._arithmetic).prove(goal, known)

    def lemma(self, goal: Term, computes: Computes = _never) -> Fact:
        return self.module.lemma(goal, lambda: self.prove(goal, (), computes))

    def meaning(self, term: Term, settle: bool = False) -> Term:
        """The kernel's normal form. Within a game, a closed number or claim is settled outright."""
        term = erased(term)
        if not settle or not (is_numeric(term) or term.sort is CLAIM):
            return self._theory.simplify(term)
        term = self._theory.simplify(term) if term.free else term
        return term if term.free else self._theory.evaluator.value(term)

    def normal(self, term: Term, settle: bool = False) -> Term:
        return self.module.lifted(self.meaning(term, settle), term.sort)

    def with_normal_parts(self, term: Term, settle: bool = False) -> Term:
        return rebuild(term, [self.normal(arg, settle) for arg in term.args])

    def coincide(self, a: Term, b: Term) -> Fact:
        """For terms that have one meaning."""

        def proof() -> str:
            same = self.equality.proof(a, b) or "rfl"
            return apply("Iff.of_eq", same) if a.sort is CLAIM else same

        return self.module.lemma(equation(a, b), proof)

    def decided(self, condition: Term) -> Fact | None:
        """A condition or its negation, if the kernel settles it."""
        truth = self.meaning(condition, settle=True)
        if truth is not TRUE and truth is not FALSE:
            return None
        goal = condition if truth is TRUE else not_(condition)
        return self.lemma(goal, lambda _: self.meaning(goal) is not TRUE)


def _is_constant(claim: Term) -> bool:
    if is_comparison(claim):
        return all(map(is_constant, claim.args))
    return claim.op in CONNECTIVES and claim.op != "if" and all(map(_is_constant, claim.args))
