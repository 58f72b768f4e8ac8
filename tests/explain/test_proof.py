"""The wording of `show`, on strategies that are written out here and so do not change."""

from cgtproof.explain.proof import proof_lines
from cgtproof.kernel.certificate import (
    Certificate,
    Deduction,
    Entry,
    Part,
    Play,
    Played,
    Reply,
    Row,
    Strategy,
    Table,
    Witness,
)
from cgtproof.kernel.checker import verify
from cgtproof.kernel.terms import INT
from cgtproof.language import read_expression


def term(text):
    return read_expression(text, (), {"k": INT, "n": INT}).term


def shown(statement, rows, *instances):
    certificate = Certificate("t", "proved", statement, (rows, Deduction(statement, instances)))
    verify(certificate)
    return proof_lines(certificate)[2:]


def test_a_finite_strategy_gives_an_answer_to_each_move():
    games = ("*", True), ("↑", False), ("↑*", True), ("⇑", False)
    rows = tuple(Play(term(game), first) for game, first in games)
    claim = term("0 <= ⇑")
    assert shown(claim, Strategy(rows, arithmetic=False), Played(claim, 3)) == [
        "To show 0 ≤ ⇑, consider ⇑. Left wins it moving second by case 1.",
        "Case 1. 2·↑ ≥ 0.",
        "  If Right plays ↑ to *, leaving ↑*,",
        "    Left answers * to 0, leaving ↑: this is case 2.",
        "Case 2. ↑ ≥ 0.",
        "  If Right plays ↑ to *,",
        "    Left answers * to 0, and wins.",
        "",
        "Hence 0 ≤ ⇑.",
    ]


def test_a_table_gives_guards_and_values_with_equalities_substituted_away():
    def at(row, **values):
        return (Part(row, tuple((term(x), term(value)) for x, value in values.items())),)

    rows = (
        Row(term("k = n - 1 and n >= 1"), term("k·↑"), False, (Reply(0, at(1, n="k - 1")),)),
        Row(term("n >= 0"), term("n·↑*"), True, (Reply(0, at(0, k="n", n="n + 1")),)),
    )
    claim = term("forall n: nat, 0 <= n·↑")
    cited = Witness(claim, term("n")), Entry(term("0 <= n·↑"), at(0, k="n", n="n + 1"))
    assert shown(claim, Table(rows), *cited) == [
        "To show 0 ≤ n·↑, consider n·↑. "
        "Left wins it moving second if n ≥ 0, by case 1 with n for k.",
        "Case 1. k·↑ ≥ 0, for k ≥ 0.",
        "  If k ≥ 1 and Right plays ↑ to *, leaving (k − 1)·↑ + *,",
        "    Left answers * to 0, leaving (k − 1)·↑: since k − 1 ≥ 0, this is case 1 again with"
        " k − 1 for k.",
        "",
        "Cases may recur, but every play ends, and Left always has an answer.",
        "",
        "Hence forall n: nat, 0 ≤ n·↑.",
    ]
