"""An accepted certificate as a proof to read: the statement, the cases, and how they join up."""

from collections.abc import Iterator

from cgtproof.kernel.certificate import Certificate, Entry, Played
from cgtproof.kernel.checker import conclusion
from cgtproof.kernel.terms import Term, make, subterms
from cgtproof.views.chain import Chain
from cgtproof.views.deductions import Narrator
from cgtproof.views.document import Block, Depth, Document, Text, walk
from cgtproof.views.outline import Outline
from cgtproof.views.statement import statement_blocks
from cgtproof.views.telling import Teller
from cgtproof.views.text import document_lines

__all__ = ["Outline", "proof_document", "proof_lines"]

_MOST_CASES = 16


def proof_lines(certificate: Certificate, depth: Depth = None) -> list[str]:
    """The certificate must have been verified."""
    return document_lines(proof_document(certificate, depth))


def proof_document(certificate: Certificate, depth: Depth = None) -> Document:
    """The certificate must have been verified."""
    outline = Outline(certificate)
    teller = Teller(outline.numbers)
    levels = sorted(place.level for place in outline.places.values())
    deepest = max(levels, default=0)
    if depth is None:
        depth = max(0, levels[_MOST_CASES] - 1) if len(levels) > _MOST_CASES else deepest
    depth = deepest if depth == "all" else min(depth, deepest)
    cases = [
        teller.block(row, outline.case(row), level)
        for row, (_, level) in outline.places.items()
        if level <= depth
    ]

    def won(instance: Played | Entry) -> tuple[Term, Text]:
        claim = instance.claim
        op, sides = ("|>", claim.args[0].args) if claim.op == "not" else ("<=", claim.args)
        cited = teller.named(outline.cited(instance)) or ("the sign of a number",)
        return make(op, *map(outline.tidy.term, sides)), cited

    steps = Narrator(Chain(certificate.steps, conclusion(certificate)), won).blocks()
    blocks = (*statement_blocks(certificate), *_with_notes(cases, outline), *steps)
    omitted = f"{len(levels) - len(cases):,} cases" if depth < deepest else ""
    c = certificate
    return Document(c.name, c.title, c.verdict, blocks, depth, deepest, omitted)


def _with_notes(cases: list[Block], outline: Outline) -> Iterator[Block]:
    if cases:
        yield Block("note", ("Left wins G moving second when G ≥ 0, and moving first when G ⧐ 0.",))
    yield from cases
    terms = [piece for block in walk(cases) for piece in block.text if isinstance(piece, Term)]
    if any(term.op == "step" for term in subterms(*terms)):
        step = "For x = m/2^j in lowest terms, step(x) is 1/2^j: how far a move in x goes."
        yield Block("note", (step,))
    if outline.is_cyclic():
        yield Block(
            "note", ("Cases may recur, but every play ends, and Left always has an answer.",)
        )
