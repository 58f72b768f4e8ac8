"""`play` on a terminal, or through a pipe."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

import click

from cgtproof.api.examining import verify
from cgtproof.api.failures import describe, out_of_time
from cgtproof.api.locating import locate
from cgtproof.cli import terminal
from cgtproof.cli.verifying import print_verification
from cgtproof.engine import OutOfTime
from cgtproof.language.errors import printable
from cgtproof.views.play.parameters import BadValue
from cgtproof.views.play.session import Session


def play_certificate(
    wanted: str, values: Sequence[str], certificates: Path, timeout: float, memory: float
) -> int:
    verification = verify(locate(wanted, certificates), timeout=timeout, memory=memory)
    if not (certificate := verification.certificate):
        print_verification(verification)
        return 1
    try:
        certificate.view(lambda checked: Session(checked, _ask, terminal.say, timeout).run(values))
    except BadValue as error:
        raise click.UsageError(f"{error}.") from None
    except OSError:
        raise
    except Exception as error:
        reason = out_of_time(timeout) if isinstance(error, OutOfTime) else describe(error)
        terminal.say(f"Play cannot go on: {reason}.", error=True)
        return 1
    return 0


def _ask(prompt: str) -> str | None:
    """Input from a pipe is echoed, so that the output reads as a dialogue."""
    click.echo(printable(prompt), sys.stdout, nl=False)
    # Unbuffered, since a thread that holds the buffer's lock would spoil the exit on Ctrl-C.
    line = cast(Any, sys.stdin.buffer).raw.readline() if sys.stdin else b""
    text = line.decode(sys.stdin.encoding, "replace").strip("\ufeff\r\n") if line else None
    if text is None or not sys.stdin.isatty():
        terminal.say(text or "")
    return text
