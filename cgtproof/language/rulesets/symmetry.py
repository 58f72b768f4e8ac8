"""The search for an exchange of cells, such as L for R, that is a symmetry of the rules.

Every exchange that works at all doubles the symmetries, so the search stops at the first. One that
exchanges the players is preferred, since it shows which boards are each other's negatives.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from cgtproof.kernel.rewrites import TURNS, Shape
from cgtproof.language.rulesets.shapes import live_cells

_MOST_EXCHANGES = 200

_Role = list[tuple[int, ...]]


def find_swap(left: Sequence[Shape], right: Sequence[Shape]) -> str:
    """Pairs of cells, one after another; or nothing."""
    sides, live = [set(left), set(right)], live_cells([*left, *right])
    roles = {cell: [_role(cell, side) for side in sides] for cell in live}
    for sign in (-1, 1):
        partners = {a: [b for b in live if roles[a] == roles[b][::sign]] for a in live}
        for pairs in islice(_exchanges(live, partners), _MOST_EXCHANGES):
            if pairs and _is_symmetry(pairs, sides, sign):
                return pairs
    return ""


def _role(cell: str, shapes: set[Shape]) -> _Role:
    """How one player's rules use a cell, in terms that no turn or exchange alters."""
    return sorted(
        (is_written, square.section, len(square.cells), len(shape.reads))
        for shape in shapes
        for is_written, squares in enumerate((shape.reads, shape.writes))
        for square in squares
        if cell in square.cells
    )


def _exchanges(cells: str, partners: dict[str, list[str]]) -> Iterator[str]:
    """The ways to pair off cells. One that is its own partner may be left alone."""
    if not all(partners.values()):
        return
    stack = [("", cells)]
    while stack:
        pairs, rest = stack.pop()
        if not rest:
            yield pairs
            continue
        first = rest[0]
        choices = [other for other in partners[first] if other in rest]
        stack += [
            (pairs + (first + other) * (other != first), rest[1:].replace(other, ""))
            for other in reversed(choices)
        ]


def _is_symmetry(pairs: str, sides: list[set[Shape]], sign: int) -> bool:
    swap = str.maketrans(pairs[::2] + pairs[1::2], pairs[1::2] + pairs[::2])
    targets = list(zip(sides, sides[::sign], strict=True))
    return any(
        all(shape.image(turn, swap) in target for side, target in targets for shape in side)
        for turn in TURNS
    )
