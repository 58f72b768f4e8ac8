"""`check --watch`: verdicts on a terminal, again after each save."""

import asyncio
import os
from collections.abc import Sequence
from contextlib import aclosing, closing, suppress
from pathlib import Path

from watchfiles import awatch

from cgtproof.cli import terminal
from cgtproof.cli.results import print_result, tally
from cgtproof.incremental.checker import Checker
from cgtproof.incremental.reading import Reading
from cgtproof.language.modules import resolved
from cgtproof.results.results import Result, faulty
from cgtproof.runtime.options import Limits
from cgtproof.store.discovery import find

_TICK = 250  # milliseconds between looks at which folders the imports are in


def watch_files(paths: Sequence[Path], root: Path, limits: Limits, jobs: int | None) -> int:
    """It runs until it is interrupted."""
    find(paths, (".cgt",), "theorem files")  # at the start, nothing to check is a mistake
    asyncio.run(_Watcher(paths, root, limits, jobs).run())
    return 0


class _Watcher:
    def __init__(self, paths: Sequence[Path], root: Path, limits: Limits, jobs: int | None) -> None:
        self._paths = paths
        self._checker = Checker(limits, jobs, root, self._report)
        self._files: set[Path] = set()
        self._subfolders: set[Path] = set()
        # For each file, the reading last reported, and what has been printed of it.
        self._readings: dict[Path, Reading] = {}
        self._printed: dict[Path, dict[bytes, Result]] = {}
        self._has_news = True
        self._failure: OSError | None = None

    async def run(self) -> None:
        with closing(self._checker):
            self._discover()
            while True:
                with suppress(FileNotFoundError):  # a folder went before it could be watched
                    await self._watch(self._folders())

    async def _watch(self, folders: set[Path]) -> None:
        """Until other folders need watching. Files are not watched: editors replace them."""
        events = awatch(
            *folders,
            watch_filter=None,
            recursive=False,
            rust_timeout=_TICK,
            yield_on_timeout=True,
        )
        changed = list(folders)  # at first, since a change before the watch began gave no event
        async with aclosing(events):
            async for changes in events:
                if self._failure:
                    raise self._failure
                if changed := [*changed, *[Path(path) for _, path in changes]]:
                    self._checker.changed(changed)
                    self._discover()
                    changed = []
                if self._folders() != folders:
                    return

    def _discover(self) -> None:
        """Take in the files that have appeared, and drop those that have gone."""
        found: dict[Path, Path] = {}
        for path in self._paths:
            with suppress(OSError):  # an editor may remove a file for a moment, to save it
                for file in find([path], (".cgt",), "theorem files"):
                    found.setdefault(resolved(file), file)
        before, self._files = self._files, set(found.values())
        self._subfolders = {folder for path in self._paths for folder in _subfolders(path)}
        for file in sorted(self._files - before, reverse=True):
            self._checker.add(file)
        for file in before - self._files:
            self._checker.remove(file)
            self._readings.pop(file, None)
            self._printed.pop(file, None)
            self._has_news = True
        self._summarise()

    def _folders(self) -> set[Path]:
        sought = [path for file in self._checker.files.values() for path in file.reading.sought]
        places = {*sought, *map(resolved, self._paths), *[p.absolute() for p in self._files]}
        nearest = {next(filter(os.path.isdir, path.parents), path) for path in places}
        return nearest | self._subfolders

    def _report(self, path: Path) -> None:
        try:
            self._print_news(path)
            self._summarise()
        except OSError as error:  # such as a closed pipe, which the event loop would only log
            self._failure = error

    def _print_news(self, path: Path) -> None:
        """After a change, that is all that is still wrong, and whatever is newly proved."""
        file, printed = self._checker.files[path], self._printed.get(path, {})
        reading, earlier = file.reading, self._readings.get(path)
        if earlier is None or earlier.snapshot != reading.snapshot:
            self._readings[path], self._has_news = reading, True
            printed = {key: r for key, r in printed.items() if r and key in file.changed_at}
            for fault in reading.faults:
                print_result(faulty(fault.name, fault.error))
        for entry in reading.entries:
            if entry.fingerprint not in printed and (result := file.result(entry)) is not None:
                print_result(printed.setdefault(entry.fingerprint, result))
        self._printed[path] = printed

    def _summarise(self) -> None:
        if self._has_news and self._checker.is_idle:
            statuses = [r.status for results in self._printed.values() for r in results.values()]
            faults = ["error" for reading in self._readings.values() for _ in reading.faults]
            counts = tally([*statuses, *faults]) or "No theorem"
            terminal.say("", f"{counts}. Watching for changes; Ctrl-C ends.", "")
            self._has_news = False


def _subfolders(path: Path) -> set[Path]:
    """It and the folders below it, hidden ones apart."""
    found = set()
    for parent, folders, _ in os.walk(path):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found.add(resolved(Path(parent)))
    return found
