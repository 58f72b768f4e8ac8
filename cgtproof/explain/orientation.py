"""Boards the way round that a reader last saw them, and not as the kernel's standard images."""

from collections.abc import Iterator, Mapping
from functools import cache

from cgtproof.kernel.boards import board, interpreter
from cgtproof.kernel.rewrites import Turn
from cgtproof.kernel.sums import Atom
from cgtproof.kernel.terms import Term, make
from cgtproof.language.traversal import summands

# A turn, an exchange of cells, and −1 if together they exchange the players.
Symmetry = tuple[Turn, dict[int, int], int]
_IDENTITY: Symmetry = ((False, 1, 1), {}, 1)


def image(text: str, symmetry: Symmetry) -> str:
    (transposed, down, across), swap, _ = symmetry
    rows = text.split("|")
    rows = ["".join(column) for column in zip(*rows, strict=True)] if transposed else rows
    return "|".join(row[::across] for row in rows[::down]).translate(swap)


@cache
def _mirror(rules: Term) -> Symmetry | None:
    return next((each for each in interpreter(rules).symmetries if each[2] < 0), None)


def as_opposite(summand: Term) -> Term:
    """The negative of a board, or of its copies, as a board, if the ruleset has one for it."""
    if summand.op != "negative":
        return summand
    (game,) = summand.args
    found = game.args[1] if game.op == "times" else game
    if found.op != "board" or not (mirror := _mirror(found.args[0])):
        return summand
    opposite = board(found.args[0], image(found.name, mirror))
    return opposite if found is game else make("times", game.args[0], opposite)


class Orientation:
    """For a ruleset, a standard part and its sign: the symmetry that gives the board in view."""

    def __init__(self, views: Mapping[tuple[Term, str, int], Symmetry] | None = None) -> None:
        self._views = views or {}

    def matching(self, game: Term) -> "Orientation":
        """Turned so that the parts of the boards in this sum appear as they do there."""
        views = dict(self._views)
        for found, outer in _signed_boards(game, 1):
            rules = found.args[0]
            for part in interpreter(rules).parts(found.name):
                text, inner = interpreter(rules).standard(part)
                for symmetry in interpreter(rules).symmetries:
                    if symmetry[2] == (inner or 1) and image(text, symmetry) == part:
                        views[rules, text, inner * outer or 1] = symmetry
                        break
        return Orientation(views)

    def shown(self, part: Atom, sign: int, text: str) -> Term:
        """`sign` times `text`, which is this standard part or one of its options."""
        (rules,) = part.term().args
        default = (_mirror(rules) if sign < 0 else None) or _IDENTITY
        symmetry = self._views.get((rules, part.position, sign), default)
        turned = board(rules, image(text, symmetry))
        return turned if symmetry[2] == sign else make("negative", turned)


def _signed_boards(game: Term, sign: int) -> Iterator[tuple[Term, int]]:
    for inner, part in summands(game):
        if part.op == "times":
            copies, each = part.args
            yield from _signed_boards(each, -sign * inner if copies.value < 0 else sign * inner)
        elif part.op == "board":
            seen = part if sign * inner > 0 else as_opposite(make("negative", part))
            yield (part, -1) if seen.op == "negative" else (seen, 1)
