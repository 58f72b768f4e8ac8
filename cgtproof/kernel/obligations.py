"""Well-definedness: that arguments are in range, and that recursion ends."""

from collections.abc import Iterator
from typing import NamedTuple

from cgtproof.kernel.boards import has_free_cell
from cgtproof.kernel.build import FALSE, ZERO, and_, falls, implies, le, lt, member, not_, whole
from cgtproof.kernel.canonical import LAST_DAY
from cgtproof.kernel.definitions import Definition, Definitions
from cgtproof.kernel.errors import require
from cgtproof.kernel.forms import OPTIONS_OF
from cgtproof.kernel.terms import BINDERS, INT, Term, fresh, literal, make, substitute


class Obligation(NamedTuple):
    """For `term` to make sense where it stands, `need` must follow from the hypotheses."""

    term: Term
    hypotheses: tuple[Term, ...]
    need: Term

    @property
    def claim(self) -> Term:
        return implies(and_(*self.hypotheses), self.need)


def places(term: Term, hypotheses: tuple[Term, ...]) -> Iterator[tuple[Term, tuple[Term, ...]]]:
    """Each subterm, with what may be assumed there when reading from left to right."""
    seen, pending = set(), [(term, hypotheses)]
    while pending:
        place = pending.pop()
        if place not in seen:
            seen.add(place)
            yield place
            pending += reversed(list(_parts(*place)))


def _parts(term: Term, known: tuple[Term, ...]) -> Iterator[tuple[Term, tuple[Term, ...]]]:
    if term.op in BINDERS:
        bound, domain, body = term.args
        renamed = fresh(bound, term.free.union(*[claim.free for claim in known]))
        yield domain, known
        yield substitute(body, {bound: renamed}), (*known, member(renamed, domain))
    elif term.op == "if":
        condition, yes, no = term.args
        yield from [(condition, known), (yes, (*known, condition)), (no, (*known, not_(condition)))]
    else:
        for arg in term.args:
            yield arg, known
            if term.op in ("and", "->", "when", "or"):
                known = (*known, not_(arg) if term.op == "or" else arg)


def in_range(definitions: Definitions, statement: Term, *values: Term) -> Iterator[Obligation]:
    """What the definitions, a statement and its counterexample need to be well-defined."""
    roots = [(d.body, (d.accepts(d.head),)) for d in definitions if not d.word]
    roots += [(d.requires, (d.has_types(d.head),)) for d in definitions if d.requires]
    for root, assumed in [*roots, *[(term, ()) for term in (statement, *values)]]:
        for term, hypotheses in places(root, assumed):
            if need := _need(definitions, term):
                yield Obligation(term, hypotheses, need)


def _need(definitions: Definitions, term: Term) -> Term | None:
    match term.op, term.args:
        case "nim", (n,):
            return le(ZERO, n)
        case "rectangle", (rules, rows, columns):
            return and_(le(ZERO, rows), le(ZERO, columns)) if has_free_cell(rules) else FALSE
        case "word", (_, *counts):
            return and_(*[le(ZERO, count) for count in counts])
        case "simplest", (low, high):
            return lt(low, high)
        case "quotient" | "remainder", (_, divisor):
            return lt(ZERO, divisor)
        case "item", (index, items):
            return and_(le(ZERO, index), lt(index, literal(len(items.args))))
        case "integer", (x,):
            return whole(x)
        case "day", (n,):
            return and_(le(ZERO, n), le(n, literal(LAST_DAY)))
        case "call", _:
            return definitions.of(term).accepts(term)
    return None


def recursive_calls(definitions: Definitions, caller: Definition) -> Iterator[Obligation]:
    """The calls that can lead back to the caller. Each needs the measure to fall."""
    require(
        all(m.sort is INT and m.free <= caller.head.free for m in caller.measure),
        "a measure must be made of integers in the parameters",
    )
    # Otherwise the proof that a recursion ends could rest on that very recursion.
    require(not any(map(definitions.recurses, caller.measure)), "a measure cannot use recursion")
    for use, hypotheses in places(caller.body, (caller.accepts(caller.head),)):
        if use.op == "call" and definitions.reaches(use.name, caller.name):
            callee = definitions.of(use)
            require(len(callee.measure) == len(caller.measure), "measures differ in length")
            need = falls(caller.measure, [callee.at(m, use) for m in callee.measure])
            yield Obligation(use, (*hypotheses, callee.accepts(use), *_earlier(hypotheses)), need)


def _earlier(hypotheses: tuple[Term, ...]) -> Iterator[Term]:
    """An option is born before its game, so a recursion on options has a measure."""
    for claim in hypotheses:
        if claim.op == "in" and claim.args[1].op in OPTIONS_OF:
            option, game = (
                make("formal_birthday", g) for g in (claim.args[0], *claim.args[1].args)
            )
            yield and_(le(ZERO, option), lt(option, game))
