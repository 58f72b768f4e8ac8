"""`eval`, `table` and `guess` on a terminal."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from cgtproof.api.calculator import calculate
from cgtproof.api.guess import guess
from cgtproof.api.ranges import RangeError, split
from cgtproof.cli import terminal
from cgtproof.cli.results import exit_status
from cgtproof.explain import boards, values
from cgtproof.language import SourceError
from cgtproof.results.results import faulty
from cgtproof.results.tables import Cell
from cgtproof.runtime.options import Limits


def print_value(text: str, imports: Sequence[Path], limits: Limits, as_json: bool) -> int:
    return _print_cells([text], [], imports, limits, "json" if as_json else "text")


def print_table(
    arguments: Sequence[str], imports: Sequence[Path], limits: Limits, layout: str
) -> int:
    with _ranges_as_usage():
        return _print_cells(*split(arguments), imports, limits, layout)


def print_guess(
    text: str, variables: Sequence[str], imports: Sequence[Path], limits: Limits, as_json: bool
) -> int:
    with _ranges_as_usage(), terminal.progress() as progress:
        result = guess(
            text,
            *variables,
            imports=imports,
            timeout=limits.timeout,
            memory=limits.memory,
            on_wait=lambda _, __, name: progress.draw(f"working on the {name}"),
        )
    if as_json:
        terminal.say_json({"results": [result.as_json()]})
    else:
        terminal.announce(result.status, result.statement or "expression")
        terminal.say(*result.details().splitlines(), indent=4)
    return exit_status([result.status])


@contextmanager
def _ranges_as_usage() -> Iterator[None]:
    try:
        yield
    except RangeError as error:
        raise click.UsageError(str(error)) from None


def _print_cells(
    texts: Sequence[str],
    ranges: Sequence[str],
    imports: Sequence[Path],
    limits: Limits,
    layout: str,
) -> int:
    try:
        with terminal.progress() as progress:
            found = calculate(
                texts, ranges, imports, "", limits, lambda: progress.draw("calculating")
            )
    except SourceError as error:
        if layout == "json":
            terminal.say_json({"results": [faulty("expression", error).as_json()]})
        else:
            terminal.announce("error", "expression")
            terminal.say(*error.render().split("\n"), indent=4)
        return exit_status(["error"])
    if layout == "json":
        terminal.say_json({"results": [cell.as_json() for cell in found.cells]})
    elif layout != "text":
        terminal.say(*(found.csv() if layout == "csv" else found.latex()).splitlines())
    elif ranges:
        terminal.say(*found.lines())
    else:
        _say(found.cells[0])
    if layout != "json":
        terminal.say(*found.cells[0].notes, error=layout != "text")
    return exit_status([cell.status for cell in found.cells if cell.status != "calculated"])


def _say(cell: Cell) -> None:
    if cell.drawn:
        terminal.say(*boards.drawing(cell.drawn), "")
    if cell.summary:
        terminal.say(*values.summary_lines(cell.summary))
    else:
        terminal.announce(cell.status, cell.message)
