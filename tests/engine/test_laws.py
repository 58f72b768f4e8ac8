"""Values form an ordered group, at every size."""

from fractions import Fraction
from types import SimpleNamespace

import pytest
from engine.models import games
from hypothesis import given
from hypothesis import strategies as st

from cgtproof.engine import (
    ZERO,
    OutOfTime,
    OutOfWork,
    allowance,
    budget,
    deadline,
    from_options,
    nus,
    spend,
)

HUGE = 10**40
UP, STAR = nus(0, 1), nus(0, 0, 1)
SWITCH = from_options([nus(1)], [nus(-1)])


@given(games, games, games)
def test_group_laws(g, h, k):
    assert g + ZERO is g
    assert g - g is ZERO
    assert g + h is h + g
    assert (g + h) + k is g + (h + k)
    assert -(g + h) is -g - h


@given(games, games, games)
def test_adding_keeps_the_order(g, h, k):
    assert (g <= h) == (g + k <= h + k) == (-h <= -g)


@given(games, st.integers(-2, 2), st.integers(-2, 2))
def test_multiples_add(g, m, n):
    assert m * g + n * g is (m + n) * g


@given(games, games)
def test_stops_of_a_sum_are_bounded_by_those_of_its_parts(g, h):
    assert g.right_stop + h.left_stop <= (g + h).left_stop <= g.left_stop + h.left_stop
    assert (-g).left_stop == -g.right_stop


def test_huge_and_tiny_numbers_are_exact():
    tiny = Fraction(1, 2**200)
    assert from_options([nus(HUGE)], []) is nus(HUGE + 1)
    assert from_options([ZERO], [nus(tiny)]) is nus(tiny / 2)
    assert (SWITCH + nus(HUGE + tiny)).right_stop == HUGE + tiny - 1
    assert nus(HUGE + tiny).birthday == HUGE + 201


def test_huge_multiples_of_up():
    assert from_options([ZERO], [(HUGE - 1) * UP + STAR]) is HUGE * UP
    assert nus(Fraction(1, 2**200)) >= HUGE * UP
    assert not HUGE * UP <= (HUGE - 1) * UP


def test_huge_nimbers():
    big = nus(0, 0, 2**100)
    assert big + nus(0, 0, 2**100 + 5) is nus(0, 0, 5)
    assert (big.outcome, (big + UP).outcome) == ("N", "L")
    assert not big <= from_options([ZERO], [from_options([ZERO], [nus(-2)])])


def test_huge_multiples_of_a_switch():
    assert HUGE * SWITCH is ZERO
    assert (HUGE + 1) * SWITCH is SWITCH


def test_an_allowance_stops_work_and_ends_with_its_block():
    with pytest.raises(OutOfWork), allowance(100):
        _ = nus(0, 0, HUGE).left
    assert len(nus(0, 0, 200).left) == 200


def test_an_allowance_is_exact_after_a_huge_charge():
    with pytest.raises(OutOfWork), allowance(100):
        spend(10**400)
    with allowance(2.5):
        spend(2)
        with pytest.raises(OutOfWork):
            spend()


def test_a_deadline_counts_processor_time_and_ends_with_its_block(monkeypatch):
    clocks = SimpleNamespace(monotonic=lambda: 0, thread_time=lambda: 1)
    monkeypatch.setattr(budget, "time", clocks)
    with deadline(5), deadline(1000):
        clocks.monotonic = lambda: 100
        spend()
        clocks.monotonic, clocks.thread_time = lambda: 106, lambda: 7
        with pytest.raises(OutOfTime):
            spend()
    spend()


def test_an_inner_deadline_cannot_outlast_an_outer_one():
    with pytest.raises(OutOfTime), deadline(-1), deadline(1000):
        spend()
