"""The verdicts on one file, which outlast the edits that do not bear on them."""

import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cgtproof.incremental.reading import Entry, Reading, Snapshot
from cgtproof.language.modules import resolved
from cgtproof.results.results import Result

# How the prover's messages name a step.
STEP = re.compile(r"the step on line (\d+)")


class _Verdict(NamedTuple):
    result: Result | None  # a well-defined `def` has none
    entry: Entry  # as it stood when it was checked
    faulty_line: str | None  # for an error, the text of its line


class CheckedFile:
    """It keeps `spare` verdicts that no longer apply, in case an edit is undone."""

    def __init__(self, reading: Reading, spare: int) -> None:
        self._spare = spare
        self._verdicts: dict[bytes, _Verdict] = {}
        self.changed_at: dict[bytes, int] = {}  # the edit that brought each fingerprint
        self.update(reading, 0)

    def update(self, reading: Reading, edit: int) -> None:
        self.reading = reading
        keys = [entry.fingerprint for entry in reading.entries]
        self.changed_at = {key: self.changed_at.get(key, edit) for key in keys}
        # The verdicts in use go last, so the first are those that have gone longest unused.
        current = {key: self._verdicts.pop(key) for key in keys if key in self._verdicts}
        unused = list(self._verdicts.items())
        self._verdicts = dict(unused[max(0, len(unused) - self._spare) :]) | current

    def record(self, entry: Entry, snapshot: Snapshot, result: Result | None) -> None:
        result = None if result is None else replace(result, _unsaved=None)
        self._verdicts[entry.fingerprint] = _Verdict(result, entry, _faulty_line(result, snapshot))

    def is_checked(self, entry: Entry) -> bool:
        """An error points into the text, so it is found again once that has moved."""
        if (verdict := self._verdicts.get(entry.fingerprint)) is None:
            return False
        return verdict.faulty_line is None or (
            verdict.entry == entry
            and verdict.faulty_line == _faulty_line(verdict.result, self.reading.snapshot)
        )

    def result(self, entry: Entry) -> Result | None:
        """With the lines that the declaration has now. None, unless it is checked and has one."""
        if not self.is_checked(entry):
            return None
        result, checked, _ = self._verdicts[entry.fingerprint]
        if result is None or result.status == "error" or checked == entry:
            return result
        moved = {str(a.line): b.line for a, b in zip(checked.steps, entry.steps, strict=True)}
        message = STEP.sub(lambda m: f"the step on line {moved.get(m[1], m[1])}", result.message)
        span = entry.header.span
        return replace(result, line=span.line, column=span.column, message=message)


def _faulty_line(result: Result | None, snapshot: Snapshot) -> str | None:
    if result is None or result.status != "error":
        return None
    lines = dict(snapshot.texts).get(resolved(Path(result.file)), "").split("\n")
    return "".join(lines[result.line - 1 : result.line])
