"""Simplification: every term to a normal form with the same meaning.

Numbers become polynomials, relations become `<=` and `===`, and definitions that are not
recursive are written out. A game keeps its form: nothing in it is cancelled or reordered.
"""

from functools import partial, reduce

from cgtproof.kernel import boards, dyadic, polynomials, words
from cgtproof.kernel.build import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    ZERO_GAME,
    and_,
    equal,
    iff,
    implies,
    le,
    member,
    minus,
    not_,
    or_,
    product,
    same,
    truth,
)
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.evaluator import Evaluator
from cgtproof.kernel.terms import (
    CLAIM,
    GAME,
    INT,
    NUMBER,
    OUTCOME,
    RELATIONS,
    TYPES,
    Term,
    fits,
    fresh,
    literal,
    make,
    rebuild,
    substitute,
    variable,
)

NO_OPTION = make("when", FALSE, ZERO_GAME)


class Theory:
    """Some definitions, with what has been worked out from them so far."""

    def __init__(self, definitions: Definitions) -> None:
        self.definitions = definitions
        self.evaluator = Evaluator(definitions, self.simplify)
        self._simplified: dict[Term, Term] = {}

    def simplify(self, term: Term) -> Term:
        if term not in self._simplified:
            self._simplified[term] = self._simplify(term)
        return self._simplified[term]

    def _simplify(self, term: Term) -> Term:
        if term.op in ("if", "when"):
            return self._choose(term)
        if term.op in ("and", "or"):
            return self._connect(term)
        if term.op == "in" and term.args[1].op == "list":
            return self.simplify(member(*term.args))
        if term.op == "->":
            return self.simplify(or_(not_(term.args[0]), term.args[1]))
        # A run keeps its variable unless it is over an unknown game, since tables go by the names.
        is_general = term.op == "each" and any(x.sort is GAME for x in term.args[1].free)
        if is_general or term.op in ("forall", "exists"):
            term = _renamed(term)
        # Moves cannot be generated from LS(G) or the like, so within a game they are computed.
        inner = self._settle if term.sort is GAME or term.op == "range" else self.simplify
        term = rebuild(term, [inner(arg) for arg in term.args])
        if term.op == "call":
            return self._call(term)
        if meaning := _abbreviation(term):
            return self.simplify(meaning)
        if term.op == "canonical" and not term.free:
            return self.evaluator.canonical(term.args[0])
        if term.op == "rectangle" and not term.free:
            return boards.rectangle(term.args[0], *[int(size.value) for size in term.args[1:]])
        if term.op == "word" and not term.free:
            return words.written_out(term)
        if term.op == "total" and not term.free:
            summands = self.evaluator.members(term.args[0], self.evaluator.distinct)
            return reduce(partial(make, "sum"), summands) if summands else ZERO_GAME
        if term.op == "side":
            return make("side", *[option for option in term.args if option is not NO_OPTION])
        return _fold_claim(term) if term.sort is CLAIM else _fold_number(term)

    def _settle(self, term: Term) -> Term:
        """`simplify`, except that a closed number or claim is computed outright."""
        if term.sort is not CLAIM and not fits(term, NUMBER):
            return self.simplify(term)
        term = self.simplify(term) if term.free else term
        return term if term.free else self.evaluator.value(term)

    def _choose(self, term: Term) -> Term:
        """A branch that is not taken is not visited: it may hold a call that never returns."""
        condition = self._settle(term.args[0])
        if condition is TRUE:
            return self.simplify(term.args[1])
        if condition is FALSE:
            return self.simplify(term.args[2]) if term.op == "if" else NO_OPTION
        return make(term.op, condition, *map(self.simplify, term.args[1:]))

    def _connect(self, term: Term) -> Term:
        decisive = FALSE if term.op == "and" else TRUE
        claims: dict[Term, None] = {}
        for arg in term.args:
            claim = self.simplify(arg)
            if claim is decisive:
                return decisive
            claims.update(dict.fromkeys(claim.args if claim.op == term.op else [claim]))
        return next(iter(claims)) if len(claims) == 1 else make(term.op, *claims)

    def _call(self, use: Term) -> Term:
        if not self.definitions.is_recursive(use):
            return self.simplify(self.definitions.unfold(use))
        return use if use.free or use.sort is GAME else self.evaluator.value(use)


def _renamed(claim: Term) -> Term:
    """A binder with a standard name for its variable, so that like terms are one term."""
    bound, domain, body = claim.args
    name = fresh(variable({INT: "k", NUMBER: "t", GAME: "X"}[bound.sort], bound.sort), claim.free)
    return make(claim.op, name, domain, substitute(body, {bound: name}))


def _abbreviation(term: Term) -> Term | None:
    """What `term` is short for, if anything."""
    if term.op in RELATIONS:
        return _relation(term.op, *term.args)
    match term.op, term.args:
        case "abs", (x,):
            return make("if", le(ZERO, x), x, make("neg", x))
        case "min", (x, y):
            return make("if", le(x, y), x, y)
        case "max", (x, y):
            return make("if", le(x, y), y, x)
        case "mod", (x, c):
            return minus(x, product(c, make("div", x, c)))
        case "remainder", (a, b):
            return minus(a, product(b, make("quotient", a, b)))
        case "quotient", (a, b) if b.op == "literal":
            return make("div", a, b) if b.value > 0 else ZERO
        case "item", (index, items):
            *earlier, chosen = items.args
            for at, item in reversed(list(enumerate(earlier))):
                chosen = make("if", le(index, literal(at)), item, chosen)
            return chosen
        case "integer", (x,):
            return make("div", x, ONE)
        case "in", (x, domain) if domain.op in TYPES:
            return le(ZERO, x) if domain.op == "nat" else TRUE
        case "in", (x, domain) if domain.op == "range":
            return and_(le(domain.args[0], x), le(x, domain.args[1]))
    return None


def _relation(op: str, a: Term, b: Term) -> Term | None:
    if op == "<=" and a.sort is OUTCOME:
        return and_(*map(implies, _left_wins(a), _left_wins(b)))
    if op == "===" and a.sort is OUTCOME:
        return and_(*map(iff, _left_wins(a), _left_wins(b)))
    # Only one is built, since every term that is made is kept.
    return {
        "=": lambda: equal(a, b) if a.sort is GAME else same(a, b),
        "!=": lambda: not_(equal(a, b) if a.sort is GAME else same(a, b)),
        ">=": lambda: le(b, a),
        "<": lambda: not_(le(b, a)) if fits(a, NUMBER) else and_(le(a, b), not_(le(b, a))),
        ">": lambda: make("<", b, a),
        "<|": lambda: not_(le(b, a)),
        "|>": lambda: not_(le(a, b)),
        "||": lambda: and_(not_(le(a, b)), not_(le(b, a))),
    }.get(op, lambda: None)()


def _left_wins(outcome: Term) -> tuple[Term, Term]:
    """An outcome as two answers: whether Left wins moving first, and moving second."""
    if outcome.op == "outcome":
        game = outcome.args[0]
        return make("left_wins_first", game), not_(make("right_wins_first", game))
    return truth(outcome.op in ("L", "N")), truth(outcome.op in ("L", "P"))


def _fold_claim(term: Term) -> Term:
    match term.op, term.args:
        case "not", (claim,):
            return _negate(claim)
        case "<->", (a, b) if a is TRUE or a is FALSE:
            return b if a is TRUE else _negate(b)
        case "<->", (a, b) if b is TRUE or b is FALSE:
            return a if b is TRUE else _negate(a)
        case "<=" | "===", (a, b) if fits(a, NUMBER):
            gap = polynomials.add(a, b, -1)
            if gap.op == "literal":
                return truth(gap.value <= 0 if term.op == "<=" else gap.value == 0)
            return make(term.op, gap, ZERO)
        case "===", (a, b):
            return TRUE if a is b else same(*sorted(term.args))
    return term


def _negate(claim: Term) -> Term:
    if claim is TRUE or claim is FALSE:
        return truth(claim is FALSE)
    return claim.args[0] if claim.op == "not" else not_(claim)


def _fold_number(term: Term) -> Term:
    match term.op, term.args:
        case "add", (x, y):
            return polynomials.add(x, y)
        case "neg", (x,):
            return polynomials.add(ZERO, x, -1)
        case "mul", (x, y):
            return polynomials.multiply(x, y)
        case "div", (x, c):
            return polynomials.floor_divide(x, c)
        case "pow2", (j,):
            return polynomials.power(j)
        case "step", (x,) if x.sort is INT:
            return ONE
        case "step", (x,) if x.op == "literal":
            return literal(dyadic.step(x.value))
        case "simplest", (x, y) if x.op == y.op == "literal":
            return literal(dyadic.simplest(x.value, y.value))
    return term
