"""The Lake project around exported theorems."""

from collections.abc import Iterable, Iterator
from importlib.resources import files
from typing import NamedTuple

from cgtproof.views.lean.text.names import module_name

HEADER = "-- Written by cgtproof."
TOOLCHAIN = "leanprover/lean4:v4.33.0"
_LAKEFILE = """name = "theorems"
defaultTargets = ["Theorems"]

[[lean_lib]]
name = "Cgt"

[[lean_lib]]
name = "Theorems"
"""


class File(NamedTuple):
    """A file that starts with `mark` is an earlier export's, and may be replaced."""

    path: str
    text: str
    mark: str = HEADER


def prelude() -> Iterator[File]:
    yield File("lean-toolchain", f"{TOOLCHAIN}\n", TOOLCHAIN)
    yield File("lakefile.toml", f"# Written by cgtproof.\n{_LAKEFILE}", "# Written by cgtproof.")
    sources = sorted((files(__package__) / "prelude" / "Cgt").iterdir(), key=lambda s: s.name)
    sources = [source for source in sources if source.name.endswith(".lean")]
    for source in sources:
        yield File(f"Cgt/{source.name}", f"{HEADER}\n{source.read_text(encoding='utf-8')}")
    yield _importing("Cgt", [source.name.removesuffix(".lean") for source in sources])


def theorem(stem: str, text: str) -> File:
    return File(f"Theorems/{stem}.lean", text)


def index(stems: Iterable[str]) -> File:
    """`lake build` checks these theorems, and no others that lie in the folder."""
    return _importing("Theorems", stems)


def _importing(library: str, stems: Iterable[str]) -> File:
    imports = [f"import {library}.{module_name(stem)}\n" for stem in stems]
    return File(f"{library}.lean", "".join([f"{HEADER}\n", *imports]))
