"""Linear forms, and how they carry over from one position to the next."""

import math
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from cgtproof.kernel.build import ONE
from cgtproof.kernel.dyadic import Dyadic, exact, is_dyadic
from cgtproof.kernel.polynomials import Polynomial, multiply, normal_form, polynomial
from cgtproof.kernel.terms import Term

# Pairs (old, new) with old = new, in which each `old` leads with its own monomial.
Basis = list[tuple[Polynomial, Polynomial]]


def combine(p: Polynomial, q: Polynomial, copies: Dyadic) -> Polynomial:
    """p + copies·q. Here coefficients may be any rationals."""
    total = {m: p.get(m, 0) + copies * q.get(m, 0) for m in p | q}
    return {m: exact(c) for m, c in total.items() if c}


def primitive(p: Polynomial) -> Polynomial:
    """The multiple of p whose coefficients are coprime integers, the first of them positive."""
    monomials = sorted(m for m in p if m is not ONE and p[m])
    if not monomials:
        return {}
    scale = Fraction(
        math.lcm(*[p[m].denominator for m in monomials]),
        math.gcd(*[p[m].numerator for m in monomials]),
    )
    scale = scale if p[monomials[0]] > 0 else -scale
    return {m: exact(scale * p.get(m, 0)) for m in [*monomials, ONE]}


def smoothed(p: Polynomial) -> Polynomial:
    """p with each x // c read as x / c, which is right to within a constant."""
    for m in [m for m in p if m.op == "div"]:
        inner = smoothed(polynomial(m.args[0]))
        p = combine(combine(p, {m: 1}, -p[m]), inner, Fraction(p[m]) / m.args[1].value)
    return p


def carried(
    hints: Iterable[Polynomial], values: Mapping[Term, Term], kept: frozenset[Term]
) -> Iterator[Polynomial]:
    """The relations that `values` puts among its keys, and each hint restated in those keys.

    Variables in `kept` mean the same on both sides.
    """
    hints = list(hints)
    for read in (_without_steps, smoothed):
        basis: Basis = []
        for slot in sorted(values, key=lambda slot: _has_products(values[slot])):
            old, restated = _without_products(read(polynomial(values[slot])), basis, kept)
            old, new = _reduce(old, combine({slot: 1}, restated, -1), basis, kept)
            if old:
                basis.append((old, new))
            else:
                yield new
        for hint in hints:
            old, restated = _without_products(read(hint), basis, kept)
            old, new = _reduce(old, combine({}, restated, -1), basis, kept)
            if not old:
                yield new


def _without_steps(p: Polynomial) -> Polynomial:
    """A move in the number only moves it off a bound, which is still the one that matters."""
    return {m: c for m, c in p.items() if m.op != "step"}


def _has_products(term: Term) -> bool:
    return any(m.op == "mul" for m in polynomial(term))


def _without_products(
    p: Polynomial, basis: Basis, kept: frozenset[Term]
) -> tuple[Polynomial, Polynomial]:
    """Split off, and restate, each n·x in which x is kept and n can be restated."""
    restated: Polynomial = {}
    for m in [m for m in p if m.op == "mul" and not m.free <= kept]:
        n, x = sorted(m.args, key=lambda factor: factor.free <= kept)
        old, new = _reduce({n: -1}, {}, basis, kept)
        if x.free <= kept and not old and all(map(is_dyadic, new.values())):
            restated = combine(restated, polynomial(multiply(normal_form(new), x)), p[m])
            p = combine(p, {m: 1}, -p[m])
    return p, restated


def _reduce(
    old: Polynomial, new: Polynomial, basis: Basis, kept: frozenset[Term]
) -> tuple[Polynomial, Polynomial]:
    shared = {m: c for m, c in old.items() if m.free <= kept}
    old, new = combine(old, shared, -1), combine(new, shared, -1)
    for known, restated in basis:
        lead = next(iter(known))
        if lead in old:
            copies = -Fraction(old[lead]) / known[lead]
            old, new = combine(old, known, copies), combine(new, restated, copies)
    return old, new
