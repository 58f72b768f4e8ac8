"""What the solver sees of a claim: its connectives, and what follows from each."""

from functools import cache

from cgtproof.export.lean.solver.arithmetic import is_comparison, is_constraint, is_linear
from cgtproof.export.lean.text.terms import is_numeric
from cgtproof.kernel.build import and_, lt, not_, or_
from cgtproof.kernel.terms import Term

CONNECTIVES = ("not", "and", "or", "->", "<->", "if")
# A query is given the definitions of these, so their arguments are part of it.
DEFINED = ("if", "max", "min", "abs", "mod", "div")


def is_opaque(term: Term) -> bool:
    """Whether a query sees nothing of the term's arguments."""
    is_listed = term.op == "in" and term.args[1].op in ("range", "list")
    return not (is_explained(term) or term.op in DEFINED or is_listed)


def is_explained(term: Term) -> bool:
    return is_linear(term) if is_numeric(term) else term.op in CONNECTIVES or is_comparison(term)


@cache
def consequences(claim: Term) -> list[tuple[str, Term]]:
    """Claims that together mean the same, each with the lemma that gives it."""
    match claim.op, claim.args:
        case "and", (p, q):
            return [("And.left", p), ("And.right", q)]
        case "->", (p, q):
            return [("By.imp", or_(not_(p), q))]
        case "<->", (p, q):
            return [("By.iff", and_(or_(not_(p), q), or_(not_(q), p)))]
        case "if", (c, p, q):
            return [("By.choice", and_(or_(not_(c), p), or_(c, q)))]
        case "not", (denied,):
            return _denials(denied)
    return []


def _denials(claim: Term) -> list[tuple[str, Term]]:
    match claim.op, claim.args:
        case "not", (p,):
            return [("By.not_not", p)]
        case "and", (p, q):
            return [("By.not_and", or_(not_(p), not_(q)))]
        case "or", (p, q):
            return [("By.not_or", and_(not_(p), not_(q)))]
        case "->", (p, q):
            return [("By.not_imp", and_(p, not_(q)))]
        case "<->", (p, q):
            return [("By.not_iff", or_(and_(p, not_(q)), and_(not_(p), q)))]
        case "if", (c, p, q):
            return [("By.not_choice", or_(and_(c, not_(p)), and_(not_(c), not_(q))))]
        case "===", (a, b) if is_comparison(claim) and not is_constraint(not_(claim)):
            return [("By.not_eq", or_(lt(a, b), lt(b, a)))]
    return []
