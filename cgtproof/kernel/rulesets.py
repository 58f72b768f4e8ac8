"""All that strategies and the evaluator know of a ruleset. `boards` implements it for grids."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Protocol, TypeVar

from cgtproof.kernel.terms import Term

# A position. Only its ruleset looks inside it; other code may hash it and sort it.
P = TypeVar("P")


class Ruleset(Hashable, Protocol[P]):
    term: Term  # the leaf that stands for the ruleset

    def terminates(self) -> bool:
        """Whether the evidence that came with the rules shows that all play ends."""

    def game(self, position: P, /) -> Term:
        """The position as a term."""

    def options(self, position: P, player: int, /) -> Sequence[P]:
        """All the player's options, in the order by which certificates number them."""

    def parts(self, position: P, /) -> Iterable[P]:
        """Positions whose sum has this one's form."""

    def standard(self, position: P, /) -> tuple[P, int]:
        """A part's representative, of the same form (1), the negative (−1) or both (0)."""

    def size(self, position: P, /) -> int:
        """A guide for searches. Nothing that the kernel accepts depends on it."""
