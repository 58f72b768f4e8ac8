"""Reading a file, a claim or an expression from end to end."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from types import MappingProxyType
from typing import cast

from cgtproof.kernel.terms import CLAIM, Sort, make, variable
from cgtproof.language import premises
from cgtproof.language.elaborate.claims import Elaborator
from cgtproof.language.elaborate.definitions import Program, shallow
from cgtproof.language.elaborate.expressions import faulty_use
from cgtproof.language.elaborate.hints import HintElaborator
from cgtproof.language.elaborate.readings import notes, readings
from cgtproof.language.elaborate.scope import likely_type
from cgtproof.language.errors import Source, SourceError, Span, printable, suggest
from cgtproof.language.keywords import DOMAINS
from cgtproof.language.modules import (
    DEF,
    THEOREM,
    Importer,
    Module,
    Symbol,
    Workspace,
    is_file,
    libraries,
    library_names,
    namespace,
    offer_libraries,
    read_text,
)
from cgtproof.language.operators import OUTCOMES
from cgtproof.language.parse.declarations import parse_claim, parse_expression
from cgtproof.language.parse.syntax import Declaration, DefSyntax, Malformed, Node, TheoremSyntax
from cgtproof.language.theorems import Def, Expression, Fault, Theorem
from cgtproof.language.traversal import dependencies_first
from cgtproof.stack import on_deep_stack

Result = Theorem | Def | Fault


def load(path: Path, workspace: Workspace | None = None) -> list[Result]:
    """A file's own declarations, in order. Whatever cannot be read is a `Fault`.

    Files that are loaded with one `workspace` share the reading of their imports.
    """
    try:
        source = read_text(path, Span(str(path), 1, 1, 1, ""))
    except SourceError as error:
        return [Fault("", error)]
    return _read(source, path, workspace)


def read_source(text: str, file: str = "<text>") -> list[Result]:
    """`load`, for a text that is taken to be in `file`."""
    return _read(Source(text, file), Path(file))


@on_deep_stack
def read_claim(text: str, imports: Sequence[Path] = (), definitions: str = "") -> Theorem:
    """A statement and its hints, as a theorem named `claim`. `definitions` is a file's text."""
    source = Source(text, "<claim>")
    syntax = parse_claim(source)
    module = _importing(source, imports, [syntax.claim, *syntax.hints.terms()], definitions)
    module.symbols.append(Symbol(module, syntax))
    reader = _Reader(module)
    result = reader.theorem(module.symbols[0])
    reader.share_known()
    if isinstance(result, SourceError):
        raise result
    return result


@on_deep_stack
def read_expression(
    text: str,
    imports: Sequence[Path] = (),
    variables: Mapping[str, Sort] = MappingProxyType({}),
    lists: bool = False,
    definitions: str = "",
) -> Expression:
    """A number, a game, an outcome or a claim, in which `variables` may be free.

    With `lists`, it may also be `left(G)`, `right(G)`, `day(n)` or `[G, H]`.
    """
    source = Source(text, "<expression>")
    with shallow(source.span(0, len(text))):
        node = parse_expression(source)
        module = _importing(source, imports, [node], definitions)
        is_letter = node.kind == "name" and node.text in OUTCOMES and node.text not in variables
        if is_letter and not module.candidates(DEF, node.text):
            return Expression(make(node.text), (), {make(node.text): module.span(node)})
        return read_node(module, node, variables, lists)


@on_deep_stack
def read_node(module: Module, node: Node, variables: Mapping[str, Sort], lists: bool) -> Expression:
    """`read_expression`, for one that is already parsed, in the scope of its file."""
    program = Program(module)
    elaborator = _ExpressionElaborator(program, module, node, in_def=False)
    elaborator.bound = {name: variable(name, sort) for name, sort in variables.items()}
    is_list = lists and (node.kind == "list" or (node.kind == "call" and node.text in DOMAINS))
    term = elaborator.domain(node) if is_list else elaborator.term(node)
    reached, spans = program.gather(elaborator.spans_of(term))
    lines = [*readings(module, node, variables), *program.readings(reached)]
    return Expression(term, reached, spans, notes(lines))


@on_deep_stack
def read_module(module: Module, imported_laws: bool = True) -> list[Result]:
    """`load`, for a file that is already parsed.

    Without `imported_laws`, `known` has only the file's own theorems. That finds the same faults,
    and spares reading whole libraries.
    """
    return _Reader(module).results(imported_laws)


@on_deep_stack
def _read(source: Source, path: Path, workspace: Workspace | None = None) -> list[Result]:
    return read_module(Importer(workspace).module(source, path))


def _importing(
    source: Source, imports: Iterable[Path], roots: Iterable[Node], text: str = ""
) -> Module:
    """A module that declares nothing, and imports these, and the libraries that `roots` use."""
    module, importer = Module(source, []), Importer()
    for path in imports:
        target = path if is_file(path) else libraries().get(str(path), path)
        importer.add_import(module, target, Span(str(path), 1, 1, 1, ""))
    if text:
        given = importer.module(Source(text, "<definitions>"), Path("<definitions>"))
        malformed = [s.syntax.error for s in given.symbols if isinstance(s.syntax, Malformed)]
        for error in (*malformed, *given.failed_imports.values()):
            raise error
        module.imports.append(given)
    offer_libraries(module, importer, roots)
    return module


class _ExpressionElaborator(Elaborator):
    def _binding_fix(self, name: str) -> str:
        """An expression has no place for a `forall`."""
        ranges = " ".join(
            f"'{n}=day(1)'" if likely_type(n) == "game" else f"{n}=0..5" for n in self.unbound(name)
        )
        return f"Write a value in its place, or give a range to `cgtproof table`: `{ranges}`."


class _Reader:
    def __init__(self, root: Module) -> None:
        self.root = root
        self.program = Program(root)
        self.theorems: dict[Symbol, Theorem | SourceError] = {}
        # For a theorem whose only fault is a lemma's: the lemma first at fault, and its error.
        self.causes: dict[Symbol, tuple[Symbol, SourceError]] = {}

    def results(self, imported_laws: bool) -> list[Result]:
        # Definitions with lists come last, when every call of them has been met.
        ordered = sorted(self.root.symbols, key=lambda symbol: _takes_lists(symbol.syntax))
        results = {symbol: self._result(symbol) for symbol in ordered}
        if imported_laws:
            self.share_known()
        else:
            premises.share(self._readable(self.root), ())
        return [result for symbol in self.root.symbols if (result := results[symbol])]

    def share_known(self) -> None:
        """Imported theorems are read only if a theorem about all games may want them."""
        wanting = {
            symbol.module
            for symbol, result in self.theorems.items()
            if isinstance(result, Theorem) and premises.is_general(result)
        }
        needed = set(dependencies_first(list(wanting), lambda module: module.imports))
        laws: dict[Module, list[Theorem]] = {}
        for module in [*self.root.imported(), self.root]:
            if module in needed:
                theorems = self._readable(module)
                premises.share(theorems, tuple(t for m in module.imported() for t in laws[m]))
                laws[module] = list(filter(premises.is_law, theorems))

    def _readable(self, module: Module) -> list[Theorem]:
        for (space, _), symbol in module.own.items():
            if space == THEOREM:
                self.theorem(symbol)
        results = map(self.theorems.get, module.symbols)
        return [result for result in results if isinstance(result, Theorem)]

    def _result(self, symbol: Symbol) -> Result | None:
        syntax, space = symbol.syntax, namespace(symbol.syntax)
        result: Theorem | Def | SourceError | None
        if isinstance(syntax, Malformed):
            return Fault(printable(symbol.name), syntax.error)
        if space and (first := self.root.own[space, symbol.name]) is not symbol:
            lines = f"on line {first.span.line} and again on line {symbol.span.line}"
            message = f"the {space} `{symbol.name}` is declared twice: {lines}"
            result = SourceError(message, symbol.span, "Rename one of them.")
        elif rules := self.program.rules(symbol):
            result = rules if isinstance(rules, SourceError) else None
        elif space == DEF:
            result = self._def(symbol)
        elif space == THEOREM:
            result = self.theorem(symbol)
        else:
            result = self.root.failed_imports.get(symbol)
        return Fault(printable(symbol.name), result) if isinstance(result, SourceError) else result

    def _def(self, symbol: Symbol) -> Def | SourceError:
        program = self.program
        roots = (
            program.instances(symbol) if _takes_lists(symbol.syntax) else [program.instance(symbol)]
        )
        try:
            return Def(symbol.name, symbol.span, tuple(map(program.enter, roots)), program.table)
        except SourceError as error:
            return error

    def theorem(self, first: Symbol) -> Theorem | SourceError:
        """Read a theorem after the lemmas that it uses, however long their chain."""
        path = {first: None}
        while first not in self.theorems:
            symbol = next(reversed(path))
            try:
                lemmas = self._lemmas(symbol)
                unread = next((lemma for lemma in lemmas if lemma not in self.theorems), None)
                if unread is None:
                    self.theorems[symbol] = self._theorem(symbol)
                elif unread in path:
                    raise _circular(symbol, list(path), unread, lemmas[unread])
                else:
                    path[unread] = None
                    continue
            except SourceError as error:
                self.theorems[symbol] = error
            path.popitem()
        return self.theorems[first]

    def _lemmas(self, symbol: Symbol) -> dict[Symbol, Span]:
        """The theorems named after `using`, and where."""
        module = symbol.module
        lemmas: dict[Symbol, Span] = {}
        for use in _theorem_syntax(symbol).hints.cited():
            lemma = module.find(THEOREM, use)
            if lemma is None:
                raise _unknown_lemma(module, use)
            lemmas.setdefault(lemma, module.span(use))
        return lemmas

    def _theorem(self, symbol: Symbol) -> Theorem:
        syntax, module = _theorem_syntax(symbol), symbol.module
        claim = Elaborator(self.program, module, syntax.claim, in_def=False)
        hints = HintElaborator(self.program, module, syntax.claim, in_def=False)
        with shallow(symbol.span):
            statement = claim.sorted(syntax.claim, CLAIM)
            hints.enter(claim, statement, partial(self._used, symbol))
            induction = hints.induction(syntax.hints.induction)
            using = hints.citations(syntax.hints.using)
            proof = tuple(map(hints.step, syntax.hints.proof))
        definitions, spans = self.program.gather(claim.spans_of(statement, *hints.written))
        return Theorem(
            *(symbol.name, syntax.title, symbol.span, statement, definitions, spans),
            by_play=syntax.hints.by_play,
            induction=induction,
            using=using,
            by_definition=syntax.hints.by_definition,
            proof=proof,
            serves=tuple(map(hints.topic, syntax.hints.serves)),
            library=module.library,
            readings=notes([*readings(module, syntax.claim), *self.program.readings(definitions)]),
        )

    def _used(self, user: Symbol, use: Node) -> Theorem:
        lemma = cast(Symbol, user.module.find(THEOREM, use))
        result = self.theorems[lemma]
        if isinstance(result, SourceError):
            self.causes[user] = self.causes.get(lemma, (lemma, result))
            raise faulty_use(*self.causes[user], user.module.span(use), lemma)
        return result


def _theorem_syntax(symbol: Symbol) -> TheoremSyntax:
    if isinstance(symbol.syntax, Malformed):
        raise symbol.syntax.error
    return cast(TheoremSyntax, symbol.syntax)


def _takes_lists(declaration: Declaration) -> bool:
    parameters = declaration.parameters if isinstance(declaration, DefSyntax) else ()
    return any(kind == "list" for _, kind in parameters)


def _circular(user: Symbol, path: list[Symbol], lemma: Symbol, use: Span) -> SourceError:
    fix = "Remove it from `using`; to assume smaller cases, write `by induction on …`."
    if lemma is user:
        return SourceError(f"the theorem `{user.name}` cannot use itself", use, fix)
    names = [symbol.name for symbol in [user, *path[path.index(lemma) :]]]
    cycle = " → ".join(names if len(names) < 9 else [*names[:4], "…", *names[-4:]])
    return SourceError(f"the lemmas are used in a cycle: {cycle}", use, fix)


def _unknown_lemma(module: Module, use: Node) -> SourceError:
    fix = suggest(use.text, module.names(THEOREM)) or module.import_hint()
    if module.candidates(DEF, use.text):
        fix = "That is a definition, which needs no `using`."
    elif library := library_names(THEOREM).get(use.text):
        fix = f"Add `import {library}`, or `--import {library}` on the command line."
    fix = fix or "State it as a `lemma`, or import the file that does."
    return SourceError(f"there is no theorem named `{use.text}`", module.span(use), fix)
