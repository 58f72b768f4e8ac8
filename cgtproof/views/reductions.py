"""How a game comes to its canonical form: which options are dominated, and which reverse."""

from collections.abc import Generator, Iterable, Iterator

from cgtproof.engine import Calculator, Game, as_term, spend
from cgtproof.kernel.build import form
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.terms import Term, make
from cgtproof.language import show
from cgtproof.views.document import Block, Text, joined
from cgtproof.views.forms import PLAYERS, in_order


def reduction(game: Term, calculator: Calculator) -> Block:
    """For a closed game. Its options are taken at their values, so each is canonical already."""
    theory, value = calculator.theory, calculator.value(game)
    written = [theory.evaluator.options(theory.simplify(game), player) for player in (LEFT, RIGHT)]
    sides = [in_order({calculator.value(option) for option in side}) for side in written]
    lines = [line for p in (LEFT, RIGHT) for line in _reduced(game, value, sides[p], p)]
    ending = "no option is dominated, and none reverses."
    if lines:
        lines.append(("That leaves ", _form(value.options), f", in which {ending}"))
    opening: Text = "With each option in its simplest form, ", game, " is ", _form(sides)
    if show(game) == show(_form(sides)):
        opening = "Take the options of ", game
    text = (*opening, "." if lines else f": {ending}")
    return Block("note", text, tuple(Block("line", line) for line in lines))


def _reduced(name: Term, game: Game, options: list[Game], player: int) -> Iterator[Text]:
    mover, opponent = PLAYERS[player], PLAYERS[1 - player]
    options = yield from _undominated(options, player)
    while found := _reversible(game, options, player):
        option, answer = found
        instead = in_order(answer.options[player])
        options = in_order({*options, *instead} - {option})
        why = make("<=" if player == LEFT else ">=", as_term(answer), name)
        through = f" reverses through {opponent}'s answer ", as_term(answer), ", as ", why
        result = ("gives way to ", *joined((as_term(g),) for g in instead))
        result = result if instead else ("drops out",)
        yield f"{mover}'s option ", as_term(option), *through, ", and ", *result, "."
    yield from _undominated(options, player)


def _undominated(options: list[Game], player: int) -> Generator[Text, None, list[Game]]:
    """Says which options are dominated, and returns the rest."""
    spend(len(options) ** 2)
    best = [a for a in options if not any(b is not a and _worse(a, b, player) for b in options)]
    for option in options:
        if option not in best:
            better = as_term(next(other for other in best if _worse(option, other, player)))
            yield f"{PLAYERS[player]}'s option ", as_term(option), " is dominated by ", better, "."
    return best


def _reversible(game: Game, options: list[Game], player: int) -> tuple[Game, Game] | None:
    answers = ((a, b) for a in options for b in in_order(a.options[1 - player]))
    return next(((a, b) for a, b in answers if _worse(b, game, player)), None)


def _worse(a: Game, b: Game, player: int) -> bool:
    return a <= b if player == LEFT else b <= a


def _form(sides: Iterable[Iterable[Game]]) -> Term:
    return form(*[map(as_term, in_order(side)) for side in sides])
