"""The Lake project around exported theorems."""

import re
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from typing import NamedTuple

from cgtproof.export.lean.text.names import module_name

HEADER = "-- Written by cgtproof."
STATEMENT = re.compile(r"^```$.*?^```$", re.MULTILINE | re.DOTALL)  # in a theorem's file
PRELUDE, LIBRARIES, THEOREMS = "Cgt", "Libraries", "Theorems"  # each a Lake library, and its folder
OTHER_LAKEFILE = "lakefile.lean"  # which Lake prefers to lakefile.toml
TOOLCHAIN = "leanprover/lean4:v4.33.0"
_LAKEFILE = """name = "theorems"
defaultTargets = ["Theorems"]

[[lean_lib]]
name = "Cgt"

[[lean_lib]]
name = "Libraries"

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
    sources = sorted((files(__package__) / "prelude" / PRELUDE).iterdir(), key=lambda s: s.name)
    sources = [source for source in sources if source.name.endswith(".lean")]
    for source in sources:
        yield File(f"{PRELUDE}/{source.name}", f"{HEADER}\n{source.read_text(encoding='utf-8')}")
    yield _importing(PRELUDE, [source.name.removesuffix(".lean") for source in sources])


def index(stems: Sequence[str]) -> File:
    """`lake build` checks these theorems, and no others that lie in the folder."""
    return _importing(THEOREMS, stems) if stems else failing_index("No theorem was exported.")


def failing_index(reason: str) -> File:
    """It is not Lean, so `lake build` fails."""
    return File(f"{THEOREMS}.lean", f"{HEADER}\n{reason}\n")


def _importing(library: str, stems: Iterable[str]) -> File:
    imports = [f"import {library}.{module_name(stem)}\n" for stem in stems]
    return File(f"{library}.lean", "".join([f"{HEADER}\n", *imports]))
