"""Calls of shapes as the boards that they stand for, which is how a reader knows them."""

from cgtproof.kernel.boards import MAX_CELLS, board
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.terms import Term
from cgtproof.kernel.words import Word, factors_of, fixed, word
from cgtproof.language.traversal import transform


def with_words(definitions: Definitions, term: Term) -> Term:
    def spelt(part: Term) -> Term:
        is_shape = part.op == "call" and definitions.of(part).word
        return with_cells(definitions.word_of(part)) if is_shape else part

    return transform(term, after=spelt)


def with_cells(term: Term) -> Term:
    """A word with its constant powers written out: a board, if it has no others."""
    factors: Word = ()
    for factor in factors_of(term):
        cells, copies = factor
        is_constant = copies and copies.op == "literal" and 0 <= copies.value <= MAX_CELLS
        factors += fixed(cells * int(copies.value)) if copies and is_constant else (factor,)
    if len(factors) > MAX_CELLS:
        return term
    if any(factor.copies for factor in factors):
        return word(term.args[0], factors)
    return board(term.args[0], "".join(factor.cells for factor in factors))
