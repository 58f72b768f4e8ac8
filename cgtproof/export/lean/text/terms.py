"""Terms as Lean has them.

In the kernel every integer is a number. Lean casts it, so a *lifted* term marks each cast, and
substitution changes no sort. A *plain* term also has its abbreviations written out, and standard
names for its bound variables. Lean sees through both changes, so they need no proof.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial, reduce
from typing import TypeVar

from cgtproof.export.lean.operators import lean_operator
from cgtproof.kernel.build import (
    ONE,
    TRUE,
    ZERO,
    and_,
    iff,
    implies,
    le,
    lt,
    minus,
    not_,
    product,
    same,
    truth,
)
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.terms import (
    BINDERS,
    GAME,
    INT,
    NUMBER,
    OUTCOME,
    RELATIONS,
    SIGNATURES,
    TYPES,
    Sort,
    Term,
    call,
    element_sort,
    fits,
    fresh,
    literal,
    make,
    rebuild,
    substitute,
    variable,
)

CAST = "↑"
ARITHMETIC = ("add", "neg", "mul", "mod", "abs", "min", "max")
_LETTERS = {INT: "k", NUMBER: "t", GAME: "X"}
_T = TypeVar("_T")


def fold_right(join: Callable[[_T, _T], _T], items: Sequence[_T], last: _T) -> _T:
    """Lean's lists and connectives nest to the right, and so do the proofs about them."""
    return reduce(lambda rest, item: join(item, rest), reversed(items), last)


def cast(n: Term) -> Term:
    return call(CAST, NUMBER, n)


def is_cast(term: Term) -> bool:
    return term.op == "call" and term.name == CAST


def is_call(term: Term) -> bool:
    return term.op == "call" and term.name != CAST


def is_numeric(term: Term) -> bool:
    return fits(term, NUMBER)


def equation(a: Term, b: Term) -> Term:
    """The claim that two numbers, forms or claims coincide."""
    return iff(a, b) if a.sort is Sort.CLAIM else same(a, b)


@cache
def erased(term: Term) -> Term:
    """The kernel's term for a lifted one."""
    return erased(term.args[0]) if is_cast(term) else rebuild(term, map(erased, term.args))


class Lifting:
    def __init__(self, definitions: Definitions) -> None:
        self._definitions = definitions
        self.lift: Callable[[Term, Sort | None], Term] = cache(self._lift)
        self.plain: Callable[[Term], Term] = cache(self._plain)

    def __call__(self, term: Term, sort: Sort | None = None) -> Term:
        """The plain term for one of the kernel's, where this sort is wanted."""
        return self.plain(self.lift(term, sort))

    def at(self, term: Term, values: Mapping[Term, Term]) -> Term:
        """The plain term with these values, lifted or not, for its variables."""
        return self(substitute(term, {x: self(value, x.sort) for x, value in values.items()}))

    def body(self, use: Term) -> Term:
        head = self._definitions.of(use).head
        return self.at(self.unfolded(head), dict(zip(head.args, use.args, strict=True)))

    def unfolded(self, head: Term) -> Term:
        """A definition's lifted body, which tests for no type that Lean's own types ensure."""
        definition, body = self._definitions.of(head), self._definitions.unfold(head)
        # The prelude's lemma on shapes has a test even if there is nothing to test.
        if self._definitions.is_recursive(head) and not definition.word:
            tests = [test for test in definition.has_types(head).args if test.args[1].op == "nat"]
            tests += filter(None, [definition.requires])
            body = make("if", and_(*tests), *body.args[1:]) if tests else definition.body
        return self.lift(body, head.sort)

    def _lift(self, term: Term, sort: Sort | None) -> Term:
        lean_operator(term.op)  # Every term comes this way, before a default could misread it.
        if term.op == "literal" and term.value < 0:
            return make("neg", self.lift(literal(-term.value), sort))
        if sort is NUMBER and term.sort is INT:
            return cast(self.lift(term, None))
        if term.op == "list":
            return make("list", *[self.lift(item, sort) for item in term.args])
        return rebuild(term, map(self.lift, term.args, self._wanted(term)))

    def _wanted(self, term: Term) -> list[Sort | None]:
        """The sort of each argument. For a list, that of its items."""
        op, args = term.op, term.args
        if is_call(term):
            return [parameter.sort for parameter in self._definitions.of(term).head.args]
        if op in BINDERS:
            return [None, args[0].sort, None]
        if op == "item":
            return [None, term.sort]
        if op == "in":
            return [NUMBER if NUMBER in (args[0].sort, element_sort(args[1])) else None] * 2
        if op in (*ARITHMETIC, *RELATIONS, "div", "if"):
            shared = NUMBER if any(arg.sort is NUMBER for arg in args) else None
            # A divisor must remain a literal.
            return [shared, None] if op in ("div", "mod") else [shared] * len(args)
        return [*SIGNATURES[op][:-1]] if op in SIGNATURES else [None] * len(args)

    def _plain(self, term: Term) -> Term:
        if is_call(term) and not self._definitions.is_recursive(term):
            return self.body(term)
        if meaning := _abbreviated(term):
            return self.plain(meaning)
        if term.op in BINDERS:
            bound, body = opened(term, variable("bound", term.args[0].sort))
            body = self.plain(body)
            name = variable(f"{_LETTERS[bound.sort]} {_nesting(body)}", bound.sort)
            return make(term.op, name, self.plain(term.args[1]), substitute(body, {bound: name}))
        args = [self.plain(arg) for arg in term.args]
        if term.op in ("and", "or") and args:
            return fold_right(partial(make, term.op), args[:-1], args[-1])
        return rebuild(term, args)


def opened(binder: Term, like: Term | None = None, *around: Term) -> tuple[Term, Term]:
    """A variable that is free neither in the binder nor around it, and the body in terms of it."""
    bound, _, body = binder.args
    like = like or variable(_LETTERS[bound.sort], bound.sort)
    name = fresh(like, binder.free.union(*[term.free for term in around]))
    return name, substitute(body, {bound: name})


@cache
def _nesting(term: Term) -> int:
    return (term.op in BINDERS) + max(map(_nesting, term.args), default=0)


def _abbreviated(term: Term) -> Term | None:
    match term.op, term.args:
        case "integer", (x,):
            return make("div", x, ONE)
        case "mod", (x, c) if x.sort is NUMBER:
            return minus(x, product(cast(c) if c.sort is INT else c, cast(make("div", x, c))))
        case "remainder", (a, b):
            return minus(a, product(b, make("quotient", a, b)))
        case "item", (index, items):
            *earlier, last = items.args
            cases = [(le(index, literal(at)), item) for at, item in enumerate(earlier)]
            return reduce(lambda rest, case: make("if", *case, rest), reversed(cases), last)
        case "in", (x, domain) if domain.op in TYPES:
            return le(ZERO, x) if domain.op == "nat" else TRUE
        case "<=" | "=" | "===", (a, b) if a.sort is OUTCOME:
            return and_(*map(implies if term.op == "<=" else iff, _wins(a), _wins(b)))
        case "=", (a, b):
            return same(a, b) if is_numeric(a) else and_(le(a, b), le(b, a))
        case "<", (a, b) if not is_numeric(a):
            return and_(le(a, b), not_(le(b, a)))
        case "!=", (a, b):
            return not_(make("=", a, b))
        case ">=" | ">", (a, b):
            return le(b, a) if term.op == ">=" else lt(b, a)
        case "<|" | "|>", (a, b):
            return not_(le(b, a) if term.op == "<|" else le(a, b))
        case "||", (a, b):
            return and_(not_(le(a, b)), not_(le(b, a)))
    return None


def _wins(outcome: Term) -> tuple[Term, Term]:
    if outcome.op == "outcome":
        return make("left_wins_first", *outcome.args), not_(make("right_wins_first", *outcome.args))
    return truth(outcome.op in ("L", "N")), truth(outcome.op in ("L", "P"))
