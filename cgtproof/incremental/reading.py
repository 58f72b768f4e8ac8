"""Reads a file in a worker, and tells the caller of it without sending any term."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TypeVar

from cgtproof.incremental.fingerprints import Fingerprints
from cgtproof.kernel.build import TRUE
from cgtproof.language import Def, Fault, SourceError, Span, Theorem
from cgtproof.language.loader import read_module
from cgtproof.language.modules import Importer, Workspace
from cgtproof.runtime.worker import ask

T = TypeVar("T")


class Snapshot(NamedTuple):
    """A file's path, with its text and that of its imports as they once were."""

    path: Path
    texts: tuple[tuple[Path, str], ...]


class Entry(NamedTuple):
    """A declaration that could be read."""

    header: Theorem | Def  # its name and place, without its terms
    fingerprint: bytes
    steps: tuple[Span, ...]


class Reading(NamedTuple):
    snapshot: Snapshot
    sought: frozenset[Path]  # the files whose change, creation or removal would alter it
    faults: tuple[Fault, ...]
    entries: tuple[Entry, ...]


def read(path: Path, buffers: Mapping[Path, str]) -> Reading:
    workspace = Workspace(buffers)
    try:
        module = Importer(workspace).file(path)
    except SourceError as error:
        return Reading(Snapshot(path, ()), frozenset(workspace.sought), (Fault("", error),), ())
    declarations, fingerprints = read_module(module, imported_laws=False), Fingerprints(module)
    return Reading(
        Snapshot(path, tuple(workspace.texts.items())),
        frozenset(workspace.sought),
        tuple(each for each in declarations if isinstance(each, Fault)),
        tuple(_entry(d, fingerprints.of(d)) for d in declarations if not isinstance(d, Fault)),
    )


def _entry(declaration: Theorem | Def, fingerprint: bytes) -> Entry:
    name, span = declaration.name, declaration.span
    if isinstance(declaration, Def):
        return Entry(Def(name, span, (), {}), fingerprint, ())
    header = Theorem(name, declaration.title, span, TRUE, (), {}, readings=declaration.readings)
    return Entry(header, fingerprint, tuple(step.span for step in declaration.proof))


def apply(
    function: Callable[..., T], snapshot: Snapshot, header: Theorem | Def, *args: object
) -> T:
    """Gives the function the whole declaration that has this header."""
    declaration = _declarations(snapshot)[type(header), header.name]
    ask(None)  # which starts the time anew, so that a theorem is not charged for the reading
    return function(declaration, *args)


@lru_cache(maxsize=2)
def _declarations(snapshot: Snapshot) -> dict[tuple[type, str], Theorem | Def | Fault]:
    module = Importer(Workspace(dict(snapshot.texts))).file(snapshot.path)
    return {(type(each), each.name): each for each in read_module(module)}
