"""The names of certificates' files and folders: safe on any system, and never shared."""

import hashlib
import os
import re
import sys
import unicodedata
from contextlib import suppress
from pathlib import Path

# In each folder of certificates: the path of their theorem file, from the folder of them all.
SOURCE = ".source"
# Left out of certificates' paths: theorems/stops.cgt is certified in certificates/stops/.
_USUAL_FOLDER = "theorems"
_LONGEST = 50  # characters, each of up to four of a file name's 255 bytes
WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def folder_for(file: Path, root: Path) -> Path:
    """This depends on where the file is, not on how it was named or what else is checked."""
    file = real(file)
    homes = [Path(os.path.realpath(root.absolute() / os.pardir)), Path.cwd()]
    home = next((home for home in homes if file.is_relative_to(home)), None)
    if home is None:
        return Path(_marked(file.stem, str(file)))
    path = file.relative_to(home)
    usual = len(path.parts) > 1 and path.parts[0] == _USUAL_FOLDER
    short = Path(*path.parts[usual:])
    marked = short.with_name(_marked(file.stem, path.as_posix()))
    if file.suffix != ".cgt" or not file.stem.strip("."):
        return marked
    has_twin = not usual and (home / _USUAL_FOLDER / path).exists()
    # The last is for runs from several current folders that share a root, and have this path.
    choices = [short.with_suffix(""), marked, Path(_marked(file.stem, str(file)))]
    # A folder stays with the file that it names, so that a new file never takes another's.
    owners = {folder: source_of(root / folder, root) for folder in choices}
    own = [folder for folder, owner in owners.items() if owner == file]
    free = [f for f in choices[has_twin:] if not ((owner := owners[f]) and os.path.exists(owner))]
    return [*own, *free, choices[-1]][0]


def stem_for(name: str, clashes: bool) -> str:
    plain = re.fullmatch(r"\w[\w'.-]*", name) and not WINDOWS_DEVICE.match(name)
    plain = plain and _spelt(name) == name
    return name if plain and len(name) <= _LONGEST and not clashes else _marked(name, name)


def _marked(name: str, identity: str) -> str:
    """A name that is safe anywhere, and that differs for each identity."""
    digest = hashlib.sha256(identity.encode(errors="backslashreplace")).hexdigest()
    return re.sub(r"[^\w-]", "_", _spelt(name))[:_LONGEST] + "~" + digest[:10]


def _spelt(name: str) -> str:
    """With `?` for each letter that file names cannot have in this locale."""
    return os.fsdecode(name.encode(sys.getfilesystemencoding(), "replace"))


def folded(name: str) -> str:
    """What a file system that ignores case and accents' encoding takes the name for."""
    return unicodedata.normalize("NFKD", name).casefold()


def source_text(file: Path, root: Path) -> bytes:
    """What `SOURCE` holds for this theorem file."""
    path = str(file := real(file))
    with suppress(ValueError):  # they are on different drives
        path = os.path.relpath(file, os.path.realpath(root))
    return os.fsencode(Path(path).as_posix()) + b"\n"


def source_of(folder: Path, root: Path) -> Path | None:
    """The theorem file whose certificates `check` last kept in this folder."""
    with suppress(OSError, ValueError):
        if (folder / SOURCE).is_file() and (text := (folder / SOURCE).read_bytes().rstrip(b"\r\n")):
            return real(Path(os.path.normpath(Path(os.path.realpath(root), os.fsdecode(text)))))
    return None


def real(file: Path) -> Path:
    """A link to a theorem file counts as a file of its own, since its imports may differ."""
    return Path(os.path.realpath(file.parent), file.name)
