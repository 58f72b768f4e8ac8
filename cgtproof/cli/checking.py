"""`check` and `prove`: from theorems to results, and their certificates to disk."""

import os
import time
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cgtproof.cli import files, terminal
from cgtproof.cli.judging import Judgement, judge_definition, judge_theorem, result_of
from cgtproof.cli.results import Result, exit_status, faulty, print_result, tally
from cgtproof.cli.store import Shelf
from cgtproof.cli.workers import Job, Run, run_jobs
from cgtproof.kernel.encoding import decode
from cgtproof.language import Def, Fault, SourceError, Theorem, load, read_claim, show
from cgtproof.stack import with_deep_stack
from cgtproof.views.basis import basis


class _Task(NamedTuple):
    declaration: Theorem | Def | Fault
    shelf: Shelf | None = None


def check_files(paths: Sequence[Path], root: Path, timeout: float, jobs: int, as_json: bool) -> int:
    started = time.monotonic()
    found = files.find(paths, ".cgt", "theorem files")
    tasks = with_deep_stack(lambda: [task for file in found for task in _tasks(file, root)])
    results = []
    with closing(_results(tasks, timeout, jobs)) as stream:
        for result in stream:
            results.append(result)
            if not as_json:
                print_result(result)
    statuses = [result.status for result in results]
    if as_json:
        terminal.say_json({"results": [result.as_json() for result in results]})
    elif results:
        terminal.say("", f"{tally(statuses)} in {time.monotonic() - started:.1f} s")
    else:
        terminal.say("There are no theorems to check. Write one as `theorem name: claim`.")
    return exit_status(statuses)


def prove_claim(
    text: str, imports: Sequence[Path], timeout: float, audit: bool, as_json: bool
) -> int:
    try:
        theorem = with_deep_stack(lambda: read_claim(text, imports))
    except SourceError as error:
        result, heading = faulty("claim", error), "claim"
    else:
        (result,) = _results([_Task(theorem)], timeout, 1)
        heading = with_deep_stack(lambda: show(theorem.statement))
    data = result.unsaved if audit else None
    found = with_deep_stack(lambda: basis(decode(data))) if data else None
    if as_json:
        terminal.say_json({"results": [result.as_json() | (found.as_json() if found else {})]})
    else:
        # A refutation opens with the statement, which is the heading here.
        terminal.announce(result.status, heading)
        terminal.say(*result.details()[result.status == "refuted" :], indent=4)
        terminal.say(*found.lines() if found else (), indent=4)
    return exit_status([result.status])


def _tasks(file: Path, root: Path) -> list[_Task]:
    declarations = load(file)
    shelf = Shelf(root, file, [d.name for d in declarations if isinstance(d, Theorem)])
    # A file that cannot be read has not been seen to lose its theorems.
    if os.access(file, os.R_OK):
        shelf.discard_others()
    return [_Task(d, shelf if isinstance(d, Theorem) else None) for d in declarations]


def _results(tasks: Sequence[_Task], timeout: float, count: int) -> Generator[Result, None, None]:
    jobs = [_job(task, timeout) for task in tasks]
    count = min(count, max(1, sum(isinstance(task.declaration, Theorem) for task in tasks)))
    with terminal.progress() as progress:

        def waiting(index: int) -> None:
            progress.draw(f"[{index + 1}/{len(tasks)}] working on {tasks[index].declaration.name}")

        with closing(run_jobs(jobs, timeout, count, waiting)) as runs:
            for task, run in zip(tasks, runs, strict=True):
                progress.erase()
                if result := _settle(task, run):
                    yield replace(result, seconds=run.seconds)


def _job(task: _Task, timeout: float) -> Job[Judgement]:
    declaration, shelf = task
    if isinstance(declaration, Fault):
        return tuple  # nothing to work out
    if isinstance(declaration, Def):
        return partial(judge_definition, declaration, timeout)
    stored = shelf.path(declaration.name) if shelf else None
    return partial(judge_theorem, declaration, stored, timeout)


def _settle(task: _Task, run: Run[Judgement]) -> Result | None:
    """The task's result, once the shelf agrees with it. Workers get killed, so they never write."""
    declaration, shelf = task
    if isinstance(declaration, Fault):
        return faulty(declaration.name, declaration.error)
    stopped = Judgement(result_of(declaration, "unknown", run.failure))
    result, data = run.values[-1] if run.values else stopped
    if shelf is None or result is None:
        return result and replace(result, unsaved=data)
    path = shelf.path(result.name)
    try:
        if data is None:
            shelf.discard(result.name)
            return result
        shelf.save(result.name, data)
    except OSError as error:
        message = (
            f"this is {result.status}, but {path} cannot be written: {error.strerror or error}"
        )
        fix = "Choose another folder with --certificates."
        return faulty(result.name, SourceError(message, result.span, fix))
    return replace(result, certificate=str(path))
