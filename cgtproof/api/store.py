"""Where certificates are kept: a folder for each theorem file, and a file for each theorem."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from cgtproof.api import packing
from cgtproof.api.drafts import is_abandoned, write_whole
from cgtproof.api.placing import SOURCE, folded, folder_for, real, source_of, source_text, stem_for
from cgtproof.kernel.encoding import FORMAT
from cgtproof.kernel.errors import Rejected

# The suffix of a certificate that is set aside: only `check` reads it, in case it fits again.
STALE = ".json.stale"
_EVERY_SUFFIX = (*packing.SUFFIXES, STALE)


class Stored(NamedTuple):
    """The JSON in a theorem's file, and whether the file's name and form are right for it."""

    data: bytes
    is_in_form: bool


class Filing(NamedTuple):
    """What a theorem's file is to be. It has no `content` if the stored one will do."""

    suffix: str
    content: bytes | None


def fetch(stem: Path) -> Stored | None:
    """The certificate at this path plus any suffix, if there is one that can be unpacked."""
    for suffix in _EVERY_SUFFIX:
        if found := _read(_with(stem, suffix)):
            return Stored(found.data, suffix == found.suffix == packing.suffix_for(found.data))
    return None


def filing_for(data: bytes, stored: Stored | None) -> Filing:
    """Files are compared unpacked, since two builds of zlib may pack the same JSON differently."""
    will_do = stored == Stored(data, is_in_form=True)
    return Filing(packing.suffix_for(data), None if will_do else packing.pack(data))


def stored_name(path: Path) -> str:
    """The theorem that a file is named for. It is read only if that name had to be altered."""
    stem = re.sub(r"\.json(\.gz)?$", "", path.name, flags=re.IGNORECASE)
    label = _label(path) if "~" in stem else None
    return label.name if label else stem


class Shelf:
    """The certificates of one theorem file, whose theorems have these names."""

    def __init__(self, root: Path, file: Path, names: Sequence[str]) -> None:
        self._root, self._folder = root, root / folder_for(file, root)
        self._source = source_text(file, root)
        spellings = Counter(map(folded, names))
        self._stems = {name: stem_for(name, spellings[folded(name)] > 1) for name in names}
        self._is_inside = Path(os.path.realpath(self._folder)).is_relative_to(
            os.path.realpath(root)
        )
        self._is_signed = source_of(self._folder, root) == real(file)

    def path(self, name: str, suffix: str = "") -> Path:
        return self._folder / (self._stems[name] + suffix)

    def has(self, name: str) -> bool:
        return any(os.path.isfile(self.path(name, suffix)) for suffix in packing.SUFFIXES)

    def save(self, name: str, filing: Filing) -> Path:
        """Leave the theorem with this file, and none in another form."""
        path = self.path(name, filing.suffix)
        if filing.content is not None:
            self._write(path, filing.content)
        if not self._is_signed:
            self._is_signed = True
            with suppress(OSError):  # certificates in a read-only folder can still be reused
                self._write(self._folder / SOURCE, self._source)
        for suffix in _EVERY_SUFFIX:
            if suffix != filing.suffix and self._is_inside:
                with suppress(OSError):
                    self.path(name, suffix).unlink()
        return path

    def set_aside(self, name: str) -> None:
        for suffix in packing.SUFFIXES if self._is_inside else ():
            _set_aside(self.path(name, suffix))

    def tidy(self, is_whole: bool) -> None:
        """Remove the certificates of other theorems; or, if some may be unread, set them aside."""
        current = {stem + suffix for stem in self._stems.values() for suffix in _EVERY_SUFFIX}
        for path in _entries(self._folder) if self._is_inside else ():
            if path.name not in current:
                (_remove if is_whole else _set_aside)(path)

    def _write(self, path: Path, content: bytes) -> None:
        """A file that a power cut damages is rejected, and proved afresh."""
        if not self._is_inside:
            raise OSError(f"a link leads out of {self._root}")
        write_whole(path, content)


def discard_orphans(root: Path, paths: Sequence[Path]) -> None:
    """Remove the certificates of theorem files gone from these folders, or beside these files."""
    below = {Path(os.path.realpath(path)) for path in paths if path.is_dir()}
    beside = {real(path).parent for path in paths if not path.is_dir()}
    for parent, _, files in os.walk(root, topdown=False):
        source = source_of(folder := Path(parent), root) if SOURCE in files else None
        if source and _is_gone(source) and (source.parent in beside or below & {*source.parents}):
            for path in _entries(folder):
                _remove(path)
            with suppress(OSError):
                (folder / SOURCE).unlink()
                while folder != root:  # or until one holds something else
                    folder.rmdir()
                    folder = folder.parent


def _is_gone(file: Path) -> bool:
    """Not just out of reach."""
    try:
        file.lstat()
    except (OSError, ValueError) as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def _entries(folder: Path) -> list[Path]:
    with suppress(OSError):
        return list(folder.iterdir())
    return []


def _remove(path: Path) -> None:
    with suppress(OSError):
        if _is_ours(path) or is_abandoned(path):
            path.unlink()


def _set_aside(path: Path) -> None:
    with suppress(OSError):
        if path.name.endswith(packing.SUFFIXES) and _is_ours(path):
            path.replace(path.with_name(re.sub(r"\.json(\.gz)?$", STALE, path.name)))


def _with(stem: Path, suffix: str) -> Path:
    return stem.with_name(stem.name + suffix)


def _read(path: Path) -> packing.Unpacked | None:
    with suppress(OSError, Rejected):
        if path.is_file():
            return packing.read(path)
    return None


def _is_ours(path: Path) -> bool:
    """Whether this is a certificate under the name that `check` gives it, and so not a copy."""
    if not (path.name.endswith(_EVERY_SUFFIX) and (label := _label(path))):
        return False
    stems = [stem_for(label.name, clashes) for clashes in (False, True)]
    names = [stem + suffix for stem in stems for suffix in _EVERY_SUFFIX]
    return label.format == FORMAT and path.name in names


class _Label(msgspec.Struct):
    """Reading only these fields skips the building of a large proof."""

    format: str
    name: str


def _label(path: Path) -> _Label | None:
    found = _read(path)
    try:
        return msgspec.json.decode(found.data if found else b"", type=_Label)
    except (msgspec.DecodeError, ValueError, RecursionError):
        return None
