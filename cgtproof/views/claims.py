"""A claim that the search put together, as a lecturer would state it."""

from collections.abc import Iterable

from cgtproof.kernel.build import TRUE, implies, not_
from cgtproof.kernel.terms import CLAIM, GAME, INT, NUMBER, OUTCOME, TYPES, Term, make, rebuild
from cgtproof.language.readable import readable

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
