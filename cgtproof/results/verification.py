"""What the kernel says of a certificate's file, with no search and no engine."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from cgtproof.kernel.errors import LimitReached, Rejected
from cgtproof.language.errors import printable
from cgtproof.results import notebook
from cgtproof.results.certificates import Certificate, accept
from cgtproof.results.failures import describe, is_limit
from cgtproof.store import compression
from cgtproof.store.discovery import AnyPath


@dataclass(frozen=True)
class Verification:
    """It has a `certificate` if the file was accepted, and otherwise a `message` that says why."""

    path: Path
    status: Literal["proved", "refuted", "rejected", "unknown"]
    certificate: Certificate | None = None
    message: str = ""
    seconds: float = 0.0
    limit: bool = False  # whether checking was cut short, and found no fault

    def __bool__(self) -> bool:
        return self.status == "proved"

    def _repr_html_(self) -> str:
        text = self.certificate.statement() if self.certificate else self.message
        return notebook.verdict(self.status, str(self.path), text)


def load_certificate(path: AnyPath) -> Certificate:
    """Read and verify a certificate. Raises `Rejected`, or `OSError` if it cannot be read."""
    return accept(compression.read(Path(path)).data)


def verify_file(path: AnyPath, content: bytes | None = None) -> Verification:
    """Re-check a certificate with the kernel alone. Any failure gives the status `rejected`.

    Given the file's `content`, it does not open the file.
    """
    path, started = Path(path), time.monotonic()
    try:
        content = compression.content_of(path) if content is None else content
        certificate = accept(compression.unpack_text(content).data)
    except Exception as error:
        return rejection(path, error, time.monotonic() - started)
    return Verification(path, certificate.verdict, certificate, "", time.monotonic() - started)


def rejection(path: Path, error: Exception, seconds: float = 0.0) -> Verification:
    return Verification(path, "rejected", None, _why(error, path), seconds, is_limit(error))


def _why(error: Exception, path: Path) -> str:
    if isinstance(error, OSError):
        return f"the file cannot be read: {error.strerror}"
    plain = isinstance(error, Rejected) and not isinstance(error, LimitReached)
    reason = printable(str(error) if plain else describe(error))
    if path.suffix.lower() == ".cgt":
        return f"{reason}\nThis looks like a theorem file: run `cgtproof check` on it."
    return reason
