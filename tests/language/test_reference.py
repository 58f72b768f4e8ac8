"""The tables in docs/language.md and docs/rulesets.md say what the reader does."""

import re
from pathlib import Path

import pytest

from cgtproof.kernel.terms import INT, NUMBER
from cgtproof.language import SourceError, read_expression, read_source

DOCS = Path(__file__).parents[2] / "docs"
PAGE, RULESETS = ((DOCS / name).read_text("utf-8") for name in ("language.md", "rulesets.md"))
VARIABLES = {"n": INT, "x": NUMBER}


def read(text):
    return read_expression(text, variables=VARIABLES).term


def rows(heading, columns):
    """The code in the last columns of the table under a heading."""
    section = PAGE.split(f"## {heading}\n")[1].split("\n## ")[0].replace("\\|", "∣")
    return re.findall(r"\| `([^`]*)` " * columns + r"\|$", section, re.MULTILINE)


@pytest.mark.parametrize("rule", re.findall(r'`([^`]*" -> "[^`]*)` \|$', RULESETS, re.MULTILINE))
def test_example_rules(rule):
    assert read_source("ruleset r: left " + rule.replace("\\|", "|")) == []


@pytest.mark.parametrize(("text", "bracketed"), rows("Precedence", 2))
def test_precedence(text, bracketed):
    assert read(text) is read(bracketed)


@pytest.mark.parametrize(("text", "one", "other"), rows("Text with two readings", 3))
def test_two_readings(text, one, other):
    assert read(one) is not read(other)
    with pytest.raises(SourceError):
        read(text)


@pytest.mark.parametrize(("text", "meant", "other"), rows("Notes on how text was read", 3))
def test_noted_readings(text, meant, other):
    assert read(text) is read(meant) is not read(other)
    notes = [read_expression(each, variables=VARIABLES).readings for each in (text, meant)]
    assert list(map(len, notes)) == [1, 0]
