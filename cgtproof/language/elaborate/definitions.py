"""The definitions of a file and its imports, elaborated when first needed."""

from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager

from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.terms import (
    CLAIM,
    INT,
    OUTCOME,
    Sort,
    Term,
    call,
    element_sort,
    make,
    variable,
)
from cgtproof.language import sugar
from cgtproof.language.elaborate.claims import Elaborator
from cgtproof.language.elaborate.constants import Constants
from cgtproof.language.elaborate.expressions import faulty_use
from cgtproof.language.elaborate.inference import Level, infer
from cgtproof.language.elaborate.readings import readings
from cgtproof.language.errors import SourceError, Span, clip
from cgtproof.language.limits import (
    MAX_CHAIN,
    MAX_GATHERED,
    MAX_SPECIALISATIONS,
    TOO_DEEP,
    TOO_DEEP_FIX,
)
from cgtproof.language.modules import DEF, Module, Symbol, namespace
from cgtproof.language.parse.syntax import DefSyntax, Malformed, RulesetSyntax
from cgtproof.language.print.names import specialised_name
from cgtproof.language.print.printer import show
from cgtproof.language.rulesets.elaborate import DeclaredRuleset, build
from cgtproof.language.theorems import DefinitionEntry

Spans = dict[Term, Span]


class Instance:
    """One kernel definition: a `def`, with a value for each of its list parameters."""

    def __init__(self, name: str, symbol: Symbol, lists: tuple[Term, ...]) -> None:
        self.name, self.symbol, self.lists = name, symbol, lists
        self.started = False
        self.definition: Definition | None = None
        self.error: SourceError | None = None
        self.spans: Spans = {}
        self.readings: list[str] = []
        self.uses: dict[Instance, Span] = {}
        self.chain = 0  # the length of its longest chain of calls, once that has been walked
        self.culprit: Instance | None = None  # one with an error, that it is known to reach


class Program:
    def __init__(self, root: Module) -> None:
        modules = sorted(root.reached(), key=lambda m: bool(m.library))  # users' names come first
        symbols = [s for m in modules for s in m.own.values() if namespace(s.syntax) == DEF]
        self._levels = infer(symbols)
        self._names = _kernel_names(symbols)
        self._instances: dict[str, Instance] = {}
        self._by_lists: dict[Symbol, dict[tuple[Term, ...], Instance]] = {s: {} for s in symbols}
        self._rules: dict[Symbol, DeclaredRuleset | SourceError] = {}
        self.constants = Constants(self._body_of)
        self.whole_calls: set[str] = set()
        self.table: dict[str, DefinitionEntry] = {}
        self._tabled: set[Instance] = set()
        self._gathered = 0

    def instance(self, symbol: Symbol, lists: tuple[Term, ...] = ()) -> Instance:
        if lists not in self._by_lists[symbol]:
            name = self._names[symbol]
            if lists and isinstance(symbol.syntax, DefSyntax):
                texts = iter(map(show, lists))
                slots = [next(texts) if t == "list" else None for _, t in symbol.syntax.parameters]
                name = specialised_name(name, slots)
            while name in self._instances:  # Two lists of games may print alike.
                name = name.replace("(", "'(", 1)
            self._instances[name] = self._by_lists[symbol][lists] = Instance(name, symbol, lists)
            if self._levels[symbol] is Level.WHOLE:
                self.whole_calls.add(name)
        return self._by_lists[symbol][lists]

    def instances(self, symbol: Symbol) -> list[Instance]:
        """Those that something has called so far."""
        return list(self._by_lists[symbol].values())

    def head(self, symbol: Symbol, lists: tuple[Term, ...]) -> tuple[str, Sort]:
        return self.instance(symbol, lists).name, self._levels[symbol].sort

    def rules(self, symbol: Symbol) -> DeclaredRuleset | SourceError | None:
        if isinstance(symbol.syntax, RulesetSyntax) and symbol not in self._rules:
            try:
                self._rules[symbol] = build(
                    symbol.module.source, symbol.syntax, self._names[symbol]
                )
            except SourceError as error:
                self._rules[symbol] = error
        return self._rules.get(symbol)

    def _body_of(self, use: Term) -> Term | None:
        definition = self._elaborated(self._instances[use.name]).definition
        return definition.body if definition and not definition.requires else None

    def _elaborated(self, instance: Instance) -> Instance:
        syntax = instance.symbol.syntax
        if isinstance(syntax, Malformed):
            instance.error = syntax.error
        elif isinstance(syntax, DefSyntax) and not instance.started:
            instance.started = True
            try:
                with shallow(instance.symbol.span):
                    self._define(instance, syntax)
            except SourceError as error:
                instance.error = error
        return instance

    def _define(self, instance: Instance, syntax: DefSyntax) -> None:
        symbol, lists = instance.symbol, iter(instance.lists)
        elaborator = Elaborator(self, symbol.module, syntax.body, in_def=True)
        elaborator.declare([name for name, _ in syntax.parameters])
        parameters, types = [], []
        for name, kind in syntax.parameters:
            if kind == "list":
                elaborator.bound[name.text] = next(lists)
                continue
            types.append(make(kind))
            parameters.append(variable(name.text, element_sort(types[-1])))
            elaborator.bound[name.text] = parameters[-1]
        body, sort = elaborator.term(syntax.body), self._levels[symbol].sort
        if body.sort is OUTCOME:
            message = "a definition names a game, a number or a claim, not an outcome"
            raise elaborator.error(syntax.body, message, "Compare it, as in `outcome(G) = P`.")
        body = elaborator.convert(body, syntax.body, sort)
        elaborator.playing = False
        requires = elaborator.sorted(syntax.requires, CLAIM) if syntax.requires else None
        measure = tuple(elaborator.sorted(node, INT) for node in syntax.decreasing)
        head = call(instance.name, sort, *parameters)
        instance.definition = Definition(head, tuple(types), body, measure, requires=requires)
        spans = elaborator.spans_of(*instance.definition.terms, *measure)
        instance.uses = self._uses(spans)
        instance.spans = spans | {head: symbol.span}
        if not symbol.module.library:
            names = [name.text for name, _ in syntax.parameters]
            lines = [line for part in syntax.parts for line in readings(symbol.module, part, names)]
            instance.readings = [f"in `{clip(symbol.name)}`, {line}" for line in lines]

    def readings(self, definitions: Iterable[Definition]) -> list[str]:
        return [line for each in definitions for line in self._instances[each.name].readings]

    def _uses(self, spans: Spans) -> dict[Instance, Span]:
        uses: dict[Instance, Span] = {}
        for term, span in spans.items():
            if term.op == "call":
                uses.setdefault(self._instances[term.name], span)
        return uses

    def enter(self, root: Instance) -> str:
        """Put a definition in the table with all that it reaches, and give its name there."""
        if error := self._elaborated(root).error:
            raise error
        reached: list[Instance] = []
        entered = {root}
        for used, span in root.uses.items():
            reached += self._walk(used, span, entered, self._tabled)
        if error := _measured(root).error:
            raise error
        for each in [*reached, root]:
            if each.definition:
                callees = tuple(callee.name for callee in each.uses)
                self.table[each.name] = DefinitionEntry(each.definition, each.spans, callees)
                self._tabled.add(each)
        return root.name

    def gather(self, spans: Spans) -> tuple[tuple[Definition, ...], Spans]:
        """All that the calls among `spans` reach; and the spans of everything."""
        reached: list[Instance] = []
        entered: set[Instance] = set()
        for used, span in self._uses(spans).items():
            if self._gathered > MAX_GATHERED:
                message = f"this file's theorems use over {MAX_GATHERED:,} terms of definitions"
                raise SourceError(message, span, "Split it into several files.")
            reached += self._walk(used, span, entered)
        everything: Spans = {}
        for instance in reached:
            everything.update(instance.spans)
        self._gathered += len(everything)
        for instance in reached:
            _require_used(instance, everything)
        heads = {i.definition.head: i.spans[i.definition.head] for i in reached if i.definition}
        return tuple(i.definition for i in reached if i.definition), everything | heads | spans

    def _walk(
        self, first: Instance, use: Span, entered: set[Instance], done: Container[Instance] = ()
    ) -> Iterator[Instance]:
        """What `first` reaches and is not yet entered, callees first. Faults surface at `use`."""
        stack: list[tuple[Instance | None, Iterator[Instance]]] = [(None, iter([first]))]
        specialised = 0
        while stack:
            callee = next((c for c in stack[-1][1] if c not in entered and c not in done), None)
            if callee:
                entered.add(callee)
                if (specialised := specialised + bool(callee.lists)) > MAX_SPECIALISATIONS:
                    raise _too_many_lists(callee, use)
                stack.append((callee, iter(self._elaborated(callee).uses)))
            elif callee := stack.pop()[0]:
                yield _measured(callee)
            if callee and (culprit := callee.culprit or callee) and culprit.error:
                for caller in filter(None, [caller for caller, _ in stack]):
                    caller.culprit = culprit
                raise faulty_use(culprit.symbol, culprit.error, use, first.symbol)


def _measured(instance: Instance) -> Instance:
    instance.chain = instance.chain or 1 + max([each.chain for each in instance.uses], default=0)
    if instance.chain > MAX_CHAIN:
        message = f"a chain of definitions, each using the next, is longer than {MAX_CHAIN:,}"
        fix = "Write one recursive definition with a parameter instead."
        instance.error = SourceError(message, instance.symbol.span, fix)
    return instance


def _require_used(instance: Instance, used: Container[Term]) -> None:
    """The kernel sees a list only where it is used, and so checks no other for undefined terms."""
    for items in instance.lists:
        for term in sugar.partial_terms(items):
            if term not in used:
                name = clip(instance.symbol.name)
                message = (
                    f"`{clip(show(term))}` may be undefined, in a list that `{name}` never uses"
                )
                raise SourceError(message, instance.symbol.span, "Remove that parameter.")


def _too_many_lists(callee: Instance, use: Span) -> SourceError:
    name = clip(callee.symbol.name)
    message = f"`{name}` is called with more than {MAX_SPECIALISATIONS} different lists"
    return SourceError(message, use, "Pass the lists on unchanged when recursing.")


@contextmanager
def shallow(span: Span) -> Iterator[None]:
    """Report as an error the depth that no one limit catches, such as a long chain of constants."""
    try:
        yield
    except RecursionError:
        raise SourceError(TOO_DEEP, span, TOO_DEEP_FIX) from None


def _kernel_names(symbols: list[Symbol]) -> dict[Symbol, str]:
    """The first to have a name keeps it, and those that it shadows take primes."""
    taken = {symbol.name for symbol in symbols}
    names: dict[Symbol, str] = {}
    kept = set()
    for symbol in symbols:
        name = symbol.name
        while symbol.name in kept and name in taken:
            name += "'"
        kept.add(symbol.name)
        taken.add(name)
        names[symbol] = name
    return names
