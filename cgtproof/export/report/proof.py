"""A proof as HTML: what `show` prints, with the rest of it folded away and not left out."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby

from cgtproof.explain.document import Block, CrossLink, Document, Formula, Inline, walk
from cgtproof.explain.outline import Outline
from cgtproof.explain.proof import proof_document
from cgtproof.export.report.markup import Content, Html, tag
from cgtproof.export.report.pictures import drawing, formula, inline_boards
from cgtproof.kernel.certificate import Certificate, Deduction
from cgtproof.kernel.terms import Term
from cgtproof.language.rulesets.cells import counted

MOST_ROWS = 250  # in a certificate that is shown whole
_OPEN_LINES = 70


def document_of(certificate: Certificate, outline: Outline) -> Document:
    """The lemmas that the theorem cites are proved; those that they cite are only stated."""
    rows = sum(len(step.rows) for step in certificate.steps if not isinstance(step, Deduction))
    return proof_document(certificate, "all" if rows <= MOST_ROWS else None, outline, lemmas=1)


class HtmlProof:
    """Everything after the statement. `pages` has those of the lemmas that have their own."""

    def __init__(self, document: Document, pages: Mapping[str, str]) -> None:
        self._document, self._pages = document, pages
        self._blocks = [b for b in document.blocks if b.kind not in ("source", "statement")]
        self._anchors = {block.anchor for block in walk(self._blocks)}
        cases = [block for block in self._blocks if block.kind == "case"]
        lines = Counter(case.level for case in cases for _ in walk([case]))
        totals = accumulate(lines[level] for level in range(document.deepest))
        self._open_level = max(0, sum(total <= _OPEN_LINES for total in totals) - 1)

    def has_bookkeeping(self) -> bool:
        return any(map(self._is_routine, walk(self._blocks)))

    def html(self) -> Html:
        return tag("div", self._siblings(self._blocks, may_fold=True), class_="proof")

    def _siblings(self, blocks: Sequence[Block], may_fold: bool) -> Iterator[Content]:
        for is_deep, group in groupby(blocks, lambda block: may_fold and self._is_deep(block)):
            run = list(group)
            shown = [block for block in run if not self._is_routine(block)]
            inner = [self._block(b, may_fold and not is_deep and b.kind != "case") for b in run]
            yield (
                tag("details", tag("summary", _more(shown)), inner) if is_deep and shown else inner
            )

    def _is_deep(self, block: Block) -> bool:
        """Cases near the start stay open, but the proofs of lemmas never do."""
        return block.level > (self._open_level if block.kind == "case" else 0)

    def _is_routine(self, block: Block) -> bool:
        return 0 < self._document.deepest <= block.level

    def _block(self, block: Block, may_fold: bool) -> Html:
        if block.kind == "drawing":
            return drawing(block.figures)
        page = self._pages.get(block.label.removeprefix("Lemma ")) if block.kind == "step" else None
        label = block.label and tag(
            "b", tag("a", block.label, href=page) if page else block.label, ". "
        )
        return tag(
            "div",
            tag("p", label, map(self._inline, block.text)),
            self._siblings(list(_without_repeats(block)), may_fold),
            class_=block.kind + " routine" * self._is_routine(block),
            id=block.anchor or None,
        )

    def _inline(self, piece: Inline) -> str:
        if isinstance(piece, CrossLink):
            is_here = piece.anchor in self._anchors
            return tag("a", piece.words, href=f"#{piece.anchor}") if is_here else piece.words
        if isinstance(piece, Term):
            return formula(piece)
        return tag("span", str(piece), class_="math") if isinstance(piece, Formula) else piece


def _without_repeats(block: Block) -> Iterator[Block]:
    """What is nested in a block, less any drawing of boards that the line above has drawn."""
    for above, nested in zip((block, *block.blocks), block.blocks, strict=False):
        boards = {figure.game for figure in nested.figures if figure.game.op == "board"}
        terms = [piece for piece in above.text if isinstance(piece, Term)]
        if not boards or boards.difference(*map(inline_boards, terms)):
            yield nested


def _more(blocks: Sequence[Block]) -> str:
    nouns = Counter(
        block.label.split()[0].lower() for block in blocks if block.kind != "line" and block.label
    )
    return " and ".join(counted(n, f"more {noun}") for noun, n in nouns.items()) or "Proof"
