"""No proof, fresh or stored, rests on what `by play` or `by definition` forbids."""

import pytest
from kernel.shorthand import rule, t

from cgtproof.kernel.certificate import Certificate, Deduction, Entry, Play, Played, Strategy
from cgtproof.kernel.encoding import encode
from cgtproof.language import read_source
from cgtproof.runtime import verdict
from cgtproof.store.store import StoredFile

EASY = "lemma easy: forall G: game, G - G = 0\n"


@pytest.mark.parametrize(
    ("claim", "status", "said"),
    [
        ("½ + ½ = 1 and LS({2|1}) = 2 by play", "proved", ""),
        ("forall n in 1..45, n·1 + * > 0 by play", "proved", ""),
        ("forall G in day(1), G - G = 0 by play", "proved", ""),
        ("forall G: game, G >= 0 by definition", "refuted", ""),
        ("forall n: nat, n·↑ >= 0 by play", "unknown", ""),
        ("birthday(*2 + *) = 3 by play", "unknown", "`evaluate`, which `by play` forbids"),
        ("birthday(*) = 3 by play", "refuted", ""),
        ("forall G: game, G - G <= 0 by definition using easy", "unknown", "`group`"),
    ],
)
def test_a_fresh_verdict(claim, status, said):
    judgement = verdict.judge(read_source(f"{EASY}theorem t: {claim}")[-1], None, 60)
    assert judgement.result.status == status
    assert said in judgement.result.message
    assert (judgement.update is None) == (status == "unknown")


CLAIM = "(<= (sum #1/2 #1/2) #1)"
ZERO_IS_WON = (Play(t("#0"), False),)
SHORT_CUTS = {
    "arithmetic": ([Strategy(ZERO_IS_WON, True)], Played(t(CLAIM), 0)),
    "a row of another game": ([Strategy(ZERO_IS_WON, False)], Played(t(CLAIM), 0)),
    "an entry": ([], Entry(t(CLAIM))),
    "group": ([], rule("group", CLAIM)),
    "evaluate": ([], rule("evaluate", CLAIM)),
}


@pytest.mark.parametrize("hint", ["by play", "by definition"])
@pytest.mark.parametrize(("earlier", "instance"), SHORT_CUTS.values(), ids=list(SHORT_CUTS))
def test_a_stored_short_cut_serves_only_without_the_hint(earlier, instance, hint):
    (free,), (strict,) = (read_source(f"lemma t: ½ + ½ ≤ 1 {words}") for words in ("", hint))
    steps = (*earlier, Deduction(free.statement, (instance,)))
    data = encode(Certificate("t", "proved", free.statement, steps))
    assert verdict._still_good(StoredFile(".json", data), free).data == data
    assert verdict._still_good(StoredFile(".json", data), strict) is None
