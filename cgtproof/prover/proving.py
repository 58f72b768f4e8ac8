"""From a theorem to a certificate for it, or for its negation."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, cast

from cgtproof.engine import OutOfTime, deadline, forget
from cgtproof.kernel.build import TRUE
from cgtproof.kernel.certificate import Certificate
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.terms import Term
from cgtproof.language import Theorem
from cgtproof.prover.context import as_literal
from cgtproof.prover.decision import SearchConfig
from cgtproof.prover.errors import Stuck, Undecided
from cgtproof.prover.exact_condition import where_it_holds
from cgtproof.prover.lemmas import Lemma, steps_of
from cgtproof.prover.schedule import SCHEDULE, ScheduleRow
from cgtproof.prover.termination import with_measures
from cgtproof.prover.theorems import settle
from cgtproof.prover.tuning import DEFAULT_TUNING, Tuning
from cgtproof.prover.well_defined import show_defined


class Proof(NamedTuple):
    """A certificate that the kernel has yet to accept."""

    certificate: Certificate
    method: str  # the name of the schedule's row that won
    # For a refutation: the values at which the claim does hold, where that could be proved.
    note: str = ""


def prove(
    theorem: Theorem,
    timeout: float,
    tuning: Tuning = DEFAULT_TUNING,
    schedule: Sequence[ScheduleRow] = SCHEDULE,
) -> Proof:
    """Raises `Undecided` or `IllDefined` if there is no certificate to offer."""
    forget()
    gc.collect(0)  # the last search's z3 context is large, and is held only by cycles
    config = SearchConfig(tuple(schedule), tuning)
    with _within(timeout):
        lemma, point, method, definitions, defined = settle(theorem, config)
        certificate = Certificate(
            name=theorem.name,
            verdict="proved" if point is None else "refuted",
            statement=theorem.statement,
            steps=steps_of([*defined, cast(Lemma, lemma)]),
            title=theorem.title,
            definitions=definitions,
            counterexample=tuple(map(as_literal, (point or {}).values())),
        )
        if not point:
            return Proof(certificate, method)
        note = where_it_holds(config.context(definitions), theorem.statement, point, defined)
        return Proof(certificate, method, note)


def check_defined(definitions: Sequence[Definition], term: Term | None, timeout: float) -> None:
    """Raise `IllDefined` unless the definitions, and the term if given, are well-defined."""
    with _within(timeout):
        context = SearchConfig().context(with_measures(definitions, DEFAULT_TUNING))
        show_defined(context, term or TRUE)


@contextmanager
def _within(timeout: float) -> Iterator[None]:
    try:
        with deadline(timeout):
            yield
    except OutOfTime:
        raise Undecided("time ran out") from None
    except RecursionError:
        raise Undecided("the search ran too deep") from None
    except (Stuck, Rejected) as failure:
        raise Undecided(str(failure)) from None
