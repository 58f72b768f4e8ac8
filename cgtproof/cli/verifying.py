"""`verify` and `show`: what the kernel says of a certificate, with no search and no engine."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cgtproof.cli import files, terminal
from cgtproof.cli.failures import describe
from cgtproof.cli.results import tally
from cgtproof.kernel.certificate import Certificate
from cgtproof.kernel.checker import verify
from cgtproof.kernel.encoding import decode
from cgtproof.kernel.errors import LimitReached, Rejected
from cgtproof.stack import with_deep_stack
from cgtproof.views.statement import counterexample_texts, statement_lines, theorem_file


class Verdict(NamedTuple):
    status: str
    lines: list[str]  # what was accepted, or why it was not
    name: str = ""
    source: str | None = None
    values: tuple[tuple[str, str], ...] = ()
    certificate: Certificate | None = None  # only if it was accepted

    def print(self, path: Path) -> None:
        terminal.announce(self.status, str(path))
        terminal.say(*self.lines, indent=4)

    def as_json(self, path: Path) -> dict[str, object]:
        return {
            "file": str(path),
            "name": self.name,
            "status": self.status,
            "counterexample": dict(self.values),
            "certificate": str(path),
            "message": "\n".join(self.lines) if self.status == "rejected" else "",
            "source": self.source,
        }


def verify_files(paths: Sequence[Path], as_json: bool) -> int:
    statuses, results = [], []
    for path in files.find(paths, ".json", "certificates"):
        started = time.monotonic()
        verdict = with_deep_stack(partial(examine, path, statement_lines))
        statuses.append(verdict.status)
        if as_json:
            seconds = round(time.monotonic() - started, 3)
            results.append(verdict.as_json(path) | {"seconds": seconds})
        else:
            verdict.print(path)
    if as_json:
        terminal.say_json({"results": results})
    else:
        terminal.say("", tally(statuses))
    return int("rejected" in statuses)


def show_file(path: Path) -> int:
    from cgtproof.views.proof import proof_lines

    verdict = with_deep_stack(partial(examine, path, proof_lines))
    if verdict.status == "rejected":
        verdict.print(path)
        return 1
    terminal.say(*verdict.lines)
    return 0


def examine(path: Path, view: Callable[[Certificate], list[str]]) -> Verdict:
    """A certificate that cannot be printed is of no use to a reader, and so fails too."""
    try:
        certificate = decode(path.read_bytes())
        verify(certificate)
        values = tuple(counterexample_texts(certificate).items())
        source, lines = theorem_file(certificate), view(certificate)
        return Verdict(certificate.verdict, lines, certificate.name, source, values, certificate)
    except OSError as error:
        reason = f"the file cannot be read: {error.strerror}"
    except Exception as error:
        plain = isinstance(error, Rejected) and not isinstance(error, LimitReached)
        reason = str(error) if plain else describe(error)
    hint = ["This looks like a theorem file: run `cgtproof check` on it."]
    return Verdict("rejected", [reason, *hint * (path.suffix.lower() == ".cgt")])
