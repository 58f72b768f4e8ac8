"""A certificate that the kernel has accepted, and the ways to read it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, TypeVar

from cgtproof.explain.axioms import Basis, basis
from cgtproof.explain.document import Depth
from cgtproof.explain.remarks import vacuity_lines
from cgtproof.explain.shadowing import warnings
from cgtproof.explain.statement import counterexample_texts, statement_lines, theorem_file
from cgtproof.kernel import certificate as kernel
from cgtproof.kernel.checker import verify
from cgtproof.kernel.encoding import decode
from cgtproof.kernel.smt import Query, Solver
from cgtproof.language.errors import printable
from cgtproof.results import notebook
from cgtproof.stack import with_deep_stack

T = TypeVar("T")

_SMT_HEADER = "(set-info :smt-lib-version 2.6)\n(set-logic QF_LIRA)\n(set-info :status unsat)"


@dataclass(frozen=True)
class Certificate:
    """`source` is a theorem file that states what the kernel checked."""

    name: str
    title: str
    verdict: Literal["proved", "refuted"]
    source: str
    counterexample: Mapping[str, str] = field(hash=False)
    _checked: kernel.Certificate = field(repr=False, hash=False)
    _queries: Sequence[Query] = field(repr=False, compare=False)

    def statement(self) -> str:
        """What `cgtproof verify` prints."""
        return self._text(lambda checked: [*statement_lines(checked), *vacuity_lines(checked)])

    def proof(self, depth: Depth = None) -> str:
        """What `cgtproof show` prints. `depth` is a number of levels, or "all"."""
        from cgtproof.explain.proof import proof_lines

        _check_depth(depth)
        return self._text(lambda checked: proof_lines(checked, depth))

    def latex(self, depth: Depth = None) -> str:
        """What `cgtproof export latex` writes."""
        from cgtproof.explain.proof import proof_document, whole_document
        from cgtproof.export.latex import fragment_lines

        _check_depth(depth)
        build = whole_document if depth is None else partial(proof_document, depth=depth)
        return self._text(lambda checked: fragment_lines(build(checked)))

    def warnings(self) -> list[str]:
        """Where it gives a name of the language's, or a library's, another meaning."""
        return self.view(warnings)

    def smt_queries(self) -> list[str]:
        """What the kernel asked z3, as SMT-LIB scripts. Each must be unsatisfiable."""
        return [f"{_SMT_HEADER}\n{query.text}\n(check-sat)\n" for query in self._queries]

    def axioms(self) -> Basis:
        """The kernel's `rules` and `methods` that the verdict rests on."""
        return self.view(basis)

    def view(self, view: Callable[[kernel.Certificate], T]) -> T:
        """For the commands: runs a function of `explain` or `export` on what the kernel checked."""
        return with_deep_stack(lambda: view(self._checked))

    def _repr_html_(self) -> str:
        return notebook.verdict(self.verdict, self.name, self.proof())

    def _text(self, view: Callable[[kernel.Certificate], list[str]]) -> str:
        return "\n".join(map(printable, self.view(view)))


def _check_depth(depth: object) -> None:
    if depth not in (None, "all") and not (type(depth) is int and depth >= 0):
        raise ValueError(f'depth must be a whole number of levels, "all" or None, not {depth!r}')


def accept(data: bytes) -> Certificate:
    """Raises `Rejected` unless the kernel accepts this JSON."""
    return with_deep_stack(lambda: _accept(data))


def _accept(data: bytes) -> Certificate:
    checked = decode(data)
    verify(checked, solver := Solver())
    source, values = theorem_file(checked), counterexample_texts(checked)
    name, title, verdict = checked.name, checked.title, checked.verdict
    return Certificate(name, title, verdict, source, values, checked, solver.refuted)
