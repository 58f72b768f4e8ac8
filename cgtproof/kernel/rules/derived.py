"""Theorems about games that the kernel takes on trust.

docs/kernel.md says how much of each the library `foundations` proves.
"""

from cgtproof.kernel.build import (
    TRUE,
    UP,
    ZERO,
    ZERO_GAME,
    and_,
    difference,
    equal,
    iff,
    implies,
    le,
    lt,
    not_,
    num,
    or_,
    same,
)
from cgtproof.kernel.errors import require
from cgtproof.kernel.forms import LEFT, OPTIONS_OF, RIGHT
from cgtproof.kernel.positions import flatten
from cgtproof.kernel.rules.definitions import small_options
from cgtproof.kernel.rules.registry import rule
from cgtproof.kernel.tables import same_atoms
from cgtproof.kernel.terms import GAME, Term, fresh, make, variable
from cgtproof.kernel.theory import Theory


@rule("derived")
def group(theory: Theory, conclusion: Term, *premises: Term) -> Term:
    """Comparisons add up: games are an ordered abelian group, with the numbers as a subgroup.

    What is left of the conclusion's difference, less those of the premises, must be a number.
    """
    for claim in (conclusion, *premises):
        require(claim.op == "<=" and claim.args[0].sort is GAME, "only comparisons of games add up")
    g, h = conclusion.args
    rest = difference(h, g)
    for low, high in (premise.args for premise in premises):
        rest = difference(rest, difference(high, low))
    position = flatten(theory, rest)
    follows = and_(
        implies(le(ZERO, position.number), conclusion),
        implies(lt(ZERO, position.number), not_(le(h, g))),
    )
    return implies(and_(*premises, *same_atoms(position, [])), follows)


@rule("derived")
def outcome(_: Theory, game: Term) -> Term:
    """Who wins is how the game compares with 0."""
    return and_(
        iff(make("left_wins_second", game), le(ZERO_GAME, game)),
        iff(make("right_wins_second", game), le(game, ZERO_GAME)),
        iff(make("left_wins_first", game), not_(le(game, ZERO_GAME))),
        iff(make("right_wins_first", game), not_(le(ZERO_GAME, game))),
    )


@rule("derived")
def left_stop(_: Theory, game: Term, x: Term, ups: Term) -> Term:
    """A game at most x + n·↑ has its left stop at most x; any other has it at least x."""
    stop = make("LS", game)
    return _cases(le(game, _near(x, ups)), le(stop, x), le(x, stop))


@rule("derived")
def right_stop(_: Theory, game: Term, x: Term, ups: Term) -> Term:
    """A game at least x + n·↑ has its right stop at least x; any other has it at most x."""
    stop = make("RS", game)
    return _cases(le(_near(x, ups), game), le(x, stop), le(stop, x))


def _cases(condition: Term, yes: Term, no: Term) -> Term:
    """Not an `if`, whose closed condition would be computed even where a strategy settles it."""
    return and_(implies(condition, yes), or_(condition, no))


def _near(x: Term, ups: Term) -> Term:
    return num(x) if ups is ZERO else make("sum", num(x), make("times", ups, UP))


@rule("derived")
def number(_: Theory, game: Term, x: Term) -> Term:
    """A game is a number exactly when it equals its stops."""
    stops = and_(same(make("LS", game), x), same(make("RS", game), x))
    is_x, is_number = equal(game, num(x)), make("is_number", game)
    return and_(
        implies(is_x, and_(is_number, stops)), implies(and_(is_number, stops.args[0]), is_x)
    )


@rule("derived")
def infinitesimal(_: Theory, game: Term) -> Term:
    """A game is infinitesimal exactly when both stops are 0."""
    stops = and_(same(make("LS", game), ZERO), same(make("RS", game), ZERO))
    return iff(make("infinitesimal", game), stops)


@rule("derived")
def all_small(theory: Theory, game: Term) -> Term:
    """Whether a game is all-small, from its parts as written."""

    def small(part: Term) -> Term:
        return make("all_small", part)

    match game.op, game.args:
        case "num", (x,):
            meaning = same(x, ZERO)
        case "nim", _:
            meaning = TRUE
        case "sum" | "negative", parts:
            meaning = and_(*map(small, parts))
        case "times", (n, g):
            meaning = or_(same(n, ZERO), small(g))
        case "if", (condition, g, h):
            meaning = make("if", condition, small(g), small(h))
        case "call", _:
            meaning = small(theory.definitions.unfold(game))
        case _:
            return small_options(theory, game)
    return iff(small(game), meaning)


@rule("derived")
def canonical_unique(_: Theory, g: Term, h: Term) -> Term:
    """Equal games have the same canonical form."""
    return implies(equal(g, h), same(make("canonical", g), make("canonical", h)))


@rule("derived")
def canonical_form(_: Theory, game: Term, written: Term) -> Term:
    """An equal form is canonical if no option is dominated or reversible.

    The converse fails for reversibility alone, which depends on how an option is written.
    """
    claim = make("has_canonical_form", game, written)
    a, b = (fresh(variable(name, GAME), claim.free) for name in "AB")
    undominated, irreversible = [], []
    for player in (LEFT, RIGHT):
        options, answers = make(OPTIONS_OF[player], written), make(OPTIONS_OF[1 - player], a)
        apart = make("forall", b, options, or_(same(a, b), not_(le(a, b))))
        reverses = le(b, game) if player == LEFT else le(game, b)
        undominated.append(make("forall", a, options, apart))
        irreversible.append(make("forall", a, options, make("forall", b, answers, not_(reverses))))
    necessary = and_(equal(game, written), *undominated)
    return and_(implies(claim, necessary), implies(and_(necessary, *irreversible), claim))
