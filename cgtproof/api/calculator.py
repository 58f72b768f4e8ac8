"""The rows of `eval` and `table`: the engine's answers, which no certificate backs."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from cgtproof.api.evaluation import Calculation, located
from cgtproof.engine import OutOfTime, deadline
from cgtproof.explain import boards, values
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.terms import INT, Term
from cgtproof.language import Expression, SourceError, read_expression, show
from cgtproof.prover import IllDefined, Undecided
from cgtproof.results.failures import describe, out_of_time
from cgtproof.results.results import faulty
from cgtproof.runtime.options import GRACE, Limits
from cgtproof.runtime.worker import Worker, tell
from cgtproof.stack import with_deep_stack

Point = dict[str, int]


@dataclass(frozen=True)
class CalculatedRow:
    status: str  # calculated, unknown or error
    point: Point = field(default_factory=dict)
    summary: dict[str, str] = field(default_factory=dict)
    message: str = ""
    fault: SourceError | None = None  # where the text is at fault, not just one point
    drawn: Term | None = None  # the expression of an `eval`, if it has boards
    notes: tuple[str, ...] = ()  # on how the expression was read

    def as_json(self) -> dict[str, object]:
        if self.fault:
            return faulty("expression", self.fault).as_json()
        point = {name: str(value) for name, value in self.point.items()}
        row: dict[str, object] = {
            "status": self.status,
            "at": point,
            **self.summary,
            "message": self.message,
        }
        row = {**row, "notes": list(self.notes)} if self.notes else row
        if self.drawn is None:
            return {**row}
        found = boards.boards_in(self.drawn)
        listed = [{"ruleset": show(each.args[0]), "rows": each.name.split("|")} for each in found]
        return {**row, "boards": listed, "drawing": boards.drawing(self.drawn)}


def tabulate(
    text: str,
    points: list[Point],
    imports: Sequence[Path],
    limits: Limits,
    waiting: Callable[[], None],
) -> list[CalculatedRow]:
    """A row for each point, up to the first at which the work stops."""
    variables = dict.fromkeys(points[0], INT)
    try:
        expression = with_deep_stack(lambda: read_expression(text, imports, variables, lists=True))
    except SourceError as error:
        return [CalculatedRow("error", fault=error)]
    rows: list[CalculatedRow] = []
    with closing(Worker()) as worker:
        try:
            job = partial(_rows, expression, points, limits.timeout)
            worker.run(job, limits._replace(grace=GRACE), waiting, rows.append)
        except Exception as error:
            if len(rows) < len(points):
                rows.append(CalculatedRow("unknown", points[len(rows)], message=describe(error)))
    rows[0] = replace(rows[0], notes=expression.readings)
    return rows if variables else [replace(row, drawn=_drawn(expression)) for row in rows]


def _drawn(expression: Expression) -> Term | None:
    if all(part.op != "ruleset" for part in expression.spans):
        return None
    term = with_deep_stack(
        partial(boards.with_named_boards, expression.term, expression.definitions)
    )
    return term if boards.boards_in(term) else None


def _rows(expression: Expression, points: list[Point], timeout: float) -> None:
    """They are sent as they come, so that they survive a stop."""
    point = points[0]
    try:
        with deadline(timeout):
            evaluation = Calculation(expression, timeout)
            for point in points:
                tell(_row(evaluation, point))
    except IllDefined as error:
        tell(CalculatedRow("error", fault=located(error, expression)))
    except Undecided as error:
        tell(CalculatedRow("unknown", point, message=str(error)))
    except OutOfTime:
        tell(CalculatedRow("unknown", point, message=out_of_time(timeout)))


def _row(evaluation: Calculation, point: Point) -> CalculatedRow:
    try:
        value = evaluation.value(point)
        measures = {} if point else values.measures(value)
        return CalculatedRow("calculated", point, values.summary(value) | measures)
    except IllDefined as error:
        if not point:
            raise
        return CalculatedRow("error", point, message=str(error))
    except Rejected as error:
        return CalculatedRow("unknown", point, message=str(error))
