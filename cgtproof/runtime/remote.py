"""A call as it travels to a caller's executor, which may be on another machine, and its reply.

Both are bytes, so that nothing between the two ends needs cgtproof, and so that another version of
it is found out before it reads them.
"""

import glob
import hashlib
import pickle
import pkgutil
import platform
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from functools import cache, partial
from pathlib import Path
from typing import Any

from cgtproof.results.failures import WorkerDied, WrongVersion
from cgtproof.runtime import pickling
from cgtproof.runtime.options import Limits
from cgtproof.runtime.pool import run_shared

_PACKAGE = Path(__file__).parents[1]
_FIX = "Install the same cgtproof on every worker, and restart them."

# The bytes of a pickled reply; or, from another version, where that is installed.
Reply = bytes | str


@cache
def source_digest() -> str:
    """Clones at different commits have the same version number, so the files are compared."""
    digest = hashlib.sha256()
    names = glob.glob("**/*.*", root_dir=_PACKAGE, recursive=True)  # which skips hidden ones
    for name in sorted(Path(name).as_posix() for name in names):
        if name.endswith((".py", ".cgt", ".json")):
            digest.update((_PACKAGE / name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


def request(call: Callable[[], object], limits: Limits) -> Callable[[], Reply]:
    """`answer` is imported only once this runs: a Dask worker that cannot unpickle a task dies."""
    arguments = source_digest(), pickling.dumps((call, limits))
    scope = {"find": pkgutil.resolve_name, "arguments": arguments}
    return partial(eval, f"find('{__name__}:answer')(*arguments)", scope)


def answer(digest: str, data: bytes) -> Reply:
    """Runs on the executor. Every version must keep this name and signature."""
    if digest != source_digest():
        return f"{_PACKAGE} on {platform.node()}"
    call, limits = pickle.loads(data)
    try:
        try:
            return pickling.dumps((run_shared(call, limits), None))
        except WorkerDied:  # of which the executor knows nothing, so it would not try again
            return pickling.dumps((run_shared(call, limits), None))
    except Exception as error:
        return pickling.dumps((None, error))


def result_from(future: Future[Reply]) -> Any:
    """What the call returned. Raises what it raised, `WrongVersion` or `BrokenExecutor`."""
    try:
        reply = future.result()
    except (ImportError, AttributeError) as error:
        raise WrongVersion(
            f"a worker has another version of cgtproof, or none: {error}. {_FIX}"
        ) from None
    except Exception as error:
        raise BrokenExecutor(str(error) or "the call was cancelled") from None
    if isinstance(reply, str):
        cause = f"{reply} differs from {_PACKAGE} here"
        raise WrongVersion(f"a worker has another version of cgtproof: {cause}. {_FIX}")
    value, failure = pickle.loads(reply)
    if failure is not None:
        raise failure
    return value
