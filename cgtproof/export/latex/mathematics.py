"""The printer's tokens as LaTeX's mathematics, with the brackets and names that `show` has."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cgtproof.explain.boards import fits_a_grid
from cgtproof.export.latex.characters import SYMBOLS, escaped
from cgtproof.language.print.tokens import PrintedToken

# A line breaks among a call's arguments only as a last resort.
_COMMA = r",\penalty9000{}"
_PHRASES = {
    **{"forall": r"\forall", "exists": r"\exists", "in": r"\in", "mod": r"\bmod"},
    **{"not": r"\text{not }", ": game": r"\colon\text{game}"},
    **{": nat": r"\in\mathbb{N}", ": int": r"\in\mathbb{Z}", ": number": r"\in\mathbb{D}"},
    **{"//": r"\mathbin{/\!/}", "..": r"{\,..\,}", ",": _COMMA},
    **{"*": r"{\ast}", "|": r"\mid", **{mark: mark for mark in "+-=[]/^"}},
}
_CELLS = {".": r"\square", "#": r"\blacksquare"}
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_DIGITS_IN_A_ROW = 30


class _Atom(NamedTuple):
    """`bare` is without the brackets that a fraction or an exponent makes needless."""

    latex: str
    bare: str
    is_operand: bool = False
    cells: int = 0  # how many, if it is a run in a word


def formula(tokens: Iterable[PrintedToken], names_rulesets: bool = True) -> str:
    """Without the dollar signs."""
    latex = _joined(_group((token for token in tokens if token.text != " "), names_rulesets))
    return re.sub(r"(\(|\\\{ |= )\\text\{ if", r"\1\\text{if", latex)  # It has space enough.


def board(text: str) -> str:
    if not fits_a_grid(text):
        return _typed(text)
    cells = r" \\ ".join(" & ".join(map(_cell, row)) for row in text.split("|"))
    return rf"\left[\begin{{smallmatrix}} {cells} \end{{smallmatrix}}\right]"


def _cell(cell: str) -> str:
    return _CELLS.get(cell) or rf"\text{{\ttfamily {escaped(cell)}}}"


def _typed(text: str) -> str:
    """In short pieces, between which a line may break."""
    pieces = [text[at : at + 10] for at in range(0, len(text), 10)]
    return r" \allowbreak ".join(rf"\text{{\ttfamily {escaped(piece)}}}" for piece in pieces)


def _group(tokens: Iterator[PrintedToken], names_rulesets: bool) -> list[_Atom]:
    """Up to the bracket that closes it. What is written together becomes one atom."""
    atoms: list[_Atom] = []
    for token in tokens:
        if token.text == ")":
            break
        if token.text == "(":
            inside = _joined(_group(tokens, names_rulesets))
            atom = _Atom(f"({inside})", inside, True)
        else:
            atom = _atom(token, names_rulesets)
        if atoms and atoms[-1].is_operand and atom.is_operand:
            latex = f"{atoms.pop().latex} {atom.latex}"
            atom = _Atom(latex, latex, True)
        atoms.append(atom)
    return atoms


def _atom(token: PrintedToken, names_rulesets: bool) -> _Atom:
    text = token.text.strip()
    match token.kind:
        case "keyword":
            latex = _PHRASES.get(text) or rf"\text{{ {escaped(text)} }}\allowbreak"
        case "symbol":
            latex = _PHRASES.get(text) or SYMBOLS.get(text) or rf"\text{{{escaped(text)}}}"
        case "board":
            latex = _name(token.ruleset) * names_rulesets + board(token.cells)
        case "cells":
            latex = " ".join(map(_cell, token.cells))
            return _Atom(latex, latex, cells=len(token.cells))
        case "superscript":
            latex = f"^{{{text.translate(_LOWERED)}}}"
        case "number":
            latex = r" \allowbreak ".join(re.findall(f".{{1,{_DIGITS_IN_A_ROW}}}", text))
        case "name":
            latex = _name(text)
    return _Atom(latex, latex, token.kind not in ("keyword", "symbol"))


def _name(name: str) -> str:
    stem = name.rstrip("'")
    primes = name[len(stem) :]
    if len(stem) == 1 and (stem in SYMBOLS or (stem.isascii() and stem.isalpha())):
        return SYMBOLS.get(stem, stem) + primes
    if re.fullmatch(r"[A-Z](?:[LR][0-9]*){1,3}", stem) and stem[0] not in "LR":
        path = re.sub("[0-9]+", r"_{\g<0>}", stem[1:])  # The textbook's names for options.
        return f"{{{stem[0]}^{{{path}}}}}{primes}"
    return rf"\textnormal{{{escaped(stem)}}}{primes}"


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
    return " ".join(r"\allowbreak " * bool(at and a.cells) + a.latex for at, a in enumerate(atoms))


def _combined(a: _Atom, mark: str, b: _Atom) -> list[_Atom]:
    if mark == "^" and a.cells > 1:
        a = a._replace(latex=f"({a.latex})")
    latex = f"{a.latex}^{{{b.bare}}}" if mark == "^" else rf"\frac{{{a.bare}}}{{{b.bare}}}"
    may_be_too_wide = r"\allowbreak" in latex or _COMMA in latex
    if mark == "/" and may_be_too_wide:
        latex = f"{a.latex} / {b.latex}"
    return [_Atom(latex, latex, True, a.cells)]
