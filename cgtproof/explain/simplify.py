"""The kernel's terms and positions, rewritten as a person would write them."""

from collections.abc import Iterable
from functools import cache, reduce

from cgtproof.explain.orientation import as_opposite
from cgtproof.kernel.build import ONE, ZERO, ZERO_GAME, multiple, num, product
from cgtproof.kernel.positions import flatten
from cgtproof.kernel.terms import INT, Term, literal, make, rebuild
from cgtproof.kernel.theory import Theory
from cgtproof.language.print.arithmetic import readable
from cgtproof.language.print.patterns import switch_options
from cgtproof.language.print.words import with_cells

_LESS_ONE = make("neg", ONE)


class Tidier:
    """Every method keeps the meaning of a claim, and the value of a game or a number."""

    def __init__(self, theory: Theory) -> None:
        self._theory = theory
        # Simplifying writes out a definition such as `half = {0 | 1}`; this names it again.
        named = [
            d.head
            for d in theory.definitions
            if d.body.op == "form" and not (d.head.args or d.word)
        ]
        self._names = {theory.simplify(head): head for head in named}
        self._rewrite = cache(self._rewritten)

    def term(self, term: Term) -> Term:
        return self._rewrite(self._theory.simplify(term))

    def game(self, game: Term) -> Term:
        """A sum of games, with its numbers left apart, as a strategy of moves alone has them."""
        summands = [as_opposite(self.term(summand)) for summand in _summands(game)]
        return _total(sorted(summands, key=_place))

    def position(self, game: Term) -> Term:
        """A sum of games, with like summands collected."""
        return self.game(flatten(self._theory, game).term())

    def _rewritten(self, term: Term) -> Term:
        if term in self._names:
            return self._names[term]
        term = _plainer(readable(term, self._rewrite))
        match term.op, term.args:
            case "call", _ if self._theory.definitions.of(term).word:
                spelt = with_cells(self._theory.definitions.word_of(term))
                return spelt if spelt.name else ZERO_GAME
            case "nim", (size,) if size is ZERO:
                return ZERO_GAME
            case "sum", (g, h) if ZERO_GAME in (g, h):
                return h if g is ZERO_GAME else g
            case "times", (copies, game) if copies is ONE:
                return game
            case "times", (copies, game) if copies.op == "neg":
                return make("negative", make("times", copies.args[0], game))
            case "times", (copies, game) if copies.op == "literal" and copies.value < 0:
                return self._rewrite(make("negative", multiple(literal(-copies.value), game)))
            case "times", (copies, game) if game.op == "negative":
                return make("negative", make("times", copies, game.args[0]))
            case "negative", (game,) if game is ZERO_GAME or game.op == "nim" or _is_switch(game):
                return game
            case "negative", (game,) if game.op == "num" and game.args[0].op == "literal":
                return num(literal(-game.args[0].value))
            case "not", (claim,) if claim.op == "<=":
                return make("|>", *claim.args)
        return term


def _plainer(term: Term) -> Term:
    """1/2^j for 2^(−j), m < n for m ≤ n − 1, and n mod 3 = 2 for (n + 1) mod 3 = 0."""
    match term.op, term.args:
        case "pow2", (exponent,) if exponent.op == "neg":
            return product(ONE, term)
        case "mul", (x, y) if y.op == "mul" and y.args[0] is ONE:
            return product(x, y.args[1])
        case "add" | "neg", parts:
            return rebuild(term, map(_plainer, parts))
        case "<=", (a, b) if a.sort is b.sort is INT and b.op == "add" and b.args[1] is _LESS_ONE:
            return make("<", a, b.args[0])
        case ">=", (a, b) if a.sort is b.sort is INT and b.op == "add" and b.args[1] is ONE:
            return make(">", a, b.args[0])
        case "=" | "!=", (a, b) if a.op == "mod" and a.args[0].sort is INT and b.op == "literal":
            x, modulus = a.args
            if x.op == "add" and x.args[1].op == "literal" and 0 <= b.value < modulus.value:
                residue = literal((b.value - x.args[1].value) % modulus.value)
                return make(term.op, make("mod", x.args[0], modulus), residue)
    return term


def _is_switch(game: Term) -> bool:
    return game.op == "form" and bool(switch_options(game))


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
