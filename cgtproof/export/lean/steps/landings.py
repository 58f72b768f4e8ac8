"""The facts by which a move from a row lands in other rows, and leaves the position lighter."""

from collections.abc import Generator, Iterator, Mapping, Sequence

from cgtproof.export.lean.facts.reasoning import Reasoner
from cgtproof.export.lean.facts.rules import branches, congruence, unfold
from cgtproof.export.lean.facts.strategies import won
from cgtproof.export.lean.facts.sums import born, lighter
from cgtproof.export.lean.steps.induction import Assume
from cgtproof.export.lean.steps.rows import RowFacts
from cgtproof.export.lean.steps.weights import Weight, Weights, counter, counters, total, with_calls
from cgtproof.export.lean.text.module import Fact
from cgtproof.export.lean.text.terms import erased, is_call
from cgtproof.kernel.build import ZERO, implies, le, lt, not_, same
from cgtproof.kernel.certificate import Part, Reply, Row, Values
from cgtproof.kernel.positions import Move, flatten
from cgtproof.kernel.terms import GAME, NUMBER, Term, make, substitute, variable

_GAME, _NUMBER = variable("summand", GAME), variable("number", NUMBER)


class LandingFacts:
    """For the moves of the row with this number."""

    def __init__(
        self, reasoner: Reasoner, rows: RowFacts, weights: Weights, number: int, assume: Assume
    ) -> None:
        self._reasoner, self._module = reasoner, reasoner.module
        self._rows, self._weights, self._assume = rows, weights, assume
        self._own, self._lifted = weights.of[number], reasoner.module.lifted

    def after(
        self, position: Weight, first: bool, reply: Reply, names: Mapping[Term, Term]
    ) -> Iterator[Fact]:
        """Left wins the position by this reply. `names` are ours for the move's variables."""

        def renamed(values: Values) -> dict[Term, Term]:
            return {x: substitute(value, names) for x, value in values}

        if base := {names.get(x, x): value for x, value in renamed(reply.at).items()}:
            for term in (won(position.position, first), *self._weights.measure(position)):
                yield congruence(self._module, term, {x: (x, base[x]) for x in base})
            position = position.at(self._lifted, base)
        parts = [Part(p.row, tuple({**names, **renamed(p.values)}.items())) for p in reply.parts]
        yield from self._rows.landing(won(position.position, first), parts)
        for part in parts:
            if weight := self._weights.of.get(part.row):
                yield self._assume(part.row, dict(part.values))
                yield from self._measure_facts(weight.at(self._lifted, dict(part.values)), position)

    def after_unfolding(self, row: Row, move: Move, replies: Sequence[Reply]) -> Iterator[Fact]:
        """A call gives way to one branch of its body, and Left wins that."""
        module, theory, lifted = self._module, self._module.theory, self._lifted
        atoms, use = flatten(theory, row.game).atoms, lifted(move.summand)
        calls = total((_GAME if atom is move.summand else atom, k) for atom, k in with_calls(atoms))
        fewer = yield from self._count_falls(dict(atoms), move.summand)
        template = self._own._replace(calls=lifted(calls), unfoldings=fewer)
        for body, fact in branches(self._reasoner, use):
            position = template.at(lifted, {_GAME: body})
            if flatten(theory, erased(position.position)) == move.after:
                yield fact
                for term in (won(template.position, row.first), born(template.calls)):
                    yield congruence(module, term, {_GAME: (use, body)})
                for reply in replies:
                    yield from self.after(position, row.first, reply, {})

    def _count_falls(self, atoms: dict[Term, Term], use: Term) -> Generator[Fact, None, Term]:
        """Gives the count of unfoldings that is left after this call's, and that it is less."""
        module, lifted = self._module, self._lifted
        copies, before = lifted(atoms.pop(use)), lifted(counter(use))
        rest, (after,) = lifted(counters(atoms.items())), before.args[0].args

        def count(game: Term) -> Term:
            return make("sum", make("times", copies, game), rest)

        falls = implies(not_(same(copies, ZERO)), lt(born(count(after)), born(count(before))))
        yield Fact(falls, module.apply("Table.unfolds", copies, after, rest))
        yield lighter(self._reasoner, count(before), self._own.unfoldings)
        if not is_call(after):
            return count(after)
        yield (unfolded := unfold(module, after))
        yield congruence(module, born(count(_GAME)), {_GAME: (after, unfolded.claim.args[1])})
        return count(unfolded.claim.args[1])

    def _measure_facts(self, part: Weight, position: Weight) -> Iterator[Fact]:
        for day in self._weights.measure(self._own):
            yield Fact(le(ZERO, day), self._module.apply("formalBirthday_nonneg", *day.args))
        *sums, _ = zip(*map(self._weights.measure, (part, position)), strict=True)
        yield from (lighter(self._reasoner, *light.args, *heavy.args) for light, heavy in sums)
        numbers = part.number.args[0], position.number.args[0]
        yield congruence(self._module, born(make("num", _NUMBER)), {_NUMBER: numbers})
