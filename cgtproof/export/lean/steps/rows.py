"""The rows of a certificate's strategies and tables, and what follows from landing in them."""

from collections.abc import Iterator, Sequence

from cgtproof.export.lean.facts import sums
from cgtproof.export.lean.facts.reasoning import Reasoner
from cgtproof.export.lean.facts.strategies import FiniteStrategy, won
from cgtproof.export.lean.text.module import Fact
from cgtproof.kernel.build import le
from cgtproof.kernel.certificate import Part, Play, Row
from cgtproof.kernel.terms import Term


class RowFacts:
    def __init__(self, reasoner: Reasoner) -> None:
        self._reasoner, self._module = reasoner, reasoner.module
        self.all: list[Play | Row] = []
        self.strategies: dict[int, FiniteStrategy] = {}
        self.proved: dict[int, Fact] = {}  # rows of tables

    def landing(self, claim: Term, parts: Sequence[Part]) -> Iterator[Fact]:
        """How a comparison, or its negation, follows from rows; and the rows that are proved."""
        lifted = self._module.lifted
        games = [
            (lifted.at(lifted(self.all[p.row].game), dict(p.values)), self.all[p.row].first)
            for p in parts
        ]
        yield adding_up(self._reasoner, claim, games)
        for part, (game, first) in zip(parts, games, strict=True):
            if part.row in self.proved:
                yield self._module.at(self.proved[part.row], dict(part.values))
            elif part.row in self.strategies:
                yield self._finite(part.row, game, first)

    def _finite(self, number: int, game: Term, first: bool) -> Fact:
        strategy = self.strategies[number]
        return self._module.lemma(won(game, first), lambda: strategy.wins(number, game).proof())


def adding_up(reasoner: Reasoner, claim: Term, games: Sequence[tuple[Term, bool]]) -> Fact:
    """The claim follows from wins in these games, if they add up to its difference."""
    premises = [won(game, False) for game, first in games if not first]
    firsts = [game for game, first in games if first]
    if claim.op != "not":
        return sums.group(reasoner, claim, premises)
    if firsts:
        return sums.group(reasoner, le(firsts[0], sums.NO_GAME), [claim.args[0], *premises])
    return sums.group(reasoner, le(*reversed(claim.args[0].args)), premises)
