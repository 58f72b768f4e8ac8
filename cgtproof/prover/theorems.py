"""Settles a theorem, along with the theorems that its proof turns out to rest on."""

from typing import cast

from cgtproof.engine import give_up_after
from cgtproof.language import Theorem
from cgtproof.language.premises import is_general
from cgtproof.prover.context import Finding, GoalHints
from cgtproof.prover.decision import Decision, SearchConfig
from cgtproof.prover.errors import IllDefined, Undecided
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.library import definitions_for, shipped
from cgtproof.prover.method import reopened
from cgtproof.prover.termination import with_measures
from cgtproof.prover.well_defined import check_steps, show_defined

# Theorems that have served as lemmas. A proof is the same each time, so this only saves time.
_lemmas: dict[tuple[object, ...], Finding] = {}


def settle(theorem: Theorem, config: SearchConfig) -> Finding:
    """A statement is closed, so the finding always has a lemma."""
    return _TheoremProof(theorem, config).reach()


def as_lemma(theorem: Theorem, config: SearchConfig) -> Finding:
    lemma = shipped(theorem.library).get(theorem.statement) if theorem.library else None
    if lemma and (definitions := definitions_for(theorem, lemma)) is not None:
        return Finding(lemma, definitions=with_measures(definitions, config.tuning))
    key = theorem, _hints(theorem), theorem.known, config
    if key not in _lemmas:
        _lemmas[key] = settle(theorem, config)
    return _lemmas[key]


def _hints(theorem: Theorem) -> GoalHints:
    steps = theorem.induction, theorem.using, theorem.proof
    known = () if theorem.by_definition else theorem.known
    return GoalHints(*steps, theorem.by_definition, theorem.by_play, known, is_general(theorem))


class _TheoremProof:
    def __init__(self, theorem: Theorem, config: SearchConfig) -> None:
        self._theorem, self._config = theorem, config
        self._used: list[Finding] = []

    def reach(self) -> Finding:
        theorem, config = self._theorem, self._config
        named = [theorem, *[citation.theorem for citation in theorem.citations]]
        needed = [d for t in named for d in t.definitions]
        offered = [d for t in theorem.known if t.library for d in t.definitions]
        context = config.context(with_measures([*dict.fromkeys(needed + offered)], config.tuning))
        hints = _hints(theorem)._replace(lemma_for=self._lemma_for, may_guess=True)
        decision = Decision(config, context, theorem.statement, hints, "statement")
        decision.prepare()
        defined = show_defined(context, theorem.statement, hints)
        check_steps(context, theorem, hints)
        found = decision.reach()
        if found.counterexample is None:
            self._require_cited()
        definitions = {d.name: context.definitions.of(d.head) for d in needed}
        for used in (*self._used, found):
            definitions |= {d.name: d for d in used.definitions}
            defined += used.defined
        return found._replace(definitions=tuple(definitions.values()), defined=tuple(defined))

    def _require_cited(self) -> None:
        """A theorem is no better than the lemmas that it names, even if it could do without."""
        for cited in dict.fromkeys(citation.theorem for citation in self._theorem.citations):
            self._proved(cited)

    def _proved(self, theorem: Theorem) -> Finding:
        try:
            settled = as_lemma(theorem, self._config)
        except (Undecided, IllDefined):
            raise Undecided(f"it rests on `{theorem.name}`, which is not proved") from None
        if settled.counterexample is not None:
            raise Undecided(f"it rests on `{theorem.name}`, which is false")
        return settled

    def _lemma_for(self, theorem: Theorem) -> Lemma | None:
        if any(citation.theorem == theorem for citation in self._theorem.citations):
            return self._use(theorem)
        with give_up_after(self._config.tuning.unasked_lemma_work, Undecided):
            return self._use(theorem)
        return None

    def _use(self, theorem: Theorem) -> Lemma:
        self._used.append(self._proved(theorem))
        return reopened(cast(Lemma, self._used[-1].lemma)).named(theorem.name)
