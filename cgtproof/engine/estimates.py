"""Rough guesses at what a game is worth to Left. They only say which move to try first."""

from functools import cache
from typing import Any

from cgtproof.engine.games import CanonicalGame
from cgtproof.kernel.boards import GridRuleset
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.rulesets import Ruleset

_FAR = 1 << 60  # beyond this, all numbers look alike


@cache
def mean(game: CanonicalGame) -> float:
    """Halfway between the best options: the mean value, if neither move has to be answered."""
    if game.left_stop == game.right_stop:
        return float(max(-_FAR, min(_FAR, game.left_stop)))
    return (max(map(mean, game.left)) + min(map(mean, game.right))) / 2


def reading_cost(ruleset: Ruleset[Any], position: Any) -> int:
    """The work of one pass over a position, which on a grid takes in the walls too."""
    return len(position) if isinstance(ruleset, GridRuleset) else ruleset.size(position)


def mobility(rules: Ruleset[Any], position: Any) -> float:
    """Left's moves less Right's. On a grid, one counts double if the opponent's miss it."""
    if not isinstance(rules, GridRuleset):
        return len(rules.options(position, LEFT)) - len(rules.options(position, RIGHT))
    sides = [[m for m in rules.matches(position, player) if m[1]] for player in (LEFT, RIGHT)]
    touched = [0, 0]
    for player, matches in enumerate(sides):
        for stencil, places in matches:
            for offset, _ in stencil.reads:
                touched[player] |= places << offset
    counts = [0, 0]
    for player, matches in enumerate(sides):
        for stencil, places in matches:
            safe = places
            for offset, _ in stencil.reads:
                safe &= ~(touched[1 - player] >> offset)
            counts[player] += places.bit_count() + safe.bit_count()
    return (counts[LEFT] - counts[RIGHT]) / 2
