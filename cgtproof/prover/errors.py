"""The ways in which a search can end without a proof."""

from cgtproof.engine import Point
from cgtproof.kernel.terms import Term


class Undecided(Exception):
    """Neither a proof nor a refutation was found. The message says how far the search got."""


class IllDefined(Exception):
    """A term has no meaning where it stands, or a recursion is not shown to end."""

    def __init__(self, term: Term, message: str) -> None:
        super().__init__(term, message)
        self.term, self.message = term, message

    def __str__(self) -> str:
        return self.message


class Stuck(Exception):
    """One method has failed, for the reason given. Another may succeed."""


class Falsified(Exception):
    """The solver led to a point at which something that was to be proved is false."""

    def __init__(self, point: Point) -> None:
        super().__init__(point)
        self.point = point


class OutOfReach(Stuck):
    """Other methods are unlikely to fare better, so they get only a short try."""
