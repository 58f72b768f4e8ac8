"""A proof checker for combinatorial game theory. docs/python.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cgtproof.api.certificates import Certificate
    from cgtproof.api.checking import check, prove
    from cgtproof.api.examining import verify
    from cgtproof.api.games import Comparison, Game
    from cgtproof.api.parsing import ParseError, parse
    from cgtproof.api.results import Result
    from cgtproof.api.verifying import Verification, load_certificate
    from cgtproof.kernel.errors import Rejected

__all__ = [
    "Certificate",
    "Comparison",
    "Game",
    "ParseError",
    "Rejected",
    "Result",
    "Verification",
    "check",
    "load_certificate",
    "parse",
    "prove",
    "verify",
]

# Each is imported when first used, so that a command loads only what it needs.
_HOMES = {
    "Certificate": "api.certificates",
    "Comparison": "api.games",
    "Game": "api.games",
    "ParseError": "api.parsing",
    "Rejected": "kernel.errors",
    "Result": "api.results",
    "Verification": "api.verifying",
    "check": "api.checking",
    "load_certificate": "api.verifying",
    "parse": "api.parsing",
    "prove": "api.checking",
    "verify": "api.examining",
}

if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
