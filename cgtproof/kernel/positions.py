"""Positions with variables, and their moves. A position keeps a game's value, not its form."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Literal, NamedTuple

from cgtproof.kernel.build import (
    FALSE,
    MINUS_ONE,
    ONE,
    TRUE,
    ZERO,
    ZERO_GAME,
    and_,
    le,
    member,
    multiple,
    not_,
    num,
    plus,
    product,
    same,
)
from cgtproof.kernel.errors import require
from cgtproof.kernel.forms import OPTIONS_OF, as_form, number_option
from cgtproof.kernel.terms import GAME, Term, fresh, make, substitute, subterms
from cgtproof.kernel.theory import Theory

# A constant run of options up to this long is listed move by move.
SHORT_RUN = 16


class Position(NamedTuple):
    """number + Σ coefficient·atom. An atom is a form, a nimber, an ordinal sum or a call."""

    number: Term
    atoms: tuple[tuple[Term, Term], ...] = ()

    def term(self) -> Term:
        summands = [multiple(coefficient, atom) for atom, coefficient in self.atoms]
        summands += [] if self.number is ZERO else [num(self.number)]
        return reduce(lambda g, h: make("sum", g, h), summands) if summands else ZERO_GAME


class Option(NamedTuple):
    """`game` is an option for all values of `variables` at which `guard` holds."""

    variables: tuple[Term, ...]
    guard: Term
    game: Term


class Move(NamedTuple):
    """A move in the `summand` of a position; or the unfolding of a call that is not a form."""

    kind: Literal["atom", "number", "unfold"]
    summand: Term
    variables: tuple[Term, ...]
    guard: Term
    after: Position


def flatten(theory: Theory, game: Term) -> Position:
    require(game.sort is GAME, "a position must be a game")
    return _add(theory, Position(ZERO), [(theory.simplify(game), ONE)])


def is_empty(atom: Term) -> bool:
    return atom.op == "nim" and atom.args[0].op == "literal" and atom.args[0].value <= 0


def _add(theory: Theory, position: Position, summands: Sequence[tuple[Term, Term]]) -> Position:
    """The position, plus so many copies of each simplified game."""
    number, atoms, pending = position.number, dict(position.atoms), list(summands)
    while pending:
        game, k = pending.pop()
        match game.op, game.args:
            case "sum", summed:
                pending += [(g, k) for g in summed]
            case "negative", (g,):
                pending.append((g, make("neg", k)))
            case "times", (n, g):
                pending.append((g, product(n, k)))
            case "if", (c, g, h):
                pending += [(g, make("if", c, k, ZERO)), (h, make("if", c, ZERO, k))]
            case "num", (x,):
                number = plus(number, product(k, x))
            case _ if not is_empty(game):
                atoms[game] = plus(atoms.get(game, ZERO), k)
    items = [(atom, theory.simplify(k)) for atom, k in sorted(atoms.items())]
    return Position(theory.simplify(number), tuple(item for item in items if item[1] is not ZERO))


def moves(theory: Theory, position: Position, player: int, taken: frozenset[Term]) -> list[Move]:
    """The player's moves, then the unfoldings. No variable of a move is named like one taken."""
    found = [
        m for atom, k in position.atoms for m in _play(theory, position, atom, k, player, taken)
    ]
    exists, number = number_option(position.number, player)
    after = position._replace(number=theory.simplify(number))
    found.append(Move("number", num(position.number), (), exists, after))
    found += [m for atom, k in position.atoms for m in _unfold(theory, position, atom, k)]
    found = [move._replace(guard=theory.simplify(move.guard)) for move in found]
    return [move for move in found if move.guard is not FALSE]


def _play(
    theory: Theory, position: Position, atom: Term, k: Term, player: int, taken: frozenset[Term]
) -> Iterator[Move]:
    """k·A moves to (k−1)·A + A' for k ≥ 1, and to (k+1)·A − A' for k ≤ −1."""
    for sign, mover in ((ONE, player), (MINUS_ONE, 1 - player)):
        present = theory.simplify(le(ONE, product(sign, k)))
        for branch, body in _branches(theory, atom) if present is not FALSE else ():
            if atom.op == "call" and body.op != "form":
                continue
            for option in _options(theory, body, mover, taken):
                after = _add(theory, position, [(atom, make("neg", sign)), (option.game, sign)])
                guard = and_(present, branch, option.guard)
                yield Move("atom", atom, option.variables, guard, after)


def _unfold(theory: Theory, position: Position, atom: Term, k: Term) -> Iterator[Move]:
    for branch, body in _branches(theory, atom):
        if atom.op == "call" and body.op != "form":
            after = _add(theory, position, [(atom, make("neg", k)), (body, k)])
            yield Move("unfold", atom, (), and_(not_(same(k, ZERO)), branch), after)


def _branches(theory: Theory, game: Term) -> Iterator[tuple[Term, Term]]:
    """What the game is in each case, after unfolding it once if it is a call."""
    body = theory.simplify(theory.definitions.unfold(game)) if game.op == "call" else game
    pending = [(TRUE, body)]
    while pending:
        guard, body = pending.pop()
        if body.op == "if":
            condition, yes, no = body.args
            pending += [(and_(guard, not_(condition)), no), (and_(guard, condition), yes)]
        else:
            yield guard, body


def _options(theory: Theory, game: Term, player: int, taken: frozenset[Term]) -> Iterator[Option]:
    """All options of a simplified game. One whose options are not known is rejected."""
    if not game.free and game.op not in ("form", "nim"):
        yield from (Option((), TRUE, g) for g in theory.evaluator.options(game, player))
        return
    for branch, body in _branches(theory, game):
        side = as_form(body).args[player]
        require(not _is_circular(theory, game, side), "the options of a game are not known")
        for written in side.args:
            for option in _listed(theory, written, taken):
                yield option._replace(guard=and_(branch, option.guard))


def _is_circular(theory: Theory, game: Term, side: Term) -> bool:
    """Whether a call's options are drawn from those of its own recursion, to no known depth."""
    if game.op != "call":
        return False
    domains = [run.args[1] for run in subterms(side) if run.op == "each"]
    uses = [use for d in domains if d.op in OPTIONS_OF for use in theory.definitions.calls(d)]
    return any(use.free and theory.definitions.reaches(use.name, game.name) for use in uses)


def _listed(theory: Theory, written: Term, taken: frozenset[Term]) -> Iterator[Option]:
    """The options that one item within braces stands for."""
    written = theory.simplify(written)
    if written.op == "when":
        cases = [(Option((), written.args[0], ZERO_GAME), written.args[1])]
    elif written.op == "each":
        bound, domain, body = written.args
        members = _members(theory, bound, domain, taken)
        cases = [(case, substitute(body, {bound: case.game})) for case in members]
    else:
        yield Option((), TRUE, written)
        return
    for case, inner in cases:
        for option in _listed(theory, inner, taken | set(case.variables)):
            guard = and_(case.guard, option.guard)
            yield Option(case.variables + option.variables, guard, option.game)


def _members(theory: Theory, bound: Term, domain: Term, taken: frozenset[Term]) -> list[Option]:
    if domain.op in OPTIONS_OF:
        return list(_options(theory, domain.args[0], OPTIONS_OF.index(domain.op), taken))
    if domain.op == "range":
        low, high = domain.args
        if domain.free or high.value - low.value >= SHORT_RUN:
            k = fresh(bound, taken)
            return [Option((k,), member(k, domain), k)]
    return [Option((), TRUE, element) for element in theory.evaluator.elements(domain)]
