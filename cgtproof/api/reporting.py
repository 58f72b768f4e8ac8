"""`report`: from certificates or theorem files to a static site in a folder."""

import math
import os
import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from cgtproof.api.checking import check
from cgtproof.api.exporting import require_replaceable, write
from cgtproof.api.failures import Stopped, describe
from cgtproof.api.files import find
from cgtproof.api.options import MEMORY
from cgtproof.api.packing import SUFFIXES
from cgtproof.api.pool import WorkerPool, cores
from cgtproof.api.results import Result
from cgtproof.api.store import stored_name
from cgtproof.api.verifying import verify
from cgtproof.views.report import pages
from cgtproof.views.report.pages import Entry, Page

_SEARCH = 30.0  # seconds for a theorem of a theorem file, if no limit is given
_LONGEST = 60  # characters in each half of a page's name


class Limits(NamedTuple):
    """`moves` is about how many each page holds. Time and memory are for each theorem."""

    moves: int
    timeout: float = math.inf
    memory: float = MEMORY
    jobs: int | None = None


class _Theorem(NamedTuple):
    """`result` is there if `file` is a theorem file, and not a certificate."""

    file: Path
    group: str
    name: str
    result: Result | None = None

    def command(self, verb: str) -> str:
        if self.result is None:
            return f"cgtproof {verb} {_quoted(str(self.file))}"
        name = _quoted(f"{self.group}/{self.name}")
        return f"cgtproof check {_quoted(str(self.file))}; cgtproof {verb} {name}"


def report(
    paths: Sequence[Path], folder: Path, limits: Limits, on_entry: Callable[[Entry], object]
) -> list[Entry]:
    """Write the site, and give its index. Raises `FileExistsError` if a user's file is in the way.

    The site is one flat folder, so that no name and no link to a folder can lead out of it.
    """
    files = find(paths, (*SUFFIXES, ".cgt"), "certificates or theorem files")
    # A folder that is in use is refused before any work.
    require_replaceable(folder / pages.INDEX, pages.HEADERS[".html"])
    for name, text in pages.assets().items():
        _save(folder / name, text)
    theorems = [theorem for file in files for theorem in _theorems(file, limits)]
    entries, jobs = [], max(1, min(limits.jobs or cores(), len(theorems)))
    with WorkerPool(jobs, limits.timeout, limits.memory, grace=0) as pool:
        listed = list(zip(theorems, _entries(theorems), strict=True))
        futures = [pool.submit(_page, *each, limits.moves) for each in listed]
        for (_, blank), future in zip(listed, futures, strict=True):
            entry, text = _awaited(future, blank)
            _save(folder / entry.page, text)
            entries.append(entry)
            on_entry(entry)
    _save(folder / pages.INDEX, pages.index_page(entries))
    return entries


def _theorems(file: Path, limits: Limits) -> list[_Theorem]:
    if file.suffix.lower() != ".cgt":
        return [_Theorem(file, Path(os.path.abspath(file)).parent.name, stored_name(file))]
    timeout = _SEARCH if limits.timeout == math.inf else limits.timeout
    found = check(file, certificates=None, timeout=timeout, memory=limits.memory, jobs=limits.jobs)
    return [_Theorem(file, file.stem, result.name, result) for result in found]


def _entries(theorems: Sequence[_Theorem]) -> Iterator[Entry]:
    """A page is named before it is verified, so that a rejection replaces an earlier proof."""
    taken: set[str] = set()
    for theorem in theorems:
        # With its hyphen, a name is neither `index` nor one that Windows reserves.
        stem = f"{_plain(theorem.group)}-{_plain(theorem.name)}"
        names = (f"{stem}{f'-{n}' * (n > 1)}.html" for n in count(1))
        taken.add(page := next(name for name in names if name not in taken))
        yield Entry(page, theorem.group, theorem.name, "unknown")


def _plain(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "_", name.lower())[:_LONGEST]


def _page(theorem: _Theorem, entry: Entry, moves: int) -> Page:
    """A certificate that cannot be shown is of no use to a reader, and so fails too."""
    try:
        if (result := theorem.result) is None:
            found = verify(theorem.file)
            certificate = found.certificate
            entry = replace(entry, status=found.status, text=found.message)
        else:
            certificate = result.certificate
            entry = replace(entry, status=result.status, title=result.title, text=result.details())
        if certificate is None:
            return pages.failure_page(entry)
        return certificate.view(lambda c: pages.theorem_page(c, entry, theorem.command, moves))
    except Exception as error:
        return pages.failure_page(replace(entry, status="rejected", text=describe(error)))


def _awaited(future: Future[Page], entry: Entry) -> Page:
    try:
        return future.result()
    except Stopped as error:  # which says nothing against the certificate
        return pages.failure_page(replace(entry, status="unknown", text=error.reason))


def _save(path: Path, text: str) -> None:
    header = pages.HEADERS[path.suffix]
    write(path, header + text, header)


def _quoted(path: str) -> str:
    return shlex.quote(f"./{path}" if path.startswith("-") else path)
