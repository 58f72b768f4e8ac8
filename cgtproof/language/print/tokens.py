"""Printed text as tokens, so that a renderer knows what each part is without reading it again."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal, cast

from msgspec import Struct

from cgtproof.language.keywords import KEYWORDS

Kind = Literal["name", "number", "superscript", "symbol", "keyword", "board", "cells"]


class PrintedToken(Struct, frozen=True):
    """A symbol's or a keyword's text has the spaces around it. Any text may be a user's."""

    kind: Kind
    text: str
    # For a board, its ruleset's printed name; for that or part of a word, its cells.
    ruleset: str = ""
    cells: str = ""


Tokens = tuple[PrintedToken, ...]
# Tokens nested in any way, so that joining them copies none. A string is one symbol or keyword.
Phrase = PrintedToken | str | Sequence["Phrase"]

_NAME = r"[^\W\d⁰¹²³⁴-⁹](?:[^\W⁰¹²³⁴-⁹]|')*"
_WRITTEN = re.compile(
    rf'(?P<board>({_NAME})\("([^"]*)"\))|(?P<name>{_NAME})|(?P<number>[0-9]+)'
    r"|(?P<superscript>[⁻⁰¹²³⁴-⁹]+)|(?P<symbol>//|\.\.|.)",
    re.DOTALL,
)


@cache
def notation(text: str) -> PrintedToken:
    return PrintedToken("keyword" if any(map(str.isalpha, text)) else "symbol", text)


def flattened(phrase: Phrase) -> Tokens:
    tokens, pending = [], [phrase]
    while pending:
        part = pending.pop()
        if isinstance(part, PrintedToken):
            tokens.append(part)
        elif isinstance(part, str):
            tokens.append(notation(part))
        else:
            pending += part
    return tuple(reversed(tokens))


def text_of(tokens: Iterable[PrintedToken]) -> str:
    return "".join([token.text for token in tokens])


def scanned(text: str) -> Tokens:
    """For mathematics that has no term: a list in a definition's name, or a rule's summary."""
    tokens = []
    for match in _WRITTEN.finditer(text):
        kind = "keyword" if match[0] in KEYWORDS else cast(Kind, match.lastgroup)
        tokens.append(PrintedToken(kind, match[0], match[2] or "", match[3] or ""))
    return tuple(tokens)
