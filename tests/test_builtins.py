"""Each layer's table of built-ins covers the kernel's, and none guesses at an unknown operator."""

import pytest

from cgtproof.engine import Calculator, as_term
from cgtproof.engine.values import ON_TOTALS, ON_VALUES
from cgtproof.kernel.build import TRUE, UP, num, truth
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.terms import (
    BINDERS,
    CLAIM,
    DOMAIN,
    GAME,
    INT,
    NUMBER,
    OF_VALUE,
    OUTCOME,
    RELATIONS,
    SIGNATURES,
    VARIADIC,
    literal,
    make,
)
from cgtproof.kernel.theory import Theory
from cgtproof.language import read_expression, show
from cgtproof.language.keywords import DOMAINS, FUNCTIONS
from cgtproof.language.operators import AGGREGATES, BUILTINS

# The kernel makes these without a signature.
SPECIAL = {"literal", "variable", "call", "ruleset", "board", "word", "if", "list", "item"}
# The engine compiles these case by case, or leaves them to the kernel's evaluator.
ENGINE_CASES = {"forall", "exists", "->", "in", "form", "ordinal_sum", "rectangle"}
ENGINE_CASES |= {"formal_birthday", "all_small", "has_canonical_form", *AGGREGATES}
# These have no value of their own.
PARTS = {"when", "each", *[op for op, sorts in SIGNATURES.items() if sorts[-1] is DOMAIN]}

GAMES = ["0", "1/2", "-1", "*", "↑", "↓*", "{2 | -1}", "{1 | {0 | -3}}", "{* | *}"]


def applied(op, game):
    numbers = iter([literal(3), literal(4)])
    others = {GAME: game, CLAIM: TRUE}
    return make(op, *[others.get(sort) or next(numbers) for sort in SIGNATURES[op][:-1]])


def test_the_languages_table_is_the_kernels():
    assert set(BUILTINS) == {*SIGNATURES, *VARIADIC, *RELATIONS, *BINDERS, *SPECIAL}


def test_the_engines_table_is_the_kernels():
    assert sorted([*ON_VALUES, *ON_TOTALS, *ENGINE_CASES, *PARTS]) == sorted(SIGNATURES)


def test_every_function_of_a_value_can_be_written():
    assert set(OF_VALUE) <= set(FUNCTIONS)


@pytest.mark.parametrize("op", [op for op in FUNCTIONS if op not in DOMAINS])
def test_a_function_is_printed_read_and_computed_alike_in_every_layer(op):
    kernel, engine = Theory(Definitions()), Calculator()
    for text in GAMES:
        game = read_expression(text).term
        term = applied(op, game if game.sort is GAME else num(game))
        value = engine.value(term)
        assert engine.value(read_expression(show(term, exact_form=True)).term) == value
        if term.sort is GAME:
            assert kernel.evaluator.holds(make("=", term, as_term(value)))
        elif term.sort is OUTCOME:
            assert kernel.evaluator.holds(make("=", term, make(value)))
        else:
            assert kernel.evaluator.value(term) is (truth if term.sort is CLAIM else literal)(value)


@pytest.mark.parametrize("sort", [INT, NUMBER, CLAIM, GAME])
@pytest.mark.parametrize("argument", [UP, literal(1)], ids=["game", "integer"])
def test_an_operator_with_only_a_signature_raises_everywhere(monkeypatch, argument, sort):
    op = f"trial_{sort}"  # terms are interned, so each sort needs a name of its own
    monkeypatch.setitem(SIGNATURES, op, (argument.sort, sort))
    term, kernel = make(op, argument), Theory(Definitions()).evaluator
    with pytest.raises(Rejected, match=r"cannot be computed|are not known"):
        (kernel.canonical if sort is GAME else kernel.value)(term)
    with pytest.raises(Rejected, match=f"the engine cannot compute `{op}`"):
        Calculator().value(term)
    with pytest.raises(Rejected, match=f"`{op}` has no notation"):
        show(term)
