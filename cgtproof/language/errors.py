"""Places in a text, and the errors that point at them."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate, islice
from typing import Any

from msgspec import Struct

_LINE_END = re.compile("\r\n|[\r\v\x85\u2028\u2029]")
_WIDTH = 100


class Span(Struct, frozen=True, gc=False):
    """`length` characters from a line and column, both counted from 1. `text` is that line."""

    file: str
    line: int
    column: int
    length: int
    text: str


class SourceError(Exception):
    """What is wrong with a text, where, and how to put it right."""

    def __init__(self, message: str, span: Span, fix: str = "") -> None:
        self.message, self.span, self.fix = printable(message), span, printable(fix)
        super().__init__(self.message)

    def __reduce__(self) -> tuple[Any, ...]:
        return SourceError, (self.message, self.span, self.fix)

    def render(self) -> str:
        span = self.span
        lines = [f"{printable(span.file)}:{span.line}:{span.column}: {self.message}"]
        if span.text.strip():
            lines += _excerpt(span)
        if self.fix:
            lines.append(self.fix)
        return "\n  ".join(lines)


class Source:
    """A text with uniform line ends, which turns offsets into spans."""

    def __init__(self, text: str, file: str) -> None:
        self.text = _LINE_END.sub("\n", text.removeprefix("\ufeff"))
        self.file = file
        self._lines = self.text.split("\n")
        self._starts = list(accumulate((len(line) + 1 for line in self._lines[:-1]), initial=0))

    def span(self, start: int, end: int) -> Span:
        """The span between two offsets, cut at the end of its first line."""
        number = bisect_right(self._starts, start)
        text, offset = self._lines[number - 1], start - self._starts[number - 1]
        length = max(1, min(end - start, len(text) - offset))
        return Span(self.file, number, offset + 1, length, text)

    def offset(self, line: int, column: int) -> int:
        """The offset at which a span starts."""
        return self._starts[line - 1] + column - 1

    def line(self, number: int) -> str:
        return self._lines[number - 1]

    def quote(self, start: int, end: int) -> str:
        """The text between two offsets, short enough for a message."""
        return clip(" ".join(self.text[start : min(end, start + 200)].split()))


def clip(text: str) -> str:
    return text if len(text) <= 48 else text[:47] + "…"


def printable(text: str) -> str:
    """`text` with a harmless character in place of each that a terminal might obey."""
    return text if text.isprintable() else "".join(map(_visible, text))


def suggest(word: str, known: Iterable[str]) -> str:
    """A question that offers the known word nearest to `word`, or nothing."""
    from difflib import get_close_matches  # Only faulty files pay for this import.

    by_lower = {name.lower(): name for name in islice(known, 300)}
    if len(word) > 100:
        return ""
    close = get_close_matches(word.lower(), by_lower, n=1, cutoff=0.72)
    return f"Did you mean `{by_lower[close[0]]}`?" if close else ""


def _visible(char: str) -> str:
    if char.isprintable():
        return char
    return " " if char == "\t" or unicodedata.category(char) == "Zs" else "\ufffd"


def _excerpt(span: Span) -> list[str]:
    """The part of the line around the span, and carets under the span."""
    at = span.column - 1
    first = 0 if at < _WIDTH - 20 else at - _WIDTH // 2
    last = first + _WIDTH
    before = ("…" if first else "") + printable(span.text[first:at])
    rest = printable(span.text[at:last])
    carets = "^" * max(1, display_width(rest[: span.length]))
    return [
        before + rest + ("…" if len(span.text) > last else ""),
        " " * display_width(before) + carets,
    ]


def display_width(text: str) -> int:
    """How many terminal columns `text` takes."""
    if text.isascii():
        return len(text)
    spacing = [char for char in text if unicodedata.category(char) != "Mn"]
    return len(spacing) + sum(unicodedata.east_asian_width(char) in "WF" for char in spacing)
