"""`play` on a terminal, or through a pipe."""

import sys
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import click

from cgtproof.api.verify import whole
from cgtproof.cli import terminal
from cgtproof.cli.verify import print_verification, watched_verifier
from cgtproof.engine import OutOfTime
from cgtproof.language.errors import printable
from cgtproof.play.parameters import BadValue
from cgtproof.play.session import Session
from cgtproof.results.certificates import Certificate
from cgtproof.results.failures import describe, out_of_time
from cgtproof.runtime.options import GRACE, Limits
from cgtproof.runtime.worker import Worker, ask, tell
from cgtproof.store.lookup import locate


def play_certificate(wanted: str, values: Sequence[str], certificates: Path, limits: Limits) -> int:
    path = locate(wanted, certificates)
    with watched_verifier(limits) as verifier:
        verification, certificate = verifier.examine(path, whole)
    if not certificate:
        print_verification(verification)
        return 1
    try:
        with terminal.progress() as line, closing(Worker()) as worker:
            job = partial(_play, certificate, values, limits.timeout)
            worker.run(job, limits._replace(grace=GRACE), lambda: line.draw("thinking"), _listen)
    except BadValue as error:
        raise click.UsageError(f"{error}.") from None
    except OSError:
        raise
    except Exception as error:
        reason = out_of_time(limits.timeout) if isinstance(error, OutOfTime) else describe(error)
        terminal.say(f"Play cannot go on: {reason}.", error=True)
        return 1
    return 0


def _play(certificate: Certificate, values: Sequence[str], timeout: float) -> None:
    """This runs in the worker, and `_listen` is its terminal."""
    certificate.view(lambda c: Session(c, ask, lambda *lines: tell(lines), timeout).run(values))


def _listen(message: str | tuple[str, ...]) -> str | None:
    if isinstance(message, str):
        return _ask(message)
    terminal.say(*message)
    return None


def _ask(prompt: str) -> str | None:
    """Input from a pipe is echoed, so that the output reads as a dialogue."""
    terminal.say()  # which erases the progress line
    click.echo(printable(prompt), sys.stdout, nl=False)
    line = sys.stdin.buffer.readline() if sys.stdin else b""
    text = line.decode(sys.stdin.encoding, "replace").strip("\ufeff\r\n") if line else None
    if text is None or not sys.stdin.isatty():
        terminal.say(text or "")
    return text
