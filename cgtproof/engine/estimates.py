"""Rough guesses at what a game is worth to Left. They only say which move to try first."""

from functools import cache

from cgtproof.engine.games import CanonicalGame
from cgtproof.kernel.boards import GridRuleset
from cgtproof.kernel.forms import LEFT, RIGHT

_FAR = 1 << 60  # beyond this, all numbers look alike


@cache
def mean(game: CanonicalGame) -> float:
    """Halfway between the best options: the mean value, if neither move has to be answered."""
    if game.left_stop == game.right_stop:
        return float(max(-_FAR, min(_FAR, game.left_stop)))
    return (max(map(mean, game.left)) + min(map(mean, game.right))) / 2


def mobility(rules: GridRuleset, text: str) -> float:
    """Left's moves less Right's. One counts double if no move of the opponent touches it."""
    sides = [[m for m in rules.matches(text, player) if m[1]] for player in (LEFT, RIGHT)]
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
