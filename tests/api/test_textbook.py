"""Temperatures and weights from Python and from `eval`, and theorems given as text."""

from fractions import Fraction

import pytest

import cgtproof
from cgtproof import parse
from cgtproof.api.calculator import calculate
from cgtproof.export.report.pages import IndexEntry, theorem_page
from cgtproof.runtime.options import valid_limits


def test_a_game_has_the_libraries_functions():
    game = parse("{3 | 1}")
    assert (game.temperature, game.mean) == (1, 2)
    assert game.cool(Fraction(1, 2)) == parse("{5/2 | 3/2}")
    assert game.freeze() == parse("2*") == parse("freeze({3 | 1})")
    assert parse("*").heat(2) == parse("±2")
    assert parse("1/2").overheat(parse("1*"), 1) == parse("{1 | *}")
    assert parse("1↑*").reduced() == 1
    assert parse("1/2").norton(parse("↑")).atomic_weight == Fraction(1, 2)
    assert parse("*5 + *3").grundy == 6
    assert (int(parse("{2 | }")), parse("{0 | 1}").as_fraction()) == (3, Fraction(1, 2))


@pytest.mark.parametrize(
    "use",
    [
        lambda: parse("1*").atomic_weight,
        lambda: parse("↑").grundy,
        lambda: parse("*").cool(-1),
        lambda: parse("*").norton(0),
        lambda: int(parse("*")),
        lambda: parse("atomic_weight(1)"),
    ],
)
def test_outside_its_domain_a_function_raises(use):
    with pytest.raises(ValueError, match=r"not|must|undefined"):
        use()


def test_only_a_hot_game_is_drawn_with_a_thermograph():
    assert "Thermograph: temperature 1, mean 2" in parse("{3 | 1}")._repr_html_()
    assert "Thermograph" not in parse("↑")._repr_html_()


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        ("{3 | 1}", "mean", "2"),
        ("{⇑ | ↓}", "atomic_weight", "1/2"),
        ("left(domineering(2, 2))", "value", '[domineering("#.|#."), domineering(".#|.#")]'),
    ],
)
def test_what_eval_adds(text, key, value):
    (row,) = calculate([text], [], [], "", valid_limits(600, 4096, 0), lambda: None).cells
    assert row.summary[key] == value


def test_definitions_and_theorems_as_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = cgtproof.prove("exists n: nat, twice(n) = 6", definitions="def twice(n: nat) = 2n")
    assert (result.status, result.witness) == ("proved", {"n": "3"})
    broken = cgtproof.prove("1 > 0", definitions="def twice(n) = 2n")
    assert (broken.status, broken.file) == ("error", "<definitions>")
    results = cgtproof.check(text="theorem a: ↑ > 0\ntheorem b: ↑ > *", jobs=1)
    assert [each.certificate.verdict for each in results] == ["proved", "refuted"]
    assert list(tmp_path.iterdir()) == []


def test_the_report_and_the_paper_draw_the_thermograph_of_a_statement(tmp_path):
    (tmp_path / "a.cgt").write_text("import hot theorem t: mean({{9 | 2} | 0}) = 2", "utf-8")
    (result,) = cgtproof.check(tmp_path / "a.cgt", certificates=tmp_path / "c", jobs=1)
    assert result.certificate.latex().count(r"\qbezier") == 2
    entry = IndexEntry("t.html", "", "t", "proved")
    _, page = result.certificate.view(lambda c: theorem_page(c, entry, str, 10, {}))
    assert "Thermograph: temperature 2, mean 2" in page
