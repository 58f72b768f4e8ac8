"""A user's definitions, and which of them are recursive."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from cgtproof.kernel.build import FALSE, ZERO, ZERO_GAME, and_
from cgtproof.kernel.errors import require
from cgtproof.kernel.records import Record
from cgtproof.kernel.terms import (
    CLAIM,
    GAME,
    TYPES,
    Term,
    element_sort,
    fits,
    make,
    substitute,
    subterms,
)


class Definition(Record, frozen=True):
    """`head = body`. The head is a call on distinct variables, which have the given types."""

    head: Term
    types: tuple[Term, ...]
    body: Term
    # Integer terms in the parameters that fall, in dictionary order, at each recursive call.
    measure: tuple[Term, ...] = ()
    # For a shape: the word that it stands for. It then needs no measure; see `shapes`.
    word: Term | None = None
    # A claim about the parameters, outside which a call is undefined.
    requires: Term | None = None

    @property
    def name(self) -> str:
        return self.head.name

    def at(self, term: Term, use: Term) -> Term:
        """`term`, with the arguments of the call `use` in place of the parameters."""
        return substitute(term, dict(zip(self.head.args, use.args, strict=True)))

    @property
    def terms(self) -> tuple[Term, ...]:
        """Those that decide what a call means."""
        return (self.body, self.requires) if self.requires else (self.body,)

    def has_types(self, use: Term) -> Term:
        """The claim that the arguments of `use` have the declared types."""
        return and_(*[make("in", a, t) for a, t in zip(use.args, self.types, strict=True)])

    def accepts(self, use: Term) -> Term:
        """The claim that they also meet the precondition."""
        typed = self.has_types(use)
        return and_(typed, self.at(self.requires, use)) if self.requires else typed


class Definitions:
    """A set of well-formed definitions that call only each other."""

    def __init__(self, definitions: Iterable[Definition] = ()) -> None:
        self._by_name: dict[str, Definition] = {}
        for definition in definitions:
            _check_shape(definition)
            require(definition.name not in self._by_name, "a name is defined twice")
            self._by_name[definition.name] = definition
        self._callees = {d.name: {use.name for use in self.calls(*d.terms)} for d in self}
        self._place = {name: at for at, name in enumerate(self._by_name)}
        last = [max([self._place[n] for n in ns], default=-1) for ns in self._callees.values()]
        self._furthest = list(accumulate(last, max))  # the last place called from each or before it
        self._reached: dict[str, set[str]] = {}
        for d in self:
            for use in self.calls(d.requires) if d.requires else ():
                require(not self.reaches(use.name, d.name), "a precondition uses its definition")

    def __iter__(self) -> Iterator[Definition]:
        return iter(self._by_name.values())

    def of(self, use: Term) -> Definition:
        """The definition that a call refers to, provided that the sorts agree."""
        require(use.name in self._by_name, "a call has no definition")
        head = self._by_name[use.name].head
        require(
            use.sort is head.sort
            and len(use.args) == len(head.args)
            and all(fits(a, p.sort) for a, p in zip(use.args, head.args, strict=True)),
            "a call does not match its definition",
        )
        return self._by_name[use.name]

    def calls(self, *terms: Term) -> list[Term]:
        """The calls within the terms, each checked against its definition."""
        return [use for use in subterms(*terms) if use.op == "call" and self.of(use)]

    def reaches(self, caller: str, callee: str) -> bool:
        """Whether a chain of one or more calls leads from one definition to the other."""
        # Calls from the callee's place or before all stop short of it. This spares long chains.
        if self._place[caller] <= (at := self._place[callee]) and self._furthest[at] < at:
            return False
        if caller not in self._reached:
            reached, pending = set[str](), [caller]
            while pending:
                new = self._callees[pending.pop()] - reached
                reached |= new
                pending.extend(new)
            self._reached[caller] = reached
        return callee in self._reached[caller]

    def is_recursive(self, use: Term) -> bool:
        """A shape always counts, so that like its word it is 0 where a count is negative."""
        return bool(self.of(use).word) or self.reaches(use.name, use.name)

    def word_of(self, use: Term) -> Term:
        """The word that a call of a shape stands for. Any other call stands for itself."""
        shape = self.of(use)
        return shape.at(shape.word, use) if shape.word else use

    def recurses(self, term: Term) -> bool:
        """Whether some call in `term` is recursive, or leads to one that is."""
        uses, names = self.calls(term), self._by_name
        return any(self.reaches(use.name, n) and self.reaches(n, n) for use in uses for n in names)

    def unfold(self, use: Term) -> Term:
        """What a call stands for.

        Recursion is known to end only where the definition accepts a call, so elsewhere a recursive
        definition is 0, or false. No well-defined statement can tell.
        """
        definition = self.of(use)
        body = definition.at(definition.body, use)
        if not self.is_recursive(use):
            return body
        default = {GAME: ZERO_GAME, CLAIM: FALSE}.get(use.sort, ZERO)
        return make("if", definition.accepts(use), body, default)


def _check_shape(definition: Definition) -> None:
    head, types = definition.head, definition.types
    require(head.op == "call", "a definition's head must be a call")
    require(
        all(arg.op == "variable" for arg in head.args) and len(head.free) == len(head.args),
        "parameters must be distinct variables",
    )
    require(
        all(t.op in TYPES for t in types)
        and [element_sort(t) for t in types] == [arg.sort for arg in head.args],
        "each parameter needs a type of its own sort",
    )
    require(fits(definition.body, head.sort), "a definition's body has the wrong sort")
    require(definition.body.free <= head.free, "a definition's body has a free variable")
    if claim := definition.requires:
        require(claim.sort is CLAIM and claim.free <= head.free, "a precondition is malformed")
