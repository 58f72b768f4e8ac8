"""The positions that a page's script can draw, each kept once and known by its number."""

from functools import cache

from cgtproof.explain.boards import figures, summand_text
from cgtproof.explain.document import Figure
from cgtproof.explain.simplify import Tidier
from cgtproof.export.report.pictures import is_drawable
from cgtproof.kernel.terms import Term
from cgtproof.language import show
from cgtproof.language.errors import printable
from cgtproof.play.position import Summands, as_sum

Json = dict[str, object]


class Positions:
    """An entry of `table` is a game's text, or a list of figures if it has boards to draw."""

    def __init__(self, tidy: Tidier) -> None:
        self.table: list[str | list[Json]] = []
        self._tidy = tidy
        self._numbered = cache(self._added)
        self.number = cache(self._number)

    def _number(self, position: Summands) -> int:
        return self._numbered(self._tidy.game(as_sum(position)))

    def _added(self, game: Term) -> int:
        drawn = figures(game)
        # Boards within a form are drawn without it, under captions, and are not the position.
        is_whole = bool(drawn) and (bool(drawn[-1].sign) or not drawn[0].caption)
        self.table.append(list(map(_figure, drawn)) if is_whole else printable(show(game)))
        return len(self.table) - 1


def _figure(figure: Figure) -> Json:
    game = figure.game
    if not is_drawable(game):
        return {"sign": figure.sign, "text": printable(summand_text(game))}
    ruleset, cells = printable(show(game.args[0])), printable(game.name)
    return {"sign": figure.sign, "ruleset": ruleset, "cells": cells}
