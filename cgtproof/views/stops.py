"""The line of play that leads to a stop."""

from collections.abc import Iterator

from cgtproof.engine import Calculator, Game, spend
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.terms import Term, literal, make
from cgtproof.views.document import Block, Text
from cgtproof.views.forms import PLAYERS
from cgtproof.views.tidy import Tidier


def line_of_play(stop: Term, calculator: Calculator, tidy: Tidier) -> Block:
    """For a closed `LS(G)` or `RS(G)`: best play in G as it is written, until it is a number."""
    (game,), player = stop.args, LEFT if stop.op == "LS" else RIGHT
    number = literal(_stop(calculator.value(game), player))
    moves = [(f"{PLAYERS[p]} moves to ", tidy.term(g)) for p, g in _play(game, player, calculator)]
    claim = make("=", stop, number)
    if not moves:
        return Block("note", (claim, ", as the game is that number already."))
    lines: list[Text] = [(*move, ".") for move in moves[:-1]]
    equals = () if moves[-1][1].args == (number,) else (", which equals ", number)
    lines.append((*moves[-1], *equals, ". Play stops at this number."))
    text = claim, f": with {PLAYERS[player]} to start, best play runs as follows."
    return Block("note", text, tuple(Block("line", line) for line in lines))


def _play(game: Term, player: int, calculator: Calculator) -> Iterator[tuple[int, Term]]:
    theory = calculator.theory
    game = theory.simplify(game)
    while calculator.value(game).number is None:
        options = theory.evaluator.options(game, player)
        spend(100 * len(options))
        best = max if player == LEFT else min
        opponent = 1 - player
        game = best(options, key=lambda option: _stop(calculator.value(option), opponent))
        yield player, game
        player = opponent


def _stop(game: Game, player: int) -> Dyadic:
    return game.left_stop if player == LEFT else game.right_stop
