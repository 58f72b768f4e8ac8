"""Runs one declaration in a worker, and stores its certificate.

A call carries all that it needs, and no path, so a worker needs no access to the caller's files.
"""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from cgtproof.language import Def, Fault, SourceError, Span, Theorem
from cgtproof.results.failures import Stopped, describe
from cgtproof.results.results import Result, faulty, result_of
from cgtproof.runtime import verdict
from cgtproof.runtime.executors import Local
from cgtproof.runtime.scheduler import Calls
from cgtproof.runtime.transport import NotReceived, Payload, apply
from cgtproof.store.store import CertificateStore, InTheWay, Update

T = TypeVar("T")
# `call(function, declaration, *args)` is how a declaration reaches a worker.
Call = Callable[..., Calls[Any]]


class Job(NamedTuple):
    declaration: Theorem | Def | Fault
    store: CertificateStore | None = None  # for a theorem whose certificate is to be kept


def calls_for(job: Job, payload: Payload, timeout: float, is_remote: bool) -> Calls[Result | None]:
    """A well-defined `def` has no result."""
    call, local = partial(_call, partial, payload), partial(_call, Local, payload)
    return calls_through(call, job, timeout, local if is_remote else None)


def calls_through(
    call: Call, job: Job, timeout: float, local: Call | None = None
) -> Calls[Result | None]:
    """If `call` may lead to another machine, `local` leads to a worker on this one."""
    declaration, store = job
    if isinstance(declaration, Fault):
        return faulty(declaration.name, declaration.error)
    stored = store.read(declaration.name) if store else None
    try:
        judgement: verdict.Judgement = yield from call(verdict.judge, declaration, stored, timeout)
        if local and judgement.has_verdict:
            judgement = yield from local(verdict.confirm, declaration, judgement, stored, timeout)
    except BrokenExecutor as error:
        return result_of(declaration, "unknown", describe(error))
    except Exception as error:
        seconds = error.seconds if isinstance(error, Stopped) else 0.0
        failure = result_of(declaration, "unknown", describe(error))
        judgement = verdict.Judgement(replace(failure, seconds=seconds))
    if judgement.result is None or isinstance(declaration, Def):
        return judgement.result
    result = _saved(judgement.result, judgement.update, store, declaration.span)
    if store and stored and result.path is None:
        with suppress(Exception):  # a failure shows nothing about the stored certificate
            if (yield from (local or call)(verdict.is_stale, declaration, stored)):
                store.set_aside(declaration.name, stored.suffix)
    if judgement.refutation and result.status == "refuted":
        # A call of its own, so that the verdict stands however the explanation ends.
        with suppress(Exception):
            allowed = max(1.0, timeout - result.seconds)
            result = replace(result, message=(yield partial(judgement.refutation.explain, allowed)))
    if result.status == "error":
        return result
    return replace(result, message="\n".join(filter(None, [result.message, *declaration.readings])))


def _call(
    bind: Callable[..., Callable[[], Any]],
    payload: Payload,
    function: Callable[..., T],
    declaration: Theorem | Def,
    *args: object,
) -> Calls[T]:
    """`function(declaration, *args)`, in a worker."""
    reference = payload.reference(declaration)
    while True:
        try:
            reply: T = yield bind(apply, function, reference, *args)
            return reply
        except NotReceived:
            reference = payload.attached(reference)


def _saved(
    result: Result, update: Update | None, store: CertificateStore | None, span: Span
) -> Result:
    """The result, once the store agrees with it. Workers get killed, so they never write."""
    if update is None:
        return result
    if store is None:
        return replace(result, _unsaved=update.content)
    try:
        return replace(result, path=store.save(result.name, update))
    except InTheWay as error:
        cause, fix = str(error), "Move that file"
    except OSError as error:
        path = store.path(result.name, update.suffix)
        cause, fix = f"{path} cannot be written: {error.strerror or error}", "Make room"
    fix += ", or choose another folder with --certificates."
    return faulty(result.name, SourceError(f"this is {result.status}, but {cause}", span, fix))
