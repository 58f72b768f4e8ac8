"""A proof checker for combinatorial game theory. docs/python.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cgtproof.api.calculator import table
    from cgtproof.api.check import check, prove
    from cgtproof.api.games import Comparison, Game
    from cgtproof.api.guess import guess
    from cgtproof.api.parsing import ParseError, parse
    from cgtproof.api.verify import verify
    from cgtproof.kernel.errors import Rejected
    from cgtproof.results.certificates import Certificate
    from cgtproof.results.guesses import Guess
    from cgtproof.results.results import Result
    from cgtproof.results.tables import Table
    from cgtproof.results.verification import Verification, load_certificate

__all__ = [
    "Certificate",
    "Comparison",
    "Game",
    "Guess",
    "ParseError",
    "Rejected",
    "Result",
    "Table",
    "Verification",
    "check",
    "guess",
    "load_certificate",
    "parse",
    "prove",
    "table",
    "verify",
]

# Each is imported when first used, so that a command loads only what it needs.
_HOMES = {
    "Certificate": "results.certificates",
    "Comparison": "api.games",
    "Game": "api.games",
    "Guess": "results.guesses",
    "ParseError": "api.parsing",
    "Rejected": "kernel.errors",
    "Result": "results.results",
    "Table": "results.tables",
    "Verification": "results.verification",
    "check": "api.check",
    "guess": "api.guess",
    "load_certificate": "results.verification",
    "parse": "api.parsing",
    "prove": "api.check",
    "table": "api.calculator",
    "verify": "api.verify",
}

if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
