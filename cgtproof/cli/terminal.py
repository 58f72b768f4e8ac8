"""All output goes through here, so that users' text is only ever text."""

import codecs
import io
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from cgtproof.language.errors import printable

_COLOURS = {"proved": "green", "unknown": "yellow"}
# The language's own ASCII spellings, so that output can still be pasted back.
_ASCII = {
    **{"↑": "^", "⇑": "^^", "⤊": "^^^", "↓": "v", "⇓": "vv", "⤋": "vvv", "∗": "*"},
    **{"−": "-", "·": ".", "×": ".", "±": "+-", "⧾": "tiny ", "⧿": "miny ", "…": "..."},
    **{"≤": "<=", "≥": ">=", "≠": "!=", "∥": "||", "≅": "===", "⧏": "<|", "⧐": "|>"},
    **{"¬": "not ", "∧": "and", "∨": "or", "→": "->", "↔": "<->", "∈": "in"},
    **{"∀": "forall ", "∃": "exists ", "½": "1/2", "¼": "1/4", "¾": "3/4"},
}


def prepare() -> None:
    """Spell in ASCII whatever the terminal's encoding lacks."""
    codecs.register_error("cgtproof", _respell)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="cgtproof")


def _respell(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end]
    return "".join(_ASCII.get(char) or ascii(char)[1:-1] for char in lacking), error.end


def say(*lines: str, indent: int = 0, error: bool = False) -> None:
    _progress.erase()
    for line in lines:
        text = " " * indent + printable(line) if line else ""
        click.echo(text, sys.stderr if error else sys.stdout)


def announce(status: str, text: str) -> None:
    """A line that starts with a verdict."""
    _progress.erase()
    word = click.style(f"{status:8}", fg=_COLOURS.get(status, "red"), bold=True)
    colour = False if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" else None
    click.echo(f"{word} {printable(text)}", sys.stdout, color=colour)


def say_json(document: object) -> None:
    _progress.erase()
    click.echo(json.dumps(document, indent=1), sys.stdout)


def complain(error: click.ClickException) -> None:
    """Click's own report, which may quote an argument as it was typed."""
    report = io.StringIO()
    error.show(report)
    say(*report.getvalue().rstrip().split("\n"), error=True)


class Progress:
    """A line at the foot of a terminal that says what is being worked on.

    It has no thread of its own, since a worker may be forked while it is shown.
    """

    def __init__(self) -> None:
        self._erase: Callable[[], None] | None = None

    def draw(self, text: str) -> None:
        if not sys.stderr.isatty():
            return
        from rich.console import Console
        from rich.live import Live
        from rich.text import Text

        self.erase()
        live = Live(
            Text(printable(text), no_wrap=True, overflow="crop"),
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._erase = live.stop
        live.start(refresh=True)

    def erase(self) -> None:
        if self._erase:
            self._erase()
            self._erase = None


_progress = Progress()


@contextmanager
def progress() -> Iterator[Progress]:
    """Any other output erases the line first."""
    try:
        yield _progress
    finally:
        _progress.erase()
