"""How a theorem ended."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

from cgtproof.language import Def, SourceError, Theorem
from cgtproof.results import notebook
from cgtproof.results.certificates import Certificate, accept
from cgtproof.store import compression

Status = Literal["proved", "refuted", "unknown", "error"]


@dataclass(frozen=True)
class Result:
    """It is true only if `proved`. `line` and `column` are the declaration's, or its error's."""

    name: str
    status: Status
    file: str
    line: int
    column: int
    title: str = ""
    message: str = ""
    counterexample: Mapping[str, str] = field(default_factory=dict, hash=False)
    path: Path | None = None  # of the certificate, if it is stored
    statement: str = ""  # as it was read; only `prove` gives it
    seconds: float = field(default=0.0, compare=False)
    method: str = field(default="", compare=False)  # that found the certificate, or "stored"
    # For a proved `exists`: the values that the proof gives its variables.
    witness: Mapping[str, str] = field(default_factory=dict, compare=False)
    _report: str = field(default="", repr=False)  # an error, with its line and a caret
    _unsaved: bytes | None = field(default=None, repr=False)  # a certificate that has no file

    def __bool__(self) -> bool:
        return self.status == "proved"

    @cached_property
    def certificate(self) -> Certificate | None:
        """The certificate, read and verified on first use; or None if there is no verdict."""
        if self.path:
            return accept(compression.read(self.path).data)
        return accept(compression.unpack(self._unsaved).data) if self._unsaved else None

    def details(self) -> str:
        """The message as the command prints it: an error also shows its place in the text."""
        return self._report or self.message

    def _repr_html_(self) -> str:
        title = f' "{self.title}"' if self.title else ""
        heading = self.statement or f"{self.name}{title} ({self.file}:{self.line})"
        text = self.details().removeprefix(f"Read as: {heading}\n")
        return notebook.verdict(self.status, heading, text)

    def as_json(self) -> dict[str, object]:
        """As in the output of `--json`."""
        return {
            "file": self.file,
            "line": self.line,
            "column": self.column,
            "name": self.name,
            "title": self.title,
            "status": self.status,
            "counterexample": dict(self.counterexample),
            "certificate": str(self.path) if self.path else None,
            "message": self.message,
            "method": self.method,
            "seconds": round(self.seconds, 3),
        }


def result_of(declaration: Theorem | Def, status: Status, message: str = "") -> Result:
    title, span = declaration.title if isinstance(declaration, Theorem) else "", declaration.span
    return Result(declaration.name, status, span.file, span.line, span.column, title, message)


def faulty(name: str, error: SourceError) -> Result:
    message = f"{error.message}\n{error.fix}" if error.fix else error.message
    place = error.span.file, error.span.line, error.span.column
    return Result(name, "error", *place, message=message, _report=error.render())
