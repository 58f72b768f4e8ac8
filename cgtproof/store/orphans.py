"""Stored certificates that belong to no theorem. Only `check --prune` removes them."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from cgtproof.store.atomic import is_abandoned
from cgtproof.store.paths import SOURCE, real, source_of, stem_for
from cgtproof.store.store import EVERY_SUFFIX, CertificateStore, name_within


def find_orphans(
    root: Path, paths: Sequence[Path], stores: Iterable[CertificateStore]
) -> list[Path]:
    """Those of theorems gone from these stores' files, and of files gone from these paths."""
    in_use = {store.folder: store.file_names() for store in stores}
    in_use = {folder: set() for folder in _of_gone_files(root, paths)} | in_use
    return [
        path
        for folder, names in sorted(in_use.items())
        if Path(os.path.realpath(folder)).is_relative_to(os.path.realpath(root))
        for path in _entries(folder)
        if path.name not in names and _was_written_by_check(path)
    ]


def remove(orphan: Path, root: Path) -> bool:
    """Whether it could be removed. A folder goes with its last certificate."""
    try:
        orphan.unlink()
    except OSError:
        return False
    folder = orphan.parent
    with suppress(OSError):
        if os.listdir(folder) == [SOURCE]:
            (folder / SOURCE).unlink()
        while folder != root:  # or until one holds something else
            folder.rmdir()
            folder = folder.parent
    return True


def _of_gone_files(root: Path, paths: Sequence[Path]) -> Iterator[Path]:
    """The folders of theorem files that were in these folders, or beside these files."""
    below = {Path(os.path.realpath(path)) for path in paths if path.is_dir()}
    beside = {real(path).parent for path in paths if not path.is_dir()}
    for parent, _, files in os.walk(root):
        source = source_of(folder := Path(parent), root) if SOURCE in files else None
        if source and _is_gone(source) and (source.parent in beside or below & {*source.parents}):
            yield folder


def _is_gone(file: Path) -> bool:
    """Not just out of reach."""
    try:
        file.lstat()
    except (OSError, ValueError) as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def _entries(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(folder.iterdir())
    return []


def _was_written_by_check(path: Path) -> bool:
    """A certificate under any other name than `check` gives it is somebody's copy."""
    if not (path.name.endswith(EVERY_SUFFIX) and (name := name_within(path))):
        return is_abandoned(path)
    stems = [stem_for(name, clashes) for clashes in (False, True)]
    return path.name in [stem + suffix for stem in stems for suffix in EVERY_SUFFIX]
