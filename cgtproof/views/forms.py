"""Facts about closed forms, for explaining claims that depend on more than a game's value."""

from collections.abc import Iterator

from cgtproof.engine import Calculator, as_term, spend
from cgtproof.kernel.forms import LEFT, OPTIONS_OF, RIGHT
from cgtproof.kernel.terms import Term
from cgtproof.language import show
from cgtproof.views.statement import written_form

PLAYERS = ("Left", "Right")


class FormFacts:
    def __init__(self, calculator: Calculator) -> None:
        self._calculator, self._theory = calculator, calculator.theory
        self._evaluator = self._theory.evaluator

    def uncanonical(self, name: Term, game: Term) -> Iterator[str]:
        value = as_term(self._calculator.value(game))
        game = self._theory.simplify(game)
        # `↑*` is a sum, and so not canonical, but it needs no introduction.
        if game.op != "form" or game is value:
            return
        if not self._evaluator.identical(game, self._evaluator.canonical(game)):
            yield f"{show(name)} is not in canonical form; its value is {show(value)}."

    def options(self, domain: Term) -> Iterator[str]:
        if domain.op in OPTIONS_OF:
            player, game = PLAYERS[OPTIONS_OF.index(domain.op)], written_form(domain.args[0])
            options = ", ".join(map(written_form, self._evaluator.elements(domain)))
            yield f"In {game}, {player} " + (
                f"can move to {options}." if options else "has no move."
            )

    def lopsided(self, game: Term) -> Iterator[str]:
        """The nearest position in which only one player can move."""
        positions = [self._theory.simplify(game)]
        seen = set(positions)
        for position in positions:
            spend(100)
            left, right = (self._evaluator.options(position, player) for player in (LEFT, RIGHT))
            if bool(left) != bool(right):
                player, other = PLAYERS if left else PLAYERS[::-1]
                place = (
                    "it" if position is positions[0] else f"its position {written_form(position)}"
                )
                yield f"In {place}, {player} can move and {other} cannot."
                return
            positions += [option for option in dict.fromkeys([*left, *right]) if option not in seen]
            seen.update(left, right)
