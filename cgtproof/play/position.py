"""Real positions: the summands as they stand, with nothing added up, cancelled or split."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial, reduce
from typing import NamedTuple

from cgtproof.kernel.build import ZERO_GAME, multiple, num
from cgtproof.kernel.errors import LimitReached
from cgtproof.kernel.terms import Term, literal, make
from cgtproof.kernel.theory import Theory

LARGEST_HEAP = 1000


class RealSummand(NamedTuple):
    """A form, number, nimber or board; or its negative, if the sign is −1."""

    game: Term
    sign: int = 1

    def term(self) -> Term:
        return multiple(literal(self.sign), self.game)


# Each summand with its number of copies, in the order in which they are written.
Summands = tuple[tuple[RealSummand, int], ...]


class RealMove(NamedTuple):
    summand: RealSummand
    option: Summands
    after: Summands


def summands_of(theory: Theory, game: Term, sign: int = 1) -> Summands:
    return _merged(_summands(theory, theory.simplify(game), sign, 1))


def _summands(
    theory: Theory, game: Term, sign: int, copies: int
) -> Iterator[tuple[RealSummand, int]]:
    match game.op, game.args:
        case "sum", parts:
            for part in parts:
                yield from _summands(theory, part, sign, copies)
        case "negative", (g,):
            yield from _summands(theory, g, -sign, copies)
        case "times", (n, g):
            yield from _summands(
                theory, g, sign if n.value > 0 else -sign, copies * abs(int(n.value))
            )
        case "num", (x,):
            yield RealSummand(num(literal(sign * x.value))), copies * (x.value != 0)
        case "nim", (n,):
            if n.value > LARGEST_HEAP:
                raise LimitReached(f"a nimber beyond *{LARGEST_HEAP} has too many moves to list")
            yield RealSummand(game), copies * (n.value > 0)
        case "call", _ if (body := theory.simplify(theory.definitions.unfold(game))).op != "form":
            yield from _summands(theory, body, sign, copies)
        case _:
            yield RealSummand(game, sign), copies


def _merged(summands: Iterable[tuple[RealSummand, int]]) -> Summands:
    counts: Counter[RealSummand] = Counter()
    for summand, copies in summands:
        counts[summand] += copies
    return tuple((+counts).items())


def options(theory: Theory, summand: RealSummand, player: int) -> list[Summands]:
    games = theory.evaluator.options(summand.game, player if summand.sign > 0 else 1 - player)
    return list(dict.fromkeys(summands_of(theory, game, summand.sign) for game in games))


def real_moves(theory: Theory, position: Summands, player: int) -> list[RealMove]:
    moves = []
    for index, (summand, copies) in enumerate(position):
        for option in options(theory, summand, player):
            after = (*position[:index], (summand, copies - 1), *option, *position[index + 1 :])
            moves.append(RealMove(summand, option, _merged(after)))
    return moves


def as_sum(position: Summands) -> Term:
    """A few copies are written out, so that ½ + ½ does not read as arithmetic."""
    games = []
    for summand, copies in position:
        few = copies <= (4 if summand.game.op in ("num", "nim", "board") else 1)
        many = multiple(literal(summand.sign * copies), summand.game)
        games += [summand.term()] * copies if few else [many]
    return reduce(partial(make, "sum"), games) if games else ZERO_GAME
