"""Between offsets in a source and the protocol's positions."""

import re
from bisect import bisect_right
from itertools import accumulate

from lsprotocol.types import Position, Range
from pygls.workspace import PositionCodec

from cgtproof.language.errors import Source, Span


class Positions:
    """The protocol ends lines in fewer ways than a `Source`, and by default counts UTF-16 units."""

    def __init__(self, text: str, codec: PositionCodec) -> None:
        self.source, self._codec = Source(text, ""), codec
        self._lines = re.split("\r\n|[\r\n]", text)
        first = -text.startswith("\ufeff")  # a source drops that mark
        self._starts = list(accumulate((len(line) + 1 for line in self._lines[:-1]), initial=first))

    def position(self, offset: int) -> Position:
        number = bisect_right(self._starts, offset) - 1
        before = self._lines[number][: offset - self._starts[number]]
        return Position(number, self._codec.client_num_units(before))

    def offset(self, position: Position) -> int:
        if position.line >= len(self._lines):
            return len(self.source.text)
        ends = accumulate(map(self._codec.client_num_units, self._lines[position.line]))
        return max(0, self._starts[position.line] + bisect_right(list(ends), position.character))

    def range(self, start: int, end: int) -> Range:
        return Range(self.position(start), self.position(end))

    def of_span(self, span: Span) -> Range:
        start = self.source.offset(span.line, span.column)
        return self.range(start, start + len(span.text[span.column - 1 :][: span.length]))
