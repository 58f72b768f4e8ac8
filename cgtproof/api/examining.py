"""Verifying and reading certificates in a worker, since a short one can ask for endless work."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from cgtproof.api import verifying
from cgtproof.api.certificates import Certificate
from cgtproof.api.failures import Stopped, describe, is_limit
from cgtproof.api.files import AnyPath
from cgtproof.api.options import MEMORY, valid_memory, valid_timeout
from cgtproof.api.pool import WorkerPool
from cgtproof.api.verifying import Verification

T = TypeVar("T")


class Examiner:
    def __init__(self, pool: WorkerPool) -> None:
        self._pool = pool

    def examine(
        self, path: Path, view: Callable[[Certificate], T]
    ) -> tuple[Verification, T | None]:
        """The view, which must pickle, comes back in place of an accepted certificate."""
        try:
            return self._pool.submit(_examine, path, view).result()
        except Stopped as error:  # which says nothing against the certificate
            return Verification(path, "unknown", None, error.reason, error.seconds, True), None


@contextmanager
def examiner(timeout: float = math.inf, memory: float = MEMORY) -> Iterator[Examiner]:
    """The limits are for each certificate."""
    with WorkerPool(1, timeout, memory, grace=0) as pool:
        yield Examiner(pool)


def verify(
    path: AnyPath, *, timeout: float | None = None, memory: float | None = None
) -> Verification:
    """Re-check a certificate with the kernel alone. Any failure gives the status `rejected`.

    With `timeout` seconds or `memory` MiB it runs in a worker, and past either is `unknown`.
    """
    if timeout is None and memory is None:
        return verifying.verify(path)
    timeout = valid_timeout(timeout)
    memory = MEMORY if memory is None else valid_memory(memory)
    with examiner(timeout, memory) as bounded:
        verification, certificate = bounded.examine(Path(path), _whole)
    return replace(verification, certificate=certificate)


def _whole(certificate: Certificate) -> Certificate:
    return certificate


def _examine(path: Path, view: Callable[[Certificate], T]) -> tuple[Verification, T | None]:
    """A certificate that cannot be printed is of no use to a reader, and so fails too."""
    verification = verifying.verify(path)
    if verification.certificate is None:
        return verification, None
    try:
        return replace(verification, certificate=None), view(verification.certificate)
    except Exception as error:
        return Verification(path, "rejected", message=describe(error), limit=is_limit(error)), None
