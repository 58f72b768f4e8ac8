"""The engine's shortcuts give what the definitions give."""

from itertools import combinations, product

import naive
import pytest
from engine.models import (
    forms,
    naive_nus,
    nus_parts,
    shallow_forms,
    value,
    written_out,
)
from hypothesis import given
from hypothesis import strategies as st

from cgtproof.engine import ZERO, Calculator, as_term, from_options, nus, total_is_nonnegative


@given(forms, forms)
def test_order(g, h):
    assert (value(g) <= value(h)) == naive.le(g, h)
    assert (value(g) is value(h)) == naive.equal(g, h)


def test_order_and_sums_of_all_games_born_by_day_two():
    for g, h in product(naive.day(2), repeat=2):
        assert (value(g) <= value(h)) == naive.le(g, h)
        assert written_out(value(g) + value(h)) is naive.canonical(naive.add(g, h))


@given(forms)
def test_canonical_form_and_negative(g):
    assert written_out(value(g)) is naive.canonical(g)
    assert written_out(-value(g)) is naive.canonical(naive.negative(g))


@given(forms)
def test_outcome_stops_and_birthday(g):
    game = value(g)
    assert game.outcome == naive.outcome(g)
    assert (game.left_stop, game.right_stop) == (naive.left_stop(g), naive.right_stop(g))
    assert game.number == naive.value_as_number(g)
    assert game.birthday == naive.height(naive.canonical(g))


@given(shallow_forms, shallow_forms)
def test_sum(g, h):
    assert naive.equal(written_out(value(g) + value(h)), naive.add(g, h))


@given(st.lists(shallow_forms.map(value), max_size=4))
def test_a_total_is_compared_as_if_it_were_added_up(summands):
    assert total_is_nonnegative(summands) == (sum(summands, ZERO) >= ZERO)


@given(nus_parts)
def test_numbers_ups_and_stars_have_their_canonical_forms(parts):
    form = naive_nus(*parts)
    assert written_out(nus(*parts)) is form
    assert value(form) is nus(*parts)
    assert nus(*parts).birthday == naive.height(form)


@given(forms, st.integers(-2, 2), st.integers(0, 9))
def test_order_against_remote_stars(g, ups, star):
    game, remote = value(g), nus(value(g).left_stop, ups, star)
    assert (game <= remote) == naive.le(g, written_out(remote))
    assert (remote <= game) == naive.le(written_out(remote), g)


@given(forms)
def test_a_value_as_a_term_has_that_value(g):
    term = as_term(value(g))
    assert Calculator().value(term) is value(g)
    assert naive.equal(naive.evaluate(term), g)


def _born_by(day):
    if day == 0:
        return {ZERO}
    earlier = _born_by(day - 1)
    subsets = (chosen for size in range(5) for chosen in combinations(earlier, size))
    sides = [s for s in subsets if not any(a <= b or b <= a for a, b in combinations(s, 2))]
    return {from_options(left, right) for left in sides for right in sides}


@pytest.mark.parametrize(("day", "count"), [(0, 1), (1, 4), (2, 22), (3, 1474)])
def test_day_counts(day, count):
    born = _born_by(day)
    assert len(born) == count
    assert max(game.birthday for game in born) == day
