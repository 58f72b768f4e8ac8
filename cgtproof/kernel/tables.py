"""Strategy tables: families of positions that are won because every move lands in a row.

Rows may lead to each other in cycles. That is sound only because each move, with its landing,
makes the position lighter; docs/kernel.md defines the weight and holds each check to it.
"""

from collections.abc import Sequence
from functools import reduce

from cgtproof.kernel.build import TRUE, ZERO, and_, implies, le, lt, minus, not_, or_, plus, same
from cgtproof.kernel.certificate import Part, Play, Reply, Row, Values
from cgtproof.kernel.errors import require
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.positions import Move, Position, flatten, is_empty, moves
from cgtproof.kernel.terms import CLAIM, GAME, Term, literal, make, substitute, subterms
from cgtproof.kernel.theory import Theory


def substitution(values: Values) -> dict[Term, Term]:
    require(len(dict(values)) == len(values), "a variable is given two values")
    return dict(values)


def moves_of(theory: Theory, row: Row) -> list[Move]:
    """The moves that a row's replies refer to: Left's if she is first, else Right's."""
    taken = row.guard.free | row.game.free
    require(all(name.sort is not GAME for name in taken), "a row has a game variable")
    return moves(theory, flatten(theory, row.game), LEFT if row.first else RIGHT, taken)


def chosen(theory: Theory, move: Move, choice: Sequence[Term]) -> Move:
    """One move out of a run of them."""
    require(len(choice) == len(move.variables), "Left must say which option she takes")
    values = dict(zip(move.variables, choice, strict=True))
    if not values:
        return move
    after = flatten(theory, substitute(move.after.term(), values))
    return move._replace(variables=(), guard=substitute(move.guard, values), after=after)


class Landings:
    """Says when a position lands in rows. Those from `settled` on are still being checked."""

    def __init__(self, theory: Theory, rows: Sequence[Play | Row], settled: int) -> None:
        self._theory, self._rows, self._settled = theory, rows, settled

    def row_is_won(self, row: Row) -> Term:
        """The claim that wherever the row's guard holds, its replies are enough."""
        require(row.guard.sort is CLAIM, "a guard must be a claim")
        options = moves_of(self._theory, row)
        require(all(r.move in range(len(options)) for r in row.replies), "a reply has no move")
        if row.first:
            return implies(row.guard, or_(*[self.wins(options[r.move], r) for r in row.replies]))
        # Where a call is not a form, its moves are not listed, and unfolding it must win.
        all_listed = not_(or_(*[move.guard for move in options if move.kind == "unfold"]))
        claims = []
        for index, move in enumerate(options):
            answers = [self.answers(move, reply) for reply in row.replies if reply.move == index]
            possible = move.guard if move.kind == "unfold" else and_(all_listed, move.guard)
            claims.append(implies(possible, or_(*answers)))
        return implies(row.guard, and_(*claims))

    def wins(self, move: Move, reply: Reply) -> Term:
        """The claim that Left, moving first, can make this move and wins by it."""
        move = chosen(self._theory, move, reply.choice)
        return and_(move.guard, self._follows(move, move.kind == "unfold", reply))

    def answers(self, move: Move, reply: Reply) -> Term:
        """The claim that Left wins after this move of Right's."""
        require(not reply.choice, "Left cannot choose Right's move")
        return self._follows(move, move.kind != "unfold", reply)

    def _follows(self, move: Move, first: bool, reply: Reply) -> Term:
        values, after = substitution(reply.at), move.after
        if values:
            after = flatten(self._theory, substitute(after.term(), values))
        return and_(
            *map(same, values, values.values()), self.lands(after, first, reply.parts, move)
        )

    def lands(
        self, position: Position, first: bool, parts: Sequence[Part], move: Move | None = None
    ) -> Term:
        """The claim that the position is the sum of the parts and a number that does no harm."""
        require(all(part.row in range(len(self._rows)) for part in parts), "a part has no row")
        firsts = sum(self._rows[part.row].first for part in parts)
        require(firsts <= first, "too many parts are won only by moving first")
        guards, pieces = zip(*map(self._instance, parts), strict=True) if parts else ((), ())
        spare = reduce(minus, [piece.number for piece in pieces], position.number)
        claims = [*guards, lt(ZERO, spare) if first and not firsts else le(ZERO, spare)]
        claims += same_atoms(position, pieces)
        open_pieces = [
            p for p, part in zip(pieces, parts, strict=True) if part.row >= self._settled
        ]
        if open_pieces:
            after_call = move is not None and move.summand.op == "call"
            claims += _no_heavier(position, open_pieces, after_call)
            if move is None or move.kind == "number":
                # Only the number got simpler, so the row must be used at that very number.
                require(len(parts) == 1, "a position is split just after a move in the number")
                claims.append(same(spare, ZERO))
        return and_(*claims)

    def _instance(self, part: Part) -> tuple[Term, Position]:
        """A row at given values. Its atoms stay apart even if they coincide: they all weigh."""
        row, values = self._rows[part.row], substitution(part.values)

        def at(term: Term) -> Term:
            return self._theory.simplify(substitute(term, values))

        number, atoms = flatten(self._theory, row.game)
        guard = at(row.guard) if isinstance(row, Row) else TRUE
        return guard, Position(at(number), tuple((at(atom), at(k)) for atom, k in atoms))


def _coefficients(pieces: Sequence[Position]) -> dict[Term, list[Term]]:
    found: dict[Term, list[Term]] = {}
    for piece in pieces:
        for atom, k in piece.atoms:
            if not is_empty(atom):
                found.setdefault(atom, []).append(k)
    return found


def same_atoms(position: Position, pieces: Sequence[Position]) -> list[Term]:
    """Each atom occurs as often in the pieces as in the position; two equal nimbers are none."""
    have, found = dict(position.atoms), _coefficients(pieces)
    claims = []
    for atom in have | found:
        gap = reduce(minus, found.get(atom, []), have.get(atom, ZERO))
        claims.append(same(make("mod", gap, literal(2)) if atom.op == "nim" else gap, ZERO))
    return claims


def _no_heavier(position: Position, pieces: Sequence[Position], after_call: bool) -> list[Term]:
    """No atom has more copies, of either sign, in the pieces than in the position.

    A move in a call has used up some recursion, which outweighs all atoms that hold no call.
    """
    have = dict(position.atoms)
    return [
        le(reduce(plus, [make("abs", k) for k in copies]), make("abs", have.get(atom, ZERO)))
        for atom, copies in _coefficients(pieces).items()
        if not after_call or any(term.op == "call" for term in subterms(atom))
    ]
