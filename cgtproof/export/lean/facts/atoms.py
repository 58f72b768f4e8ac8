"""What a query is told about each of its atoms, to make up for simplification."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING

from cgtproof.export.lean.solver.arithmetic import is_comparison, is_constant, is_linear
from cgtproof.export.lean.solver.tableau import CONNECTIVES
from cgtproof.export.lean.text import DECIDE
from cgtproof.export.lean.text.module import Fact, apply
from cgtproof.export.lean.text.terms import cast, is_numeric
from cgtproof.kernel import build, polynomials
from cgtproof.kernel.build import ONE, TRUE, and_, iff, le, lt, minus, not_, or_, plus, same
from cgtproof.kernel.dyadic import power_of_two
from cgtproof.kernel.terms import INT, NUMBER, Term, literal, make

if TYPE_CHECKING:
    from cgtproof.export.lean.facts.reasoning import Reasoner

# These are explained by their definitions, so their arguments are part of the query.
_DEFINED = ("if", "max", "min", "abs", "mod", "div")


def atoms_in(term: Term, seen: set[Term]) -> Iterator[Term]:
    """The parts of a claim that logic and linear arithmetic do not wholly explain."""
    if term not in seen and term.op != "variable":
        seen.add(term)
        if _is_explained(term):
            yield from (atom for arg in term.args for atom in atoms_in(arg, seen))
        if not _is_explained(term) or term.op == "if":
            yield term


def is_opaque(term: Term) -> bool:
    """Whether a query sees nothing of the term's arguments."""
    is_listed = term.op == "in" and term.args[1].op in ("range", "list")
    return not (_is_explained(term) or term.op in _DEFINED or is_listed)


def _is_explained(term: Term) -> bool:
    return is_linear(term) if is_numeric(term) else term.op in CONNECTIVES or is_comparison(term)


class Atoms:
    def __init__(self, reasoner: Reasoner) -> None:
        self._reasoner, self._module = reasoner, reasoner.module

    def facts(self, atom: Term, classes: dict[Term, Term]) -> Iterator[Fact]:
        """`classes` has the first atom of the query with each meaning."""
        reasoner = self._reasoner
        if atom.op == "if" and not atom.args[0].free:
            yield from filter(None, [reasoner.decided(atom.args[0])])
        if atom.sort is INT and atom.op in _DEFINED and all(map(is_constant, atom.args)):
            yield self._module.lemma(same(atom, reasoner.normal(atom)), lambda: DECIDE)
        elif not is_opaque(atom):
            yield from [] if _is_explained(atom) else [self._definition(atom)]
        elif atom.op == "===" and reasoner.meaning(atom) is TRUE:
            yield reasoner.coincide(*atom.args)
        elif self._is_stable(atom):
            if (first := classes.setdefault(reasoner.meaning(atom), atom)) is not atom:
                yield reasoner.coincide(atom, first)
        elif atom.op == "===":
            a, b = atom.args
            yield Fact(iff(atom, same(b, a)), self._module.apply("Term.comm", a, b))
        elif (ready := reasoner.with_normal_parts(atom)) is not atom:
            yield reasoner.coincide(atom, ready)
        else:
            yield self._rewritten(atom)

    def _is_stable(self, atom: Term) -> bool:
        """Whether simplification changes no more than the arguments."""
        if atom.op in ("forall", "exists"):
            return True
        meaning = self._reasoner.meaning
        whole = meaning(atom)
        if atom.op == "mul":
            return atom is self._reasoner.normal(atom)
        return whole.op == atom.op and whole.args == tuple(map(meaning, atom.args))

    def _definition(self, atom: Term) -> Fact:
        module, kind = self._module, "int" if atom.args[0].sort is INT else "number"
        match atom.op, atom.args:
            case "if", (c, a, b):
                cases = or_(and_(c, same(atom, a)), and_(not_(c), same(atom, b)))
                return Fact(cases, module.apply("Term.choice", c, a, b))
            case "max" | "min", (a, b):
                value = make("if", le(a, b), *((b, a) if atom.op == "max" else (a, b)))
                return Fact(same(atom, value), module.apply(f"Term.{atom.op}_{kind}", a, b))
            case "abs", (a,):
                b = make("neg", a)
                bounds = and_(le(a, atom), and_(le(b, atom), or_(le(atom, a), le(atom, b))))
                return Fact(bounds, module.apply(f"Term.abs_{kind}", a))
            case "mod", (a, c):
                value = minus(a, build.product(c, make("div", a, c)))
                return Fact(same(atom, value), module.apply("Term.mod_int", a, c))
            case "div", (a, c):
                c = module.lifted(c, a.sort)
                whole = build.product(c, atom if a.sort is INT else cast(atom))
                lemma = module.apply("Term.div_int" if a.sort is INT else "floorDiv_bounds", a, c)
                return Fact(and_(le(whole, a), lt(a, plus(whole, c))), apply(lemma, DECIDE))
        return self._membership(atom)

    def _membership(self, atom: Term) -> Fact:
        module, (x, domain) = self._module, atom.args
        if domain.op == "range":
            low, high = domain.args
            lemma = module.apply("Term.mem_range", x, low, high)
            return Fact(iff(atom, and_(le(low, x), le(x, high))), lemma)
        cases = module.lifted.plain(build.member(x, domain))
        lemma = apply(module.apply("Term.mem_list", x), module.print.domain(domain, x.sort))
        return module.lemma(iff(atom, cases), lambda: lemma)

    def _rewritten(self, atom: Term) -> Fact:
        """For an atom whose arguments are in normal form."""
        module, reasoner = self._module, self._reasoner
        if atom.op == "mul":
            return module.lemma(same(atom, reasoner.normal(atom)), lambda: self._multiplied(atom))
        if not atom.free:
            return reasoner.evaluation.fact(atom)
        if atom.op == "step":
            return Fact(same(atom, cast(ONE)), module.apply("step_int", *atom.args[0].args))
        return self._shifted(atom)

    def _shifted(self, power: Term) -> Fact:
        """2^(j + c) is 2^c·2^j."""
        lifted, (exponent,) = self._module.lifted, power.args
        terms = polynomials.polynomial(self._reasoner.meaning(exponent))
        c = int(terms.pop(ONE))
        rest = lifted(polynomials.normal_form(terms))
        scale = lifted(literal(power_of_two(c)), NUMBER)
        parts = self._reasoner.lemma(same(exponent, plus(rest, lifted(literal(c)))))
        claim = same(power, build.product(scale, make("pow2", rest)))
        return self._module.lemma(claim, lambda: apply("Term.pow2_split", parts.proof(), DECIDE))

    def _multiplied(self, atom: Term) -> str:
        lifted, merges = self._module.lifted, []
        for i, j in product(*[self._exponents(factor) for factor in atom.args]):
            total = same(plus(lifted(i), lifted(j)), lifted(polynomials.add(i, j)))
            merges.append(apply("Term.pow2_merge", self._reasoner.lemma(total).proof()))
        known = "".join(f"have := {proof}; " for proof in ["Term.pow2_zero", *merges])
        return f"(by {known}multiply_out)"

    def _exponents(self, factor: Term) -> list[Term]:
        monomials = polynomials.polynomial(self._reasoner.meaning(factor))
        parts = [part for monomial in monomials for part in polynomials.factors(monomial)]
        return list(dict.fromkeys(part.args[0] for part in parts if part.op == "pow2"))
