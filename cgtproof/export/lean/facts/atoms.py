"""What a query is told about each of its atoms, to make up for simplification."""

from collections.abc import Iterator
from itertools import product

from cgtproof.export.lean.errors import Unexportable
from cgtproof.export.lean.facts.context import LeanContext
from cgtproof.export.lean.facts.evaluation import Evaluations
from cgtproof.export.lean.facts.rules import quotient
from cgtproof.export.lean.solver.arithmetic import is_constant
from cgtproof.export.lean.solver.claims import DEFINED, is_explained, is_opaque
from cgtproof.export.lean.text import DECIDE
from cgtproof.export.lean.text.module import Fact, apply
from cgtproof.export.lean.text.terms import cast
from cgtproof.kernel import build, polynomials
from cgtproof.kernel.build import ONE, TRUE, and_, iff, le, lt, minus, not_, or_, plus, same
from cgtproof.kernel.dyadic import power_of_two
from cgtproof.kernel.terms import INT, NUMBER, Term, literal, make


def atoms_in(term: Term, seen: set[Term]) -> Iterator[Term]:
    """The parts of a claim that logic and linear arithmetic do not wholly explain."""
    if term not in seen and term.op != "variable":
        seen.add(term)
        if is_explained(term):
            yield from (atom for arg in term.args for atom in atoms_in(arg, seen))
        if not is_explained(term) or term.op == "if":
            yield term


class Atoms:
    def __init__(self, context: LeanContext, evaluation: Evaluations) -> None:
        self._context, self._module, self._evaluation = context, context.module, evaluation

    def facts(self, atom: Term, classes: dict[Term, Term]) -> Iterator[Fact]:
        """`classes` has the first atom of the query with each meaning."""
        context = self._context
        if atom.op == "if" and not atom.args[0].free:
            yield from filter(None, [context.decided(atom.args[0])])
        if atom.sort is INT and atom.op in DEFINED and all(map(is_constant, atom.args)):
            yield self._module.lemma(same(atom, context.normal(atom)), lambda: DECIDE)
        elif not is_opaque(atom):
            yield from [] if is_explained(atom) else [self._definition(atom)]
        elif atom.op == "===" and context.meaning(atom) is TRUE:
            yield context.coincide(*atom.args)
        elif self._is_stable(atom):
            if (first := classes.setdefault(context.meaning(atom), atom)) is not atom:
                yield context.coincide(atom, first)
        elif atom.op == "===":
            a, b = atom.args
            yield Fact(iff(atom, same(b, a)), self._module.apply("Term.comm", a, b))
        elif (ready := context.with_normal_parts(atom)) is not atom:
            yield context.coincide(atom, ready)
        else:
            yield self._rewritten(atom)

    def _is_stable(self, atom: Term) -> bool:
        """Whether simplification changes no more than the arguments."""
        if atom.op in ("forall", "exists"):
            return True
        meaning = self._context.meaning
        whole = meaning(atom)
        if atom.op == "mul":
            return atom is self._context.normal(atom)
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
        module, context = self._module, self._context
        if atom.op == "mul":
            return module.lemma(same(atom, context.normal(atom)), lambda: self._multiplied(atom))
        if atom.op == "quotient":
            return quotient(context, atom)
        if not atom.free:
            return self._evaluation.fact(atom)
        if atom.op == "step":
            return Fact(same(atom, cast(ONE)), module.apply("step_int", *atom.args[0].args))
        if atom.op == "pow2":
            return self._shifted(atom)
        raise Unexportable(f"`{atom.op}` simplifies in a way that the export does not follow")

    def _shifted(self, power: Term) -> Fact:
        """2^(j + c) is 2^c·2^j."""
        lifted, (exponent,) = self._module.lifted, power.args
        terms = polynomials.polynomial(self._context.meaning(exponent))
        c = int(terms.pop(ONE))
        rest = lifted(polynomials.normal_form(terms))
        scale = lifted(literal(power_of_two(c)), NUMBER)
        parts = self._context.lemma(same(exponent, plus(rest, lifted(literal(c)))))
        claim = same(power, build.product(scale, make("pow2", rest)))
        return self._module.lemma(claim, lambda: apply("Term.pow2_split", parts.proof(), DECIDE))

    def _multiplied(self, atom: Term) -> str:
        lifted, merges = self._module.lifted, []
        for i, j in product(*[self._exponents(factor) for factor in atom.args]):
            total = same(plus(lifted(i), lifted(j)), lifted(polynomials.add(i, j)))
            merges.append(apply("Term.pow2_merge", self._context.lemma(total).proof()))
        known = "".join(f"have := {proof}; " for proof in ["Term.pow2_zero", *merges])
        return f"(by {known}multiply_out)"

    def _exponents(self, factor: Term) -> list[Term]:
        monomials = polynomials.polynomial(self._context.meaning(factor))
        parts = [part for monomial in monomials for part in polynomials.factors(monomial)]
        return list(dict.fromkeys(part.args[0] for part in parts if part.op == "pow2"))
