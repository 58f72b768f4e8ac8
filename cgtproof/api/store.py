"""Where certificates are kept: a folder for each theorem file, and a file for each theorem."""

import hashlib
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from cgtproof.api import packing
from cgtproof.kernel.encoding import FORMAT
from cgtproof.kernel.errors import Rejected

# Left out of certificates' paths: theorems/stops.cgt is certified in certificates/stops/.
_USUAL_FOLDER = "theorems"
_LONGEST = 50  # characters, each of up to four of a file name's 255 bytes
WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


class Stored(NamedTuple):
    """The JSON in a theorem's file, and whether the file's name and form are right for it."""

    data: bytes
    is_in_form: bool


class Filing(NamedTuple):
    """What a theorem's file is to be. It has no `content` if the stored one will do."""

    suffix: str
    content: bytes | None


def fetch(stem: Path) -> Stored | None:
    """The certificate at this path plus either suffix, if there is one that can be unpacked."""
    for suffix in packing.SUFFIXES:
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
        self._root, self._folder = root, root / _folder_for(file, root)
        spellings = Counter(map(_folded, names))
        self._stems = {name: _stem(name, spellings[_folded(name)] > 1) for name in names}
        self._is_inside = Path(os.path.realpath(self._folder)).is_relative_to(
            os.path.realpath(root)
        )

    def path(self, name: str, suffix: str = "") -> Path:
        return self._folder / (self._stems[name] + suffix)

    def save(self, name: str, filing: Filing) -> Path:
        """Leave the theorem with this file, and none in the other form."""
        path = self.path(name, filing.suffix)
        if filing.content is not None:
            self._write(path, filing.content)
        for suffix in packing.SUFFIXES:
            if suffix != filing.suffix and self._is_inside:
                self.path(name, suffix).unlink(missing_ok=True)
        return path

    def discard(self, name: str) -> None:
        for suffix in packing.SUFFIXES:
            self._remove(self.path(name, suffix))

    def discard_others(self) -> None:
        """Remove the certificates of theorems that the file no longer has."""
        current = {stem + suffix for stem in self._stems.values() for suffix in packing.SUFFIXES}
        for path in list(self._folder.glob("*")):
            if path.name not in current and path.name.endswith(packing.SUFFIXES):
                self._remove(path)

    def _write(self, path: Path, content: bytes) -> None:
        """A reader sees the old certificate or the new one, never part of either.

        Nothing waits for the disk: a file that a power cut damages is rejected, and proved afresh.
        """
        if not self._is_inside:
            raise OSError(f"a link leads out of {self._root}")
        self._folder.mkdir(parents=True, exist_ok=True)
        draft = self._folder / f".{os.urandom(8).hex()}.tmp"
        try:
            with draft.open("xb") as stream:
                stream.write(content)
            draft.replace(path)
        except BaseException:
            draft.unlink(missing_ok=True)
            raise

    def _remove(self, path: Path) -> None:
        if self._is_inside and _is_ours(path):
            path.unlink(missing_ok=True)


def _with(stem: Path, suffix: str) -> Path:
    return stem.with_name(stem.name + suffix)


def _read(path: Path) -> packing.Unpacked | None:
    with suppress(OSError, Rejected):
        if path.is_file():
            return packing.read(path)
    return None


def _is_ours(path: Path) -> bool:
    """Whether this is a certificate under the name that `check` gives it, and so not a copy."""
    if not (label := _label(path)):
        return False
    stems = [_stem(label.name, clashes) for clashes in (False, True)]
    names = [stem + suffix for stem in stems for suffix in packing.SUFFIXES]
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


def _folder_for(file: Path, root: Path) -> Path:
    """This depends on where the file is, not on how it was named or what else is checked."""
    file = Path(os.path.realpath(file.parent), file.name)
    homes = [Path(os.path.realpath(root.absolute() / os.pardir)), Path.cwd()]
    home = next((home for home in homes if file.is_relative_to(home)), None)
    if home is None:
        return Path(_marked(file.stem, str(file)))
    path = file.relative_to(home)
    usual = len(path.parts) > 1 and path.parts[0] == _USUAL_FOLDER
    short = Path(*path.parts[usual:])
    has_twin = not usual and (home / _USUAL_FOLDER / path).exists()
    if has_twin or file.suffix != ".cgt" or not file.stem.strip("."):
        return short.with_name(_marked(file.stem, path.as_posix()))
    return short.with_suffix("")


def _stem(name: str, clashes: bool) -> str:
    plain = re.fullmatch(r"\w[\w'.-]*", name) and not WINDOWS_DEVICE.match(name)
    return name if plain and len(name) <= _LONGEST and not clashes else _marked(name, name)


def _marked(name: str, identity: str) -> str:
    """A name that is safe anywhere, and that differs for each identity."""
    digest = hashlib.sha256(identity.encode(errors="backslashreplace")).hexdigest()
    return re.sub(r"[^\w-]", "_", name)[:_LONGEST] + "~" + digest[:10]


def _folded(name: str) -> str:
    """What a file system that ignores case and accents' encoding takes the name for."""
    return unicodedata.normalize("NFKD", name).casefold()
