"""Game trees in SVG."""

from itertools import combinations
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from cgtproof.explain.trees import Tree, grow, svg

LABELS = st.text("01*{|}", min_size=1, max_size=30)
TREES = st.recursive(
    st.builds(Tree, LABELS),
    lambda trees: st.builds(Tree, LABELS, st.lists(trees, max_size=3), st.lists(trees, max_size=3)),
    max_leaves=15,
)


def drawn(tree, tag):
    return ElementTree.fromstring(svg(tree)).findall(f"{{*}}{tag}")


def directions(tree):
    for sign, side in ((-1, tree.left), (1, tree.right)):
        for branch in side:
            yield sign
            yield from directions(branch)


@given(TREES)
def test_moves_go_their_players_way_and_labels_stay_apart(tree):
    slopes = [int(line.get("x2")) - int(line.get("x1")) for line in drawn(tree, "line")]
    assert [(slope > 0) - (slope < 0) for slope in slopes] == list(directions(tree))
    labels = [
        (text.get("y"), int(text.get("x")), 4 * len(text.text or text[0].tail))
        for text in drawn(tree, "text")
    ]
    width = int(ElementTree.fromstring(svg(tree)).get("width"))
    assert all(half < x < width - half for _, x, half in labels)
    assert all(y != v or abs(x - u) > a + b for (y, x, a), (v, u, b) in combinations(labels, 2))


def test_an_endless_tree_is_cut_between_positions():
    tree = grow(1, str, lambda n: ([2 * n], [2 * n + 1]), most=6)
    texts = [text.text for text in drawn(tree, "text")]
    assert texts == ["1", "2", "4", "⋮", "5", "⋮", "3", "⋮"]
    assert grow(1, str, lambda n: ([n + 1], []), moves=1) == Tree("1", [Tree("2", is_cut=True)])
    assert grow(1, str, lambda _: None) == Tree("1", is_cut=True)


def test_labels_stay_text():
    label = '"><script>\x1b&amp;</script></svg>'
    (text,) = drawn(Tree(label), "text")
    assert [child.text for child in text] == [label.replace("\x1b", "\ufffd")]
