"""The engine's values in words, for `eval` and `table`."""

from collections.abc import Mapping, Sequence

from cgtproof.engine import Game, Value, as_term, nus
from cgtproof.kernel.terms import literal
from cgtproof.language import show

OUTCOMES = {
    "L": "Left wins, whoever starts",
    "R": "Right wins, whoever starts",
    "N": "whoever moves first wins",
    "P": "whoever moves first loses",
}


def written(value: Value) -> str:
    if isinstance(value, Game):
        return show(as_term(value))
    if isinstance(value, bool):
        return "true" if value else "false"
    return value if isinstance(value, str) else show(literal(value))


def summary(value: Value) -> dict[str, str]:
    """The value; and for a game or a number, its outcome and stops."""
    if isinstance(value, bool | str):
        return {"value": written(value)}
    game = value if isinstance(value, Game) else nus(value)
    return {
        "value": written(game),
        "outcome": game.outcome,
        "left_stop": written(game.left_stop),
        "right_stop": written(game.right_stop),
    }


def summary_lines(known: Mapping[str, str]) -> list[str]:
    lines = [f"value    {known['value']}"]
    if "outcome" in known:
        lines.append(f"outcome  {known['outcome']}: {OUTCOMES[known['outcome']]}")
        lines.append(f"stops    left {known['left_stop']}, right {known['right_stop']}")
    return lines


def table_lines(rows: Sequence[tuple[Mapping[str, int], Mapping[str, str], str]]) -> list[str]:
    """Each row has a point, its summary, and what to say if it has none.

    The value comes last and is never wrapped, so that it can be pasted back.
    """
    outcomes = any("outcome" in known for _, known, _ in rows)
    grid = [[*rows[0][0], *["outcome"] * outcomes, "value"]]
    for point, known, excuse in rows:
        outcome = [known.get("outcome", "")] * outcomes
        grid.append([*map(str, point.values()), *outcome, known.get("value", excuse)])
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    return ["  ".join([*map(str.rjust, cells[:-1], widths), cells[-1]]) for cells in grid]
