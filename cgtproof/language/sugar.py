"""The terms that notation stands for. The elaborator builds them; the printer looks for them."""

from collections.abc import Container, Sequence
from fractions import Fraction

from cgtproof.kernel.build import UP, ZERO_GAME, form, num
from cgtproof.kernel.dyadic import is_dyadic
from cgtproof.kernel.terms import (
    GAME,
    INT,
    KEEP_INTEGERS,
    NUMBER,
    Term,
    fits,
    literal,
    make,
    subterms,
)
from cgtproof.language.operators import BUILTINS

DOWN = make("negative", UP)


def is_number(term: Term) -> bool:
    return fits(term, NUMBER)


def as_game(term: Term) -> Term:
    return num(term) if is_number(term) else term


def arrows(count: int) -> Term:
    """`count` ups written in a row, or downs if it is negative."""
    total = arrow = UP if count > 0 else DOWN
    for _ in range(abs(count) - 1):
        total = make("sum", total, arrow)
    return total


def negate(term: Term) -> Term:
    if term.op == "literal":
        return literal(-term.value)
    return make("neg" if is_number(term) else "negative", term)


def unsigned(term: Term) -> Term | None:
    """If `term` is written with a leading minus, the term without it."""
    if term.op == "literal":
        return literal(-term.value) if term.value < 0 else None
    if term.op in ("neg", "negative"):
        return term.args[0]
    if term.op == "num":
        number = unsigned(term.args[0])
        return number and num(number)
    if term.op in ("mul", "times") and term.args[0].op == "literal" and term.args[0].value < 0:
        factor, rest = term.args
        return rest if factor.value == -1 else make(term.op, negate(factor), rest)
    return None


def add(a: Term, b: Term, subtract: bool = False) -> Term:
    """`a + b` or `a − b`. `a + -b` gives the term of `a − b`, since both print that way."""
    if not (is_number(a) and is_number(b)):
        a, b = as_game(a), as_game(b)
    if not subtract and (positive := unsigned(b)):
        b, subtract = positive, True
    plus, minus = ("add", "neg") if is_number(a) else ("sum", "negative")
    return make(plus, a, make(minus, b) if subtract else b)


def reciprocal(term: Term) -> Term | None:
    """1/term, if `term` is plainly plus or minus a power of two."""
    if term.op == "literal":
        value = 1 / Fraction(term.value) if term.value else None
        return literal(value) if value and is_dyadic(value) else None
    if term.op == "pow2":
        return make("pow2", negate(term.args[0]))
    if term.op in ("neg", "mul"):
        parts = [part for arg in term.args if (part := reciprocal(arg))]
        return make(term.op, *parts) if len(parts) == len(term.args) else None
    return None


def switch(options: Sequence[Term]) -> Term:
    """±(G, H). A number among the options is negated by arithmetic."""
    return form(map(as_game, options), [as_game(negate(option)) for option in options])


def tiny(term: Term) -> Term:
    return form([ZERO_GAME], [form([ZERO_GAME], [as_game(negate(term))])])


def miny(term: Term) -> Term:
    return form([form([as_game(term)], [ZERO_GAME])], [ZERO_GAME])


def relisted(option: Term, inner: Term) -> Term:
    """An option with another beneath its `if` and `for` clauses, in place of its game."""
    if option.sort is GAME:
        return inner
    return make(option.op, *option.args[:-1], relisted(option.args[-1], inner))


def is_whole(term: Term, whole_calls: Container[str] = ()) -> bool:
    """Whether only powers of two, whose exponents may be negative, keep a number from INT."""
    pending, seen = [term], set()
    while pending:
        part = pending.pop()
        if part.sort is INT or part.op == "pow2" or part in seen:
            continue
        seen.add(part)
        if part.op in KEEP_INTEGERS:
            pending += part.args
        elif part.op == "if":
            pending += part.args[1:]
        elif part.op != "call" or part.name not in whole_calls:
            return False
    return True


def partial_terms(term: Term) -> list[Term]:
    """The parts of `term` that may be undefined, and so must not be dropped unchecked."""
    return list(filter(_is_partial, subterms(term)))


def _is_partial(term: Term) -> bool:
    if term.op == "call":  # Whatever its arguments, its body may be undefined or endless.
        return True
    if term.op in ("nim", "rectangle", "word", "day"):
        return any(arg.sort is INT and (arg.op != "literal" or arg.value < 0) for arg in term.args)
    return bool(BUILTINS[term.op].undefined)


def as_played(term: Term) -> Term | None:
    """A sum of number literals as a sum of games; None for any other term."""
    if term.op == "literal":
        return num(term)
    if term.op not in ("add", "neg"):
        return None
    parts = [part for arg in term.args if (part := as_played(arg))]
    op = "sum" if term.op == "add" else "negative"
    return make(op, *parts) if len(parts) == len(term.args) else None
