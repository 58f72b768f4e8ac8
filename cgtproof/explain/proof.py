"""An accepted certificate as a proof to read: the statement, the cases, and how they join up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from cgtproof.explain.case_text import CaseWriter
from cgtproof.explain.comparisons import Citation, Comparisons
from cgtproof.explain.deduction_order import StepOrder
from cgtproof.explain.deductions import StepWriter
from cgtproof.explain.depth import LazyBlock, pruned, to_depth, to_fit
from cgtproof.explain.document import Block, Depth, Document, Formula, walk
from cgtproof.explain.outline import Outline
from cgtproof.explain.remarks import vacuity_lines
from cgtproof.explain.statement import ILLUSTRATED, concluded, statement_blocks
from cgtproof.explain.terminal import document_lines
from cgtproof.explain.thermographs import THERMAL, ThermographFigure
from cgtproof.explain.witnesses import CitedWitnesses
from cgtproof.kernel.boards import interpreter
from cgtproof.kernel.certificate import Certificate, Entry, Played
from cgtproof.kernel.checker import conclusion
from cgtproof.kernel.terms import GAME, Term, subterms
from cgtproof.language.print.tokens import scanned
from cgtproof.language.print.words import with_words
from cgtproof.language.rulesets.cells import counted

_RECURRING = ("Cases may recur, but every play ends, and Left always has an answer.",)
_X, _FRACTION, _SIZE = (Formula(scanned(text)) for text in ("x", "x = m/2^j", "step(x) = 1/2^j"))
_STEP = "For ", _FRACTION, " in lowest terms, a move in ", _X, " goes ", _SIZE, "."
_NUMBER_MOVES = (
    *_STEP,
    " A number is its canonical form: Left may move down and Right up, "
    "but in an integer only towards 0.",
)
_IMAGES = ("Symmetric boards count as one; a symmetry that swaps the players gives the negative.",)
_PARTS = ("A board that falls apart is the sum of its parts.",)
_WORDS = ("Cells at either end of a row that no move can ever touch are left out.",)


def proof_lines(certificate: Certificate, depth: Depth = None) -> list[str]:
    """The certificate must have been verified."""
    return document_lines(proof_document(certificate, depth))


def proof_document(
    certificate: Certificate,
    depth: Depth = None,
    outline: Outline | None = None,
    lemmas: int | None = None,
) -> Document:
    """The certificate must have been verified. Its outline is costly, so give it if you have it.

    `lemmas` is a further limit on depth, for the proofs of named lemmas alone.
    """
    return _Proof(certificate, outline or Outline(certificate)).document(depth, lemmas)


def whole_document(certificate: Certificate) -> Document:
    """Every case and lemma, but no bookkeeping."""
    document = proof_document(certificate, "all")
    return replace(document, blocks=pruned(document.blocks, document.deepest - 1))


class _Proof:
    def __init__(self, certificate: Certificate, outline: Outline) -> None:
        self._certificate, self._outline = certificate, outline
        self._cases = CaseWriter(self._outline)
        self._comparisons = Comparisons(certificate.statement, self._outline, self._cases)
        self._order = StepOrder(certificate.steps, conclusion(certificate))
        witnesses = CitedWitnesses(certificate, outline.theory)
        self._step_writer = StepWriter(self._order, self._comparisons, witnesses)

    def document(self, depth: Depth, lemmas: int | None) -> Document:
        c, items = self._certificate, list(self._strategy())
        proofs = [self._step_writer.proof_level(place) for place in range(len(self._order.steps))]
        routine = 1 + max([*proofs, *[item.level for item in items]], default=0)
        level = 0 if depth is None else routine if depth == "all" else min(depth, routine)
        strategy, lacking, omitted = to_fit(items) if depth is None else to_depth(items, level)
        proved = level if lemmas is None else min(level, lemmas)
        written = self._step_writer.blocks(concluded(c), proved, routine)
        steps = pruned(map(self._in_words, written), level)
        blocks = *self._opening(), *strategy, *self._notes(strategy, steps)
        unproved = sum(proof > proved for proof in proofs)
        reached = max([level, *[block.level for block in strategy]])
        further = max(level + 1, reached) if lacking is None else lacking
        missing = _listed(omitted, unproved) or "the rest of a case" * (lacking is not None)
        graphs = self._thermographs()
        return Document(
            c.name,
            c.title,
            c.verdict,
            (*blocks, *steps),
            reached,
            routine,
            missing,
            further,
            graphs,
        )

    def _in_words(self, block: Block) -> Block:
        spelt = partial(with_words, self._outline.theory.definitions)
        text = tuple(spelt(piece) if isinstance(piece, Term) else piece for piece in block.text)
        return replace(block, text=text, blocks=tuple(map(self._in_words, block.blocks)))

    def _opening(self) -> Iterator[Block]:
        yield from statement_blocks(self._certificate)
        yield from (Block("note", (line,)) for line in vacuity_lines(self._certificate))
        yield from self._illustrations()
        yield from self._step_writer.opening()

    def _strategy(self) -> Iterator[LazyBlock]:
        """Each comparison's heading, then the cases that are first needed for it."""
        rows: dict[int, list[int]] = {}
        for row, place in self._outline.places.items():
            rows.setdefault(place.root, []).append(row)
        for citations, level in self._sections():
            heading = partial(self._comparisons.heading, citations, level)
            yield LazyBlock(level, "comparison", cache(heading))
            for citation in citations:
                for root, _ in (cited := self._outline.cited(citation)):
                    is_whole = isinstance(citation, Played) and len(cited) == 1
                    for row in rows.pop(root, ()):
                        written = (
                            self._comparisons.game(citation) if is_whole and row == root else None
                        )
                        deeper = level + self._outline.places[row].level
                        yield LazyBlock(
                            deeper, "case", cache(partial(self._cases.block, row, deeper, written))
                        )

    def _sections(self) -> list[tuple[list[Citation], int]]:
        """The citations of each comparison that needs a case, and the level of its step."""
        citations: dict[Term, list[Citation]] = {}
        levels: dict[Term, int] = {}
        for place, (_, step) in enumerate(self._order.steps):
            level = self._step_writer.proof_level(place)
            for cited in step.instances:
                if isinstance(cited, Played | Entry) and self._comparisons.has_cases(cited):
                    claim = self._comparisons.claim(cited)
                    citations.setdefault(claim, []).append(cited)
                    levels[claim] = min(level, levels.get(claim, level))
        return [(citations[claim], level) for claim, level in levels.items()]

    def _illustrations(self) -> list[Block]:
        certificate = self._certificate
        is_wanted = any(term.op in ILLUSTRATED for term in subterms(certificate.statement))
        if certificate.verdict == "proved" and not is_wanted:
            return []
        from cgtproof.explain.illustrations import illustrations  # Only this needs the engine.

        return illustrations(certificate, self._outline)

    def _thermographs(self) -> tuple[tuple[Term, ThermographFigure], ...]:
        uses = [t for t in subterms(self._certificate.statement) if t.name in THERMAL]
        games = [g for use in uses for g in use.args[:1] if g.sort is GAME and not g.free]
        if not games:
            return ()
        from cgtproof.explain.illustrations import thermographs_of

        return tuple(thermographs_of(dict.fromkeys(games), self._outline.theory))

    def _notes(self, strategy: Sequence[Block], steps: Sequence[Block]) -> Iterator[Block]:
        """What the cases and the lines that are shown take for granted."""
        terms = _terms_in(strategy)
        lines = [line for step in steps for line in step.blocks if line.label]
        rulesets = [interpreter(term) for term in terms if term.op == "ruleset"]
        notes = {
            _IMAGES: any(len(rules.symmetries) > 1 for rules in rulesets),
            _PARTS: bool(rulesets) and self._outline.splits_boards(),
            _WORDS: any(term.op == "word" for term in terms),
            _STEP: any(term.op == "step" for term in terms),
            _NUMBER_MOVES: any(term.op == "step" for term in _terms_in(lines)),
            _RECURRING: self._outline.is_cyclic(),
        }
        yield from (Block("note", note) for note, is_needed in notes.items() if is_needed)


def _terms_in(blocks: Sequence[Block]) -> list[Term]:
    pieces = [piece for block in walk(blocks) for piece in block.text]
    return list(subterms(*[piece for piece in pieces if isinstance(piece, Term)]))


def _listed(omitted: Counter[str], unproved: int) -> str:
    parts = [counted(omitted[noun], noun) for noun in ("comparison", "case") if omitted[noun]]
    if unproved:
        parts.append(f"the proof{'s' * (unproved > 1)} of {counted(unproved, 'lemma')}")
    return " and ".join(parts)
