"""A naive model of short games, and of what terms mean, to test everything else against.

It shares no logic with the package: it only reads the fields of terms and definitions.
"""

import math
import operator
from fractions import Fraction
from functools import cache, reduce
from itertools import combinations, pairwise
from typing import NamedTuple

LEFT, RIGHT = 0, 1
MAX_BIRTHDAY = 40
MAX_GRID_DAY = 8


class TooBig(Exception):
    """A number or a multiple is too large to write out as a form."""


class Form(NamedTuple):
    left: frozenset
    right: frozenset


_forms = {}


def form(left=(), right=()):
    """Equal forms are one object, which keeps comparing them cheap."""
    game = Form(frozenset(left), frozenset(right))
    return _forms.setdefault(game, game)


ZERO = form()


@cache
def le(g, h):
    return not any(le(h, gl) for gl in g.left) and not any(le(hr, g) for hr in h.right)


def equal(g, h):
    return le(g, h) and le(h, g)


@cache
def negative(g):
    return form(map(negative, g.right), map(negative, g.left))


@cache
def add(g, h):
    return form(*([add(o, h) for o in g[p]] + [add(g, o) for o in h[p]] for p in (LEFT, RIGHT)))


def times(n, g):
    if abs(n) > MAX_BIRTHDAY:
        raise TooBig
    return reduce(add, [g if n > 0 else negative(g)] * abs(int(n)), ZERO)


@cache
def ordinal_sum(g, h):
    return form(*([*g[p], *(ordinal_sum(g, o) for o in h[p])] for p in (LEFT, RIGHT)))


@cache
def nimber(n):
    if n > MAX_BIRTHDAY:
        raise TooBig
    options = [nimber(k) for k in range(int(n))]
    return form(options, options)


@cache
def number(x):
    """The canonical form of a dyadic number."""
    x = Fraction(x)
    if abs(x) + x.denominator.bit_length() > MAX_BIRTHDAY:
        raise TooBig
    if x.denominator > 1:
        gap = Fraction(1, x.denominator)
        return form([number(x - gap)], [number(x + gap)])
    return form([number(x - 1)] if x > 0 else [], [number(x + 1)] if x < 0 else [])


def simplest(low, high):
    """The first number strictly between low and high, on the way down the tree of numbers."""
    x, below, above = Fraction(0), None, None
    while not low < x < high:
        if x <= low:
            below, x = x, x + 1 if above is None else (x + above) / 2
        else:
            above, x = x, x - 1 if below is None else (x + below) / 2
    return x


@cache
def canonical(g):
    g = form(map(canonical, g.left), map(canonical, g.right))
    while True:
        simpler = form(_simpler_left(g), map(negative, _simpler_left(negative(g))))
        if simpler is g:
            return g
        g = simpler


def _simpler_left(g):
    """Left's options, less the dominated ones; if there are none, with one reversal made."""
    best = {a for a in g.left if not any(a is not b and le(a, b) for b in g.left)}
    for option in best if best == g.left else ():
        for answer in option.right:
            if le(answer, g):
                return (best - {option}) | answer.left
    return best


@cache
def value_as_number(g):
    """The number that g equals, or None."""
    left, right = ([value_as_number(o) for o in side] for side in canonical(g))
    if None in left + right:
        return None
    low, high = max(left, default=-math.inf), min(right, default=math.inf)
    return simplest(low, high) if low < high else None


@cache
def left_stop(g):
    x = value_as_number(g)
    return max(map(right_stop, g.left)) if x is None else x


@cache
def right_stop(g):
    x = value_as_number(g)
    return min(map(left_stop, g.right)) if x is None else x


@cache
def height(g):
    """The birthday of the form."""
    return max((1 + height(o) for o in g.left | g.right), default=0)


@cache
def all_small(g):
    return bool(g.left) == bool(g.right) and all(map(all_small, g.left | g.right))


@cache
def wins_first(g, player):
    """By playing the game out, with no use of `le`."""
    return any(not wins_first(option, 1 - player) for option in g[player])


def outcome(g):
    return "PRLN"[2 * wins_first(g, LEFT) + wins_first(g, RIGHT)]


def infinitesimal(g):
    """No stop of g lies as near to 0 as this x does, unless it is 0."""
    x = number(Fraction(1, 2 ** (height(canonical(g)) + 1)))
    return le(negative(x), canonical(g)) and le(canonical(g), x)


def has_canonical_form(g, written):
    return all(
        len(mine) == len(theirs) and set(map(canonical, mine)) == theirs
        for mine, theirs in zip(written, canonical(g), strict=True)
    )


@cache
def day(n):
    """The canonical forms born by day n."""
    if n <= 0:
        return frozenset([ZERO] if n == 0 else [])
    earlier = list(day(n - 1))
    # No five games born by day 2 are pairwise confused.
    subsets = (chosen for size in range(5) for chosen in combinations(earlier, size))
    sides = [s for s in subsets if not any(le(a, b) or le(b, a) for a, b in combinations(s, 2))]
    return frozenset(canonical(form(left, right)) for left in sides for right in sides)


@cache
def numbers_by_day(n):
    """The numbers born by day n, in order."""
    if n > MAX_GRID_DAY:
        raise TooBig
    if n == 0:
        return [Fraction(0)]
    old = numbers_by_day(n - 1)
    return sorted([*old, old[0] - 1, old[-1] + 1, *[(x + y) / 2 for x, y in pairwise(old)]])


def _compared_with(x, claim):
    """The terms that a claim compares with ±x, which it must use in no other way."""
    if x not in claim.free:
        return []
    if claim.op in ("and", "or", "not", "->", "<->"):
        return [term for part in claim.args for term in _compared_with(x, part)]
    if claim.op in ("<=", "<", ">=", ">", "=", "!="):
        for mine, other in (claim.args, reversed(claim.args)):
            while mine.op in ("num", "neg"):
                (mine,) = mine.args
            if mine is x and x not in other.free:
                return [other]
    raise NotImplementedError("no grid is known to decide this claim about all numbers")


def _at_most(a, b):
    if isinstance(a, str):
        return a == b or a == "R" or b == "L"
    return le(a, b) if isinstance(a, Form) else a <= b


_OPERATORS = {
    "add": operator.add,
    "neg": operator.neg,
    "mul": operator.mul,
    "div": operator.floordiv,
    "mod": operator.mod,
    "abs": abs,
    "min": min,
    "max": max,
    "pow2": lambda j: Fraction(2) ** int(j),
    "integer": math.floor,
    "step": lambda x: Fraction(1, x.denominator),
    "simplest": lambda low, high: simplest(low, high) if low < high else 0,
    "LS": left_stop,
    "RS": right_stop,
    "birthday": lambda g: height(canonical(g)),
    "formal_birthday": height,
    "num": number,
    "nim": nimber,
    "form": form,
    "sum": add,
    "negative": negative,
    "times": times,
    "canonical": canonical,
    "ordinal_sum": ordinal_sum,
    "outcome": outcome,
    **{letter: (lambda letter=letter: letter) for letter in "LRNP"},
    "range": lambda low, high: range(int(low), int(high) + 1),
    "left": lambda g: g.left,
    "right": lambda g: g.right,
    "day": day,
    "list": lambda *items: items,
    "item": lambda index, items: items[max(0, min(int(index), len(items) - 1))],
    "not": operator.not_,
    "<->": operator.eq,
    "left_wins_first": lambda g: wins_first(g, LEFT),
    "left_wins_second": lambda g: not wins_first(g, RIGHT),
    "right_wins_first": lambda g: wins_first(g, RIGHT),
    "right_wins_second": lambda g: not wins_first(g, LEFT),
    "infinitesimal": infinitesimal,
    "all_small": all_small,
    "is_number": lambda g: value_as_number(g) is not None,
    "has_canonical_form": has_canonical_form,
    "===": operator.eq,
    "<=": _at_most,
    ">=": lambda a, b: _at_most(b, a),
    "=": lambda a, b: _at_most(a, b) and _at_most(b, a),
    "!=": lambda a, b: not (_at_most(a, b) and _at_most(b, a)),
    "<": lambda a, b: _at_most(a, b) and not _at_most(b, a),
    ">": lambda a, b: _at_most(b, a) and not _at_most(a, b),
    "||": lambda a, b: not _at_most(a, b) and not _at_most(b, a),
    "<|": lambda a, b: not _at_most(b, a),
    "|>": lambda a, b: not _at_most(a, b),
}
_AGGREGATES = {
    "minimum": lambda numbers: min(numbers, default=0),
    "maximum": lambda numbers: max(numbers, default=0),
    "mex": lambda numbers: min(set(range(len(numbers) + 1)) - set(numbers)),
    "summation": sum,
}


def evaluate(term, values=None, definitions=()):
    """A number, `Form`, bool or outcome letter. `values` maps variables (as terms) to these.

    A quantifier must be finite, or range over numbers that it only compares with fixed terms.
    A recursive definition is 0, or false, outside its types.
    """
    return _Model(definitions).value(term, values or {})


class _Model:
    def __init__(self, definitions):
        self.definitions = {d.head.name: d for d in definitions}

    def value(self, term, values):
        def of(part):
            return self.value(part, values)

        match term.op, term.args:
            case "literal", _:
                return term.value
            case "variable", _:
                return values[term]
            case "call", args:
                return self.call(term, [of(arg) for arg in args])
            case "if", (condition, yes, no):
                return of(yes if of(condition) else no)
            case "and" | "or", claims:
                return (all if term.op == "and" else any)(map(of, claims))
            case "->", (hypothesis, conclusion):
                return not of(hypothesis) or of(conclusion)
            case "forall" | "exists", (bound, domain, body):
                members = self.grid(bound, body, values) if domain.op == "number" else of(domain)
                cases = (self.value(body, {**values, bound: v}) for v in members)
                return (all if term.op == "forall" else any)(cases)
            case "in", (x, domain) if domain.op in ("nat", "int", "number", "game"):
                return domain.op != "nat" or of(x) >= 0
            case "in", (x, domain):
                return of(x) in of(domain)
            case op, (side,) if op in _AGGREGATES:
                listed = self.listed(side.args, values)
                return _AGGREGATES[op]([self.value(g.args[0], v) for g, v in listed])
            case "total", (side,):
                return reduce(add, of(side), ZERO)
            case "quotient" | "remainder", (a, b):
                return (divmod(of(a), of(b)) if of(b) > 0 else (0, of(a)))[term.op == "remainder"]
            case "side", options:
                return [g for option in options for g in self.options(option, values)]
        return _OPERATORS[term.op](*map(of, term.args))

    def grid(self, x, claim, values):
        """Finitely many numbers that show all that the claim does as x ranges over every number.

        The stops of a game born by day n are born by day n, and its comparison with x changes only
        as x passes a stop. So all numbers in one gap between those of day n compare alike with it,
        as do their negatives; and day n + 1 puts a number in every gap, the two outer ones too.
        """
        others = [self.value(term, values) for term in _compared_with(x, claim)]
        games = [canonical(g) if isinstance(g, Form) else number(g) for g in others]
        return numbers_by_day(1 + max(map(height, games), default=0))

    def options(self, term, values):
        match term.op, term.args:
            case "when", (condition, option):
                return self.options(option, values) if self.value(condition, values) else []
            case "each", (bound, domain, option):
                members = self.value(domain, values)
                return [g for v in members for g in self.options(option, {**values, bound: v})]
        return [self.value(term, values)]

    def listed(self, options, values):
        """Each game as it is written, with values for its variables."""
        for option in options:
            if option.op == "each":
                for member in self.value(option.args[1], values):
                    yield from self.listed(option.args[2:], {**values, option.args[0]: member})
            elif option.op != "when":
                yield option, values
            elif self.value(option.args[0], values):
                yield from self.listed(option.args[1:], values)

    def call(self, use, args):
        definition = self.definitions[use.name]
        outside = any(t.op == "nat" and a < 0 for t, a in zip(definition.types, args, strict=True))
        inner = dict(zip(definition.head.args, args, strict=True))
        outside = outside or (definition.requires and not self.value(definition.requires, inner))
        if outside and self.leads_to(definition.body, use.name, set()):
            return {"game": ZERO, "claim": False}.get(use.sort, 0)
        return self.value(definition.body, inner)

    def leads_to(self, term, name, seen):
        parts = list(term.args)
        if term.op == "call" and term.name not in seen:
            seen.add(term.name)
            parts.append(self.definitions[term.name].body)
        return name in seen or any(self.leads_to(part, name, seen) for part in parts)
