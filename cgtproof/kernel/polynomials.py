"""The normal form of arithmetic: a sum of monomials, each with a constant coefficient."""

import math
from functools import reduce

from cgtproof.kernel.build import ONE, ZERO, plus, product
from cgtproof.kernel.dyadic import Dyadic, power_of_two, times
from cgtproof.kernel.terms import INT, Term, literal, make

# Monomial to coefficient. The monomial ONE holds the constant.
Polynomial = dict[Term, Dyadic]


def polynomial(term: Term) -> Polynomial:
    """Read a number that is in normal form."""
    result: Polynomial = {}
    while True:
        last = term.args[1] if term.op == "add" else term
        if last.op == "literal":
            result[ONE] = last.value
        elif last.op == "mul" and last.args[0].op == "literal":
            result[last.args[1]] = last.args[0].value
        else:
            result[last] = 1
        if term.op != "add":
            return result
        term = term.args[0]


def normal_form(p: Polynomial) -> Term:
    monomials = sorted(m for m in p if p[m] and m is not ONE)
    summands = [m if p[m] == 1 else product(literal(p[m]), m) for m in monomials]
    if p.get(ONE):
        summands.append(literal(p[ONE]))
    return reduce(plus, summands) if summands else ZERO


def add(x: Term, y: Term, copies: Dyadic = 1) -> Term:
    """x + copies·y."""
    total = polynomial(x)
    for monomial, coefficient in polynomial(y).items():
        total[monomial] = total.get(monomial, 0) + copies * coefficient
    return normal_form(total)


def multiply(x: Term, y: Term) -> Term:
    total: Polynomial = {}
    for m, a in polynomial(x).items():
        for n, b in polynomial(y).items():
            monomial = _monomial(factors(m) + factors(n))
            total[monomial] = total.get(monomial, 0) + times(a, b)
    return normal_form(total)


def factors(monomial: Term) -> list[Term]:
    if monomial.op == "mul":
        return [*factors(monomial.args[0]), monomial.args[1]]
    return [] if monomial is ONE else [monomial]


def _monomial(parts: list[Term]) -> Term:
    """The product of `parts`, with its powers of two merged into one."""
    exponent = reduce(add, [part.args[0] for part in parts if part.op == "pow2"], ZERO)
    parts = [part for part in parts if part.op != "pow2"]
    if exponent is not ZERO:
        parts.append(make("pow2", exponent))
    return reduce(product, sorted(parts)) if parts else ONE


def power(exponent: Term) -> Term:
    """2^exponent, with the exponent's constant taken out: 2^(j+1) is 2·2^j."""
    p = polynomial(exponent)
    scale = power_of_two(int(p.pop(ONE, 0)))
    return normal_form({make("pow2", normal_form(p)) if p else ONE: scale})


def floor_divide(x: Term, divisor: Term) -> Term:
    """x // divisor, with whole multiples of the divisor taken out."""
    rest, c = polynomial(x), divisor.value
    constant = rest.pop(ONE, 0)
    whole: Polynomial = {
        m: rest.pop(m) // c for m in list(rest) if m.sort is INT and rest[m] % c == 0
    }
    whole[ONE] = math.floor(constant // c)
    if not rest:
        return normal_form(whole)
    return add(normal_form(whole), make("div", normal_form({**rest, ONE: constant % c}), divisor))
