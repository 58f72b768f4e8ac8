"""A search that fails says how far it got."""

import re

import pytest
from prover.proofs import check, theorem_of

from cgtproof.engine import OutOfTime
from cgtproof.prover import Tuning, Undecided, decision, prove
from cgtproof.stack import with_deep_stack

# True, but the winning positions of Nim are not a linear pattern.
NIM = "forall a, b: nat, exists c: nat, *a + *b + *c = 0"
WYTHOFF = """
def queen(a: nat, b: nat) =
  { queen(k, b) for k in 0..a-1, queen(a, k) for k in 0..b-1, queen(a-k, b-k) for k in 1..min(a, b)
  | queen(k, b) for k in 0..a-1, queen(a, k) for k in 0..b-1, queen(a-k, b-k) for k in 1..min(a, b)}
"""


@pytest.fixture
def one_round(monkeypatch):
    """Time runs out after the first round, however fast the machine is."""

    def rounds():
        yield 0
        raise OutOfTime

    monkeypatch.setattr(decision, "count", rounds)


@pytest.mark.usefixtures("one_round")
def test_the_message_names_the_sampled_range_and_the_position():
    claim = "forall a, b: nat, b > 2·a -> queen(a, b) != 0"
    with pytest.raises(Undecided) as failure:
        check(theorem_of(claim, WYTHOFF))
    ending, samples, position = str(failure.value).split("; ", 2)
    assert ending == "time ran out"
    assert re.fullmatch(
        r"no counterexample among \d+ samples \(a from 0 to \d+, b from \d+ to \d+\)", samples
    )
    assert re.match(r"no strategy was found for `.*queen\(a, b\).*`, where play reaches", position)
    assert "Try stating the value of `queen(a, b)` as a lemma" in position


def test_a_claim_about_all_games_is_not_proved_by_its_samples():
    # True, but far from the definitions, and there is no library here.
    theorem = theorem_of("forall G, H: game, RS(G + H) <= LS(G) + RS(H)")
    with pytest.raises(Undecided, match=r"no counterexample among \d+ samples.*all games"):
        with_deep_stack(lambda: prove(theorem, 8))


def test_no_time_at_all_gives_no_verdict():
    with pytest.raises(Undecided, match="time ran out"):
        check(theorem_of(NIM), timeout=0)


@pytest.mark.usefixtures("one_round")
@pytest.mark.parametrize(
    ("claim", "advice"),
    [
        ("exists G: game, G != 0 and 3·G = 0", r"no witness among \d+ samples; .*consider"),
        ("forall n: nat, domineering(2, n) <= 100", "give a range such as `forall n in"),
        ("forall G: game, G + G + G = 0 -> G = 0", "naming lemmas with `using`"),
    ],
)
def test_the_advice_suits_the_claim(claim, advice):
    with pytest.raises(Undecided, match=advice):
        check(theorem_of(claim, "import rulesets import foundations"))


def test_a_misled_search_for_a_witness_says_what_it_sought():
    with pytest.raises(Undecided, match=r"keep misleading the search; no witness among \d+"):
        check(theorem_of("exists G: game, G != 0 and 3·G = 0"), tuning=Tuning(max_restarts=0))
