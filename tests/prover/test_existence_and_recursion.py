"""Leading `exists`, unused variables, and recursive numbers and claims inside games."""

import pytest

from cgtproof.kernel.checker import verify
from cgtproof.language import read_source
from cgtproof.prover import IllDefined, prove
from cgtproof.stack import with_deep_stack

DEFINITIONS = """
def heap(n: nat) = {heap(n-k) for k in 1..2 if k <= n | heap(n-1) if n > 0}
def pile(n: nat) = {pile(n-k) for k in 1..2 if k <= n | pile(n-k) for k in 1..2 if k <= n}
def count(n: nat) = if n = 0 then 0 else count(n-1) + 1
def even(n: nat) = if n = 0 then true else not even(n-1)
"""


def verdict(claim):
    def decide():
        certificate = prove(read_source(f"{DEFINITIONS}theorem t: {claim}")[-1], 120).certificate
        verify(certificate)
        return certificate.verdict

    return with_deep_stack(decide)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("exists m: nat, n: int, x: number, *(m mod 2) = 1/2", "refuted"),
        ("exists m: nat, n: int, (m + n)·↑ <| min(m, n)·↑", "refuted"),
        ("exists m: nat, n: int, (m + n)·↑ <| max(m, n)·↑", "proved"),
        ("exists m: nat, is_number((m + 1)·↑)", "refuted"),
        ("not exists m, n: nat, m·↑ = *n + *2 + *n", "proved"),
        ("not exists x: number, n: nat, x + n·↑ || *", "refuted"),
        ("forall G, H: game, n: nat, n·↑ >= 0", "proved"),
        ("forall G, H: game, m: nat, n: int, x: number, -G != H or is_number(-G)", "refuted"),
        ("forall n: int, all_small(heap(max(n, 0)) + 2·heap(abs(n)))", "proved"),
        ("forall m: nat, forall k in 0..m, *k <| *(count(m) + 1)", "proved"),
        ("forall n: nat, n·{1 | -1} = 0 <-> even(n)", "proved"),
        ("forall a, b, c: number, a > b > c -> {a | b || c} + {a | b || c} >= 2·c", "proved"),
        ("forall x, y: number, x > y -> {x | y} - LS({x | y}) <| 0", "proved"),
        ("forall G: game, *(birthday(G)) + *(birthday(G)) = 0", "proved"),
        ("forall n: nat, exists m: nat, m > n and pile(m) = 0", "proved"),
        ("pile(2^(100)) = *", "proved"),
        ("pile(1000000000) + pile(4000000) = 0", "proved"),
    ],
)
def test_verdict(claim, expected):
    assert verdict(claim) == expected


def test_an_undefined_step_is_an_error():
    with pytest.raises(IllDefined, match="n = 0"):
        verdict("forall G: game, n: nat, G + *n + *n = G proof have *(n-1) = *(n-1) qed")
