"""Where certificates are kept: a folder for each theorem file, and a file for each theorem."""

import hashlib
import json
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from cgtproof.kernel.encoding import FORMAT

# Left out of certificates' paths: theorems/stops.cgt is certified in certificates/stops/.
_USUAL_FOLDER = "theorems"
_LONGEST = 50  # characters, each of up to four of a file name's 255 bytes
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


class Shelf:
    """The certificates of one theorem file, whose theorems have these names."""

    def __init__(self, root: Path, file: Path, names: Sequence[str]) -> None:
        self._root, self._folder = root, root / _folder_for(file, root)
        spellings = Counter(map(_folded, names))
        self._files = {name: _file_name(name, spellings[_folded(name)] > 1) for name in names}

    def path(self, name: str) -> Path:
        return self._folder / self._files[name]

    def save(self, name: str, data: bytes) -> None:
        """A reader sees the old certificate or the new one, never part of either."""
        path = self.path(name)
        if read(path) == data:
            return
        if not self._is_inside():
            raise OSError(f"a link leads out of {self._root}")
        self._folder.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
        try:
            with draft.open("xb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    def discard(self, name: str) -> None:
        self._remove(self.path(name))

    def discard_others(self) -> None:
        """Remove the certificates of theorems that the file no longer has."""
        current = set(self._files.values())
        for path in sorted(self._folder.glob("*.json")):
            if path.name not in current:
                self._remove(path)

    def _remove(self, path: Path) -> None:
        if self._is_inside() and _is_ours(path):
            path.unlink(missing_ok=True)

    def _is_inside(self) -> bool:
        return Path(os.path.realpath(self._folder)).is_relative_to(os.path.realpath(self._root))


def read(path: Path | None) -> bytes | None:
    with suppress(OSError):
        if path and path.is_file():
            return path.read_bytes()
    return None


def _is_ours(path: Path) -> bool:
    """Whether this is a certificate under the name that `check` gives it, and so not a copy."""
    try:
        document = json.loads(read(path) or b"")
        names = [_file_name(document["name"], clashes) for clashes in (False, True)]
        return document["format"] == FORMAT and path.name in names
    except (ValueError, LookupError, TypeError, RecursionError):
        return False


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


def _file_name(name: str, clashes: bool) -> str:
    plain = re.fullmatch(r"\w[\w'.-]*", name) and not _WINDOWS_DEVICE.match(name)
    return (
        name if plain and len(name) <= _LONGEST and not clashes else _marked(name, name)
    ) + ".json"


def _marked(name: str, identity: str) -> str:
    """A name that is safe anywhere, and that differs for each identity."""
    digest = hashlib.sha256(identity.encode(errors="backslashreplace")).hexdigest()
    return re.sub(r"[^\w-]", "_", name)[:_LONGEST] + "~" + digest[:10]


def _folded(name: str) -> str:
    """What a file system that ignores case and accents' encoding takes the name for."""
    return unicodedata.normalize("NFKD", name).casefold()
