"""Where certificates are kept: a folder for each theorem file, and a file for each theorem.

A file is replaced or set aside only if it is known to be the certificate of the theorem at hand.
"""

import json
import os
import re
import zlib
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from cgtproof.kernel.certificate import VERSION
from cgtproof.kernel.encoding import FORMAT
from cgtproof.kernel.errors import Rejected
from cgtproof.store import compression
from cgtproof.store.atomic import write_whole
from cgtproof.store.paths import SOURCE, folded, folder_for, real, source_of, source_text, stem_for

# The suffix of a certificate that is set aside: only `check` reads it, in case it fits again.
STALE = ".json.stale"
EVERY_SUFFIX = (*compression.SUFFIXES, STALE)


class StoredFile(NamedTuple):
    suffix: str
    content: bytes

    def json(self) -> bytes:
        """Raises `Rejected`."""
        return compression.unpack(self.content).data


class Update(NamedTuple):
    """What a theorem's file is to be. It has no `content` if the stored one will do."""

    suffix: str
    content: bytes | None
    matched: str = ""  # the suffix of a stored file that is about this very statement


class InTheWay(FileExistsError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is in the way, and is not this theorem's certificate")


def update_for(data: bytes, matched: StoredFile | None) -> Update:
    """`matched` is what is stored, if it is about the same statement.

    Files are compared unpacked, since two builds of zlib may pack the same JSON differently.
    """
    suffix = compression.suffix_for(data)
    if not matched:
        return Update(suffix, compression.pack(data))
    will_do = matched.suffix == suffix and compression.unpack(matched.content) == (data, suffix)
    return Update(suffix, None if will_do else compression.pack(data), matched.suffix)


def stored_name(path: Path) -> str:
    """The theorem that a file is named for. It is read only if that name had to be altered."""
    stem = re.sub(r"\.json(\.gz)?$", "", path.name, flags=re.IGNORECASE)
    return ("~" in stem and name_within(path)) or stem


class CertificateStore:
    """The certificates of one theorem file, whose theorems have these names."""

    def __init__(self, root: Path, file: Path, names: Sequence[str]) -> None:
        self._root, self.folder = root, root / folder_for(file, root)
        self._source = source_text(file, root)
        spellings = Counter(map(folded, names))
        self._stems = {name: stem_for(name, spellings[folded(name)] > 1) for name in names}
        self._is_inside = Path(os.path.realpath(self.folder)).is_relative_to(os.path.realpath(root))
        self._is_signed = source_of(self.folder, root) == real(file)
        # In a folder that does not name this file, a certificate may be someone else's theorem of
        # the same name. The folder is signed only once each has been matched by its statement.
        self._unmatched = set() if self._is_signed else set(filter(self._has, names))

    def path(self, name: str, suffix: str = "") -> Path:
        return self.folder / (self._stems[name] + suffix)

    def file_names(self) -> set[str]:
        """All that its theorems' certificates may have."""
        return {stem + suffix for stem in self._stems.values() for suffix in EVERY_SUFFIX}

    def _has(self, name: str) -> bool:
        return any(os.path.lexists(self.path(name, suffix)) for suffix in compression.SUFFIXES)

    def read(self, name: str) -> StoredFile | None:
        for suffix in EVERY_SUFFIX:
            if content := _content(self.path(name, suffix)):
                return StoredFile(suffix, content)
        return None

    def save(self, name: str, update: Update) -> Path:
        """Leave the theorem with this file, and none in another form. Raises `OSError`."""
        present = [suffix for suffix in EVERY_SUFFIX if os.path.lexists(self.path(name, suffix))]
        own = [s for s in present if s == update.matched or self._is_own(name, s)]
        if others := [s for s in present if s not in own and s != STALE]:
            raise InTheWay(self.path(name, others[0]))
        path = self.path(name, update.suffix)
        if update.content is not None:
            self._write(path, update.content)
        self._unmatched.discard(name)
        if not (self._is_signed or self._unmatched):
            self._is_signed = True
            with suppress(OSError):  # certificates in a read-only folder can still be reused
                self._write(self.folder / SOURCE, self._source)
        for suffix in own:
            if suffix != update.suffix and self._is_inside:
                with suppress(OSError):
                    self.path(name, suffix).unlink()
        return path

    def set_aside(self, name: str, suffix: str) -> None:
        """For a certificate that has been shown to be out of date."""
        stale = self.path(name, STALE)
        has_room = not os.path.lexists(stale) or self._is_own(name, STALE)
        if self._is_inside and has_room and self._is_own(name, suffix):
            with suppress(OSError):
                self.path(name, suffix).replace(stale)

    def _is_own(self, name: str, suffix: str) -> bool:
        path = self.path(name, suffix)
        if (found := name_within(path)) is None:
            return _is_damaged_certificate(path, name)
        return name not in self._unmatched and folded(found) == folded(name)

    def _write(self, path: Path, content: bytes) -> None:
        """A file that a power cut damages is rejected, and proved afresh."""
        if not self._is_inside:
            raise OSError(f"a link leads out of {self._root}")
        write_whole(path, content)


def _content(path: Path) -> bytes:
    with suppress(OSError, Rejected):
        if path.is_file():  # a pipe would never end
            return compression.content_of(path)
    return b""


class _Label(msgspec.Struct):
    """Reading only these fields skips the building of a large proof."""

    format: str
    name: str


def name_within(path: Path) -> str | None:
    """The name of the theorem that this file certifies, if it is a certificate."""
    try:
        data = compression.unpack(_content(path)).data
        label = msgspec.json.decode(data.decode(json.detect_encoding(data)), type=_Label)
    except (Rejected, msgspec.DecodeError, ValueError, RecursionError):
        return None
    return label.name if label.format == FORMAT else None


def _is_damaged_certificate(path: Path, name: str) -> bool:
    """Whether it starts as this theorem's certificate does, for as far as it goes."""
    opening = json.dumps({"format": FORMAT, "version": VERSION, "name": name}, ensure_ascii=False)
    if not os.path.isfile(path):
        return False
    try:
        with path.open("rb") as stream:
            head = stream.read(4096).rstrip(b"\0")
    except OSError:
        return False
    for _ in range(2):  # a download may be packed once more
        if head.startswith(compression.MAGIC):
            try:
                head = zlib.decompressobj(wbits=31).decompress(head, 4096)
            except zlib.error:
                return True  # nothing in it can be read, so nothing is lost
    expected, head = (b"".join(text.split()) for text in (opening[:-1].encode(), head))
    return head.startswith(expected) or expected.startswith(head)
