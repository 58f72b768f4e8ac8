"""`||` is never `or`, and is never silently taken for a chain where `or` may be meant."""

import pytest

from cgtproof.language import read_source, show

PRELUDE = """import rulesets
def even(n: int) = n mod 2 = 0
def f(n: int) = {n | 0}
theorem t: forall n: nat, G, H: game, """


def read(claim):
    return read_source(PRELUDE + claim)[-1]


@pytest.mark.parametrize(
    "claim",
    [
        "n == 1 || n == 2 -> n.^ > *",
        "G > 0 || G < 0",
        "0 < ↑ ∣∣ * < G",
        "1 = 1 || 2 = 3",
        "n = 1 || 2",
        "outcome(G) = L || outcome(G) = N",
        "outcome(1) = L || outcome(1) = N",
        "outcome(G) = L || N",
    ],
)
def test_a_chain_that_may_be_a_disjunction_offers_both(claim):
    error = read(claim).error
    assert "two ways" in error.message
    assert all(f"`{spelling}`" in error.fix for spelling in ("or", "∥", "<>"))
    for confused in ("∥", "<>", "≹", r"\parallel"):
        assert read(claim.replace("∣∣", "||").replace("||", confused)).statement


@pytest.mark.parametrize("bars", ["|", "||"])
@pytest.mark.parametrize("place", ["@", "(@) -> n > 0", "if @ then n > 0", "{0 if @ | } = 0"])
@pytest.mark.parametrize(
    "claim",
    [
        "n == 1 or n == 2",
        "(n = 1) or (n = 2)",
        "even(n) or even(n + 1)",
        "n > 1 or !even(n)",
        "n = 1 or not n = 2",
        "is_number(G) or G > 0",
        "outcome(G) = L or G > 0",
        "n in 1..3 or n > 5",
        "n > 5 or n in 1..3",
    ],
)
def test_bars_between_claims_name_or(claim, place, bars):
    assert "`or`" in read(place.replace("@", claim.replace(" or ", f" {bars} "))).error.fix


@pytest.mark.parametrize(
    "claim",
    [
        "0 < ↑ || * < 1",
        "↑ || * || 0",
        "↑ > 0 || *",
        "G > 0 || H",
        "n || 1",
        "outcome(1) > outcome(*) || outcome(0) > outcome(-1)",
        "{0 if n > 0 | 1 || 2} = <0 if n > 0 || 1 | 2>",
    ],
)
def test_a_plain_chain_is_kept(claim):
    assert read(claim).statement is read(claim.replace("||", "∥")).statement


@pytest.mark.parametrize(
    "claim",
    [
        "0 < G ∥ H < 1",
        "n = 1 ∥ 2",
        "{0 if f(n) ∥ 0 | } = 0",
        '{0 if n > 0 and push("L") ∥ G | } = 0',
        "{0 if G ∥ H or birthday(G) ∥ H | } = 0",
    ],
)
def test_what_an_ascii_terminal_shows_reads_back(claim):
    statement = read(claim).statement
    text = PRELUDE.split("forall")[0] + show(statement).replace("∥", "||")
    assert read_source(text)[-1].statement is statement


@pytest.mark.parametrize(
    ("claim", "meant"),
    [
        ("outcome(1) = L or N", "outcome(1) in {L, N}"),
        ("n > 0 and outcome(G) = 𝓛 or 𝓝 or 𝓟", "outcome(G) in {𝓛, 𝓝, 𝓟}"),
        ("n = 1 or 2 -> n > 0", "n in {1, 2}"),
        ("G = ↑ or H", "G in {↑, H}"),
    ],
)
def test_or_between_values_offers_membership(claim, meant):
    assert read(claim).error.fix == f"Write `{meant}`."
    assert read(meant).statement
