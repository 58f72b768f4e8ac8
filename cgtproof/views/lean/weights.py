"""What falls at every move in a table, so that its rows may lead to each other.

It is the formal birthdays of four games, in dictionary order: the atoms that hold calls; a game
that counts how often the calls can still be unfolded; the other atoms; and the number.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import NamedTuple

from cgtproof.kernel.build import ZERO_GAME, form, multiple, num
from cgtproof.kernel.definitions import Definition, Definitions
from cgtproof.kernel.positions import Position
from cgtproof.kernel.terms import GAME, Term, call, make, rebuild, subterms
from cgtproof.views.lean.terms import Lifting

DEPTH = " depth"


class Weight(NamedTuple):
    calls: Term
    unfoldings: Term
    others: Term
    number: Term


def weight_of(lifted: Lifting, position: Position, counts_unfoldings: bool) -> Weight:
    with_calls = [(atom, k) for atom, k in position.atoms if holds_call(atom)]
    counters = [(counter(atom), k) for atom, k in with_calls if atom.op == "call" and counts_unfoldings]
    others = [(atom, k) for atom, k in position.atoms if not holds_call(atom)]
    games = [*map(total, (with_calls, counters, others)), num(position.number)]
    return Weight(*map(lifted, games))


def total(summands: Iterable[tuple[Term, Term]]) -> Term:
    games = [multiple(k, atom) for atom, k in summands]
    return reduce(lambda g, h: make("sum", g, h), games) if games else ZERO_GAME


def counter(use: Term) -> Term:
    """A game that is born after the counters of all the calls that this one unfolds to."""
    return form([call(use.name + DEPTH, GAME, *use.args)], [])


def depths(definitions: Definitions) -> Iterator[Definition]:
    """For each recursive game, the sum of the counters in its body."""
    for d in definitions:
        if d.head.sort is GAME and definitions.is_recursive(d.head):
            body = make("if", d.accepts(d.head), _counted(definitions, d.body), ZERO_GAME)
            yield Definition(call(d.name + DEPTH, GAME, *d.head.args), d.types, body, d.measure)


def _counted(definitions: Definitions, game: Term) -> Term:
    if game.op in ("sum", "negative", "times", "if"):
        return rebuild(game, [_counted(definitions, x) if x.sort is GAME else x for x in game.args])
    if game.op != "call":
        return ZERO_GAME
    return counter(game) if definitions.is_recursive(game) else _counted(definitions, definitions.unfold(game))


def holds_call(atom: Term) -> bool:
    return any(term.op == "call" for term in subterms(atom))
