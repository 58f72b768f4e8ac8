"""Any text as ASCII that LaTeX prints and does not obey, with only the fonts that it always has."""

import unicodedata

from cgtproof.language.errors import printable

_GREEK_NAMES = """alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho
varsigma sigma tau upsilon varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi
Omega"""
_GREEK = dict(zip("αβγδεζηθικλμνξπρςστυφχψωΓΔΘΛΞΠΣΦΨΩ", _GREEK_NAMES.split(), strict=True))
# In mathematics. Braces make an arrow or a star an ordinary symbol, and not a relation.
SYMBOLS = {
    **{"↑": r"{\uparrow}", "↓": r"{\downarrow}", "⇑": r"{\Uparrow}", "⇓": r"{\Downarrow}"},
    **{"∗": r"{\ast}", "·": r"\cdot", "×": r"\times", "±": r"\pm", "−": "-", "…": r"\ldots"},
    **{"≤": r"\leq", "≥": r"\geq", "≠": r"\neq", "∥": r"\parallel", "≅": r"\cong"},
    **{"⧐": r"\mathrel{{\mid}\mkern-2mu{\rhd}}", "⧏": r"\mathrel{{\lhd}\mkern-2mu{\mid}}"},
    **{"→": r"\to", "↔": r"\leftrightarrow", "∈": r"\in", "∀": r"\forall", "∃": r"\exists"},
    **{"½": r"\frac{1}{2}", "¼": r"\frac{1}{4}", "¾": r"\frac{3}{4}"},
    **{"{": r"\{", "}": r"\}", "\\": r"\backslash", "$": r"\$", "<": "<", ">": ">", "|": "|"},
    **{script: rf"\mathcal{{{plain}}}" for script, plain in zip("𝓛𝓡𝓝𝓟", "LRNP", strict=True)},
    **{letter: f"\\{name}" for letter, name in _GREEK.items()},
}
_IN_TEXT = {
    **{char: f"\\{char}" for char in "#%&_"},
    **{char: f"\\{char}{{}}" for char in "^~`"},
    "-": "-{}",  # Two hyphens are not a dash.
    **{'"': r"\texttt{\char34}", "–": "--", "—": "---", "‘": "`", "’": "'", "“": "``", "”": "''"},
    **{"ß": r"{\ss}", "æ": r"{\ae}", "Æ": r"{\AE}", "œ": r"{\oe}", "Œ": r"{\OE}", "ı": r"{\i}"},
    **{"ø": r"{\o}", "Ø": r"{\O}", "ł": r"{\l}", "Ł": r"{\L}"},
    **{char: f"${symbol}$" for char, symbol in SYMBOLS.items()},
}
_MARKS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"
_ACCENTS = dict(zip(_MARKS, "`'^~=u.\"rHvc", strict=True))
_LONGEST_WORD = 40
_CODE_POINT = len("[U+0000]")

# pdfLaTeX stops at a character that it has no font for, so there it gets the code point.
DEFINITION = (
    r"\providecommand{\cgtchar}[1]"
    r'{\ifdefined\Umathchar\char\string"#1\relax\else\texttt{[U+#1]}\fi}'
)


def escaped(text: str) -> str:
    return " ".join(map(_word, unicodedata.normalize("NFC", printable(text)).split(" ")))


def _word(word: str) -> str:
    """A word too long for a line may break anywhere."""
    pieces = list(map(_character, word))
    width = sum(_CODE_POINT if piece.startswith(r"\cgtchar") else 1 for piece in pieces)
    return (r"\allowbreak " if width > _LONGEST_WORD else "").join(pieces)


def _character(char: str) -> str:
    if char in _IN_TEXT or char.isascii():
        return _IN_TEXT.get(char, char)
    decomposed = unicodedata.normalize("NFD", char)
    letter, marks = decomposed[0], decomposed[1:]
    if letter.isascii() and letter.isalpha() and marks in _ACCENTS:
        return f"\\{_ACCENTS[marks]}{{{letter}}}"
    return rf"\cgtchar{{{ord(char):04X}}}"
