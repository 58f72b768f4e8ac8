"""Positions that the second player is likely to win by mirroring every move."""

from collections.abc import Callable
from functools import cache
from typing import Any

from cgtproof.kernel.boards import GridRuleset
from cgtproof.kernel.forms import RIGHT
from cgtproof.kernel.rewrites import TURNS
from cgtproof.kernel.rulesets import Ruleset
from cgtproof.kernel.sums import Atom, Sum


class Mirrors:
    def __init__(self) -> None:
        self._can_mirror: Callable[[Atom], bool] = cache(_can_mirror)
        self._mirrors = cache(lambda atom: mirrors(atom.ruleset, atom.position))

    def is_mirrored(self, position: Sum) -> bool:
        """Whether it is boards alone, in each of which every move has an image to answer it."""
        if position.number or position.ups or position.nimber:
            return False
        return all(atom.paired and self._can_mirror(atom) for atom, _ in position.atoms)

    def is_one_symmetric_board(self, position: Sum) -> bool:
        return len(position.atoms) == 1 and all(
            atom.paired and self._mirrors(atom) for atom, _ in position.atoms
        )


def mirrors(rules: Ruleset[Any] | None, text: Any) -> list[int]:
    """The symmetries, by index, that turn a board into itself and exchange the players."""
    if not isinstance(rules, GridRuleset):
        return []
    same = [index for index, image in enumerate(rules.images(text)) if image == text]
    return [i for i in same if rules.symmetries[i][2] < 0 and rules.symmetries[i][0] != TURNS[0]]


def _can_mirror(atom: Atom) -> bool:
    """Whether, under one mirror, no move changes a cell that its own image changes."""
    rules, text = atom.ruleset, atom.position
    if not (isinstance(rules, GridRuleset) and (kept := mirrors(rules, text))):
        return False
    for option in rules.options(text, RIGHT):
        images = list(rules.images(option))
        changed = [at for at, cell in enumerate(option) if cell != text[at]]
        kept = [m for m in kept if all(images[m][at] == text[at] for at in changed)]
    return bool(kept)
