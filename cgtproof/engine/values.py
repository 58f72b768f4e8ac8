"""The value of a term at a point, that is, with a value for each of its variables."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from types import MappingProxyType
from typing import Any

from cgtproof.engine.budget import spend
from cgtproof.engine.games import ZERO, CanonicalGame, from_options, nus
from cgtproof.engine.solver import GameSolver
from cgtproof.engine.totals import LARGE, Added, Searched, Total, bulk
from cgtproof.kernel import build, dyadic
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.errors import LimitReached, Rejected
from cgtproof.kernel.evaluator import MAX_RANGE
from cgtproof.kernel.forms import LEFT, OPTIONS_OF, RIGHT
from cgtproof.kernel.terms import (
    CLAIM,
    GAME,
    NUMBER,
    OF_NUMBERS,
    RELATIONS,
    Term,
    fits,
    literal,
    make,
    substitute,
)
from cgtproof.kernel.theory import Theory
from cgtproof.language.traversal import summands

# An outcome is one of the letters L, R, N, P.
Value = Dyadic | CanonicalGame | bool | str
# A game variable's value is a closed term, since a claim may depend on its form.
Point = Mapping[Term, Any]
Function = Callable[[Point], Any]

# A term with more operations than this keeps its latest value.
_TREE = 200
_NOWHERE: Point = MappingProxyType({})
_ON_NUMBERS: dict[str, Callable[[Any, Any], bool]] = {
    **dict.fromkeys(("=", "==="), operator.eq),
    **dict.fromkeys(("<", "<|"), operator.lt),
    **dict.fromkeys((">", "|>"), operator.gt),
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "||": lambda _, __: False,
}
# The built-ins: these take their arguments' values. Binders and the like are cases of `_compile`.
ON_VALUES: dict[str, Callable[..., Value]] = {
    **dict.fromkeys(("add", "sum"), operator.add),
    **dict.fromkeys(("neg", "negative"), operator.neg),
    "mul": dyadic.times,
    "div": operator.floordiv,
    "mod": operator.mod,
    "quotient": lambda a, b: a // b if b > 0 else 0,
    "remainder": lambda a, b: a % b if b > 0 else a,
    "abs": abs,
    "min": min,
    "max": max,
    "pow2": lambda j: dyadic.power_of_two(int(j)),
    "integer": lambda x: x // 1,
    "step": dyadic.step,
    "simplest": dyadic.simplest,
    "birthday": lambda g: g.birthday,
    "num": nus,
    "nim": lambda n: nus(0, 0, max(0, int(n))),
    "times": lambda n, g: int(n) * g,
    "canonical": lambda g: g,
    **{letter: (lambda letter=letter: letter) for letter in "LRNP"},
    "not": operator.not_,
    "<->": operator.eq,
}
# These ask about a sum, which may be too large to add up.
ON_TOTALS: dict[str, Callable[[Total], Value]] = {
    "left_wins_first": lambda total: total.wins(LEFT, True),
    "left_wins_second": lambda total: total.wins(LEFT, False),
    "right_wins_first": lambda total: total.wins(RIGHT, True),
    "right_wins_second": lambda total: total.wins(RIGHT, False),
    "outcome": lambda total: ("PR", "LN")[total.wins(LEFT, True)][total.wins(RIGHT, True)],
    "LS": lambda total: total.stop(LEFT),
    "RS": lambda total: total.stop(RIGHT),
    "infinitesimal": lambda total: total.stop(LEFT) == 0 and total.stop(RIGHT) == 0,
    "is_number": lambda total: total.is_number(),
}
# What each relation needs of a ≤ b and of b ≤ a; `!=` and `===` are dealt with apart.
_NEEDS = {
    "=": (True, True),
    "<=": (True, None),
    "<": (True, False),
    ">=": (None, True),
    ">": (False, True),
    "||": (False, False),
    "<|": (None, False),
    "|>": (False, None),
}


class Calculator:
    """Evaluates terms that use some definitions. Raises `Rejected` at an infinite quantifier.

    A search evaluates one term at many points, so each term becomes a function once.
    """

    def __init__(self, theory: Theory | None = None, solver: GameSolver | None = None) -> None:
        self.theory = theory or Theory(Definitions())
        self.solver = solver or GameSolver(self.theory, self.value)
        self._bulk: Callable[[Term], int] = cache(partial(bulk, self.theory.definitions))
        self._height: Callable[[Term], int] = cache(self._formal_birthday)
        self._calls: dict[tuple[Any, ...], Value] = {}
        self._functions: dict[Term, Function] = {}
        self._sizes: dict[Term, int] = {}

    def value(self, term: Term, point: Point = _NOWHERE) -> Any:
        """A number, a `CanonicalGame`, a truth value or an outcome, as the term's sort says."""
        return (self._functions.get(term) or self.function(term))(point)

    def function(self, term: Term) -> Function:
        if term not in self._functions:
            function = self._compile(term)
            self._functions[term] = self._remembering(term, function) if term.args else function
        return self._functions[term]

    def _remembering(self, term: Term, function: Function) -> Function:
        """Without this, a term that shares its parts would cost as much as its whole tree."""
        if not term.free:
            return _once(function)
        size = 1 + sum(self._sizes.get(arg, 0) for arg in term.args)
        self._sizes[term] = size if size <= _TREE else 1
        return function if size <= _TREE else _once_at_a_point(function, term.free)

    def _compile(self, term: Term) -> Function:
        op, args = term.op, term.args
        match op:
            case "literal":
                return lambda _: term.value
            case "variable" if term.sort is GAME:
                return lambda point: self.value(point[term])
            case "variable":
                return operator.itemgetter(term)
            case _ if op in ON_VALUES:
                return _applied(ON_VALUES[op], *map(self.function, args))
            case _ if op in ON_TOTALS:
                return _applied(ON_TOTALS[op], partial(self.total, args[0]))
            case _ if op in RELATIONS:
                return self._relation(term)
            case "and" | "or" | "->" | "if":
                return _lazy(op, *map(self.function, args))
            case "call":
                return partial(self._call, term)
            case "form":
                return partial(self._form, args[0], args[1])
            case "forall" | "exists":
                combine, body = all if op == "forall" else any, self.function(args[2])
                return lambda point: combine(map(body, self.points(term, point)))
            case _ if op in OF_NUMBERS or op == "total":
                return partial(self._aggregate, term)
            case "item":
                return lambda point: self.value(_item(args[1], self.value(args[0], point)), point)
            case "in" if args[0].sort is not GAME:
                return self.function(self.theory.simplify(term))
            case "ordinal_sum":
                return partial(self._ordinal_sum, args[0], args[1])
            case "board" | "rectangle" | "word":
                return lambda point: self.solver.values.total(self.solver.position(at(term, point)))
            case "formal_birthday":
                return lambda point: self._height(self.theory.simplify(at(args[0], point)))
            case "has_canonical_form":
                return partial(self._has_canonical_form, term)
            case "in" | "all_small":
                return partial(self._by_form, term)
        raise Rejected(f"the engine cannot compute `{op}`")

    def _relation(self, term: Term) -> Function:
        op, (a, b) = term.op, term.args
        if fits(a, NUMBER):
            return _applied(_ON_NUMBERS[op], self.function(a), self.function(b))
        if op == "===" and a.sort is GAME:
            return lambda p: self.value(a, p) is self.value(b, p) and self._by_form(term, p)
        below, above = _NEEDS.get(op, _NEEDS["="])
        # Each need is a win in b − a, so that a search for a true claim finds its strategy.
        needs = [(p, need) for p, need in ((LEFT, below), (RIGHT, above)) if need is not None]
        wins = [(player if need else 1 - player, not need) for player, need in needs]
        gap = build.difference(b, a) if a.sort is GAME else term

        def games_related(point: Point) -> bool:
            total = self.total(gap, point)
            return all(total.wins(*win) for win in wins) != (op == "!=")

        def outcomes_related(point: Point) -> bool:
            x, y = self.value(a, point), self.value(b, point)
            in_order = _outcomes_in_order(x, y), _outcomes_in_order(y, x)
            return all(in_order[side] == need for side, need in needs) != (op == "!=")

        return games_related if a.sort is GAME else outcomes_related

    def _form(self, left: Term, right: Term, point: Point) -> CanonicalGame:
        lefts = self._options(left.args, point)
        return from_options(lefts, lefts if right is left else self._options(right.args, point))

    def _aggregate(self, term: Term, point: Point) -> Value:
        is_sum = term.op in ("summation", "total")
        games = self._options(term.args[0].args, point, distinct=is_sum)
        if term.op == "total":
            return sum(games, ZERO)
        return dyadic.exact(OF_NUMBERS[term.op][1]([game.left_stop for game in games]))

    def _ordinal_sum(self, base: Term, top: Term, point: Point) -> CanonicalGame:
        sides = [self.elements(make(side, base), point) for side in ("left", "right")]
        left, right = (frozenset(map(self.value, side)) for side in sides)
        return _ordinal_sum(left, right, self.value(top, point))

    def _formal_birthday(self, game: Term) -> int:
        """By parts where it can be: the positions of a sum are too many to visit."""
        spend(20)
        match game.op, game.args:
            case "sum" | "negative", parts:
                return sum(map(self._height, parts))
            case "times", (n, part):
                return abs(int(self.value(n))) * self._height(part)
            case "num" | "nim" | "canonical", _:
                return int(self.value(game).birthday)
        options = [
            g for player in (LEFT, RIGHT) for g in self.theory.evaluator.options(game, player)
        ]
        return 1 + max(map(self._height, options), default=-1)

    def _has_canonical_form(self, claim: Term, point: Point) -> bool:
        game, written = claim.args
        sides = [self._options(side.args, point) for side in written.args]
        if tuple(map(frozenset, sides)) != self.value(game, point).options:
            return False
        # Options of one value count once only if they are one form.
        return all(len(set(side)) == len(side) for side in sides) or self._by_form(claim, point)

    def _by_form(self, claim: Term, point: Point) -> bool:
        """Canonical forms cannot answer questions about forms, so the kernel's evaluator does."""
        spend(100)
        return self.theory.evaluator.holds(at(claim, point))

    def total(self, game: Term, point: Point = _NOWHERE) -> Total:
        if self.needs_search(game, point):
            return Searched(self.solver, self.solver.position(at(game, point)))
        return Added(self.summands(game, point))

    def needs_search(self, game: Term, point: Point = _NOWHERE) -> bool:
        """Whether a search is likely to cost less than the game's canonical form."""
        given = [point[x] for x in game.free if x.sort is GAME]
        return sum(map(self._bulk, [game, *given])) >= LARGE

    def summands(self, game: Term, point: Point) -> list[CanonicalGame]:
        """Games that add up to `game`, for comparisons that need not add them all."""
        values = [(sign, self.value(part, point)) for sign, part in summands(game)]
        return [g if sign > 0 else -g for sign, g in values]

    def _call(self, use: Term, point: Point) -> Value:
        args = [self._member(arg, point) for arg in use.args]
        key = (use.name, *args)
        if key not in self._calls:
            spend(6)
            definitions = self.theory.definitions
            definition = definitions.of(use)
            inner = dict(zip(definition.head.args, args, strict=True))
            inside = all(
                t.op != "nat" or a >= 0 for a, t in zip(args, definition.types, strict=True)
            )
            if not definitions.is_recursive(use) or (
                inside and (not definition.requires or self.value(definition.requires, inner))
            ):
                self._calls[key] = self.value(definition.body, inner)
            else:
                self._calls[key] = ZERO if use.sort is GAME else False if use.sort is CLAIM else 0
        return self._calls[key]

    def _member(self, term: Term, point: Point) -> Any:
        """What a variable holds when it is given this term."""
        return at(term, point) if term.sort is GAME else self.value(term, point)

    def _options(
        self, written: Iterable[Term], point: Point, distinct: bool = False
    ) -> list[CanonicalGame]:
        """With `distinct`, a game's identical options count as one."""
        found = []
        for option in written:
            if option.op == "each":
                for inner in self._run(option, point, distinct):
                    found += self._options(option.args[2:], inner, distinct)
            elif option.op != "when":
                found.append(self.value(option, point))
            elif self.value(option.args[0], point):
                found += self._options(option.args[1:], point, distinct)
        return found

    def _run(self, run: Term, point: Point, distinct: bool) -> Iterable[Point]:
        bound, domain, _ = run.args
        if distinct and domain.op in OPTIONS_OF:
            return [{**point, bound: g} for g in self.theory.evaluator.distinct(at(domain, point))]
        self._require_short(domain, point)
        return self.points(run, point)

    def _require_short(self, domain: Term, point: Point) -> None:
        run = self.elements(domain, point) if domain.op == "range" else None
        if isinstance(run, range) and run.stop - run.start > MAX_RANGE:
            spend(MAX_RANGE)  # a sample that strays this far ends its allowance, not the search
            raise LimitReached(f"a range has more than {MAX_RANGE:,} members")

    def points(self, binder: Term, point: Point) -> Iterator[Point]:
        """`point`, extended by each value of a bound variable."""
        bound, domain, _ = binder.args
        for element in self.elements(domain, point):
            spend()
            yield {**point, bound: element}

    def elements(self, domain: Term, point: Point) -> Iterable[Any]:
        """The members of a finite domain: numbers, or closed game terms."""
        match domain.op, domain.args:
            case "range", (low, high):
                return range(int(self.value(low, point)), int(self.value(high, point)) + 1)
            case "list", items:
                return [self._member(item, point) for item in items]
            case "left" | "right" | "day", _:
                return self.theory.evaluator.elements(at(domain, point))
        raise Rejected("a quantifier over infinitely many values cannot be computed")


def _item(items: Term, index: int) -> Term:
    return items.args[max(0, min(index, len(items.args) - 1))]


def _once(function: Function) -> Function:
    compute = cache(lambda: function(_NOWHERE))
    return lambda _: compute()


def _once_at_a_point(function: Function, variables: frozenset[Term]) -> Function:
    latest: list[Any] = [None, None]

    def remembered(point: Point) -> Any:
        if (key := [point.get(x) for x in variables]) != latest[0]:
            latest[:] = key, function(point)
        return latest[1]

    return remembered


def _applied(operation: Callable[..., Any], *args: Function) -> Function:
    match args:
        case (f,):
            return lambda point: operation(f(point))
        case (f, g):
            return lambda point: operation(f(point), g(point))
    return lambda _: operation()


def _lazy(op: str, *args: Function) -> Function:
    """Connectives, which evaluate no more than they need."""
    if op == "if":
        return lambda point: args[1 if args[0](point) else 2](point)
    if op == "->":
        return lambda point: not args[0](point) or args[1](point)
    decisive = op == "or"

    def connective(point: Point) -> bool:
        for arg in args:
            if arg(point) == decisive:
                return decisive
        return not decisive

    return connective


def at(term: Term, point: Point) -> Term:
    """`term` with the point's values in place of its variables."""
    values = {x: point[x] for x in term.free if x in point}
    return substitute(
        term, {x: v if isinstance(v, Term) else literal(v) for x, v in values.items()}
    )


def _outcomes_in_order(a: str, b: str) -> bool:
    return a == b or a == "R" or b == "L"


@cache
def _ordinal_sum(
    left: frozenset[CanonicalGame], right: frozenset[CanonicalGame], top: CanonicalGame
) -> CanonicalGame:
    lefts, rights = ({_ordinal_sum(left, right, h) for h in side} for side in top.options)
    return from_options(left | lefts, right | rights)
