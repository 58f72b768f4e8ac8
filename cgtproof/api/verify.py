"""Verifying and reading certificates in a worker, since a short one can ask for endless work."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from cgtproof.kernel.errors import LimitReached
from cgtproof.results.certificates import Certificate
from cgtproof.results.failures import Stopped, describe, is_limit
from cgtproof.results.verification import Verification, rejection, verify_file
from cgtproof.runtime.executors import Local, executor_for
from cgtproof.runtime.options import CERTIFICATE_TIMEOUT, MEMORY, Limits, valid_limits
from cgtproof.runtime.pool import Workers
from cgtproof.runtime.scheduler import Calls, run_all
from cgtproof.store.compression import content_of
from cgtproof.store.discovery import AnyPath

T = TypeVar("T")


class Verifier:
    """The limits are for each certificate. `waiting` is told often of one that is slow."""

    def __init__(self, limits: Limits, waiting: Callable[[Path], object] = lambda _: None) -> None:
        self._limits, self._waiting, self._workers = limits, waiting, Workers()
        self.close = self._workers.close_idle

    def examine(
        self, path: Path, view: Callable[[Certificate], T]
    ) -> tuple[Verification, T | None]:
        """The view, which must pickle, comes back in place of an accepted certificate."""
        job, waiting = partial(_examine, path, view), partial(self._waiting, path)
        try:
            return self._workers.run(job, self._limits, waiting)
        except Stopped as error:
            return _unknown(path, error), None

    def examine_on(
        self, executor: Executor, jobs: int, paths: Sequence[Path], view: Callable[[Certificate], T]
    ) -> Generator[tuple[Verification, T | None], None, None]:
        """`examine` each in turn. Only those that the executor accepts reach the kernel here."""
        with ExitStack() as stack:
            pool = executor_for(stack, executor, jobs, self._limits)
            calls = (_examine_twice(path, view) for path in paths)
            yield from run_all(calls, pool, 2 * jobs, lambda index: self._waiting(paths[index]))


def verify(
    path: AnyPath,
    *,
    timeout: float | None = CERTIFICATE_TIMEOUT,
    memory: float | None = None,
    executor: Executor | None = None,
) -> Verification:
    """Re-check a certificate with the kernel alone. Any failure gives the status `rejected`.

    It runs in a worker, and past `timeout` seconds or `memory` MiB is `unknown`. With an `executor`
    it is checked there first. If all three are None it runs in this process, with no limit.
    """
    if timeout is None and memory is None and executor is None:
        return verify_file(path)
    with closing(Verifier(valid_limits(timeout, MEMORY if memory is None else memory))) as verifier:
        if executor is None:
            verification, certificate = verifier.examine(Path(path), whole)
        else:
            [(verification, certificate)] = verifier.examine_on(executor, 1, [Path(path)], whole)
    return replace(verification, certificate=certificate)


def whole(certificate: Certificate) -> Certificate:
    return certificate


def _examine_twice(
    path: Path, view: Callable[[Certificate], T]
) -> Calls[tuple[Verification, T | None]]:
    try:
        content = content_of(path)
    except (OSError, LimitReached) as error:
        return rejection(path, error), None
    try:
        if rejected := (yield partial(_fault, path.name, content)):
            return Verification(path, "rejected", None, *rejected), None
        examined: tuple[Verification, T | None] = yield Local(_examine, path, view, content)
    except (Stopped, BrokenExecutor) as error:
        return _unknown(path, error), None
    return examined


def _fault(name: str, content: bytes) -> tuple[str, float, bool] | None:
    """A rejection's fields. No `Path` travels, since another system could not unpickle it."""
    found = verify_file(name, content)
    return None if found.certificate else (found.message, found.seconds, found.limit)


def _unknown(path: Path, error: Stopped | BrokenExecutor) -> Verification:
    """Neither says anything against the certificate."""
    seconds = error.seconds if isinstance(error, Stopped) else 0.0
    return Verification(path, "unknown", None, describe(error), seconds, True)


def _examine(
    path: Path, view: Callable[[Certificate], T], content: bytes | None = None
) -> tuple[Verification, T | None]:
    """A certificate that cannot be printed is of no use to a reader, and so fails too."""
    verification = verify_file(path, content)
    if verification.certificate is None:
        return verification, None
    try:
        return replace(verification, certificate=None), view(verification.certificate)
    except Exception as error:
        return Verification(path, "rejected", message=describe(error), limit=is_limit(error)), None
