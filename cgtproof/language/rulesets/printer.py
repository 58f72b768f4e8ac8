"""A kernel's ruleset as a declaration. Its measure and its swap are found again on reading."""

from cgtproof.kernel.boards import interpreter
from cgtproof.kernel.rewrites import Rewrite
from cgtproof.kernel.terms import Term
from cgtproof.language.rulesets.cells import quoted
from cgtproof.language.rulesets.rewrites import like_operators


def declaration(term: Term, name: str) -> str:
    rules, live = interpreter(term).rules, interpreter(term).live
    sides = {"left ": rules.left, "right": rules.right}
    if rules.left == rules.right:
        sides = {"either": rules.left}
    lines = [
        f"{word} " + f",\n   {' ' * len(word)}".join(map(_rule, side))
        for word, side in sides.items()
        if side
    ]
    walls = "".join(cell for cell in rules.walls if cell not in live)
    if walls or not lines:
        lines.append(f"walls {quoted(walls)}")
    return "\n  ".join([f"ruleset {name}:", *lines])


def _rule(rewrite: Rewrite) -> str:
    marked = set(like_operators(rewrite.before))
    pattern = (
        "edge " * rewrite.edges[0] + quoted(rewrite.before, marked) + " edge" * rewrite.edges[1]
    )
    ways = "" if rewrite.ways == "one" else f" {rewrite.ways} ways"
    return f"{pattern} -> {quoted(rewrite.after)}{ways}"
