"""One declaration's way to its result, as the caller's process sees it."""

from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cgtproof.language import Def, Fault, SourceError, Span, Theorem
from cgtproof.results.failures import Stopped, describe
from cgtproof.results.results import Result, faulty, result_of
from cgtproof.runtime import tasks
from cgtproof.runtime.scheduler import Errand
from cgtproof.runtime.transport import Parcel, Ticket
from cgtproof.runtime.verdict import Judgement, Refutation
from cgtproof.store.store import Filing, InTheWay, Shelf


class Item(NamedTuple):
    declaration: Theorem | Def | Fault
    shelf: Shelf | None = None  # for a theorem whose certificate is to be stored


def errand(item: Item, parcel: Parcel, timeout: float) -> Errand[Result | None]:
    """A sound `def` has no result."""
    result = yield from _result(item, parcel, timeout)
    if result is None or result.status == "error" or not isinstance(item.declaration, Theorem):
        return result
    lines = filter(None, [result.message, *item.declaration.readings])
    return replace(result, message="\n".join(lines))


def _result(item: Item, parcel: Parcel, timeout: float) -> Errand[Result | None]:
    declaration, shelf = item
    if isinstance(declaration, Fault):
        return faulty(declaration.name, declaration.error)
    # Absolute, since a caller's workers may have started in another folder.
    stem = shelf.path(declaration.name).absolute() if shelf else None
    try:
        judgement, seconds = yield from _judged(parcel.ticket(declaration), parcel, stem, timeout)
    except (BrokenExecutor, CancelledError) as error:
        # The theorem may never have been looked at, so its stored certificate stays.
        cause = str(error) or "the call was cancelled"
        return result_of(declaration, "unknown", f"the executor gave no answer: {cause}")
    except Exception as error:
        judgement = Judgement(result_of(declaration, "unknown", describe(error)))
        seconds = error.seconds if isinstance(error, Stopped) else 0.0
    if judgement.result is None:
        return None
    result = _filed(judgement.result, judgement.filing, shelf, declaration.span)
    result = replace(result, seconds=seconds)
    if shelf and result.path is None:
        yield from _retired(parcel.ticket(declaration), parcel, shelf, declaration.name)
    if judgement.refutation and result.status == "refuted":
        return (yield from _explained(result, judgement.refutation, timeout))
    return result


def _judged(
    ticket: Ticket, parcel: Parcel, stem: Path | None, timeout: float
) -> Errand[tuple[Judgement, float]]:
    reply: tuple[Judgement, float] | None = yield partial(tasks.judge, ticket, stem, timeout)
    while reply is None:
        reply = yield partial(tasks.judge, parcel.filled(ticket), stem, timeout)
    return reply


def _retired(ticket: Ticket, parcel: Parcel, shelf: Shelf, name: str) -> Errand[None]:
    """With no new certificate, a stored one that is shown to be out of date is set aside."""
    stem = shelf.path(name).absolute()
    if not shelf.has(name):
        return
    with suppress(Exception):  # a failure shows nothing about the certificate
        suffix = yield partial(tasks.stale_suffix, ticket, stem)
        while suffix is None:
            suffix = yield partial(tasks.stale_suffix, parcel.filled(ticket), stem)
        if suffix:
            shelf.set_aside(name, suffix)


def _explained(result: Result, refutation: Refutation, timeout: float) -> Errand[Result]:
    """This is a call of its own, so that the verdict stands however it ends."""
    allowed = max(1.0, timeout - result.seconds)
    with suppress(Exception):
        message, seconds = yield partial(tasks.explain, refutation, allowed)
        return replace(result, message=message, seconds=result.seconds + seconds)
    return result


def _filed(result: Result, filing: Filing | None, shelf: Shelf | None, span: Span) -> Result:
    """The result, once the shelf agrees with it. Workers get killed, so they never write."""
    if shelf is None:
        return replace(result, _unsaved=filing.content) if filing else result
    if filing is None:
        return result
    try:
        return replace(result, path=shelf.save(result.name, filing))
    except InTheWay as error:
        fix = "Move that file, or choose another folder with --certificates."
        return faulty(result.name, SourceError(f"this is {result.status}, but {error}", span, fix))
    except OSError as error:
        path = shelf.path(result.name, filing.suffix)
        cause = error.strerror or error
        message = f"this is {result.status}, but {path} cannot be written: {cause}"
        fix = "Make room, or choose another folder with --certificates."
        return faulty(result.name, SourceError(message, span, fix))
