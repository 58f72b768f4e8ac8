"""The periodicity of heaps that split, by the argument of Guy and Smith.

In f(n + p) − f(n), with n large, a move leaves a part that is long enough to be periodic already.
The same move in the other heap, with that part longer or shorter by p, restores the balance.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from cgtproof.kernel.build import ZERO, and_, difference, equal, implies, le, minus, plus
from cgtproof.kernel.certificate import (
    Deduction,
    Entry,
    Instance,
    Part,
    Played,
    Reply,
    Row,
    Rule,
    Table,
    Use,
)
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.polynomials import add
from cgtproof.kernel.positions import Move, Position
from cgtproof.kernel.tables import Landings, chosen, moves_of
from cgtproof.kernel.terms import GAME, INT, Term, literal, rebuild, substitute, subterms, variable
from cgtproof.prover.conjecture.fit import solved_for
from cgtproof.prover.context import Context, Finding
from cgtproof.prover.errors import Stuck
from cgtproof.prover.finite.strategies import Win
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.method import Goal, Method, Steps, closed
from cgtproof.prover.sampling import opened

_N = variable("n", INT)


class ByPeriodicity(Method):
    def applies(self, goal: Goal) -> bool:
        hints = goal.hints
        is_free = not (hints.by_play or hints.by_definition or hints.proof)
        return is_free and any(map(_splits, goal.theory.definitions))

    def start(self, context: Context, goal: Goal) -> Steps:
        statement = opened(goal.claim, finite_too=False)
        claim = context.simplify(statement.claim)
        for smaller, period in dict.fromkeys(_shifts(context, claim, statement.claim.free)):
            heaps, values = _Heaps(context, smaller, period), ((_N, smaller.args[0]),)
            while context.smt.is_valid(implies(substitute(heaps.claim(), dict(values)), claim)):
                if heaps.is_confirmed():
                    lemma = Lemma(Deduction(statement.claim, (Use(0, values),)), [heaps.lemma()])
                    yield Finding(closed(goal.claim, statement, lemma))


def _splits(definition: Definition) -> bool:
    runs = [term for term in subterms(definition.body) if term.op == "each"]
    is_heap = [x.sort for x in definition.head.args] == [INT] and definition.head.sort is GAME
    return is_heap and any(term.op == "sum" for term in subterms(*runs))


def _shifts(context: Context, claim: Term, free: frozenset[Term]) -> Iterator[tuple[Term, int]]:
    """Each f(n) that is compared with f(n + p), and p."""
    for sides in [term.args for term in subterms(claim) if term.op == "<=" and term.free <= free]:
        for g, h in (sides, sides[::-1]):
            if g.op == h.op == "call" and g.name == h.name and _splits(context.definitions.of(g)):
                gap = add(h.args[0], g.args[0], -1)
                if g.free and gap.op == "literal" and gap.value > 0:
                    yield g, int(gap.value)


class _Heaps:
    def __init__(self, context: Context, use: Term, period: int) -> None:
        self._context, self._use, self._period = context, use, period
        body = context.definitions.of(use).body
        self._most_taken = max(abs(int(term.value)) for term in subterms(body)) + 1
        self._start = 0  # of the period, as far as is known
        # The rows for f(n) − f(n + p) and its negative: by sign, and for each small n.
        self._general: dict[int, int] = {}
        self._base: dict[tuple[int, int], int] = {}

    @property
    def _large(self) -> int:
        """From here on, the argument applies."""
        return 2 * self._start + self._period + self._most_taken

    def _pair(self, n: Term) -> tuple[Term, Term]:
        sizes = n, self._context.simplify(plus(n, literal(self._period)))
        return rebuild(self._use, sizes[:1]), rebuild(self._use, sizes[1:])

    def claim(self) -> Term:
        return implies(le(literal(self._start), _N), equal(*self._pair(_N)))

    def is_confirmed(self) -> bool:
        """Whether the heaps that are not yet large are periodic. If not, the start moves on."""
        if self._large + self._period > self._context.tuning.max_heap:
            raise Stuck("")
        for n in reversed(range(self._start, self._large)):
            if not self._context.value(equal(*self._pair(literal(n)))):
                self._start = n + 1
                return False
        return True

    def lemma(self) -> Lemma:
        context, sizes = self._context, range(self._start, self._large)
        wins = {
            (n, sign): Win(difference(*self._pair(literal(n))[::sign]), False, True)
            for n, sign in product(sizes, (1, -1))
        }
        if not all(context.finite.find(win, float("inf")) for win in wins.values()):
            raise Stuck("")
        strategies, numbers = context.finite.steps(wins.values())
        self._base = {key: numbers[win] for key, win in wins.items()}
        played = [row for strategy in strategies for row in strategy.rows]
        self._general = {1: len(played), -1: len(played) + 1}
        rows = self._rows(len(played))
        landings = Landings(context.theory, [*played, *rows], settled=len(played))
        if not all(context.smt.is_valid(landings.row_is_won(row)) for row in rows):
            raise Stuck("")
        instances: list[Instance] = []
        for sign, row in self._general.items():
            instances.append(Entry(le(*self._pair(_N)[::-sign]), (Part(row),)))
            instances += [
                Played(le(*self._pair(literal(n))[::-sign]), self._base[n, sign]) for n in sizes
            ]
        instances += [
            Rule("congruence", (equal(*self._pair(_N)), _N, _N, literal(n))) for n in sizes
        ]
        return Lemma(Deduction(self.claim(), tuple(instances)), games=[*strategies, Table(rows)])

    def _rows(self, first_number: int) -> tuple[Row, ...]:
        """The two differences, then the position after each move of Right's in them."""
        theory, is_large = self._context.theory, le(literal(self._large), _N)
        differences, answers = [], list[Row]()
        for sign in self._general:
            game, replies = difference(*self._pair(_N)[::sign]), []
            for index, move in enumerate(moves_of(theory, Row(is_large, game, False))):
                if move.kind == "atom":
                    replies.append(Reply(index, (Part(first_number + 2 + len(answers)),)))
                    blank = Row(and_(is_large, move.guard), move.after.term(), True)
                    answers.append(
                        Row(blank.guard, blank.game, True, tuple(self._answers(blank, move)))
                    )
            differences.append(Row(is_large, game, False, tuple(replies)))
        return (*differences, *answers)

    def _answers(self, row: Row, last: Move) -> Iterator[Reply]:
        theory, period = self._context.theory, literal(self._period)
        (other,) = set(self._pair(_N)) - {last.summand}
        choices = [(k, plus(k, period), minus(k, period)) for k in last.variables]
        for index, move in enumerate(moves_of(theory, row)):
            if (
                move.kind == "atom"
                and move.summand is other
                and len(move.variables) == len(choices)
            ):
                for choice in product(*choices):
                    after = chosen(theory, move, choice).after
                    for parts, at in self._landings(after, [*last.variables, _N]):
                        yield Reply(index, parts, choice, at)

    def _landings(
        self, position: Position, variables: Sequence[Term]
    ) -> Iterator[tuple[tuple[Part, ...], tuple[tuple[Term, Term], ...]]]:
        """The rows that a balanced position may be in, with the values at which it is."""
        if not position.atoms:
            yield (), ()
        for use, k in position.atoms:
            is_heap = (
                use.op == "call" and use.name == self._use.name and use.free and k.value in (1, -1)
            )
            if is_heap and dict(position.atoms).keys() == {*self._pair(n := use.args[0])}:
                yield (Part(self._general[int(k.value)], ((_N, n),)),), ()
                x = next(x for x in variables if x in n.free)
                for size in range(self._start, self._large):
                    value = solved_for(x, le(add(n, literal(size), -1), ZERO))
                    if value.sort is INT:
                        yield (Part(self._base[size, int(k.value)]),), ((x, value),)
