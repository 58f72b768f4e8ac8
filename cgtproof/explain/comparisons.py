"""The comparisons that strategies win, each with the game to consider."""

from collections.abc import Iterator, Sequence

from cgtproof.explain.case_text import CaseWriter
from cgtproof.explain.document import Block, Text, joined
from cgtproof.explain.outline import Outline
from cgtproof.kernel.build import TRUE, ZERO, ZERO_GAME, difference
from cgtproof.kernel.certificate import Entry, Played
from cgtproof.kernel.forms import LEFT, RIGHT
from cgtproof.kernel.terms import GAME, OPTION, SIDE, Term, make, subterms

Citation = Played | Entry


class Comparisons:
    def __init__(self, statement: Term, outline: Outline, cases: CaseWriter) -> None:
        self._outline, self._cases = outline, cases
        self._written = {outline.theory.simplify(game): game for game in _sides(statement)}

    def claim(self, citation: Citation) -> Term:
        """`G ≤ H` or `G ⧐ H`, with each side as the statement has it, if it does."""
        claim, outline = citation.claim, self._outline
        op, sides = ("|>", claim.args[0].args) if claim.op == "not" else ("<=", claim.args)
        found = [self._written.get(outline.theory.simplify(side)) for side in sides]
        return make(op, *[a or outline.tidy.term(b) for a, b in zip(found, sides, strict=True)])

    def has_cases(self, citation: Citation) -> bool:
        return bool(self._outline.cited(citation))

    def game(self, citation: Citation) -> Term:
        """The difference that Left must win."""
        claim = self.claim(citation)
        g, h = claim.args if claim.op == "|>" else claim.args[::-1]
        if g is ZERO_GAME:
            # The negative of −1 or of * has a name of its own.
            negative = make("negative", h)
            is_plain = h.op in ("num", "nim", "negative")
            return self._outline.tidy.term(negative) if is_plain else negative
        return g if h is ZERO_GAME else difference(g, h)

    def heading(self, citations: list[Citation], level: int) -> Block:
        """For the citations of one claim, each of which may cover only some values."""
        claim, game = self.claim(citations[0]), self.game(citations[0])
        turn = "first" if claim.op == "|>" else "second"
        between = ", and also" if isinstance(citations[0], Played) else ";"
        ways = joined(dict.fromkeys(map(self._way, citations)), between)
        text = "To show ", claim, ", consider ", game, f". Left wins it moving {turn}", *ways, "."
        return Block("heading", text, level=level)

    def _way(self, citation: Citation) -> Text:
        where = self._where(citation)
        by = self._cases.named(self._outline.cited(citation))
        return (*where, ", by " if where else " by ", *by)

    def _where(self, citation: Citation) -> Text:
        condition = self._outline.tables.scope(citation) if isinstance(citation, Entry) else TRUE
        return () if condition is TRUE else (" if ", condition)

    def reason(self, citation: Citation) -> Text:
        """Why a comparison holds, in the list of a step's reasons."""
        claim, where = self.claim(citation), self._where(citation)
        if cited := self._outline.cited(citation):
            return (claim, *where, ", by ", *self._cases.named(cited))
        if isinstance(citation, Played):
            return (claim, f", as {self._why_nothing(claim.args)}")
        return (claim, *where, ", as the two sides differ by a number")

    def _why_nothing(self, sides: Sequence[Term]) -> str:
        """Why nothing is left of a difference to play."""
        games = [self._outline.theory.simplify(side) for side in sides]
        if all(map(self._has_no_moves, games)):
            return "neither player has a move"
        return "its parts add up to 0" if ZERO_GAME in games else "the two sides cancel"

    def _has_no_moves(self, game: Term) -> bool:
        if game.op == "board":
            options = self._outline.theory.evaluator.options
            return not options(game, LEFT) and not options(game, RIGHT)
        if game.op == "times":
            return game.args[0] is ZERO or self._has_no_moves(game.args[1])
        if game.op in ("sum", "negative"):
            return all(map(self._has_no_moves, game.args))
        return game is ZERO_GAME


def _sides(statement: Term) -> Iterator[Term]:
    """The games that a statement speaks of, and not their parts."""
    for term in subterms(statement):
        if term.sort not in (GAME, OPTION, SIDE):
            yield from (arg for arg in term.args if arg.sort is GAME)
