"""Whatever the opponent does, a certificate's strategy has a legal answer, and so wins."""

import re
from collections import Counter
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from cli.running import PATIENCE

from cgtproof.kernel.encoding import decode
from cgtproof.kernel.forms import LEFT
from cgtproof.language import Theorem, read_source, show
from cgtproof.play.position import real_moves, summands_of
from cgtproof.play.setup import Playable
from cgtproof.prover import prove
from cgtproof.stack import with_deep_stack
from cgtproof.store.compression import read

CERTIFICATES = Path(__file__).parents[2] / "certificates"
SHIPPED = sorted(CERTIFICATES.rglob("*.json*"))
# A game such as 2147483648 is won by outlasting the opponent, which need not be watched.
LONGEST = 200


def play_out(playable, won, random):
    """The reasons for the winner's moves, each of which is checked to be legal."""
    match, state = playable.begin(won)
    before, reasons = summands_of(playable.theory, won.game), []
    assert (state.last is not None) == won.first
    for _ in range(LONGEST):
        if state.last:
            assert state.last in real_moves(playable.theory, before, won.winner)
            assert state.position == state.last.after
            reasons.append(state.reason.kind)
        if not (moves := match.moves(state)):
            break
        move = random.choice(moves)
        before, state = move.after, match.play(state, move)
    return reasons


def play_at_random(certificate, rounds=4):
    playable, random, reasons = Playable(certificate), Random(0), Counter()
    points = playable.examples(12)
    for point in random.sample(points, min(4, len(points))):
        for won in playable.games(point):
            reasons["contests"] += 1
            for _ in range(rounds):
                reasons.update(played := play_out(playable, won, random))
                if len(played) > 20:  # as many moves as several short games
                    break
    return reasons


def shipped(name):
    return decode(read(next(CERTIFICATES.glob(f"{name}.json*"))).data)


def certificate_of(text):
    theorem = [d for d in read_source(text) if isinstance(d, Theorem)][-1]
    return prove(theorem, PATIENCE).certificate


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_shipped_strategy_beats_random_opponents(path):
    certificate = decode(read(path).data)
    reasons = with_deep_stack(lambda: play_at_random(certificate))
    has_rows = any(getattr(step, "rows", ()) for step in certificate.steps)
    is_about_one_game = not re.search("game|temperature", show(certificate.statement))
    assert reasons["contests"] or not has_rows or not is_about_one_game


HEAP = "def heap(n: nat) = {heap(n-k) for k in 1..2 if k <= n | heap(n-k) for k in 1..2 if k <= n}"
MORE = {
    "a refuted family": "theorem t: forall n: nat, n·↑ = {0 | (n-1)·↑*}",
    "a refuted comparison": "theorem t: ↑* > 0",
    "a refuted board": "import rulesets theorem t: domineering(4, 5) = domineering(5, 4)",
    "a refutation about all games": "theorem t: forall G: game, G + G = 0",
    "a refuted exists": "theorem t: exists n: nat, n·↑ < 0",
    "runs of options": "theorem t: forall n: nat, {*k for k in 0..n | *k for k in 0..n} = *(n+1)",
    "unfolding": "def f(n: nat) = if n = 0 then ↑ else {0 | f(n-1) + *}"
    " theorem t: forall n: nat, f(n) > 0",
    "a period": f"{HEAP} theorem t: forall n: nat, heap(n+3) = heap(n)",
    "calls by their values": f"{HEAP} theorem t: heap(20) + heap(19) + 3·heap(17) = *",
    "huge numbers": "theorem t: {2147483647 |} = 2147483648 and 1000 + 1/1024 + ±1 + 40·↑ > 999",
    "copies of a board": 'import rulesets theorem t: 5·domineering(2, 3) + 9·clobber("LLR") > 0',
    "stops of a long sum": "theorem t: LS({1|-1} + {2*|-1} + {3|↑} + {5/2|↓*} + {4|-1*} + {1/2|*}"
    " + {7|1} + {3/2*|-2} + ↑*) = 21/2",
}


@pytest.mark.parametrize("text", MORE.values(), ids=MORE)
def test_other_kinds_of_proof_beat_random_opponents(text):
    reasons = with_deep_stack(lambda: play_at_random(certificate_of(text), rounds=10))
    assert reasons.pop("contests") > 0
    assert reasons.total() > 0


@pytest.mark.parametrize(
    "name",
    ["numbers/halves", "ups/multiples_of_up", "domineering/five_by_five", "switches/switch_stops"],
)
def test_a_strategy_that_is_in_the_certificate_is_the_one_played(name):
    reasons = with_deep_stack(lambda: play_at_random(shipped(name), rounds=10))
    assert reasons["certificate"] > 0
    assert reasons["engine"] == 0


def test_a_proof_about_all_games_leaves_the_moves_to_the_engine():
    certificate = certificate_of("theorem t: forall G: game, G + 1 > G")
    reasons = with_deep_stack(lambda: play_at_random(certificate))
    assert reasons["certificate"] == 0
    assert reasons["mirror"] + reasons["arithmetic"] + reasons["engine"] > 0


MAZE = 'ruleset maze: left "o(.)*." -> ".(.)*o" right "o|." -> ".|o" walls "#"'


@pytest.mark.parametrize(
    "text",
    [
        f'{MAZE} theorem t: maze("o..|.#.|...") = 0',
        "import rulesets theorem t: domineering(2, 2) = 0",
    ],
)
def test_of_two_games_that_would_do_the_certificate_s_is_offered(text):
    playable = Playable(certificate_of(text))
    (won,) = playable.games({})
    assert (won.winner, won.first) == (LEFT, True)
    assert playable.begin(won)[1].reason.kind == "certificate"


@pytest.mark.parametrize("claim", ["forall n: nat, {n+1 | -n} + ↑ != 0", "exists n: nat, n·↑ < 0"])
def test_so_is_the_game_of_a_table(claim):
    reasons = with_deep_stack(lambda: play_at_random(certificate_of(f"theorem t: {claim}")))
    assert reasons["certificate"] > reasons["engine"] == 0


def test_only_a_move_in_the_negative_of_a_summand_is_called_a_mirror():
    claim = "forall x, y: number, x > y -> {x|y} + {x|y} = x + y"
    playable = Playable(certificate_of(f"theorem t: {claim}"))
    point = dict(zip(playable.variables, (Fraction(1, 2), -1), strict=True))
    (match, state), told = playable.begin(playable.games(point)[0]), []
    while moves := match.moves(state):
        state = match.play(state, moves[0])
        told.append(
            (show(moves[0].summand.term()), show(state.last.summand.term()), state.reason.kind)
        )
    assert told[1:] == [("1/2", "1/2", "arithmetic"), ("1", "-1", "mirror")]
