"""`report`: from certificates or theorem files to a static site in a folder."""

import os
import re
import shlex
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cgtproof.api.check import NO_THEOREM, check
from cgtproof.api.export import ExportFolder, numbered
from cgtproof.export.report import pages
from cgtproof.export.report.pages import IndexEntry, Page
from cgtproof.language import Theorem, load, show
from cgtproof.results.failures import Stopped, describe
from cgtproof.results.results import Result
from cgtproof.results.verification import verify_file
from cgtproof.runtime.options import Limits
from cgtproof.runtime.pool import WorkerPool, cores
from cgtproof.store import exports
from cgtproof.store.compression import SUFFIXES
from cgtproof.store.discovery import find, has_suffix
from cgtproof.store.origins import Origin, of_certificate, of_theorem
from cgtproof.store.store import stored_name

_TICK = 0.25
_LONGEST = 60  # characters in each half of a page's name


class Site(NamedTuple):
    """`set_aside` has the pages of earlier reports that the index no longer lists."""

    entries: list[IndexEntry]
    set_aside: list[Path]


class _Subject(NamedTuple):
    """`result` is there if `file` is a theorem file, and not a certificate."""

    file: Path
    group: str
    name: str
    result: Result | None = None

    def origin(self, folder: Path) -> Origin:
        if self.result is None:
            return of_certificate(self.file, folder)
        return of_theorem(self.file, self.name, folder)

    def stem(self) -> str:
        """With its hyphen, it is neither `index` nor a name that Windows reserves."""
        return f"{_plain(self.group)}-{_plain(self.name)}"

    def command(self, verb: str) -> str:
        if self.result is None:
            return f"cgtproof {verb} {_quoted(str(self.file))}"
        name = _quoted(f"{self.group}/{self.name}")
        return f"cgtproof check {_quoted(str(self.file))}; cgtproof {verb} {name}"


def report(
    paths: Sequence[Path],
    folder: Path,
    moves: int,
    limits: Limits,
    jobs: int | None,
    on_entry: Callable[[IndexEntry], object],
    on_wait: Callable[[str], object],
) -> Site:
    """Write the site. Raises `FileExistsError` if a user's file is in the way.

    A page's strategies list at most `moves` moves. `on_wait` is told often of a slow theorem.
    The site is one flat folder, so that no name and no link to a folder can lead out of it.
    """
    files = find(paths, (*SUFFIXES, ".cgt"), "certificates or theorem files")
    # A folder that is in use is refused before any work.
    assets = pages.assets()
    for name in (pages.INDEX, *assets):
        exports.require_replaceable(folder / name, pages.HEADERS[Path(name).suffix])
    theorems = _theorems(files, limits, jobs, on_wait)
    # A page is named before it is verified, so that a rejection replaces an earlier proof.
    site = ExportFolder(folder, ".html", pages.HEADERS[".html"])
    origins = [theorem.origin(folder) for theorem in theorems]
    targets = site.assign(origins, [numbered(theorem.stem()) for theorem in theorems])
    for target in targets:
        exports.require_replaceable(target, site.header)
    for name, text in assets.items():
        _save(folder / name, text)
    entries, jobs = [], min(jobs or cores(), len(theorems))
    with WorkerPool(jobs, limits) as pool:
        listed = [
            (theorem, IndexEntry(target.name, theorem.group, theorem.name, "unknown"))
            for theorem, target in zip(theorems, targets, strict=True)
        ]
        beside: dict[str, dict[str, str]] = defaultdict(dict)
        for _, entry in listed:
            beside[entry.group][entry.name] = entry.page
        futures = [pool.submit(_page, t, entry, moves, beside[entry.group]) for t, entry in listed]
        for (_, blank), origin, future in zip(listed, origins, futures, strict=True):
            while not wait([future], _TICK).done:
                on_wait(blank.name)
            entry, text = _awaited(future, blank)
            site.save(folder / entry.page, site.header + text, origin)
            entries.append(entry)
            on_entry(entry)
    _save(folder / pages.INDEX, pages.index_page(entries))
    unlisted = set(site.current()) - {folder / pages.INDEX, *targets}
    return Site(entries, [exports.set_aside(page) for page in sorted(unlisted)])


def _theorems(
    files: Sequence[Path], limits: Limits, jobs: int | None, on_wait: Callable[[str], object]
) -> list[_Subject]:
    theorems = [
        _Subject(file, Path(os.path.abspath(file)).parent.name, stored_name(file))
        for file in files
        if not has_suffix(file, (".cgt",))
    ]
    if sources := [file for file in files if has_suffix(file, (".cgt",))]:
        results = check(
            sources,
            certificates=None,
            timeout=limits.timeout,
            memory=limits.memory,
            jobs=jobs,
            on_wait=lambda _, __, name: on_wait(name),
        )
        if theorems:  # files of definitions are fine beside certificates
            results = [r for r in results if not r.message.startswith(NO_THEOREM)]
        theorems += [_Subject(Path(r.file), Path(r.file).stem, r.name, r) for r in results]
    return theorems


def _plain(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "_", name.lower())[:_LONGEST]


def _page(theorem: _Subject, entry: IndexEntry, moves: int, beside: dict[str, str]) -> Page:
    """A certificate that cannot be shown is of no use to a reader, and so fails too."""
    try:
        if (result := theorem.result) is None:
            found = verify_file(theorem.file)
            certificate = found.certificate
            entry = replace(entry, status=found.status, text=found.message)
        else:
            certificate = result.certificate
            entry = replace(entry, status=result.status, title=result.title, text=result.details())
        if certificate is None:
            return pages.failure_page(replace(entry, claim=_claim_of(theorem)))
        return certificate.view(
            lambda c: pages.theorem_page(c, entry, theorem.command, moves, beside)
        )
    except Exception as error:
        return pages.failure_page(replace(entry, status="rejected", text=describe(error)))


def _claim_of(theorem: _Subject) -> str:
    declared = [] if theorem.result is None else load(theorem.file)
    found = [d for d in declared if isinstance(d, Theorem) and d.name == theorem.name]
    return show(found[0].statement) if found else ""


def _awaited(future: Future[Page], entry: IndexEntry) -> Page:
    try:
        return future.result()
    except Stopped as error:  # which says nothing against the certificate
        return pages.failure_page(replace(entry, status="unknown", text=error.reason))


def _save(path: Path, text: str) -> None:
    header = pages.HEADERS[path.suffix]
    exports.write(path, header + text, header)


def _quoted(path: str) -> str:
    return shlex.quote(f"./{path}" if path.startswith("-") else path)
