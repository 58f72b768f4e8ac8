"""Random forms, and the way between the naive model and the engine."""

from fractions import Fraction
from functools import cache

import naive
from hypothesis import strategies as st

from cgtproof.engine import from_options


@cache
def value(form):
    return from_options(map(value, form.left), map(value, form.right))


@cache
def written_out(game):
    return naive.form(map(written_out, game.left), map(written_out, game.right))


UP = naive.form([naive.ZERO], [naive.nimber(1)])


@cache
def naive_nus(x, ups, star):
    small = naive.canonical(naive.add(naive.times(ups, UP), naive.nimber(star)))
    return naive.canonical(naive.add(naive.number(x), small))


dyadics = st.builds(Fraction, st.integers(-4, 4), st.sampled_from([1, 2, 4]))
nus_parts = st.tuples(dyadics, st.integers(-3, 3), st.integers(0, 4))
_leaves = st.one_of(
    st.builds(naive.number, dyadics),
    st.builds(naive_nus, st.integers(-1, 1), st.integers(-2, 2), st.integers(0, 2)),
    st.builds(naive_nus, st.just(0), st.integers(-1, 1), st.integers(0, 3)),
)


def _braces(options):
    return st.builds(naive.form, st.lists(options, max_size=2), st.lists(options, max_size=2))


shallow_forms = _leaves | _braces(_leaves)
forms = shallow_forms | _braces(shallow_forms)
games = shallow_forms.map(value)
