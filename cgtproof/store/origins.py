"""Which theorem an export is of, as digests, since a path would be published with the file."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cgtproof.store.compression import SUFFIXES
from cgtproof.store.paths import SOURCE, folder_for, real, source_of
from cgtproof.store.store import stored_name

UNKNOWN = "-"


class Origin(NamedTuple):
    """Two that agree in any one of these are one theorem. The first is the best evidence.

    Places are taken from the export's folder, so they hold when a project moves with its exports.
    """

    theorem: str = UNKNOWN  # its name, and the place of its theorem file
    certificate: str = UNKNOWN  # its name, and the place of its certificate
    content: str = UNKNOWN  # for a project that moved without its exports


def of_certificate(path: Path, folder: Path) -> Origin:
    path = Path(os.path.realpath(path))
    name, root = stored_name(path), _root(path.parent)
    file, source = root and source_of(path.parent, root), _content(path.parent / SOURCE)
    return Origin(
        _key(name, _place(file, folder)) if file else UNKNOWN,
        _key(name, _place(path.parent, folder), source),
        _key(name, path.parent.name, source, _content(path)),
    )


def of_theorem(file: Path, name: str, folder: Path) -> Origin:
    place = _place(real(file), folder)
    return Origin(_key(name, place), UNKNOWN, _key(name, file.name, _content(file)))


def may_have_namesake(path: Path) -> bool:
    """False only if `check` keeps this certificate, and with it no other of the same name."""
    path = Path(os.path.realpath(path))
    if (root := _root(path.parent)) is None:
        return True
    others = (each for each in root.rglob("*") if each != path and each.name.endswith(SUFFIXES))
    return stored_name(path) in map(stored_name, others)


def _root(folder: Path) -> Path | None:
    """The folder of all certificates. A copy has none, though its `SOURCE` names a file."""
    for root in folder.parents:
        if (file := source_of(folder, root)) and file.name:
            with suppress(OSError):
                if root / folder_for(file, root) == folder:
                    return root
    return None


def _place(path: Path, folder: Path) -> str:
    with suppress(ValueError):  # they are on different drives
        path = Path(os.path.relpath(path, os.path.realpath(folder)))
    return path.as_posix()


def _content(path: Path) -> str:
    """A pipe is left for the worker to read."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                return hashlib.file_digest(stream, "sha256").hexdigest()
    return UNKNOWN


def _key(*parts: str) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]
