"""Exported files. A comment in each records its name, its theorem, and a digest of the rest."""

import hashlib
import os
import re
from itertools import count
from pathlib import Path
from typing import NamedTuple

from cgtproof.store.atomic import write_whole
from cgtproof.store.origins import Origin

_COMMENTS = {
    ".tex": "% {}",
    ".lean": "-- {}",
    ".toml": "# {}",
    ".html": "<!-- {} -->",
    ".css": "/* {} */",
    ".js": "// {}",
}
_RECORD = re.compile(r"^\S+ Export (\S+) of (\S+) (\S+) (\S+), digest (\w+).*\n", re.MULTILINE)
_ASIDE = re.compile(r"\.old\d*$")
_NO_THEOREM = Origin()


class EarlierExport(NamedTuple):
    """An earlier export. `text` is without the record; if it had none, there is no `origin`."""

    path: Path
    text: str
    origin: Origin | None = None
    is_edited: bool = False

    @property
    def name(self) -> str:
        """As it was before any setting aside."""
        return _ASIDE.sub("", self.path.name)


def read(path: Path, header: str) -> EarlierExport | None:
    """None unless the file starts with `header`. A copy under another name is the user's own."""
    if path.is_symlink() or not path.is_file():
        return None
    # Text mode, since Git may have changed the ends of lines.
    with path.open(encoding="utf-8", errors="replace") as stream:
        if stream.read(len(header)) != header:
            return None
        text = header + stream.read()
    if not (record := _RECORD.search(text)):
        return EarlierExport(path, text)
    name, *keys, digest = record.groups()
    text = text[: record.start()] + text[record.end() :]
    earlier = EarlierExport(path, text, Origin(*keys), digest != _digest(text))
    return earlier if earlier.name == name else None


def read_all(folder: Path, suffix: str, header: str) -> list[EarlierExport]:
    """The exports of one kind in a folder, with those that were set aside."""
    paths = [path for path in folder.glob("*") if _ASIDE.sub("", path.name).endswith(suffix)]
    found = (read(path, header) for path in sorted(paths) if os.access(path, os.R_OK))
    return [earlier for earlier in found if earlier]


def require_replaceable(path: Path, header: str) -> EarlierExport | None:
    """Only an earlier export, as it was written, may be in the way."""
    earlier = read(path, header)
    if earlier is None and os.path.lexists(path):
        raise FileExistsError(f"{path} is in the way, and was not written by cgtproof")
    if earlier and earlier.is_edited:
        advice = "rename it to keep the changes, or delete it"
        raise FileExistsError(f"{path} was edited after cgtproof wrote it; {advice}")
    return earlier


def write(path: Path, text: str, header: str, origin: Origin = _NO_THEOREM) -> Path | None:
    """A file with no record may have been edited, so one that differs is copied. Gives the copy."""
    earlier, copy = require_replaceable(path, header), None
    if earlier and earlier.origin is None and earlier.text != text:
        write_whole(copy := _aside(path), path.read_bytes())
    if comment := _COMMENTS.get(path.suffix):
        record = f"Export {path.name} of {' '.join(origin)}, digest {_digest(text)}"
        start = text.index("\n", len(header) - 1) + 1
        text = f"{text[:start]}{comment.format(record)}\n{text[start:]}"
    write_whole(path, text.encode())
    return copy


def set_aside(path: Path) -> Path:
    """Nothing is lost, but TeX, Lean and a site's links no longer find the file."""
    return path.rename(_aside(path))


def _aside(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.old{n if n > 1 else ''}") for n in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
