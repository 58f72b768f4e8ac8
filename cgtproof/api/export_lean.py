"""`export lean`: each certificate as a file of a Lake project."""

import os
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from cgtproof.api.export import Export, ExportFolder, export_each
from cgtproof.api.verify import Verifier
from cgtproof.export.lean import project
from cgtproof.export.lean.errors import Unexportable
from cgtproof.export.lean.libraries import imported_by
from cgtproof.export.lean.translation import lean_file, library_file
from cgtproof.results.certificates import Certificate
from cgtproof.results.failures import describe, is_limit
from cgtproof.stack import with_deep_stack
from cgtproof.store import exports


def export_project(paths: Sequence[Path], folder: Path, verifier: Verifier) -> Iterator[Export]:
    # Until the index is written at the end, a build must not pass for a check of everything.
    shared = [*project.prelude(), project.failing_index("The export did not finish.")]
    _require_room(folder, shared)
    for file in shared:
        _write(folder, file)
    theorems = ExportFolder(folder / project.THEOREMS, ".lean", project.HEADER)
    written: set[str] = set()
    for export in export_each(
        paths, theorems, lambda stem: partial(_translated, stem), project.STATEMENT, verifier
    ):
        if export.file:
            _write_imports(folder, export.file.read_text(encoding="utf-8"), written)
        yield export
    _write(folder, project.index([file.stem for file in theorems.current()]))


def _write_imports(folder: Path, text: str, written: set[str]) -> None:
    """The libraries' modules that a file needs, but for those that are `written` already."""
    for module in imported_by(text):
        if module.path not in written:
            written.add(module.path)
            file = with_deep_stack(partial(library_file, module))
            _write(folder, file)
            _write_imports(folder, file.text, written)


def _require_room(folder: Path, files: Sequence[project.File]) -> None:
    if os.path.lexists(other := folder / project.OTHER_LAKEFILE):
        raise FileExistsError(
            f"{other} is in the way: `lake build` would follow it, and check none of the export; "
            "give the export a folder of its own"
        )
    for inner in (folder / name for name in (project.PRELUDE, project.LIBRARIES, project.THEOREMS)):
        if os.path.lexists(inner) and not inner.is_dir():
            raise FileExistsError(f"{inner} is in the way, and is not a folder")
    for file in files:
        exports.require_replaceable(folder / file.path, file.mark)


def _translated(stem: str, certificate: Certificate) -> str | Unexportable:
    """A failure here says nothing against the certificate, so it is not left to count as one."""
    try:
        return certificate.view(lambda checked: lean_file(checked, stem))
    except Unexportable as error:
        return error
    except Exception as error:
        if is_limit(error):
            raise
        return Unexportable(describe(error))


def _write(folder: Path, file: project.File) -> None:
    exports.write(folder / file.path, file.text, file.mark)
