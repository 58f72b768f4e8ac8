"""A game tree in SVG, drawn the textbook way: Left's moves go down to the left, Right's right.

Text takes the colour of the page's own, so the drawing suits a light page and a dark one.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple, TypeVar

from cgtproof.language.errors import display_width, printable

T = TypeVar("T")

MOST_NODES, MOST_MOVES = 40, 6
_LONGEST = 22  # characters of a label; the rest is in a tooltip
# In pixels. The font is monospaced, so that a label's width can be known.
_FONT, _LETTER, _GAP, _SLANT, _LEVEL, _MARGIN = 13, 8, 12, 16, 52, 14
_COLOURS = "#3b82f6", "#e5484d"  # Left is blue and Right is red


@dataclass
class Tree:
    """A position and its options. It `is_cut` if it has options that are left out."""

    label: str
    left: list["Tree"] = field(default_factory=list)
    right: list["Tree"] = field(default_factory=list)
    is_cut: bool = False


def grow(
    root: T,
    label: Callable[[T], str],
    options: Callable[[T], tuple[Sequence[T], Sequence[T]] | None],
    most: int = MOST_NODES,
    moves: int = MOST_MOVES,
) -> Tree:
    """The positions nearest the root. Each shows all its options or none, so that none misleads.

    `options` may give None for a position that has too many to list.
    """
    top, room = Tree(label(root)), most - 1
    pending = deque([(root, top, 0)])
    while pending:
        position, tree, depth = pending.popleft()
        sides = options(position)
        if sides is None or sum(map(len, sides)) > (room if depth < moves else 0):
            tree.is_cut = True
            continue
        for side, branches in zip(sides, (tree.left, tree.right), strict=True):
            branches += [Tree(label(option)) for option in side]
            pending += [(*pair, depth + 1) for pair in zip(side, branches, strict=True)]
            room -= len(side)
    return top


def svg(tree: Tree) -> str:
    """An element to put in HTML. It has no ids, classes or style sheet, and labels stay text."""
    layout = _laid_out(tree)
    low, high = min(a for a, _ in layout.outline), max(b for _, b in layout.outline)
    width, height = high - low + 2 * _MARGIN, (len(layout.outline) - 1) * _LEVEL + 3 * _MARGIN
    name = _text(f"Game tree of {tree.label}. Left's moves go left, and Right's go right.")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{name}" '
        f'width="{width}" height="{height}" viewBox="0 0 {width} {height}" fill="currentColor" '
        f'font-family="monospace" font-size="{_FONT}" text-anchor="middle">'
        f"{''.join(_elements(layout, _MARGIN - low, _MARGIN + 4))}</svg>"
    )


class _Layout(NamedTuple):
    """Distances are across from this node. `outline` has the extent of each level, from its own."""

    tree: Tree
    branches: list[tuple[int, "_Layout"]]
    outline: list[tuple[int, int]]


def _laid_out(tree: Tree) -> _Layout:
    """Subtrees are packed as closely as their outlines allow, each on its player's side."""
    layouts = [_laid_out(branch) for branch in tree.left + tree.right]
    places: list[int] = []
    below: list[tuple[int, int]] = []
    for index, layout in enumerate(layouts):
        clear = [b + _GAP - a for (_, b), (a, _) in zip(below, layout.outline, strict=False)]
        if places and index == len(tree.left):
            clear.append(places[-1] + 2 * _SLANT)
        places.append(max(clear, default=0))
        below = _joined(below, _shifted(layout.outline, places[-1]))
    centre = _between(places[: len(tree.left)], places[len(tree.left) :])
    half = display_width(_short(tree.label)) * _LETTER // 2
    branches = [(place - centre, layout) for place, layout in zip(places, layouts, strict=True)]
    return _Layout(tree, branches, [(-half, half), *_shifted(below, -centre)])


def _between(left: list[int], right: list[int]) -> int:
    if left and right:
        return (left[-1] + right[0]) // 2
    return left[-1] + _SLANT if left else right[0] - _SLANT if right else 0


def _shifted(outline: list[tuple[int, int]], by: int) -> list[tuple[int, int]]:
    return [(a + by, b + by) for a, b in outline]


def _joined(left: list[tuple[int, int]], right: list[tuple[int, int]]) -> list[tuple[int, int]]:
    shared = [(a, b) for (a, _), (_, b) in zip(left, right, strict=False)]
    return shared + left[len(shared) :] + right[len(shared) :]


def _elements(layout: _Layout, x: int, y: int) -> Iterator[str]:
    tree, short = layout.tree, _short(layout.tree.label)
    tooltip = f"<title>{_text(tree.label)}</title>" if short != tree.label else ""
    yield f'<text x="{x}" y="{y}">{tooltip}{_text(short)}</text>'
    if tree.is_cut:
        yield f'<text x="{x}" y="{y + _FONT + 4}" opacity="0.6">⋮</text>'
    for index, (across, branch) in enumerate(layout.branches):
        ends = f'x1="{x}" y1="{y + 6}" x2="{x + across}" y2="{y + _LEVEL - _FONT - 1}"'
        yield f'<line {ends} stroke="{_COLOURS[index >= len(tree.left)]}" stroke-width="1.5"/>'
        yield from _elements(branch, x + across, y + _LEVEL)


def _short(label: str) -> str:
    return label if len(label) <= _LONGEST else label[: _LONGEST - 1] + "…"


def _text(text: str) -> str:
    return escape(printable(text))
