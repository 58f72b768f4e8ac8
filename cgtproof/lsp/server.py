"""Answers the protocol's messages."""

import logging
import signal
from contextlib import closing, suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from cgtproof.incremental.checker import Checker
from cgtproof.incremental.workers import AsyncWorkers
from cgtproof.language import SourceError
from cgtproof.language.modules import (
    DEF,
    THEOREM,
    Importer,
    Module,
    Symbol,
    Workspace,
    import_target,
    namespace,
    resolved,
)
from cgtproof.language.parse.syntax import (
    DefSyntax,
    ImportSyntax,
    Node,
    RulesetSyntax,
    TheoremSyntax,
)
from cgtproof.lsp import navigation, values
from cgtproof.lsp.completion import completions
from cgtproof.lsp.diagnostics import diagnostics, of_error
from cgtproof.lsp.fixes import edits_for
from cgtproof.lsp.positions import Positions
from cgtproof.results.failures import Stopped, describe
from cgtproof.runtime.options import GRACE, Limits
from cgtproof.stack import with_deep_stack

HOVER_SECONDS = 2.0
_STATED = (DefSyntax, RulesetSyntax, TheoremSyntax)
_KINDS = {DEF: types.SymbolKind.Function, THEOREM: types.SymbolKind.Constant}


class Server(LanguageServer):
    def __init__(self, limits: Limits, jobs: int | None) -> None:
        # Whole texts are sent, since pygls applies an edit by Python's line ends, which are more.
        whole = types.TextDocumentSyncKind.Full
        super().__init__("cgtproof", version("cgtproof"), text_document_sync_kind=whole)
        self.checker = Checker(limits, jobs, None, self._publish)
        self.calculator = AsyncWorkers(1, values.prepare)
        self.hover_limits = Limits(min(HOVER_SECONDS, limits.timeout), limits.memory, GRACE)
        self.uris: dict[Path, str] = {}  # of the open documents
        self.is_shut_down = False

    def positions(self, uri: str) -> Positions:
        text = self.workspace.get_text_document(uri).source
        return Positions(text, self.workspace.position_codec)

    def parsed(self, uri: str) -> Module:
        path, importer = _path_of(uri), Importer(Workspace(self.checker.buffers))
        try:
            return with_deep_stack(lambda: importer.file(path))
        except SourceError:  # which has a diagnostic of its own
            return Module(self.positions(uri).source, [])

    def location(self, module: Module, start: int, end: int) -> types.Location:
        path = resolved(Path(module.source.file))
        if uri := next((uri for each, uri in self.uris.items() if resolved(each) == path), None):
            return types.Location(uri, self.positions(uri).range(start, end))
        positions = Positions(module.source.text, self.workspace.position_codec)
        return types.Location(path.as_uri(), positions.range(start, end))

    def _publish(self, path: Path) -> None:
        if self.checker.is_current(path):  # or else its places are those of an older text
            uri = self.uris[path]
            found = list(diagnostics(self.checker.files[path], self.positions(uri)))
            edition = self.workspace.get_text_document(uri).version
            self.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(uri, found, edition)
            )


class _OneLine(logging.Formatter):
    """pygls logs a malformed message with a traceback."""

    def format(self, record: logging.LogRecord) -> str:
        return record.getMessage() + (f": {record.exc_info[1]}" if record.exc_info else "")


def serve(limits: Limits, jobs: int | None) -> int:
    """As the protocol asks, the exit status is 1 unless the client asked it to shut down."""
    # pygls would wait for one more line of input. The workers end when their pipes close.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    log = logging.StreamHandler()
    log.setFormatter(_OneLine())
    logging.basicConfig(handlers=[log])
    server = Server(limits, jobs)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(_edited)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_edited)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_closed)
    server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(_changed_on_disk)
    quick_fixes = types.CodeActionOptions([types.CodeActionKind.QuickFix])
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, quick_fixes)(_quick_fixes)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    server.feature(types.TEXT_DOCUMENT_DEFINITION)(_definition)
    server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)(_outline)
    server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(["\\"]))(_completion)
    server.feature(types.SHUTDOWN)(_shut_down)
    with closing(server.checker), closing(server.calculator):
        server.start_io()
    return 0 if server.is_shut_down else 1


def _path_of(uri: str) -> Path:
    """A document that was never saved is taken to be in the current folder."""
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path or quote(uri, safe="")).absolute()


def _edited(
    ls: Server, params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams
) -> None:
    uri = params.text_document.uri
    path = _path_of(uri)
    ls.uris[path] = uri
    ls.checker.buffers[resolved(path)] = ls.workspace.get_text_document(uri).source
    ls.checker.add(path)
    ls.checker.changed([path])


def _closed(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    uri = params.text_document.uri
    path = _path_of(uri)
    ls.uris.pop(path, None)
    ls.checker.buffers.pop(resolved(path), None)
    ls.checker.remove(path)
    ls.checker.changed([path])
    ls.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))


def _changed_on_disk(ls: Server, params: types.DidChangeWatchedFilesParams) -> None:
    ls.checker.changed([_path_of(change.uri) for change in params.changes])


def _shut_down(ls: Server, _: None) -> None:
    ls.is_shut_down = True
    for path in ls.uris:
        ls.checker.remove(path)


def _quick_fixes(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    """For the errors on the lines of the range."""
    uri = params.text_document.uri
    if not ls.checker.is_current(path := _path_of(uri)):
        return []
    positions, actions = ls.positions(uri), []
    errors = [fault.error for fault in ls.checker.files[path].reading.faults]
    for error in (each for each in errors if each.span.file == str(path)):
        diagnostic = of_error(error, str(path), positions)
        if params.range.start.line <= diagnostic.range.start.line <= params.range.end.line:
            for title, start, end, text in edits_for(error, positions.source):
                edit = types.WorkspaceEdit(
                    {uri: [types.TextEdit(positions.range(start, end), text)]}
                )
                kind = types.CodeActionKind.QuickFix
                actions.append(types.CodeAction(title, kind, [diagnostic], edit=edit))
    return actions


async def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    uri = params.text_document.uri
    module, positions = ls.parsed(uri), ls.positions(uri)
    offset = positions.offset(params.position)
    blocks, place = [], None
    reference = navigation.reference_at(module, offset)
    target = reference.target if reference else None
    if reference and isinstance(target, Symbol) and isinstance(target.syntax, _STATED):
        blocks.append(_fenced("cgt", navigation.statement(target)))
        place = positions.range(reference.start, reference.end)
    term = navigation.closed_term_at(module, offset)
    if term and (lines := await _value(ls, _path_of(uri), term)):
        blocks.append(_fenced("text", module.source.quote(term.start, term.end), *lines))
        place = positions.range(term.start, term.end)
    contents = types.MarkupContent(types.MarkupKind.Markdown, "\n\n".join(blocks))
    return types.Hover(contents, place) if blocks else None


async def _value(ls: Server, path: Path, term: Node) -> list[str]:
    limits = ls.hover_limits
    call = partial(values.value_lines, path, dict(ls.checker.buffers), term, limits.timeout)
    try:
        return await ls.calculator.run(call, limits)
    except Exception as error:
        is_late = isinstance(error, Stopped) and error.seconds >= limits.timeout
        return [values.too_slow(limits.timeout) if is_late else f"no value: {describe(error)}"]


def _fenced(language: str, *lines: str) -> str:
    return "\n".join([f"```{language}", *lines, "```"])


def _definition(ls: Server, params: types.DefinitionParams) -> types.Location | None:
    uri = params.text_document.uri
    module = ls.parsed(uri)
    reference = navigation.reference_at(module, ls.positions(uri).offset(params.position))
    if reference is None:
        return None
    target = reference.target
    if isinstance(target, Node):
        return ls.location(module, target.start, target.end)
    if not isinstance(target.syntax, ImportSyntax):
        return ls.location(target.module, navigation.name_start(target), target.syntax.end)
    with suppress(SourceError):
        workspace = Workspace(ls.checker.buffers)
        path = import_target(target, _path_of(uri).parent, workspace)
        return ls.location(Module(workspace.read(path, target.span), []), 0, 0)
    return None


def _outline(ls: Server, params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    uri = params.text_document.uri
    positions, found = ls.positions(uri), []
    for symbol, end in navigation.extents(ls.parsed(uri)):
        syntax = symbol.syntax
        if symbol.name and (kind := _KINDS.get(namespace(syntax))):
            found.append(
                types.DocumentSymbol(
                    symbol.name,
                    types.SymbolKind.Class if isinstance(syntax, RulesetSyntax) else kind,
                    positions.range(syntax.start, end),
                    positions.range(navigation.name_start(symbol), syntax.end),
                    syntax.title if isinstance(syntax, TheoremSyntax) else None,
                )
            )
    return found


def _completion(ls: Server, params: types.CompletionParams) -> list[types.CompletionItem]:
    uri = params.text_document.uri
    positions = ls.positions(uri)
    return completions(ls.parsed(uri), positions.offset(params.position), positions)
