"""`eval` and `table`: their ranges, and their output."""

import math
import re
from collections.abc import Sequence
from itertools import product
from pathlib import Path

import click

from cgtproof.api.calculator import CalculatedRow, Point, tabulate
from cgtproof.cli import terminal
from cgtproof.cli.results import exit_status
from cgtproof.explain import boards, values
from cgtproof.runtime.options import Limits

MOST_ROWS = 100_000
_RANGE = re.compile(r"([^\W\d][\w']*)\s*=\s*(-?\d{1,1000})(?:\s*\.\.\s*(-?\d{1,1000}))?")


def calculate(
    text: str, ranges: Sequence[str], imports: Sequence[Path], limits: Limits, as_json: bool
) -> int:
    points = _points(ranges)
    with terminal.progress() as progress:
        rows = tabulate(text, points, imports, limits, lambda: progress.draw("calculating"))
    if as_json:
        terminal.say_json({"results": [row.as_json() for row in rows]})
    elif rows[0].fault:
        terminal.announce("error", "expression")
        terminal.say(*rows[0].fault.render().split("\n"), indent=4)
    elif ranges:
        cells = [(row.point, row.summary, f"{row.status}: {row.message}") for row in rows]
        terminal.say(*values.table_lines(cells))
    else:
        _say(rows[0])
    if not as_json:
        terminal.say(*rows[0].notes)
    return exit_status([row.status for row in rows if row.status != "calculated"])


def _say(row: CalculatedRow) -> None:
    if row.drawn:
        terminal.say(*boards.drawing(row.drawn), "")
    if row.summary:
        terminal.say(*values.summary_lines(row.summary))
    else:
        terminal.announce(row.status, row.message)


def _points(texts: Sequence[str]) -> list[Point]:
    ranges: dict[str, range] = {}
    for text in texts:
        match = _RANGE.fullmatch(text.strip().replace("−", "-"))
        if not match:
            raise click.UsageError(f"`{text}` is not a range of integers; write one as n=0..20")
        name, first, last = match[1], int(match[2]), int(match[3] or match[2])
        if name in ranges:
            raise click.UsageError(f"`{name}` is given two ranges")
        if first > last:
            raise click.UsageError(f"`{text}` is empty; write {name}={last}..{first}")
        ranges[name] = range(first, last + 1)
    if math.prod(span.stop - span.start for span in ranges.values()) > MOST_ROWS:
        raise click.UsageError(f"a table may have at most {MOST_ROWS:,} rows")
    return [dict(zip(ranges, point, strict=True)) for point in product(*ranges.values())]
