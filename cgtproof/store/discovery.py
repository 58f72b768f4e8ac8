"""The files that a command's paths stand for."""

import errno
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

AnyPath = str | os.PathLike[str]


def as_paths(paths: AnyPath | Iterable[AnyPath]) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else list(map(Path, paths))


def find(paths: Sequence[Path], suffixes: tuple[str, ...], kind: str) -> list[Path]:
    """Each file once. A folder with nothing to check is a mistake, not a success."""
    if not paths:
        raise ValueError("give at least one file or folder")
    found: dict[str, Path] = {}
    for path in paths:
        if not path.exists():
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))
        files = list(_within(path, suffixes)) if path.is_dir() else [path]
        if not files:
            patterns = ", ".join(f"*{suffix}" for suffix in suffixes)
            raise FileNotFoundError(f"there are no {kind} ({patterns}) in {path}")
        for file in files:
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def _within(folder: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    """Hidden entries are skipped: they are editors' lock files, `.venv` and the like."""
    seen = set()
    for parent, folders, files in os.walk(folder, onerror=_fail, followlinks=True):
        if (place := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(place)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for path in (Path(parent, name) for name in sorted(files) if not name.startswith(".")):
            if has_suffix(path, suffixes):
                yield path
            elif not (path.suffix or os.path.exists(path)):  # it may have led to a folder
                raise FileNotFoundError(f"{path} is a link to nothing; mend or remove it")


def has_suffix(path: Path, suffixes: tuple[str, ...]) -> bool:
    """Notepad and browsers add `.txt` to a name, which Windows then hides."""
    return path.name.lower().removesuffix(".txt").endswith(suffixes)


def _fail(error: OSError) -> None:
    raise error
