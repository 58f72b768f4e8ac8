"""Files, their imports, and which declaration a name refers to."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

from cgtproof.language.decoding import decode, other_kind
from cgtproof.language.errors import Source, SourceError, Span, suggest
from cgtproof.language.keywords import LIBRARY_NOTATION
from cgtproof.language.limits import MAX_FILE_BYTES, MAX_IMPORT_DEPTH
from cgtproof.language.parse.declarations import parse_file
from cgtproof.language.parse.syntax import (
    Declaration,
    DefSyntax,
    ImportSyntax,
    Malformed,
    Node,
    RulesetSyntax,
    TheoremSyntax,
)
from cgtproof.language.traversal import dependencies_first

LIBRARY = Path(__file__).parent.parent / "library"

# Definitions and theorems are named apart, so a theorem may take the name of its subject.
DEF, THEOREM = "definition", "theorem"


class Symbol:
    """A declaration, with the file in which its names are to be read."""

    def __init__(self, module: "Module", syntax: Declaration) -> None:
        self.module, self.syntax, self.name = module, syntax, syntax.name

    @property
    def span(self) -> Span:
        return self.module.span(self.syntax)


class Module:
    def __init__(self, source: Source, declarations: Sequence[Declaration]) -> None:
        self.source = source
        self.symbols = [Symbol(self, declaration) for declaration in declarations]
        self.library = ""  # its name, if it is a shipped library that another file imports
        self.imports: list[Module] = []
        self.failed_imports: dict[Symbol, SourceError] = {}
        self.own: dict[tuple[str, str], Symbol] = {}
        self._imported: dict[tuple[str, str], list[Symbol]] = {}
        self.repeats: dict[Symbol, Symbol] = {}  # a declaration, and a later one of its name
        for symbol in self.symbols:
            first = self.own.setdefault((namespace(symbol.syntax), symbol.name), symbol)
            if first is not symbol:
                self.repeats.setdefault(first, symbol)
        self.own_names: dict[str, list[str]] = {}
        for space, name in self.own:
            if name:
                self.own_names.setdefault(space, []).append(name)

    def span(self, place: Node | Declaration) -> Span:
        return self.source.span(place.start, place.end)

    def candidates(self, space: str, name: str) -> list[Symbol]:
        """The file's own declaration of a name, or else all that its imports offer.

        A library gives way to a user's file, so that it can gain names without breaking any.
        """
        key = space, name
        if key in self.own:
            return [self.own[key]]
        if key not in self._imported:
            offered = chain.from_iterable(m.candidates(space, name) for m in self.imports)
            found = list(dict.fromkeys(offered))
            self._imported[key] = [symbol for symbol in found if not symbol.module.library] or found
        return self._imported[key]

    def find(self, space: str, use: Node) -> Symbol | None:
        found = self.candidates(space, use.text)
        for symbol in found:
            if again := symbol.module.repeats.get(symbol):
                places = " and ".join(where(each.span, self.span(use)) for each in (symbol, again))
                message = f"`{use.text}` is declared twice, so it cannot be used: {places}"
                raise SourceError(message, self.span(use), "Rename one of them.")
        for other in found[1:]:
            if not _are_alike(found[0], other):
                places = f"{where(found[0].span)} and {where(other.span)}"
                message = f"two imports define `{use.text}` differently: {places}"
                fix = "Rename one of them, or declare the one you mean in this file."
                raise SourceError(message, self.span(use), fix)
        return found[0] if found else None

    def reached(self) -> list["Module"]:
        """This file and all that it imports, nearest first."""
        modules, seen = [self], {self}
        for module in modules:
            modules += [m for m in dict.fromkeys(module.imports) if m not in seen]
            seen.update(module.imports)
        return modules

    def imported(self) -> list["Module"]:
        """All that this file imports, in order, each after its own imports."""
        return list(dependencies_first(self.imports, lambda module: module.imports))

    def names(self, space: str) -> Iterator[str]:
        return chain.from_iterable(m.own_names.get(space, ()) for m in self.reached())

    def import_hint(self) -> str:
        """A likely cause of an unknown name."""
        failed = next(iter(self.failed_imports), None)
        return (
            f"It may belong to the import that fails on line {failed.span.line}." if failed else ""
        )


def namespace(declaration: Declaration) -> str:
    if isinstance(declaration, Malformed):
        return {"def": DEF, "ruleset": DEF, "theorem": THEOREM}.get(declaration.keyword, "")
    return {DefSyntax: DEF, RulesetSyntax: DEF, TheoremSyntax: THEOREM}.get(type(declaration), "")


def where(span: Span, seen_from: Span | None = None) -> str:
    same_file = seen_from is not None and seen_from.file == span.file
    return f"line {span.line}" if same_file else f"line {span.line} of {span.file}"


def read_text(path: Path, span: Span) -> Source:
    """The text of a file. A failure is reported at `span`."""
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise SourceError(f"cannot read {path}: {cause.lower()}", span) from None
    if len(data) > MAX_FILE_BYTES:
        raise _too_large(path, span)
    if kind := other_kind(data):
        raise SourceError(f"{path} is {kind}", span, "Save the theorems as plain text.")
    if path.name.lower().endswith((".json", ".json.gz")):
        raise SourceError(f"{path} is not a theorem file", span, "For a certificate, use `verify`.")
    if (text := decode(data)) is None:
        raise SourceError(f"{path} is not plain text", span, "Save the theorems as UTF-8 text.")
    return Source(text, str(path))


def _too_large(path: Path, span: Span) -> SourceError:
    message = f"{path} is too large: the limit is {MAX_FILE_BYTES >> 20} MiB"
    return SourceError(message, span, "Split it into several files.")


class Workspace:
    """The files on disk, or in their place an editor's buffers, which are by resolved path.

    Each is read and parsed once, however many `Importer`s ask for it.
    """

    def __init__(self, buffers: Mapping[Path, str] | None = None) -> None:
        self._buffers = buffers or {}
        self.texts: dict[Path, str] = {}  # of the files that were read
        self.sought: set[Path] = set()  # those, and the ones that could not be
        self.resolved = cache(resolved)
        self.parsed = cache(_parsed)
        self._sources: dict[Path, Source] = {}  # by the path as written, which messages show

    def has(self, path: Path) -> bool:
        self.sought.add(place := self.resolved(path))
        return path in self._sources or place in self._buffers or is_file(path)

    def read(self, path: Path, span: Span) -> Source:
        """A failure is reported at `span`."""
        if path in self._sources:
            return self._sources[path]
        self.sought.add(place := self.resolved(path))
        text = self._buffers.get(place)
        if text and len(text) > MAX_FILE_BYTES:
            raise _too_large(path, span)
        source = read_text(path, span) if text is None else Source(text, str(path))
        self.texts[place], self._sources[path] = source.text, source
        return source


@lru_cache(maxsize=16)
def _parsed(text: str, file: str) -> tuple[Declaration, ...]:
    """An editor reads a file's imports again at every keystroke."""
    return tuple(parse_file(Source(text, file)))


class Importer:
    """Reads each file once, however many others import it."""

    def __init__(self, workspace: Workspace | None = None) -> None:
        self._workspace = workspace or Workspace()
        self._modules: dict[Path, Module] = {}
        self._open: dict[Path, None] = {}  # outermost first

    def file(self, path: Path) -> Module:
        """Raises `SourceError` if the file itself cannot be read."""
        return self.module(self._workspace.read(path, Span(str(path), 1, 1, 1, "")), path)

    def module(self, source: Source, path: Path) -> Module:
        if self._open:  # an import
            module = Module(source, self._workspace.parsed(source.text, source.file))
        else:
            module = Module(source, list(parse_file(source)))
        self._open[self._workspace.resolved(path)] = None
        for symbol in module.symbols:
            if isinstance(symbol.syntax, ImportSyntax):
                try:
                    target = import_target(symbol, path.parent, self._workspace)
                    self.add_import(module, target, symbol.span)
                except SourceError as error:
                    module.failed_imports[symbol] = error
        self._modules[self._open.popitem()[0]] = module
        return module

    def add_import(self, module: Module, path: Path, span: Span) -> None:
        """Let `module` see the names in a file, even if that file's own imports fail."""
        place = self._workspace.resolved(path)
        if place in self._open:
            nested = list(self._open)
            cycle = [*nested[nested.index(place) :], place]
            message = f"the imports form a cycle: {' → '.join(file.name for file in cycle)}"
            raise SourceError(message, span, "Move what the files share into one of its own.")
        if len(self._open) > MAX_IMPORT_DEPTH:
            raise SourceError(f"imports are nested more than {MAX_IMPORT_DEPTH} deep", span)
        imported = self._modules.get(place) or self.module(self._workspace.read(path, span), path)
        if place.parent == self._workspace.resolved(LIBRARY):
            imported.library = place.stem
        module.imports.append(imported)
        for error in imported.failed_imports.values():
            cause = error.message.rpartition(" fails: ")[2]
            raise SourceError(f"the import on {where(error.span)} fails: {cause}", span, error.fix)


def offer_libraries(module: Module, importer: Importer, roots: Iterable[Node]) -> None:
    """Let a command's argument use the libraries' names without an import."""
    texts = {node.text for root in roots for node in root.walk() if node.kind != "string"}
    homes = {library_of(text) for text in texts}
    for name, path in libraries().items():
        if name in homes:
            importer.add_import(module, path, module.source.span(0, 0))


@cache
def library_names(kind: str = DEF) -> dict[str, str]:
    """The library of each shipped definition and ruleset, or theorem, found without parsing any."""
    keywords = "def|ruleset" if kind == DEF else "theorem|lemma"
    return {
        name: library
        for library, path in libraries().items()
        for name in re.findall(rf"(?m)^(?:{keywords}) (\w+)", path.read_text(encoding="utf-8"))
    }


def library_of(text: str) -> str:
    """The library that gives a name or a notation its meaning, if any."""
    return library_names().get(LIBRARY_NOTATION.get(text, text), "")


def libraries() -> dict[str, Path]:
    return {path.stem: path for path in sorted(LIBRARY.glob("*.cgt"))}


def resolved(path: Path) -> Path:
    try:
        return path.resolve()
    except (OSError, ValueError, RuntimeError):
        return path


def is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def import_target(symbol: Symbol, folder: Path, workspace: Workspace) -> Path:
    """The file that an import names."""
    name = symbol.name
    if isinstance(symbol.syntax, ImportSyntax) and symbol.syntax.from_library:
        shipped = libraries()
        if name in shipped:
            return shipped[name]
        message = f"there is no library `{name}`; available: {', '.join(shipped) or 'none'}"
        fix = suggest(name, shipped) or f'For a file of your own, write `import "{name}.cgt"`.'
        raise SourceError(message, symbol.span, fix)
    path = folder / name.replace("\\", "/")
    if workspace.has(path):
        return path
    fix = "A path is relative to the file that imports it."
    if is_file(Path(f"{path}.cgt")):
        fix = f'Write `import "{name}.cgt"`.'
    elif twin := _in_another_case(path):
        fix = f"Letter case matters here: the file is named `{twin}`."
    elif path.stem in libraries():
        fix = f"For the library, write `import {path.stem}`."
    raise SourceError(f"cannot find the file {path}", symbol.span, fix)


def _in_another_case(path: Path) -> str | None:
    with suppress(OSError, ValueError):
        files = sorted(each.name for each in path.parent.iterdir() if each.name != path.name)
        return next((name for name in files if name.casefold() == path.name.casefold()), None)
    return None


def _are_alike(first: Symbol, second: Symbol) -> bool:
    """Whether two declarations say the same, as do all the definitions that they use."""
    pairs = [(first, second)]
    seen = set(pairs)
    for a, b in pairs:
        outline = _outline(a.syntax)
        if a is b:
            continue
        if not outline or outline != _outline(b.syntax):
            return False
        names = {text for kind, text, *_ in outline if kind in ("name", "call")}
        for name in names | {name.removeprefix("_") for name in names}:  # `+_y` uses `y`
            ours, theirs = a.module.candidates(DEF, name), b.module.candidates(DEF, name)
            if bool(ours) != bool(theirs):
                return False
            if ours and (ours[0], theirs[0]) not in seen:
                seen.add((ours[0], theirs[0]))
                pairs.append((ours[0], theirs[0]))
    return True


def _outline(declaration: Declaration) -> list[tuple[str, str, object]]:
    """A declaration without its layout, or nothing if it is malformed."""
    outline: list[tuple[str, str, object]] = []
    if isinstance(declaration, DefSyntax):
        outline += [("parameter", name.text, kind) for name, kind in declaration.parameters]
        outline.append(("result", declaration.result, bool(declaration.requires)))
        roots = declaration.parts
    elif isinstance(declaration, TheoremSyntax):
        roots = [declaration.claim]
    elif isinstance(declaration, RulesetSyntax):
        return _ruleset_outline(declaration)
    else:
        return []
    nodes = [node for root in roots for node in root.walk()]
    return outline + [(node.kind, node.text, (node.value, len(node.args))) for node in nodes]


def _ruleset_outline(ruleset: RulesetSyntax) -> list[tuple[str, str, object]]:
    rules = [(r.players, r.before.text, r.after.text, r.edges, r.ways) for r in ruleset.rules]
    spellings = [(others.text, cell.text) for others, cell in ruleset.spellings]
    return [("ruleset", "", (rules, [walls.text for walls in ruleset.walls], spellings))]
