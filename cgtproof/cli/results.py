"""How a theorem or a certificate ended, for people and for scripts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from cgtproof.cli import terminal
from cgtproof.language import SourceError, Span

_STATUSES = ("proved", "refuted", "unknown", "rejected", "error")


@dataclass(frozen=True)
class Result:
    span: Span
    name: str
    status: str
    message: tuple[str, ...] = ()
    title: str = ""
    counterexample: dict[str, str] = field(default_factory=dict)
    certificate: str | None = None
    seconds: float = 0.0
    fault: SourceError | None = None
    unsaved: bytes | None = None  # a certificate that has no file

    def as_json(self) -> dict[str, object]:
        return {
            "file": self.span.file,
            "line": self.span.line,
            "column": self.span.column,
            "name": self.name,
            "title": self.title,
            "status": self.status,
            "counterexample": self.counterexample,
            "certificate": self.certificate,
            "message": "\n".join(self.message),
            "seconds": round(self.seconds, 3),
        }

    def details(self) -> Sequence[str]:
        return self.fault.render().split("\n") if self.fault else self.message


def faulty(name: str, error: SourceError) -> Result:
    message = (error.message, error.fix) if error.fix else (error.message,)
    return Result(error.span, name, "error", message, fault=error)


def print_result(result: Result) -> None:
    heading = result.name + (f' "{result.title}"' if result.title else "")
    if not result.fault:  # whose own report gives the place
        heading += f"  ({result.span.file}:{result.span.line})"
    terminal.announce(result.status, heading)
    terminal.say(*result.details(), indent=4)


def tally(statuses: Sequence[str]) -> str:
    counts = Counter(statuses)
    words = {"error": "error" if counts["error"] == 1 else "errors"}
    return ", ".join(f"{counts[s]} {words.get(s, s)}" for s in _STATUSES if counts[s])


def exit_status(statuses: Sequence[str]) -> int:
    return 2 if "error" in statuses else int(any(status != "proved" for status in statuses))
