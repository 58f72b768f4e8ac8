"""The file that each theorem of an export becomes, beside those of earlier exports."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from cgtproof.api.verify import Verifier
from cgtproof.results.certificates import Certificate
from cgtproof.results.verification import Verification
from cgtproof.store import exports
from cgtproof.store.origins import UNKNOWN, Origin, may_have_namesake, of_certificate
from cgtproof.store.paths import WINDOWS_DEVICE
from cgtproof.store.store import stored_name

_LONGEST = 60

# From the stem of a certificate's file, a view that gives the file's text or why there is none.
ViewFor = Callable[[str], Callable[[Certificate], str | Exception]]


class Export(NamedTuple):
    """An accepted certificate has a `file`, a `reason` to be skipped, or a `conflict`."""

    verification: Verification
    file: Path | None = None
    reason: str = ""
    conflict: str = ""  # why the file in its place may not be replaced
    kept: Path | None = None  # where the earlier export is now


class ExportFolder:
    """The files with one suffix in a folder, of which each is one theorem's."""

    def __init__(self, path: Path, suffix: str, header: str) -> None:
        self.path, self.header, self._suffix = path, header, suffix
        self._earlier = exports.read_all(path, suffix, header)

    def assign(self, origins: Sequence[Origin], stems: Sequence[Iterator[str]]) -> list[Path]:
        """For each theorem, the file that it had; or the first of its stems that is no other's."""
        # A file that was set aside keeps its name, since a paper may still cite it.
        owners = {each.name: each.origin for each in reversed(self._earlier) if each.origin}
        taken, names = {name.lower() for name in owners}, {}
        for field in range(len(Origin._fields)):
            for number, origin in enumerate(origins):
                if number not in names and origin[field] != UNKNOWN:
                    own = [name for name, owner in owners.items() if owner[field] == origin[field]]
                    if own:
                        names[number] = min(own, key=lambda name: (len(name), name))
                        del owners[names[number]]
        for number, choices in enumerate(stems):
            if number not in names:
                wishes = (stem + self._suffix for stem in choices)
                names[number] = next(name for name in wishes if name.lower() not in taken)
                taken.add(names[number].lower())
        return [self.path / names[number] for number in range(len(origins))]

    def save(self, file: Path, text: str, origin: Origin) -> Path | None:
        """As `exporting.write`. It supersedes an unedited export that was set aside."""
        copy = exports.write(file, text, self.header, origin)
        for each in self._earlier:
            if each.name == file.name != each.path.name and each.origin and not each.is_edited:
                each.path.unlink(missing_ok=True)
        return copy

    def set_aside(self, file: Path) -> Path | None:
        return exports.set_aside(file) if exports.read(file, self.header) else None

    def current(self) -> list[Path]:
        found = exports.read_all(self.path, self._suffix, self.header)
        return [each.path for each in found if each.path.suffix == self._suffix]


def export_each(
    paths: Sequence[Path],
    folder: ExportFolder,
    view_for: ViewFor,
    statement: re.Pattern[str],
    verifier: Verifier,
) -> Iterator[Export]:
    """`statement` finds what an exported file claims."""
    origins = [of_certificate(path, folder.path) for path in paths]
    files = folder.assign(origins, list(_stems(paths)))
    for path, origin, file in zip(paths, origins, files, strict=True):
        verification, outcome = verifier.examine(path, view_for(file.stem))
        if isinstance(outcome, str):
            try:
                _require_same_theorem(exports.read(file, folder.header), path, outcome, statement)
                export = Export(verification, file, kept=folder.save(file, outcome, origin))
            except FileExistsError as error:
                export = Export(verification, conflict=str(error))
            yield export
        else:
            # A limit says nothing against the certificate.
            kept = None if verification.limit else folder.set_aside(file)
            yield Export(verification, reason=str(outcome or ""), kept=kept)


def _require_same_theorem(
    earlier: exports.EarlierExport | None, path: Path, text: str, statement: re.Pattern[str]
) -> None:
    """A file with no record is known by its statement, or by a name that no other could have."""
    if earlier is None or earlier.origin or earlier.path.stem != _plain(stored_name(path)):
        return
    differs = statement.findall(earlier.text)[:1] != statement.findall(text)[:1]
    if differs and may_have_namesake(path):
        raise FileExistsError(
            f"{earlier.path} states something else, and may be another theorem's export; "
            "export that theorem again first, or delete the file"
        )


def _stems(paths: Sequence[Path]) -> Iterator[Iterator[str]]:
    """Each one's own name, unless that is shared; then the same after its folder's."""
    own = [_plain(stored_name(path)) for path in paths]
    uses = Counter(stem.lower() for stem in own)
    for path, stem in zip(paths, own, strict=True):
        longer = f"{_plain(Path(os.path.abspath(path)).parent.name)}-{stem}"
        yield numbered(longer, first=[stem] if uses[stem.lower()] == 1 else [])


def numbered(stem: str, first: Iterable[str] = ()) -> Iterator[str]:
    yield from (*first, stem)
    yield from (f"{stem}-{number}" for number in count(2))


def _plain(name: str) -> str:
    """Safe in a shell, in `\\input`, and on any file system."""
    stem = re.sub(r"[^A-Za-z0-9]+", "_", name)[:_LONGEST].strip("_") or "theorem"
    return f"{stem}_" if WINDOWS_DEVICE.match(stem) else stem
