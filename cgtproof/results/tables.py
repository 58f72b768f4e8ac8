"""Calculated values, and their layout as text, CSV, LaTeX and HTML."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from cgtproof.explain import boards
from cgtproof.export.latex.tables import tabular
from cgtproof.kernel.terms import Term
from cgtproof.language import show
from cgtproof.prover.conjecture.periods import ultimate_period
from cgtproof.results import notebook

Grid = list[list[str]]


@dataclass(frozen=True)
class Cell:
    """One expression at one point."""

    status: str  # calculated, unknown or error
    expression: str
    point: Mapping[str, str] = field(default_factory=dict)
    summary: Mapping[str, str] = field(default_factory=dict)
    message: str = ""
    drawn: Term | None = None  # the expression of an `eval`, if it has boards
    notes: tuple[str, ...] = ()  # on how the expressions were read

    @property
    def text(self) -> str:
        return self.summary.get("value", f"{self.status}: {self.message}")

    def as_json(self) -> dict[str, object]:
        row: dict[str, object] = {"status": self.status, "expression": self.expression}
        row |= {"at": dict(self.point), **self.summary, "message": self.message}
        if self.notes:
            row["notes"] = list(self.notes)
        if self.drawn is None:
            return row
        found = boards.boards_in(self.drawn)
        listed = [{"ruleset": show(each.args[0]), "rows": each.name.split("|")} for each in found]
        return {**row, "boards": listed, "drawing": boards.drawing(self.drawn)}


@dataclass(frozen=True, repr=False)
class Table:
    """The calculator's values, which no certificate backs. `str` lays them out."""

    variables: tuple[str, ...]
    expressions: tuple[str, ...]
    cells: tuple[Cell, ...]

    @property
    def rows(self) -> list[dict[str, str]]:
        """For each point, the text of each variable and of each expression."""
        headings = [*self.variables, *self.expressions]
        return [dict(zip(headings, row, strict=True)) for row in self._listed()[1:]]

    @property
    def periods(self) -> dict[str, tuple[int, str]]:
        """For each expression in one variable whose values repeat: the period and its start."""
        found = {}
        for index, text in enumerate(self.expressions if len(self.variables) == 1 else ()):
            column = [c for c in self.cells[index :: len(self.expressions)] if c.summary]
            places = [cell.point[self.variables[0]] for cell in column]
            numbers = [int(x) for x in places if re.fullmatch(r"-?\d+", x)]
            is_run = numbers and numbers == list(range(numbers[0], numbers[0] + len(places)))
            if is_run and (period := ultimate_period([cell.text for cell in column])):
                found[text] = period[0], places[period[1]]
        return found

    def csv(self) -> str:
        """A row for each point. Text that a spreadsheet would take for a formula is bracketed."""
        output = io.StringIO()
        for row in self._listed():
            is_formula = [re.match(r"\s*[-+=@]", t) and not re.fullmatch(r"-\d+", t) for t in row]
            texts = [f"({t})" if risk else t for t, risk in zip(row, is_formula, strict=True)]
            csv.writer(output, lineterminator="\n").writerow(texts)
        return output.getvalue()

    def latex(self) -> str:
        """A `tabular`, which needs the package amsmath."""
        failures = {cell.text for cell in self.cells if not cell.summary}
        grid = self._crossed() or self._listed()
        keys = 1 if self._crossed() else len(self.variables)
        return tabular(grid, keys, {*self.expressions, *failures, grid[0][0]}, self._remarks())

    def __str__(self) -> str:
        return "\n".join(self.lines())

    __repr__ = __str__

    def lines(self) -> list[str]:
        """A lone value comes last and is never padded, so that it can be pasted back."""
        grid = self._crossed() or self._listed()
        if len(self.expressions) == 1 and not self._crossed():
            outcomes = ["outcome", *[cell.summary.get("outcome", "") for cell in self.cells]]
            grid[0][-1] = "value"
            for row, outcome in zip(grid, outcomes, strict=True) if any(outcomes[1:]) else ():
                row.insert(-1, outcome)
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        widths[-1] *= bool(self._crossed())
        return ["  ".join(map(str.rjust, row, widths)) for row in grid] + self._remarks()

    def _repr_html_(self) -> str:
        return notebook.table(self._crossed() or self._listed(), self._remarks())

    def _remarks(self) -> list[str]:
        names = [f" of {text}" * (len(self.expressions) > 1) for text in self.periods]
        return [
            f"From {self.variables[0]} = {start}, these values{name} "
            + (f"have period {period}." if period > 1 else "are constant.")
            for name, (period, start) in zip(names, self.periods.values(), strict=True)
        ]

    def _listed(self) -> Grid:
        grid, count = [[*self.variables, *self.expressions]], len(self.expressions)
        for at in range(0, len(self.cells), count):
            cells = self.cells[at : at + count]
            point = [cells[0].point.get(name, "") for name in self.variables]
            grid.append([*point, *_padded([cell.text for cell in cells], count)])
        return grid

    def _crossed(self) -> Grid:
        """One expression in two variables, with a row for each value of the first."""
        is_whole = all(cell.summary for cell in self.cells)
        if len(self.variables) != 2 or len(self.expressions) > 1 or not is_whole:
            return []
        down, across = self.variables
        rows = [(x, list(cells)) for x, cells in groupby(self.cells, lambda c: c.point[down])]
        if len({len(cells) for _, cells in rows}) > 1:
            return []
        heading = [f"{down} \\ {across}", *[cell.point[across] for cell in rows[0][1]]]
        return [heading, *[[x, *[cell.text for cell in cells]] for x, cells in rows]]


def _padded(texts: Sequence[str], count: int) -> list[str]:
    return [*texts, *[""] * (count - len(texts))]
