"""What the engine can add to a verified statement: lines of play, reductions, and why it is false.

None of this is part of the proof, and whatever costs too much is left out.
"""

from collections.abc import Generator, Iterable, Iterator
from itertools import islice, product

from cgtproof.engine import (
    Calculator,
    CanonicalGame,
    as_term,
    give_up_after,
    spend,
)
from cgtproof.engine.temperature import thermograph
from cgtproof.explain.document import Block, Text, joined
from cgtproof.explain.form_facts import PLAYERS, in_order
from cgtproof.explain.outline import Outline
from cgtproof.explain.refutation import explained, failing_case, if_cheap
from cgtproof.explain.simplify import Tidier
from cgtproof.explain.statement import ILLUSTRATED, assigned
from cgtproof.explain.thermographs import ThermographFigure
from cgtproof.kernel.build import form, member
from cgtproof.kernel.certificate import Certificate
from cgtproof.kernel.dyadic import Dyadic
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.terms import GAME, Term, literal, make, substitute, subterms
from cgtproof.kernel.theory import Theory
from cgtproof.language import show
from cgtproof.language.operators import STOPS

WORK = 300_000
SECONDS = 10
MOST_NOTES = 4
# Values to try for an example, of which the first are large enough to show the pattern.
_SAMPLES = [literal(n) for n in (3, 2, 1, 0, -1, -2, 4, 5)]
_MOST_TRIES = 600


def illustrations(certificate: Certificate, outline: Outline) -> list[Block]:
    blocks: list[Block] = []
    if certificate.verdict == "refuted" and (why := explained(certificate, WORK)):
        blocks.append(Block("note", ("Why it fails:",), tuple(Block("line", text) for text in why)))
    with if_cheap(WORK, SECONDS):
        for block in _notes(certificate, outline):  # those found before a limit are kept
            blocks.append(block)
    return blocks


def _notes(certificate: Certificate, outline: Outline) -> Iterator[Block]:
    calculator = Calculator(outline.theory)
    values: list[tuple[Term, Term]] = []
    claim = failing_case(certificate)[1]
    if certificate.verdict == "proved":
        claim, values = _example(certificate.statement, calculator)
    closed = [t for t in subterms(claim) if t.op in ILLUSTRATED and not t.free]
    for index, term in enumerate(closed[:MOST_NOTES]):
        if term.op in STOPS:
            note = line_of_play(term, calculator, outline.tidy)
        else:
            game = _reduced(term, calculator)
            note = reduction(outline.tidy.term(game) if values else game, calculator)
        if values and not index:
            yield Block("note", ("For example, take ", *assigned(values), "."))
        yield note


def _reduced(term: Term, calculator: Calculator) -> Term:
    """The game; or the form that is claimed for it, if that is equal but not canonical."""
    if term.op == "has_canonical_form" and not calculator.value(term):
        game, claimed = term.args
        return claimed if calculator.value(game) is calculator.value(claimed) else game
    return term.args[0]


def _example(claim: Term, calculator: Calculator) -> tuple[Term, list[tuple[Term, Term]]]:
    """The conclusion at small numbers that meet the hypotheses, if there are any."""
    statement, names, hypotheses = claim, [], []
    while claim.op in ("forall", "->"):
        if claim.op == "forall":
            if claim.args[0].sort is GAME or claim.args[0] in names:
                return statement, []
            names.append(claim.args[0])
        hypotheses.append(member(*claim.args[:2]) if claim.op == "forall" else claim.args[0])
        claim = claim.args[-1]
    for point in islice(product(_SAMPLES, repeat=len(names)), _MOST_TRIES):
        values = dict(zip(names, point, strict=True))
        if all(calculator.value(substitute(hypothesis, values)) for hypothesis in hypotheses):
            return substitute(claim, values), list(values.items())
    return statement, []


def reduction(game: Term, calculator: Calculator) -> Block:
    """For a closed game. Its options are taken at their values, so each is canonical already."""
    theory, value = calculator.theory, calculator.value(game)
    written = [theory.evaluator.options(theory.simplify(game), player) for player in (LEFT, RIGHT)]
    sides = [in_order({calculator.value(option) for option in side}) for side in written]
    lines = [line for p in (LEFT, RIGHT) for line in _reduce_side(game, value, sides[p], p)]
    ending = "no option is dominated, and none reverses."
    if lines:
        lines.append(("That leaves ", _form(value.options), f", in which {ending}"))
    opening: Text = "With each option in its simplest form, ", game, " is ", _form(sides)
    if show(game) == show(_form(sides)):
        opening = "Take the options of ", game
    text = (*opening, "." if lines else f": {ending}")
    return Block("note", text, tuple(Block("line", line) for line in lines))


def _reduce_side(
    name: Term, game: CanonicalGame, options: list[CanonicalGame], player: int
) -> Iterator[Text]:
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


def _undominated(
    options: list[CanonicalGame], player: int
) -> Generator[Text, None, list[CanonicalGame]]:
    """Says which options are dominated, and returns the rest."""
    spend(len(options) ** 2)
    best = [a for a in options if not any(b is not a and _worse(a, b, player) for b in options)]
    for option in options:
        if option not in best:
            better = as_term(next(other for other in best if _worse(option, other, player)))
            yield f"{PLAYERS[player]}'s option ", as_term(option), " is dominated by ", better, "."
    return best


def _reversible(
    game: CanonicalGame, options: list[CanonicalGame], player: int
) -> tuple[CanonicalGame, CanonicalGame] | None:
    answers = ((a, b) for a in options for b in in_order(a.options[1 - player]))
    return next(((a, b) for a, b in answers if _worse(b, game, player)), None)


def _worse(a: CanonicalGame, b: CanonicalGame, player: int) -> bool:
    return a <= b if player == LEFT else b <= a


def _form(sides: Iterable[Iterable[CanonicalGame]]) -> Term:
    return form(*[map(as_term, in_order(side)) for side in sides])


def line_of_play(stop: Term, calculator: Calculator, tidy: Tidier) -> Block:
    """For a closed `LS(G)` or `RS(G)`: best play in G as it is written, until it is a number."""
    (game,), player = stop.args, STOPS.index(stop.op)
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


def _stop(game: CanonicalGame, player: int) -> Dyadic:
    return game.left_stop if player == LEFT else game.right_stop


def thermographs_of(
    games: Iterable[Term], theory: Theory, most: int = 3, work: int = 200_000
) -> list[tuple[Term, ThermographFigure]]:
    """Of the first few games that are hot, as far as that much work goes."""
    found, calculator = [], Calculator(theory)
    with give_up_after(work, Rejected, RecursionError):
        for game in games:
            if (graph := thermograph(calculator.value(game))).temperature > 0:
                found.append((game, ThermographFigure(*graph)))
    return found[:most]
