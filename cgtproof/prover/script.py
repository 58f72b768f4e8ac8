"""The steps of a certificate, gathered from several searches."""

from cgtproof.kernel.certificate import Deduction, Step


class Script:
    def __init__(self) -> None:
        self.steps: list[Step] = []

    @property
    def rows(self) -> int:
        return sum(len(step.rows) for step in self.steps if not isinstance(step, Deduction))

    def add(self, steps: list[Step]) -> int:
        """Append steps, and give the number of the last."""
        self.steps += steps
        return len(self.steps) - 1
