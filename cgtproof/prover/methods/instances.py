"""Claims about all games, proved by lemmas and induction, or by the steps of a proof block."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, cast

from cgtproof.engine.budget import spent
from cgtproof.kernel.build import and_, implies
from cgtproof.kernel.certificate import Deduction, Hypothesis, Instance, Played, Use, WrittenStep
from cgtproof.kernel.terms import GAME, Sort, Term, subterms
from cgtproof.language import Theorem
from cgtproof.prover.context import Context, Finding, show_point
from cgtproof.prover.counterexamples import Counterexamples
from cgtproof.prover.deduction.state import Cited, Won
from cgtproof.prover.errors import Stuck, Undecided
from cgtproof.prover.instantiation import advice, premises
from cgtproof.prover.instantiation.blocks import ProofBlock, Subgoal
from cgtproof.prover.instantiation.relevancy import TheoremInstance
from cgtproof.prover.instantiation.search import InstanceProblem, InstanceSearch
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.method import Goal, Method, SearchStatus, Steps, closed
from cgtproof.prover.sampling import Sampler, constants_in, opened


@dataclass
class ByInstances(Method):
    unasked: bool  # whether to use lemmas that the theorem does not name
    induction: Sort | None  # of the variables to induct on; None for those that the hints name
    any_claim: bool = False  # and not only one that has hints, or is about all games
    _subgoals: Sequence[Subgoal] = ()
    _unproved: frozenset[Theorem] = frozenset()

    def applies(self, goal: Goal) -> bool:
        hints = goal.hints
        is_asked = hints.ask_for_instances or hints.is_general or self.any_claim
        is_asked = is_asked and not goal.is_refutation
        if hints.by_play or not (
            is_asked or (goal.role != "side" and has_game_variable(goal.claim))
        ):
            return False
        if goal.is_refutation:
            return self.induction is None and self.unasked == bool(hints.known)
        variables = () if hints.induction else opened(goal.claim, finite_too=False).domains
        sorts: set[Sort | None] = {x.sort for x in variables} or {None}
        return self.induction in sorts and (bool(hints.known) or not self.unasked)

    def describe(self, failure: str = "") -> SearchStatus:
        unproved = [each for each in self._subgoals if not each.is_proved]
        done, known = len(self._subgoals) - len(unproved), self._hints.known
        if unproved and unproved[0].place:
            return SearchStatus(advice.gaps(self._context, self._subgoals, known), done)
        if not (unproved and has_game_variable(self._claim)):
            return SearchStatus("")
        has_library = any(theorem.library for theorem in known)
        lemmas = "naming lemmas with `using`" if has_library else "lemmas (`import foundations`)"
        near = advice.near_lemmas(self._context, unproved[0], known)
        message = f"no proof for all games was found; {lemmas} or steps may help"
        return SearchStatus("\n".join(filter(None, [message, near])))

    def start(self, context: Context, goal: Goal) -> Steps:
        self._context, self._claim, self._hints = context, goal.claim, goal.hints
        self._statement = opened(goal.claim, finite_too=False)
        # The search begins again whenever a theorem that it has used turns out to have no proof.
        return (step for _ in count() for step in self._search())

    def _known(self) -> list[Theorem]:
        return [t for t in self._hints.known if self.unasked and t not in self._unproved]

    def _search(self) -> Steps:
        """The steps take turns, so that a hard one does not keep the others from their verdicts."""
        context, statement, hints = self._context, self._statement, self._hints
        block = ProofBlock(context, self._claim, hints)
        self._witnesses, self._sources = block.witnesses, block.sources
        names = [
            x for x in statement.domains if x.name in hints.induction or x.sort is self.induction
        ]
        self._induction = premises.ConwayInduction(context, statement.claim, names, self._witnesses)
        self._subgoals = subgoals = list(block.subgoals())
        searches = []
        for search in map(self._show, subgoals):
            if (yield from self._advance(search)):
                searches.append(search)
        if any(subgoal.counterexample is not None for subgoal in subgoals):
            raise Undecided(self.describe().message)
        while searches:
            if (yield from self._advance(search := searches.pop(0))):
                searches.append(search)
        if not all(subgoal.is_proved for subgoal in subgoals):
            raise Stuck("no lemma or definition leads any further")
        yield self._finish

    def _advance(self, search: Iterator[None]) -> Generator[None, None, bool]:
        """One turn of a search. Says whether it wants another."""
        work = 0
        while work < 2 * self._context.tuning.step_patience:
            start = spent()
            if next(search, True):
                return False
            work += spent() - start
            yield
        return True

    def _show(self, subgoal: Subgoal) -> Iterator[None]:
        context, hints = self._context, self._hints
        goal, facts, considered = subgoal.claim, subgoal.facts, subgoal.considered
        lemmas = [premises.cited(context, citation) for citation in (*subgoal.using, *hints.using)]
        lemmas += premises.relevant(context, self._known(), and_(goal, *facts))
        lemmas += self._induction.hypotheses()
        problem = InstanceProblem(goal, facts, considered, lemmas, hints.by_definition)
        search, work = InstanceSearch(context, self._witnesses, problem).run(), 0
        patience = context.tuning.step_patience
        while True:
            start, was_sampled = spent(), work > patience
            try:
                next(search)
            except StopIteration as done:
                self._sources |= done.value
                subgoal.is_proved = True
                return
            except Stuck:
                if not was_sampled:
                    self._refute_or_delegate(subgoal)
                return
            work += spent() - start
            if not was_sampled and work > patience and self._refute_or_delegate(subgoal):
                return
            yield

    def _refute_or_delegate(self, subgoal: Subgoal) -> bool:
        """Give up on a step that is false, and hand one about numbers alone to the tables."""
        if not subgoal.place:
            return False
        goal, tuning = subgoal.claim, self._context.tuning
        claim = implies(and_(*subgoal.facts), goal)
        sampler = Sampler(self._context, constants_in([claim]))
        counterexamples = Counterexamples(sampler, opened(claim))
        point = counterexamples.search(400, 2 * tuning.step_patience, far=False)
        if point is not None and not sampler.estimates:
            subgoal.counterexample = show_point(point)
            return True
        if self._hints.by_definition or has_game_variable(goal):
            return False
        facts = [fact for fact in subgoal.facts if not has_game_variable(fact)]
        if lemma := self._context.try_to_prove(implies(and_(*facts), goal), tuning.step_table_work):
            self._sources[Cited(lemma, ())] = None
            subgoal.is_proved = True
        return subgoal.is_proved

    def _finish(self) -> Finding | None:
        """The proof; or None, after noting any theorem that it uses but that has no proof."""
        used = [s.theorem for s in self._sources if isinstance(s, TheoremInstance)]
        proofs = {theorem: self._hints.lemma_for(theorem) for theorem in used}
        if unproved := {theorem for theorem, lemma in proofs.items() if lemma is None}:
            self._unproved |= unproved
            return None
        order = self._witnesses.order
        sources = sorted(self._sources, key=lambda source: order.get(source, len(order)))
        games, rows = self._context.finite.steps(s.win for s in sources if isinstance(s, Won))
        needs: dict[Lemma | None, int] = {}
        instances: list[Instance] = []
        for source in sources:
            match source:
                case TheoremInstance(theorem, values):
                    instances.append(Use(needs.setdefault(proofs[theorem], len(needs)), values))
                case Cited(cited, values):
                    instances.append(Use(needs.setdefault(cited, len(needs)), values))
                case Won(claim, win):
                    instances.append(Played(claim, rows[win]))
                case _:
                    instances.append(source)
        measure = self._induction.measure * any(isinstance(i, Hypothesis) for i in instances)
        steps = [s for s in self._hints.proof if s.kind != "consider"]
        outline = tuple(WrittenStep(cast(Any, s.kind), s.term, s.names) for s in steps)
        deduction = Deduction(self._statement.claim, tuple(instances), measure, outline=outline)
        lemma = Lemma(deduction, list(filter(None, needs)), games)
        return Finding(closed(self._claim, self._statement, lemma))


def has_game_variable(claim: Term) -> bool:
    """Whether the claim is about an arbitrary game, as opposed to the options of a known one."""
    return any(t.op == "game" for t in subterms(claim)) or any(x.sort is GAME for x in claim.free)
