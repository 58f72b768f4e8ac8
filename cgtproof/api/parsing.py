"""`parse`: from text to a game."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import cast

from cgtproof import engine
from cgtproof.api.evaluation import Calculation, located
from cgtproof.api.games import Game, wrap
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.errors import LimitReached, Rejected
from cgtproof.kernel.terms import CLAIM, OUTCOME
from cgtproof.language import Expression, SourceError, read_expression
from cgtproof.prover import IllDefined, Undecided
from cgtproof.runtime.interrupt import calculate
from cgtproof.runtime.options import valid_timeout
from cgtproof.store.discovery import AnyPath, as_paths

_NOT_GAMES = {
    CLAIM: ("this is a claim, not a game", "`prove` decides claims."),
    OUTCOME: ("this is an outcome, not a game", "A `Game` has an `outcome`."),
}


class ParseError(ValueError):
    """Text that names no game. `str` gives the message with its line and a caret."""

    def __init__(self, report: str, message: str, file: str, line: int, column: int) -> None:
        super().__init__(report, message, file, line, column)
        self.message, self.file, self.line, self.column = message, file, line, column

    def __str__(self) -> str:
        return str(self.args[0])


def as_parse_error(error: SourceError) -> ParseError:
    span = error.span
    return ParseError(error.render(), error.message, span.file, span.line, span.column)


def parse(
    text: str, *, imports: AnyPath | Iterable[AnyPath] = (), timeout: float | None = 30.0
) -> Game:
    """The value of a game or a number, which may use the files or libraries in `imports`.

    Raises `ParseError` if the text is at fault, and `TimeoutError` after `timeout` seconds.
    """
    if not isinstance(text, str):
        raise TypeError(f"parse takes a string, such as '{{0 | 1}}', not {type(text).__name__}")
    paths, timeout = as_paths(imports), valid_timeout(timeout)
    try:
        return calculate(lambda: _parsed(text, paths, timeout))
    except SourceError as error:
        raise as_parse_error(error) from None
    except engine.OutOfTime:
        raise TimeoutError(f"no value was found in {timeout:g} s; timeout= allows longer") from None


def _parsed(text: str, imports: Sequence[Path], timeout: float) -> Game:
    expression = read_expression(text, imports)
    if expression.term.sort in _NOT_GAMES:
        message, fix = _NOT_GAMES[expression.term.sort]
        raise SourceError(message, expression.spans[expression.term], fix)
    with engine.deadline(timeout):
        return wrap(_value(expression, timeout))


def _value(expression: Expression, timeout: float) -> engine.CanonicalGame:
    try:
        value = Calculation(expression, timeout).value({})
    except LimitReached:
        raise
    except (IllDefined, Undecided, Rejected) as error:
        engine.spend(0)  # the text is not to blame if time ran out
        raise located(error, expression) from None
    return value if isinstance(value, engine.CanonicalGame) else engine.nus(cast(Dyadic, value))
