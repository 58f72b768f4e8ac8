"""Induction on integers, for goals about recursive definitions that no table can settle."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from cgtproof.kernel.build import ONE, falls, implies, minus, plus, product
from cgtproof.kernel.certificate import Hypothesis, Instance
from cgtproof.kernel.polynomials import polynomial
from cgtproof.kernel.terms import GAME, Term, fits, literal, substitute, subterms
from cgtproof.prover.context import Context


class IntegerInduction:
    """The measure is that of the goal's first recursive call, and so falls as the call unfolds."""

    def __init__(self, context: Context, goal: Term) -> None:
        self._context, self._goal = context, goal
        calls = [t for t in subterms(context.simplify(goal)) if t.op == "call"]
        self.calls = [use for use in calls if use.free and use.free <= goal.free]
        self.calls.sort(key=lambda use: use.sort is GAME)
        self._measure: tuple[Term, ...] = ()
        for use in self.calls[:1]:
            definition = context.definitions.of(use)
            self._measure = tuple(definition.at(m, use) for m in definition.measure)

    def measure_for(self, instances: Iterable[Instance]) -> tuple[Term, ...]:
        return self._measure if any(isinstance(i, Hypothesis) for i in instances) else ()

    def hypotheses(self, term: Term) -> Iterator[tuple[Hypothesis, Term]]:
        """The instances of the goal that speak of a call in `term`, each with its claim."""
        for use in [t for t in subterms(term) if t.op == "call"]:
            for pattern in [p for p in self.calls if p.name == use.name and p is not use]:
                if values := self._match(pattern, use):
                    smaller = [substitute(m, values) for m in self._measure]
                    claim = implies(falls(self._measure, smaller), substitute(self._goal, values))
                    yield Hypothesis(tuple(sorted(values.items()))), claim

    def _match(self, pattern: Term, use: Term) -> dict[Term, Term] | None:
        """Values that turn one call into the other, found by solving for a variable at a time."""
        simplify = self._context.simplify
        values: dict[Term, Term] = {}
        for written, wanted in sorted(
            zip(pattern.args, use.args, strict=True), key=lambda p: len(p[0].free)
        ):
            p = polynomial(written) if written.sort is not GAME else {ONE: 0}
            x = next((m for m in p if m.op == "variable" and m not in values), None)
            if x is not None and p[x] in (1, -1, 2, -2):
                gap = minus(wanted, substitute(written, values))
                value = simplify(plus(x, product(literal(Fraction(1) / p[x]), gap)))
                if not fits(value, x.sort):
                    return None
                values[x] = value
        changed = {x: value for x, value in values.items() if x is not value}
        return changed if simplify(substitute(pattern, values)) is use else None
