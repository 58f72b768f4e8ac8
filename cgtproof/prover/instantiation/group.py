"""Finds comparisons that add up to a contradiction, for the kernel's rule `group`."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement, islice

from cgtproof.engine import nus, spend
from cgtproof.kernel.build import ONE, ZERO, ZERO_GAME, difference, le, not_, num
from cgtproof.kernel.deduction import game_to_win
from cgtproof.kernel.polynomials import polynomial
from cgtproof.kernel.positions import Position, flatten
from cgtproof.kernel.smt import is_arithmetic
from cgtproof.kernel.terms import Term, make
from cgtproof.prover.context import Context
from cgtproof.prover.deduction.state import Won
from cgtproof.prover.finite.strategies import Win
from cgtproof.prover.instantiation.relevancy import CONFLICT, Candidate, RelevantTerms
from cgtproof.prover.instantiation.unfold import Unfolder


class GroupSearch:
    """Each comparison's difference is a vector of atoms, packed into one integer."""

    def __init__(self, context: Context, unfolder: Unfolder) -> None:
        self._context, self._tuning, self._unfolder = context, context.tuning, unfolder
        self._places: dict[tuple[Term, Term], int] = {}
        self._read: dict[Term, tuple[int, int, Position]] = {}

    def _vectors(self, comparison: Term) -> tuple[int, int, Position]:
        """The vector of its open atoms, that of its closed ones, and the position itself."""
        if comparison not in self._read:
            position = flatten(self._context.theory, difference(*reversed(comparison.args)))
            vectors = [0, 0]
            for atom, k in [item for item in position.atoms if item[0].op != "nim"]:
                for monomial, c in polynomial(k).items():
                    place = self._places.setdefault((atom, monomial), len(self._places))
                    vectors[not atom.free and monomial is ONE] += int(c) << (24 * place)
            self._read[comparison] = vectors[0], vectors[1], position
            spend(40)
        return self._read[comparison]

    def candidates(self, relevant: RelevantTerms) -> Iterator[Candidate]:
        comparisons = [a for a in relevant.literals if a.op == "<=" and not is_arithmetic(a)]
        true = [c for c in comparisons if relevant.literals[c]]
        useful = [c for c in true if self._vectors(c)[2].atoms]
        sums: dict[int, list[tuple[Term, ...]]] = {0: [()]}
        for size in (1, 2):
            for chosen in combinations_with_replacement(useful, size):
                sums.setdefault(sum(self._vectors(c)[0] for c in chosen), []).append(chosen)
        extras = [(), *[(c,) for c in useful]]
        if len(useful) <= self._tuning.few_comparisons:
            extras += combinations_with_replacement(useful, 2)
        shifts = [(extra, sum(self._vectors(c)[0] for c in extra)) for extra in extras]
        spend(len(sums) + len(comparisons) * len(shifts) // 12)
        found = 0
        for target in comparisons:
            # A true comparison is contradicted by showing its reverse with a number to spare.
            holds = relevant.literals[target]
            goal = le(*reversed(target.args)) if holds else target
            vector = self._vectors(goal)[0]
            ways = (
                extra + rest for extra, shift in shifts for rest in sums.get(vector - shift, ())[:6]
            )
            for premises in islice(ways, 30):
                if steps := self._contradiction(goal, holds, premises, relevant):
                    yield from (step._replace(causes=(target, *premises)) for step in steps)
                    found += 1
                    break
            if found >= self._tuning.max_contradictions:
                return

    def rearranged(self, relevant: RelevantTerms) -> Iterator[Candidate]:
        """Comparisons as lemmas state them: with nothing subtracted, and a lone game by itself."""
        for atom in [a for a in relevant.literals if a.op == "<=" and not is_arithmetic(a)]:
            if (plain := self._plain(atom)) is not atom:
                pair = (plain, atom) if relevant.literals[atom] else (atom, plain)
                yield self._unfolder.rule("group", pair, 0.5, atom)

    def _plain(self, comparison: Term) -> Term:
        number, atoms = self._vectors(comparison)[2]
        if not 0 < len(atoms) <= 2 or any(
            k.op != "literal" or abs(int(k.value)) != 1 for _, k in atoms
        ):
            return comparison
        high = Position(ZERO, tuple(item for item in atoms if item[1] is ONE))
        low = Position(ZERO, tuple((atom, ONE) for atom, k in atoms if k is not ONE))
        if low.atoms:
            return le(low.term(), high._replace(number=number).term())
        return le(num(self._context.simplify(make("neg", number))), high.term())

    def _contradiction(
        self, goal: Term, strictly: bool, premises: tuple[Term, ...], relevant: RelevantTerms
    ) -> list[Candidate]:
        spend(3)
        positions = [self._vectors(c)[2] for c in (goal, *premises)]
        numbers = [relevant.model.number(position.number) for position in positions]
        closed = self._vectors(goal)[1] - sum(self._vectors(c)[1] for c in premises)
        # Nimbers count only modulo 2, which vectors cannot do.
        stars = Counter(a for p in positions for a, k in p.atoms if a.op == "nim" and k.value % 2)
        if closed or any(count % 2 for count in stars.values()):
            return self._with_closed_part(goal, strictly, premises, relevant)
        known = [x for x in numbers if x is not None]
        spare = known[0] - sum(known[1:]) if len(known) == len(numbers) else None
        if spare is not None and not (spare > 0 if strictly else spare >= 0):
            return []
        step = self._unfolder.rule("group", (goal, *premises), 0 if spare is None else CONFLICT)
        return [] if relevant.model.truth(step.claim) else [step]

    def _with_closed_part(
        self, goal: Term, strictly: bool, premises: tuple[Term, ...], relevant: RelevantTerms
    ) -> list[Candidate]:
        """What is left over is a closed game such as ↑, plus a number, and its sign decides."""
        rest = difference(*reversed(goal.args))
        for premise in premises:
            rest = difference(rest, difference(*reversed(premise.args)))
        left = flatten(self._context.theory, rest)
        atoms = tuple((a, k) for a, k in left.atoms if a.op != "nim" or k.free or k.value % 2)
        game, number = Position(ZERO, atoms).term(), relevant.model.number(left.number)
        if game.free or number is None or len(premises) > 2:
            return []
        x, value = self._context.simplify(make("neg", left.number)), self._context.value(game)
        # Strictly, the goal's reverse and the premises would make the game ≤ x, which is to fail.
        sign = le(game, num(x)) if strictly else le(num(x), game)
        stop = make("LS" if strictly else "RS", game)
        if x.free and self._context.value(stop) + number > 0:
            name = "left_stop" if strictly else "right_stop"
            steps = [self._rule(name, game, x, ZERO), self._rule("evaluate", stop)]
        elif not x.free and self._context.value(sign) != strictly:
            steps = self.played(sign)
        elif x.free and not strictly and number >= 0 and value >= nus(0):
            sign = le(ZERO_GAME, game)
            steps = self.played(sign)
        else:
            return []
        added = (sign, le(*reversed(goal.args)), *premises) if strictly else (goal, *premises, sign)
        steps.append(self._rule("group", *added))
        return [] if all(relevant.model.truth(step.claim) for step in steps) else steps

    def _rule(self, name: str, *args: Term) -> Candidate:
        return self._unfolder.rule(name, args, CONFLICT)

    def played(self, comparison: Term) -> list[Candidate]:
        """A closed comparison or its negation, whichever is true, by a finite strategy."""
        claim = comparison if self._context.value(comparison) else not_(comparison)
        win = self._context.finite.find(Win(*game_to_win(claim), True), self._tuning.played_rows)
        return [Candidate(Won(claim, win), claim, (), CONFLICT)] if win else []
