"""`eval` and `table`: the engine's answers, which no certificate backs."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache, partial
from itertools import product
from pathlib import Path
from typing import Any, cast

from msgspec import structs

from cgtproof.api.evaluation import Calculation, located
from cgtproof.api.parsing import as_parse_error
from cgtproof.api.ranges import Range, RangeError, read_ranges, require_few, split, with_words
from cgtproof.engine import OutOfTime, deadline
from cgtproof.explain import boards, values
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.terms import Term, variable
from cgtproof.language import Expression, SourceError, read_expression, show
from cgtproof.prover import IllDefined, Undecided
from cgtproof.prover.context import as_literal
from cgtproof.results.failures import describe, out_of_time
from cgtproof.results.tables import Cell, Table
from cgtproof.runtime.options import GRACE, MEMORY, TIMEOUT, Limits, valid_limits
from cgtproof.runtime.worker import Worker, tell
from cgtproof.stack import with_deep_stack
from cgtproof.store.discovery import AnyPath, as_paths

# By the words that the ranges of words have come to, each expression as it was read.
_Readings = dict[tuple[str, ...], list[Expression]]


def table(
    *arguments: str,
    imports: AnyPath | Iterable[AnyPath] = (),
    definitions: str = "",
    timeout: float | None = TIMEOUT,
    memory: float = MEMORY,
    **ranges: Iterable[object],
) -> Table:
    """The values of expressions over ranges, as in `table("n·↑", "n=0..5")`.

    A range may also be a keyword argument of numbers or games, as in `n=range(6)`.
    Raises `ParseError` if an expression is at fault, and `ValueError` if a range is.
    """
    if not (arguments and all(isinstance(each, str) for each in arguments)):
        raise TypeError("table takes strings, as in table('n·↑', 'n=0..5')")
    listed = [f"{name}=[{', '.join(map(str, items))}]" for name, items in ranges.items()]
    texts, written = split([*arguments, *listed])
    limits = valid_limits(timeout, memory)
    try:
        return calculate(texts, written, as_paths(imports), definitions, limits, lambda: None)
    except SourceError as error:
        raise as_parse_error(error) from None


def calculate(
    texts: Sequence[str],
    written: Sequence[str],
    imports: Sequence[Path],
    definitions: str,
    limits: Limits,
    waiting: Callable[[], None],
) -> Table:
    """It ends at the first cell at which the work stops. Raises `SourceError` or `RangeError`."""
    ranges = with_deep_stack(lambda: read_ranges(written, imports, definitions))
    readings = with_deep_stack(lambda: _read(texts, ranges, imports, definitions))
    cells: list[Cell] = []
    with closing(Worker()) as worker:
        try:
            job = partial(_tell_cells, texts, ranges, readings, limits.timeout)
            fault = worker.run(job, limits._replace(grace=GRACE), waiting, cells.append)
        except RangeError:
            raise
        except Exception as error:
            cells.append(Cell("unknown", texts[0], message=describe(error)))
        else:
            if fault:
                raise fault
    first = next(iter(readings.values()))
    notes = tuple(dict.fromkeys(note for expression in first for note in expression.readings))
    cells[0] = replace(cells[0], notes=notes, drawn=None if ranges else _drawn(first[0]))
    return Table(tuple(each.name for each in ranges), tuple(texts), tuple(cells))


def _read(
    texts: Sequence[str], ranges: Sequence[Range], imports: Sequence[Path], definitions: str
) -> _Readings:
    sorts = {each.name: each.sort for each in ranges if not each.words}
    words = {each.name: each.words for each in ranges if each.words}
    # The members of a range may call definitions that the expression does not.
    called = [d for each in ranges if each.domain for d in each.domain.definitions]

    def read(text: str, chosen: Sequence[str]) -> Expression:
        text = with_words(text, dict(zip(words, chosen, strict=True)))
        found = read_expression(text, imports, sorts, lists=True, definitions=definitions)
        return structs.replace(found, definitions=(*dict.fromkeys([*called, *found.definitions]),))

    return {chosen: [read(text, chosen) for text in texts] for chosen in product(*words.values())}


def _drawn(expression: Expression) -> Term | None:
    if all(part.op != "ruleset" for part in expression.spans):
        return None
    term = with_deep_stack(
        partial(boards.with_named_boards, expression.term, expression.definitions)
    )
    return term if boards.boards_in(term) else None


def _tell_cells(
    texts: Sequence[str], ranges: Sequence[Range], readings: _Readings, timeout: float
) -> SourceError | None:
    """Cells are sent as they come, so that they survive a stop."""
    cell, expression = Cell("unknown", texts[0]), next(iter(readings.values()))[0]

    @cache
    def calculation(words: tuple[str, ...], index: int) -> Calculation:
        return Calculation(readings[words][index], timeout)

    try:
        with deadline(timeout):
            for shown, words, point in _points(ranges, timeout):
                for index, text in enumerate(texts):
                    cell, expression = Cell("unknown", text, shown), readings[words][index]
                    tell(_calculated(cell, calculation(words, index), point))
    except IllDefined as error:
        return located(error, expression)
    except Undecided as error:
        tell(replace(cell, message=str(error)))
    except OutOfTime:
        tell(replace(cell, message=out_of_time(timeout)))
    return None


def _points(
    ranges: Sequence[Range], timeout: float
) -> Iterator[tuple[dict[str, str], tuple[str, ...], dict[Term, Any]]]:
    """Each as text; its words; and its other values."""
    columns = [each.numbers or each.words or _members(each, timeout) for each in ranges]
    require_few(math.prod(map(len, columns)))
    for chosen in product(*columns):
        pairs = list(zip(ranges, chosen, strict=True))
        shown = {r.name: f'"{v}"' if r.words else show(as_literal(v)) for r, v in pairs}
        point = {variable(r.name, r.sort): v for r, v in pairs if not r.words}
        yield shown, tuple(cast(str, v) for r, v in pairs if r.words), point


def _members(domain: Range, timeout: float) -> Sequence[Any]:
    try:
        members = Calculation(cast(Expression, domain.domain), timeout).members()
    except (IllDefined, Rejected) as error:
        raise RangeError(f"the range of `{domain.name}` cannot be listed: {error}") from None
    if not members:
        raise RangeError(f"the range of `{domain.name}` is empty")
    return members


def _calculated(cell: Cell, calculation: Calculation, point: dict[Term, Any]) -> Cell:
    try:
        value = calculation.value(point)
        measures = {} if cell.point else values.measures(value)
        return replace(cell, status="calculated", summary=values.summary(value) | measures)
    except IllDefined as error:
        if not cell.point:
            raise
        return replace(cell, status="error", message=str(error))
    except Rejected as error:
        return replace(cell, message=str(error))
