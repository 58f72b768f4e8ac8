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
from cgtproof.language import show
from cgtproof.stack import with_deep_stack
from cgtproof.views.statement import counterexample, statement_lines, theorem_file


class _Verdict(NamedTuple):
    status: str
    lines: list[str]  # what was accepted, or why it was not
    name: str = ""
    source: str | None = None
    values: tuple[tuple[str, str], ...] = ()


def verify_files(paths: Sequence[Path], as_json: bool) -> int:
    statuses, results = [], []
    for path in files.find(paths, ".json", "certificates"):
        started = time.monotonic()
        verdict = with_deep_stack(partial(_examine, path, statement_lines))
        statuses.append(verdict.status)
        if as_json:
            results.append(_as_json(path, verdict, time.monotonic() - started))
        else:
            _print(path, verdict)
    if as_json:
        terminal.say_json({"results": results})
    else:
        terminal.say("", tally(statuses))
    return int("rejected" in statuses)


def show_file(path: Path) -> int:
    from cgtproof.views.proof import proof_lines

    verdict = with_deep_stack(partial(_examine, path, proof_lines))
    if verdict.status == "rejected":
        _print(path, verdict)
        return 1
    terminal.say(*verdict.lines)
    return 0


def _examine(path: Path, view: Callable[[Certificate], list[str]]) -> _Verdict:
    """A certificate that cannot be printed is of no use to a reader, and so fails too."""
    try:
        certificate = decode(path.read_bytes())
        verify(certificate)
        values = tuple((x.name, show(value)) for x, value in counterexample(certificate))
        source = theorem_file(certificate)
        return _Verdict(certificate.verdict, view(certificate), certificate.name, source, values)
    except OSError as error:
        reason = f"the file cannot be read: {error.strerror}"
    except Exception as error:
        plain = isinstance(error, Rejected) and not isinstance(error, LimitReached)
        reason = str(error) if plain else describe(error)
    hint = ["This looks like a theorem file: run `cgtproof check` on it."]
    return _Verdict("rejected", [reason, *hint * (path.suffix.lower() == ".cgt")])


def _print(path: Path, verdict: _Verdict) -> None:
    terminal.announce(verdict.status, str(path))
    terminal.say(*verdict.lines, indent=4)


def _as_json(path: Path, verdict: _Verdict, seconds: float) -> dict[str, object]:
    return {
        "file": str(path),
        "name": verdict.name,
        "status": verdict.status,
        "counterexample": dict(verdict.values),
        "certificate": str(path),
        "message": "\n".join(verdict.lines) if verdict.status == "rejected" else "",
        "source": verdict.source,
        "seconds": round(seconds, 3),
    }
