"""What reading a text gives."""

from msgspec import Struct

from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.terms import Term
from cgtproof.language.errors import SourceError, Span


class Theorem(Struct, frozen=True):
    """A closed claim, with the definitions that it reaches, callees first, and its hints.

    `spans` has the place where each subterm of the statement and of the definitions was first
    written, and maps each definition's head to its `def`. Equal terms are one object, so a head
    that the statement itself contains, such as `heap(n)`, maps to that use.
    """

    name: str
    title: str
    span: Span
    statement: Term
    definitions: tuple[Definition, ...]
    spans: dict[Term, Span]
    by_play: bool = False
    induction: tuple[str, ...] = ()
    using: tuple["Theorem", ...] = ()

    def __hash__(self) -> int:
        return hash((self.name, self.span, self.statement))


class Def(Struct, frozen=True):
    """A `def`, with all that it reaches. One with lists stands for the copies that are called."""

    name: str
    span: Span
    definitions: tuple[Definition, ...]
    spans: dict[Term, Span]

    def __hash__(self) -> int:
        return hash((self.name, self.span))


class Fault(Struct, frozen=True):
    """A declaration that cannot be read. An import is named by its path."""

    name: str
    error: SourceError


class Expression(Struct, frozen=True):
    """A number, a game, an outcome or a claim, with the definitions that it reaches."""

    term: Term
    definitions: tuple[Definition, ...]
    spans: dict[Term, Span]
