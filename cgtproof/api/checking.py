"""`check` and `prove`: from theorems to results, and their certificates to disk."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path

from cgtproof.api.batching import without_sound_defs
from cgtproof.api.errands import Item, errand
from cgtproof.api.files import AnyPath, as_paths, find
from cgtproof.api.options import MEMORY, valid_memory, valid_timeout
from cgtproof.api.parcels import parcel_of
from cgtproof.api.pool import WorkerPool, cores
from cgtproof.api.results import Result, faulty
from cgtproof.api.scheduling import run_errands
from cgtproof.api.store import Shelf, discard_orphans
from cgtproof.language import Fault, SourceError, Theorem, load, read_claim, show
from cgtproof.stack import with_deep_stack

OnResult = Callable[[Result], object]
# Takes the number of a declaration, from 1; how many there are; and its name.
OnWait = Callable[[int, int, str], object]


def check(
    paths: AnyPath | Iterable[AnyPath],
    *,
    certificates: AnyPath | None = "certificates",
    timeout: float | None = 30.0,
    memory: float = MEMORY,
    jobs: int | None = None,
    executor: Executor | None = None,
    on_result: OnResult | None = None,
    on_wait: OnWait | None = None,
) -> list[Result]:
    """Prove or refute the theorems in files or folders, and give their results in file order.

    Certificates are reused from, and written to, the folder `certificates`, unless it is None.
    Each theorem has `timeout` seconds and `memory` MiB. The work is done by `jobs` processes, one
    for each core by default; or by `executor`, which is left open. `on_result` is given each result
    in turn, and `on_wait` is called a few times a second while the next one is slow to come.
    """
    timeout, memory, jobs = valid_timeout(timeout), valid_memory(memory), _valid_jobs(jobs)
    root = None if certificates is None else Path(certificates)
    paths = as_paths(paths)
    files = find(paths, (".cgt",), "theorem files")
    if root is not None:
        discard_orphans(root, paths)
    items = with_deep_stack(lambda: [item for file in files for item in _items(file, root)])
    run = partial(_results, timeout=timeout, memory=memory, jobs=jobs, executor=executor)
    return run(without_sound_defs(items, run), on_result=on_result, on_wait=on_wait)


def prove(
    claim: str,
    *,
    imports: AnyPath | Iterable[AnyPath] = (),
    timeout: float | None = 30.0,
    memory: float = MEMORY,
    executor: Executor | None = None,
    on_wait: OnWait | None = None,
) -> Result:
    """Prove or refute one claim, which may use the files or libraries in `imports`.

    Nothing is written: `Result.certificate` gives the certificate. The rest is as for `check`.
    """
    if not isinstance(claim, str):
        raise TypeError(f"a claim is a string, such as '1/2 + 1/2 = 1', not {claim!r}")
    timeout, memory = valid_timeout(timeout), valid_memory(memory)
    try:
        theorem = with_deep_stack(lambda: read_claim(claim, as_paths(imports)))
    except SourceError as error:
        return faulty("claim", error)
    import_module("cgtproof.prover")  # here, or the worker of every call would import it anew
    (result,) = _results([Item(theorem)], timeout, memory, 1, executor, None, on_wait)
    return replace(result, statement=with_deep_stack(lambda: show(theorem.statement)))


def _valid_jobs(jobs: int | None) -> int:
    if jobs is not None and not (isinstance(jobs, int) and jobs > 0):
        raise ValueError(f"jobs must be a positive integer or None, not {jobs!r}")
    return jobs or cores()


def _items(file: Path, root: Path | None) -> list[Item]:
    declarations = load(file)
    if root is None:
        return list(map(Item, declarations))
    shelf = Shelf(root, file, [d.name for d in declarations if isinstance(d, Theorem)])
    # A file that cannot be read has not been seen to lose its theorems.
    if os.access(file, os.R_OK):
        # Nor has one with a typo, which may hide any theorem.
        shelf.tidy(is_whole=not any(isinstance(d, Fault) for d in declarations))
    return [Item(d, shelf if isinstance(d, Theorem) else None) for d in declarations]


def _results(
    items: Sequence[Item],
    timeout: float,
    memory: float,
    jobs: int,
    executor: Executor | None,
    on_result: OnResult | None = None,
    on_wait: OnWait | None = None,
) -> list[Result]:
    def waiting(index: int) -> None:
        if on_wait:
            on_wait(index + 1, len(items), items[index].declaration.name)

    results = []
    sound = [item.declaration for item in items if not isinstance(item.declaration, Fault)]
    with ExitStack() as stack:
        parcel = stack.enter_context(parcel_of(sound))  # first, so that forked workers have it
        if executor is None:
            count = max(1, min(jobs, len(sound)))
            executor = stack.enter_context(WorkerPool(count, timeout, memory))
        errands = (errand(item, parcel, timeout) for item in items)
        # Each worker has a call waiting, so that none is idle while a certificate is written.
        outcomes = stack.enter_context(closing(run_errands(errands, executor, 2 * jobs, waiting)))
        for result in (outcome for outcome in outcomes if outcome is not None):
            results.append(result)
            if on_result:
                on_result(result)
    return results
