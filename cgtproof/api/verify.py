"""Verifying and reading certificates in a worker, since a short one can ask for endless work."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from cgtproof.results.certificates import Certificate
from cgtproof.results.failures import Stopped, describe, is_limit
from cgtproof.results.verification import Verification, verify_file
from cgtproof.runtime.options import CERTIFICATE_TIMEOUT, MEMORY, Limits, valid_limits
from cgtproof.runtime.pool import Workers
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
        except Stopped as error:  # which says nothing against the certificate
            return Verification(path, "unknown", None, error.reason, error.seconds, True), None


def verify(
    path: AnyPath, *, timeout: float | None = CERTIFICATE_TIMEOUT, memory: float | None = None
) -> Verification:
    """Re-check a certificate with the kernel alone. Any failure gives the status `rejected`.

    It runs in a worker, and past `timeout` seconds or `memory` MiB is `unknown`. If both are
    None it runs in this process, with no limit.
    """
    if timeout is None and memory is None:
        return verify_file(path)
    with closing(Verifier(valid_limits(timeout, MEMORY if memory is None else memory))) as verifier:
        verification, certificate = verifier.examine(Path(path), whole)
    return replace(verification, certificate=certificate)


def whole(certificate: Certificate) -> Certificate:
    return certificate


def _examine(path: Path, view: Callable[[Certificate], T]) -> tuple[Verification, T | None]:
    """A certificate that cannot be printed is of no use to a reader, and so fails too."""
    verification = verify_file(path)
    if verification.certificate is None:
        return verification, None
    try:
        return replace(verification, certificate=None), view(verification.certificate)
    except Exception as error:
        return Verification(path, "rejected", message=describe(error), limit=is_limit(error)), None
