"""Shorthands for building terms."""

from collections.abc import Iterable

from cgtproof.kernel.terms import Term, literal, make

TRUE, FALSE = make("and"), make("or")
ZERO, ONE, MINUS_ONE = literal(0), literal(1), literal(-1)


def truth(holds: bool) -> Term:
    return TRUE if holds else FALSE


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


def equal(g: Term, h: Term) -> Term:
    """Equality of values."""
    return and_(le(g, h), le(h, g))


def product(x: Term, y: Term) -> Term:
    return make("mul", x, y)


def whole(x: Term) -> Term:
    """The claim that x is an integer."""
    return same(x, make("div", x, ONE))


def member(x: Term, domain: Term) -> Term:
    """The claim that x, whose sort suits the domain, lies in it."""
    if domain.op == "list":
        return or_(*[same(x, item) for item in domain.args])
    return make("in", x, domain)


def falls(before: Iterable[Term], after: Iterable[Term]) -> Term:
    """The claim that a measure falls in dictionary order, at a place where it was not negative."""
    claim = FALSE
    for old, new in reversed(list(zip(before, after, strict=True))):
        claim = or_(and_(le(ZERO, old), lt(new, old)), and_(same(new, old), claim))
    return claim


def multiple(copies: Term, game: Term) -> Term:
    """copies·game, written without the factor where it is ±1."""
    if copies is ONE or copies is MINUS_ONE:
        return game if copies is ONE else make("negative", game)
    return make("times", copies, game)
