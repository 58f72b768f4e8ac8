"""The value of a term at a point, that is, with a value for each of its variables."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial, reduce
from types import MappingProxyType
from typing import Any

from cgtproof.engine.budget import spend
from cgtproof.engine.games import (
    ZERO,
    Game,
    from_options,
    nus,
    total_is_nonnegative,
    with_same_stops,
)
from cgtproof.kernel import build, dyadic
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.terms import (
    CLAIM,
    GAME,
    NUMBER,
    RELATIONS,
    Term,
    fits,
    literal,
    make,
    substitute,
)
from cgtproof.kernel.theory import Theory
from cgtproof.language.constants import ARITHMETIC

# An outcome is one of the letters L, R, N, P.
Value = Dyadic | Game | bool | str
# A game variable's value is a closed term, since a claim may depend on its form.
Point = Mapping[Term, Any]
Function = Callable[[Point], Any]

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
_STRICT: dict[str, Callable[..., Value]] = {
    **ARITHMETIC,
    "integer": lambda x: x // 1,
    "step": dyadic.step,
    "simplest": dyadic.simplest,
    "birthday": lambda g: g.birthday,
    "num": nus,
    "nim": lambda n: nus(0, 0, max(0, int(n))),
    "sum": operator.add,
    "negative": operator.neg,
    "times": lambda n, g: int(n) * g,
    "canonical": lambda g: g,
    **{letter: (lambda letter=letter: letter) for letter in "LRNP"},
    "not": operator.not_,
    "<->": operator.eq,
    "is_number": lambda g: g.number is not None,
}
_ON_SUMMANDS: dict[str, Callable[[list[Game]], Value]] = {
    "left_wins_first": lambda games: not _sums_in_order(games, []),
    "left_wins_second": lambda games: _sums_in_order([], games),
    "right_wins_first": lambda games: not _sums_in_order([], games),
    "right_wins_second": lambda games: _sums_in_order(games, []),
    "outcome": lambda games: ("NR", "LP")[_sums_in_order([], games)][_sums_in_order(games, [])],
    "LS": lambda games: with_same_stops(games).left_stop,
    "RS": lambda games: with_same_stops(games).right_stop,
    "infinitesimal": lambda games: (g := with_same_stops(games)).left_stop == g.right_stop == 0,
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

    def __init__(self, theory: Theory | None = None) -> None:
        self.theory = theory or Theory(Definitions())
        self._calls: dict[tuple[Any, ...], Value] = {}
        self._functions: dict[Term, Function] = {}

    def value(self, term: Term, point: Point = _NOWHERE) -> Any:
        """A number, a `Game`, a truth value or an outcome, as the term's sort says."""
        return (self._functions.get(term) or self.function(term))(point)

    def function(self, term: Term) -> Function:
        if term not in self._functions:
            function = self._compile(term)
            self._functions[term] = function if term.free or not term.args else _once(function)
        return self._functions[term]

    def _compile(self, term: Term) -> Function:
        op, args = term.op, term.args
        match op:
            case "literal":
                return lambda _: term.value
            case "variable" if term.sort is GAME:
                return lambda point: self.value(point[term])
            case "variable":
                return operator.itemgetter(term)
            case _ if op in _STRICT:
                return _applied(_STRICT[op], *map(self.function, args))
            case _ if op in _ON_SUMMANDS:
                return _applied(_ON_SUMMANDS[op], partial(self.summands, args[0]))
            case _ if op in RELATIONS:
                return self._relation(term)
            case "and" | "or" | "->" | "if":
                return _lazy(op, *map(self.function, args))
            case "call":
                return partial(self._call, term)
            case "form":
                return lambda point: from_options(*[self._options(s.args, point) for s in args])
            case "forall" | "exists":
                combine, body = all if op == "forall" else any, self.function(args[2])
                return lambda point: combine(map(body, self.points(term, point)))
            case "in" if args[0].sort is not GAME:
                return self.function(self.theory.simplify(term))
            case "ordinal_sum":
                return partial(self._ordinal_sum, args[0], args[1])
            case "board" | "rectangle":
                return lambda point: self._board(self.theory.simplify(at(term, point)))
            case "formal_birthday":
                return lambda point: self.theory.evaluator.value(at(term, point)).value
            case "has_canonical_form":
                return partial(self._has_canonical_form, term)
        return partial(self._by_form, term)

    def _relation(self, term: Term) -> Function:
        op, (a, b) = term.op, term.args
        if fits(a, NUMBER):
            return _applied(_ON_NUMBERS[op], self.function(a), self.function(b))
        if op == "===" and a.sort is GAME:
            return lambda p: self.value(a, p) is self.value(b, p) and self._by_form(term, p)
        below, above = _NEEDS.get(op, _NEEDS["="])
        read = self.summands if a.sort is GAME else self.value
        le: Callable[[Any, Any], bool] = _sums_in_order if a.sort is GAME else _outcomes_in_order

        def related(point: Point) -> bool:
            x, y = read(a, point), read(b, point)
            holds = (below is None or le(x, y) == below) and (above is None or le(y, x) == above)
            return holds != (op == "!=")

        return related

    def _board(self, board: Term) -> Game:
        sides = [self.theory.evaluator.options(board, player) for player in (0, 1)]
        return from_options(*[map(self.value, side) for side in sides])

    def _ordinal_sum(self, base: Term, top: Term, point: Point) -> Game:
        sides = [self.elements(make(side, base), point) for side in ("left", "right")]
        left, right = (frozenset(map(self.value, side)) for side in sides)
        return _ordinal_sum(left, right, self.value(top, point))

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

    def summands(self, game: Term, point: Point) -> list[Game]:
        """Games that add up to `game`, for comparisons that need not add them all."""
        if game.op == "sum":
            return [g for arg in game.args for g in self.summands(arg, point)]
        if game.op == "negative":
            return [-g for g in self.summands(game.args[0], point)]
        return [self.value(game, point)]

    def _call(self, use: Term, point: Point) -> Value:
        args = [self._member(arg, point) for arg in use.args]
        key = (use.name, *args)
        if key not in self._calls:
            spend(6)
            definitions = self.theory.definitions
            definition = definitions.of(use)
            inside = all(
                t.op != "nat" or a >= 0 for a, t in zip(args, definition.types, strict=True)
            )
            if inside or not definitions.is_recursive(use):
                inner = dict(zip(definition.head.args, args, strict=True))
                self._calls[key] = self.value(definition.body, inner)
            else:
                self._calls[key] = ZERO if use.sort is GAME else False if use.sort is CLAIM else 0
        return self._calls[key]

    def _member(self, term: Term, point: Point) -> Any:
        """What a variable holds when it is given this term."""
        return at(term, point) if term.sort is GAME else self.value(term, point)

    def _options(self, written: Iterable[Term], point: Point) -> list[Game]:
        found = []
        for option in written:
            if option.op == "each":
                for inner in self.points(option, point):
                    found += self._options(option.args[2:], inner)
            elif option.op != "when":
                found.append(self.value(option, point))
            elif self.value(option.args[0], point):
                found += self._options(option.args[1:], point)
        return found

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


def _once(function: Function) -> Function:
    compute = cache(lambda: function(_NOWHERE))
    return lambda _: compute()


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


def _sums_in_order(gs: list[Game], hs: list[Game]) -> bool:
    return total_is_nonnegative([*hs, *[-g for g in gs]])


def _outcomes_in_order(a: str, b: str) -> bool:
    return a == b or a == "R" or b == "L"


@cache
def _ordinal_sum(left: frozenset[Game], right: frozenset[Game], top: Game) -> Game:
    lefts, rights = ({_ordinal_sum(left, right, h) for h in side} for side in top.options)
    return from_options(left | lefts, right | rights)


@cache
def as_term(game: Game) -> Term:
    """A term with the game's value: its canonical form, with x + n·↑ + *m written as a sum."""
    if not game.nus:
        return build.form(*[sorted(map(as_term, side)) for side in game.options])
    x, ups, star = game.nus
    summands = [build.num(literal(x))] if x or not (ups or star) else []
    arrow = build.UP if ups > 0 else make("negative", build.UP)
    add = partial(make, "sum")
    if ups:
        # A few arrows are a sum, which is how ⇑ and ↑↑↑ are written.
        few = abs(ups) <= 3
        summands.append(
            reduce(add, [arrow] * abs(ups)) if few else make("times", literal(abs(ups)), arrow)
        )
    summands += [make("nim", literal(star))] if star else []
    return reduce(add, summands)
