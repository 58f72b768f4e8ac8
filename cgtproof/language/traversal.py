"""The ways to walk a term or a graph of dependencies, for all code outside the kernel."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.terms import Term, rebuild, subterms

T = TypeVar("T")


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


def dependencies_first(
    roots: Sequence[T], dependencies: Callable[[T], Sequence[T]], key: Callable[[T], Hashable] = id
) -> Iterator[T]:
    """All that the roots reach, in depth-first postorder, which certificates list definitions in.

    `graphlib` gives another order, and refuses the cycles that recursive definitions make.
    """
    seen, stack = set(), [(root, False) for root in reversed(roots)]
    while stack:
        node, is_ready = stack.pop()
        if is_ready:
            yield node
        elif key(node) not in seen:
            seen.add(key(node))
            stack += [(node, True), *[(each, False) for each in reversed(dependencies(node))]]


def definitions_reached(definitions: Iterable[Definition], *terms: Term) -> list[Definition]:
    """Those that the terms call, directly or not, callees first."""
    by_name = {definition.name: definition for definition in definitions}

    def callees(*parts: Term) -> list[Definition]:
        return [by_name[term.name] for term in subterms(*parts) if term.op == "call"]

    return list(dependencies_first(callees(*terms), lambda d: callees(*d.terms)))
