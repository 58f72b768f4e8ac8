"""`report`: from certificates or theorem files to a static site in a folder."""

import errno
import os
import re
import shlex
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from cgtproof.api.certificates import Certificate
from cgtproof.api.checking import check
from cgtproof.api.failures import describe
from cgtproof.api.files import AnyPath, as_paths, find
from cgtproof.api.packing import SUFFIXES
from cgtproof.api.store import stored_name
from cgtproof.api.verifying import verify
from cgtproof.stack import with_deep_stack
from cgtproof.views.report import pages
from cgtproof.views.report.pages import Entry

MOVES = 2_000


class _Theorem(NamedTuple):
    """A shell finds its certificate as `argument`, once it has run `setup`."""

    group: str
    name: str
    status: str
    certificate: Certificate | None
    message: str
    argument: str
    setup: str = ""
    title: str = ""

    def command(self, verb: str) -> str:
        return f"{self.setup}cgtproof {verb} {_quoted(self.argument)}"


def report(
    paths: AnyPath | Iterable[AnyPath],
    folder: AnyPath,
    *,
    moves: int = MOVES,
    timeout: float = 30.0,
    on_entry: Callable[[Entry], object] | None = None,
) -> list[Entry]:
    """Write a site of the certificates and theorem files in `paths`, and give its index.

    Each page holds about `moves` moves to play. A theorem that is in a theorem file has `timeout`
    seconds to be proved. Raises `FileExistsError` rather than replace a file of the user's.
    """
    files = find(as_paths(paths), (*SUFFIXES, ".cgt"), "certificates or theorem files")
    site, entries = _Site(Path(folder)), []
    for name, text in pages.assets().items():
        site.write(name, text)
    for theorem in (each for file in files for each in _theorems(file, timeout)):
        entry, text = _page(theorem, site.new_page(f"{theorem.group}-{theorem.name}"), moves)
        site.write(entry.page, text)
        entries.append(entry)
        if on_entry:
            on_entry(entry)
    site.write(pages.INDEX, pages.index_page(entries))
    return entries


def _theorems(file: Path, timeout: float) -> Iterator[_Theorem]:
    if file.suffix.lower() != ".cgt":
        found, group = verify(file), Path(os.path.abspath(file)).parent.name
        name = stored_name(file)
        yield _Theorem(group, name, found.status, found.certificate, found.message, str(file))
        return
    setup = f"cgtproof check {_quoted(str(file))}; "
    for r in check(file, certificates=None, timeout=timeout):
        outcome = r.status, r.certificate(), r.details()
        yield _Theorem(file.stem, r.name, *outcome, f"{file.stem}/{r.name}", setup, r.title)


def _page(theorem: _Theorem, page: str, moves: int) -> tuple[Entry, str]:
    """A certificate that cannot be shown is of no use to a reader, and so fails too."""
    status, message = theorem.status, theorem.message
    if theorem.certificate:
        checked = theorem.certificate._checked
        try:
            return with_deep_stack(
                lambda: pages.theorem_page(checked, page, theorem.group, theorem.command, moves)
            )
        except Exception as error:
            status, message = "rejected", describe(error)
    entry = Entry(page, theorem.group, theorem.name, status, theorem.title, message)
    return entry, pages.failure_page(entry)


def _quoted(path: str) -> str:
    return shlex.quote(f"./{path}" if path.startswith("-") else path)


class _Site:
    """One flat folder, so that no name and no link to a folder can lead out of it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._taken: set[str] = set()
        folder.mkdir(parents=True, exist_ok=True)
        for name in (pages.INDEX, pages.STYLE, pages.SCRIPT):
            self._require_ours(folder / name)

    def new_page(self, words: str) -> str:
        """A file name that is safe on any system. The hyphen in `words` keeps it from `index`."""
        letters = unicodedata.normalize("NFKD", words).lower()
        stem = "-".join(re.sub(r"\W", "_", w, flags=re.ASCII)[:40] for w in letters.split("-")[:4])
        names = (f"{stem}{f'-{n}' * (n > 1)}.html" for n in count(1))
        self._taken.add(name := next(name for name in names if name not in self._taken))
        return name

    def write(self, name: str, text: str) -> None:
        """A reader sees the old file or the new one, never part of either."""
        self._require_ours(path := self._folder / name)
        draft = self._folder / f".{os.urandom(8).hex()}.tmp"
        try:
            draft.write_bytes(text.encode())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    @staticmethod
    def _require_ours(path: Path) -> None:
        if not os.path.lexists(path):
            return
        if path.is_file() and not path.is_symlink():
            with path.open("rb") as stream:
                if pages.MARK.encode() in stream.read(100):
                    return
        reason = "it was not written by `cgtproof report`; move it, or choose another folder"
        raise FileExistsError(errno.EEXIST, reason, str(path))
