"""The calculator's jobs, which yield as they go, so that what they found survives a stop."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from cgtproof.api.failures import describe
from cgtproof.api.worker import Worker

T = TypeVar("T")


class Run(NamedTuple, Generic[T]):
    """What a job yielded, and why it stopped early, if it did."""

    values: list[T]
    failure: str = ""


def run_jobs(
    jobs: Sequence[Callable[[], Iterable[T]]], timeout: float, waiting: Callable[[int], None]
) -> Iterator[Run[T]]:
    """Each job's run, in order. `waiting` is told now and then which job is holding it up."""
    for index, job in enumerate(jobs):
        values: list[T] = []
        failure = ""
        with closing(Worker()) as worker:
            try:
                values.extend(worker.run(job, timeout, partial(waiting, index)))
            except Exception as error:
                failure = describe(error)
        yield Run(values, failure)
