"""`guess`: from a family to a formula, which counts as proved only once `prove` says so."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cgtproof.api.check import OnWait, prove
from cgtproof.api.evaluation import Calculation, located
from cgtproof.api.ranges import RangeError, read_starts
from cgtproof.engine import OutOfTime, deadline, forget
from cgtproof.explain import conjectures
from cgtproof.explain.statement import equations
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.terms import INT, variable
from cgtproof.language import Expression, SourceError, read_expression
from cgtproof.prover import IllDefined, Undecided
from cgtproof.prover.conjecture.observations import Coordinates, Observations
from cgtproof.prover.conjecture.search import MOST_VARIABLES, conjecture
from cgtproof.prover.context import Context
from cgtproof.results.failures import describe, out_of_time
from cgtproof.results.guesses import Guess
from cgtproof.results.results import Result, faulty
from cgtproof.runtime.executors import executor_for
from cgtproof.runtime.options import GRACE, MEMORY, TIMEOUT, Limits, valid_limits
from cgtproof.runtime.scheduler import Calls, run_all
from cgtproof.stack import with_deep_stack
from cgtproof.store.discovery import AnyPath, as_paths

_NAME = "guess"


class _Found(NamedTuple):
    written: conjectures.Written | None
    evidence: str  # how far the conjecture was tried; or the values, if there is none
    seconds: float


def guess(
    expression: str,
    *variables: str,
    imports: AnyPath | Iterable[AnyPath] = (),
    definitions: str = "",
    timeout: float | None = TIMEOUT,
    memory: float = MEMORY,
    executor: Executor | None = None,
    on_wait: OnWait | None = None,
) -> Guess:
    """Find a formula for a game, a number, an outcome or a claim, and try to prove it.

    A variable is `"n"`, which ranges over the natural numbers, or `"n=3.."`. `timeout` is for the
    calculations and the proofs together. The rest is as for `prove`.
    """
    if not all(isinstance(each, str) for each in (expression, *variables)):
        raise TypeError("guess takes strings, as in guess('n·↑ > *', 'n')")
    limits, paths = valid_limits(timeout, memory, GRACE), as_paths(imports)
    starts = read_starts(variables)
    if not 1 <= len(starts) <= MOST_VARIABLES:
        raise RangeError(f"a guess needs from 1 to {MOST_VARIABLES} variables, such as `n`")
    decide = partial(
        prove,
        imports=paths,
        definitions=definitions,
        memory=memory,
        executor=executor,
        on_wait=on_wait,
    )
    try:
        read = _read(expression, starts, paths, definitions)
        search = partial(_in_worker, executor, on_wait, partial(_search, expression, read, starts))
        return _until_settled(expression, search, decide, limits)
    except SourceError as error:
        return _as_guess(faulty(_NAME, error))


def _read(
    text: str, starts: Mapping[str, int], imports: Sequence[Path], definitions: str
) -> Expression:
    sorts = dict.fromkeys(starts, INT)
    read = with_deep_stack(lambda: read_expression(text, imports, sorts, definitions=definitions))
    for name in starts.keys() - {x.name for x in read.term.free}:
        message = f"this does not depend on `{name}`"
        raise SourceError(message, read.spans[read.term], "Name only the variables that it has.")
    return read


def _until_settled(
    expression: str,
    search: Callable[[Sequence[Coordinates], Limits], _Found],
    decide: Callable[..., Result],
    limits: Limits,
) -> Guess:
    """Each conjecture that is refuted gives the next search a point that it must reach."""
    failures: list[Coordinates] = []
    refuted: list[str] = []
    seconds = 0.0
    while True:
        # Half of the time that is left is kept for the proof.
        found = search(failures, limits._replace(timeout=max(0.1, (limits.timeout - seconds) / 2)))
        seconds += found.seconds
        if found.written is None:
            message = "\n".join([*refuted, found.evidence])
            result = Result(
                _NAME, "unknown", "<expression>", 1, 1, message=message, seconds=seconds
            )
            return replace(_as_guess(result), statement=expression)
        claim, formula, where = found.written
        result = decide(claim, timeout=max(0.1, limits.timeout - seconds))
        seconds += result.seconds
        if result.status != "refuted":
            break
        failures.append(tuple(map(int, result.counterexample.values())))
        place = equations(result.counterexample)
        refuted.append(f"The guess `{claim}` fails at {place}.")
    if result.status == "error":
        return _as_guess(result)
    if result.status == "unknown":
        lines = [f"This is a conjecture. {found.evidence}", f"No proof was found: {result.message}"]
        result = replace(result, message="\n".join(lines))
    settled = _as_guess(replace(result, seconds=seconds, statement=claim))
    return replace(settled, claim=claim, formula=formula, where=where)


def _as_guess(result: Result) -> Guess:
    given = {each.name: getattr(result, each.name) for each in fields(result)}
    return replace(Guess(**given), name=_NAME)


def _in_worker(
    executor: Executor | None,
    on_wait: OnWait | None,
    search: Callable[[Sequence[Coordinates], float], _Found],
    failures: Sequence[Coordinates],
    limits: Limits,
) -> _Found:
    def job() -> Calls[_Found]:
        try:
            found: _Found = yield partial(search, failures, limits.timeout)
        except SourceError:
            raise
        except Exception as error:
            return _Found(None, f"No values were calculated: {describe(error)}", limits.timeout)
        return found

    def waiting(_: int) -> None:
        if on_wait:
            on_wait(1, 1, _NAME)

    with ExitStack() as stack:
        (found,) = run_all([job()], executor_for(stack, executor, 1, limits), 1, waiting)
    return found


def _search(
    text: str,
    expression: Expression,
    starts: Mapping[str, int],
    failures: Sequence[Coordinates],
    timeout: float,
) -> _Found:
    forget()
    began, corner = time.thread_time(), {variable(name, INT): n for name, n in starts.items()}
    seen = Observations(Context(expression.definitions), expression.term, corner)
    found = None
    try:
        with deadline(timeout):
            calculation = Calculation(expression, timeout)
            found = conjecture(seen, failures)
            if seen.undefined and not seen.values:
                calculation.value(seen.point(seen.undefined[0]))  # which says why
    except (IllDefined, Rejected) as error:
        raise located(error, expression) from None
    except (OutOfTime, Undecided) as error:
        if not seen.values:
            return _Found(None, str(error) or out_of_time(2 * timeout), timeout)
    if found is None:
        return _Found(None, conjectures.no_pattern(seen), time.thread_time() - began)
    written = conjectures.written(text, found, corner)
    return _Found(written, conjectures.evidence(seen), time.thread_time() - began)
