"""A proof as lines for a terminal."""

import re
from collections.abc import Iterator

from cgtproof.explain.boards import WIDTH, drawn
from cgtproof.explain.document import Block, CrossLink, Document, Inline, Text
from cgtproof.kernel.terms import Term
from cgtproof.language import show
from cgtproof.language.errors import display_width
from cgtproof.language.print.printer import theorem_heading

_HANG = 4
# Stands for a space within a term, where a line is broken only if it must be.
_TIE = "\0"


def document_lines(document: Document) -> list[str]:
    lines: list[str] = []
    previous = Block("source")
    for block in document.blocks:
        if block.kind == "statement":
            lines += _statement(theorem_heading(document.name, document.title), block.text)
        else:
            lines += [""] * _opens_paragraph(block, previous)
            lines += block_lines(block)
        previous = block
    if document.omitted:
        more = f"--depth {document.further} shows more, and --depth all everything."
        lines += ["", *_wrapped((f"Not shown: {document.omitted}. {more}",), 0)]
    return lines


def plain(text: Text) -> str:
    return "".join(map(_piece, text))


def _piece(piece: Inline) -> str:
    if isinstance(piece, Term):
        return show(piece)
    return piece.words if isinstance(piece, CrossLink) else str(piece)


def _opens_paragraph(block: Block, previous: Block) -> bool:
    if block.kind != previous.kind:
        return block.kind != "case"
    is_conclusion = block.kind == "step" and not block.label
    return (
        block.kind == "heading" or is_conclusion or (block.kind == "note" and bool(previous.blocks))
    )


def _statement(heading: str, claim: Text) -> list[str]:
    """The title is never broken, so that these lines can be pasted into a theorem file."""
    line = f"{heading}: {plain(claim)}"
    return [line] if display_width(line) <= WIDTH else [f"{heading}:", *_wrapped(claim, 2)]


def block_lines(block: Block, indent: int = 0) -> Iterator[str]:
    if block.kind == "drawing":
        rows = drawn(block.figures, WIDTH - indent - 2)
        yield from (f"{'':{indent + 2}}{row}".rstrip() for row in rows)
    elif block.kind == "source":
        yield plain(block.text)
    else:
        yield from _wrapped((block.label and f"{block.label}. ", *block.text), indent)
    for nested in block.blocks:
        yield from block_lines(nested, indent + 2)


def _wrapped(text: Text, indent: int) -> Iterator[str]:
    line, margin = "", " " * indent
    for word in _words(text, WIDTH - indent - _HANG):
        if line and display_width(f"{margin}{line} {word}") > WIDTH:
            yield margin + line
            line, margin = "", " " * (indent + _HANG)
        line = f"{line} {word}" if line else word
    yield margin + line


def _words(text: Text, room: int) -> Iterator[str]:
    """A term that is too long for a line is broken at its connectives, or else anywhere."""
    gaps = [_TIE if isinstance(piece, Term | CrossLink) else " " for piece in text]
    tied = "".join(_piece(p).replace(" ", gap) for p, gap in zip(text, gaps, strict=True))
    for word in tied.split(" "):
        word = word.replace(_TIE, " ")
        clauses = [word] if display_width(word) <= room else re.split(r" (?=(?:and|or|→|↔) )", word)
        for clause in clauses:
            yield from [clause] if display_width(clause) <= room else clause.split(" ")
