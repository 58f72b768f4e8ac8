"""Bytes to text, for the encodings in which editors save theorem files."""

import codecs
import re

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


def decode(data: bytes) -> str:
    """Never fails: a damaged character becomes U+FFFD, which the lexer reports in its place."""
    if data.startswith(codecs.BOM_UTF8):
        return data.decode("utf-8-sig", "replace")
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if data.count(0) * 8 > len(data):
        # UTF-16 gives every ASCII character a zero byte, whose place shows the byte order.
        little_endian = data[1::2].count(0) > data[::2].count(0)
        return data.decode("utf-16-le" if little_endian else "utf-16-be", "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
