"""`export lean`: each certificate as a file of a Lake project."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cgtproof.api.certificates import Certificate
from cgtproof.api.examining import Examiner
from cgtproof.api.exporting import stems_for, write
from cgtproof.api.failures import describe, is_limit
from cgtproof.api.verifying import Verification
from cgtproof.views.lean import project
from cgtproof.views.lean.errors import Unexportable
from cgtproof.views.lean.translation import lean_file


class Export(NamedTuple):
    """The file that was written. An accepted certificate that has none has a `reason`."""

    verification: Verification
    file: Path | None = None
    reason: str = ""


def export_project(paths: Sequence[Path], folder: Path, bounded: Examiner) -> Iterator[Export]:
    # Until the index is written at the end, a build must not pass for a check of everything.
    unfinished = project.File("Theorems.lean", f"{project.HEADER}\nThe export did not finish.\n")
    for file in (*project.prelude(), unfinished):
        _write(folder, file)
    stems = []
    for path, stem in zip(paths, stems_for(paths), strict=True):
        verification, outcome = bounded.examine(path, partial(_translated, stem))
        if isinstance(outcome, str):
            stems.append(stem)
            yield Export(verification, _write(folder, project.theorem(stem, outcome)))
        else:
            yield Export(verification, None, str(outcome or ""))
    _write(folder, project.index(stems))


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


def _write(folder: Path, file: project.File) -> Path:
    write(target := folder / file.path, file.text, file.mark)
    return target
