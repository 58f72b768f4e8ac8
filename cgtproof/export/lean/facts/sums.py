"""Facts about sums with variables. Their conditions are written as `Sums.lean` computes them."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce

from cgtproof.export.lean.facts.context import LeanContext
from cgtproof.export.lean.text.module import Fact, apply
from cgtproof.export.lean.text.printer import ATOM
from cgtproof.export.lean.text.terms import cast, fold_right
from cgtproof.kernel.build import (
    ONE,
    TRUE,
    ZERO,
    and_,
    difference,
    implies,
    le,
    lt,
    not_,
    num,
    or_,
    plus,
    product,
    same,
)
from cgtproof.kernel.terms import GAME, Term, literal, make, rebuild

NO_GAME = num(cast(ZERO))
_SUM_NODES = {"sum": ".add", "negative": ".neg", "times": ".times", "if": ".choice", "num": ".num"}


def group(context: LeanContext, conclusion: Term, premises: Sequence[Term]) -> Fact:
    """The kernel's rule of that name."""
    sums = _Sums(context)
    (g, h), *pairs = ([sums.normalised(game) for game in c.args] for c in (conclusion, *premises))
    rest = reduce(lambda r, pair: difference(r, difference(*pair[::-1])), pairs, difference(h, g))

    def cancels(atom: Term) -> Term:
        copies = _copies_of(rest, atom, lambda k: k)
        if atom.op != "nim":
            return same(copies, ZERO)
        return or_(same(make("mod", copies, literal(2)), ZERO), le(atom.args[0], ZERO))

    numbers = [product(cast(k), x.args[0]) for x, k in _summands(rest, ONE) if x.op == "num"]
    margin, zero = fold_right(plus, numbers, cast(ZERO)), cast(ZERO)
    given = and_(fold_right(and_, [le(*pair) for pair in pairs], TRUE), sums.for_each(cancels))
    follows = and_(implies(le(zero, margin), le(g, h)), implies(lt(zero, margin), not_(le(h, g))))

    def proof() -> str:
        listed = ", ".join(f"({sums.text(low)}, {sums.text(high)})" for low, high in pairs)
        return apply("Rule.group", *sums.texts(g, h), f"[{listed}]")

    return Fact(implies(given, follows), proof)


def lighter(context: LeanContext, light: Term, heavy: Term) -> Fact:
    """A sum of atoms is born no later than one that has as many copies of each."""
    sums = _Sums(context)
    light, heavy = sums.normalised(light), sums.normalised(heavy)

    def within(atom: Term) -> Term:
        fewer = le(*[_copies_of(game, atom, lambda k: make("abs", k)) for game in (light, heavy)])
        return or_(fewer, le(atom.args[0], ZERO)) if atom.op == "nim" else fewer

    claim = implies(sums.for_each(within), le(born(light), born(heavy)))
    return Fact(claim, lambda: apply("Sum.lighter", *sums.texts(light, heavy), "rfl"))


def born(game: Term) -> Term:
    return make("formal_birthday", game)


class _Sums:
    def __init__(self, context: LeanContext) -> None:
        self._context, self._print = context, context.module.print
        self._atoms: dict[Term, int] = {}

    def normalised(self, game: Term) -> Term:
        """The sum with its atoms in normal form, so that like atoms are one."""
        if game.op in _SUM_NODES:
            return rebuild(game, [self.normalised(x) if x.sort is GAME else x for x in game.args])
        normal = self._context.normal(game)
        if normal.op in _SUM_NODES:
            return self.normalised(normal)
        self._atoms.setdefault(normal, len(self._atoms))
        return normal

    def for_each(self, condition: Callable[[Term], Term]) -> Term:
        return fold_right(and_, [condition(atom) for atom in reversed(self._atoms)], TRUE)

    def texts(self, *games: Term) -> list[str]:
        """The list of atoms, and then each game as a sum of those."""
        show = self._print.applied
        atoms = [show(".nim", *a.args) if a.op == "nim" else show(".form", a) for a in self._atoms]
        return [f"[{', '.join(atoms)}]", *map(self.text, games)]

    def text(self, game: Term) -> str:
        if game is NO_GAME:
            return ".zero"
        if game.op not in _SUM_NODES:
            return f"(.atom {self._atoms[game]})"
        args = [self.text(x) if x.sort is GAME else self._print(x, ATOM) for x in game.args]
        return apply(_SUM_NODES[game.op], *args)


def _summands(game: Term, k: Term) -> Iterator[tuple[Term, Term]]:
    match game.op, game.args:
        case "sum", (g, h):
            yield from (*_summands(g, k), *_summands(h, k))
        case "negative", (g,):
            yield from _summands(g, make("neg", k))
        case "times", (n, g):
            yield from _summands(g, product(n, k))
        case "if", (c, g, h):
            yield from _summands(g, make("if", c, k, ZERO))
            yield from _summands(h, make("if", c, ZERO, k))
        case _ if game is not NO_GAME:
            yield game, k


def _copies_of(game: Term, atom: Term, count: Callable[[Term], Term]) -> Term:
    return fold_right(plus, [count(k) for x, k in _summands(game, ONE) if x is atom], ZERO)
