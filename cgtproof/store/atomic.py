"""Writing a file so that a reader sees the old content or the new, never part of either."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

_DRAFT = re.compile(r"\.[0-9a-f]{16}\.tmp")
_ABANDONED = 3600  # seconds, after which no run can still be writing a draft


def write_whole(path: Path, content: bytes) -> None:
    """A link at this path is replaced, not followed. Nothing waits for the disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(content)
        draft.replace(path)
    except BaseException as error:
        with suppress(OSError):
            draft.unlink()
        if isinstance(error, OSError):
            error.filename = str(path)  # the draft's name would mean nothing to a user
        raise


def is_abandoned(path: Path) -> bool:
    """Whether this is the draft of a run that was killed."""
    with suppress(OSError):
        if _DRAFT.fullmatch(path.name):
            return time.time() - path.stat().st_mtime > _ABANDONED
    return False
