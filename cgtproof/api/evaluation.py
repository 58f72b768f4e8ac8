"""The value of an expression that has been read, once it is known to have one."""

from collections.abc import Mapping

from cgtproof.engine import Calculator, Value, at
from cgtproof.kernel.build import TRUE
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.obligations import in_range
from cgtproof.kernel.terms import DOMAIN, INT, Term, make, variable
from cgtproof.kernel.theory import Theory
from cgtproof.language import Expression, SourceError, show
from cgtproof.prover import IllDefined, check_defined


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

    def value(self, point: Mapping[str, int]) -> Value:
        given = {variable(name, INT): n for name, n in point.items()}
        term = at(self._expression.term, given)
        if not all(self._is_met(at(need, given)) for need in self._needs):
            check_defined(self._expression.definitions, term, self._timeout)
        if term.sort is DOMAIN:
            return show(make("list", *self._calculator.theory.evaluator.elements(term)), True)
        value: Value = self._calculator.value(term)
        return value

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
