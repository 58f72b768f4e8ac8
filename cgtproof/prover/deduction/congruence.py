"""Instances of congruence: one term at two values of some of its parts."""

from collections.abc import Iterable

from cgtproof.engine import Point
from cgtproof.kernel.certificate import Rule
from cgtproof.kernel.terms import BINDERS, NUMBER, Term, fits, fresh, rebuild, subterms, variable
from cgtproof.language.traversal import replaced
from cgtproof.prover.context import as_literal


def at_point(term: Term, point: Point) -> Rule:
    triples = [t for x in sorted(term.free) for t in (x, x, as_literal(point[x]))]
    return Rule("congruence", (term, *triples))


def replacing(term: Term, old: Term, new: Term) -> Rule:
    """`old` must have no variable that `term` binds."""
    hole = _hole(old, new, subterms(term))
    return Rule("congruence", (replaced(term, {old: hole}), hole, old, new))


def between(g: Term, h: Term) -> Rule | None:
    """For two terms that differ only in their numbers."""
    triples: list[Term] = []

    def common(a: Term, b: Term) -> Term | None:
        if a is b:
            return a
        if fits(a, NUMBER) and fits(b, NUMBER):
            triples.extend((_hole(a, b, [*g.free, *h.free, *triples]), a, b))
            return triples[-3]
        return within(a, b) if a.args else None

    def within(a: Term, b: Term) -> Term | None:
        if (a.op, a.name, len(a.args)) != (b.op, b.name, len(b.args)) or a.op in BINDERS:
            return None
        args = list(map(common, a.args, b.args))
        return None if None in args else rebuild(a, filter(None, args))

    template = within(g, h)  # a number itself is no hole, or the rule would say nothing
    return None if template is None else Rule("congruence", (template, *triples))


def _hole(a: Term, b: Term, taken: Iterable[Term]) -> Term:
    return fresh(variable("x", a.sort if a.sort is b.sort else NUMBER), taken)
