"""Settles a theorem, along with the theorems that its proof turns out to rest on."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from cgtproof.engine import Point, give_up_after
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.terms import GAME, INT, NUMBER, Term
from cgtproof.language import Theorem
from cgtproof.language.premises import is_general
from cgtproof.prover.conjecture.closed_forms import find_closed_forms
from cgtproof.prover.context import Workshop
from cgtproof.prover.decision import Decision, Verdict
from cgtproof.prover.errors import IllDefined, Undecided
from cgtproof.prover.instantiation.method import Advice, Argument, has_game_variable
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.library import shipped
from cgtproof.prover.method import Attempt, reopened
from cgtproof.prover.methods.exists import denial_of, from_denial
from cgtproof.prover.methods.generalise import by_generalising
from cgtproof.prover.sampling import opened
from cgtproof.prover.termination import with_measures
from cgtproof.prover.well_defined import check_steps, show_defined

# The most that is spent on a lemma that the user did not ask for.
UNASKED_WORK = 3_000_000


class Settled(NamedTuple):
    """A lemma for the statement, or for its failing at the counterexample."""

    lemma: Lemma
    counterexample: Point | None
    definitions: tuple[Definition, ...]
    # Lemmas that the definitions and the statement are well-defined.
    defined: list[Lemma]


# Theorems that have served as lemmas. A proof is the same each time, so this only saves time.
_lemmas: dict[tuple[Theorem, object], Settled] = {}


def settle(theorem: Theorem) -> Settled:
    return _Settlement(theorem).reach()


def as_lemma(theorem: Theorem) -> Settled:
    if theorem.library and (lemma := shipped(theorem.library).get(theorem.statement)):
        return Settled(lemma, None, with_measures(theorem.definitions), [])
    hints = theorem.induction, theorem.using, theorem.proof, theorem.by_definition, theorem.by_play
    key = theorem, (hints, theorem.known)
    if key not in _lemmas:
        _lemmas[key] = settle(theorem)
    return _lemmas[key]


class _Settlement:
    def __init__(self, theorem: Theorem) -> None:
        self._theorem = theorem
        named = [theorem, *[citation.theorem for citation in theorem.citations]]
        self._needed = [d for t in named for d in t.definitions]
        offered = [d for t in theorem.known if t.library for d in t.definitions]
        self._shop = Workshop(with_measures(list(dict.fromkeys(self._needed + offered))))
        self._hinted = bool(
            theorem.using or theorem.proof or theorem.by_definition or theorem.induction
        )
        # Hints are about the statement as written.
        self._claim = (not self._hinted and denial_of(theorem.statement)) or theorem.statement
        self._used: list[Settled] = []

    def reach(self) -> Settled:
        theorem, shop = self._theorem, self._shop
        find_closed_forms(shop, theorem.statement)
        defined = show_defined(shop, theorem.statement)
        check_steps(shop, theorem)
        lemma, point = self._verdict()
        if point is None:
            self._require_cited()
        definitions = {d.name: shop.definitions.of(d.head) for d in self._needed}
        definitions |= {d.name: d for used in self._used for d in used.definitions}
        defined += [lemma for used in self._used for lemma in used.defined]
        return Settled(cast(Lemma, lemma), point, tuple(definitions.values()), defined)

    def _verdict(self) -> Verdict:
        theorem, shop = self._theorem, self._shop
        strict = bool(theorem.proof) or theorem.by_definition
        by_play = theorem.by_play or theorem.by_definition  # a refutation keeps to the hint too
        if not (strict or by_play) and (verdict := by_generalising(shop, theorem.statement)):
            return verdict
        is_denial = self._claim is not theorem.statement
        decision = Decision(shop, self._claim, by_play, self._arguments, strict, is_denial)
        lemma, point = decision.reach()
        if lemma is None or not is_denial:
            return Verdict(lemma, point)
        return from_denial(theorem.statement, self._claim, lemma, point)

    def _require_cited(self) -> None:
        """A theorem is no better than the lemmas that it names, even if it could do without."""
        for cited in dict.fromkeys(citation.theorem for citation in self._theorem.citations):
            self._proved(cited)

    def _proved(self, theorem: Theorem) -> Settled:
        try:
            settled = as_lemma(theorem)
        except (Undecided, IllDefined):
            raise Undecided(f"it rests on `{theorem.name}`, which is not proved") from None
        if settled.counterexample is not None:
            raise Undecided(f"it rests on `{theorem.name}`, which is false")
        return settled

    def _lemma_for(self, theorem: Theorem) -> Lemma | None:
        if any(citation.theorem == theorem for citation in self._theorem.citations):
            return self._use(theorem)
        with give_up_after(UNASKED_WORK, Undecided):
            return self._use(theorem)
        return None

    def _use(self, theorem: Theorem) -> Lemma:
        self._used.append(self._proved(theorem))
        return reopened(self._used[-1].lemma)

    def _arguments(self, goal: Term) -> list[Attempt]:
        theorem = self._theorem
        asked = goal is self._claim and (self._hinted or is_general(theorem))
        if theorem.by_play or not (asked or has_game_variable(goal)):
            return []
        return [
            Argument(self._shop, goal, advice, self._lemma_for) for advice in self._advice(goal)
        ]

    def _advice(self, goal: Term) -> Iterator[Advice]:
        theorem = self._theorem
        if goal is not self._claim:
            yield (
                Advice(by_definition=True) if theorem.by_definition else Advice(known=theorem.known)
            )
            return
        names = opened(goal, finite_too=False).domains
        # An integer in a claim about games counts copies or unfoldings, and so is what recurses.
        by_sort = [tuple(x.name for x in names if x.sort is sort) for sort in (INT, GAME, NUMBER)]
        inductions = (
            [theorem.induction] if theorem.induction else list(filter(None, by_sort)) or [()]
        )
        # Unasked lemmas can swamp a search, so there is always one without them.
        shelves = [()] if theorem.by_definition else [(), theorem.known]
        for known in dict.fromkeys(shelves if theorem.citations else shelves[::-1]):
            for induction in inductions:
                yield Advice(induction, theorem.using, known, theorem.proof, theorem.by_definition)
