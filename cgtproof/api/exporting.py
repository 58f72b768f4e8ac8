"""The file that each certificate of an export becomes."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from cgtproof.api.drafts import write_whole
from cgtproof.api.placing import WINDOWS_DEVICE
from cgtproof.api.store import stored_name

_LONGEST = 60


def stems_for(paths: Sequence[Path]) -> list[str]:
    """A different plain name for each: its own, after its folder's where that is shared."""
    own = [_plain(stored_name(path)) for path in paths]
    uses = Counter(stem.lower() for stem in own)
    stems: dict[str, str] = {}
    for path, stem in zip(paths, own, strict=True):
        if uses[stem.lower()] > 1:
            stem = f"{_plain(Path(os.path.abspath(path)).parent.name)}-{stem}"
        choice, number = stem, 1
        while choice.lower() in stems:
            choice = f"{stem}-{(number := number + 1)}"
        stems[choice.lower()] = choice
    return list(stems.values())


def _plain(name: str) -> str:
    """Safe in a shell, in `\\input`, and on any file system."""
    stem = re.sub(r"[^A-Za-z0-9]+", "_", name)[:_LONGEST].strip("_") or "theorem"
    return f"{stem}_" if WINDOWS_DEVICE.match(stem) else stem


def write(path: Path, text: str, header: str) -> None:
    require_replaceable(path, header)
    write_whole(path, text.encode())


def require_replaceable(path: Path, header: str) -> None:
    """Only an earlier export, which starts with `header`, may be in the way."""
    if os.path.lexists(path) and not _is_export(path, header.encode()):
        raise FileExistsError(f"{path} is in the way, and was not written by cgtproof")


def _is_export(path: Path, header: bytes) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as stream:
        return stream.read(len(header)) == header
