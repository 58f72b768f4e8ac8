"""The weight of a row: the measure that falls at every move, so that a table may be recursive.

It is the formal birthdays of four games, in dictionary order: the atoms that hold calls; a game
that counts how often the calls can still be unfolded; the other atoms; and the number.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from typing import NamedTuple

from cgtproof.export.lean.facts.sums import NO_GAME, born
from cgtproof.export.lean.text.module import LeanModule
from cgtproof.export.lean.text.terms import Lifting
from cgtproof.kernel.build import ZERO_GAME, form, multiple, num
from cgtproof.kernel.certificate import Row
from cgtproof.kernel.definitions import Definition, Definitions
from cgtproof.kernel.positions import flatten
from cgtproof.kernel.tables import moves_of
from cgtproof.kernel.terms import GAME, Term, call, make, rebuild, subterms
from cgtproof.kernel.theory import Theory

DEPTH = " depth"
Summands = Iterable[tuple[Term, Term]]


class Weight(NamedTuple):
    calls: Term
    unfoldings: Term
    others: Term
    number: Term

    @property
    def position(self) -> Term:
        return make("sum", make("sum", self.calls, self.others), self.number)

    def at(self, lifted: Lifting, values: Mapping[Term, Term]) -> "Weight":
        return Weight(*[lifted.at(game, values) for game in self])


class Weights:
    """Those of a table's rows, by number."""

    def __init__(self, module: LeanModule, rows: Mapping[int, Row]) -> None:
        self.of: dict[int, Weight] = {}
        counts = unfolds(module.theory, rows.values())
        for number, row in rows.items():
            x, atoms = flatten(module.theory, row.game)
            calls = with_calls(atoms)
            others = [summand for summand in atoms if summand not in calls]
            games = total(calls), counters(calls if counts else []), total(others), num(x)
            self.of[number] = Weight(*map(module.lifted, games))
        sums = [i for i in range(3) if any(w[i] is not NO_GAME for w in self.of.values())]
        self._kept = [*sums, 3]

    def measure(self, weight: Weight) -> list[Term]:
        """A sum that is empty in every row is left out."""
        return [born(weight[index]) for index in self._kept]


def unfolds(theory: Theory, rows: Iterable[Row]) -> bool:
    return any(move.kind == "unfold" for row in rows for move in moves_of(theory, row))


def with_calls(summands: Summands) -> list[tuple[Term, Term]]:
    return [(atom, k) for atom, k in summands if any(t.op == "call" for t in subterms(atom))]


def total(summands: Summands) -> Term:
    games = [multiple(k, atom) for atom, k in summands]
    return reduce(lambda g, h: make("sum", g, h), games) if games else ZERO_GAME


def counter(use: Term) -> Term:
    """A game that is born after the counters of all the calls that this one unfolds to."""
    return form([call(use.name + DEPTH, GAME, *use.args)], [])


def counters(summands: Summands) -> Term:
    return total((counter(atom), k) for atom, k in summands if atom.op == "call")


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
    if definitions.is_recursive(game):
        return counter(game)
    return _counted(definitions, definitions.unfold(game))
