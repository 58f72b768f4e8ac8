"""Boards as small grids of text, alone or side by side."""

from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest

from cgtproof.explain.document import Figure
from cgtproof.kernel.boards import FREE, MAX_CELLS, interpreter, rectangle
from cgtproof.kernel.definitions import Definition, Definitions
from cgtproof.kernel.terms import GAME, Term, literal, rebuild, subterms
from cgtproof.language import show
from cgtproof.language.elaborate.constants import Constants
from cgtproof.language.errors import clip, display_width, printable
from cgtproof.language.print.words import with_cells
from cgtproof.language.traversal import summands, transform

WIDTH = 100
MOST_BOARDS = 24
MOST_ROWS, MOST_COLUMNS = 24, 40

Block = list[str]  # lines of text


def as_board(term: Term) -> Term | None:
    """The board that `term` is, if it is one, or a rectangle or a word whose size is constant."""
    if term.op not in ("rectangle", "word"):
        return term if term.op == "board" else None
    rules, sizes = term.args[0], list(map(Constants(lambda _: None).value, term.args[1:]))
    if term.op == "word":
        counts = [literal(size) for size in sizes if size is not None]
        is_constant = len(counts) == len(sizes)
        written = with_cells(rebuild(term, [rules, *counts])) if is_constant else term
        return written if written.op == "board" else None
    rows, columns = sizes
    if rows is None or columns is None or FREE not in interpreter(rules).cells:
        return None
    is_defined = min(rows, columns) >= 0 and rows * columns <= MAX_CELLS
    return rectangle(rules, int(rows), int(columns)) if is_defined else None


def boards_in(*terms: Term) -> list[Term]:
    """Each distinct board, in the order written."""
    return list(dict.fromkeys(filter(None, map(as_board, subterms(*terms)))))


def with_named_boards(term: Term, definitions: Sequence[Definition]) -> Term:
    """`term`, with calls opened where they only name boards, or sums that hold boards."""
    opened: dict[str, Definition] = {}

    def opening(part: Term) -> Term:
        named = opened.get(part.name) if part.op == "call" else None
        return named.at(named.body, part) if named else part

    known = Definitions(definitions)
    for definition in definitions:  # Callees come first.
        if definition.head.sort is GAME and not known.is_recursive(definition.head):
            body = transform(definition.body, after=opening)
            if any(game.op in ("board", "rectangle", "word") for _, game in _summands(body) or ()):
                opened[definition.name] = Definition(definition.head, definition.types, body)
    return transform(term, after=opening) if opened else term


def fits_a_grid(cells: str) -> bool:
    rows = cells.split("|")
    return len(rows) <= MOST_ROWS and len(rows[0]) <= MOST_COLUMNS


def grid(term: Term) -> Block:
    """One board. Brackets keep its rows apart from a neighbour's."""
    rows = term.name.split("|")
    if not fits_a_grid(term.name):
        return [f"[{len(rows)} by {len(rows[0])}]"]
    cells = [list(map(_visible, row)) for row in rows] if rows[0] else [[]]
    width = max([display_width(cell) for row in cells for cell in row], default=0)
    return [f"[{' '.join(_padded(cell, width) for cell in row)}]" for row in cells]


def side_by_side(
    blocks: Sequence[Block],
    captions: Sequence[str] = (),
    between: str | Sequence[str] = "",
    width: int = WIDTH,
) -> Block:
    """Blocks in a line, each under its caption. A line that would be too wide goes on below.

    `between` is one sign for every gap, or a sign to put before each block.
    """
    signs = ["", *[between] * (len(blocks) - 1)] if isinstance(between, str) else between
    lines: Block = []
    band: Block = []
    for block, caption, sign in zip(blocks, captions or [""] * len(blocks), signs, strict=False):
        top = [printable(caption)] if any(captions) else []
        piece = _joined([*[""] * len(top), sign], top + block, 2) if sign else top + block
        if band and _width(band) + 3 + _width(piece) > width:
            lines, band = [*lines, *band, ""], []
        band = _joined(band, piece, 2 if sign else 3) if band else piece
    return lines + band


def drawing(term: Term, width: int = WIDTH) -> Block:
    """A sum as a sum; for any other term, its boards under their names. Nothing if it has none."""
    unseen = len(boards_in(term)) - MOST_BOARDS
    return drawn(figures(term), width) + [f"and {unseen:,} more"] * (unseen > 0)


def figures(term: Term) -> tuple[Figure, ...]:
    boards, signed = boards_in(term), _summands(term)
    if signed and boards and not boards_in(*[g for _, g in signed if not as_board(g)]):
        return tuple(_sum(signed, len({each.args[0] for each in boards}) > 1))
    return tuple(Figure(board, caption=show(board.args[0])) for board in boards[:MOST_BOARDS])


def drawn(row: Sequence[Figure], width: int = WIDTH) -> Block:
    blocks = [grid(f.game) if f.game.op == "board" else [summand_text(f.game)] for f in row]
    return side_by_side(blocks, [f.caption for f in row], [f.sign for f in row], width)


def _sum(signed: list[tuple[int, Term]], is_mixed: bool) -> Iterator[Figure]:
    for index, (sign, game) in enumerate(signed):
        found = as_board(game)
        caption = show(found.args[0]) if found and is_mixed else ""
        yield Figure(found or game, "−" if sign < 0 else "+" * bool(index), caption)


def summand_text(game: Term) -> str:
    """Text to set beside a board, after a sign."""
    text = clip(show(game))
    is_loose = text.startswith("-") or (" " in text and game.op not in ("form", "call"))
    return f"({text})" if is_loose else text


def _summands(term: Term) -> list[tuple[int, Term]] | None:
    """Each summand, with its sign; or None if there are too many to draw."""
    holders: set[Term] = set()  # Other sums, such as ↑*, are better left whole.
    for part in sorted(subterms(term), key=lambda each: each.order[0]):
        if part.op == "ruleset" or not holders.isdisjoint(part.args):
            holders.add(part)
    signed = summands(term, lambda game: game.op == "negative" or game in holders)
    found = list(islice(signed, MOST_BOARDS + 1))
    return found if len(found) <= MOST_BOARDS else None


def _visible(cell: str) -> str:
    return printable(cell) if display_width(cell) else "\ufffd"


def _padded(text: str, width: int) -> str:
    return text + " " * (width - display_width(text))


def _width(block: Block) -> int:
    return max(map(display_width, block), default=0)


def _joined(left: Block, right: Block, gap: int) -> Block:
    width = _width(left) + gap
    return [(_padded(a, width) + b).rstrip() for a, b in zip_longest(left, right, fillvalue="")]
