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


def test_strings_are_text_wherever_they_are_put():
    element = ElementTree.fromstring(tag("p", [MARKUP, [tag("i", "\x1b\0")]], title=MARKUP))
    assert element.text == element.get("title") == MARKUP
    assert [child.text for child in element] == ["\ufffd\ufffd"]
    assert json.loads(data("d", [MARKUP]).split(">", 1)[1].split("<")[0]) == [MARKUP]


def test_a_strategy_is_held_in_the_size_of_its_certificate_and_not_of_its_game():
    found = examples(checked("domineering/five_by_five"), 100_000)
    (point,) = found["points"]
    assert all("opening" in contest for contest in point["contests"])
    assert len(json.dumps(found)) < 100_000


def test_a_strategy_beyond_the_room_is_left_out_whole():
    found = examples(checked("domineering/five_by_five"), 200)
    assert not any("opening" in contest for contest in found["points"][0]["contests"])
    assert found["strategies"]["components"] == found["strategies"]["sums"] == []


def test_only_values_whose_games_are_all_held_are_offered():
    points = examples(checked("toads_and_frogs/halvings"), 10_000)["points"]
    assert 1 < len(points) < 12
    assert all("opening" in contest for point in points for contest in point["contests"])


def test_values_meet_the_hypotheses():
    found = examples(checked("ups/multiples_of_up"), 100_000)
    assert [point["values"] for point in found["points"]] == [[str(n)] for n in range(1, 13)]


@pytest.mark.parametrize("name", ["domineering/two_rows", "games_and_numbers/tepid"])
def test_every_link_in_a_proof_has_its_target(name):
    certificate = checked(name)
    proof = with_deep_stack(
        lambda: HtmlProof(document_of(certificate, Outline(certificate)), {}).html()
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
