"""`eval` and `table`: the engine's answers, which no certificate backs."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product
from pathlib import Path

import click

from cgtproof.api.failures import out_of_time
from cgtproof.api.results import faulty
from cgtproof.cli import terminal
from cgtproof.cli.results import exit_status
from cgtproof.cli.workers import run_jobs
from cgtproof.engine import Calculator, OutOfTime, at, deadline
from cgtproof.kernel.build import TRUE
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.obligations import in_range
from cgtproof.kernel.terms import INT, Term, variable
from cgtproof.kernel.theory import Theory
from cgtproof.language import Expression, SourceError, read_expression, show
from cgtproof.stack import with_deep_stack
from cgtproof.views import boards, values

MOST_ROWS = 100_000
_RANGE = re.compile(r"([^\W\d][\w']*)\s*=\s*(-?\d{1,1000})(?:\s*\.\.\s*(-?\d{1,1000}))?")

Point = dict[str, int]


@dataclass(frozen=True)
class _Row:
    status: str  # calculated, unknown or error
    point: Point = field(default_factory=dict)
    summary: dict[str, str] = field(default_factory=dict)
    message: str = ""
    fault: SourceError | None = None  # where the text is at fault, not just one point
    drawn: Term | None = None  # the expression of an `eval`, if it has boards

    def as_json(self) -> dict[str, object]:
        if self.fault:
            return faulty("expression", self.fault).as_json()
        point = {name: str(value) for name, value in self.point.items()}
        row = {"status": self.status, "at": point, **self.summary, "message": self.message}
        if self.drawn is None:
            return {**row}
        found = boards.boards_in(self.drawn)
        listed = [{"ruleset": show(each.args[0]), "rows": each.name.split("|")} for each in found]
        return {**row, "boards": listed, "drawing": boards.drawing(self.drawn)}


def calculate(
    text: str, ranges: Sequence[str], imports: Sequence[Path], timeout: float, as_json: bool
) -> int:
    rows = _rows(text, _points(ranges), imports, timeout)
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
    return exit_status([row.status for row in rows if row.status != "calculated"])


def _say(row: _Row) -> None:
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


def _rows(text: str, points: list[Point], imports: Sequence[Path], timeout: float) -> list[_Row]:
    variables = dict.fromkeys(points[0], INT)
    try:
        expression = with_deep_stack(lambda: read_expression(text, imports, variables))
    except SourceError as error:
        return [_Row("error", fault=error)]
    job = partial(_calculated, expression, points, timeout)
    with terminal.progress() as progress:
        (run,) = run_jobs([job], timeout, waiting=lambda _: progress.draw("calculating"))
    rows = list(run.values)
    if run.failure and len(rows) < len(points):
        rows.append(_Row("unknown", points[len(rows)], message=run.failure))
    return rows if variables else [replace(row, drawn=_drawn(expression)) for row in rows]


def _drawn(expression: Expression) -> Term | None:
    if all(part.op != "ruleset" for part in expression.spans):
        return None
    term = with_deep_stack(
        partial(boards.with_named_boards, expression.term, expression.definitions)
    )
    return term if boards.boards_in(term) else None


def _calculated(expression: Expression, points: list[Point], timeout: float) -> Iterator[_Row]:
    from cgtproof.prover import IllDefined, Undecided, check_defined

    point = points[0]
    try:
        with deadline(timeout):
            # A fault in a definition is reported once, not at every point.
            check_defined(expression.definitions, None if point else expression.term, timeout)
            calculation = _Calculation(expression, timeout)
            for point in points:
                yield calculation.row(point)
    except IllDefined as error:
        span = expression.spans.get(error.term) or expression.spans[expression.term]
        yield _Row("error", fault=SourceError(str(error), span))
    except Undecided as error:
        yield _Row("unknown", point, message=str(error))
    except OutOfTime:
        yield _Row("unknown", point, message=out_of_time(timeout))


class _Calculation:
    """An expression whose definitions are known to be sound."""

    def __init__(self, expression: Expression, timeout: float) -> None:
        self._expression, self._timeout = expression, timeout
        definitions = Definitions(expression.definitions)
        self._value = Calculator(Theory(definitions)).value
        settled = set(in_range(definitions, TRUE))
        self._needs = [o.claim for o in in_range(definitions, expression.term) if o not in settled]

    def row(self, point: Point) -> _Row:
        from cgtproof.prover import IllDefined, check_defined

        given = {variable(name, INT): n for name, n in point.items()}
        term = at(self._expression.term, given)
        try:
            if point and not all(self._is_met(at(need, given)) for need in self._needs):
                check_defined(self._expression.definitions, term, self._timeout)
            return _Row("calculated", point, values.summary(self._value(term)))
        except IllDefined as error:
            return _Row("error", point, message=str(error))
        except Rejected as error:
            return _Row("unknown", point, message=str(error))

    def _is_met(self, need: Term) -> bool:
        """Most needs can simply be calculated, which is far cheaper than asking the prover."""
        try:
            return not need.free and bool(self._value(need))
        except Rejected:
            return False
