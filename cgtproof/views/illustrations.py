"""What the engine can add to a verified statement: lines of play, reductions, and why it is false.

None of this is part of the proof, and whatever costs too much is left out.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from cgtproof.engine import Calculator, OutOfTime, OutOfWork, allowance, deadline
from cgtproof.kernel.build import member
from cgtproof.kernel.certificate import Certificate
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.terms import GAME, Term, literal, substitute, subterms
from cgtproof.views.document import Block
from cgtproof.views.outline import Outline
from cgtproof.views.reductions import reduction
from cgtproof.views.refutation import explained, failing_case
from cgtproof.views.statement import ILLUSTRATED, assigned
from cgtproof.views.stops import line_of_play

WORK = 300_000
SECONDS = 10  # only for work that the engine does not count
MOST_NOTES = 4
# Values to try for an example, of which the first are large enough to show the pattern.
_SAMPLES = [literal(n) for n in (3, 2, 1, 0, -1, -2, 4, 5)]
_MOST_TRIES = 600


def illustrations(certificate: Certificate, outline: Outline) -> list[Block]:
    blocks: list[Block] = []
    if certificate.verdict == "refuted" and (why := explained(certificate, WORK)):
        blocks.append(Block("note", ("Why it fails:",), tuple(Block("line", text) for text in why)))
    failures = OutOfTime, OutOfWork, Rejected, RecursionError
    with suppress(*failures), deadline(SECONDS), allowance(WORK):
        for block in _notes(certificate, outline):  # those found before a limit are kept
            blocks.append(block)
    return blocks


def _notes(certificate: Certificate, outline: Outline) -> Iterator[Block]:
    calculator = Calculator(outline.theory)
    values: list[tuple[Term, Term]] = []
    claim = failing_case(certificate)[1]
    if certificate.verdict == "proved":
        claim, values = _example(certificate.statement, calculator)
    closed = [t for t in subterms(claim) if t.op in ILLUSTRATED and not t.free]
    for index, term in enumerate(closed[:MOST_NOTES]):
        if term.op in ("LS", "RS"):
            note = line_of_play(term, calculator, outline.tidy)
        else:
            game = _reduced(term, calculator)
            note = reduction(outline.tidy.term(game) if values else game, calculator)
        if values and not index:
            yield Block("note", ("For example, take ", *assigned(values), "."))
        yield note


def _reduced(term: Term, calculator: Calculator) -> Term:
    """The game; or the form that is claimed for it, if that is equal but not canonical."""
    if term.op == "has_canonical_form" and not calculator.value(term):
        game, claimed = term.args
        return claimed if calculator.value(game) is calculator.value(claimed) else game
    return term.args[0]


def _example(claim: Term, calculator: Calculator) -> tuple[Term, list[tuple[Term, Term]]]:
    """The conclusion at small numbers that meet the hypotheses, if there are any."""
    statement, names, hypotheses = claim, [], []
    while claim.op in ("forall", "->"):
        if claim.op == "forall":
            if claim.args[0].sort is GAME or claim.args[0] in names:
                return statement, []
            names.append(claim.args[0])
        hypotheses.append(member(*claim.args[:2]) if claim.op == "forall" else claim.args[0])
        claim = claim.args[-1]
    for point in islice(product(_SAMPLES, repeat=len(names)), _MOST_TRIES):
        values = dict(zip(names, point, strict=True))
        if all(calculator.value(substitute(hypothesis, values)) for hypothesis in hypotheses):
            return substitute(claim, values), list(values.items())
    return statement, []
