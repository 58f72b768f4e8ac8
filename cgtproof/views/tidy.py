"""The kernel's normal forms, rewritten as a person would write them: `1 − n ≤ 0` as `n ≥ 1`."""

from collections.abc import Iterable
from functools import cache, reduce

from cgtproof.kernel.build import ONE, ZERO, minus, num, plus, product
from cgtproof.kernel.polynomials import Polynomial, polynomial
from cgtproof.kernel.positions import flatten
from cgtproof.kernel.smt import is_arithmetic
from cgtproof.kernel.terms import INT, Term, literal, make, rebuild
from cgtproof.kernel.theory import Theory

_REVERSED = {"<=": ">=", "<": ">", ">=": "<=", ">": "<", "=": "=", "!=": "!="}
_NEGATED = {"<=": ">", "=": "!="}


class Tidier:
    """Every method keeps the meaning of a claim, and the value of a game or a number."""

    def __init__(self, theory: Theory) -> None:
        self._theory = theory
        # Simplifying writes out a definition such as `half = {0 | 1}`; this names it again.
        named = [d.head for d in theory.definitions if d.body.op == "form" and not d.head.args]
        self._names = {theory.simplify(head): head for head in named}
        self._rewrite = cache(self._rewritten)

    def term(self, term: Term) -> Term:
        return self._rewrite(self._theory.simplify(term))

    def game(self, game: Term) -> Term:
        """A sum of games, with its numbers left apart, as a strategy of moves alone has them."""
        summands = [self.term(summand) for summand in _summands(game)]
        return _total(sorted(summands, key=_place))

    def position(self, game: Term) -> Term:
        """A sum of games, with like summands collected."""
        return self.game(flatten(self._theory, game).term())

    def _rewritten(self, term: Term) -> Term:
        if term in self._names:
            return self._names[term]
        if term.op == "not" and is_arithmetic(term.args[0]):
            return self._comparison(term.args[0], negated=True)
        if is_arithmetic(term):
            return self._comparison(term, negated=False)
        if term.op in ("add", "mul"):
            return self._number(_with_mod(polynomial(term)))
        term = rebuild(term, map(self._rewrite, term.args))
        match term.op, term.args:
            case "times", (copies, game) if copies.op == "neg":
                return make("negative", make("times", copies.args[0], game))
            case "times", (copies, game) if copies.op == "literal" and copies.value < 0:
                return make("negative", make("times", literal(-copies.value), game))
            case "times", (copies, game) if game.op == "negative":
                return make("negative", make("times", copies, game.args[0]))
            case "negative", (game,) if game.op == "nim":
                return game
            case "negative", (game,) if game.op == "num" and game.args[0].op == "literal":
                return num(literal(-game.args[0].value))
            case "not", (claim,) if claim.op == "<=":
                return make("|>", *claim.args)
        return term

    def _comparison(self, claim: Term, negated: bool) -> Term:
        """A simplified comparison has 0 on the right."""
        p = _with_mod(polynomial(claim.args[0]))
        op = "<=" if claim.op == "<=" else "="
        op = _NEGATED[op] if negated else op
        constant = p.pop(ONE, 0)
        if op == ">" and constant.denominator == 1 and _is_whole(p):
            op, constant = ">=", constant - 1
        if all(coefficient < 0 for coefficient in p.values()):
            p, constant, op = {m: -c for m, c in p.items()}, -constant, _REVERSED[op]
        left = {m: c for m, c in p.items() if c > 0}
        right = {**{m: -c for m, c in p.items() if c < 0}, ONE: -constant}
        return make(op, self._number(left), self._number(right))

    def _number(self, p: Polynomial) -> Term:
        total = ZERO
        for monomial in sorted((m for m in p if p[m]), key=lambda m: (p[m] < 0, m is ONE, m)):
            size = max(p[monomial], -p[monomial])
            inner = rebuild(monomial, map(self._rewrite, monomial.args))
            part = inner if size == 1 else product(literal(size), inner)
            part = literal(size) if monomial is ONE else part
            if total is ZERO:
                total = part if p[monomial] > 0 else _opposite(part)
            else:
                total = (plus if p[monomial] > 0 else minus)(total, part)
        return total


def _opposite(x: Term) -> Term:
    return literal(-x.value) if x.op == "literal" else make("neg", x)


def _is_whole(p: Polynomial) -> bool:
    return all(m.sort is INT and c.denominator == 1 for m, c in p.items())


def _with_mod(p: Polynomial) -> Polynomial:
    """Write x − c·(x // c) as x mod c, wherever that leaves fewer summands."""
    for quotient in [m for m in p if m.op == "div"]:
        x, divisor = quotient.args
        copies, rest = divmod(-p.get(quotient, 0), divisor.value)
        folded = {m: c for m, c in p.items() if m is not quotient}
        for monomial, coefficient in polynomial(x).items():
            folded[monomial] = folded.get(monomial, 0) - copies * coefficient
        folded = {m: c for m, c in folded.items() if c}
        if copies and not rest and len(folded.keys() - {ONE}) + 1 < len(p.keys() - {ONE}):
            p = {**folded, make("mod", x, divisor): copies}
    return p


def _summands(game: Term) -> list[Term]:
    """A few copies of a number or a nimber are written out, lest they read as arithmetic."""
    if game.op == "sum":
        return [g for arg in game.args for g in _summands(arg)]
    if game.op == "times" and game.args[0].op == "literal" and 0 < game.args[0].value <= 4:
        copies, atom = game.args
        if _unsigned(atom)[1].op in ("num", "nim"):
            return [atom] * int(copies.value)
    return [game]


def _place(summand: Term) -> tuple[bool, bool, bool]:
    """Arithmetic leads, where it needs no brackets; stars and what is subtracted follow."""
    arithmetic = summand.op == "num" and summand.args[0].op == "add"
    return not arithmetic, _unsigned(summand)[0], summand.op == "nim"


def _unsigned(game: Term) -> tuple[bool, Term]:
    """Whether a summand is written with a minus sign, and what follows the sign."""
    if game.op == "negative":
        return True, game.args[0]
    if game.op == "num" and game.args[0].op == "literal" and game.args[0].value < 0:
        return True, num(literal(-game.args[0].value))
    if game.op == "num" and game.args[0].op == "neg":
        return True, num(game.args[0].args[0])
    return False, game


def _total(summands: Iterable[Term]) -> Term:
    def join(total: Term, summand: Term) -> Term:
        negative, bare = _unsigned(summand)
        return make("sum", total, make("negative", bare) if negative else bare)

    return reduce(join, summands)
