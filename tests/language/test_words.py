"""Words: each way in which one may be written, and each that could be misread."""

import pytest

from cgtproof.kernel.terms import INT, NUMBER
from cgtproof.language import SourceError, read_expression, read_source, show

VARIABLES = {"m": INT, "n": INT, "x": NUMBER}


def read(text):
    return read_expression(f"push({text})", variables=VARIABLES).term


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ('"."^n"L"', '"."^n "L"'),
        ('"." * n + "L"', '"."^n "L"'),
        ('n * "." + "L"', '"."^n "L"'),
        ('(n + 1) * "." + "L"', '"."^(n + 1) "L"'),
        ('"."^{n+1} "L"', '"."^(n + 1) "L"'),
        ("“.”^n “L”", '"."^n "L"'),
        ('"L" "R"^n', '"L" "R"^n'),
        ('("L" "R")^n', '"LR"^n'),
        ('"."^n ("LR")^m', '"."^n "LR"^m'),
        ('"L" + "R" * n', '"L" "R"^n'),
        ('"L"^2 "R"^n "L"^0', '"LL" "R"^n'),
        ('"LR"^2 "."', '"LRLR."'),
        ('"L"² 2 * "R"', '"LLRR"'),
        ('"L"^0', '""'),
        ('"" "L"^n', '"L"^n'),
        ('"L"^(2n) "R"^(n // 2)', '"L"^(2n) "R"^(n // 2)'),
        ('"L"^(-1)', '"L"^(-1)'),
    ],
)
def test_a_word_reads_as_it_prints(text, meant):
    assert show(read(text)) == f"push({meant})"
    assert read(meant) is read(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('"L"^n+1', "needs brackets"),
        ('"L"^2n', "needs brackets"),
        ('"L" * n - 1', "needs brackets"),
        ('"L"^n^2', "needs brackets"),
        ('"."^n * "L"', "needs brackets"),
        ('"L"^-1', "needs brackets"),
        ('"L"^', "how many times"),
        ('"L"^x', "integer"),
        ('"L" "R" * n', "which strings `*` repeats"),
        ('n * "L" "R"', "which strings `*` repeats"),
        ('"L"^0.5', "integer"),
        ('"L"^k', "`k`"),
        ('("L"^n)^m', "only a fixed word"),
        ('("L"^(n-1))^0', "only a fixed word"),
        ('""^n', "only a fixed word"),
        ('"L|R"^n', "one row"),
        ('"L|" "R"', "one row"),
        ('"L" "Q"^n', "`Q` is not a cell"),
        ('"L"^100000', "too large"),
        ('"L"^n, "R"', "one string"),
    ],
)
def test_what_is_no_word_is_refused(text, cause):
    with pytest.raises(SourceError) as caught:
        read(text)
    assert cause in caught.value.render()


def test_a_word_is_no_value_outside_a_ruleset():
    with pytest.raises(SourceError, match="a word is not a value"):
        read_expression('abs("L"^2)')


def test_a_users_import_takes_a_name_over_from_a_library(tmp_path):
    (tmp_path / "mine.cgt").write_text("def kayles(n: nat) = *n")
    text = 'import rulesets\nimport "mine.cgt"\ntheorem t: kayles(2) = *2'
    (theorem,) = read_source(text, str(tmp_path / "a.cgt"))
    assert [definition.name for definition in theorem.definitions] == ["kayles"]
