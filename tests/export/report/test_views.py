"""The parts of a page, without a browser."""

import json
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from cli.running import REPOSITORY

import cgtproof
from cgtproof.explain.outline import Outline
from cgtproof.export.report.examples import WorkedExamples
from cgtproof.export.report.markup import data, tag
from cgtproof.export.report.pictures import number_line
from cgtproof.export.report.proof import HtmlProof, document_of
from cgtproof.stack import with_deep_stack

MARKUP = "</script><!--<b x='1'>\"&amp;"


def checked(name):
    return cgtproof.load_certificate(REPOSITORY / "certificates" / f"{name}.json")._checked


def examples(certificate, budget):
    return with_deep_stack(
        lambda: WorkedExamples(certificate, Outline(certificate), budget).as_json()
    )


def graphs(found):
    return [contest["nodes"] for point in found["points"] for contest in point["contests"]]


def test_strings_are_text_wherever_they_are_put():
    element = ElementTree.fromstring(tag("p", [MARKUP, [tag("i", "\x1b\0")]], title=MARKUP))
    assert element.text == element.get("title") == MARKUP
    assert [child.text for child in element] == ["\ufffd\ufffd"]
    assert json.loads(data("d", [MARKUP]).split(">", 1)[1].split("<")[0]) == [MARKUP]


@pytest.mark.parametrize("name", ["numbers/halves", "domineering/two_rows", "stops/exercise_stops"])
def test_a_small_game_has_an_answer_to_every_move(name):
    nodes = [node for graph in graphs(examples(checked(name), 2_000)) for node in graph]
    assert len(nodes) > 2
    assert all(sorted(node["answers"]) == list(range(len(node["moves"]))) for node in nodes)


def test_a_game_beyond_the_budget_can_be_finished_from_any_position():
    found = graphs(examples(checked("domineering/five_by_five"), 200))
    assert len(found) == 2
    for nodes in found:
        assert 0 < len(nodes[0]["answers"]) < len(nodes[0]["moves"])
        assert all(node["answers"] for node in nodes if node["moves"])


def test_a_very_long_game_is_cut():
    certificate = cgtproof.prove("1000000 - 999999 + * > 0").certificate._checked
    assert all(len(nodes) < 1_000 for nodes in graphs(examples(certificate, 100)))


def test_values_meet_the_hypotheses():
    found = examples(checked("ups/multiples_of_up"), 100)
    assert [point["values"] for point in found["points"]] == [[str(n)] for n in range(1, 13)]


@pytest.mark.parametrize("name", ["domineering/two_rows", "games_and_numbers/tepid"])
def test_every_link_in_a_proof_has_its_target(name):
    certificate = checked(name)
    proof = with_deep_stack(
        lambda: HtmlProof(document_of(certificate, Outline(certificate))).html()
    )
    root = ElementTree.fromstring(proof)
    anchors = [f"#{part.get('id')}" for part in root.iter() if part.get("id")]
    links = {link.get("href") for link in root.iter("a")}
    assert len(anchors) == len(set(anchors))
    assert links
    assert links <= set(anchors)
    assert root.find(".//details") is not None


@pytest.mark.parametrize(
    ("left", "right"), [(2, -3), (0, 0), (Fraction(1, 64), 0), (10**400, -1), (Fraction(3, 4),) * 2]
)
def test_stops_lie_in_order_on_the_number_line(left, right):
    line = ElementTree.fromstring(number_line(left, right))
    band = line.find("rect")
    start, length = int(band.get("x")), int(band.get("width"))
    assert 0 < start <= start + length < 420
    assert (length > 0) == (left > right)
    assert 3 <= len(line.findall("path")) <= 12
