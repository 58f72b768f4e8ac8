"""The kernel's normal form of arithmetic, as a person writes it: `1 − n ≤ 0` as `n ≥ 1`."""

from collections.abc import Callable

from cgtproof.kernel.build import ONE, ZERO, and_, minus, or_, plus, product
from cgtproof.kernel.polynomials import Polynomial, normal_form, polynomial
from cgtproof.kernel.smt import is_arithmetic
from cgtproof.kernel.terms import INT, Term, literal, make, rebuild

Rewrite = Callable[[Term], Term]

_REVERSED = {"<=": ">=", "<": ">", ">=": "<=", ">": "<", "=": "=", "!=": "!="}


def readable(term: Term, within: Rewrite | None = None) -> Term:
    """Any term, with the same meaning. `within` rewrites its parts."""
    within = within or readable
    negated = term.op == "not"
    inner = term.args[0] if negated else term
    if is_arithmetic(inner) and inner.args[1] is ZERO and _is_normal(inner.args[0]):
        relations = ("<=", ">") if inner.op == "<=" else ("=", "!=")
        return comparison(polynomial(inner.args[0]), relations[negated], within)
    if negated and inner.op in ("and", "or"):
        parts = [part.args[0] if part.op == "not" else make("not", part) for part in inner.args]
        return (or_ if inner.op == "and" else and_)(*map(within, parts))
    if term.op in ("add", "mul") and _is_normal(term):
        return written(_with_mod(polynomial(term)), within)
    return rebuild(term, map(within, term.args))


def comparison(p: Polynomial, relation: str, within: Rewrite = readable) -> Term:
    """`p relation 0`, with the negative summands and the constant moved to the right."""
    p = _with_mod(dict(p))
    constant = p.pop(ONE, 0)
    if relation == ">" and constant.denominator == 1 and _is_whole(p):
        relation, constant = ">=", constant - 1
    if all(coefficient < 0 for coefficient in p.values()):
        p, constant, relation = {m: -c for m, c in p.items()}, -constant, _REVERSED[relation]
    left = {m: c for m, c in p.items() if c > 0}
    right = {**{m: -c for m, c in p.items() if c < 0}, ONE: -constant}
    return make(relation, written(left, within), written(right, within))


def written(p: Polynomial, within: Rewrite = readable) -> Term:
    """A polynomial with what is added before what is subtracted: x − y, not −y + x."""
    total = ZERO
    for monomial in sorted((m for m in p if p[m]), key=lambda m: (p[m] < 0, m is ONE, m)):
        size = max(p[monomial], -p[monomial])
        inner = rebuild(monomial, map(within, monomial.args))
        part = inner if size == 1 else product(literal(size), inner)
        part = literal(size) if monomial is ONE else part
        if total is ZERO:
            total = part if p[monomial] > 0 else _opposite(part)
        else:
            total = (plus if p[monomial] > 0 else minus)(total, part)
    return total


def _is_normal(x: Term) -> bool:
    """Arithmetic in any other shape is as somebody wrote it."""
    return normal_form(polynomial(x)) is x


def _opposite(x: Term) -> Term:
    return literal(-x.value) if x.op == "literal" else make("neg", x)


def _is_whole(p: Polynomial) -> bool:
    return all(m.sort is INT and c.denominator == 1 for m, c in p.items())


def _with_mod(p: Polynomial) -> Polynomial:
    """Write x − c·(x // c) as x mod c, wherever that leaves fewer summands."""
    for quotient in [m for m in p if m.op == "div"]:
        x, divisor = quotient.args
        copies, rest = divmod(-p.get(quotient, 0), divisor.value)
        folded = {m: c for m, c in p.items() if m is not quotient}
        for monomial, coefficient in polynomial(x).items():
            folded[monomial] = folded.get(monomial, 0) - copies * coefficient
        folded = {m: c for m, c in folded.items() if c}
        if copies and not rest and len(folded.keys() - {ONE}) + 1 < len(p.keys() - {ONE}):
            p = {**folded, make("mod", x, divisor): copies}
    return p
