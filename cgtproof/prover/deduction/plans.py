"""Which plans are worth trying on a claim, the likeliest first."""

import math

from cgtproof.kernel.terms import GAME, Term, subterms
from cgtproof.prover.context import Workshop
from cgtproof.prover.deduction.state import Plan
from cgtproof.prover.deduction.stops import against_a_number
from cgtproof.prover.tables.answers import Style


def plans(shop: Workshop, claim: Term, by_play: bool) -> list[Plan]:
    parts = subterms(shop.simplify(claim))
    about_games = [t for t in parts if t.sort is not GAME and any(a.sort is GAME for a in t.args)]
    calls = max([_calls(term) for term in about_games], default=0)
    plain = Style(max(calls, 1), by_values=True)
    styles = [plain]
    if calls and _has_fixed_steps(shop):
        # Large steps make for long periods and irregular beginnings.
        bodies = subterms(*[definition.body for definition in shop.definitions])
        large = any(term.op == "literal" and not -4 < term.value < 4 for term in bodies)
        styles.insert(0 if large else 1, plain._replace(periodic=True))
    if calls and _splits(shop):
        styles += [plain._replace(max_calls=1), Style(max(calls, 2), by_values=False)]
    styles.append(plain._replace(widest=True, most_literal=-1))
    with_tables = [Plan(style) for style in dict.fromkeys(styles)]
    if any(t.op == "<=" and t.free and against_a_number(shop, t) for t in about_games):
        # Moves in a number that varies lead to long arithmetic on steps, which stops can spare.
        with_tables[:0] = (
            Plan(styles[0]._replace(avoids_numbers=True)),
            Plan(styles[0], by_stops=True),
        )
    finite = Plan(plain, cases=5000, room=math.inf, tables=False, by_play=by_play)
    return [finite] if by_play else [*with_tables, finite]


def _calls(term: Term) -> int:
    return sum(part.op == "call" and part.sort is GAME for part in subterms(term))


def _has_fixed_steps(shop: Workshop) -> bool:
    """Whether games recurse by constant amounts, as those with long periods do."""
    runs = [t.args[1] for d in shop.definitions for t in subterms(d.body) if t.op == "each"]
    return not any(domain.op == "range" and domain.free for domain in runs)


def _splits(shop: Workshop) -> bool:
    """Whether a move can leave more calls than it found."""
    for term in subterms(*[definition.body for definition in shop.definitions]):
        if term.op == "sum" and all(map(_calls, term.args)):
            return True
        if term.op == "times" and _calls(term):
            return True
    return False
