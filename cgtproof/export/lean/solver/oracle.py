"""Asks z3 which of some claims a refutation needs. Its answers only guide the exporter's search."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from cgtproof.kernel.dyadic import numeral
from cgtproof.kernel.smt import Solver, check
from cgtproof.kernel.terms import CLAIM, INT, Term

_SORTS = {INT: "Int", CLAIM: "Bool"}
_WORK = 5_000_000  # in z3's units, for each question


class Oracle:
    """One set of formulas in SMT-LIB. It has a context of its own, so that answers repeat."""

    def __init__(self) -> None:
        self._names: dict[Term, str] = {}
        self._lines: list[str] = []
        self._solver = Solver(_WORK).empty()

    def unknown(self, term: Term) -> str:
        if term not in self._names:
            self._names[term] = name = f"x{len(self._names)}"
            self._lines.append(f"(declare-const {name} {_SORTS.get(term.sort, 'Real')})")
        return self._names[term]

    def defined(self, formula: str) -> str:
        name = f"f{len(self._lines)}"
        self._lines.append(f"(define-fun {name} () Bool {formula})")
        return name

    def inequality(self, terms: Mapping[Term, Fraction], constant: Fraction, strict: bool) -> str:
        summands = [f"(* {_numeral(c)} {self._real(x)})" for x, c in terms.items()]
        return f"({'<' if strict else '<='} 0.0 (+ 0.0 {_numeral(constant)} {' '.join(summands)}))"

    def core(self, formulas: Sequence[str]) -> list[int] | None:
        """The places of some formulas that contradict each other, or None if none are found."""
        import z3

        solver, names = self._solver, [f"a{place}" for place in range(len(formulas))]
        for name, formula in zip(names, formulas, strict=True):
            self._lines.append(f"(declare-const {name} Bool) (assert (=> {name} {formula}))")
        solver.from_string("\n".join(self._lines))
        flags = [z3.Bool(name, solver.ctx) for name in names]

        def within(places: Iterable[int]) -> list[int] | None:
            if check(solver, *[flags[place] for place in places]) != "unsat":
                return None
            return sorted(int(flag.decl().name()[1:]) for flag in solver.unsat_core())

        if (needed := within(range(len(formulas)))) is None:
            return None
        for place in reversed(needed):
            if place in needed:
                needed = within(other for other in needed if other != place) or needed
        return needed

    def model(self) -> dict[Term, Fraction] | None:
        """Values for the unknowns, which are numbers, after `core` has found none."""
        import z3

        try:
            found: Any = self._solver.model()
        except z3.Z3Exception:
            return None
        values = {declared.name(): found[declared] for declared in found.decls()}
        return {
            x: Fraction(values[n].as_string() if n in values else 0) for x, n in self._names.items()
        }

    def _real(self, x: Term) -> str:
        return f"(to_real {self.unknown(x)})" if x.sort is INT else self.unknown(x)


def _numeral(x: Fraction) -> str:
    text = f"(/ {numeral(abs(x.numerator))}.0 {numeral(x.denominator)}.0)"
    return text if x >= 0 else f"(- {text})"
