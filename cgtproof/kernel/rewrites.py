"""The rules of a game on a grid: how a rewriting rule is read, and the check that play ends.

A pattern is rows of cells, with `|` between rows and `[LR]` for a choice of cells. A pattern of
one row may hold one run, `(R.)*`, which stands for any number of copies. In a replacement, `?`
keeps what the pattern matched. docs/rulesets.md has examples.
"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from cgtproof.kernel.errors import require
from cgtproof.kernel.records import Record

KEEP = "?"
CELL = r"[^\s|\[\]()?\"]"
_ITEM = rf"(?:{CELL}|\?|\[{CELL}+\])"
HEAD, RUN, TAIL = range(3)

# A symmetry of the square: whether to transpose, then what multiplies the row and the column.
Turn = tuple[bool, int, int]
TURNS: list[Turn] = [(t, r, c) for t in (False, True) for r in (1, -1) for c in (1, -1)]
WAYS = {"one": TURNS[:1], "both": TURNS[:2], "all": TURNS}
Vector = tuple[int, int]
Growth = Annotated[int, Meta(ge=-16, le=16)]


class Rewrite(Record, frozen=True):
    before: str
    after: str
    # Whether a wall, or the edge of the board, must come just before the pattern; just after it.
    edges: tuple[bool, bool] = (False, False)
    # As written; also mirrored left to right; or in all eight turns.
    ways: Literal["one", "both", "all"] = "one"


class Pagoda(Record, frozen=True):
    """A cell counts for its weight, times 2^(down·row + across·column)."""

    weights: dict[str, int]
    down: Growth = 0
    across: Growth = 0


class GridRules(Record, frozen=True):
    name: str
    left: tuple[Rewrite, ...]
    right: tuple[Rewrite, ...]
    # Totals over the board that every move lowers, in dictionary order.
    measure: tuple[Pagoda, ...] = ()
    # Cells that a board may hold although no rule mentions them.
    walls: str = ""
    # Pairs of cells whose exchange may be a symmetry. It is used only if it proves to be one.
    swap: str = ""


class Square(NamedTuple):
    """One place in a rule, with the cells that may be there. No cells at all means a wall."""

    section: int
    row: int
    column: int
    cells: str
    kept: bool = False


class Shape(NamedTuple):
    """A rule in one direction. What it keeps moves by `shift`; its run repeats every `period`."""

    reads: frozenset[Square]
    writes: frozenset[Square]
    shift: Vector = (0, 0)
    period: Vector = (0, 0)

    def repeated(self, squares: frozenset[Square], copies: int) -> Iterator[Square]:
        """Where the squares lie when the run has this many copies."""
        down, across = self.period
        for square in squares:
            for k in ((0,), range(copies), (copies,))[square.section]:
                yield Square(HEAD, square.row + k * down, square.column + k * across, *square[3:])

    def image(self, turn: Turn, swap: dict[int, int]) -> "Shape":
        """The rule turned and recoloured, and moved so that like rules come out equal."""

        def turned(row: int, column: int) -> Vector:
            row, column = (column, row) if turn[0] else (row, column)
            return turn[1] * row, turn[2] * column

        top, left = min(turned(square.row, square.column) for square in self.reads if square.cells)

        def moved(square: Square) -> Square:
            row, column = turned(square.row, square.column)
            cells = "".join(sorted(square.cells.translate(swap)))
            return square._replace(row=row - top, column=column - left, cells=cells)

        reads, writes = (frozenset(map(moved, squares)) for squares in (self.reads, self.writes))
        return Shape(reads, writes, turned(*self.shift), turned(*self.period))


def shapes_of(rewrite: Rewrite) -> set[Shape]:
    shape = _in_a_line(rewrite) if "|" not in rewrite.before else _in_a_block(rewrite)
    return {shape.image(turn, {}) for turn in WAYS[rewrite.ways]}


def _in_a_block(rewrite: Rewrite) -> Shape:
    before, after = (list(map(_items, text.split("|"))) for text in (rewrite.before, rewrite.after))
    require(not any(rewrite.edges), "only a pattern of one row can ask for an edge")
    require(len(set(map(len, before))) == 1, "the rows of a pattern differ in length")
    require([*map(len, before)] == [*map(len, after)], "a replacement has another shape")
    rows = [
        _squares(HEAD, row, (0, 0), *pair)
        for row, pair in enumerate(zip(before, after, strict=True))
    ]
    return _joined(rows)


def _in_a_line(rewrite: Rewrite) -> Shape:
    before, after = sections_of(rewrite.before), sections_of(rewrite.after)
    starts = len(before[HEAD]), len(after[HEAD])
    length, shift = starts[0] + len(before[TAIL]), starts[1] - starts[0]
    require(
        length == starts[1] + len(after[TAIL]) and len(before[RUN]) == len(after[RUN]),
        "a replacement has another shape",
    )
    require(not shift or KEEP not in after[HEAD] + after[TAIL], "only a run can be kept and moved")
    sections = [_squares(s, 0, starts if s else (0, 0), before[s], after[s]) for s in range(3)]
    walls = [Square(HEAD, 0, -1, ""), Square(TAIL if before[RUN] else HEAD, 0, length, "")]
    sections.append(([w for w, wanted in zip(walls, rewrite.edges, strict=True) if wanted], []))
    return _joined(sections)._replace(shift=(0, shift), period=(0, len(before[RUN])))


def sections_of(text: str) -> list[list[str]]:
    """What comes before the run, in it, and after it."""
    found = re.fullmatch(r"([^(]*)\((.+)\)\*(.*)", text)
    return list(map(_items, found.groups() if found else (text, "", "")))


def _items(text: str) -> list[str]:
    require(re.fullmatch(f"{_ITEM}*", text), "a pattern is malformed")
    return [item.strip("[]") for item in re.findall(_ITEM, text)]


def _squares(
    section: int, row: int, starts: Vector, before: list[str], after: list[str]
) -> tuple[list[Square], list[Square]]:
    require(KEEP not in before, "only a replacement can keep a cell")
    require(all(len(cell) == 1 for cell in after), "a replacement cannot offer a choice")
    reads = [
        Square(section, row, starts[0] + i, cells, after[i : i + 1] == [KEEP])
        for i, cells in enumerate(before)
    ]
    writes = [Square(section, row, starts[1] + i, cell) for i, cell in enumerate(after)]
    return reads, [square for square in writes if square.cells != KEEP]


def _joined(pieces: Sequence[tuple[list[Square], list[Square]]]) -> Shape:
    reads, writes = (frozenset(square for piece in pieces for square in piece[i]) for i in (0, 1))
    require(any(s.cells and s.section != RUN for s in reads), "a pattern needs a cell of its own")
    return Shape(reads, writes)


def lowers(shape: Shape, measure: Sequence[Pagoda]) -> bool:
    """Whether every use of the rule lowers the measure.

    Each further copy of the run changes the rise by a positive multiple of what the first did.
    """
    none, one = (_rise(shape, copies, measure) for copies in (0, 1))
    return none < [Fraction(0)] * len(measure) and one <= none


def _rise(shape: Shape, copies: int, measure: Sequence[Pagoda]) -> list[Fraction]:
    """The most that the rule can add to the measure: each square at its worst."""

    def worth(cell: str, row: int, column: int) -> list[Fraction]:
        return [
            p.weights.get(cell, 0) * Fraction(2) ** (p.down * row + p.across * column)
            for p in measure
        ]

    def change(cell: str, square: Square) -> list[Fraction]:
        old = worth(cell, square.row, square.column)
        new = worth(cell, square.row + shape.shift[0], square.column + shape.shift[1])
        return [square.kept * gained - lost for gained, lost in zip(new, old, strict=True)]

    reads = [square for square in shape.repeated(shape.reads, copies) if square.cells]
    changes = [max(change(cell, square) for cell in square.cells) for square in reads]
    changes += [worth(s.cells, s.row, s.column) for s in shape.repeated(shape.writes, copies)]
    return [sum(column, Fraction(0)) for column in zip(*changes, strict=True)]
