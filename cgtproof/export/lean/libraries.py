"""The shipped libraries as Lean modules: one for the definitions of each, and one for each theorem.

A certificate repeats the proofs of the theorems that it uses. Its export imports them instead.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from cgtproof.export.lean.project import LIBRARIES
from cgtproof.export.lean.text.names import namespace
from cgtproof.kernel.certificate import Certificate, Deduction
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.encoding import decode
from cgtproof.kernel.terms import Term
from cgtproof.language.modules import Importer, libraries
from cgtproof.language.traversal import definitions_reached
from cgtproof.prover.library import certificate_of

DEFINITIONS = "Definitions"


class LibraryModule(NamedTuple):
    library: str
    stem: str = DEFINITIONS
    step: int | None = None  # of the library's certificate, for a theorem

    @property
    def name(self) -> str:
        """Also that of its namespace."""
        return f"{LIBRARIES}.{self.library}.{self.stem}"

    @property
    def path(self) -> str:
        return f"{self.name.replace('.', '/')}.lean"


@cache
def certificates() -> dict[str, Certificate]:
    """By library, each after those that it imports."""
    importer, paths = Importer(), libraries()
    names = sorted(paths, key=lambda name: len(importer.file(paths[name]).reached()))
    files = {name: certificate_of(name) for name in names}
    return {name: decode(file.read_bytes()) for name, file in files.items() if file.is_file()}


@cache
def modules() -> list[LibraryModule]:
    """Each after those that it may import. A theorem belongs to the first library that has it."""
    found: list[LibraryModule] = []
    for library, certificate in certificates().items():
        found.append(LibraryModule(library))
        earlier, stems = Imports(certificate.definitions, found), {DEFINITIONS.lower()}
        for number, step in enumerate(certificate.steps):
            if isinstance(step, Deduction) and step.name and not earlier.theorem(step.goal):
                stem = re.sub(r"[^A-Za-z0-9_]", "_", step.name)
                # The stem names a file, and a namespace that must hide none of the prelude's.
                while stem.lower() in stems or namespace(stem) != stem:
                    stem = f"the_{stem}"
                stems.add(stem.lower())
                found.append(LibraryModule(library, stem, number))
    return found


def imported_by(text: str) -> Iterator[LibraryModule]:
    """The modules that an exported file imports."""
    if names := re.findall(rf"^import ({LIBRARIES}\.\S+)$", text, re.MULTILINE):
        yield from (module for module in modules() if module.name in names)


class Imports:
    """What these modules offer to a file with these definitions.

    Only what means the same in both is offered, since a user may give any name another meaning.
    """

    def __init__(self, definitions: Sequence[Definition], offered: Sequence[LibraryModule]) -> None:
        self._definitions = definitions
        self._libraries = [module for module in offered if module.step is None]
        self._theorems: dict[Term, list[LibraryModule]] = {}
        for module in offered:
            if module.step is not None:
                step = certificates()[module.library].steps[module.step]
                if isinstance(step, Deduction):
                    self._theorems.setdefault(step.goal, []).append(module)

    def definition(self, definition: Definition) -> LibraryModule | None:
        return self._first(self._libraries, definition.head)

    def theorem(self, goal: Term) -> LibraryModule | None:
        return self._first(self._theorems.get(goal, []), goal)

    def _first(self, candidates: Sequence[LibraryModule], term: Term) -> LibraryModule | None:
        reached = definitions_reached(self._definitions, term) if candidates else []
        own = set(map(_meaning, reached))
        return next((module for module in candidates if own <= _meanings(module.library)), None)


@cache
def _meanings(library: str) -> set[Definition]:
    return set(map(_meaning, certificates()[library].definitions))


def _meaning(definition: Definition) -> Definition:
    return replace(definition, measure=())
