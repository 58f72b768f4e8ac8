"""Which definitions call which, in whatever order they are listed."""

from hypothesis import given, settings
from hypothesis import strategies as st

from cgtproof.kernel.build import form
from cgtproof.kernel.definitions import Definition, Definitions
from cgtproof.kernel.terms import GAME, call

COUNT = 6
NODES = st.integers(0, COUNT - 1)


def use(number):
    return call(f"d{number}", GAME)


def calling(callees):
    return Definitions(
        Definition(use(n), (), form(map(use, called), [])) for n, called in enumerate(callees)
    )


@settings(max_examples=500)
@given(st.lists(st.lists(NODES, max_size=2), min_size=COUNT, max_size=COUNT))
def test_reaching_is_the_transitive_closure_of_calling(callees):
    closure = {(a, b) for a in range(COUNT) for b in callees[a]}
    for _ in range(COUNT):
        closure |= {(a, c) for a, b in closure for c in callees[b]}
    definitions = calling(callees)
    for a in range(COUNT):
        reached = [b for b in range(COUNT) if definitions.reaches(f"d{a}", f"d{b}")]
        assert reached == sorted(b for start, b in closure if start == a)
        assert definitions.recurses(use(a)) == any((b, b) in closure for b in reached)


def test_a_chain_above_a_recursion_is_not_searched_from_each_link():
    definitions = calling([[1], [0], *[[n] for n in range(1, 99)]])
    assert [n for n in range(100) if definitions.is_recursive(use(n))] == [0, 1]
    assert len(definitions._reached) == 2
