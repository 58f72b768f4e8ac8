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


class Piece(NamedTuple):
    """A form, number, nimber or board; or its negative, if the sign is −1."""

    game: Term
    sign: int = 1

    def term(self) -> Term:
        return multiple(literal(self.sign), self.game)


# Each piece with its number of copies, in the order in which they are written.
Pieces = tuple[tuple[Piece, int], ...]


class RealMove(NamedTuple):
    piece: Piece
    option: Pieces
    after: Pieces


def pieces_of(theory: Theory, game: Term, sign: int = 1) -> Pieces:
    return _merged(_pieces(theory, theory.simplify(game), sign, 1))


def _pieces(theory: Theory, game: Term, sign: int, copies: int) -> Iterator[tuple[Piece, int]]:
    match game.op, game.args:
        case "sum", parts:
            for part in parts:
                yield from _pieces(theory, part, sign, copies)
        case "negative", (g,):
            yield from _pieces(theory, g, -sign, copies)
        case "times", (n, g):
            yield from _pieces(
                theory, g, sign if n.value > 0 else -sign, copies * abs(int(n.value))
            )
        case "num", (x,):
            yield Piece(num(literal(sign * x.value))), copies * (x.value != 0)
        case "nim", (n,):
            if n.value > LARGEST_HEAP:
                raise LimitReached(f"a nimber beyond *{LARGEST_HEAP} has too many moves to list")
            yield Piece(game), copies * (n.value > 0)
        case "call", _ if (body := theory.simplify(theory.definitions.unfold(game))).op != "form":
            yield from _pieces(theory, body, sign, copies)
        case _:
            yield Piece(game, sign), copies


def _merged(pieces: Iterable[tuple[Piece, int]]) -> Pieces:
    counts: Counter[Piece] = Counter()
    for piece, copies in pieces:
        counts[piece] += copies
    return tuple((+counts).items())


def options(theory: Theory, piece: Piece, player: int) -> list[Pieces]:
    games = theory.evaluator.options(piece.game, player if piece.sign > 0 else 1 - player)
    return list(dict.fromkeys(pieces_of(theory, game, piece.sign) for game in games))


def real_moves(theory: Theory, position: Pieces, player: int) -> list[RealMove]:
    moves = []
    for index, (piece, copies) in enumerate(position):
        for option in options(theory, piece, player):
            after = (*position[:index], (piece, copies - 1), *option, *position[index + 1 :])
            moves.append(RealMove(piece, option, _merged(after)))
    return moves


def as_sum(position: Pieces) -> Term:
    """A few copies are written out, so that ½ + ½ does not read as arithmetic."""
    games = []
    for piece, copies in position:
        few = copies <= (4 if piece.game.op in ("num", "nim", "board") else 1)
        many = multiple(literal(piece.sign * copies), piece.game)
        games += [piece.term()] * copies if few else [many]
    return reduce(partial(make, "sum"), games) if games else ZERO_GAME
