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
from cgtproof.prover.closed_forms import find_closed_forms
from cgtproof.prover.deciding import Decision
from cgtproof.prover.defined import show_defined
from cgtproof.prover.errors import Stuck, Undecided
from cgtproof.prover.generalising import by_generalising
from cgtproof.prover.lemmas import steps_of
from cgtproof.prover.measures import with_measures
from cgtproof.prover.scope import where_it_holds
from cgtproof.prover.workshop import Workshop, as_literal


class Proof(NamedTuple):
    """A certificate that the kernel has yet to accept."""

    certificate: Certificate
    # For a refutation: the values at which the claim does hold, where that could be proved.
    note: str = ""


def prove(theorem: Theorem, timeout: float) -> Proof:
    """Raises `Undecided` or `IllDefined` if there is no certificate to offer."""
    statement = theorem.statement
    with _within(timeout):
        shop = Workshop(with_measures(theorem.definitions))
        defined = show_defined(shop, statement)
        find_closed_forms(shop, statement)
        lemma, point = (
            by_generalising(shop, statement) or Decision(shop, statement, theorem.by_play).reach()
        )
        certificate = Certificate(
            name=theorem.name,
            verdict="proved" if point is None else "refuted",
            statement=statement,
            steps=steps_of(filter(None, [*defined, lemma])),
            title=theorem.title,
            definitions=tuple(shop.definitions),
            counterexample=tuple(map(as_literal, (point or {}).values())),
        )
        return Proof(certificate, where_it_holds(shop, statement, point or {}, defined))


def check_defined(definitions: Sequence[Definition], term: Term | None, timeout: float) -> None:
    """Raise `IllDefined` unless the definitions, and the term if given, are well-defined."""
    with _within(timeout):
        show_defined(Workshop(with_measures(definitions)), term or TRUE)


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
