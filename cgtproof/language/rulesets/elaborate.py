"""A `ruleset` declaration to the kernel's term."""

from collections.abc import Sequence
from typing import NamedTuple

from cgtproof.kernel import boards
from cgtproof.kernel.rewrites import GridRules, Pagoda, Rewrite, Shape, shapes_of
from cgtproof.kernel.terms import Term
from cgtproof.language.errors import Source, SourceError
from cgtproof.language.limits import MAX_RULE_CELLS, MAX_RULES
from cgtproof.language.parse.syntax import Node, RulesetSyntax
from cgtproof.language.rulesets.cells import Cells, escaped, listed, quoted, read_cells
from cgtproof.language.rulesets.cycles import find_loop
from cgtproof.language.rulesets.rewrites import read_rewrite
from cgtproof.language.rulesets.shapes import live_cells, shapes_in, written_cells
from cgtproof.language.rulesets.symmetry import find_swap
from cgtproof.language.rulesets.termination import TooCostly, find_measure, first_obstacle

_SIZE_FIX = "Join rules with a choice such as `[LR]`, or with a run."
_ENDING_FIX = "Let each move use something up, or take a piece one way only."


class DeclaredRuleset(NamedTuple):
    term: Term
    spellings: dict[str, str]  # the cell for each other spelling, which the kernel never sees


def build(source: Source, syntax: RulesetSyntax, name: str) -> DeclaredRuleset:
    _require_small(source, syntax)
    rewrites = [read_rewrite(source, rule) for rule in syntax.rules]
    left, right = (
        tuple(r for r, rule in zip(rewrites, syntax.rules, strict=True) if player in rule.players)
        for player in (0, 1)
    )
    shapes = shapes_in(rewrites)
    walls = _walls([read_cells(source, string) for string in syntax.walls], live_cells(shapes))
    cells = "".join(sorted({*live_cells(shapes), *written_cells(shapes), *walls}))
    spellings = _spellings(source, syntax.spellings, cells)
    measure = _measure(source, syntax, rewrites, cells)
    swap = find_swap(shapes_in(left), shapes_in(right))
    rules = GridRules(name, left, right, measure, walls, swap)
    return DeclaredRuleset(boards.ruleset(rules), spellings)


def _require_small(source: Source, syntax: RulesetSyntax) -> None:
    size = 0
    for number, rule in enumerate(syntax.rules, 1):
        size += len(rule.before.text)
        # The first rule is left to the limit on one pattern.
        if number > MAX_RULES or (number > 1 and size > MAX_RULE_CELLS):
            limits = f"{MAX_RULES} rules, with {MAX_RULE_CELLS:,} characters of patterns"
            span = source.span(rule.place.start, rule.place.end)
            raise SourceError(f"a ruleset is limited to {limits}", span, _SIZE_FIX)


def _walls(strings: list[Cells], live: str) -> str:
    for string in strings:
        for at, cell in enumerate(string.text):
            string.require_cell(at)
            if cell in live:
                message = f"`{escaped(cell)}` cannot be a wall, because a pattern matches it"
                raise string.error(message, "Leave it out: a board may hold it already.", at)
    return "".join(sorted({cell for string in strings for cell in string.text}))


def _spellings(source: Source, pairs: Sequence[tuple[Node, Node]], cells: str) -> dict[str, str]:
    spellings: dict[str, str] = {}
    for pair in pairs:
        others, meant = (read_cells(source, string) for string in pair)
        if len(meant.text) != 1 or meant.text not in cells:
            message = f"{quoted(meant.text)} is not one cell of this ruleset"
            raise meant.error(message, f"Its cells are {listed(cells)}.")
        for at, other in enumerate(others.text):
            others.require_cell(at)
            if other in cells or other in spellings:
                message = f"`{escaped(other)}` already has a meaning in this ruleset"
                raise others.error(message, "Choose another spelling.", at)
            spellings[other] = meant.text
    return spellings


def _measure(
    source: Source, syntax: RulesetSyntax, rewrites: list[Rewrite], cells: str
) -> tuple[Pagoda, ...]:
    try:
        measure = find_measure(shapes_in(rewrites))
        if measure is None:
            raise _endless(source, syntax, rewrites, cells) or _unproved(source, syntax, rewrites)
    except TooCostly:
        message = f"play in `{syntax.name}` is not shown to end: the search reached its limit"
        error = SourceError(message, source.span(syntax.start, syntax.end), _SIZE_FIX)
        raise _endless(source, syntax, rewrites, cells) or error from None
    return measure


def _endless(
    source: Source, syntax: RulesetSyntax, rewrites: list[Rewrite], cells: str
) -> SourceError | None:
    loop = find_loop(shapes_in(rewrites), cells)
    if loop is None:
        return None
    rule = syntax.rules[_last_used(rewrites, set(loop.moves))].place
    positions = list(map(quoted, loop.boards))
    positions = positions if len(positions) < 12 else [*positions[:5], "…", *positions[-5:]]
    message = f"play in `{syntax.name}` may never end: there is a loop {' → '.join(positions)}"
    fix = f"Moves by either player count, in any order, as they do in a sum. {_ENDING_FIX}"
    return SourceError(message, source.span(rule.start, rule.end), fix)


def _last_used(rewrites: list[Rewrite], moves: set[Shape]) -> int:
    """The rule that completes a loop, reading from the top."""
    shapes = list(map(shapes_of, rewrites))
    return max(next(i for i, each in enumerate(shapes) if move in each) for move in moves)


def _unproved(source: Source, syntax: RulesetSyntax, rewrites: list[Rewrite]) -> SourceError:
    index = first_obstacle(rewrites)
    rule = syntax.rules[index].place
    is_alone = find_measure(shapes_in([rewrites[index]])) is None
    message = (
        f"play in `{syntax.name}` is not shown to end: no weighting of the cells was found that "
        f"falls with the rule `{source.quote(rule.start, rule.end)}`"
        f"{'' if is_alone else ' and also with those before it'}"
    )
    fix = f"No loop was found either, so the game may be sound. {_ENDING_FIX}"
    return SourceError(message, source.span(rule.start, rule.end), fix)
