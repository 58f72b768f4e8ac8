"""A file's errors and verdicts, as the protocol's diagnostics."""

import re
from collections.abc import Iterator

from lsprotocol.types import Diagnostic, DiagnosticSeverity, Range

from cgtproof.explain.statement import equations
from cgtproof.incremental.reading import Entry
from cgtproof.incremental.verdicts import STEP, CheckedFile
from cgtproof.language import SourceError, Theorem
from cgtproof.lsp.positions import Positions
from cgtproof.results.results import Result, faulty

# Editors show hints in the text, and leave them out of their lists of problems.
_SEVERITIES = {
    "checking": DiagnosticSeverity.Hint,
    "proved": DiagnosticSeverity.Hint,
    "unknown": DiagnosticSeverity.Warning,
    "refuted": DiagnosticSeverity.Error,
    "error": DiagnosticSeverity.Error,
}
_FAILED_STEP = re.compile(rf"{STEP.pattern} is (.*)(\nGoal: .*(?:\n(?!Also, |The rest ).*)*)?")


def diagnostics(file: CheckedFile, positions: Positions) -> Iterator[Diagnostic]:
    for fault in file.reading.faults:
        yield of_error(fault.error, str(file.reading.snapshot.path), positions)
    for entry in file.reading.entries:
        if (result := file.result(entry)) is not None:
            yield from _of_result(result, entry, positions)
        elif isinstance(entry.header, Theorem) and not file.is_checked(entry):
            yield _diagnostic(positions.of_span(entry.header.span), "checking", "checking…")


def of_error(error: SourceError, file: str, positions: Positions) -> Diagnostic:
    result = faulty("", error)
    if error.span.file != file:
        return _diagnostic(positions.range(0, 0), "error", _with_place(result))
    return _diagnostic(positions.of_span(error.span), "error", result.message)


def _of_result(result: Result, entry: Entry, positions: Positions) -> Iterator[Diagnostic]:
    heading = positions.of_span(entry.header.span)
    if result.status != "error":
        yield _diagnostic(heading, result.status, _verdict(result))
        yield from _failed_steps(result, entry, positions)
    elif result.file != entry.header.span.file:
        yield _diagnostic(heading, "error", _with_place(result))
    else:
        start = positions.source.offset(result.line, result.column)
        word = re.match(r"\w+|.|", positions.source.line(result.line)[result.column - 1 :])
        place = positions.range(start, start + (word.end() if word else 0))
        yield _diagnostic(place, "error", result.message)


def _verdict(result: Result) -> str:
    """Its first line may be all that an editor shows."""
    values = equations(result.counterexample)
    if result.status == "unknown":
        return f"unknown: {result.message}"
    return f"{result.status}{f' at {values}' if values else ''}\n{result.message}".strip()


def _failed_steps(result: Result, entry: Entry, positions: Positions) -> Iterator[Diagnostic]:
    """The message tells one in full, and gives each of the others a line."""
    for found in _FAILED_STEP.finditer(result.message):
        line, verdict, goal = found.groups()
        spans = [span for span in entry.steps if span.line == int(line)]
        if ranges := sorted(map(positions.of_span, spans), key=lambda each: each.start.character):
            message = goal.strip() if goal else f"The step is {verdict}"
            yield _diagnostic(Range(ranges[0].start, ranges[-1].end), "unknown", message)


def _with_place(result: Result) -> str:
    return f"{result.file}:{result.line}:{result.column}: {result.message}"


def _diagnostic(place: Range, status: str, message: str) -> Diagnostic:
    return Diagnostic(place, message, _SEVERITIES[status], code=status, source="cgtproof")
