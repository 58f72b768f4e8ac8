"""A certificate that the kernel has accepted, and the ways to read it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from cgtproof.api import display
from cgtproof.kernel import certificate as kernel
from cgtproof.kernel.checker import verify
from cgtproof.kernel.encoding import decode
from cgtproof.language.errors import printable
from cgtproof.stack import with_deep_stack
from cgtproof.views.basis import Basis, basis
from cgtproof.views.document import Depth
from cgtproof.views.statement import counterexample_texts, statement_lines, theorem_file


@dataclass(frozen=True)
class Certificate:
    """`source` is a theorem file that states what the kernel checked."""

    name: str
    title: str
    verdict: Literal["proved", "refuted"]
    source: str
    counterexample: Mapping[str, str] = field(hash=False)
    _checked: kernel.Certificate = field(repr=False, hash=False)

    def statement(self) -> str:
        """What `cgtproof verify` prints."""
        return self._text(statement_lines)

    def proof(self, depth: Depth = None) -> str:
        """What `cgtproof show` prints. `depth` is a number of levels, or "all"."""
        from cgtproof.views.proof import proof_lines

        return self._text(lambda checked: proof_lines(checked, depth))

    def axioms(self) -> Basis:
        """The kernel's `rules` and `methods` that the verdict rests on."""
        return with_deep_stack(lambda: basis(self._checked))

    def _repr_html_(self) -> str:
        return display.verdict(self.verdict, self.name, self.proof())

    def _text(self, view: Callable[[kernel.Certificate], list[str]]) -> str:
        return "\n".join(map(printable, with_deep_stack(lambda: view(self._checked))))


def accept(data: bytes) -> Certificate:
    """Raises `Rejected` unless the kernel accepts this JSON."""
    return with_deep_stack(lambda: _accept(data))


def _accept(data: bytes) -> Certificate:
    checked = decode(data)
    verify(checked)
    source, values = theorem_file(checked), counterexample_texts(checked)
    return Certificate(checked.name, checked.title, checked.verdict, source, values, checked)
