"""Words: boards of one row in which blocks of cells are repeated, as in T^a ..FF.

The term's name has the cells, with each block in brackets: `(T)..FF`. Its arguments are the
ruleset and the blocks' counts. A word with a negative count is the empty board.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from cgtproof.kernel.boards import board, check_size, interpreter
from cgtproof.kernel.build import ONE, ZERO
from cgtproof.kernel.errors import require
from cgtproof.kernel.polynomials import add
from cgtproof.kernel.terms import GAME, INT, Term, intern


class Factor(NamedTuple):
    """One cell; or, with a count, so many copies of a block."""

    cells: str
    copies: Term | None = None


Word = tuple[Factor, ...]


def fixed(cells: Iterable[str]) -> Word:
    return tuple(map(Factor, cells))


def word(rules: Term, factors: Word) -> Term:
    require(rules.op == "ruleset", "a word needs a ruleset")
    known, counts = set(interpreter(rules).cells), [n for _, n in factors if n]
    require(all(f.cells and set(f.cells) <= known for f in factors), "a word has an unknown cell")
    require(all(n.sort is INT for n in counts), "a count must be an integer")
    text = "".join(f"({cells})" if copies else cells for cells, copies in factors)
    return intern("word", (rules, *counts), GAME, text)


def read_factors(text: str, counts: Iterable[Term]) -> Word:
    found, counts = re.findall(r"\(([^()]+)\)|(.)", text, re.DOTALL), list(counts)
    require(len(counts) == sum(bool(block) for block, _ in found), "each block needs one count")
    return tuple(Factor(block, counts.pop(0)) if block else Factor(cell) for block, cell in found)


def factors_of(term: Term) -> Word:
    return read_factors(term.name, term.args[1:])


def written_out(term: Term) -> Term:
    """The board that a word is, given literal counts."""
    runs = [(cells, int(n.value) if n else 1) for cells, n in factors_of(term)]
    if any(copies < 0 for _, copies in runs):
        runs = []
    check_size(sum(len(cells) * copies for cells, copies in runs))
    return board(term.args[0], "".join(cells * copies for cells, copies in runs))


def spelling(factors: Word) -> Word:
    """A standard way to write a word whose counts are simplified, and are natural numbers.

    Constant powers are written out. Each other block is cut to its shortest root, and moved left by
    x(yx)^a = (xy)^a x. It then takes in the copies of itself beside it: u^a u^b = u^(a+b).
    """
    done: list[Factor] = []
    pending = list(reversed(factors))
    while pending:
        cells, copies = pending.pop()
        if copies is None:
            done.append(Factor(cells))
            _absorb(done)
        elif copies.op == "literal":
            check_size(len(cells) * int(copies.value))
            pending += reversed(fixed(cells * int(copies.value)))
        elif (root := (cells + cells).index(cells, 1)) < len(cells):
            pending.append(Factor(cells[:root], add(ZERO, copies, len(cells) // root)))
        elif done and done[-1] == Factor(cells[-1]):
            pending += [done.pop(), Factor(cells[-1] + cells[:-1], copies)]
        elif done and done[-1].cells == cells and (earlier := done[-1].copies):
            done.pop()
            pending.append(Factor(cells, add(earlier, copies)))
        else:
            done.append(Factor(cells, copies))
    return tuple(done)


def _absorb(done: list[Factor]) -> None:
    """If the word ends in a block and one more copy of it, count that copy."""
    at = max((i for i, factor in enumerate(done) if factor.copies), default=0)
    cells, copies = done[at]
    if copies and tuple(done[at + 1 :]) == fixed(cells):
        done[at:] = [Factor(cells, add(copies, ONE))]
