"""A short, seeded run of each fuzzer. run.py runs them for longer."""

from collections import Counter
from random import Random

import pytest
from fuzz import claims, tampering
from fuzz.oracle import falsehood
from msgspec.structs import replace

from cgtproof.kernel.certificate import Certificate, Play, Strategy
from cgtproof.language import read_claim


def test_an_altered_certificate_is_rejected_or_true():
    tally = Counter(map(tampering.trial, range(700)))
    assert min(tally["malformed"], tally["rejected"], tally["accepted, with new claims"]) >= 10


def test_random_text_ends_in_an_error_or_a_true_verdict():
    tally = Counter(map(claims.trial, range(90)))
    assert min(tally["error"], tally["proved"], tally["refuted"]) >= 10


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


def test_the_oracle_sees_a_false_row():
    true = read_claim("* || 0").statement
    forged = Certificate("t", "proved", true, (Strategy((Play(true.args[0], False),), True),))
    assert falsehood(forged, Random(0), seconds=60)
