"""Recognising the terms that have a notation of their own."""

from itertools import pairwise

from cgtproof.kernel.build import ONE, STAR, UP, ZERO_GAME
from cgtproof.kernel.terms import GAME, INT, RELATIONS, Term, listed
from cgtproof.language import sugar
from cgtproof.language.operators import AGGREGATES, OUTCOMES

ARROWS = {
    sugar.arrows(count): text
    for count, text in {1: "↑", 2: "⇑", 3: "↑↑↑", -1: "↓", -2: "⇓", -3: "↓↓↓"}.items()
}
_CHAINS = ({"<", "<="}, {">", ">="}, {"="})


def bare(game: Term) -> Term:
    """The number, if `game` is one; as it is written, without `num`."""
    return game.args[0] if game.op == "num" else game


def reads_as_number(game: Term) -> bool:
    """Whether a game, when printed, is read back as a number."""
    if game.op == "if":
        return reads_as_number(game.args[1]) and reads_as_number(game.args[2])
    if game.op == "item":
        return all(map(reads_as_number, game.args[1].args))
    return game.op == "num" or (game.op == "negative" and reads_as_number(game.args[0]))


def is_whole_aggregate(term: Term) -> bool:
    """Whether a rounding only marks the least, the greatest or the sum of integers as one."""
    inner, divisor = term.args
    is_rounded = term.op == "div" and divisor is ONE and inner.op in AGGREGATES
    return is_rounded and all(listed(o).args[0].sort is INT for o in inner.args[0].args)


def is_plainly_game(game: Term) -> bool:
    """Whether a game reads back as one, whatever sorts its calls are found to have."""
    if game.op in ("if", "sum", "negative", "times"):
        return any(arg.sort is GAME and is_plainly_game(arg) for arg in game.args)
    return game.op not in ("num", "call", "item", "total")


def is_written_together(total: Term, is_value: bool) -> bool:
    """Whether a sum is one like `½↑*` or `x*`.

    `2↑`, `3*2` and `4·↑*` look like products, and so are kept for values, which books write so.
    """
    left, right = total.args
    number = left.args[0] if left.op == "num" and left is not ZERO_GAME else None
    if right in ARROWS:
        is_literal = number is not None and number.op == "literal"
        return is_literal and (is_value or left.args[0].sort is not INT)
    if not (right is STAR or (is_value and right.op == "nim")):
        return False
    if left.op == "sum" and left not in ARROWS:
        return left.args[1] in ARROWS and is_written_together(left, is_value)
    if left.op == "times":
        return is_value and left.args[1] in ARROWS
    return left in ARROWS or (number is not None and number.op in ("literal", "variable"))


def switch_options(form: Term) -> list[Term]:
    """G and H, if `form` is ±(G, H)."""
    left, right = (side.args for side in form.args)
    if len(left) != len(right) or any(o.sort is not GAME or o is ZERO_GAME for o in left):
        return []
    options = [bare(option) for option in left]
    is_negative = any(option.op == "literal" and option.value < 0 for option in options)
    return options if not is_negative and sugar.switch(options) is form else []


def tiny_or_miny(form: Term) -> tuple[str, Term] | None:
    sides = _only_options(form)
    if sides and sides[0] is ZERO_GAME and (inner := _only_options(sides[1])):
        threat = sugar.unsigned(bare(inner[1]))
        if threat and sugar.tiny(threat) is form:
            return "tiny", threat
    if sides and sides[1] is ZERO_GAME and (inner := _only_options(sides[0])):
        threat = bare(inner[0])
        is_simple = threat.op in ("variable", "call") or sugar.is_number(threat)
        if (
            is_simple
            and (threat.op != "literal" or threat.value > 0)
            and sugar.miny(threat) is form
        ):
            return "miny", threat
    return None


def _only_options(game: Term) -> list[Term]:
    if game.op != "form" or game is UP or any(len(side.args) != 1 for side in game.args):
        return []
    options = [side.args[0] for side in game.args]
    return options if all(option.sort is GAME for option in options) else []


def is_chain(conjunction: Term) -> bool:
    """Whether the links run one way, and each starts where the last ended."""
    links = conjunction.args
    ops = {link.op for link in links}
    if len(links) < 2 or not ops <= set(RELATIONS) or not any(ops <= way for way in _CHAINS):
        return False
    middles = [(bare(a.args[1]), bare(b.args[0])) for a, b in pairwise(links)]
    # `a = 0 and 0 = b` is seldom meant as a chain.
    return all(
        end is start and end.op not in OUTCOMES and (end.op != "literal" or "=" not in ops)
        for end, start in middles
    )


def outcome_classes(disjunction: Term) -> list[str]:
    """L and P, if `disjunction` is `outcome(G) in {L, P}`."""
    cases = disjunction.args
    if len(cases) < 2 or any(case.op != "=" or case.args[1].op not in OUTCOMES for case in cases):
        return []
    subjects = {case.args[0] for case in cases}
    is_one_game = len(subjects) == 1 and subjects.pop().op == "outcome"
    return [case.args[1].op for case in cases] if is_one_game else []
