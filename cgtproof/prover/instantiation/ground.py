"""The quantifier-free problem that grows as instances are added, and the solver's view of it."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import Any

from cgtproof.engine import spend
from cgtproof.kernel.build import ONE, TRUE
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.polynomials import polynomial
from cgtproof.kernel.smt import Query, check, is_arithmetic
from cgtproof.kernel.terms import BINDERS, CLAIM, NUMBER, Term
from cgtproof.prover.errors import Stuck
from cgtproof.prover.smt import SmtSolver

CONNECTIVES = ("and", "or", "not", "<->", "if")
_VALUE = re.compile(r"\(define-fun (t\d+) \(\) \w+\s+([^\n]*)")
_DIGITS = re.compile(r"\d+")


class _Growing(Query):
    def _define(self, formula: Term) -> str:
        """As a constant: z3 would print a macro in full with every model."""
        name = self.names[formula]
        return f"(declare-const {name} Bool) (assert (= {name} {self._body(formula)}))"

    def more(self, claim: Term) -> str:
        """The text that adds one more claim."""
        unknowns, formulas, asserted = map(len, (self.unknowns, self._formulas, self._asserted))
        self._asserted.append(claim)
        index = asserted
        while index < len(self._asserted):
            self._collect(self._asserted[index])
            index += 1
        return self._text(unknowns, formulas, asserted)


class Ground:
    def __init__(self, smt: SmtSolver) -> None:
        self._smt, self._query = smt, _Growing(TRUE)
        self._solver: Any = self._smt.start(self._query)
        self._pending: list[str] = []

    def add(self, claim: Term) -> None:
        self._pending.append(self._query.more(claim))

    def model(self) -> "GroundModel | None":
        self._solver.from_string("\n".join(self._pending))
        self._pending.clear()
        answer = check(self._solver)
        self._smt.charge(self._solver, len(self._query.names) // 4)
        if answer not in ("sat", "unsat"):
            raise Stuck("z3 could not decide a side condition")
        if answer == "unsat":
            return None
        return GroundModel(self._query.names, self._texts())

    def _texts(self) -> dict[str, str]:
        """Printing the model is the quick way, but z3's `pp.decimal` would round its reals."""
        import z3

        model = self._solver.model()
        texts = dict(_VALUE.findall(model.sexpr()))
        for unknown in self._query.unknowns:
            if unknown.sort is NUMBER and (name := self._query.names[unknown]) in texts:
                texts[name] = model[z3.Real(name, model.ctx)].as_string()
        return texts


class GroundModel:
    """A model. It says nothing of a term that the problem does not contain."""

    def __init__(self, names: dict[Term, str], texts: dict[str, str]) -> None:
        self._names, self._texts = names, texts
        self._truths: dict[Term, bool | None] = {}
        self._numbers: dict[Term, Dyadic | None] = {ONE: 1}

    def number(self, term: Term) -> Dyadic | None:
        if term not in self._numbers:
            self._numbers[term] = self._number(term)
        return self._numbers[term]

    def _number(self, term: Term) -> Dyadic | None:
        if term in self._names:
            text = self._texts.get(self._names[term], "0")
            size = Fraction(*map(int, _DIGITS.findall(text)))
            return -size if "-" in text else size
        p = polynomial(term)
        if term in p and term is not ONE:
            return None
        values = [self.number(m) for m in p]
        if None in values:
            return None
        return sum(c * (value or 0) for c, value in zip(p.values(), values, strict=True))

    def truth(self, claim: Term) -> bool | None:
        if claim not in self._truths:
            spend(1)
            self._truths[claim] = self._truth(claim)
        return self._truths[claim]

    def _truth(self, claim: Term) -> bool | None:
        if is_arithmetic(claim):
            gap = self.number(claim.args[0])
            return None if gap is None else gap <= 0 if claim.op == "<=" else gap == 0
        if claim.op not in CONNECTIVES or claim.sort is not CLAIM:
            name = self._names.get(claim)
            return None if name is None else self._texts.get(name, "").startswith("true")
        parts = [self.truth(arg) for arg in claim.args]
        if claim.op in ("and", "or"):
            decisive = claim.op == "or"
            return decisive if decisive in parts else None if None in parts else not decisive
        if claim.op == "if":
            return None if parts[0] is None else parts[1 if parts[0] else 2]
        return (
            None if None in parts else not parts[0] if claim.op == "not" else parts[0] == parts[1]
        )


@cache
def parts_of(term: Term) -> dict[Term, None]:
    """The term and those within it, apart from any that mention a variable bound there."""
    parts = {term: None}
    for arg in term.args:
        parts |= parts_of(arg)
    if term.op in BINDERS:
        return {p: None for p in parts if p is term or term.args[0] not in p.free}
    return parts


def atoms_of(claim: Term) -> Iterator[Term]:
    if claim.op in CONNECTIVES and claim.sort is CLAIM:
        for arg in claim.args:
            yield from atoms_of(arg)
    else:
        yield claim
