"""A short search for play that comes back to where it began.

The first board is not chosen in advance: a cell is filled in when a move first looks at it.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, product
from typing import NamedTuple

from cgtproof.kernel.boards import FREE
from cgtproof.kernel.rewrites import Shape, Square, Vector
from cgtproof.language.rulesets.shapes import live_cells

_EFFORT = 400_000  # in cells looked at
_LONGEST_RUN = 2
_WALL = ""

_Grid = dict[Vector, str]


class Loop(NamedTuple):
    boards: list[str]  # the last is the first again
    moves: list[Shape]


class _Move(NamedTuple):
    """A shape with a run of one length."""

    shape: Shape
    reads: list[Square]
    writes: list[Square]


class _Play(NamedTuple):
    start: _Grid
    now: _Grid
    steps: tuple[tuple[Shape, _Grid], ...]  # each move, and what it wrote

    @property
    def distance(self) -> int:
        return sum(self.now[place] != cell for place, cell in self.start.items())


def find_loop(shapes: Sequence[Shape], cells: str) -> Loop | None:
    search = _Search(shapes, cells)
    return next(filter(None, map(search.drawn, search.returns())), None)


class _Search:
    def __init__(self, shapes: Sequence[Shape], cells: str) -> None:
        self.moves = [
            _Move(shape, *[sorted(shape.repeated(s, n)) for s in (shape.reads, shape.writes)])
            for shape in shapes
            for n in range(_LONGEST_RUN + 1 if any(shape.period) else 1)
        ]
        self.live = live_cells(shapes)
        self.wall = next((cell for cell in cells if cell not in self.live), _WALL)
        self.filler = FREE if FREE in cells else cells[0]
        self.effort = _EFFORT

    def returns(self) -> Iterator[_Play]:
        """Short plays on small boards are continued first, and those that are nearly back."""
        queue, ticket, seen = [(0, 0, _Play({}, {}, ()))], count(1), set()
        while queue and self.effort > 0:
            for play in self._continued(heappop(queue)[2]):
                key = frozenset(play.start.items()), frozenset(play.now.items())
                if not play.distance:
                    yield play
                elif key not in seen:
                    seen.add(key)
                    cost = len(play.steps) + play.distance + 2 * len(play.start)
                    heappush(queue, (cost, next(ticket), play))

    def _continued(self, play: _Play) -> Iterator[_Play]:
        """Each move overlaps an earlier one, as the moves of a shortest loop do."""
        for move in self.moves:
            overlaps = {(r - s.row, c - s.column) for r, c in play.now for s in move.reads}
            for origin in sorted(overlaps) or [(0, 0)]:
                places = [(origin[0] + s.row, origin[1] + s.column) for s in move.reads]
                self.effort -= len(places)
                choices = map(self._fitting, move.reads, map(play.now.get, places))
                for cells in product(*choices):
                    self.effort -= len(places) + len(play.now)
                    if self.effort < 0:
                        return
                    yield _played(play, move, origin, dict(zip(places, cells, strict=True)))

    def _fitting(self, square: Square, known: str | None) -> list[str]:
        if known is None:
            return list(square.cells) or [_WALL]
        is_wall = known == _WALL or known not in self.live
        fits = not square.cells if is_wall else known in square.cells
        return [known] if fits else []

    def drawn(self, play: _Play) -> Loop | None:
        """None if the loop needs a wall inside the board, and the ruleset has no cell for one."""
        inside = [place for place, cell in play.start.items() if cell != _WALL]
        rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*inside, strict=True))
        grid = {p: play.start.get(p, self.filler) or self.wall for p in product(rows, columns)}
        if _WALL in grid.values():
            return None
        boards = []
        for written in [{}, *[written for _, written in play.steps]]:
            grid |= written
            boards.append("|".join("".join(grid[r, c] for c in columns) for r in rows))
        return Loop(boards, [shape for shape, _ in play.steps])


def _played(play: _Play, move: _Move, origin: Vector, matched: _Grid) -> _Play:
    (top, left), (down, across) = origin, move.shape.shift
    written = {(top + square.row, left + square.column): square.cells for square in move.writes}
    for square, ((row, column), cell) in zip(move.reads, matched.items(), strict=True):
        if square.kept:
            written[row + down, column + across] = cell
    steps = (*play.steps, (move.shape, written))
    return _Play(matched | play.start, matched | play.now | written, steps)
