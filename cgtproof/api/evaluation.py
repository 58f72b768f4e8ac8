"""The value of an expression that has been read, once it is known to have one."""

from typing import Any

from cgtproof.engine import Calculator, Point, Value, at
from cgtproof.kernel.build import TRUE
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.obligations import in_range
from cgtproof.kernel.terms import DOMAIN, Term, make
from cgtproof.kernel.theory import Theory
from cgtproof.language import Expression, SourceError, show
from cgtproof.prover import IllDefined, check_defined
from cgtproof.prover.context import as_literal


class Calculation:
    """Raises `IllDefined` or `Undecided`: for a definition at once, and for a point in `value`."""

    def __init__(self, expression: Expression, timeout: float) -> None:
        self._expression, self._timeout = expression, timeout
        if expression.definitions:
            check_defined(expression.definitions, None, timeout)
        definitions = Definitions(expression.definitions)
        self._calculator = Calculator(Theory(definitions))
        settled = set(in_range(definitions, TRUE))
        self._needs = [o.claim for o in in_range(definitions, expression.term) if o not in settled]

    def value(self, point: Point) -> Value:
        if self._expression.term.sort is DOMAIN:
            return show(make("list", *map(as_literal, self.members(point))), True)
        value: Value = self._calculator.value(self._defined_at(point))
        return value

    def members(self, point: Point | None = None) -> list[Any]:
        """Of a domain: numbers, or games as terms."""
        return list(self._calculator.elements(self._defined_at(point or {}), {}))

    def _defined_at(self, point: Point) -> Term:
        term = at(self._expression.term, point)
        if not all(self._is_met(at(need, point)) for need in self._needs):
            check_defined(self._expression.definitions, term, self._timeout)
        return term

    def _is_met(self, need: Term) -> bool:
        """Most needs can simply be calculated, which is far cheaper than asking the prover."""
        try:
            return not need.free and bool(self._calculator.value(need))
        except Rejected:
            return False


def located(error: Exception, expression: Expression) -> SourceError:
    """The error at the part of the text that it is about, or else at the whole."""
    span = expression.spans.get(error.term) if isinstance(error, IllDefined) else None
    return SourceError(str(error), span or expression.spans[expression.term])
