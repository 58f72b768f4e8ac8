"""The `Ruleset` of boards on a grid: their moves, independent parts and symmetries.

A board is a string with `|` between rows. A cell that no pattern mentions is a wall: it never
changes, and rules cannot tell it from the edge. Sets of places are the bits of an integer.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial, reduce
from itertools import count, product
from typing import Any, NamedTuple

import msgspec

from cgtproof.kernel import rewrites
from cgtproof.kernel.build import ZERO_GAME
from cgtproof.kernel.errors import LimitReached, require
from cgtproof.kernel.rewrites import CELL, RUN, TURNS, GridRules, Shape, Square, Turn, shapes_of
from cgtproof.kernel.rulesets import Ruleset
from cgtproof.kernel.terms import GAME, RULESET, Term, intern, make

FREE = "."
MAX_CELLS = 10_000


def ruleset(rules: GridRules) -> Term:
    """A ruleset is a leaf named by its JSON, so a board carries its rules wherever it goes."""
    term = intern("ruleset", (), RULESET, msgspec.json.encode(rules, order="sorted").decode())
    interpreter(term)
    return term


def board(rules: Term, text: str) -> Term:
    require(rules.op == "ruleset", "a board needs a ruleset")
    check_size(max(len(text) - text.count("|"), text.count("|")))
    require(len(set(map(len, text.split("|")))) == 1, "the rows of a board differ in length")
    require(set(text) <= {*interpreter(rules).cells, "|"}, "a board has an unknown cell")
    return intern("board", (rules,), GAME, text)


def rectangle(rules: Term, rows: int, columns: int) -> Term:
    rows, columns = (rows, columns) if min(rows, columns) > 0 and has_free_cell(rules) else (0, 0)
    check_size(rows * columns)
    return board(rules, "|".join([FREE * columns] * rows))


def position_of(game: Term) -> tuple[Ruleset[Any], Any]:
    """The ruleset and the position of a `board` term."""
    return interpreter(game.args[0]), game.name


def as_parts(game: Term) -> Term:
    """The same form as a board, written as the sum of its standard parts."""
    rules, position = position_of(game)
    signed = map(rules.standard, rules.parts(position))
    parts = [make("negative", rules.game(p)) if sign < 0 else rules.game(p) for p, sign in signed]
    return reduce(partial(make, "sum"), parts) if parts else ZERO_GAME


def has_free_cell(rules: Term) -> bool:
    return FREE in interpreter(rules).cells


def check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise LimitReached(f"a board has more than {MAX_CELLS:,} cells")


@cache
def interpreter(rules: Term) -> "GridRuleset":
    found = GridRuleset(rules)
    require(found.terminates(), "play is not shown to end")
    return found


class Stencil(NamedTuple):
    """A rule at one length of its run, as offsets into the text of a board."""

    reads: list[tuple[int, str]]
    walls: list[int]
    writes: list[tuple[int, str]]
    copies: list[tuple[int, int]]
    run: list[tuple[int, str]]  # the reads that lie in the run


class GridRuleset:
    def __init__(self, term: Term) -> None:
        rules = msgspec.json.decode(term.name, type=GridRules)
        self.term, self.rules = term, rules
        self.shapes = [set().union(*map(shapes_of, side)) for side in (rules.left, rules.right)]
        shapes = self.shapes[0] | self.shapes[1]
        require(re.fullmatch(f"{CELL}*", rules.walls), "a wall is not a cell")
        self.live = "".join(sorted({c for s in shapes for read in s.reads for c in read.cells}))
        written = {square.cells for shape in shapes for square in shape.writes}
        walls = "".join(sorted((written | set(rules.walls)) - set(self.live)))
        self.cells, self.wall = self.live + walls, (walls + " ")[0]
        self._one_wall = str.maketrans(walls, self.wall * len(walls))
        # Whether some rule ties a cell to the one below it; to the one beside it.
        spans = [list(shape.repeated(shape.reads, 1)) for shape in shapes]
        self.ties_rows = any(read.row != span[0].row for span in spans for read in span)
        self.ties_columns = any(read.column != span[0].column for span in spans for read in span)
        self.symmetries = list(self._symmetries())
        self._digits: Callable[[str], dict[int, int]] = cache(self._digits_for)

    def terminates(self) -> bool:
        return all(rewrites.lowers(s, self.rules.measure) for side in self.shapes for s in side)

    def game(self, text: str) -> Term:
        return board(self.term, text)

    def size(self, text: str) -> int:
        return sum(map(text.count, self.live))

    def options(self, text: str, player: int) -> list[str]:
        found = set()
        for stencil, places in self.matches(text, player):
            while places:
                at = places.bit_length() - 1
                places ^= 1 << at
                cells = list(text)
                for offset, cell in stencil.writes:
                    cells[at + offset] = cell
                for source, target in stencil.copies:
                    cells[at + target] = text[at + source]
                found.add("".join(cells))
        return sorted(found)

    def matches(self, text: str, player: int) -> Iterator[tuple[Stencil, int]]:
        """Each of the player's rules, with the places where it applies."""
        live, stride = self.places(text, self.live), len(text.partition("|")[0]) + 1
        holding = {self.live: live}

        def fitting(places: int, reads: list[tuple[int, str]]) -> int:
            for offset, cells in reads:
                if cells not in holding:
                    holding[cells] = self.places(text, cells)
                if not (places := places & holding[cells] >> offset):
                    break
            return places

        for shape in self.shapes[player]:
            for copies in count():
                stencil = _stencil(shape, copies, stride * self.ties_rows)  # one for all widths
                places = fitting(live, stencil.reads)
                for offset in stencil.walls:
                    places &= ~(live >> offset if offset > 0 else live << -offset)
                yield stencil, places
                # If the run alone fits nowhere, nor does a longer one.
                if shape.period == (0, 0) or not (places or fitting(live, stencil.run)):
                    break

    def places(self, text: str, cells: str) -> int:
        """Bit i says whether text[i] is one of these cells."""
        return int(text[::-1].translate(self._digits(cells)) or "0", 2)

    def _digits_for(self, cells: str) -> dict[int, int]:
        return {ord(cell): ord("01"[cell in cells]) for cell in self.cells + "| "}

    def parts(self, text: str) -> Iterator[str]:
        """Boards whose sum is this one: a rule never reaches across a wall."""
        text, stride = text.translate(self._one_wall), len(text.partition("|")[0]) + 1
        down, along = stride * self.ties_rows, int(self.ties_columns)
        rest = whole = self.places(text, self.live)
        while rest:
            part, grown = 0, (first := rest & -rest)
            if along:  # The carry of this sum runs to the end of the first row's cells.
                grown = rest & ~(rest + first)
            while grown != part:
                part = grown
                grown = rest & (part | part << down | part >> down | part << along | part >> along)
            rest ^= part
            # A part is connected, so it has a cell in each row from its first to its last.
            start, end = first.bit_length() - 1, part.bit_length()
            if start // stride < (end - 1) // stride:
                start, end = start - start % stride, end + -(end + 1) % stride
            others = (whole ^ part) >> start & (1 << end - start) - 1
            yield _cropped(text[start:end], others, self.wall)

    def _symmetries(self) -> Iterator[tuple[Turn, dict[int, int], int]]:
        """The maps of a board that keep its game (sign 1), or exchange the players (sign −1)."""
        pairs = self.rules.swap
        require(len(set(pairs) & set(self.live)) == len(pairs), "a swap must be of distinct cells")
        require(len(pairs) % 2 == 0, "a swap must be of pairs of cells")
        exchange = str.maketrans(pairs[::2] + pairs[1::2], pairs[1::2] + pairs[::2])
        for turn, swap in product(TURNS, [{}, exchange] if pairs else [{}]):
            image = [{shape.image(turn, swap) for shape in side} for side in self.shapes]
            yield from ((turn, swap, sign) for sign in (1, -1) if image[::sign] == self.shapes)

    def images(self, text: str) -> Iterator[str]:
        """The board under each of the symmetries."""
        rows = text.split("|")
        columns = list(map("".join, zip(*rows, strict=True)))
        for (transposed, down, across), swap, _ in self.symmetries:
            # Reversing the whole text reverses both the rows and their order.
            image = "|".join((columns if transposed else rows)[:: down * across])[::across]
            yield image.translate(swap) if swap else image

    def standard(self, text: str) -> tuple[str, int]:
        """The least image of a board, and its sign, which is 0 if the game is its own negative."""
        least: dict[int, str] = {}
        for (_, _, sign), image in zip(self.symmetries, self.images(text), strict=True):
            if sign not in least or image < least[sign]:
                least[sign] = image
        same, opposite = least[1], least.get(-1)
        if opposite is None or same < opposite:
            return same, 1
        return opposite, 0 if same == opposite else -1


@lru_cache(1 << 16)
def _cropped(text: str, others: int, wall: str) -> str:
    """The text with walls at these places, less its outer columns of nothing but wall."""
    while others:
        at = others.bit_length() - 1
        text, others = text[:at] + wall + text[at + 1 :], others ^ 1 << at
    rows = text.split("|")
    start = len(rows[0]) - max([len(row.lstrip(wall)) for row in rows])
    end = max([len(row.rstrip(wall)) for row in rows])
    return "|".join([row[start:end] for row in rows])


@cache
def _stencil(shape: Shape, copies: int, stride: int) -> Stencil:
    """A pattern cannot wrap from one row to the next, since `|` matches none of its cells."""

    def laid_out(squares: Iterator[Square]) -> list[tuple[int, Square]]:
        return sorted((square.row * stride + square.column, square) for square in squares)

    reads, writes = (laid_out(shape.repeated(s, copies)) for s in (shape.reads, shape.writes))
    origin = next(at for at, square in reads if square.cells)
    run = frozenset(square for square in shape.reads if square.section == RUN)
    shift = shape.shift[0] * stride + shape.shift[1]
    return Stencil(
        reads=[(at - origin, square.cells) for at, square in reads if square.cells],
        walls=[at - origin for at, square in reads if not square.cells],
        writes=[(at - origin, square.cells) for at, square in writes],
        copies=[(at - origin, at - origin + shift) for at, square in reads if square.kept],
        run=[(at - origin, square.cells) for at, square in laid_out(shape.repeated(run, copies))],
    )
