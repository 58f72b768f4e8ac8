"""Showing that a claim has no solution in dyadic numbers, which z3 reads as reals.

Two has an inverse modulo any odd m, so dyadic numbers have residues, and an equation between them
holds modulo m too. That rules out `3x = 1`. The moduli come from the fractions that z3 proposes.
"""

import math
from collections.abc import Iterator
from typing import Any

from cgtproof.kernel.build import ZERO, and_, not_, or_, same, truth
from cgtproof.kernel.polynomials import add, floor_divide, normal_form, polynomial
from cgtproof.kernel.smt import Query, Solver, is_arithmetic
from cgtproof.kernel.terms import INT, NUMBER, Term, fresh, literal, subterms, variable

# In z3's own units, so that the answer repeats; a fraction of a second.
_EFFORT = 200_000
_MOST_QUERIES = 4


def has_no_dyadic_solution(claim: Term) -> bool:
    """False may only mean that this was not shown. The claim's atoms must be simplified."""
    solver, known = Solver(_EFFORT), claim
    for _ in range(_MOST_QUERIES):
        answer, state = solver.run(Query(known))
        if answer != "sat":
            return answer == "unsat"
        if (modulus := _odd_denominator(state.model())) == 1:
            break
        names = {term for term in subterms(known) if term.op == "variable"}
        known = and_(known, *_congruences(claim, modulus, names))
    return False


def _odd_denominator(model: Any) -> int:
    import z3

    values = [model[name] for name in model if name.range().kind() == z3.Z3_REAL_SORT]
    common = math.lcm(*[value.denominator_as_long() for value in values])
    return common // (common & -common)


def _congruences(claim: Term, modulus: int, names: set[Term]) -> Iterator[Term]:
    """For each sum that the claim compares with 0: if it is 0, so is its residue."""
    residues: dict[Term, Term] = {}
    for gap in _gaps(claim):
        p = polynomial(gap)
        for monomial in p:
            if monomial.sort is not INT and monomial not in residues:
                residues[monomial] = fresh(variable("r", INT), names)
                names.add(residues[monomial])
        scale = max(c.denominator for c in p.values())
        total = normal_form({residues.get(m, m): c * scale for m, c in p.items()})
        remainder = add(total, floor_divide(total, literal(modulus)), -modulus)
        yield or_(not_(_is_zero(gap)), _is_zero(remainder))


def _gaps(claim: Term) -> Iterator[Term]:
    """The sums that are compared with 0, or that are 0 when an `if` or a `//` is exact."""
    for term in subterms(claim):
        if is_arithmetic(term):
            yield term.args[0]
        elif term.op == "if" and term.sort is NUMBER:
            yield from (add(term, branch, -1) for branch in term.args[1:])
        elif term.op == "div":
            yield add(term.args[0], term, -term.args[1].value)


def _is_zero(x: Term) -> Term:
    return truth(x is ZERO) if x.op == "literal" else same(x, ZERO)
