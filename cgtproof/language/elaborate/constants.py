"""The values of constant arithmetic, for divisors and for the items of lists."""

from collections.abc import Callable

from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.dyadic import MAX_EXPONENT, Dyadic
from cgtproof.kernel.terms import KEEP_INTEGERS, Term, literal, rebuild
from cgtproof.kernel.theory import Theory

_ARITHMETIC = (*KEEP_INTEGERS, "div", "pow2", "integer")


class Constants:
    def __init__(self, body_of: Callable[[Term], Term | None]) -> None:
        """`body_of` unfolds a call with no arguments, if it can."""
        self._body_of, self._simplify = body_of, Theory(Definitions()).simplify
        self._values: dict[Term, Dyadic | None] = {}

    def value(self, term: Term) -> Dyadic | None:
        """None unless `term` is plain arithmetic, with no variable, of a reasonable size."""
        if term.op == "literal":
            return term.value
        if term not in self._values:
            self._values[term] = None  # A definition in terms of itself is no constant.
            self._values[term] = self._compute(term)
        return self._values[term]

    def _compute(self, term: Term) -> Dyadic | None:
        if term.op == "call" and not term.args:
            body = self._body_of(term)
            return None if body is None else self.value(body)
        if term.op not in _ARITHMETIC or term.free:
            return None
        values = [value for arg in term.args if (value := self.value(arg)) is not None]
        if len(values) < len(term.args) or any(map(_is_huge, values)):
            return None
        if term.op == "integer" and values[0].denominator != 1:
            return None
        if term.op == "pow2" and abs(values[0].numerator) > MAX_EXPONENT:
            return None
        return self._simplify(rebuild(term, map(literal, values))).value


def _is_huge(x: Dyadic) -> bool:
    return max(abs(x.numerator), x.denominator).bit_length() > MAX_EXPONENT
