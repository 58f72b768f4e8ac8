"""Arithmetic that the solver lacks. For x = m/2^j in lowest terms, step(x) is 2^-j."""

from cgtproof.kernel.build import (
    ONE,
    ZERO,
    and_,
    iff,
    implies,
    le,
    lt,
    or_,
    plus,
    product,
    same,
    whole,
)
from cgtproof.kernel.forms import LEFT, RIGHT, number_option
from cgtproof.kernel.rules.registry import rule
from cgtproof.kernel.terms import Term, literal, make
from cgtproof.kernel.theory import Theory

TWO = literal(2)


def _step(x: Term) -> Term:
    return make("step", x)


@rule("axiom")
def step_range(_: Theory, x: Term) -> Term:
    """A step is 1, or positive and at most ½; and any number but 0 is a step or more from 0."""
    s = _step(x)
    away = or_(and_(same(x, ZERO), same(s, ONE)), le(s, x), le(x, make("neg", s)))
    return and_(lt(ZERO, s), or_(same(s, ONE), le(product(TWO, s), ONE)), away)


@rule("axiom")
def step_grid(_: Theory, x: Term, j: Term) -> Term:
    """For j ≥ 0, x is a multiple of 2^-j just if its step is at least that; else it is half."""
    s, unit = _step(x), make("pow2", make("neg", j))
    on_grid = whole(product(x, make("pow2", j)))
    return implies(le(ZERO, j), make("if", on_grid, le(unit, s), le(product(TWO, s), unit)))


@rule("axiom")
def step_gap(_: Theory, x: Term, y: Term) -> Term:
    """Two numbers lie on the finer of their grids; on the same one, both are odd multiples."""
    s, t = _step(x), _step(y)
    odd = implies(and_(same(s, t), lt(s, ONE)), le(plus(x, product(TWO, s)), y))
    return and_(
        implies(or_(same(x, y), same(x, make("neg", y))), same(s, t)),
        implies(lt(x, y), and_(le(plus(x, make("min", s, t)), y), odd)),
        implies(lt(s, t), le(product(TWO, s), t)),
    )


@rule("axiom")
def step_sum(_: Theory, x: Term, y: Term) -> Term:
    """A sum lies on the finer grid of its summands."""
    return or_(le(_step(x), _step(plus(x, y))), le(_step(y), _step(plus(x, y))))


@rule("axiom")
def odd_multiple(_: Theory, x: Term, k: Term) -> Term:
    """A dyadic number with an odd multiple that is whole is itself whole."""
    return implies(and_(same(make("mod", k, TWO), ONE), whole(product(k, x))), whole(x))


@rule("axiom")
def simplest(_: Theory, low: Term, high: Term, x: Term) -> Term:
    """The simplest number in an interval is the one inside with no option inside."""
    (has_left, left), (has_right, right) = number_option(x, LEFT), number_option(x, RIGHT)
    fits_in = and_(
        lt(low, x),
        lt(x, high),
        implies(has_left, le(left, low)),
        implies(has_right, le(high, right)),
    )
    return implies(lt(low, high), iff(same(x, make("simplest", low, high)), fits_in))


@rule("axiom")
def powers(_: Theory, i: Term, j: Term) -> Term:
    """Powers of two are positive, and at least double at each step."""
    p, q = make("pow2", i), make("pow2", j)
    return and_(
        lt(ZERO, p),
        implies(lt(i, j), le(product(TWO, p), q)),
        implies(lt(j, i), le(product(TWO, q), p)),
        implies(same(i, j), same(p, q)),
    )


@rule("axiom")
def whole_power(_: Theory, j: Term, n: Term) -> Term:
    """For j ≥ 0, 2^j is greater than j, and takes an integer n to an integer."""
    p = make("pow2", j)
    return implies(le(ZERO, j), and_(implies(whole(n), whole(product(n, p))), le(plus(j, ONE), p)))


@rule("axiom")
def signs(_: Theory, x: Term, y: Term) -> Term:
    """The sign of a product."""
    p = product(x, y)
    alike = or_(and_(lt(ZERO, x), lt(ZERO, y)), and_(lt(x, ZERO), lt(y, ZERO)))
    return and_(iff(same(p, ZERO), or_(same(x, ZERO), same(y, ZERO))), iff(lt(ZERO, p), alike))


@rule("definition")
def division(_: Theory, a: Term, b: Term) -> Term:
    """Division by a positive integer leaves a remainder from 0 up to it."""
    left = make("remainder", a, b)
    return implies(lt(ZERO, b), and_(le(ZERO, left), lt(left, b)))
