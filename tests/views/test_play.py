"""Whatever the opponent does, a certificate's strategy has a legal answer, and so wins."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest

from cgtproof.api.packing import read
from cgtproof.kernel.encoding import decode
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.language import Theorem, read_source, show
from cgtproof.prover import prove
from cgtproof.stack import with_deep_stack
from cgtproof.views.play.arena import Arena
from cgtproof.views.play.pieces import as_sum, pieces_of, real_moves

CERTIFICATES = Path(__file__).parents[2] / "certificates"
SHIPPED = sorted(CERTIFICATES.rglob("*.json*"))
# A game such as 2147483648 is won by outlasting the opponent, which need not be watched.
LONGEST = 200


def play_out(arena, contest, random):
    """The reasons for the winner's moves, each of which is checked to be legal."""
    match, state = arena.begin(contest)
    before, reasons = pieces_of(arena.theory, contest.game), []
    assert (state.last is not None) == contest.first
    for _ in range(LONGEST):
        if state.last:
            assert state.last in real_moves(arena.theory, before, contest.winner)
            assert state.position == state.last.after
            reasons.append(state.reason.kind)
        if not (moves := match.moves(state)):
            break
        move = random.choice(moves)
        before, state = move.after, match.play(state, move)
    return reasons


def play_at_random(certificate, rounds=4):
    arena, random, reasons = Arena(certificate), Random(0), Counter()
    points = arena.examples(12)
    for point in random.sample(points, min(4, len(points))):
        for contest in arena.contests(point):
            reasons["contests"] += 1
            for _ in range(rounds):
                reasons.update(play_out(arena, contest, random))
    return reasons


def shipped(name):
    return decode(read(next(CERTIFICATES.glob(f"{name}.json*"))).data)


def certificate_of(text):
    theorem = [d for d in read_source(text) if isinstance(d, Theorem)][-1]
    return prove(theorem, 60).certificate


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_shipped_strategy_beats_random_opponents(path):
    certificate = decode(read(path).data)
    reasons = with_deep_stack(lambda: play_at_random(certificate))
    has_rows = any(getattr(step, "rows", ()) for step in certificate.steps)
    assert reasons["contests"] or not has_rows or "game" in show(certificate.statement)
