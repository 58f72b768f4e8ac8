"""The definitions of the built-in games: each as a form in braces."""

from cgtproof.kernel.boards import position_of
from cgtproof.kernel.build import MINUS_ONE, ONE, ZERO, form, le, lt, minus, num, or_, plus
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.terms import GAME, INT, Term, fresh, make, variable

LEFT, RIGHT = 0, 1
# The operator that gives a player's options as a domain.
OPTIONS_OF = ("left", "right")


def as_form(game: Term) -> Term:
    """A form in braces that is identical to `game`, which is neither a call nor an `if`."""
    if game.op == "form":
        return game
    return form(_options(game, LEFT), _options(game, RIGHT))


def number_option(x: Term, player: int) -> tuple[Term, Term]:
    """When the player has a move in the number x, and where it leads."""
    step = make("step", x)
    if player == LEFT:
        return or_(lt(step, ONE), lt(ZERO, x)), minus(x, step)
    return or_(lt(step, ONE), lt(x, ZERO)), plus(x, step)


def _options(game: Term, player: int) -> list[Term]:
    option = fresh(variable("X", GAME), game.free)

    def each(summand: Term, mover: int, result: Term) -> Term:
        return make("each", option, make(OPTIONS_OF[mover], summand), result)

    match game.op, game.args:
        case "num", (x,):
            exists, value = number_option(x, player)
            return [make("when", exists, num(value))]
        case "nim", (n,):
            k = fresh(variable("k", INT), game.free)
            return [make("each", k, make("range", ZERO, minus(n, ONE)), make("nim", k))]
        case "negative", (g,):
            return [each(g, 1 - player, make("negative", option))]
        case "sum", (g, h):
            return [
                each(g, player, make("sum", option, h)),
                each(h, player, make("sum", g, option)),
            ]
        case "times", (n, g):
            above = make("sum", make("times", minus(n, ONE), g), option)
            below = make("sum", make("times", plus(n, ONE), g), make("negative", option))
            return [
                make("when", le(ONE, n), each(g, player, above)),
                make("when", le(n, MINUS_ONE), each(g, 1 - player, below)),
            ]
        case "board", _:
            ruleset, position = position_of(game)
            return [ruleset.game(after) for after in ruleset.options(position, player)]
        case "ordinal_sum", (g, h):
            return [each(g, player, option), each(h, player, make("ordinal_sum", g, option))]
    raise Rejected("the options of a game are not known")
