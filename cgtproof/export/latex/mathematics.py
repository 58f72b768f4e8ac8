"""Text in the theorem language as LaTeX's mathematics.

It is the printer's text that is set, so brackets and names are those that `show` has.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cgtproof.explain.boards import MOST_COLUMNS, MOST_ROWS
from cgtproof.export.latex.characters import SYMBOLS, escaped
from cgtproof.language.keywords import KEYWORDS

_STRING = r'"(?:[^"\\]|\\.)*"'
_RAISED = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
_NAME = rf"[^\W\d{_RAISED}](?:[^\W{_RAISED}]|')*"
_TOKEN = re.compile(
    rf"(?P<board>(?P<rules>{_NAME})\((?P<cells>{_STRING})\))|(?P<string>{_STRING})"
    rf"|(?P<phrase>has canonical form|: (?:nat|int|number|game)\b|//|\.\.)"
    rf"|(?P<raised>[{_RAISED}]+)|(?P<digits>[0-9]+)|(?P<name>{_NAME})|(?P<mark>\S)"
)
# A line breaks among a call's arguments only as a last resort.
_COMMA = r",\penalty9000{}"
_PHRASES = {
    **{word: rf"\text{{ {word} }}\allowbreak" for word in (*KEYWORDS, "has canonical form")},
    **{"forall": r"\forall", "exists": r"\exists", "in": r"\in", "mod": r"\bmod"},
    **{"not": r"\text{not }", ": game": r"\colon\text{game}"},
    **{": nat": r"\in\mathbb{N}", ": int": r"\in\mathbb{Z}", ": number": r"\in\mathbb{D}"},
    **{"//": r"\mathbin{/\!/}", "..": r"{\,..\,}", ",": _COMMA},
    **{"*": r"{\ast}", "|": r"\mid", **{mark: mark for mark in "+-=()[]/"}},
}
_CELLS = {".": r"\square", "#": r"\blacksquare"}
_LOWERED = str.maketrans(_RAISED, "-0123456789")
_DIGITS_IN_A_ROW = 30


class _Atom(NamedTuple):
    """`bare` is without the brackets that a fraction or an exponent makes needless."""

    latex: str
    bare: str
    is_operand: bool = False


def formula(text: str, names_rulesets: bool = True) -> str:
    """Without the dollar signs."""
    latex = _joined(_group(_TOKEN.finditer(text), names_rulesets))
    return re.sub(r"(\(|\\\{ |= )\\text\{ if", r"\1\\text{if", latex)  # It has space enough.


def board(text: str) -> str:
    rows = text.split("|")
    if len(rows) > MOST_ROWS or len(rows[0]) > MOST_COLUMNS:
        return _typed(text)
    cells = r" \\ ".join(" & ".join(map(_cell, row)) for row in rows)
    return rf"\left[\begin{{smallmatrix}} {cells} \end{{smallmatrix}}\right]"


def _cell(cell: str) -> str:
    return _CELLS.get(cell) or rf"\text{{\ttfamily {escaped(cell)}}}"


def _typed(text: str) -> str:
    """In short pieces, between which a line may break."""
    pieces = [text[at : at + 10] for at in range(0, len(text), 10)]
    return r" \allowbreak ".join(rf"\text{{\ttfamily {escaped(piece)}}}" for piece in pieces)


def _group(tokens: Iterator[re.Match[str]], names_rulesets: bool) -> list[_Atom]:
    """Up to the bracket that closes it. What is written together becomes one atom."""
    atoms: list[_Atom] = []
    for token in tokens:
        if token[0] == ")":
            break
        if token[0] == "(":
            inside = _joined(_group(tokens, names_rulesets))
            atom = _Atom(f"({inside})", inside, True)
        else:
            atom = _atom(token, names_rulesets)
        if atoms and atoms[-1].is_operand and atom.is_operand:
            latex = f"{atoms.pop().latex} {atom.latex}"
            atom = _Atom(latex, latex, True)
        atoms.append(atom)
    return atoms


def _atom(token: re.Match[str], names_rulesets: bool) -> _Atom:
    text = token[0]
    if text == "^":
        return _Atom("^", "^")
    if text in _PHRASES or token["mark"]:
        latex = _PHRASES.get(text) or SYMBOLS.get(text) or rf"\text{{{escaped(text)}}}"
        return _Atom(latex, latex)
    if token["board"]:
        latex = _name(token["rules"]) * names_rulesets + board(_unquoted(token["cells"]))
    elif token["raised"]:
        latex = f"^{{{text.translate(_LOWERED)}}}"
    elif token["digits"]:
        latex = r" \allowbreak ".join(re.findall(f".{{1,{_DIGITS_IN_A_ROW}}}", text))
    else:
        latex = _name(text) if token["name"] else _typed(text)
    return _Atom(latex, latex, True)


def _name(name: str) -> str:
    stem = name.rstrip("'")
    primes = name[len(stem) :]
    if len(stem) == 1 and (stem in SYMBOLS or (stem.isascii() and stem.isalpha())):
        return SYMBOLS.get(stem, stem) + primes
    if re.fullmatch(r"[A-Z](?:[LR][0-9]*){1,3}", stem) and stem[0] not in "LR":
        path = re.sub("[0-9]+", r"_{\g<0>}", stem[1:])  # The textbook's names for options.
        return f"{{{stem[0]}^{{{path}}}}}{primes}"
    return rf"\textnormal{{{escaped(stem)}}}{primes}"


def _unquoted(string: str) -> str:
    def cell(match: re.Match[str]) -> str:
        return chr(int(match[1], 16)) if match[1] else match[2]

    return re.sub(r"\\u\{([0-9a-f]+)\}|\\(.)", cell, string[1:-1])


def _joined(atoms: list[_Atom]) -> str:
    """Powers bind first, then fractions."""
    for mark in "^/":
        merged: list[_Atom] = []
        for atom in atoms:
            if len(merged) > 1 and merged[-1].latex == mark:
                merged[-2:] = _combined(merged[-2], mark, atom)
            else:
                merged.append(atom)
        atoms = merged
    return " ".join(atom.latex for atom in atoms)


def _combined(a: _Atom, mark: str, b: _Atom) -> list[_Atom]:
    latex = f"{a.latex}^{{{b.bare}}}" if mark == "^" else rf"\frac{{{a.bare}}}{{{b.bare}}}"
    may_be_too_wide = r"\allowbreak" in latex or _COMMA in latex
    if mark == "/" and may_be_too_wide:
        latex = f"{a.latex} / {b.latex}"
    return [_Atom(latex, latex, True)]
