"""The engine's values in words and as trees, for `eval`, `table` and notebooks."""

from collections.abc import Callable, Mapping

from cgtproof.engine import CanonicalGame, Value, as_term, nus
from cgtproof.engine.infinitesimals import atomic_weight, is_all_small
from cgtproof.engine.temperature import thermograph
from cgtproof.explain import trees
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.terms import literal
from cgtproof.language import show

OUTCOMES = {
    "L": "Left wins, whoever starts",
    "R": "Right wins, whoever starts",
    "N": "whoever moves first wins",
    "P": "whoever moves first loses",
}


def written(value: Value) -> str:
    if isinstance(value, CanonicalGame):
        return show(as_term(value), is_value=True)
    if isinstance(value, bool):
        return "true" if value else "false"
    return value if isinstance(value, str) else show(literal(value))


def options(game: CanonicalGame, player: int) -> list[CanonicalGame]:
    """A player's canonical options, in an order that depends on the value alone."""
    side = game.options[player]
    return sorted(side, key=lambda g: g.nus or ()) if game.nus else sorted(side, key=as_term)


def abridged(game: CanonicalGame, room: int = 200) -> str:
    """`written`, but with `…` for parts of a form that has more than `room` positions."""
    if _fits(game, room):
        return written(game)
    share = room // (4 * (len(game.left) + len(game.right)))
    sides = [
        ", ".join(abridged(option, share) for option in options(game, player)) if share else "…"
        for player in (LEFT, RIGHT)
    ]
    return f"{{{sides[0]} | {sides[1]}}}"


def _fits(game: CanonicalGame, room: int) -> bool:
    """The count stops early, since a form can be exponentially longer than the engine's copy."""
    pending = [game]
    while pending and room > 0:
        room -= 1
        if not (part := pending.pop()).nus:
            pending += [*part.left, *part.right]
    return not pending


def tree(game: CanonicalGame) -> trees.Tree:
    """The top of the canonical form's tree. As in books, play in other games stops at numbers."""

    def sides(part: CanonicalGame) -> tuple[list[CanonicalGame], list[CanonicalGame]] | None:
        if part.number is not None and game.number is None:
            return [], []
        if part.nus and part.nus[1] == 0 and part.nus[2] > trees.MOST_NODES:
            return None
        return options(part, LEFT), options(part, RIGHT)

    return trees.grow(game, abridged, sides)


def summary(value: Value, write: Callable[[CanonicalGame], str] = written) -> dict[str, str]:
    """The value; and for a game or a number, its outcome and stops."""
    if isinstance(value, bool | str):
        return {"value": written(value)}
    game = value if isinstance(value, CanonicalGame) else nus(value)
    return {
        "value": write(game),
        "outcome": game.outcome,
        "left_stop": written(game.left_stop),
        "right_stop": written(game.right_stop),
    }


def measures(value: Value, write: Callable[[CanonicalGame], str] = written) -> dict[str, str]:
    """The temperature and mean of a hot game, or the atomic weight of an all-small one."""
    if not isinstance(value, CanonicalGame) or value.number is not None:
        return {}
    if value.left_stop > value.right_stop:
        graph = thermograph(value)
        return {"temperature": written(graph.temperature), "mean": written(graph.mean)}
    return {"atomic_weight": write(atomic_weight(value))} if is_all_small(value) else {}


def summary_lines(known: Mapping[str, str]) -> list[str]:
    lines = [f"value    {known['value']}"]
    if "outcome" in known:
        lines.append(f"outcome  {known['outcome']}: {OUTCOMES[known['outcome']]}")
        lines.append(f"stops    left {known['left_stop']}, right {known['right_stop']}")
    if "temperature" in known:
        lines.append(f"hot      temperature {known['temperature']}, mean {known['mean']}")
    if "atomic_weight" in known:
        lines.append(f"small    atomic weight {known['atomic_weight']}")
    return lines
