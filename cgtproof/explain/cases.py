"""A strategy as a proof presents it: cases, each with Right's moves and Left's answers.

A case is known by the number of its row in the certificate. Its terms are ready to print.
"""

from typing import NamedTuple

from cgtproof.kernel.build import TRUE, ZERO
from cgtproof.kernel.terms import Term


class Reference(NamedTuple):
    """A case, with values for those of its variables that change."""

    row: int
    values: tuple[tuple[Term, Term], ...] = ()


class Ply(NamedTuple):
    """A move from `summand` to `option`, which leaves the position `after`."""

    summand: Term
    option: Term
    after: Term
    # The cases by which parts of the option give way to their values in `after`.
    replaced: tuple[Reference, ...] = ()


class CaseLine(NamedTuple):
    """Where `condition` holds: some play, which ends in a sum of cases and a `spare` number."""

    ends_in: tuple[Reference, ...]
    spare: Term = ZERO
    right: Ply | None = None
    left: Ply | None = None
    # Not a move: a call is replaced by what its definition says.
    unfolding: Ply | None = None
    condition: Term = TRUE
    # The condition, where it is shorter for not saying that Right's move exists.
    stated: Term | None = None
    # What the cases ask of the values at which they are used, which z3 showed to hold.
    since: Term = TRUE
    # Whether Right has no move in what is left.
    is_final: bool = False


class ProofCase(NamedTuple):
    """Wherever `guard` holds, Left wins `game` moving `first`, or else second."""

    game: Term
    first: bool
    lines: tuple[CaseLine, ...]
    guard: Term = TRUE
    # The cases by which summands give way to their values before play starts.
    replaced: tuple[Reference, ...] = ()
