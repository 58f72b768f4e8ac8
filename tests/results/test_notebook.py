"""What a notebook shows, through IPython's own formatter."""

from xml.etree import ElementTree

import pytest
from cli.running import write
from IPython.core.formatters import DisplayFormatter

import cgtproof
from cgtproof.results import notebook

MARKUP = "<img src=x onerror=alert(1)>&amp;$x$"


def shown(thing):
    """The HTML, which is strict enough to be read as XML: that refuses control characters."""
    bundle, _ = DisplayFormatter().format(thing)
    assert set(bundle) == {"text/plain", "text/html"}
    return ElementTree.fromstring(bundle["text/html"])


def text_of(thing):
    page = shown(thing)
    assert page.find(".//img") is None
    return "".join(page.itertext())


def labels(game):
    return [text.text for text in shown(game).findall(".//{*}text")]


def test_a_game_shows_its_value_and_its_tree():
    game = cgtproof.parse("↑")
    assert "L: Left wins, whoever starts" in text_of(game)
    assert labels(game) == ["↑", "0", "*", "0", "0"]
    assert labels(cgtproof.parse("{3 | 1}"))[:3] == ["{3 | 1}", "3", "1"]  # then its thermograph
    assert labels(cgtproof.parse("1/2")) == ["1/2", "0", "1", "0"]


@pytest.mark.parametrize("text", ["*(2⁹⁹)", "2⁹⁹", "2⁹⁹·↑", "*7", "domineering(3, 4)"])
def test_a_large_tree_is_cut(text):
    found = labels(cgtproof.parse(text))
    assert 0 < len(found) - found.count("⋮") <= 40


def test_a_form_that_is_too_long_to_write_is_abridged():
    game = cgtproof.parse("±1")
    for day in range(2, 9):
        game = cgtproof.Game([game + 2**day], [game - 2**day])
    assert "…" in shown(game).find("pre").text
    assert len(repr(game)) < 500 < len(str(game))


def test_verdicts_and_proofs_are_shown():
    result = cgtproof.prove("forall n: nat, n·↑ > 0")
    assert text_of(result).startswith("refuted forall n: nat, n·↑ > 0")
    assert text_of(result).count("forall") == 1
    assert "n = 0" in text_of(result)
    assert "If Right plays" in text_of(cgtproof.prove("1/2 + 1/2 = 1").certificate)


def test_users_text_stays_text(tmp_path):
    source = f'theorem t "{MARKUP}\u202e": 0 < 1\ntheorem u: {MARKUP}\x1b[2J'
    proved, faulty = cgtproof.check(write(tmp_path / "a.cgt", source), certificates=tmp_path)
    missing = cgtproof.verify(f"{MARKUP}\x1b\x00.json")
    for thing in (proved, faulty, proved.certificate, cgtproof.verify(proved.path), missing):
        assert MARKUP in text_of(thing)
        assert "\u202e" not in text_of(thing)


def test_a_long_text_is_cut():
    html = notebook.verdict("proved", "t", "\n".join(["line"] * (notebook.MOST_LINES + 1200)))
    assert html.endswith("line\n… and 1,200 more lines</pre></div>")
