"""Keeps the verdicts on a set of files current: reads what changes, and checks what is new."""

import asyncio
from collections.abc import Callable, Collection
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from cgtproof.incremental.reading import Entry, Reading, Snapshot, apply, read
from cgtproof.incremental.verdicts import CheckedFile
from cgtproof.incremental.workers import AsyncWorkers
from cgtproof.language import Def, Fault, SourceError, Span, Theorem
from cgtproof.language.errors import Source
from cgtproof.language.modules import Importer, libraries, resolved
from cgtproof.results.failures import describe
from cgtproof.results.results import Result, result_of
from cgtproof.runtime.jobs import Job, calls_through
from cgtproof.runtime.options import GRACE, TIMEOUT, Limits
from cgtproof.runtime.pool import cores
from cgtproof.runtime.scheduler import Calls
from cgtproof.store.store import CertificateStore

_PAUSE = 0.15  # seconds without an edit before a search starts, since the next would cancel it
_SPARE_VERDICTS = 200


class Checker:
    """For use on an event loop. `on_change` is given a file that has been read, or has a verdict.

    Certificates are reused from, and written to, the folder `certificates`, unless it is None.
    """

    def __init__(
        self,
        limits: Limits,
        jobs: int | None,
        certificates: Path | None,
        on_change: Callable[[Path], object],
    ) -> None:
        self._limits, self._jobs = limits._replace(grace=GRACE), jobs or cores()
        self._certificates, self._on_change = certificates, on_change
        self._reader = AsyncWorkers(1, _prepare_reader)
        # A search gives way to the reading of the next edit.
        self._provers = AsyncWorkers(self._jobs, _prepare_prover, low_priority=True)
        self.buffers: dict[Path, str] = {}  # by resolved path; they stand in for files on disk
        self.files: dict[Path, CheckedFile] = {}
        self._unread: dict[Path, int] = {}  # each file that is out of date, and its last edit
        self._edits = 0
        self._reading: asyncio.Task[None] | None = None
        self._pause: asyncio.TimerHandle | None = None
        self._running: dict[tuple[Path, bytes], asyncio.Task[None]] = {}

    def add(self, path: Path) -> None:
        """Read a file, perhaps again, and keep it checked."""
        self._edits += 1
        self._unread.pop(path, None)
        self._unread[path] = self._edits
        if self._reading is None or self._reading.done():
            self._reading = asyncio.create_task(self._read_all())

    def remove(self, path: Path) -> None:
        self.files.pop(path, None)
        self._unread.pop(path, None)
        self._cancel_stale()

    def changed(self, paths: Collection[Path]) -> None:
        """Read again whatever may depend on these files, or on any in these folders."""
        places = set(map(resolved, paths))
        affected = [
            path
            for path, file in self.files.items()
            if any(places & {each, *each.parents} for each in file.reading.sought)
        ]
        # What an unread file imports is not yet known. The latest to be added is read first.
        for path in sorted({*affected, *self._unread}, key=paths.__contains__):
            self.add(path)

    def is_current(self, path: Path) -> bool:
        """Whether its last reading is of the text as it is now."""
        return path in self.files and path not in self._unread

    @property
    def is_idle(self) -> bool:
        return not (self._unread or self._unchecked())

    def close(self) -> None:
        self.files.clear()
        self._unread.clear()
        self._reader.close()
        self._provers.close()

    async def _read_all(self) -> None:
        limits = Limits(TIMEOUT, self._limits.memory)
        while self._unread:
            path, edit = next(reversed(self._unread.items()))
            try:
                reading = await self._reader.run(partial(read, path, dict(self.buffers)), limits)
            except Exception as error:
                reading = _unreadable(path, error)
            if self._unread.get(path) == edit:
                del self._unread[path]
                self._update(path, reading, edit)

    def _update(self, path: Path, reading: Reading, edit: int) -> None:
        if path in self.files:
            self.files[path].update(reading, edit)
        else:
            # An old verdict would not bring back its certificate, which may have been replaced.
            self.files[path] = CheckedFile(reading, 0 if self._certificates else _SPARE_VERDICTS)
        self._cancel_stale()
        if self._pause:
            self._pause.cancel()
        self._pause = asyncio.get_running_loop().call_later(_PAUSE, self._resume)
        self._on_change(path)

    def _resume(self) -> None:
        self._pause = None
        self._start_more()

    def _cancel_stale(self) -> None:
        for (path, fingerprint), task in self._running.items():
            if path not in self.files or fingerprint not in self.files[path].changed_at:
                task.cancel()

    def _unchecked(self) -> list[tuple[Path, Entry]]:
        """Those changed last come first, since they are what the author is waiting for."""
        found = [
            (-file.changed_at[entry.fingerprint], path, entry)
            for path, file in self.files.items()
            for entry in file.reading.entries
            if not file.is_checked(entry)
        ]
        return [(path, entry) for _, path, entry in sorted(found, key=lambda each: each[:2])]

    def _start_more(self) -> None:
        for path, entry in () if self._pause else self._unchecked():
            key = path, entry.fingerprint
            if len(self._running) < self._jobs and key not in self._running:
                file = self.files[path]
                self._running[key] = asyncio.create_task(self._check(file, file.reading, entry))
                self._running[key].add_done_callback(partial(self._finished, key))

    def _finished(self, key: tuple[Path, bytes], _: object) -> None:
        del self._running[key]
        self._start_more()

    async def _check(self, file: CheckedFile, reading: Reading, entry: Entry) -> None:
        try:
            result = await self._provers.complete(self._calls(reading, entry), self._limits)
        except Exception as error:  # with no verdict, it would be tried again without end
            result = result_of(entry.header, "unknown", describe(error))
        file.record(entry, reading.snapshot, result)
        self._on_change(reading.snapshot.path)

    def _calls(self, reading: Reading, entry: Entry) -> Calls[Result | None]:
        snapshot, store = reading.snapshot, None
        if self._certificates and isinstance(entry.header, Theorem):
            names = [e.header.name for e in reading.entries if isinstance(e.header, Theorem)]
            store = CertificateStore(self._certificates, snapshot.path, names)
        job = Job(entry.header, store)
        return calls_through(partial(_call, snapshot), job, self._limits.timeout)


def _unreadable(path: Path, error: Exception) -> Reading:
    fault = SourceError(f"cannot read {path}: {describe(error)}", Span(str(path), 1, 1, 1, ""))
    return Reading(Snapshot(path, ()), frozenset([resolved(path)]), (Fault("", fault),), ())


def _call(
    snapshot: Snapshot, function: Callable[..., Any], header: Theorem | Def, *args: object
) -> Calls[Any]:
    return (yield partial(apply, function, snapshot, header, *args))


# The rest runs in workers.


def _prepare_reader() -> None:
    text = "".join(f"import {name}\n" for name in libraries())
    Importer().module(Source(text, "<libraries>"), Path("<libraries>"))


def _prepare_prover() -> None:
    import_module("cgtproof.prover")
