"""The certificate that a user means by a path, or by a theorem's name."""

import os
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from cgtproof.language.errors import printable
from cgtproof.store.compression import SUFFIXES
from cgtproof.store.discovery import AnyPath, find
from cgtproof.store.store import stored_name

_MOST_LISTED = 12


class NotLocated(FileNotFoundError):
    """No one certificate answers to a name. The error has a note for each candidate."""


def locate(wanted: AnyPath, certificates: AnyPath = "certificates") -> Path:
    """The file at this path; or else the certificate of the theorem `name` or `file/name`."""
    text, root = os.fspath(wanted), Path(certificates)
    if os.path.exists(text) and not os.path.isdir(text):
        return Path(text)
    stored = _stored(root)
    asked = _parts(text)
    found = [path for path, parts in stored.items() if parts == asked]
    found = found or [path for path, parts in stored.items() if parts[-len(asked) :] == asked]
    if len(found) == 1:
        return found[0]
    if found:
        names = ["/".join(stored[path]) for path in found]
        choices = names if len(set(names)) == len(names) else list(map(str, found))
        raise _failure(f"{len(found)} theorems in {root} are named `{text}`; give one of:", choices)
    raise _unknown(text, root, list(stored.values()))


def gather(wanted: Sequence[str], certificates: Path) -> list[Path]:
    """Each of `wanted` is a file, a folder or a theorem's name."""
    paths = [Path(each) if os.path.isdir(each) else locate(each, certificates) for each in wanted]
    return find(paths, SUFFIXES, "certificates")


def _stored(root: Path) -> dict[Path, tuple[str, ...]]:
    """Each certificate, with the folders that lead to it and its theorem's name."""
    paths = []
    with suppress(FileNotFoundError):
        paths = find([root], SUFFIXES, "certificates") if root.is_dir() else []
    return {
        path: (*_parts(path.parent.relative_to(root).as_posix()), _normal(stored_name(path)))
        for path in paths
    }


def _parts(text: str) -> tuple[str, ...]:
    return tuple(_normal(part).removesuffix(".cgt") for part in Path(text).parts)


def _normal(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def _unknown(text: str, root: Path, known: list[tuple[str, ...]]) -> NotLocated:
    if os.path.isdir(text):
        inside = [str(path) for path in _stored(Path(text))]
        return _failure(f"{text} is a folder; give one certificate{':' * bool(inside)}", inside)
    if text.lower().endswith(SUFFIXES):
        return _failure(f"the file {text} does not exist", [])
    missing = f"there is no file `{text}`, and no theorem of that name in {root}"
    if not known:
        advice = "`cgtproof check` writes certificates, and --certificates DIR says where they are"
        return _failure(f"{missing}, which has no certificates; {advice}", [])
    near = _near(_parts(text), known)
    return _failure(f"{missing}; {'did you mean' if near else 'it has'}:", near or _names(known))


def _near(asked: tuple[str, ...], known: list[tuple[str, ...]]) -> list[str]:
    """The theorems of a file with this name, and those whose own names are like it."""
    from difflib import get_close_matches  # Only a mistake pays for this import.

    word = asked[-1].casefold()[:100] if asked else ""
    close = get_close_matches(word, {parts[-1].casefold() for parts in known}, cutoff=0.72)
    return _names(
        [p for p in known if p[-1].casefold() in close or word in "/".join(p).casefold()]
        or [p for p in known if len(asked) > 1 and asked[-2] in p[:-1]]
    )


def _names(known: list[tuple[str, ...]]) -> list[str]:
    return ["/".join(parts) for parts in known]


def _failure(message: str, candidates: list[str]) -> NotLocated:
    listed = candidates[:_MOST_LISTED]
    listed += [f"and {len(candidates) - len(listed):,} more"] * (len(candidates) > len(listed))
    error = NotLocated(printable(message))
    for candidate in listed:
        error.add_note(printable(candidate))
    return error
