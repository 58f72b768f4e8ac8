"""One rule to the kernel's `Rewrite`. Whatever the kernel would refuse is first explained here."""

import re
from typing import NamedTuple

from cgtproof.kernel.rewrites import KEEP, Rewrite
from cgtproof.language.errors import Source
from cgtproof.language.limits import MAX_PATTERN_CELLS
from cgtproof.language.parse.syntax import RuleSyntax
from cgtproof.language.rulesets.cells import Cells, counted, read_cells, require_rectangle

_LIKE_OPERATOR = re.compile(r"(?<!\))\*|(?<=\[)\^")
_ITEM = re.compile(r"\[[^\]|()]*\]|\)\*|.", re.DOTALL)
_RUN_FIX = "Write a run as `(R.)*`, which stands for none or more copies of `R.`."
_STRAYS = {
    "[": ("this `[` is never closed", "Write a choice of cells as `[LR]`."),
    "]": ("nothing opens this `]`", "Write a choice of cells as `[LR]`."),
    "[]": ("this choice has no cell", "Write a choice of cells as `[LR]`."),
    ")": ("a run must end with `)*`", _RUN_FIX),
}


class _Item(NamedTuple):
    text: str  # a cell, a choice or `?`
    at: int


class _Pattern(NamedTuple):
    cells: Cells
    rows: list[list[_Item]]  # without the run
    run: list[_Item]
    head: int  # how many items come before the run


def read_rewrite(source: Source, rule: RuleSyntax) -> Rewrite:
    before, after = (_pattern(read_cells(source, string)) for string in (rule.before, rule.after))
    _check_pattern(before, any(rule.edges))
    _check_replacement(after)
    _check_shapes(before, after)
    _check_runs(before, after)
    return Rewrite(before.cells.text, after.cells.text, rule.edges, rule.ways)


def like_operators(pattern: str) -> list[int]:
    """Where a reader of regular expressions would take a cell for an operator, unless escaped."""
    places = [match.start() for match in _LIKE_OPERATOR.finditer(pattern)]
    for item in _ITEM.finditer(pattern):
        places += [
            at
            for at in range(item.start() + 1, item.end() - 1)
            if pattern[at] == "-" and (pattern[at - 1] + pattern[at + 1]).isalnum()
        ]
    return sorted(places)


def _both_spellings(pattern: str, at: int) -> str:
    if pattern[at] != "-":
        return rf"Write `(L)*` for a run, `[LR]` for a choice, or `\{pattern[at]}` for the cell."
    first, last = pattern[at - 1], pattern[at + 1]
    run = "".join(map(chr, range(ord(first), ord(last) + 1)))
    listed = f"`[{run}]`" if run.isalnum() and len(run) <= 26 else "every cell"
    return rf"Write {listed} for the range, or `[{first}\-{last}]` if `-` is a cell."


def _items(cells: Cells) -> list[_Item]:
    items = [_Item(match[0], match.start()) for match in _ITEM.finditer(cells.text)]
    for text, at in items:
        if text in _STRAYS:
            raise cells.error(*_STRAYS[text], at)
        if text[0] == "[":
            for inside in range(at + 1, at + len(text) - 1):
                cells.require_cell(inside)
        elif text not in ("(", ")*", "|", KEEP):
            cells.require_cell(at)
    return items


def _pattern(cells: Cells) -> _Pattern:
    items = _items(cells)
    head, end = _run_bounds(cells, items)
    rows: list[list[_Item]] = [[]]
    for item in items[:head] + items[end:]:
        if item.text == "|":
            rows.append([])
        else:
            rows[-1].append(item)
    return _Pattern(cells, rows, items[head:end][1:-1], head)


def _run_bounds(cells: Cells, items: list[_Item]) -> tuple[int, int]:
    """The slice of the items that is the run with its brackets, which may be empty."""
    marks = [i for i, item in enumerate(items) if item.text in ("(", ")*")]
    if not marks:
        return 0, 0
    first, *others = (items[i] for i in marks)
    if first.text != "(":
        raise cells.error("nothing opens this `)`", _RUN_FIX, first.at)
    if not others:
        raise cells.error("this `(` is never closed", _RUN_FIX, first.at)
    for extra in others[others[0].text == ")*" :]:
        message = "a pattern can have only one run"
        raise cells.error(message, "Write out the other, in a rule for each length.", extra.at)
    if marks[1] == marks[0] + 1:
        raise cells.error("this run has no cell", _RUN_FIX, first.at)
    if "|" in cells.text:
        fix = "Write a choice of cells as `[LR]`; add `all ways` to use a run in columns too."
        raise cells.error("only a pattern of one row can have a run", fix, first.at)
    return marks[0], marks[1] + 1


def _check_pattern(pattern: _Pattern, has_edge: bool) -> None:
    cells = pattern.cells
    if KEEP in cells.text:
        fix = "To match one of several cells, list them, as in `[LR.]`."
        message = "`?` keeps a cell, so only a replacement can have it"
        raise cells.error(message, fix, cells.text.index(KEEP))
    for at in like_operators(cells.text):
        if not cells.is_escaped(at):
            message = f"this `{cells.text[at]}` can be read in two ways"
            raise cells.error(message, _both_spellings(cells.text, at), at)
    if not any(pattern.rows):
        if pattern.run:
            raise cells.error("a pattern needs a cell outside its run", "Write `L(L)*` for `(L)*`.")
        raise cells.error("this pattern has no cell", 'Write a rule as `"L." -> ".L"`.')
    if sum(map(len, [*pattern.rows, pattern.run])) > MAX_PATTERN_CELLS:
        raise cells.error(f"a pattern is limited to {MAX_PATTERN_CELLS} cells", _RUN_FIX)
    require_rectangle(cells, list(map(len, pattern.rows)), "pattern")
    if has_edge and len(pattern.rows) > 1:
        fix = "Write it as one row, and add `all ways` to use it in columns too."
        raise cells.error("only a pattern of one row can have `edge`", fix)


def _check_replacement(replacement: _Pattern) -> None:
    cells = replacement.cells
    for row in (*replacement.rows, replacement.run):
        for text, at in row:
            if len(text.strip("[]")) > 1:
                fix = "Write `?` to keep the cell that was matched, or a rule for each result."
                raise cells.error("a replacement cannot offer a choice of cells", fix, at)
    require_rectangle(cells, list(map(len, replacement.rows)), "replacement")


def _check_shapes(before: _Pattern, after: _Pattern) -> None:
    if bool(before.run) != bool(after.run):
        has, lacks = ("pattern", "replacement") if before.run else ("replacement", "pattern")
        fix = "Give both a run; `(?)*` in a replacement keeps a run of single cells."
        raise after.cells.error(f"the {has} has a run, but the {lacks} has none", fix)
    if _size(before) != _size(after):
        message = f"the pattern has {_size(before)}, but its replacement has {_size(after)}"
        fix = "A move replaces cell for cell; to take a piece away, put an empty cell in its place."
        raise after.cells.error(message, fix)


def _size(pattern: _Pattern) -> str:
    height, width = len(pattern.rows), counted(len(pattern.rows[0]), "cell")
    return (
        f"{height} rows of {width}"
        if height > 1
        else width + " outside the run" * bool(pattern.run)
    )


def _check_runs(before: _Pattern, after: _Pattern) -> None:
    if len(before.run) != len(after.run):
        message = (
            f"the pattern's run repeats {counted(len(before.run), 'cell')}, "
            f"but the replacement's repeats {len(after.run)}"
        )
        raise after.cells.error(message, "Give both runs the same length.", after.run[0].at - 1)
    kept = [item for item in after.rows[0] if item.text == KEEP]
    if kept and before.head != after.head:
        message = "the run moves in this rule, so `?` can stand only inside it"
        raise after.cells.error(message, "Name the cell, in a rule for each choice.", kept[0].at)
