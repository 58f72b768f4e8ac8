"""A proof as lines for a terminal."""

from collections.abc import Iterator

from cgtproof.kernel.terms import Term
from cgtproof.language import show
from cgtproof.language.printer import theorem_heading
from cgtproof.views.boards import WIDTH, drawn
from cgtproof.views.document import Block, Document, Inline, Link, Text


def document_lines(document: Document) -> list[str]:
    lines: list[str] = []
    previous = "source"
    for block in document.blocks:
        if block.kind == "statement":
            heading = theorem_heading(document.name, document.title)
            lines.append(f"{heading}: {plain(block.text)}")
        else:
            lines += [""] * (block.kind != previous or block.kind == "note")
            lines += _lines(block, 0)
        previous = block.kind
    if document.omitted:
        more = f"--depth {document.depth + 1} shows more, and --depth all everything."
        lines += ["", f"Not shown: {document.omitted}. {more}"]
    return lines


def plain(text: Text) -> str:
    return "".join(map(_piece, text))


def _piece(piece: Inline) -> str:
    if isinstance(piece, Term):
        return show(piece)
    return piece.words if isinstance(piece, Link) else piece


def _lines(block: Block, indent: int) -> Iterator[str]:
    margin = " " * indent
    if block.kind == "drawing":
        yield from (
            f"{margin}  {line}".rstrip() for line in drawn(block.figures, WIDTH - indent - 2)
        )
    else:
        yield margin + (block.label and f"{block.label}. ") + plain(block.text)
    for nested in block.blocks:
        yield from _lines(nested, indent + 2)
