"""Styled letters. `𝒢` reads as `G`, which is wrong if its writer uses both for different things."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from cgtproof.language.keywords import DECLARATIONS
from cgtproof.language.parse.spellings import BLACKBOARD
from cgtproof.language.parse.syntax import Token

# Italic is not among them, since that is how plain letters are set in a formula.
_STYLE = re.compile(r"\b(?:BOLD|SCRIPT|FRAKTUR|BLACK-LETTER|DOUBLE-STRUCK|SANS-SERIF|MONOSPACE)\b")
_COMMANDS = {
    r"\mathbb": "DOUBLE-STRUCK",
    r"\mathbf": "BOLD",
    r"\mathcal": "SCRIPT",
    r"\mathscr": "SCRIPT",
    r"\mathsf": "SANS-SERIF",
    r"\ell": "SCRIPT",
}


def clashes(text: str, tokens: Sequence[Token]) -> Iterator[tuple[int, str]]:
    """The index of each name that is in another style elsewhere, and how it is written there.

    A definition's name holds for the whole file, and any other for its declaration.
    """
    if text.isascii() and "\\" not in text:
        return
    written = {
        index: text[token.start : token.end]
        for index, token in enumerate(tokens)
        if token.kind == "name" and token.text not in BLACKBOARD.values()
    }
    heads = [i for i in written if i and tokens[i - 1].kind in ("def", "ruleset")]
    defined = {tokens[i].text: written[i] for i in reversed(heads)}
    local: dict[str, str] = {}
    for index, token in enumerate(tokens):
        if token.kind in DECLARATIONS:
            local = {}
        elif own := written.get(index):
            first = defined.get(token.text) or local.setdefault(token.text, own)
            if own != first and _styles(own) != _styles(first):
                yield index, first


def _styles(written: str) -> set[str]:
    letters = [c for c in written if unicodedata.decomposition(c).startswith("<font>")]
    by_letter = {style for c in letters for style in _STYLE.findall(unicodedata.name(c))}
    return by_letter | {style for name, style in _COMMANDS.items() if written.startswith(name)}
