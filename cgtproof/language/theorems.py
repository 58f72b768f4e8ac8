"""What reading a text gives."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.terms import Term
from cgtproof.language.errors import SourceError, Span
from cgtproof.language.parse.syntax import StepKind
from cgtproof.language.traversal import dependencies_first


class Citation(Struct, frozen=True):
    """A lemma after `using`, with values for the first few of its leading variables."""

    theorem: "Theorem"
    args: tuple[Term, ...] = ()


class ProofStep(Struct, frozen=True):
    """A step of a proof block. An `obtain` has an `exists` claim, whose variables are `names`.

    A `suppose` or a `case` holds until its `hence`.
    """

    kind: StepKind
    term: Term
    names: tuple[Term, ...]
    using: tuple[Citation, ...]
    span: Span
    is_least: bool = False  # if so, the claim ends by saying that no smaller value would do


class Theorem(Struct, frozen=True, eq=False):
    """A closed claim and its hints, with the definitions that they reach, callees first.

    `spans` has the place where each subterm of these was first written, and maps each
    definition's head to its `def`. Equal terms are one object, so a head that the statement
    itself contains, such as `heap(n)`, maps to that use.
    """

    name: str
    title: str
    span: Span
    statement: Term
    definitions: tuple[Definition, ...]
    spans: dict[Term, Span]
    by_play: bool = False
    induction: tuple[str, ...] = ()
    using: tuple[Citation, ...] = ()
    by_definition: bool = False  # no derived rule of the kernel may be used
    proof: tuple[ProofStep, ...] = ()
    serves: tuple[str, ...] = ()  # the topics of goals to which it brings its own topics
    known: tuple["Theorem", ...] = ()  # what the prover may use unasked
    library: str = ""  # the shipped library that it was imported from
    readings: tuple[str, ...] = ()  # lines that say how text was read, where that is in doubt

    @property
    def citations(self) -> tuple[Citation, ...]:
        """Those of the theorem itself, then those of its steps."""
        return (*self.using, *[citation for step in self.proof for citation in step.using])

    # Lemmas are left out of these three, which would otherwise follow every path through them.

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Theorem) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash((self.name, self.span, self.statement))

    def __repr__(self) -> str:
        return f"Theorem({self.name!r}, {self.statement!r})"

    def _identity(self) -> tuple[object, ...]:
        return self.name, self.span, self.statement, self.definitions


class DefinitionEntry(Struct, frozen=True):
    """A definition, the places of its terms, and the names of those that it calls."""

    definition: Definition
    spans: dict[Term, Span]
    callees: tuple[str, ...]


class Def(Struct, frozen=True):
    """A `def`. One with lists has a root for each copy that is called.

    A file's defs share one table, since to list all that each reaches would take quadratic room.
    """

    name: str
    span: Span
    roots: tuple[str, ...]
    table: Mapping[str, DefinitionEntry]

    @property
    def definitions(self) -> tuple[Definition, ...]:
        """All that the roots reach, callees first."""
        return tuple(entry.definition for entry in self._reached())

    @property
    def spans(self) -> dict[Term, Span]:
        """As for a theorem."""
        reached = list(self._reached())
        spans = {term: span for entry in reached for term, span in entry.spans.items()}
        spans |= {each.definition.head: each.spans[each.definition.head] for each in reached}
        for root in self.roots:
            spans |= self.table[root].spans
        return spans

    def _reached(self) -> Iterator[DefinitionEntry]:
        names = dependencies_first(self.roots, lambda name: self.table[name].callees, key=str)
        return (self.table[name] for name in names)

    def __repr__(self) -> str:
        return f"Def({self.name!r})"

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
    readings: tuple[str, ...] = ()  # as for a theorem
