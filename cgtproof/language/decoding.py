"""Bytes to text, for the encodings in which editors save theorem files."""

import re

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")

# How files start that are often mistaken for theorem files or certificates.
_OTHER_KINDS = {
    rb"PK\x03\x04": "a word processor's document or a zip archive",
    rb"\{\\rtf|\xd0\xcf\x11\xe0": "a word processor's document",
    rb"%PDF-": "a PDF document",
    rb"(?i)\s*<(!doctype html|html)": "a web page",
    rb"version https://git-lfs": "a Git LFS pointer",
}


def other_kind(data: bytes) -> str | None:
    """What a file that starts like this is, if it is plainly not one of ours."""
    return next((kind for start, kind in _OTHER_KINDS.items() if re.match(start, data)), None)


def decode(data: bytes) -> str | None:
    """None if this is not text. A damaged character becomes U+FFFD, which the lexer reports."""
    import chardet  # Only a command that reads a theorem file pays for this import.

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    return data.decode(found["encoding"], "replace") if found["encoding"] else None
