"""Facts about closed forms, for explaining claims that depend on more than a game's value."""

from collections.abc import Iterable, Iterator

from cgtproof.engine import Calculator, CanonicalGame, as_term, spend
from cgtproof.explain.document import Text, joined
from cgtproof.explain.statement import as_form
from cgtproof.kernel.forms import LEFT, OPTIONS_OF, RIGHT
from cgtproof.kernel.terms import Term

PLAYERS = ("Left", "Right")


def in_order(options: Iterable[CanonicalGame]) -> list[CanonicalGame]:
    return sorted(options, key=lambda game: (game.birthday, as_term(game)))


class FormFacts:
    def __init__(self, calculator: Calculator) -> None:
        self._calculator, self._theory = calculator, calculator.theory
        self._evaluator = self._theory.evaluator

    def uncanonical(self, name: Term, game: Term) -> Iterator[Text]:
        value = as_term(self._calculator.value(game))
        game = self._theory.simplify(game)
        # `↑*` is a sum, and so not canonical, but it needs no introduction.
        if game.op != "form" or game is value:
            return
        if not self._evaluator.identical(game, self._evaluator.canonical(game)):
            yield name, " is not in canonical form; its value is ", value, "."

    def options(self, domain: Term) -> Iterator[Text]:
        if domain.op in OPTIONS_OF:
            player, game = PLAYERS[OPTIONS_OF.index(domain.op)], as_form(domain.args[0])
            options = joined((as_form(option),) for option in self._evaluator.elements(domain))
            moves = ("can move to ", *options) if options else ("has no move",)
            yield "In ", game, f", {player} ", *moves, "."

    def one_sided(self, game: Term) -> Iterator[Text]:
        """The nearest position in which only one player can move."""
        positions = [self._theory.simplify(game)]
        seen = set(positions)
        for position in positions:
            spend(100)
            left, right = (self._evaluator.options(position, player) for player in (LEFT, RIGHT))
            if bool(left) != bool(right):
                player, other = PLAYERS if left else PLAYERS[::-1]
                place = (
                    ("it",) if position is positions[0] else ("its position ", as_form(position))
                )
                yield "In ", *place, f", {player} can move and {other} cannot."
                return
            positions += [option for option in dict.fromkeys([*left, *right]) if option not in seen]
            seen.update(left, right)
