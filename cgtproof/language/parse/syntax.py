"""Tokens and the syntax tree: what was written, before names and sorts are known."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from cgtproof.language.errors import SourceError

StepKind = Literal["have", "obtain", "consider", "suppose", "case", "hence"]
Ways = Literal["one", "both", "all"]

CLAIM_KINDS = ("chain", "in", "has", "not", "and", "or", "->", "<->", "forall", "exists")


class Token(Struct, gc=False):
    """A symbol or keyword is its own `kind`, in one spelling.

    The other kinds are name, number, fraction (text `p/q`), arrow (text of single arrows),
    class (an outcome's letter), string, and error (text: the message, a line end, the fix).
    """

    kind: str
    text: str
    start: int
    end: int
    spaced: bool  # whether space comes before it


class Node(Struct, frozen=True):
    """One construct, between two offsets in its source.

    kind                  args; text or value
    number                the value, which may not be dyadic
    name, class, string   the text
    call                  the arguments; the function's name
    word                  strings, words and `repeat`s, each of which has a word and its count
    arrows                the value counts ups, less downs; for ↑² and ↑^[2], the exponent too
    subscripted           the name after a sign, as in `+_y`; the text is the sign
    aggregate             some of kind `option`; the text is min, max, mex, sum or count
    index                 a list, and the place in it
    let                   some of kind `bind`, which have a value for a domain; then the body
    star                  the index, if written
    trail                 a value, and the arrows or star written after it
    sum                   the summands; the text has the sign of each
    · / // mod range ⊕    two operands
    neg power not group   one operand
    ± tuple list set      the items
    form                  two of kind `side`, whose args are of kind `option`
    option                a value, then clauses of kind `when` (one claim) or `bind`
    bind                  a domain, then the names that range over it
    type                  the text is nat, int, number, game or list
    forall exists         some of kind `bind`, then the claim
    chain                 operands, with one of kind `relation` between each two
    relation              the text, which for confused is `||` only if typed as two bars
    and or -> <-> in has  the operands
    if                    a condition, then one or two branches
    """

    kind: str
    args: tuple["Node", ...]
    start: int
    end: int
    text: str = ""
    value: int | Fraction = 0

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, in the order written."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(reversed(node.args))


def unbracketed(node: Node) -> Node:
    while node.kind == "group":
        node = node.args[0]
    return node


def scoped(root: Node, variables: Iterable[str] = ()) -> Iterator[tuple[Node, frozenset[str]]]:
    """Each node but the names that a `bind` declares, with the variables in scope there.

    A leading guard may name the variables after it, so it counts as lying within their scope.
    """
    stack = [(root, frozenset(variables))]
    while stack:
        node, bound = stack.pop()
        yield node, bound
        parts = node.args[:1] if node.kind == "bind" else node.args
        if node.kind == "option":
            first = 2 if parts[1:] and parts[1].kind == "when" else 1
            parts = (*parts[first:], *parts[:first])
        inner = []
        for part in parts:
            inner.append((part, bound))
            if part.kind == "bind":
                bound = bound.union(bound_by([part]))
        stack += reversed(inner)


def free_names(root: Node) -> list[Node]:
    return [node for node, bound in scoped(root) if node.kind == "name" and node.text not in bound]


def bound_by(clauses: Iterable[Node]) -> list[str]:
    return [name.text for clause in clauses if clause.kind == "bind" for name in clause.args[1:]]


class Declaration(Struct, frozen=True):
    """`start` is the offset of the keyword, and `end` that of the end of the name."""

    name: str
    start: int
    end: int


class ImportSyntax(Declaration, frozen=True):
    from_library: bool


class DefSyntax(Declaration, frozen=True):
    parameters: tuple[tuple[Node, str], ...]  # each name with its type
    result: str  # the declared type of the result, if any
    body: Node
    requires: Node | None
    decreasing: tuple[Node, ...]

    @property
    def parts(self) -> list[Node]:
        return [node for node in (self.body, self.requires, *self.decreasing) if node]


class RuleSyntax(Struct, frozen=True):
    players: tuple[int, ...]  # 0 is Left
    before: Node
    after: Node
    edges: tuple[bool, bool]
    ways: Ways
    place: Node


class RulesetSyntax(Declaration, frozen=True):
    rules: tuple[RuleSyntax, ...]
    walls: tuple[Node, ...]
    spellings: tuple[tuple[Node, Node], ...]  # other spellings, and the cell that they mean


class CitationSyntax(Struct, frozen=True):
    name: Node
    args: tuple[Node, ...]


class StepSyntax(Struct, frozen=True):
    kind: StepKind
    term: Node | None  # for `obtain`, of kind `exists`; None for the theorem's conclusion
    using: tuple[CitationSyntax, ...]
    place: Node
    is_least: bool = False  # for `obtain`


class Hints(Struct, frozen=True):
    by_play: bool
    by_definition: bool
    induction: tuple[Node, ...]
    using: tuple[CitationSyntax, ...]
    proof: tuple[StepSyntax, ...]
    serves: tuple[Node, ...]  # the functions after `for goals with`

    def terms(self) -> list[Node]:
        citations = [*self.using, *[each for step in self.proof for each in step.using]]
        return [*[s.term for s in self.proof if s.term], *[a for c in citations for a in c.args]]

    def cited(self) -> list[Node]:
        """Every name after a `using`."""
        in_steps = [citation for step in self.proof for citation in step.using]
        return [citation.name for citation in (*self.using, *in_steps)]


class TheoremSyntax(Declaration, frozen=True):
    title: str
    claim: Node
    hints: Hints


class Malformed(Declaration, frozen=True):
    """A declaration that could not be parsed. It keeps its name, so that uses can say so."""

    keyword: str
    error: SourceError
