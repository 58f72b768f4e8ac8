"""Proves what the kernel takes from z3 and from simplification.

Terms are left as the certificate has them. Where two atoms of a query simplify alike, that they
coincide is one more fact, which is proved only if the refutation uses it.
"""

from collections.abc import Iterable, Iterator, Sequence

from cgtproof.export.lean.facts import rules, sums, words
from cgtproof.export.lean.facts.atoms import Atoms, atoms_in
from cgtproof.export.lean.facts.context import Computes, LeanContext, never
from cgtproof.export.lean.facts.equality import Equality
from cgtproof.export.lean.facts.evaluation import Evaluations
from cgtproof.export.lean.facts.listings import COUNTS, Listings
from cgtproof.export.lean.facts.quantifiers import Quantifiers
from cgtproof.export.lean.solver.arithmetic import Arithmetic, is_comparison, is_constant
from cgtproof.export.lean.solver.claims import CONNECTIVES, is_opaque
from cgtproof.export.lean.solver.learning import ClauseLearning
from cgtproof.export.lean.solver.tableau import Tableau
from cgtproof.export.lean.text import DECIDE
from cgtproof.export.lean.text.module import Fact, LeanModule
from cgtproof.kernel.build import TRUE
from cgtproof.kernel.certificate import Rule
from cgtproof.kernel.terms import Term


class Reasoner(LeanContext):
    """Joins the provers of this package. Each is given only those that are made before it."""

    def __init__(self, module: LeanModule) -> None:
        super().__init__(module)
        self._arithmetic, self._equality = Arithmetic(module), Equality(self)
        self.listings = Listings(self, self._equality)
        self.quantifiers = Quantifiers(self, self.listings)
        self._evaluation = Evaluations(self, self.listings, self.quantifiers)
        self._atoms = Atoms(self, self._evaluation)

    def prove(
        self, goal: Term, facts: Iterable[Fact] = (), computes: Computes = never, skip: Term = TRUE
    ) -> str:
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
                    new = [self._evaluation.fact(atom)]
                else:
                    new = list(self._atoms.facts(atom, classes))
                known += new
                pending += [fact.claim for fact in new]
        proof = Tableau(self.module, self._arithmetic).prove(goal, known)
        return proof or ClauseLearning(self.module, self._arithmetic).prove(goal, known)

    def equal(self, a: Term, b: Term) -> str | None:
        return self._equality.proof(a, b)

    def summands(self, side: Term) -> tuple[Sequence[Term], str]:
        return self.listings.side(side, COUNTS)

    def facts(self, rule: Rule) -> Iterator[Fact]:
        """What a cited rule gives: nothing, if it only writes out an abbreviation."""
        module, args = self.module, [self.module.lifted(arg) for arg in rule.args]
        match rule.name:
            case "instance":
                yield self.quantifiers.instance(*args)
            case "expand":
                yield self.quantifiers.expand(*args)
            case "congruence":
                pairs = zip(args[2::3], args[3::3], strict=True)
                yield rules.congruence(module, args[0], dict(zip(args[1::3], pairs, strict=True)))
            case "evaluate":
                yield self.evaluated(*args)
            case "group":
                yield sums.group(self, args[0], args[1:])
            case "all_small":
                yield rules.all_small(module, *args)
            case "extreme":
                yield rules.extreme(module, *args)
            case "words":
                yield words.rule(self, *args)
            case "unfold":
                if module.theory.definitions.is_recursive(*rule.args):
                    yield rules.unfold(module, *args)
            case _:
                yield rules.theorem(module, rule.name, *args)


def _is_constant(claim: Term) -> bool:
    if is_comparison(claim):
        return all(map(is_constant, claim.args))
    return claim.op in CONNECTIVES and claim.op != "if" and all(map(_is_constant, claim.args))
