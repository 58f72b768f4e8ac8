"""The ways to take a term apart, for all code outside the kernel."""

from collections.abc import Callable, Iterator, Mapping

from cgtproof.kernel.terms import Term, rebuild


def transform(
    term: Term,
    before: Callable[[Term], Term | None] = lambda _: None,
    after: Callable[[Term], Term] = lambda part: part,
) -> Term:
    """`term`, rebuilt from the leaves up. Shared parts are visited once, and binders are ignored.

    A part for which `before` gives a term is replaced by it, and not entered. Any other is rebuilt
    from its transformed arguments, and then given to `after`.
    """
    done: dict[Term, Term] = {}

    def visit(part: Term) -> Term:
        if part not in done:
            done[part] = before(part) or after(rebuild(part, [visit(arg) for arg in part.args]))
        return done[part]

    return visit(term)


def replaced(term: Term, parts: Mapping[Term, Term]) -> Term:
    """`term` with other terms for some of its parts, which must have no variable that it binds."""
    return transform(term, parts.get)


def summands(
    game: Term, splits: Callable[[Term], bool] = lambda _: True
) -> Iterator[tuple[int, Term]]:
    """Each summand from left to right, with its sign, through the sums and negatives that split."""
    pending = [(1, game)]
    while pending:
        sign, part = pending.pop()
        if part.op in ("sum", "negative") and splits(part):
            sign *= -1 if part.op == "negative" else 1
            pending += [(sign, arg) for arg in reversed(part.args)]
        else:
            yield sign, part
