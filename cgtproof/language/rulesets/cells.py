"""The text between the quotation marks of a board or a pattern."""

import re
import sys
import unicodedata
from collections.abc import Container, Iterable
from typing import NamedTuple

from cgtproof.kernel.rewrites import CELL
from cgtproof.language.errors import Source, SourceError
from cgtproof.language.parse.spellings import LOOKALIKES
from cgtproof.language.parse.syntax import Node

# What a word processor makes of dots and bars, and the selectors that follow an emoji.
_PASTED = {"…": "...", "‥": "..", "\ufe0e": "", "\ufe0f": ""} | {
    char: "|" for char, plain in LOOKALIKES.items() if plain == "|"
}
_ENDS_STRINGS = {char for char, plain in LOOKALIKES.items() if plain in '"\\'}
_PIECE = re.compile(
    r"\\u\{(?P<code>[0-9a-fA-F]{1,6})\}|\\(?P<mark>[!-/:-@\[-`{-~])|.(?P<accents>[\u0300-\u036f]*)"
)


class Cells(NamedTuple):
    """A string without its escapes, and the offset in the source of each character."""

    text: str
    offsets: tuple[int, ...]
    source: Source
    node: Node

    def error(self, message: str, fix: str = "", at: int | None = None) -> SourceError:
        """An error about the character `at`, or about the whole string."""
        if at is None:
            return SourceError(message, self.source.span(self.node.start, self.node.end), fix)
        start = self.offsets[at] if at < len(self.offsets) else self.node.end - 1
        return SourceError(message, self.source.span(start, start + 1), fix)

    def is_escaped(self, at: int) -> bool:
        return self.source.text[self.offsets[at]] == "\\"

    def require_cell(self, at: int) -> None:
        if not re.fullmatch(CELL, self.text[at]):
            fix = 'A cell is any one character but a space and | [ ] ( ) ? ".'
            raise self.error(f"`{self.text[at]}` cannot be a cell", fix, at)


def read_cells(source: Source, string: Node) -> Cells:
    quotes = 2 if source.text[string.start] in "`｀" else 1
    pieces, offsets = [], []
    for match in _PIECE.finditer(source.text, string.start + quotes, string.end - quotes):
        pieces.append(_meaning(source, match))
        offsets += [match.start()] * len(pieces[-1])
    return Cells("".join(pieces), tuple(offsets), source, string)


def _meaning(source: Source, match: re.Match[str]) -> str:
    def refused(message: str, fix: str) -> SourceError:
        return SourceError(message, source.span(*match.span()), fix)

    char = match[0]
    if match["code"]:
        code = int(match["code"], 16)
        if code > sys.maxunicode or unicodedata.category(chr(code)) == "Cs":
            raise refused(f"`{char}` is not a character", "Write the cell itself.")
        return chr(code)
    if match["accents"]:
        char = unicodedata.normalize("NFC", char)
        if len(char) > 1:
            fix = "Delete it: a cell is one visible character."
            message = f"the character U+{ord(match[0][-1]):04X} cannot be a cell"
            raise SourceError(message, source.span(match.end() - 1, match.end()), fix)
    if match["mark"] or char in _PASTED:
        return match["mark"] or _PASTED[char]
    if char.isspace():
        fix = "Write the cells side by side, with `|` between rows and, say, `.` for an empty cell."
        raise refused("a space cannot be a cell", fix)
    if char == "\\":
        raise refused("this backslash escapes nothing", r"Write `\\` for the cell `\`.")
    if not _stands_alone(char):
        fix = "Delete it: a cell is one visible character."
        raise refused(f"the character U+{ord(char):04X} cannot be a cell", fix)
    return char


def _stands_alone(char: str) -> bool:
    return char.isprintable() and not unicodedata.category(char).startswith("M")


def escaped(char: str) -> str:
    """A spelling of one character that reads back to it, and that no terminal obeys."""
    if char in _PASTED or char in _ENDS_STRINGS or not _stands_alone(char):
        return f"\\u{{{ord(char):x}}}"
    return "\\\\" if char == "\\" else char


def quoted(text: str, marked: Container[int] = ()) -> str:
    """A string for `text`, with a backslash before the characters at the `marked` places."""
    return '"' + "".join(["\\" * (i in marked) + escaped(c) for i, c in enumerate(text)]) + '"'


def listed(cells: Iterable[str]) -> str:
    return ", ".join(f"`{escaped(cell)}`" for cell in cells) or "none"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def require_rectangle(cells: Cells, widths: list[int], what: str) -> None:
    """Point at the first row that is shorter than the longest."""
    longest = max(widths)
    short = next((row for row, width in enumerate(widths) if width < longest), None)
    if short is not None:
        message = (
            f"row {short + 1} of this {what} is too short: it has "
            f"{counted(widths[short], 'cell')}, and row {widths.index(longest) + 1} has {longest:,}"
        )
        start = sum(len(row) + 1 for row in cells.text.split("|")[:short])
        fix = "Make all rows the same length; `|` goes only between two rows."
        raise cells.error(message, fix, start)
