"""What the words of the theory mean, for all games."""

from collections.abc import Callable
from functools import partial

from cgtproof.kernel.build import (
    ONE,
    TRUE,
    ZERO,
    ZERO_GAME,
    and_,
    difference,
    equal,
    iff,
    implies,
    le,
    lt,
    minus,
    not_,
    num,
    or_,
    plus,
    same,
)
from cgtproof.kernel.errors import require
from cgtproof.kernel.forms import LEFT, OPTIONS_OF, RIGHT
from cgtproof.kernel.rules.registry import rule
from cgtproof.kernel.terms import GAME, NUMBER, Term, fresh, make, variable
from cgtproof.kernel.theory import Theory


def _over(
    quantifier: str, player: int, game: Term, claim: Callable[[Term], Term], *around: Term
) -> Term:
    """A claim about all, or some, of a player's options. It may mention `around` as well."""
    option = fresh(variable("X", GAME), game.free.union(*[term.free for term in around]))
    return make(quantifier, option, make(OPTIONS_OF[player], game), claim(option))


@rule("definition")
def order(_: Theory, g: Term, h: Term) -> Term:
    """G ≤ H unless H ≤ some Left option of G, or some Right option of H is ≤ G."""
    require(g.sort is GAME, "only games have options")
    lefts = _over("forall", LEFT, g, lambda x: not_(le(h, x)), h)
    rights = _over("forall", RIGHT, h, lambda x: not_(le(x, g)), g)
    return iff(le(g, h), and_(lefts, rights))


@rule("definition")
def identity(_: Theory, g: Term, h: Term) -> Term:
    """Two forms are the same when they have the same options."""

    def within(one: Term, other: Term, player: int) -> Term:
        def matched(x: Term) -> Term:
            return _over("exists", player, other, partial(same, x), x)

        return _over("forall", player, one, matched, other)

    pairs = [(g, h, LEFT), (h, g, LEFT), (g, h, RIGHT), (h, g, RIGHT)]
    return iff(same(g, h), and_(*[within(*pair) for pair in pairs]))


@rule("definition")
def winner(_: Theory, game: Term) -> Term:
    """A player wins first by moving to a win, and second if every move leaves one."""
    claims = []
    for player, name in enumerate(("left", "right")):
        first, second = partial(make, f"{name}_wins_first"), partial(make, f"{name}_wins_second")
        claims.append(iff(first(game), _over("exists", player, game, second)))
        claims.append(iff(second(game), _over("forall", 1 - player, game, first)))
    return and_(*claims)


@rule("definition")
def copies(_: Theory, n: Term, game: Term) -> Term:
    """n·G is n copies of G; for n < 0, it is −n copies of −G."""
    multiple = make("times", n, game)
    more = make("sum", make("times", minus(n, ONE), game), game)
    fewer = difference(make("times", plus(n, ONE), game), game)
    return and_(
        implies(same(n, ZERO), same(multiple, ZERO_GAME)),
        implies(lt(ZERO, n), same(multiple, more)),
        implies(lt(n, ZERO), same(multiple, fewer)),
    )


@rule("definition")
def equals_number(_: Theory, game: Term) -> Term:
    """A game is a number when it equals one."""
    x = fresh(variable("x", NUMBER), game.free)
    return iff(make("is_number", game), make("exists", x, make("number"), equal(game, num(x))))


@rule("definition")
def stops(_: Theory, game: Term) -> Term:
    """A number is its own stop. Any other game's left stop is its Left options' best right stop."""
    left, right, is_number = (make(op, game) for op in ("LS", "RS", "is_number"))
    claims = [implies(is_number, and_(equal(game, num(left)), same(left, right)))]
    claims += [or_(is_number, _best_stop(game, player)) for player in (LEFT, RIGHT)]
    return and_(*claims)


def _best_stop(game: Term, player: int) -> Term:
    stop, reply = make(("LS", "RS")[player], game), partial(make, ("RS", "LS")[player])
    no_better = partial(make, ("<=", ">=")[player])
    can_move = _over("exists", player, game, lambda _: TRUE)
    return and_(
        _over("forall", player, game, lambda x: no_better(reply(x), stop)),
        implies(can_move, _over("exists", player, game, lambda x: same(reply(x), stop))),
    )


@rule("definition")
def below_numbers(_: Theory, game: Term) -> Term:
    """G is infinitesimal when −x < G < x for every number x > 0."""
    x = fresh(variable("x", NUMBER), game.free)
    between = and_(lt(num(make("neg", x)), game), lt(game, num(x)))
    return iff(
        make("infinitesimal", game),
        make("forall", x, make("number"), implies(lt(ZERO, x), between)),
    )


@rule("definition")
def small_options(_: Theory, game: Term) -> Term:
    """G is all-small when both players can move or neither can, and all options are all-small."""
    small = partial(make, "all_small")
    can_move = [_over("exists", player, game, lambda _: TRUE) for player in (LEFT, RIGHT)]
    options = [_over("forall", player, game, small) for player in (LEFT, RIGHT)]
    return iff(small(game), and_(iff(*can_move), *options))


@rule("definition")
def born_after(_: Theory, game: Term) -> Term:
    """A form is born after all its options. This is what makes Conway induction an induction."""
    day = make("formal_birthday", game)
    earlier = [
        _over("forall", p, game, lambda x: lt(make("formal_birthday", x), day))
        for p in (LEFT, RIGHT)
    ]
    return and_(le(ZERO, day), *earlier)


@rule("definition")
def born_next(_: Theory, game: Term) -> Term:
    """A form is born on day 0, or on the day after one of its options."""
    day = make("formal_birthday", game)

    def eve(x: Term) -> Term:
        return same(plus(make("formal_birthday", x), ONE), day)

    return or_(same(day, ZERO), *[_over("exists", player, game, eve) for player in (LEFT, RIGHT)])


@rule("definition")
def born_first(_: Theory, game: Term, other: Term) -> Term:
    """The birthday is the least formal birthday of an equal form, and canonical(G) has it."""
    day, simplest = make("birthday", game), make("canonical", game)
    return and_(
        implies(equal(game, other), le(day, make("formal_birthday", other))),
        equal(game, simplest),
        same(day, make("formal_birthday", simplest)),
    )


@rule("axiom")
def number_is_canonical(_: Theory, x: Term) -> Term:
    """A number stands for its canonical form."""
    return same(make("birthday", num(x)), make("formal_birthday", num(x)))
