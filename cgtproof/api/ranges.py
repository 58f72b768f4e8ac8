"""What the variables of `table` and `guess` range over."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from pathlib import Path
from typing import NamedTuple

from cgtproof.kernel.dyadic import Dyadic, exact, is_dyadic
from cgtproof.kernel.terms import DOMAIN, INT, NUMBER, Sort, element_sort
from cgtproof.language import Expression, SourceError, read_expression
from cgtproof.language.parse.lexer import is_free_name, tokenize

MOST_ROWS = 100_000
MOST_WORDS = 2_000
_NAME = r"[^\W\d][\w']*"
_NUMBER = r"-?(?:\d{1,1000}(?:\s*/\s*[1-9]\d{0,999}|\.\d{1,1000})?)"
_WORD = r'"([^"\n]*)"'
_ASSIGNMENT = re.compile(rf"\s*({_NAME})\s*=(?![=>])(.*)", re.DOTALL)
_NUMBERS = re.compile(rf"({_NUMBER})(?:\s*\.\.\s*({_NUMBER})(?:\s+step\s+({_NUMBER}))?)?")
_WORDS = re.compile(rf"\[\s*{_WORD}(?:\s*,\s*{_WORD})*\s*\]|{_WORD}")
_ALL_WORDS = re.compile(rf"words\(\s*{_WORD}\s*,\s*(\d{{1,3}})\s*\)")
_START = re.compile(rf"\s*({_NAME})\s*(?:=\s*(-?\d{{1,9}})\s*\.\.\s*)?")
_EXAMPLES = """n=0..20, 'x=0..2 step 1/4', 'G=day(1)', 'G=[0, *, ↑]' or 'w=["LR", "LRR"]'"""
_TYPED = str.maketrans({"−": "-", "…": "..", "“": '"', "”": '"'})


class RangeError(ValueError):
    """A variable or its range is not written as it should be."""


class Range(NamedTuple):
    """Numbers; or words; or a domain, whose members are listed where time is limited."""

    name: str
    numbers: Sequence[Dyadic] = ()
    words: Sequence[str] = ()
    domain: Expression | None = None

    @property
    def sort(self) -> Sort:
        if self.domain:
            return element_sort(self.domain.term)
        return INT if all(x.denominator == 1 for x in self.numbers[:2]) else NUMBER


def split(arguments: Sequence[str]) -> tuple[list[str], list[str]]:
    """The expressions, and the ranges. A shell splits an unquoted `step`, so it is joined again."""
    expressions, ranges = list(arguments[:1]), list[str]()
    for text in arguments[1:]:
        if ranges and (text.split()[:1] == ["step"] or ranges[-1].endswith(" step")):
            ranges[-1] += f" {text}"
        else:
            (ranges if _ASSIGNMENT.fullmatch(text) else expressions).append(text)
    if not ranges:
        raise RangeError(f"a table needs a range, such as {_EXAMPLES}")
    return expressions, ranges


def read_ranges(texts: Sequence[str], imports: Sequence[Path], definitions: str) -> list[Range]:
    ranges = [_range(text, imports, definitions) for text in texts]
    _require_distinct([each.name for each in ranges])
    rows = words = 1
    for each in ranges:
        rows, words = rows * len(each.numbers or each.words or [0]), words * len(each.words or [0])
    require_few(rows)
    require_few(words, MOST_WORDS, "words")
    return ranges


def require_few(count: int, most: int = MOST_ROWS, things: str = "rows") -> None:
    if count > most:
        raise RangeError(f"a table may have at most {most:,} {things}")


def read_starts(texts: Sequence[str]) -> dict[str, int]:
    """For `n` or `n=3..`: each variable's least value."""
    matches = [_START.fullmatch(text.translate(_TYPED)) or text for text in texts]
    for text in (match for match in matches if isinstance(match, str)):
        raise RangeError(f"`{text}` is not a variable; write `n`, or `n=3..` to begin at 3")
    starts = [(m[1], int(m[2] or 0)) for m in matches if not isinstance(m, str)]
    _require_distinct([name for name, _ in starts])
    return dict(starts)


def with_words(text: str, words: dict[str, str]) -> str:
    """The language has no variables for words, so each is written in its place."""
    for token in reversed(tokenize(text) if words else []):
        if token.kind == "name" and token.text in words:
            text = f'{text[: token.start]}"{words[token.text]}"{text[token.end :]}'
    return text


def _require_distinct(names: Sequence[str]) -> None:
    for name in names:
        if names.count(name) > 1:
            raise RangeError(f"`{name}` is given two ranges")
        if not is_free_name(name):
            raise RangeError(f"`{name}` has a meaning already, and cannot name a variable")


def _range(text: str, imports: Sequence[Path], definitions: str) -> Range:
    match = _ASSIGNMENT.fullmatch(text.translate(_TYPED))
    name, values = (match[1], match[2].strip()) if match else ("", "")
    if numbers := _NUMBERS.fullmatch(values):
        return Range(name, numbers=_numbers(text, name, *numbers.groups()))
    if _WORDS.fullmatch(values):
        return Range(name, words=re.findall(_WORD, values))
    if (every := _ALL_WORDS.fullmatch(values)) and (cells := dict.fromkeys(every[1])):
        require_few(len(cells) ** int(every[2]), MOST_WORDS, "words")
        return Range(name, words=list(map("".join, product(cells, repeat=int(every[2])))))
    try:
        domain = read_expression(values, imports, lists=True, definitions=definitions)
    except SourceError as error:
        cause = f" ({error.message})" * bool(values)
        raise RangeError(f"`{text}` is not a range{cause}; write one as {_EXAMPLES}") from None
    if domain.term.sort is not DOMAIN:
        raise RangeError(f"`{text}` is not a range; for that one value, write {name}=[{values}]")
    return Range(name, domain=domain)


def _numbers(text: str, name: str, low: str, high: str | None, gap: str | None) -> list[Dyadic]:
    first, last, step = (Fraction("".join(x.split())) for x in (low, high or low, gap or "1"))
    if not (step > 0 and all(map(is_dyadic, (first, last, step)))):
        raise RangeError(f"`{text}` needs dyadic numbers, such as 1/4, and a positive step")
    if first > last:
        raise RangeError(f"`{text}` is empty; write {name}={last}..{first}")
    require_few(count := (last - first) // step + 1)
    return [exact(first + k * step) for k in range(count)]
