"""The periodicity of heaps that split, by the argument of Guy and Smith.

In f(n + p) − f(n), with n large, a move leaves a part that is long enough to be periodic already.
The same move in the other heap, with that part longer or shorter by p, restores the balance.
A periodic formula for f(n) follows by induction.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import inf, lcm

from cgtproof.kernel.build import ZERO, and_, difference, equal, implies, le, minus, plus
from cgtproof.kernel.certificate import (
    Deduction,
    Entry,
    Hypothesis,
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
        for use, period, formula in dict.fromkeys(_periods(context, claim, statement.claim.free)):
            heaps, values = _Heaps(context, use, period, formula), ((_N, use.args[0]),)
            while context.smt.is_valid(implies(substitute(heaps.claim(), dict(values)), claim)):
                if heaps.is_confirmed():
                    lemma = Lemma(Deduction(statement.claim, (Use(0, values),)), [heaps.lemma()])
                    yield Finding(closed(goal.claim, statement, lemma))


def _splits(definition: Definition) -> bool:
    runs = [term for term in subterms(definition.body) if term.op == "each"]
    is_heap = [x.sort for x in definition.head.args] == [INT] and definition.head.sort is GAME
    return is_heap and any(term.op == "sum" for term in subterms(*runs))


def _periods(
    context: Context, claim: Term, free: frozenset[Term]
) -> Iterator[tuple[Term, int, Term | None]]:
    """Each f(n) that is compared with f(n + p), or with a formula of period p; p; the formula."""
    for sides in [term.args for term in subterms(claim) if term.op == "<=" and term.free <= free]:
        for g, h in (sides, sides[::-1]):
            if g.op != "call" or not g.free or not _splits(context.definitions.of(g)):
                continue
            if h.op == "call" and h.name == g.name:
                gap = add(h.args[0], g.args[0], -1)
                if gap.op == "literal" and gap.value > 0:
                    yield g, int(gap.value), None
            elif g.args[0].op == "variable" and h.free <= g.free:
                formula = context.simplify(substitute(h, {g.args[0]: _N}))
                period = lcm(*[int(t.args[1].value) for t in subterms(h) if t.op == "div"])
                if context.simplify(_earlier(formula, period)) is formula:
                    yield g, period, formula


def _earlier(term: Term, period: int) -> Term:
    return substitute(term, {_N: minus(_N, literal(period))})


def _win(sides: Callable[[Term], tuple[Term, Term]], n: int, sign: int) -> Win:
    return Win(difference(*sides(literal(n))[::sign]), False, True)


class _Heaps:
    def __init__(self, context: Context, use: Term, period: int, formula: Term | None) -> None:
        self._context, self._use, self._period, self._formula = context, use, period, formula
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

    def _sides(self, n: Term) -> tuple[Term, Term]:
        """Of the equation that is claimed."""
        heap, longer = self._pair(n)
        formula = self._formula and self._context.simplify(substitute(self._formula, {_N: n}))
        return heap, formula or longer

    def claim(self) -> Term:
        return implies(le(literal(self._start), _N), equal(*self._sides(_N)))

    def is_confirmed(self) -> bool:
        """Whether the heaps that are not yet large are periodic. If not, the start moves on."""
        if self._large + self._period > self._context.tuning.max_heap:
            raise Stuck("")
        for n in reversed(range(self._start, self._large)):
            equations = equal(*self._pair(literal(n))), equal(*self._sides(literal(n)))
            if not all(map(self._context.value, equations)):
                self._start = n + 1
                return False
        return True

    def lemma(self) -> Lemma:
        context, sizes = self._context, range(self._start, self._large)
        cases = range(self._start, self._large + self._period * bool(self._formula))
        periodic = {(n, sign): _win(self._pair, n, sign) for n, sign in product(sizes, (1, -1))}
        claimed = {(n, sign): _win(self._sides, n, sign) for n, sign in product(cases, (1, -1))}
        wins = dict.fromkeys([*periodic.values(), *claimed.values()])
        if not all(context.finite.find(win, inf) for win in wins):
            raise Stuck("")
        strategies, numbers = context.finite.steps(wins)
        self._base = {key: numbers[win] for key, win in periodic.items()}
        played = [row for strategy in strategies for row in strategy.rows]
        self._general = {1: len(played), -1: len(played) + 1}
        rows = self._rows(len(played))
        landings = Landings(context.theory, [*played, *rows], settled=len(played))
        if not all(context.smt.is_valid(landings.row_is_won(row)) for row in rows):
            raise Stuck("")
        instances: list[Instance] = []
        for sign, row in self._general.items():
            instances += self._step(sign, row)
            instances += [
                Played(le(*self._sides(literal(n))[::-sign]), numbers[claimed[n, sign]])
                for n in cases
            ]
        equation = equal(*self._sides(_N))
        instances += [Rule("congruence", (equation, _N, _N, literal(n))) for n in cases]
        deduction = Deduction(
            self.claim(), (*dict.fromkeys(instances),), (_N,) * bool(self._formula)
        )
        return Lemma(deduction, games=[*strategies, Table(rows)])

    def _step(self, sign: int, row: int) -> list[Instance]:
        """One half of the equation, for large n."""
        periodic, claimed = le(*self._pair(_N)[::-sign]), le(*self._sides(_N)[::-sign])
        if not self._formula:
            return [Entry(periodic, (Part(row),))]
        back = ((_N, minus(_N, literal(self._period))),)
        reverse = _earlier(le(*self._pair(_N)[::sign]), self._period)
        return [
            Entry(reverse, (Part(self._general[-sign], back),)),
            Hypothesis(back),
            Rule("group", (claimed, reverse, _earlier(claimed, self._period))),
        ]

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
