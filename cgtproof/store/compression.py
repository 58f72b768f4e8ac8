"""A certificate's JSON as a file: plain if it is small, and otherwise compressed with gzip."""

import gzip
import io
import json
import zlib
from pathlib import Path
from typing import NamedTuple

from cgtproof.kernel.errors import LimitReached, Rejected
from cgtproof.language.decoding import other_kind

PLAIN, PACKED = SUFFIXES = ".json", ".json.gz"
LARGEST_PLAIN = 64 << 10
LARGEST = 256 << 20  # once unpacked: a small archive can hold far more than fits in memory

MAGIC = b"\x1f\x8b"
_CHUNK = 1 << 20


class Unpacked(NamedTuple):
    data: bytes
    suffix: str  # the one that suits the file's content, whatever its name


def suffix_for(data: bytes) -> str:
    return PACKED if len(data) > LARGEST_PLAIN else PLAIN


def pack(data: bytes) -> bytes:
    """The content of the file for this JSON."""
    _require_room(len(data))
    if suffix_for(data) == PLAIN:
        return data
    packed = io.BytesIO()
    # Unlike `gzip.compress`, this writes the same header on every system.
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as stream:
        stream.write(data)
    return packed.getvalue()


def unpack(content: bytes) -> Unpacked:
    if not content.startswith(MAGIC):
        return Unpacked(content, PLAIN)
    try:
        return Unpacked(read_all(gzip.GzipFile(fileobj=io.BytesIO(content))), PACKED)
    except EOFError:
        raise Rejected("not a valid certificate: the gzip archive is cut short") from None
    except (gzip.BadGzipFile, zlib.error):
        raise Rejected("not a valid certificate: the gzip archive is damaged") from None


def read(path: Path) -> Unpacked:
    """Raises `OSError` or `Rejected`."""
    return unpack_text(content_of(path))


def content_of(path: Path) -> bytes:
    with path.open("rb") as stream:
        return read_all(stream)


def unpack_text(content: bytes) -> Unpacked:
    """`unpack`, for a file that may be anything."""
    found = unpack(content)
    _require_text(found.data)
    return found


def _require_text(data: bytes) -> None:
    """Names the mishaps of saving and sending, which to the kernel are all just bad JSON."""
    if not data or data.isspace():
        raise Rejected("not a valid certificate: the file is empty")
    if kind := other_kind(data):
        raise Rejected(f"not a valid certificate: the file is {kind}")
    try:
        data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise Rejected("not a valid certificate: the file is not in UTF-8") from None


def read_all(stream: io.BufferedIOBase) -> bytes:
    data = io.BytesIO()
    while chunk := stream.read(_CHUNK):
        _require_room(data.tell() + len(chunk))
        data.write(chunk)
    return data.getvalue()


def _require_room(size: int) -> None:
    if size > LARGEST:
        raise LimitReached(f"a certificate may hold at most {LARGEST >> 20} MiB of JSON")
