"""Terms: numbers, games and claims, as interned and well-sorted trees.

Terms are made only by `literal`, `variable`, `call` and `make`, which check sorts, and by `boards`
and `words`. Equal trees are one object, so `is` compares them and shared subterms cost nothing.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import StrEnum
from typing import Any

from cgtproof.kernel.dyadic import Dyadic, exact, is_dyadic, numeral
from cgtproof.kernel.errors import Rejected, require


class Sort(StrEnum):
    INT = "int"
    NUMBER = "number"  # a dyadic number; every INT is one
    GAME = "game"  # a short game form, not its value
    CLAIM = "claim"
    OUTCOME = "outcome"
    OPTION = "option"  # some options within braces; every GAME is one
    SIDE = "side"  # all of one player's options within braces
    DOMAIN = "domain"  # what a bound variable ranges over
    RULESET = "ruleset"


INT, NUMBER, GAME, CLAIM, OUTCOME, OPTION, SIDE, DOMAIN, RULESET = Sort

# The functions of a game's value: the result's sort, and how to compute the result from the
# evaluator's `CanonicalForms` and the game's canonical form.
OF_VALUE: dict[str, tuple[Sort, Callable[[Any, "Term"], Dyadic | bool]]] = {
    "LS": (NUMBER, lambda forms, g: forms.left_stop(g)),
    "RS": (NUMBER, lambda forms, g: forms.right_stop(g)),
    "birthday": (INT, lambda forms, g: forms.birthday(g)),
    "left_wins_first": (CLAIM, lambda forms, g: not forms.le(g, forms.zero)),
    "left_wins_second": (CLAIM, lambda forms, g: forms.le(forms.zero, g)),
    "right_wins_first": (CLAIM, lambda forms, g: not forms.le(forms.zero, g)),
    "right_wins_second": (CLAIM, lambda forms, g: forms.le(g, forms.zero)),
    "infinitesimal": (CLAIM, lambda forms, g: forms.left_stop(g) == forms.right_stop(g) == 0),
    "is_number": (CLAIM, lambda _, g: g.op == "num"),
}
# The functions of the numbers that a side lists: the result's sort, and how to compute it.
OF_NUMBERS: dict[str, tuple[Sort, Callable[[list[Dyadic]], Dyadic]]] = {
    "minimum": (NUMBER, lambda xs: min(xs, default=0)),
    "maximum": (NUMBER, lambda xs: max(xs, default=0)),
    "summation": (NUMBER, sum),
    "mex": (INT, lambda xs: min(set(range(len(xs) + 1)).difference(xs))),
}
# Each operator's argument sorts, then its result sort.
SIGNATURES: dict[str, tuple[Sort, ...]] = {
    "add": (NUMBER, NUMBER, NUMBER),
    "neg": (NUMBER, NUMBER),
    "mul": (NUMBER, NUMBER, NUMBER),
    "div": (NUMBER, NUMBER, INT),  # a // c, for a positive literal c
    "mod": (NUMBER, NUMBER, NUMBER),
    "quotient": (INT, INT, INT),  # a // b for any b; it is 0 unless b is positive
    "remainder": (INT, INT, INT),
    "abs": (NUMBER, NUMBER),
    "min": (NUMBER, NUMBER, NUMBER),
    "max": (NUMBER, NUMBER, NUMBER),
    "pow2": (INT, NUMBER),  # 2^j, for j of either sign
    "integer": (NUMBER, INT),  # a number that must be shown whole, such as 2^j in 2^j·G
    "step": (NUMBER, NUMBER),
    "simplest": (NUMBER, NUMBER, NUMBER),
    **{op: (GAME, result) for op, (result, _) in OF_VALUE.items()},
    **{op: (SIDE, result) for op, (result, _) in OF_NUMBERS.items()},
    "total": (SIDE, GAME),  # the sum of the games that a side lists
    "formal_birthday": (GAME, INT),  # the height of the game's tree
    "num": (NUMBER, GAME),  # a number's canonical form
    "nim": (INT, GAME),
    "form": (SIDE, SIDE, GAME),
    "sum": (GAME, GAME, GAME),
    "negative": (GAME, GAME),
    "times": (INT, GAME, GAME),
    "canonical": (GAME, GAME),
    "ordinal_sum": (GAME, GAME, GAME),
    "rectangle": (RULESET, INT, INT, GAME),  # a board of free cells: rows, columns
    "when": (CLAIM, OPTION, OPTION),  # G if c
    "each": (NUMBER, DOMAIN, OPTION, OPTION),  # G for k in D
    "outcome": (GAME, OUTCOME),
    **dict.fromkeys(("L", "R", "N", "P"), (OUTCOME,)),
    **dict.fromkeys(("nat", "int", "number", "game"), (DOMAIN,)),
    "range": (INT, INT, DOMAIN),
    "left": (GAME, DOMAIN),
    "right": (GAME, DOMAIN),
    "day": (INT, DOMAIN),
    "not": (CLAIM, CLAIM),
    "->": (CLAIM, CLAIM, CLAIM),
    "<->": (CLAIM, CLAIM, CLAIM),
    "forall": (NUMBER, DOMAIN, CLAIM, CLAIM),
    "exists": (NUMBER, DOMAIN, CLAIM, CLAIM),
    "in": (NUMBER, DOMAIN, CLAIM),
    "all_small": (GAME, CLAIM),
    "has_canonical_form": (GAME, GAME, CLAIM),
}
# Operators that take any number of arguments: their sort, and the result's.
VARIADIC = {"and": (CLAIM, CLAIM), "or": (CLAIM, CLAIM), "side": (OPTION, SIDE)}
# A relation holds between two numbers, two games or two outcomes. `===` is identity.
RELATIONS = ("=", "!=", "<=", "<", ">=", ">", "||", "<|", "|>", "===")
# The arguments are a variable, its domain, and the body in which the variable is bound.
BINDERS = ("forall", "exists", "each")
TYPES = ("nat", "int", "number", "game")
# These give an integer when their arguments are integers.
KEEP_INTEGERS = ("add", "neg", "mul", "mod", "abs", "min", "max")

_ELEMENT_SORTS = {"nat": INT, "int": INT, "range": INT, "number": NUMBER}
_ELEMENT_SORTS |= dict.fromkeys(("game", "left", "right", "day"), GAME)


class Term:
    """An operator and its arguments. A literal has a `value`; other leaves and calls, a `name`."""

    __slots__ = ("args", "free", "name", "op", "order", "sort", "value")

    def __init__(
        self, op: str, args: tuple["Term", ...], sort: Sort, name: str, value: Dyadic
    ) -> None:
        self.op: str = op
        self.args, self.sort, self.name, self.value = args, sort, name, value
        self.free: frozenset[Term] = _free_variables(self)
        # A sort key that depends on the tree alone, so that results repeat from run to run.
        # It holds the arguments, not their keys, so comparing walks one path down the tree.
        height = 1 + max([arg.order[0] for arg in args], default=0)
        self.order: tuple[Any, ...] = (height, op, name, value, sort, *args)

    def __lt__(self, other: "Term") -> bool:
        return self.order < other.order

    def __reduce__(self) -> tuple[Any, ...]:
        return intern, (self.op, self.args, self.sort, self.name, self.value)

    def __repr__(self) -> str:
        head = numeral(self.value) if self.op == "literal" else self.name or self.op
        return f"{head}({', '.join(map(repr, self.args))})" if self.args else head


Substitution = Mapping[Term, Term]

_interned: dict[tuple[object, ...], Term] = {}
_NO_VARIABLES: frozenset[Term] = frozenset()


def intern(op: str, args: tuple[Term, ...], sort: Sort, name: str = "", value: Dyadic = 0) -> Term:
    key = (op, args, sort, name, value)
    return _interned.get(key) or _interned.setdefault(key, Term(op, args, sort, name, value))


def _free_variables(term: Term) -> frozenset[Term]:
    if term.op == "variable":
        return frozenset([term])
    if term.op in BINDERS:
        bound, domain, body = term.args
        return domain.free | (body.free - {bound})
    return _NO_VARIABLES.union(*[arg.free for arg in term.args]) or _NO_VARIABLES


def literal(value: Dyadic) -> Term:
    require(is_dyadic(value), "a number is not dyadic")
    return intern("literal", (), INT if value.denominator == 1 else NUMBER, value=exact(value))


def variable(name: str, sort: Sort) -> Term:
    require(sort in (INT, NUMBER, GAME), "a variable is an integer, a number or a game")
    return intern("variable", (), sort, name)


def call(name: str, sort: Sort, *args: Term) -> Term:
    """A use of the definition `name`, whose result has this sort."""
    require(sort in (INT, NUMBER, GAME, CLAIM), "a definition names a number, a game or a claim")
    return intern("call", args, sort, name)


def make(op: str, *args: Term) -> Term:
    """Apply a built-in operator, rejecting arguments of the wrong sort."""
    key = (op, args)
    return _interned.get(key) or _interned.setdefault(key, intern(op, args, _sort_of(op, args)))


def fits(term: Term, sort: Sort) -> bool:
    """Whether `term` may stand where `sort` is wanted."""
    return term.sort is sort or (term.sort, sort) in ((INT, NUMBER), (GAME, OPTION))


def _sort_of(op: str, args: tuple[Term, ...]) -> Sort:
    *wanted, result = _signature(op, args)
    require(len(args) == len(wanted), f"{op} takes {len(wanted)} arguments")
    require(all(map(fits, args, wanted)), f"an argument of {op} has the wrong sort")
    if op in ("div", "mod"):
        require(args[1].op == "literal" and args[1].value > 0, f"{op} needs a positive constant")
    if op == "has_canonical_form":
        require(args[1].op == "form", "a canonical form is written in braces")
    if op in OF_NUMBERS:
        require(all(listed(o).op == "num" for o in args[0].args), f"{op} takes only numbers")
    if op in BINDERS:
        require(args[0].op == "variable", f"{op} must bind a variable")
        require(_holds_only(args[1], args[0].sort), "a variable's sort does not suit its domain")
    if op == "each":
        require(args[1].op not in TYPES, "a run of options must be finite")
    return result


def _signature(op: str, args: tuple[Term, ...]) -> tuple[Sort, ...]:
    """The signature of `op`, where it depends on the arguments too."""
    if op in VARIADIC:
        each, result = VARIADIC[op]
        return (*[each] * len(args), result)
    if op in RELATIONS:
        shared = _shared_sort(args, (NUMBER, GAME, OUTCOME))
        return (shared, shared, CLAIM)
    if op == "if":
        shared = _shared_sort(args[1:], (INT, NUMBER, GAME, CLAIM))
        return (CLAIM, shared, shared, shared)
    if op == "list":
        return (*[_shared_sort(args, (NUMBER, GAME))] * len(args), DOMAIN)
    if op == "item":  # [a, b, c][i]
        require(len(args) == 2 and args[1].op == "list" and bool(args[1].args), "item needs a list")
        return (INT, DOMAIN, element_sort(args[1]))
    require(op in SIGNATURES, "an operator is unknown; a newer cgtproof may know it")
    if op in KEEP_INTEGERS and all(arg.sort is INT for arg in args):
        return (INT,) * len(SIGNATURES[op])
    if op in (*BINDERS, "in") and len(args) > 1 and args[1].sort is DOMAIN:
        # A list is held to its member's sort, since substitution may narrow its own.
        if op == "in" and args[1].op == "list":
            return (_shared_sort((args[0], *args[1].args), (NUMBER, GAME)), DOMAIN, CLAIM)
        return (element_sort(args[1]) if op == "in" else args[0].sort, *SIGNATURES[op][1:])
    return SIGNATURES[op]


def _shared_sort(terms: tuple[Term, ...], sorts: Iterable[Sort]) -> Sort:
    for sort in sorts:
        if all(fits(term, sort) for term in terms):
            return sort
    raise Rejected("terms that must be of one sort are not")


def listed(option: Term) -> Term:
    """The game in an option, beneath its `if` and `for` clauses."""
    return listed(option.args[-1]) if option.op in ("when", "each") else option


def element_sort(domain: Term) -> Sort:
    if domain.op == "list":
        return _shared_sort(domain.args, (INT, NUMBER, GAME))
    return _ELEMENT_SORTS[domain.op]


def _holds_only(domain: Term, sort: Sort) -> bool:
    if domain.op == "list":
        return all(fits(item, sort) for item in domain.args)
    return element_sort(domain) is sort


def rebuild(term: Term, args: Iterable[Term]) -> Term:
    """`term` with other arguments."""
    if term.op == "call":
        return call(term.name, term.sort, *args)
    if term.op == "word":
        rules, *counts = args
        require(all(count.sort is INT for count in counts), "a count must be an integer")
        return intern("word", (rules, *counts), GAME, term.name)
    return make(term.op, *args) if term.args and term.op != "board" else term


def subterms(*terms: Term) -> Iterator[Term]:
    """Every distinct subterm once, parents first, in a repeatable order."""
    seen, stack = set(), list(reversed(terms))
    while stack:
        term = stack.pop()
        if term not in seen:
            seen.add(term)
            yield term
            stack.extend(reversed(term.args))


def fresh(like: Term, taken: Iterable[Term]) -> Term:
    """A variable named after `like`, whose name no variable in `taken` has."""
    name, names = like.name, {term.name for term in taken}
    while name in names:
        name += "'"
    return variable(name, like.sort)


def substitute(term: Term, values: Substitution) -> Term:
    """Replace free variables all at once, renaming bound ones so that none is captured."""
    for name, value in values.items():
        require(name.op == "variable", "only a variable can be given a value")
        require(fits(value, name.sort), "a variable is given a value of the wrong sort")
    return _substitute(term, frozenset(values), dict(values))


def _substitute(term: Term, names: frozenset[Term], done: dict[Term, Term]) -> Term:
    if names.isdisjoint(term.free):
        return term
    if term not in done:
        if term.op in BINDERS:
            done[term] = _substitute_under_binder(term, names, done)
        else:
            done[term] = rebuild(term, [_substitute(arg, names, done) for arg in term.args])
    return done[term]


def _substitute_under_binder(term: Term, names: frozenset[Term], done: dict[Term, Term]) -> Term:
    bound, domain, body = term.args
    inner = {name: done[name] for name in (names & body.free) - {bound}}
    incoming = _NO_VARIABLES.union(*[value.free for value in inner.values()])
    renamed = fresh(bound, incoming | body.free) if bound in incoming else bound
    body = substitute(body, {**inner, bound: renamed})
    return make(term.op, renamed, _substitute(domain, names, done), body)
