"""Notation from elsewhere, and what to write here.

The table is consulted only where parsing has already failed, so it cannot change a meaning.
"""

import re
import unicodedata

from cgtproof.language.errors import Source, SourceError
from cgtproof.language.parse.spellings import LOOKALIKES

_REACH = 24  # characters on each side of the fault
_LOWERED = r"(?P<index>[₀-₉ₐ-ₜᵢ-ᵪⱼ]+)"
_DOTS = r"(?:\.\.\.?|[…⋯]|\\[lc]?dots)"
_NOTHING = r"(?:[·.-]|\\cdot)"

# Each pattern, and its fix, in which a group's name in capitals stands for its plain text.
_FIXES = {
    r"=<": "Write `<=` for ≤. A form that opens with `<` must close with `>`.",
    r">>|≫|\\gg\b": "Write `>`; for infinitely greater, turn it round as `H << G`.",
    r"\bXOR\b": "Write a nim-sum as `a xor b`, or `a ⊕ b`.",
    rf"∅|\\emptyset|\\varnothing|(?<=[{{⟨<|])\s*{_NOTHING}\s*\||\|\s*{_NOTHING}\s*[}}⟩]": (
        "Leave a side with no options empty, as in `{ | 0}`."
    ),
    rf"(?<=[,+])\s*{_DOTS}|{_DOTS}\s*[|}}]|∞|\\infty": (
        "Games here are finite. Write a run of options with its bounds: `{k for k in 0..9 | }`."
    ),
    rf"\*{_LOWERED}": "Write the nimber as `*INDEX`.",
    rf"[+⧾]{_LOWERED}": "Write a tiny as `tiny(INDEX)`.",
    rf"[-⧿]{_LOWERED}": "Write a miny as `miny(INDEX)`.",
    rf"(?P<arrow>[↑↓]){_LOWERED}": (
        "Write `INDEX·ARROW` for a multiple, or `ARROW^(INDEX)` for a power."
    ),
    r"(?<=\s)(?:is|equals)(?=\s)": (
        "Write a relation or a call: `G = H`, `G > 0`, `G ∥ 0` for fuzzy, or `is_number(G)`."
    ),
}


def suggestion_at(source: Source, offset: int) -> SourceError | None:
    """The error for known foreign notation that covers this offset."""
    start = max(offset - _REACH, 0)
    near = source.text[start : offset + _REACH].translate(str.maketrans(LOOKALIKES))
    for pattern, fix in _FIXES.items():
        for match in re.finditer(pattern, near):
            if match.start() <= offset - start < match.end():
                place = start + match.end() - len(match[0].lstrip()), start + match.end()
                message = f"`{source.quote(*place)}` has no meaning here"
                return SourceError(message, source.span(*place), _filled(fix, match))
    return None


def _filled(fix: str, match: re.Match[str]) -> str:
    for name, text in match.groupdict().items():
        fix = fix.replace(name.upper(), unicodedata.normalize("NFKC", text))
    return fix
