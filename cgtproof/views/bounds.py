"""Bounds that leave an integer only a few values, as a list of those values."""

from collections.abc import Sequence
from typing import NamedTuple

from cgtproof.kernel.build import ONE, minus, or_
from cgtproof.kernel.polynomials import normal_form, polynomial
from cgtproof.kernel.terms import INT, Term
from cgtproof.kernel.theory import Theory
from cgtproof.language.readable import comparison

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
