"""A claim that the search put together, restated plainly."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cgtproof.kernel.build import ONE, TRUE, implies, minus, not_, or_
from cgtproof.kernel.polynomials import normal_form, polynomial
from cgtproof.kernel.terms import CLAIM, GAME, INT, NUMBER, OUTCOME, TYPES, Term, make, rebuild
from cgtproof.kernel.theory import Theory
from cgtproof.language.print.arithmetic import comparison, readable

_DUALS = {"and": "or", "or": "and", "forall": "exists", "exists": "forall"}
# Only numbers are totally ordered: a game that is not < 0 need not be ≥ 0.
_PAIRS = {
    OUTCOME: [("=", "!=")],
    GAME: [("=", "!="), ("<=", "|>"), (">=", "<|")],
    **{sort: [("=", "!="), ("<=", ">"), (">=", "<")] for sort in (INT, NUMBER)},
}
_OPPOSITES = {
    (sort, a): b for sort, pairs in _PAIRS.items() for pair in pairs for a, b in (pair, pair[::-1])
}


def plainly(claim: Term) -> Term:
    """The same claim, with negations pushed inward and no membership that goes without saying."""
    return _stated(readable(claim))


def _stated(claim: Term) -> Term:
    match claim.op, claim.args:
        case "not", (inner,):
            return _denied(inner)
        case "in", (value, domain) if _is_evident(value, domain):
            return TRUE
        case "and" | "or", parts:
            return _connected(claim.op, map(_stated, parts))
        case "->", parts:
            hypothesis, conclusion = map(_stated, parts)
            return conclusion if hypothesis is TRUE else implies(hypothesis, conclusion)
    return rebuild(claim, [_stated(arg) if arg.sort is CLAIM else arg for arg in claim.args])


def _denied(claim: Term) -> Term:
    match claim.op, claim.args:
        case "not", (inner,):
            return _stated(inner)
        case "and" | "or", parts:
            return _connected(_DUALS[claim.op], map(_denied, parts))
        case "->", (hypothesis, conclusion):
            return _connected("and", [_stated(hypothesis), _denied(conclusion)])
        case "forall" | "exists", (bound, domain, body):
            return make(_DUALS[claim.op], bound, domain, _denied(body))
        case op, (a, b) if (a.sort, op) in _OPPOSITES:
            return make(_OPPOSITES[a.sort, op], a, b)
    return not_(_stated(claim))


def _connected(op: str, claims: Iterable[Term]) -> Term:
    """Flattened, which also drops `true` from a conjunction and `false` from a disjunction."""
    parts = [part for claim in claims for part in (claim.args if claim.op == op else [claim])]
    return parts[0] if len(parts) == 1 else make(op, *parts)


def _is_evident(value: Term, domain: Term) -> bool:
    if domain.op in ("nat", "range"):
        ends = (*domain.args[:1], value, *domain.args[1:])
        sizes = [0] * (domain.op == "nat") + [end.value for end in ends]
        return all(end.op == "literal" for end in ends) and sizes == sorted(sizes)
    return domain.op in TYPES


# With integers a and b, each relation as one between a − b and a constant.
_RELATIONS = {"<=": ("<=", 0), "<": ("<=", -1), ">=": (">=", 0), ">": (">=", 1), "!=": ("!=", 0)}
_REVERSED = {"<=": ">=", ">=": "<=", "!=": "!="}


class _Bound(NamedTuple):
    """`form relation constant`, where `form` has no constant and starts with a plus sign."""

    form: Term
    relation: str
    constant: int


def enumerated(claims: Sequence[Term], theory: Theory) -> list[Term]:
    """A conjunction with the same meaning: `0 ≤ n ≤ 3, n ≠ 1, n ≠ 2` becomes `n = 0 or n = 3`."""
    groups: dict[Term, dict[Term, _Bound]] = {}
    for claim in claims:
        if bound := _bound(claim, theory):
            groups.setdefault(bound.form, {})[claim] = bound
    replaced: dict[Term, Term] = {}
    for form, group in groups.items():
        if values := _few_values(list(group.values())):
            each = [comparison({**polynomial(form), ONE: -value}, "=") for value in values]
            replaced |= dict.fromkeys(group, or_(*each) if len(each) > 1 else each[0])
    return list(dict.fromkeys(replaced.get(claim, claim) for claim in claims))


def _bound(claim: Term, theory: Theory) -> _Bound | None:
    if claim.op not in _RELATIONS or any(side.sort is not INT for side in claim.args):
        return None
    p = dict(polynomial(theory.simplify(minus(*claim.args))))
    relation, constant = _RELATIONS[claim.op]
    constant -= int(p.pop(ONE, 0))
    if p and p[min(p)] < 0:
        return _Bound(normal_form({m: -c for m, c in p.items()}), _REVERSED[relation], -constant)
    return _Bound(normal_form(p), relation, constant)


def _few_values(bounds: Sequence[_Bound]) -> list[int]:
    """The values that the bounds allow, if they are fewer than the bounds."""
    lows, highs, gaps = (
        {bound.constant for bound in bounds if bound.relation == relation}
        for relation in (">=", "<=", "!=")
    )
    if not lows or not highs or min(highs) - max(lows) > 2 * len(bounds):
        return []
    values = [value for value in range(max(lows), min(highs) + 1) if value not in gaps]
    return values if len(values) < len(bounds) else []
