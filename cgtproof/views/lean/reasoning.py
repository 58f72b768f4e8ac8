"""Proves what the kernel takes from z3 and from simplification.

Terms are left as the certificate has them. Where two atoms of a query simplify alike, that they
coincide is one more fact, which is proved only if the refutation uses it.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import zip_longest

from cgtproof.kernel import boards as kernel_boards
from cgtproof.kernel.build import FALSE, TRUE, not_
from cgtproof.kernel.terms import CLAIM, GAME, Sort, Term, make, rebuild, substitute
from cgtproof.views.lean import boards
from cgtproof.views.lean.arithmetic import Arithmetic, is_comparison, is_constant, is_linear
from cgtproof.views.lean.atoms import DEFINED, Atoms
from cgtproof.views.lean.congruence import Part, as_list, by_parts, reflexive
from cgtproof.views.lean.errors import Unexportable
from cgtproof.views.lean.evaluation import Evaluation
from cgtproof.views.lean.module import DECIDE, Fact, Module, apply, variables_of
from cgtproof.views.lean.printer import ATOM
from cgtproof.views.lean.quantifiers import Quantifiers
from cgtproof.views.lean.rules import Rules
from cgtproof.views.lean.tableau import CONNECTIVES, Tableau
from cgtproof.views.lean.terms import equation, erased, is_numeric

# Says which closed atoms of a query may be computed.
Computes = Callable[[Term], bool]

_NOTHING = make("side")


def _never(_: Term) -> bool:
    return False


class Reasoner:
    def __init__(self, module: Module) -> None:
        self.module, self._theory = module, module.theory
        self._arithmetic = Arithmetic(module)
        self.atoms, self.quantifiers = Atoms(self), Quantifiers(self)
        self.rules, self.evaluation = Rules(self), Evaluation(self)
        self.equal: Callable[[Term, Term], str | None] = cache(self._equal)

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
            for atom in _atoms(pending.pop(), seen):
                if not atom.free and computes(atom) and self.evaluation.is_needed(atom):
                    new = [self.evaluation.fact(atom)]
                else:
                    new = list(self.atoms.facts(atom, classes))
                known += new
                pending += [fact.claim for fact in new]
        return Tableau(self.module, self._arithmetic).prove(goal, known)

    def lemma(self, goal: Term, facts: Iterable[Fact] = (), computes: Computes = _never) -> Fact:
        return self.module.lemma(goal, lambda: self.prove(goal, facts, computes))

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
        return self.equated(a, b, lambda: self.equal(a, b) or "rfl")

    def equated(self, a: Term, b: Term, proof: Callable[[], str]) -> Fact:
        """The fact for a proof of `a = b`."""
        wrap = "Iff.of_eq" if a.sort is CLAIM else "id"
        return self.module.lemma(equation(a, b), lambda: apply(wrap, proof()))

    def decided(self, condition: Term) -> Fact | None:
        """A condition or its negation, if the kernel settles it."""
        truth = self.meaning(condition, settle=True)
        if truth is not TRUE and truth is not FALSE:
            return None
        return self._as_simplified(condition if truth is TRUE else not_(condition), TRUE)

    def _as_simplified(self, goal: Term, meaning: Term) -> Fact:
        return self.lemma(goal, (), lambda _: self.meaning(goal) is not meaning)

    def _equal(self, a: Term, b: Term) -> str | None:
        if a is b:
            return None
        if self._match(a, b):
            return by_parts(self.module, a, lambda part: self._equal_part(part, b), b)
        if is_numeric(a) or a.sort is CLAIM:
            proof = self._as_simplified(equation(a, b), TRUE).proof() if self.meaning(a) is not self.meaning(b) else self.lemma(equation(a, b)).proof()
            return apply("propext", proof) if a.sort is CLAIM else proof
        if a.op == b.op == "side":
            return self._equal_sides(a, b)
        for one, other in ((a, b), (b, a)):
            if step := self.step(one):
                rest = self._equal_as(step[0], other, one.sort)
                proof = apply("Eq.trans", step[1], rest) if rest else step[1]
                proof = proof if one is a else apply("Eq.symm", proof)
                return proof
        raise Unexportable("two terms simplify alike in a way that the export does not follow")

    def _match(self, a: Term, b: Term) -> bool:
        """Whether it is enough to compare the terms part by part."""
        if (a.op, a.name, len(a.args)) != (b.op, b.name, len(b.args)) or a.op == "side":
            return False
        if not a.args or (a.op in ("if", "when") and self.decided(a.args[0])):
            return False
        if a.op in ("forall", "exists", "each"):
            return self.meaning(a.args[1]) is self.meaning(b.args[1]) and (a.op == "each" or self.meaning(a) is self.meaning(b))
        is_computed = not (a.free or b.free or _is_explained(a) or a.op in DEFINED)
        settle = a.sort in (GAME, Sort.OPTION) or a.op == "range" or is_computed
        return all(
            x.sort is y.sort and (x is y or self.meaning(x, settle) is self.meaning(y, settle))
            or (Sort.OPTION in (x.sort, y.sort))
            for x, y in zip(a.args, b.args, strict=True)
        )

    def _equal_part(self, part: Part, whole: Term) -> str | None:
        other = whole.args[part.index]
        if part.bound:
            other = self.module.lifted.plain(substitute(other, {whole.args[0]: part.bound}))
        return self.equal(self.module.lifted.plain(part.term), other)

    def _equal_as(self, a: Term, b: Term, sort: Sort) -> str | None:
        """Where one of two options is a run, both count as lists."""
        proof = self.equal(a, b)
        is_list = sort is not GAME and a.sort is b.sort is GAME
        return as_list(self.module, a, proof) if proof and is_list else proof

    def _equal_sides(self, a: Term, b: Term) -> str:
        """Each side is shown to be one chain of lists, in which a dropped option is empty."""
        kept = [[x for x in side.args if not self._is_dropped(x)] for side in (a, b)]
        if len(kept[0]) != len(kept[1]):
            raise Unexportable("two forms simplify alike in a way that the export does not follow")
        one, other = self._chain(a, iter(kept[1])), self._chain(b, iter(kept[1]))
        return apply("Eq.trans", one, apply("Eq.symm", other))

    def _chain(self, side: Term, targets: Iterator[Term]) -> str:
        proofs = []
        for option in side.args:
            target = _NOTHING if self._is_dropped(option) else next(targets)
            proofs.append(self._equal_as(option, target, Sort.OPTION) or as_list(self.module, option, None))
        proof = apply("Term.last", proofs.pop()) if proofs else reflexive(self.module, side)
        while proofs:
            proof = apply("Term.append", proofs.pop(), proof)
        return proof

    def _is_dropped(self, option: Term) -> bool:
        return option.op == "when" and self.meaning(make("side", option)) is _NOTHING

    def step(self, term: Term) -> tuple[Term, str] | None:
        """A rewrite at the top of a game or an option, and its proof."""
        show = self.module.print
        if term.op in ("if", "when") and (fact := self.decided(term.args[0])):
            holds = fact.claim is term.args[0]
            branches = [show.run(arg) if term.op == "when" else show(arg, ATOM) for arg in term.args[1:]]
            lemma = f"Term.{term.op}_{'pos' if holds else 'neg'}"
            result = term.args[1] if holds else term.args[2] if term.op == "if" else _NOTHING
            return result, apply(lemma, *branches, fact.proof())
        if term.op not in ("canonical", "rectangle") or self.meaning(term).free:
            return None
        if (ready := self.with_normal_parts(term, settle=True)) is not term:
            return ready, self.equal(term, ready) or "rfl"
        if term.op == "canonical":
            return self.normal(term), self.evaluation.canonical(term).proof()
        rules, *sizes = term.args
        rows, columns = (int(self.meaning(size).value) for size in sizes)
        proof = boards.rectangle_proof(rules, show(rules), rows, columns)
        return self.normal(term), self.module.lemma(equation(term, self.normal(term)), lambda: proof).proof()


def _is_explained(term: Term) -> bool:
    return is_linear(term) if is_numeric(term) else term.op in CONNECTIVES or is_comparison(term)


def _is_constant(claim: Term) -> bool:
    if is_comparison(claim):
        return all(map(is_constant, claim.args))
    return claim.op in CONNECTIVES and claim.op != "if" and all(map(_is_constant, claim.args))


def _atoms(term: Term, seen: set[Term]) -> Iterator[Term]:
    """The parts of a claim that logic and linear arithmetic do not explain."""
    if term not in seen:
        seen.add(term)
        if _is_explained(term):
            for arg in term.args:
                yield from _atoms(arg, seen)
            if term.op == "if":
                yield term
        elif term.op != "variable":
            yield term
