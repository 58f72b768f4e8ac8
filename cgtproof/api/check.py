"""`check` and `prove`: from theorems to results, and their certificates to disk."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path

from cgtproof.language import (
    Def,
    Fault,
    SourceError,
    Span,
    Theorem,
    load,
    read_claim,
    read_source,
    show,
)
from cgtproof.language.modules import Workspace, read_text
from cgtproof.language.parse.declarations import parse_file
from cgtproof.results.results import Result, faulty
from cgtproof.runtime.executors import executor_for
from cgtproof.runtime.jobs import Job, calls_for
from cgtproof.runtime.options import GRACE, MEMORY, TIMEOUT, Limits, valid_limits
from cgtproof.runtime.pool import cores
from cgtproof.runtime.scheduler import run_all
from cgtproof.runtime.transport import payload_of
from cgtproof.stack import with_deep_stack
from cgtproof.store.discovery import AnyPath, as_paths, find
from cgtproof.store.orphans import find_orphans, remove
from cgtproof.store.store import CertificateStore

_MANY = 30  # definitions, beyond which a file's are checked together
NO_THEOREM = "there is no theorem"

OnResult = Callable[[Result], object]
# Takes the number of a declaration, from 1; how many there are; and its name.
OnWait = Callable[[int, int, str], object]
# Takes a certificate that belongs to no theorem, and whether it was removed.
OnOrphan = Callable[[Path, bool], object]


def check(
    paths: AnyPath | Iterable[AnyPath] = (),
    *,
    text: str | None = None,
    certificates: AnyPath | None = "certificates",
    timeout: float | None = TIMEOUT,
    memory: float = MEMORY,
    jobs: int | None = None,
    executor: Executor | None = None,
    prune: bool = False,
    on_result: OnResult | None = None,
    on_wait: OnWait | None = None,
    on_orphan: OnOrphan | None = None,
) -> list[Result]:
    """Prove or refute the theorems in files or folders, and give their results in file order.

    `text` is read like one more file, whose certificates are kept in the results alone.
    Certificates are reused from, and written to, the folder `certificates`, unless it is None.
    Each theorem has `timeout` seconds and `memory` MiB. The work is done by `jobs` processes, one
    for each core by default; or by `executor`, which is left open, and whose certificates are
    verified again here. `on_result` is given each result in turn, and `on_wait` is called a few
    times a second while the next one is slow to come.
    `on_orphan` is told of each stored certificate that belongs to no theorem; `prune` removes them.
    """
    limits, jobs = valid_limits(timeout, memory, GRACE), _valid_jobs(jobs)
    root = None if certificates is None else Path(certificates)
    paths = as_paths(paths)
    files = find(paths, (".cgt",), "theorem files") if paths or text is None else []
    workspace = Workspace()
    loaded = with_deep_stack(lambda: [_jobs_in(file, root, workspace) for file in files])
    work = [job for found, _ in loaded for job in found]
    if text is not None:
        files.append(Path("<text>"))
        work += map(Job, read_source(text))
    if not any(isinstance(job.declaration, Theorem | Fault) for job in work):
        where = "this file" if len(files) == 1 else f"any of these {len(files)} files"
        work.append(_nothing_to_check(files[0], f"{NO_THEOREM} in {where}"))
    run = partial(_results, limits=limits, jobs=jobs, executor=executor)
    results = run(_without_good_defs(work, run), on_result=on_result, on_wait=on_wait)
    if root is not None and (prune or on_orphan):
        for orphan in find_orphans(root, paths, [store for _, store in loaded if store]):
            is_removed = prune and remove(orphan, root)
            if on_orphan:
                on_orphan(orphan, is_removed)
    return results


def prove(
    claim: str,
    *,
    imports: AnyPath | Iterable[AnyPath] = (),
    definitions: str = "",
    timeout: float | None = TIMEOUT,
    memory: float = MEMORY,
    executor: Executor | None = None,
    on_wait: OnWait | None = None,
) -> Result:
    """Prove or refute one claim, which may use the files or libraries in `imports`.

    `definitions` is text as in a theorem file, which the claim imports too.
    Nothing is written: `Result.certificate` gives the certificate. The rest is as for `check`.
    """
    if not isinstance(claim, str):
        raise TypeError(f"a claim is a string, such as '1/2 + 1/2 = 1', not {claim!r}")
    limits = valid_limits(timeout, memory, GRACE)
    try:
        theorem = with_deep_stack(lambda: read_claim(claim, as_paths(imports), definitions))
    except SourceError as error:
        return faulty("claim", error)
    import_module("cgtproof.prover")  # here, or the worker of every call would import it anew
    (result,) = _results([Job(theorem)], limits, 1, executor, None, on_wait)
    return replace(result, statement=with_deep_stack(lambda: show(theorem.statement)))


def _valid_jobs(jobs: int | None) -> int:
    if jobs is not None and not (isinstance(jobs, int) and jobs > 0):
        raise ValueError(f"jobs must be a positive integer or None, not {jobs!r}")
    return jobs or cores()


def _jobs_in(
    file: Path, root: Path | None, workspace: Workspace
) -> tuple[list[Job], CertificateStore | None]:
    """With the file's store, unless a mistake in the file may hide a theorem."""
    declarations = load(file, workspace)
    names = [d.name for d in declarations if isinstance(d, Theorem)]
    store = None if root is None else CertificateStore(root, file, names)
    work = [Job(d, store if isinstance(d, Theorem) else None) for d in declarations]
    if not work and not list(parse_file(read_text(file, _start_of(file)))):  # not even an import
        work.append(_nothing_to_check(file, "this file declares nothing, so it has no theorem"))
    return work, None if any(isinstance(d, Fault) for d in declarations) else store


def _nothing_to_check(file: Path, message: str) -> Job:
    fix = "Write one as `theorem name: claim`."
    return Job(Fault("", SourceError(message, _start_of(file), fix)))


def _start_of(file: Path) -> Span:
    return Span(str(file), 1, 1, 1, "")


def _results(
    work: Sequence[Job],
    limits: Limits,
    jobs: int,
    executor: Executor | None,
    on_result: OnResult | None = None,
    on_wait: OnWait | None = None,
) -> list[Result]:
    def waiting(index: int) -> None:
        if on_wait:
            on_wait(index + 1, len(work), work[index].declaration.name)

    results = []
    sound = [job.declaration for job in work if not isinstance(job.declaration, Fault)]
    with ExitStack() as stack:
        payload = stack.enter_context(payload_of(sound))  # first, so that forked workers have it
        pool = executor_for(stack, executor, max(1, min(jobs, len(sound))), limits)
        calls = (calls_for(job, payload, limits.timeout, executor is not None) for job in work)
        # Each worker has a call waiting, so that none is idle while a certificate is written.
        outcomes = stack.enter_context(closing(run_all(calls, pool, 2 * jobs, waiting)))
        for result in (outcome for outcome in outcomes if outcome is not None):
            results.append(result)
            if on_result:
                on_result(result)
    return results


def _without_good_defs(
    work: Sequence[Job], run: Callable[[Sequence[Job]], list[Result]]
) -> list[Job]:
    """Checks a file's many definitions at once, since each alone would go over all that it reaches.

    If a batch fails, its definitions stay, to get a result each.
    """
    by_file: dict[str, list[Def]] = defaultdict(list)
    for declaration, _ in work:
        if isinstance(declaration, Def):
            by_file[declaration.span.file].append(declaration)
    batches = {file: _batch(file, defs) for file, defs in by_file.items() if len(defs) > _MANY}
    failures = run(list(map(Job, batches.values()))) if batches else []
    sound = batches.keys() - {result.name for result in failures}
    return [
        job
        for job in work
        if not (isinstance(job.declaration, Def) and job.declaration.span.file in sound)
    ]


def _batch(name: str, defs: Sequence[Def]) -> Def:
    roots = tuple(root for each in defs for root in each.roots)
    return Def(name, defs[0].span, roots, defs[0].table)
