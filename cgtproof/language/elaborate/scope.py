"""What the elaborator knows while it reads one declaration: names, and where terms came from."""

from abc import ABC, abstractmethod
from itertools import chain
from typing import Protocol

from cgtproof.kernel.build import num
from cgtproof.kernel.terms import (
    CLAIM,
    GAME,
    INT,
    NUMBER,
    OUTCOME,
    Sort,
    Term,
    fits,
    make,
    subterms,
)
from cgtproof.language import sugar
from cgtproof.language.elaborate.constants import Constants
from cgtproof.language.errors import SourceError, Span, suggest
from cgtproof.language.keywords import BUILT_IN, OTHER_NAMES, SPARE_CLAIMS
from cgtproof.language.limits import MAX_DEPTH, TOO_DEEP, TOO_DEEP_FIX
from cgtproof.language.modules import DEF, THEOREM, Module, Symbol, library_names, library_of, where
from cgtproof.language.operators import OUTCOMES
from cgtproof.language.parse.syntax import Node
from cgtproof.language.rulesets.elaborate import DeclaredRuleset

NOUNS = {
    INT: "an integer",
    NUMBER: "a number",
    GAME: "a game",
    CLAIM: "a claim",
    OUTCOME: "an outcome",
}


class Callees(Protocol):
    """The definitions, as a declaration that calls them sees them."""

    constants: Constants
    whole_calls: set[str]

    def head(self, symbol: Symbol, lists: tuple[Term, ...]) -> tuple[str, Sort]:
        """The kernel's name for a definition given these lists, and the sort of its result."""

    def rules(self, symbol: Symbol) -> DeclaredRuleset | SourceError | None:
        """What a declaration gives, if it is of a ruleset."""


class Scope(ABC):
    def __init__(self, callees: Callees, module: Module, root: Node, in_def: bool) -> None:
        self.callees, self.module, self.root, self.in_def = callees, module, root, in_def
        self.bound: dict[str, Term] = {}  # a variable, or the value of a list parameter
        self.spans: dict[Term, Span] = {}
        self.mentioned: set[Term] = set()  # the values of the bound names that the text has used
        self.partial_locals: set[Term] = set()  # stand-ins for `let` values that may be undefined

    @abstractmethod
    def term(self, node: Node) -> Term:
        """The number, game, outcome or claim that `node` stands for."""

    def place(self, term: Term, node: Node) -> Term:
        """Credit `node` with those parts of `term` that were not written earlier."""
        if term.order[0] > MAX_DEPTH:
            raise self.error(node, TOO_DEEP, TOO_DEEP_FIX)
        if term not in self.spans:
            span, pending = self.module.span(node), [term]
            while pending:
                part = pending.pop()
                if part not in self.spans:
                    self.spans[part] = span
                    pending += part.args
        return term

    def spans_of(self, *terms: Term) -> dict[Term, Span]:
        return {part: self.spans[part] for part in subterms(*terms)}

    def error(self, node: Node, message: str, fix: str = "") -> SourceError:
        return SourceError(message, self.module.span(node), fix)

    def quote(self, node: Node) -> str:
        return self.module.source.quote(node.start, node.end)

    # Sorts

    def sorted(self, node: Node, sort: Sort) -> Term:
        return self.convert(self.term(node), node, sort)

    def value(self, node: Node) -> Term:
        """A number or a game."""
        return self.as_value(self.term(node), node)

    def as_value(self, term: Term, node: Node) -> Term:
        return term if sugar.is_number(term) else self.convert(term, node, GAME)

    def convert(self, term: Term, node: Node, sort: Sort) -> Term:
        if fits(term, sort):
            return term
        if sort is GAME and sugar.is_number(term):
            return self.place(num(term), node)
        if sort is INT and term.sort is NUMBER and sugar.is_whole(term, self.callees.whole_calls):
            return self.place(make("integer", term), node)
        found = f"is {NOUNS[term.sort]}"
        if (term.sort, sort) == (NUMBER, INT):
            found = "is a fraction" if term.op == "literal" else "may be a fraction"
        message = f"{NOUNS[sort]} is needed here, but `{self.quote(node)}` {found}"
        raise self.error(node, message, _conversion_fix(self.quote(node), term.sort, sort))

    # Names

    def declare(self, names: list[Node]) -> None:
        """Check the names of variables that are bound together."""
        seen = set()
        for name in names:
            if name.text in BUILT_IN:
                message = f"`{name.text}` is built in, and cannot name a variable"
                raise self.error(name, message, "Choose another name.")
            if name.text in seen:
                raise self.error(name, f"`{name.text}` is bound twice", "Rename one of them.")
            seen.add(name.text)

    def unknown(self, node: Node) -> SourceError:
        name, is_call = node.text, node.kind == "call"
        if library_of(name) and is_call:
            return self.lacks_import(node, name, library_of(name))
        fix = self._meant(name, is_call) or self.module.import_hint()
        if is_call:
            fix = fix or f"Define it with `def {name}(…) = …`, or import the file that does."
            return self.error(node, f"`{name}` is not defined", fix)
        fix = self._respelling(name) or f"{fix} {self._binding_fix(name)}".strip()
        return self.error(node, f"nothing binds or defines `{name}`", fix)

    def lacks_import(self, node: Node, text: str, library: str) -> SourceError:
        message = f"`{text}` is not defined, because this file lacks `import {library}`"
        return self.error(node, message, "Add that line at the top of the file.")

    def has_meaning(self, name: str) -> bool:
        return name in self.bound or bool(self.module.candidates(DEF, name))

    def partial_terms(self, term: Term) -> list[Term]:
        return [*sugar.partial_terms(term), *term.free & self.partial_locals]

    def _respelling(self, name: str) -> str:
        """The notation for each word such as `up`, if `name` is one."""
        words = filter(_is_other_name, self.unbound(name)) if _is_other_name(name) else ()
        pairs = ", ".join(f"`{OTHER_NAMES[word.lower()]}` for `{word}`" for word in words)
        return pairs and f"Write {pairs}."

    def _meant(self, name: str, is_call: bool) -> str:
        if is_call and name.lower() in OTHER_NAMES:
            return f"Did you mean `{OTHER_NAMES[name.lower()]}`?"
        if name in OUTCOMES and not is_call:
            return f"For the outcome class, write `outcome(G) = {name}`."
        if len(name) == 2 and all(letter in self.bound for letter in name):
            return f"Did you mean `{name[0]}·{name[1]}`?"
        if theorems := self.module.candidates(THEOREM, name):
            return f"The theorem on {where(theorems[0].span)} has that name: cite it with `using`."
        known = chain(self.bound, sorted(BUILT_IN), self.module.names(DEF))
        is_offered = is_call and not self.module.failed_imports
        return suggest(name, chain(known, library_names() if is_offered else ()))

    def _binding_fix(self, name: str) -> str:
        if self.in_def:
            return f"Add a parameter `{name}: {likely_type(name)}`, or bind it with `forall`."
        by_type: dict[str, list[str]] = {}
        for free in self.unbound(name):
            if not _is_other_name(free):
                by_type.setdefault(likely_type(free), []).append(free)
        binders = ", ".join(f"{', '.join(names)}: {kind}" for kind, names in by_type.items())
        return f"Start the claim with `forall {binders},` (the types are nat, int, number, game)."

    def unbound(self, first: str) -> list[str]:
        """`first`, and the next few names that nothing binds or defines."""
        nodes = list(self.root.walk())
        known = {n.text for node in nodes if node.kind == "bind" for n in node.args[1:]}
        known |= {*self.bound, *OUTCOMES, *SPARE_CLAIMS, *BUILT_IN}
        others = [n.text for n in nodes if n.kind == "name" and n.text not in known]
        names = list(dict.fromkeys([first, *others]))[:12]
        return [name for name in names if not self.module.candidates(DEF, name)]


def _is_other_name(name: str) -> bool:
    return len(name) > 1 and name.lower() in OTHER_NAMES


def likely_type(name: str) -> str:
    return "game" if name[0].isupper() else "number" if name[0] in "xyz" else "int"


def _conversion_fix(text: str, found: Sort, wanted: Sort) -> str:
    if wanted is CLAIM:
        example = f"{text} = P" if found is OUTCOME else f"{text} > 0"
        return f"Make it a comparison, such as `{example}`. (`=>` is implication; ≥ is `>=`.)"
    if found is CLAIM:
        return "Claims are joined by `and`, `or`, `->` and `<->`."
    if found is OUTCOME:
        return "An outcome can only be compared with `L`, `R`, `N`, `P` or another outcome."
    if found is GAME:
        return f"A game is not a number, even if it equals one: its left stop `LS({text})` is."
    return "Use a variable of type `int` or `nat`, or round down with `//`."
