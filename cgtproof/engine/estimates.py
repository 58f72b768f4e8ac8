"""Rough guesses at what a game is worth to Left. They only say which move to try first."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from cgtproof.engine.games import CanonicalGame
from cgtproof.kernel.boards import GridRuleset
from cgtproof.kernel.rulesets import Ruleset

_FAR = 1 << 60  # beyond this, all numbers look alike
# Worths are whole thousandths of a move, so that rounding breaks no tie.
MOVE = 1000
# A cell that only one player's moves use; an option; and an option that no opposing move touches.
_USED, _OPTION, _SAFE = 300, 50, 200
# Every move that is left makes the proof larger. On a narrow board this matters less, since it soon
# falls into small parts; so this is for each cell of its breadth.
_BRANCH = 18
# Among all the options. A board that has more is long and thin, or is beyond any search.
_MOST_CELLS = 8_000


@cache
def mean(game: CanonicalGame) -> float:
    """Halfway between the best options: the mean value, if neither move has to be answered."""
    if game.left_stop == game.right_stop:
        return float(max(-_FAR, min(_FAR, game.left_stop)))
    return (max(map(mean, game.left)) + min(map(mean, game.right))) / 2


def reading_cost(ruleset: Ruleset[Any], position: Any) -> int:
    """The work of one pass over a position, which on a grid takes in the walls too."""
    return len(position) if isinstance(ruleset, GridRuleset) else ruleset.size(position)


def prospects(rules: Ruleset[Any], positions: Sequence[Any], player: int) -> list[int]:
    """How well each position suits a player who wants a short proof. They are all of one size."""
    if not isinstance(rules, GridRuleset):
        counts = [[len(rules.options(p, who)) for who in (player, 1 - player)] for p in positions]
        return [MOVE * (own - other) for own, other in counts]
    # Set one under another, with a row of wall between, all the boards are matched at once.
    rows = positions[0].split("|")
    gap, breadth = "|" + " " * len(rows[0]) + "|", min(len(rows), len(rows[0]))
    text, size = gap.join(positions), len(positions[0]) + len(gap)
    scores = [0] * len(positions)
    features = _features(rules, text, player, _BRANCH * breadth)
    for weight, places in features if len(text) < _MOST_CELLS else ():
        if places:
            bits = f"{places:0{len(text)}b}"[::-1]
            for i in range(len(positions)):
                scores[i] += weight * bits.count("1", i * size, (i + 1) * size)
    return scores


def _features(rules: GridRuleset, text: str, player: int, branch: int) -> Iterator[tuple[int, int]]:
    """Sets of places, each with what one of its places is worth to the player."""
    sides = [[m for m in rules.matches(text, who) if m[1]] for who in (player, 1 - player)]
    used = [0, 0]
    for side, matches in enumerate(sides):
        for stencil, places in matches:
            for offset, _ in stencil.reads:
                used[side] |= places << offset
    for side, sign in enumerate((1, -1)):
        yield sign * _USED, used[side] & ~used[1 - side]
        for stencil, places in sides[side]:
            yield sign * _OPTION - branch, places
            for offset, _ in stencil.reads:
                places &= ~(used[1 - side] >> offset)
            yield sign * _SAFE, places
