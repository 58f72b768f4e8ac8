"""A game as a flat list, which another process can rebuild however deep or repetitive it is."""

from collections.abc import Iterable
from typing import Any

from cgtproof.engine.games import CanonicalGame, from_options, nus
from cgtproof.language.traversal import dependencies_first

# A number, ups and a nimber; or the places of Left's options and of Right's, among earlier entries.
Entry = tuple[Any, ...]


def flatten(game: CanonicalGame) -> list[Entry]:
    """The game itself comes last."""
    parts = dependencies_first([game], lambda g: () if g.nus else [*g.left, *g.right])
    places = {part: place for place, part in enumerate(parts)}
    return [g.nus or tuple([places[h] for h in side] for side in g.options) for g in places]


def restore(entries: Iterable[Entry]) -> CanonicalGame:
    games: list[CanonicalGame] = []
    for entry in entries:
        if len(entry) == 3:
            games.append(nus(*entry))
        else:
            games.append(from_options(*[[games[place] for place in side] for side in entry]))
    return games[-1]
