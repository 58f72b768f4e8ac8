"""What the parser, the printer, the prover and the views know of each of the kernel's operators.

The kernel's table has their signatures and meanings. Sets of operators are derived from these two.
"""

from typing import Literal, NamedTuple

from cgtproof.kernel.build import MINUS_ONE, ONE, STAR, ZERO_GAME, num
from cgtproof.kernel.terms import BINDERS, GAME, INT, NUMBER, RELATIONS, SIGNATURES, TYPES


class Builtin(NamedTuple):
    # For one that is called by its name. A user's own definition takes over a spare name, so a
    # new name is spare: reserving it would break the files that use it.
    word: Literal["reserved", "spare", ""] = ""
    topic: str = ""  # a lemma is offered to the goals on its topics
    rule: str = ""  # the kernel's rule that defines it
    sees_form: bool = False  # whether equal games may give it different results
    needs_lemmas: bool = False  # whether strategies, which keep only values, cannot decide it
    undefined: str = ""  # what to say of a use outside its domain


OUTCOMES = ("L", "R", "N", "P")
A_GAME_IN = {"L": num(ONE), "R": num(MINUS_ONE), "N": STAR, "P": ZERO_GAME}
STOPS = ("LS", "RS")  # by player
WINS = ("left_wins_first", "left_wins_second", "right_wins_first", "right_wins_second")
# The operators on what is listed as in braces, and how each is written: `max(k for k in 1..n)`.
AGGREGATES = {"minimum": "min", "maximum": "max", "mex": "mex", "summation": "sum", "total": "sum"}

_NOTATION = (
    *("literal", "variable", "ruleset", "board", *RELATIONS, *BINDERS, *TYPES, *OUTCOMES),
    *("add", "neg", "mul", "div", "mod", "pow2", "num", "sum", "negative", "times"),
    *("side", "when", "range", "not", "and", "or", "->", "<->", "if"),
)

BUILTINS: dict[str, Builtin] = {
    **dict.fromkeys(_NOTATION, Builtin()),
    **dict.fromkeys(("call", "list", "in"), Builtin(sees_form=True)),
    "===": Builtin(sees_form=True, needs_lemmas=True),
    "form": Builtin(topic="form"),
    "has_canonical_form": Builtin(topic="has_canonical_form", sees_form=True),
    "nim": Builtin(topic="nim", undefined="a nimber needs an integer that is not negative"),
    "rectangle": Builtin(undefined="a board cannot have a negative number of rows or columns"),
    "word": Builtin(undefined="a word cannot be repeated a negative number of times"),
    **dict.fromkeys(("quotient", "remainder"), Builtin(undefined="a divisor must be positive")),
    "item": Builtin(sees_form=True, undefined="an index counts from 0, and must be in the list"),
    **dict.fromkeys(AGGREGATES, Builtin()),
    **dict.fromkeys(("abs", "min", "max", "outcome"), Builtin("reserved")),
    "integer": Builtin("spare", undefined="an integer is needed here"),
    "step": Builtin("spare", "step"),
    "simplest": Builtin("reserved", "simplest", undefined="simplest(a, b) needs a < b"),
    **dict.fromkeys(STOPS, Builtin("reserved", "stops", "stops")),
    **dict.fromkeys(WINS, Builtin("reserved", "outcomes")),
    "birthday": Builtin("reserved", "birthdays", needs_lemmas=True),
    "formal_birthday": Builtin("spare", "birthdays", "born_after", True, needs_lemmas=True),
    "canonical": Builtin("reserved", "birthdays", needs_lemmas=True),
    "ordinal_sum": Builtin("reserved", "ordinal_sum", sees_form=True, needs_lemmas=True),
    "infinitesimal": Builtin("reserved", "infinitesimal", "below_numbers"),
    "all_small": Builtin("reserved", "all_small", "small_options", sees_form=True),
    "is_number": Builtin("reserved", "is_number", "equals_number"),
    **dict.fromkeys(("left", "right"), Builtin("reserved", sees_form=True)),
    "day": Builtin("reserved", undefined="day(n) needs n from 0 to 3"),
}

# The functions that give a number for a game.
QUANTITIES = tuple(op for op, sorts in SIGNATURES.items() if sorts in ((GAME, NUMBER), (GAME, INT)))
