"""Refusal of text that offers alternatives as C or English does: `a || b`, and `n = 1 or 2`."""

from collections.abc import Sequence
from itertools import pairwise

from cgtproof.kernel.terms import Term
from cgtproof.language import sugar
from cgtproof.language.elaborate.scope import Scope
from cgtproof.language.modules import DEF
from cgtproof.language.operators import OUTCOMES
from cgtproof.language.parse.syntax import Node

_NEVER_CLAIMS = ("number", "neg", "sum", "arrows", "star", "trail", "form", "class")


def check_joined(scope: Scope, relations: Sequence[Node], are_claims: Sequence[bool]) -> None:
    """Refuse `||` beside an operand of a chain that is a claim, or part of another one."""
    for relation, pair in zip(relations, pairwise(are_claims), strict=True):
        if relation.text == "||" and any(pair):
            message = "`||` means confused with, and cannot join claims"
            raise scope.error(relation, message, "Write `or`.")


def check_chained(scope: Scope, relations: Sequence[Node], terms: Sequence[Term]) -> None:
    """Refuse `a = b || c = d`. As a chain it is mostly false, and so implies whatever follows."""
    if len(relations) == 1:
        return
    could_be_cases = any(term.free or term.op in OUTCOMES for term in terms)
    for i, (relation, pair) in enumerate(zip(relations, pairwise(terms), strict=True)):
        # Nobody chains a confusion of two numbers or two classes, as in `n = 1 || 2`.
        is_idle = all(sugar.is_number(term) or term.op in OUTCOMES for term in pair)
        if relation.text == "||" and (is_idle or (could_be_cases and 0 < i < len(relations) - 1)):
            fix = "Write `or` between two claims, or `<>` or `∥` for a chain through confused with."
            raise scope.error(relation, "this `||` can be read in two ways", fix)


def check_or(scope: Scope, node: Node) -> None:
    """Refuse `n = 1 or 2`, and offer the membership that it means."""
    first, *others = node.args
    while first.kind == "and":
        first = first.args[-1]
    is_equation = first.kind == "chain" and [r.text for r in first.args[1::2]] == ["="]
    if is_equation and all(_is_no_claim(scope, other) for other in others):
        subject, _, value = first.args
        listed = ", ".join(map(scope.quote, [value, *others[:8]])) + ", …" * (len(others) > 8)
        message = f"`or` joins claims, and `{scope.quote(others[0])}` is not one"
        raise scope.error(others[0], message, f"Write `{scope.quote(subject)} in {{{listed}}}`.")


def _is_no_claim(scope: Scope, node: Node) -> bool:
    if node.kind != "name":
        return node.kind in _NEVER_CLAIMS
    is_letter = node.text in OUTCOMES and not scope.module.candidates(DEF, node.text)
    return is_letter or node.text in scope.bound
