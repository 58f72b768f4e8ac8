"""Boards in a family of games give way to their values, which have far fewer positions."""

import math
from typing import NamedTuple

from cgtproof.engine import as_term
from cgtproof.kernel.build import ONE, ZERO_GAME, and_, le, minus, plus
from cgtproof.kernel.certificate import Deduction, Hypothesis, Instance, Played, Rule
from cgtproof.kernel.deduction import game_to_win
from cgtproof.kernel.positions import flatten
from cgtproof.kernel.terms import INT, Term, make, substitute, variable
from cgtproof.prover.context import Context
from cgtproof.prover.errors import Stuck
from cgtproof.prover.finite.strategies import Win
from cgtproof.prover.lemmas import Lemma

COPIES = variable("k", INT)


class Valued(NamedTuple):
    """A comparison with no board as a summand, and what shows it to say the same as another."""

    comparison: Term
    rules: tuple[Rule, ...]
    # Each lemma is needed with this many `COPIES`.
    lemmas: tuple[tuple[Lemma, Term], ...]


def is_board(game: Term) -> bool:
    return game.op in ("board", "rectangle") and not game.free


def valued(context: Context, comparison: Term) -> Valued | None:
    """None if `G <= H` has no board as a summand."""
    position = flatten(context.theory, game_to_win(comparison)[0])
    values = {atom: as_term(context.value(atom)) for atom, _ in position.atoms if is_board(atom)}
    if not values:
        return None
    atoms = tuple((values.get(atom, atom), k) for atom, k in position.atoms)
    rest = flatten(context.theory, position._replace(atoms=atoms).term())
    plain = context.simplify(le(ZERO_GAME, rest.term()))
    lemmas = tuple(
        (_copies_of(context, atom, values[atom]), k) for atom, k in position.atoms if atom in values
    )
    equalities = [substitute(lemma.goal, {COPIES: k}).args for lemma, k in lemmas]
    at_least, at_most = zip(*equalities, strict=True)
    rules = (
        Rule("group", (comparison, plain, *at_least)),
        Rule("group", (plain, comparison, *at_most)),
    )
    return Valued(plain, rules, lemmas)


def _copies_of(context: Context, board: Term, value: Term) -> Lemma:
    """k·board = k·value for every integer k, by induction on its size."""
    if board not in context.valued_boards:

        def both(k: Term) -> tuple[Term, Term]:
            boards, values = make("times", k, board), make("times", k, value)
            return le(values, boards), le(boards, values)

        single = le(value, board), le(board, value)
        wins = [context.finite.find(Win(*game_to_win(c), True), math.inf) for c in single]
        if None in wins:
            raise Stuck("a finite strategy would be too large")
        games, rows = context.finite.steps(filter(None, wins))
        instances: list[Instance] = [
            Played(claim, rows[win]) for claim, win in zip(single, wins, strict=True) if win
        ]
        instances += [Rule("group", (goal,)) for goal in both(COPIES)]
        for k, steps in ((minus(COPIES, ONE), single), (plus(COPIES, ONE), single[::-1])):
            instances.append(Hypothesis(((COPIES, k),)))
            instances += [Rule("group", c) for c in zip(both(COPIES), both(k), steps, strict=True)]
        deduction = Deduction(and_(*both(COPIES)), tuple(instances), (make("abs", COPIES),))
        context.valued_boards[board] = Lemma(deduction, (), games)
    return context.valued_boards[board]
