"""A game as a flat list, which another process can rebuild however deep or repetitive it is."""

from collections.abc import Iterable
from typing import Any

from cgtproof.engine.games import CanonicalGame, from_options, nus

# A number, ups and a nimber; or the places of Left's options and of Right's, among earlier entries.
Entry = tuple[Any, ...]


def flatten(game: CanonicalGame) -> list[Entry]:
    """The game itself comes last."""
    entries: list[Entry] = []
    places: dict[CanonicalGame, int] = {}

    def place(part: CanonicalGame) -> int:
        if part not in places:
            entries.append(part.nus or tuple([place(g) for g in side] for side in part.options))
            places[part] = len(places)
        return places[part]

    place(game)
    return entries


def restore(entries: Iterable[Entry]) -> CanonicalGame:
    games: list[CanonicalGame] = []
    for entry in entries:
        if len(entry) == 3:
            games.append(nus(*entry))
        else:
            games.append(from_options(*[[games[place] for place in side] for side in entry]))
    return games[-1]
