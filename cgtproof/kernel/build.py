"""Shorthands for building terms."""

from collections.abc import Iterable

from cgtproof.kernel.terms import Term, literal, make

TRUE, FALSE = make("and"), make("or")
ZERO, ONE, MINUS_ONE = literal(0), literal(1), literal(-1)


def form(left: Iterable[Term], right: Iterable[Term]) -> Term:
    return make("form", make("side", *left), make("side", *right))


def num(x: Term) -> Term:
    return make("num", x)


ZERO_GAME = num(ZERO)
STAR = make("nim", ONE)
UP = form([ZERO_GAME], [STAR])


def plus(x: Term, y: Term) -> Term:
    return make("add", x, y)


def minus(x: Term, y: Term) -> Term:
    return make("add", x, make("neg", y))


def difference(g: Term, h: Term) -> Term:
    return make("sum", g, make("negative", h))


def le(a: Term, b: Term) -> Term:
    return make("<=", a, b)


def lt(a: Term, b: Term) -> Term:
    return make("<", a, b)


def same(a: Term, b: Term) -> Term:
    """Equality of numbers; identity of forms."""
    return make("===", a, b)


def not_(claim: Term) -> Term:
    return make("not", claim)


def and_(*claims: Term) -> Term:
    return make("and", *claims)


def or_(*claims: Term) -> Term:
    return make("or", *claims)


def implies(hypothesis: Term, conclusion: Term) -> Term:
    return make("->", hypothesis, conclusion)


def iff(a: Term, b: Term) -> Term:
    return make("<->", a, b)
