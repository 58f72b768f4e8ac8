"""From a theorem to a certificate for it, or for its negation."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from cgtproof.engine import OutOfTime, deadline
from cgtproof.kernel.build import TRUE
from cgtproof.kernel.certificate import Certificate
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.terms import Term
from cgtproof.language import Theorem
from cgtproof.prover.deciding import Decision
from cgtproof.prover.defined import show_defined
from cgtproof.prover.errors import Stuck, Undecided
from cgtproof.prover.measures import with_measures
from cgtproof.prover.script import Script
from cgtproof.prover.workshop import Workshop, as_literal


class Proof(NamedTuple):
    """A certificate that the kernel has yet to accept."""

    certificate: Certificate
    counterexample: dict[Term, Term]
    # For a refutation: the values at which the claim does hold, where that could be proved.
    note: str = ""


def prove(theorem: Theorem, timeout: float) -> Proof:
    """Raises `Undecided` or `IllDefined` if there is no certificate to offer."""
    with _within(timeout):
        shop, script = _prepare(theorem.definitions, theorem.statement)
        decision = Decision(shop, theorem.statement, script, theorem.by_play)
        point = decision.reach()
        values = {x: as_literal(point[x]) for x in decision.statement.domains} if point else {}
        certificate = Certificate(
            name=theorem.name,
            verdict="proved" if point is None else "refuted",
            statement=theorem.statement,
            steps=tuple(script.steps),
            title=theorem.title,
            definitions=tuple(shop.definitions),
            counterexample=tuple(values.values()),
        )
        return Proof(certificate, values)


def check_defined(definitions: Sequence[Definition], term: Term | None, timeout: float) -> None:
    """Raise `IllDefined` unless the definitions, and the term if given, are well-defined."""
    with _within(timeout):
        _prepare(definitions, term or TRUE)


def _prepare(definitions: Sequence[Definition], term: Term) -> tuple[Workshop, Script]:
    shop, script = Workshop(with_measures(definitions)), Script()
    show_defined(shop, term, script)
    return shop, script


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
