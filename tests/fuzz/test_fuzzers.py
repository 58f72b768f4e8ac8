"""A short, seeded run of each fuzzer. run.py runs them for longer."""

from collections import Counter
from random import Random

import pytest
from fuzz import claims, meanings, oracle, tampering
from fuzz.oracle import falsehood, reads_back
from kernel.shorthand import t
from msgspec.structs import replace

from cgtproof.kernel import terms
from cgtproof.kernel.certificate import Certificate, Play, Strategy
from cgtproof.language import read_claim, read_source


def test_an_altered_certificate_is_rejected_or_true():
    tally = Counter(map(tampering.trial, range(900)))
    assert min(tally["malformed"], tally["rejected"], tally["accepted, with new claims"]) >= 10


def test_random_text_ends_in_an_error_or_a_true_verdict():
    tally = Counter(map(claims.trial, range(90)))
    assert min(tally["error"], tally["proved"], tally["refuted"]) >= 10


def test_text_gets_the_verdict_that_it_means():
    tally = Counter(map(meanings.trial, range(100)))
    assert min(tally["ill-defined"], tally["proved"], tally["refuted"]) >= 10


def test_a_captured_name_is_seen(monkeypatch):
    monkeypatch.setattr(terms, "fresh", lambda like, _: like)
    with pytest.raises(AssertionError, match="and not"):
        list(map(meanings.trial, range(100)))


@pytest.mark.parametrize(
    "text",
    [
        "↑ > *",
        "forall n: nat, n·↑ > 0",
        "not exists x: number, 0 < x < 1",
        "forall G: game, G + G = 0",
        'domineering(2, 2) = 0 or clobber("LR") = 0',
    ],
)
def test_the_oracle_sees_a_false_statement(text):
    forged = Certificate("t", "proved", read_claim(text).statement, ())
    assert falsehood(forged, Random(0), seconds=60)
    assert not falsehood(replace(forged, verdict="refuted"), Random(0), seconds=60)


@pytest.mark.parametrize(
    "game",
    [
        "{(negative #0) | *}",
        "{(negative (negative #0)) | *}",
        "{(negative #1/2) | (negative #-1)}",
        "(nim (neg 0))",
    ],
)
def test_a_negated_literal_reads_back(game):
    assert reads_back(Certificate("t", "proved", t(f"(=== {game} up)"), ()))


@pytest.mark.parametrize(
    "claim", ["(=== (outcome up) (outcome *))", "(forall G game (and (forall H game (<= G H))))"]
)
def test_another_spelling_of_a_claim_reads_back(claim):
    assert reads_back(Certificate("t", "proved", t(claim), ()))


def test_the_oracle_sees_a_lost_sign(monkeypatch):
    monkeypatch.setattr(oracle, "read_source", lambda text: read_source(text.replace("-", "")))
    assert not reads_back(Certificate("t", "proved", t("(=== {(negative #1) | *} up)"), ()))


def test_the_oracle_sees_a_false_row():
    true = read_claim("* || 0").statement
    forged = Certificate("t", "proved", true, (Strategy((Play(true.args[0], False),), True),))
    assert falsehood(forged, Random(0), seconds=60)
