"""Finds, for each recursion, integers that fall at every call."""

from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, islice, permutations, product

from msgspec.structs import replace

from cgtproof.kernel import build
from cgtproof.kernel.build import ONE, ZERO, and_, falls, implies, minus, or_, plus, same
from cgtproof.kernel.definitions import Definition, Definitions
from cgtproof.kernel.obligations import Obligation, recursive_calls
from cgtproof.kernel.polynomials import polynomial
from cgtproof.kernel.smt import is_arithmetic
from cgtproof.kernel.terms import GAME, INT, Term, literal, make, subterms
from cgtproof.language import show
from cgtproof.language.print.arithmetic import written
from cgtproof.language.traversal import definitions_reached
from cgtproof.prover.context import Context
from cgtproof.prover.errors import IllDefined
from cgtproof.prover.tuning import Tuning

_Call = tuple[Definition, Obligation]
_Choice = dict[str, Term]


def with_measures(definitions: Sequence[Definition], tuning: Tuning) -> tuple[Definition, ...]:
    _check_preconditions(definitions)
    context = Context(definitions, tuning)
    measures: dict[str, tuple[Term, ...]] = {}
    reaches = context.definitions.reaches
    for first in definitions:
        if first.name not in measures and reaches(first.name, first.name):
            reached = [d for d in definitions if reaches(first.name, d.name)]
            group = [d for d in reached if reaches(d.name, first.name)]
            if any(d.measure for d in group):
                measures |= _stated(context, group)
                continue
            choices = _Group(context, group).choices()
            measures |= {d.name: tuple(choice[d.name] for choice in choices) for d in group}
    return tuple(replace(d, measure=measures.get(d.name, ())) for d in definitions)


def _check_preconditions(definitions: Sequence[Definition]) -> None:
    """The kernel would refuse these too, but could not say where."""
    for d in definitions:
        if d.requires and d in definitions_reached(definitions, d.requires):
            raise IllDefined(d.head, f"what {show(d.head)} requires cannot use it in turn")


def _stated(context: Context, group: list[Definition]) -> dict[str, tuple[Term, ...]]:
    """The measures after `decreasing`, which must fall. Short ones are filled out with 0."""
    length = max(len(d.measure) for d in group)
    measures = {d.name: (*d.measure, *[ZERO] * length)[:length] for d in group}
    measured = Definitions(
        replace(d, measure=measures.get(d.name, ())) for d in context.definitions
    )
    for d in group:
        if not d.measure:
            message = "needs `decreasing`, since a definition that it calls in a cycle has it"
            raise IllDefined(d.head, f"{show(d.head)} {message}")
        if any(map(measured.recurses, d.measure)):
            raise IllDefined(d.head, "what follows `decreasing` cannot use a recursive definition")
        for call in recursive_calls(measured, measured.of(d.head)):
            if not context.smt.is_valid(call.claim):
                raise IllDefined(
                    d.head,
                    f"{show(d.head)} is not shown to terminate: what follows `decreasing` is not"
                    f" shown to fall, and to stay at least 0, at the call {show(call.term)}",
                )
    return measures


class _Group:
    """Definitions that call each other."""

    def __init__(self, context: Context, group: list[Definition]) -> None:
        self._context, self._group = context, group

    def choices(self) -> list[_Choice]:
        """Each choice falls at some calls, and stays put at those left for later choices."""
        calls = [(d, c) for d in self._group for c in recursive_calls(self._context.definitions, d)]
        calls = [(d, c) for d, c in calls if not self._context.smt.is_valid(c.claim)]
        chosen = []
        while calls:
            for choice in self._candidates(calls):
                if self._shown(calls, choice, weakly=True):
                    rest = [call for call in calls if not self._shown([call], choice, weakly=False)]
                    if len(rest) < len(calls):
                        break
            else:
                caller, call = calls[0]
                raise IllDefined(
                    caller.head,
                    f"{show(caller.head)} is not shown to terminate: no integer quantity was found"
                    f" that falls, and stays at least 0, at the call {show(call.term)}",
                )
            chosen.append(choice)
            calls = rest
        return chosen

    def _shown(self, calls: list[_Call], choice: _Choice, weakly: bool) -> bool:
        claims = []
        for caller, (use, hypotheses, _) in calls:
            old = choice[caller.name]
            new = self._context.definitions.of(use).at(choice[use.name], use)
            need = or_(falls([old], [new]), same(old, new)) if weakly else falls([old], [new])
            claims.append(implies(and_(*hypotheses), need))
        return self._context.smt.is_valid(and_(*claims))

    def _candidates(self, calls: list[_Call]) -> Iterator[_Choice]:
        names = [d.name for d in self._group]
        graph = {name: [c.term.name for d, c in calls if d.name == name] for name in names}
        try:
            order = list(TopologicalSorter(graph).static_order())
            yield {name: literal(order.index(name)) for name in names}
        except CycleError:
            pass
        lists = [list(dict.fromkeys(self._quantities(d, calls))) for d in self._group]
        # Definitions that call each other usually have like parameters, so like choices go first.
        alike = zip(*lists, strict=False)
        for quantities in [
            *alike,
            *islice(product(*[q[:8] for q in lists]), self._context.tuning.max_measures),
        ]:
            yield dict(zip(names, quantities, strict=True))

    def _quantities(self, definition: Definition, calls: list[_Call]) -> Iterator[Term]:
        numbers = [x for x in definition.head.args if x.sort is not GAME]
        wholes = [x if x.sort is INT else make("div", x, ONE) for x in numbers]
        wholes += [make("formal_birthday", x) for x in definition.head.args if x.sort is GAME]
        yield from wholes
        if len(wholes) > 1:
            yield written(dict.fromkeys(wholes, 1))
        conditions = [h for d, c in calls if d is definition for h in c.hypotheses]
        for atom in subterms(
            self._context.simplify(and_(*conditions)), *map(self._context.simplify, conditions)
        ):
            if is_arithmetic(atom) and atom.free <= definition.head.free:
                gap = written(polynomial(atom.args[0]))
                if not self._context.definitions.recurses(gap):
                    # Numbers may fall by less than 1, so they are scaled up before rounding.
                    if gap.sort is not INT:
                        gap = make("div", build.product(literal(1 << 16), gap), ONE)
                    yield from (gap, make("neg", gap), make("abs", gap))
        yield from (make("abs", x) for x in wholes)
        yield from (plus(x, y) for x, y in combinations(wholes, 2))
        for x, y in permutations(wholes, 2):
            yield from (minus(x, y), plus(plus(x, x), y), make("max", x, y))
            yield plus(make("abs", x), make("abs", y))
        yield ZERO
