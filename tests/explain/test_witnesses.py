"""Proofs of `exists`: the value is named, and the steps are stated plainly."""

from itertools import product

import pytest
from cli.running import PATIENCE
from prover.proofs import decide, theorem_of

from cgtproof.engine import Calculator
from cgtproof.explain.claims import plainly
from cgtproof.explain.proof import proof_lines
from cgtproof.explain.remarks import witness_lines, witness_of
from cgtproof.kernel.certificate import Certificate, Deduction, Rule
from cgtproof.kernel.checker import verify
from cgtproof.kernel.terms import GAME, INT, substitute
from cgtproof.language import read_expression, show
from cgtproof.runtime import verdict
from cgtproof.store.store import StoredFile


def term(text):
    return read_expression(text, (), {"G": GAME, "H": GAME, "n": INT}).term


def shown(claim):
    return proof_lines(decide(claim).certificate)


@pytest.mark.parametrize(
    ("claim", "values"),
    [
        ("exists n: nat, n·↑ > *", "n = 2"),
        ("exists G: game, G != 0 and G + G = 0", "G = *"),
        ("exists n in 0..5, n > 3", "n = 4"),
        ("exists G in [↑, *, 1], G || 0", "G = *"),
        ("exists n: nat, k in 0..n, k·↑ > *", "n = 2, k = 2"),
        ("exists n in 0..3, m: nat, n·↑ + *m > 0 and m = 1", "n = 2, m = 1"),
        ("not (forall n: nat, n·↑ > *)", "n = 0"),
        ("not (exists n: nat, n·↑ > *)", "n = 2"),
    ],
)
def test_a_leading_witness_opens_the_proof(claim, values):
    certificate = decide(claim).certificate
    assert witness_lines(witness_of(certificate)) == [f"Witness: {values}"]
    assert [line for line in proof_lines(certificate) if "Take" in line] == [f"Take {values}."]


def test_the_step_for_a_witness_is_the_claim_at_that_value():
    assert "Step 1. 2·↑ > *." in shown("exists n: nat, n·↑ > *")
    assert "Lemma 1. * ≠ 0 and * + * = 0." in shown("exists G: game, G != 0 and G + G = 0")


def test_an_inner_witness_is_given_in_its_step():
    assert "  Take m = n." in shown("forall n: nat, exists m: nat, *m + *n = 0")
    assert "  Take n = 2." in shown("(exists n: nat, n·↑ > *) and ↑ > 0")


def test_a_value_that_is_cited_but_does_not_serve_is_not_named():
    claim = term("exists k: nat, k·k = 9")
    cited = tuple(Rule("instance", (claim, term(value))) for value in ("2", "-3", "3", "4"))
    certificate = Certificate("t", "proved", claim, (Deduction(claim, cited),))
    verify(certificate)
    assert witness_lines(witness_of(certificate)) == ["Witness: k = 3"]


def test_a_stored_certificate_gives_the_same_message(monkeypatch):
    theorem = theorem_of("exists n: nat, n·↑ > *")
    fresh = verdict.judge(theorem, None, PATIENCE)
    stored = StoredFile(".json", fresh.update.content)
    monkeypatch.delattr(verdict, "_searched")
    reused = verdict.judge(theorem, stored, PATIENCE)
    assert fresh.result.message == reused.result.message == "Witness: n = 2"
    hurried = verdict.judge(theorem, stored, 0).result
    assert (hurried.status, hurried.message) == ("proved", "")


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("not not G > H", "G > H"),
        ("not (G = H or G <= H)", "G ≠ H and G ⧐ H"),
        ("not (G <| H and n < 1)", "G ≥ H or n ≥ 1"),
        ("not G < H", "not G < H"),
        ("not outcome(G) <= outcome(H)", "not outcome(G) ≤ outcome(H)"),
        ("not (n != 1 -> G >= H)", "n ≠ 1 and G ⧏ H"),
        ("not (exists X in left(G), X |> H)", "forall X in left(G), X ≤ H"),
        ("2 in nat and 2 in 0..2 and G = H", "G = H"),
        ("-1 in nat or 3 in 0..2 or n in nat", "-1 in nat or 3 in 0..2 or n in nat"),
    ],
)
def test_a_claim_is_stated_plainly_and_means_the_same(claim, expected):
    before, value = term(claim), Calculator().value
    assert show(after := plainly(before)) == expected
    games = [term(text) for text in ("*0", "*", "↑")]
    for point in product(games, games, [term(text) for text in ("-1", "1")]):
        values = dict(zip(map(term, "GHn"), point, strict=True))
        assert value(substitute(before, values)) == value(substitute(after, values))
