"""The files that a command's paths stand for."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import click


def find(paths: Sequence[Path], suffix: str, kind: str) -> list[Path]:
    """Each file once. A folder with nothing to check is a mistake, not a success."""
    found: dict[str, Path] = {}
    for path in paths:
        files = list(_within(path, suffix)) if path.is_dir() else [path]
        if not files:
            raise click.ClickException(f"there are no {kind} (*{suffix}) in {path}")
        for file in files:
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def _within(folder: Path, suffix: str) -> Iterator[Path]:
    """Hidden entries are skipped: they are editors' lock files, `.venv` and the like."""
    for parent, folders, files in os.walk(folder, onerror=_fail):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(files):
            if name.lower().endswith(suffix) and not name.startswith("."):
                yield Path(parent, name)


def _fail(error: OSError) -> None:
    raise error
