"""Linear forms: how they carry over from one position to the next, and how they read."""

import math
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import reduce

from cgtproof.kernel.build import ONE, ZERO, and_, minus, not_, or_, plus, product
from cgtproof.kernel.dyadic import Dyadic, exact
from cgtproof.kernel.polynomials import Polynomial, normal_form, polynomial
from cgtproof.kernel.smt import is_arithmetic
from cgtproof.kernel.terms import CLAIM, Term, literal, make, rebuild

_MIRROR = {"<=": ">=", ">": "<", "=": "=", "!=": "!=", ">=": "<=", "<": ">"}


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
    for read in (dict, smoothed):
        # Pairs (old, new) with old = new, in which each `old` leads with its own monomial.
        basis: list[tuple[Polynomial, Polynomial]] = []
        for slot, value in values.items():
            old, new = _reduce(read(polynomial(value)), {slot: 1}, basis, kept)
            if old:
                basis.append((old, new))
            else:
                yield new
        for hint in hints:
            old, new = _reduce(read(hint), {}, basis, kept)
            if not old:
                yield new


def _reduce(
    old: Polynomial,
    new: Polynomial,
    basis: list[tuple[Polynomial, Polynomial]],
    kept: frozenset[Term],
) -> tuple[Polynomial, Polynomial]:
    shared = {m: c for m, c in old.items() if m.free <= kept}
    old, new = combine(old, shared, -1), combine(new, shared, -1)
    for known, restated in basis:
        lead = next(iter(known))
        if lead in old:
            copies = -Fraction(old[lead]) / known[lead]
            old, new = combine(old, known, copies), combine(new, restated, copies)
    return old, new


def comparison(p: Polynomial, relation: str) -> Term:
    """`p relation 0`, with the negative summands and the constant moved to the right."""
    p = _with_mod(p)
    if all(c < 0 for m, c in p.items() if m is not ONE):
        p, relation = combine({}, p, -1), _MIRROR[relation]
    left = {m: c for m, c in p.items() if c > 0 and m is not ONE}
    return make(relation, normal_form(left), written(combine(left, p, -1)))


def written(p: Polynomial) -> Term:
    """A polynomial as a person writes it: x − y rather than −y + x."""
    monomials = sorted((m for m in p if p[m]), key=lambda m: (p[m] < 0, m is ONE, m))

    def summand(m: Term, c: Dyadic) -> Term:
        return literal(c) if m is ONE else m if c == 1 else product(literal(c), m)

    def extend(total: Term, m: Term) -> Term:
        return plus(total, summand(m, p[m])) if p[m] > 0 else minus(total, summand(m, -p[m]))

    return (
        reduce(extend, monomials[1:], summand(monomials[0], p[monomials[0]])) if monomials else ZERO
    )


def _with_mod(p: Polynomial) -> Polynomial:
    """p with x − c·(x // c) put back as x mod c, where that makes it shorter."""
    for m in [m for m in p if m.op == "div"]:
        x, c = m.args
        gap = combine({make("mod", x, c): 1, m: c.value}, polynomial(x), -1)
        if p[m] % c.value == 0 and len(q := combine(p, gap, -(p[m] // c.value))) < len(p):
            p = q
    return p


def readable(claim: Term, holds: bool = True) -> Term:
    """A simplified claim, or its negation, as a person would write it."""
    if claim.op == "not":
        return readable(claim.args[0], not holds)
    if claim.op in ("and", "or"):
        parts = [readable(arg, holds) for arg in claim.args]
        return and_(*parts) if (claim.op == "and") == holds else or_(*parts)
    if is_arithmetic(claim):
        relation = (">", "<=")[holds] if claim.op == "<=" else ("!=", "=")[holds]
        return comparison(polynomial(claim.args[0]), relation)
    if claim.op in ("if", "<->") and claim.sort is CLAIM:
        claim = rebuild(claim, map(readable, claim.args))
    return claim if holds else not_(claim)
