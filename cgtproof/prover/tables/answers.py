"""The ways for Left to win a position at a point, each stated for as many points as it can be."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, islice, product
from typing import NamedTuple

from cgtproof.engine import Point, at, spend
from cgtproof.kernel.build import MINUS_ONE, ONE, TRUE, UP, ZERO, and_, num, same
from cgtproof.kernel.certificate import Part, Row, Values
from cgtproof.kernel.forms import LEFT
from cgtproof.kernel.polynomials import normal_form, polynomial
from cgtproof.kernel.positions import Move, Position, flatten, moves
from cgtproof.kernel.smt import is_arithmetic
from cgtproof.kernel.tables import Landings, chosen
from cgtproof.kernel.terms import GAME, INT, NUMBER, Term, literal, make, subterms
from cgtproof.prover.conjecture.fit import best_fits, formulas
from cgtproof.prover.context import Context
from cgtproof.prover.finite.strategies import Win
from cgtproof.prover.tables.shapes import PositionShape, abstract, summands


class Family(NamedTuple):
    """Left wins this shape, moving first or else second, wherever its region's guard holds."""

    shape: PositionShape
    first: bool


class AnswerPart(NamedTuple):
    target: Family | Win
    values: Values = ()


class LeftAnswer(NamedTuple):
    """Make `move` (if any), and land in the pieces. It works if `needs` and their guards hold."""

    move: int | None
    choice: tuple[Term, ...]
    pieces: tuple[AnswerPart, ...]
    needs: Term
    at: Values = ()

    @property
    def families(self) -> list[tuple[Family, Values]]:
        """The pieces that have a guard; the others are closed, and simply won."""
        return [(target, values) for target, values in self.pieces if isinstance(target, Family)]


class TableStyle(NamedTuple):
    """How Left chooses her replies, and splits the positions that they reach."""

    # A position with more calls than this is split, `by_values` or else into sums that are won.
    max_calls: int
    by_values: bool
    # Whether to learn a long period far out, and leave the small values to finite strategies.
    periodic: bool = False
    # Whether Left prefers the move that wins most widely to the one that leaves least.
    widest: bool = False
    # Whether Left leaves the number alone while there are atoms, as she can unless they are one.
    avoids_numbers: bool = False
    # Whether a case takes in won points that play never reaches, to keep its guard short.
    generous: bool = False


class PositionToWin:
    """A position that Left must win. `kept` are the statement's variables in it."""

    def __init__(
        self,
        context: Context,
        style: TableStyle,
        position: Position,
        first: bool,
        variables: frozenset[Term],
        kept: frozenset[Term],
    ) -> None:
        self.context, self.style, self.variables = context, style, variables
        self._value, self._wins = context.value, context.wins
        self.position, self.first, self.kept = position, first, kept

    @cached_property
    def moves(self) -> list[Move]:
        return moves(self.context.theory, self.position, LEFT, self.variables)

    def landing(
        self, point: Point, samples: Sequence[Point], via: Move | None, whole: bool
    ) -> LeftAnswer | None:
        """Land without a move. Only if `whole` may the position as it is be a family."""
        if via and (bare := self._without_nimbers(point, via)):
            return bare
        pieces = self._pieces(self.position, self.first, via, point, samples, whole)
        return None if pieces is None else self._answer(None, (), self.position, via, pieces)

    def _without_nimbers(self, point: Point, via: Move) -> LeftAnswer | None:
        """Where only *m and a number are left and m is 0, the number's sign decides."""
        items = summands(self.context, self.position, point)
        atoms = [atom for atom, k in items if self._value(k, point)]
        sizes = [atom.args[0] for atom in atoms if atom.op == "nim"]
        if not atoms or len(sizes) < len(atoms) or any(point.get(m) != 0 for m in sizes):
            return None
        position = flatten(self.context.theory, at(self.position.term(), dict.fromkeys(sizes, 0)))
        answer = self._answer(None, (), position, via, [])
        needs = and_(answer.needs, *[same(m, ZERO) for m in sizes])
        return answer._replace(needs=needs, at=tuple((m, ZERO) for m in sizes))

    def winning_moves(self, point: Point, samples: Sequence[Point]) -> Iterator[LeftAnswer]:
        """Left's winning moves at the point. Where a call is not a form, it is only unfolded."""
        legal = [
            (i, m) for i, m in enumerate(self.moves) if m.variables or self._value(m.guard, point)
        ]
        if self.style.avoids_numbers and self._has_atoms(point):
            legal = [(i, m) for i, m in legal if m.kind != "number"]
        for index, move in [(i, m) for i, m in legal if m.kind == "unfold"][:1] or legal:
            first = move.kind == "unfold"
            for choice in self._choices(move, point, samples) if move.variables else [()]:
                made = chosen(self.context.theory, move, choice)
                for enough in self._rounded_down(made, point):
                    if self._wins(enough, first, point):
                        pieces = self._pieces(enough, first, made, point, samples, whole=True)
                        if pieces is not None:
                            yield self._answer(index, choice, made.after, made, pieces)

    def _rounded_down(self, move: Move, point: Point) -> Iterator[Position]:
        """The position after a move; and with its powers of two given up, which is simpler."""
        yield move.after
        p = polynomial(move.after.number)
        plain = {m: c for m, c in p.items() if not any(t.op == "pow2" for t in subterms(m))}
        if len(plain) < len(p) and move.kind != "number":
            rest = self._value(move.after.number, point) - self._value(normal_form(plain), point)
            plain[ONE] = plain.get(ONE, 0) + rest // 1
            yield move.after._replace(number=normal_form(plain))

    def base_case(self, point: Point, direct: bool) -> LeftAnswer | None:
        """An answer for this one point, by a finite strategy; after a move, unless `direct`."""
        values = tuple((x, literal(point[x])) for x in sorted(point))
        ways: list[tuple[int | None, tuple[Term, ...], Move | None]] = [(None, (), None)]
        if not direct:
            ways = [
                (index, choice, chosen(self.context.theory, move, choice))
                for index, move in enumerate(self.moves)
                for case in run(self.context, move, point)
                for choice in [tuple(literal(case[x]) for x in move.variables)]
            ]
        for index, choice, move in ways:
            after = move.after if move else self.position
            first = move.kind == "unfold" if move else self.first
            game = flatten(self.context.theory, at(after.term(), point)).term()
            if self._wins(after, first, point):
                win = self._find_large(game, first)
                needs = and_(*[same(x, v) for x, v in values], move.guard if move else TRUE)
                return win and LeftAnswer(index, choice, (AnswerPart(win),), needs, values)
        return None

    def _find_large(self, game: Term, first: bool) -> Win | None:
        return self.context.finite.find(Win(game, first, True), 100 * self.context.tuning.part_rows)

    def _has_atoms(self, point: Point) -> bool:
        return any(self._value(k, point) for _, k in summands(self.context, self.position, point))

    def _answer(
        self,
        index: int | None,
        choice: tuple[Term, ...],
        position: Position,
        move: Move | None,
        pieces: list[AnswerPart],
    ) -> LeftAnswer:
        first = self.first if index is None or not move else move.kind == "unfold"
        # The kernel puts no limit on rows that are already accepted, so they are listed first.
        pieces.sort(key=lambda piece: isinstance(piece.target, Family))
        rows = [
            Row(TRUE, t.game if isinstance(t, Win) else t.shape.game, t.first) for t, _ in pieces
        ]
        settled = sum(isinstance(t, Win) for t, _ in pieces) if move else len(rows)
        parts = [Part(i, piece.values) for i, piece in enumerate(pieces)]
        needs = Landings(self.context.theory, rows, settled).lands(position, first, parts, move)
        legal = move.guard if move and index is not None else TRUE
        spend(40)
        return LeftAnswer(index, choice, tuple(pieces), self.context.simplify(and_(legal, needs)))

    def _choices(
        self, move: Move, point: Point, samples: Sequence[Point]
    ) -> list[tuple[Term, ...]]:
        """Formulas for which option of a run to take, that win here and at many samples."""
        names = tuple(x for x in sorted(point) if x.sort is INT)
        winning = [p for p in run(self.context, move, point) if self._wins(move.after, False, p)]
        if not winning:
            return []
        fits = []
        for k in move.variables:

            def works(sample: Point, value: object, k: Term = k) -> bool:
                case = {**winning[0], **sample, k: value}
                return self._value(move.guard, case) and self._wins(move.after, False, case)

            values = [p[k] for p in (winning if len(move.variables) == 1 else winning[:1])]
            candidates = [*formulas(names, INT), *map(self.context.simplify, run_ends(move, k))]
            candidates = [c for c in candidates if c.free <= point.keys()]
            fits.append(best_fits(self.context, candidates, point, values, samples, works)[:6])
        return list(islice(product(*fits), 6))

    def _pieces(
        self,
        position: Position,
        first: bool,
        via: Move | None,
        point: Point,
        samples: Sequence[Point],
        whole: bool,
    ) -> list[AnswerPart] | None:
        items = summands(self.context, position, point)
        if not any(self._value(k, point) for _, k in items):
            return []
        calls = [item for item in items if item[0].op == "call"]
        if via and via.summand.op == "call" and len(calls) > self.style.max_calls:
            if self.style.by_values:
                return self._by_values(position, first, calls, point, samples)
            return self._in_groups(position, calls, point) if whole and not first else None
        game = Position(position.number, tuple(items)).term()
        if not game.free and (
            win := self.context.finite.find(Win(game, first, True), self.context.tuning.part_rows)
        ):
            return [AnswerPart(win)]
        if position.number.free and (win := self._as_a_number(items, point)):
            return [AnswerPart(win)]
        if not whole:
            return None
        most_literal = -1 if self.style.widest else self.context.tuning.most_literal
        shape, values = abstract(self.context, position, point, self.kept, most_literal)
        return [AnswerPart(Family(shape, first), values)]

    def _as_a_number(self, items: list[tuple[Term, Term]], point: Point) -> Win | None:
        """That closed atoms such as {0 | 1} are at least the number that they equal.

        Played out beside a number that varies, they would force Left to move in that number.
        """
        value = self.context.value
        items = [(atom, k) for atom, k in items if value(k, point)]
        game = Position(ZERO, tuple(items)).term()
        if game.free or all(value(atom).number is None for atom, _ in items):
            return None
        if (x := value(game).number) is None:
            return None
        gap = Position(literal(-x), tuple(items)).term()
        return self._find_large(gap, False)

    def _alone(self, game: Term, first: bool, point: Point) -> list[AnswerPart]:
        position = flatten(self.context.theory, game)
        return self._pieces(position, first, None, point, [], whole=True) or []

    def _by_values(
        self,
        position: Position,
        first: bool,
        calls: list[tuple[Term, Term]],
        point: Point,
        samples: Sequence[Point],
    ) -> list[AnswerPart] | None:
        """Each call less its value is ≥ 0; what is left has no calls."""
        pieces, rest = [], position.term()
        for atom, k in calls:
            if (k is not ONE and k is not MINUS_ONE) or not self._value(atom, point).nus:
                return None
            gap = make("sum", atom, make("negative", self._value_formula(atom, point, samples)))
            pieces += self._alone(make("times", k, gap), False, point)
            rest = make("sum", rest, make("negative", make("times", k, gap)))
        return pieces + self._alone(rest, first, point)

    def _value_formula(self, atom: Term, point: Point, samples: Sequence[Point]) -> Term:
        """x + n·↑ + *m, with formulas for x, n and m in the arguments of a call."""
        arguments = tuple(arg for arg in atom.args if arg.sort is not GAME and arg.free)
        nearby = [{**point, x: point[x] + d} for x in sorted(atom.free) for d in (1, 2, 3, 4, 8)]
        parts = []
        for index, sort in enumerate((NUMBER, INT, INT)):

            def works(sample: Point, value: object, index: int = index) -> bool:
                nus = self._value(atom, sample).nus
                return bool(nus and nus[index] == value)

            value = self._value(atom, point).nus[index]
            fits = best_fits(
                self.context, formulas(arguments, sort), point, [value], [*samples, *nearby], works
            )
            parts.append(fits[0])
        x, ups, star = parts
        if any(t.op == "div" for t in subterms(star)):  # a periodic nimber is simpler case by case
            star = literal(self._value(star, point))
        return make("sum", make("sum", num(x), make("times", ups, UP)), make("nim", star))

    def _in_groups(
        self, position: Position, calls: list[tuple[Term, Term]], point: Point
    ) -> list[AnswerPart] | None:
        """Split off a few calls that are won by themselves, if the rest is won too."""
        for size in range(min(self.style.max_calls, len(calls) - 1), 0, -1):
            for group in combinations(calls, size):
                game = Position(ZERO, group).term()
                rest = make("sum", position.term(), make("negative", game))
                halves = [flatten(self.context.theory, half) for half in (game, rest)]
                small = len(calls) - size <= self.style.max_calls
                if small and all(self._wins(half, False, point) for half in halves):
                    return self._alone(game, False, point) + self._alone(rest, False, point)
        return None


def run_ends(move: Move, k: Term) -> Iterator[Term]:
    """The values of k at which a bound in the move's guard is just met."""
    for claim in move.guard.args if move.guard.op == "and" else [move.guard]:
        if is_arithmetic(claim) and (c := polynomial(claim.args[0]).get(k)) in (1, -1):
            gap = claim.args[0] if c == -1 else make("neg", claim.args[0])
            if gap.sort is INT:
                yield make("add", k, gap)


def run(context: Context, move: Move, point: Point) -> list[Point]:
    """The point, extended by the legal values of the move's variables; of a long run, a few."""
    cases = [point]
    for k in move.variables:
        extended: list[Point] = []
        for case in cases:
            ends = [context.simplify(end) for end in run_ends(move, k)]
            marks = [context.value(end, case) for end in ends if end.free <= case.keys()]
            values: Sequence[int] = range(min(marks), max(marks) + 1) if marks else range(0)
            if marks and max(marks) - min(marks) > context.tuning.long_run:
                marks += [int(v) for v in case.values()]
                values = sorted({mark + d for mark in marks for d in range(-3, 4)})
            spend(len(values))
            extended += [{**case, k: value} for value in values]
        cases = extended
    return [case for case in cases if context.value(move.guard, case)]
