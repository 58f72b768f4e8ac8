"""Lean finds the same moves in a word as the kernel does, whatever the rules and the word."""

from random import Random

import pytest
from kernel.test_boards import random_game
from kernel.test_words import random_word, ruleset_of

from cgtproof.export.lean.errors import Unexportable
from cgtproof.export.lean.facts.reasoning import Reasoner
from cgtproof.export.lean.steps.shapes import LeanShape
from cgtproof.export.lean.text import boards
from cgtproof.export.lean.text.module import LeanModule
from cgtproof.kernel.boards import interpreter
from cgtproof.kernel.build import ZERO_GAME, form
from cgtproof.kernel.definitions import Definition, Definitions
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.matching import WALL, word_moves
from cgtproof.kernel.shapes import check_shape, option_for
from cgtproof.kernel.terms import GAME, INT, call, make, variable
from cgtproof.kernel.theory import Theory
from cgtproof.kernel.words import Factor, word


def shape(name, rules, factors, body=ZERO_GAME):
    """With a parameter for each count."""
    wall = interpreter(rules).cells[-1]
    own = [
        Factor(cells.replace(WALL, wall), n and variable(f"n{at}", INT))
        for at, (cells, n) in enumerate(factors)
    ]
    head = call(name, GAME, *[n for _, n in own if n])
    return Definition(head, (make("nat"),) * len(head.args), body, word=word(rules, tuple(own)))


def exported(rules, factors):
    """The proof of one shape's equation. Each part is a shape of its own, which is only defined."""
    parts = []

    def part_for(part):
        parts.append(shape(f"part{len(parts)}", rules, part))
        return call(parts[-1].name, GAME, *[n for _, n in part if n])

    factors = tuple(Factor(u, n and variable(f"n{at}", INT)) for at, (u, n) in enumerate(factors))
    moves = [word_moves(rules, factors, player) for player in (0, 1)]
    sides = [[option_for(m, list(map(part_for, m.parts))) for m in side] for side in moves]
    whole = shape("whole", rules, factors, form(*sides))
    module = LeanModule(Theory(Definitions([whole, *parts])))
    list(check_shape(module.theory, whole))
    reasoner = Reasoner(module)
    shapes = [LeanShape(reasoner, each) for each in (whole, *parts)]
    module.declarations += [each.text() for each in shapes]
    shapes[0].solve()
    ruleset = rules, module.print(rules)
    texts = [boards.ruleset_definition(*ruleset), boards.ruleset_lemmas(*ruleset)]
    return "\n\n".join([*texts, *module.declarations])


def trials(rulesets):
    """For each ruleset, a random word with moves, if one is found that can be exported."""
    for number, rules in enumerate(rulesets):
        rng, game = Random(number), interpreter(rules)
        for _ in range(20):
            try:
                text = exported(rules, random_word(rng, game.live * 3 + game.cells))
            except (Rejected, Unexportable):
                continue
            if 2 <= text.count(": Board.Match") <= 5:
                yield f"namespace Trial{number}\n{text}\nend Trial{number}"
                break


def test_lean_accepts_the_moves_of_random_words(lean):
    shipped = map(ruleset_of, ["push", "kayles"])
    texts = list(trials([*shipped, *[random_game(seed).term for seed in range(4)]]))
    assert len(texts) >= 3
    opening = (
        "import Cgt\nset_option maxRecDepth 100000\nnoncomputable section\nnamespace Cgt.Trials"
    )
    checked = lean("\n\n".join([opening, *texts]))
    assert checked.returncode == 0, checked.stdout


def test_a_column_that_turns_into_a_row_is_refused():
    rulesets = [random_game(seed).term for seed in range(30)]
    rules = next(filter(boards.turns_a_column_into_a_row, rulesets))
    with pytest.raises(Unexportable, match="a column that it turns into a row"):
        exported(rules, (Factor(interpreter(rules).live[0], variable("n", INT)),))
