"""Proves each library from nothing, and writes the certificate that is shipped with it.

Run `python -m cgtproof.prover.build_library` after changing a library.
"""

import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from cgtproof.engine import deadline
from cgtproof.kernel.build import and_
from cgtproof.kernel.certificate import Certificate, Deduction, Use
from cgtproof.kernel.checker import verify
from cgtproof.kernel.definitions import Definition, Definitions
from cgtproof.kernel.encoding import encode
from cgtproof.kernel.obligations import in_range
from cgtproof.kernel.terms import Term
from cgtproof.language import Fault, Theorem, load
from cgtproof.language.modules import libraries
from cgtproof.prover.decision import SearchConfig
from cgtproof.prover.errors import Undecided
from cgtproof.prover.lemmas import Lemma, steps_of
from cgtproof.prover.library import certificate_of
from cgtproof.prover.method import reopened
from cgtproof.prover.theorems import as_lemma
from cgtproof.stack import with_deep_stack

SECONDS = 600


def certify(library: Path) -> Certificate:
    """One certificate for all of a file's theorems, in which each lemma is checked once."""
    lemmas: list[Lemma] = []
    cited: list[Lemma] = []  # as other proofs use them, so that an export can share them
    defined: list[Lemma] = []
    definitions: dict[str, Definition] = {}
    for declaration in load(library):
        if isinstance(declaration, Fault):
            raise Undecided(declaration.error.render())
        if isinstance(declaration, Theorem):
            with deadline(SECONDS):
                settled = as_lemma(declaration, SearchConfig())
            if settled.counterexample is not None:
                raise Undecided(f"`{declaration.name}` is false")
            lemmas.append(cast(Lemma, settled.lemma))
            cited.append(reopened(lemmas[-1]).named(declaration.name))
            defined += settled.defined
            definitions |= {definition.name: definition for definition in settled.definitions}
    statement = and_(*[lemma.goal for lemma in lemmas])
    whole = Lemma(Deduction(statement, tuple(map(Use, range(len(lemmas))))), lemmas)
    restated = _in_conjunction(Definitions(definitions.values()), statement, defined)
    steps = steps_of([*defined, *restated, *cited, whole])
    return Certificate(library.stem, "proved", statement, steps, "", tuple(definitions.values()))


def _in_conjunction(definitions: Definitions, whole: Term, defined: list[Lemma]) -> Iterator[Lemma]:
    """That terms are defined, again: within the whole, earlier theorems are hypotheses too."""
    by_goal = {lemma.goal: lemma for lemma in defined}
    for obligation in in_range(definitions, whole):
        own = tuple(claim for claim in obligation.hypotheses if claim not in whole.args)
        lemma = by_goal.get(obligation._replace(hypotheses=own).claim)
        if lemma and own != obligation.hypotheses:
            yield Lemma(Deduction(obligation.claim, (Use(0),)), [lemma])


def main() -> None:
    for name, path in libraries().items():
        if not any(isinstance(declaration, Theorem | Fault) for declaration in load(path)):
            continue  # It has nothing to prove.
        start = time.monotonic()
        certificate = certify(path)
        found = time.monotonic()
        verify(certificate)
        certificate_of(name).write_bytes(encode(certificate))
        print(
            f"{name}: proved in {found - start:.1f} s, verified in {time.monotonic() - found:.1f} s"
        )


if __name__ == "__main__":
    try:
        with_deep_stack(main)
    except Undecided as failure:
        sys.exit(str(failure))
