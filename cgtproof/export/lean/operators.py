"""How each of the kernel's operators is written in Lean, and what its value is worked out from."""

from typing import NamedTuple

from cgtproof.export.lean.errors import Unexportable
from cgtproof.kernel.terms import BINDERS, TYPES
from cgtproof.language.operators import AGGREGATES, OUTCOMES


class LeanOperator(NamedTuple):
    """One with neither a function nor a symbol has a case of its own in the printer."""

    function: str = ""  # which is applied to the arguments
    symbol: str = ""  # which stands between them
    precedences: tuple[int, int, int] = (50, 51, 51)  # the symbol's, and its operands'
    computable: bool = False  # whether Lean's kernel computes its value
    rule: str = ""  # or else the kernel's rule that gives its value
    # The operators that may be computed to finish that proof, so that no two rest on each other.
    rests_on: tuple[str, ...] | None = None  # None for any


_OWN_SYNTAX = (
    *("literal", "variable", "call", "ruleset", "board", *BINDERS, *TYPES, "list", "side", "when"),
    *("neg", "negative", "times", "div", "mod", "integer", "not", "and", "or", "if", "in"),
)
_SAME_NAME = (
    *("abs", "min", "max", "simplest", "num", "nim", "form", "canonical", "rectangle", "outcome"),
    *("range", "left", "right", "day", "quotient", "remainder", "item", "word", *AGGREGATES),
)
_RELATIONS = {"!=": "≠", "<=": "≤", "<": "<", ">=": "≥", ">": ">", "||": "∥", "<|": "⧏", "|>": "⧐"}

OPERATORS: dict[str, LeanOperator] = {
    **dict.fromkeys(_OWN_SYNTAX, LeanOperator()),
    **{op: LeanOperator(op) for op in _SAME_NAME},
    **{op: LeanOperator(op, computable=True) for op in ("pow2", "step")},
    **{op: LeanOperator(f"Outcome.{op}") for op in OUTCOMES},
    **{op: LeanOperator(symbol=symbol) for op, symbol in _RELATIONS.items()},
    **dict.fromkeys(("=", "==="), LeanOperator(symbol="≈")),  # but `=` for numbers and for forms
    **dict.fromkeys(("add", "sum"), LeanOperator(symbol="+", precedences=(65, 65, 66))),
    "mul": LeanOperator(symbol="*", precedences=(70, 70, 71)),
    "->": LeanOperator(symbol="→", precedences=(25, 26, 25)),
    "<->": LeanOperator(symbol="↔", precedences=(20, 21, 21)),
    "ordinal_sum": LeanOperator("ordinalSum"),
    "has_canonical_form": LeanOperator("HasCanonicalForm"),
    "all_small": LeanOperator("AllSmall"),
    "LS": LeanOperator("LS", rule="left_stop", rests_on=("<=",)),
    "RS": LeanOperator("RS", rule="right_stop", rests_on=("<=",)),
    "is_number": LeanOperator("IsNumber", rule="number", rests_on=("<=", "LS")),
    "infinitesimal": LeanOperator("Infinitesimal", rule="infinitesimal", rests_on=("LS", "RS")),
    "birthday": LeanOperator("birthday", rule="born_first", rests_on=("formal_birthday",)),
    "formal_birthday": LeanOperator("formalBirthday", rests_on=("formal_birthday",)),
    "left_wins_first": LeanOperator("WinsFirst .left", rule="outcome", rests_on=("<=",)),
    "left_wins_second": LeanOperator("WinsSecond .left", rule="outcome", rests_on=("<=",)),
    "right_wins_first": LeanOperator("WinsFirst .right", rule="outcome", rests_on=("<=",)),
    "right_wins_second": LeanOperator("WinsSecond .right", rule="outcome", rests_on=("<=",)),
}


def lean_operator(op: str) -> LeanOperator:
    if op not in OPERATORS:
        raise Unexportable(f"it uses `{op}`, which the export does not know")
    return OPERATORS[op]
