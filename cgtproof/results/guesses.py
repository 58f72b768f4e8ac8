"""How a search for a formula ended."""

from dataclasses import dataclass

from cgtproof.results.results import Result


@dataclass(frozen=True)
class Guess(Result):
    """`proved`; or `unknown`, with a `claim` that is a conjecture, or with none; or an `error`."""

    claim: str | None = None  # to paste into a theorem file
    formula: str | None = None
    where: str | None = None  # the condition under which the expression is the formula

    def as_json(self) -> dict[str, object]:
        found = {"claim": self.claim, "formula": self.formula, "where": self.where}
        return super().as_json() | found
