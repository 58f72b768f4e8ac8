"""Claims about all games, proved by lemmas and induction, or by the steps of a proof block."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from itertools import count

from cgtproof.engine.budget import spent
from cgtproof.kernel.build import and_, implies, member
from cgtproof.kernel.certificate import Deduction, Hypothesis, Instance, Played, Use
from cgtproof.kernel.terms import GAME, Sort, Term, substitute, subterms
from cgtproof.language import Citation, Theorem, show
from cgtproof.prover.context import Context, Finding, show_point
from cgtproof.prover.counterexamples import Counterexamples
from cgtproof.prover.deduction.state import Cited, Won
from cgtproof.prover.errors import Stuck, Undecided
from cgtproof.prover.instantiation import premises
from cgtproof.prover.instantiation.relevancy import Source, TheoremInstance
from cgtproof.prover.instantiation.search import InstanceProblem, InstanceSearch
from cgtproof.prover.instantiation.skolem import SkolemVariables
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.method import Goal, Method, SearchStatus, Steps, closed
from cgtproof.prover.sampling import Sampler, constants_in, opened


@dataclass
class ByInstances(Method):
    unasked: bool  # whether to use lemmas that the theorem does not name
    induction: Sort | None  # of the variables to induct on; None for those that the hints name
    _place: str = ""
    _steps_done: int = 0
    _unproved: frozenset[Theorem] = frozenset()

    def applies(self, goal: Goal) -> bool:
        hints = goal.hints
        is_asked = (hints.ask_for_instances or hints.is_general) and not goal.is_refutation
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
        if self._place or not has_game_variable(self._claim):
            return SearchStatus(self._place, self._steps_done)
        has_library = any(theorem.library for theorem in self._known())
        lemmas = "naming lemmas with `using`" if has_library else "lemmas (`import foundations`)"
        message = f"no proof for all games was found; {lemmas} or steps may help"
        return SearchStatus(message, self._steps_done)

    def start(self, context: Context, goal: Goal) -> Steps:
        self._context, self._claim, self._hints = context, goal.claim, goal.hints
        self._statement = opened(goal.claim, finite_too=False)
        # The search begins again whenever a theorem that it has used turns out to have no proof.
        return (step for _ in count() for step in self._search())

    def _known(self) -> list[Theorem]:
        return [t for t in self._hints.known if self.unasked and t not in self._unproved]

    def _search(self) -> Steps:
        context, statement, hints = self._context, self._statement, self._hints
        obtained = [x for step in hints.proof for x in step.names]
        self._witnesses = SkolemVariables(context.theory, [*opened(self._claim).domains, *obtained])
        names = [
            x for x in statement.domains if x.name in hints.induction or x.sort is self.induction
        ]
        self._induction = premises.ConwayInduction(context, statement.claim, names, self._witnesses)
        self._sources: dict[Source | Cited, None] = {}
        self._considered: list[Term] = []
        self._facts = list(statement.hypotheses)
        goal = self._fix_the_rest(statement.conclusion)
        for done, step in enumerate(hints.proof):
            self._steps_done = done
            if step.kind == "consider":
                self._considered.append(step.term)
                continue
            yield from self._show(step.term, step.using, f"the step on line {step.span.line}")
            self._assume(step.term, step.names)
        self._steps_done = len(hints.proof)
        yield from self._show(goal, (), "the conclusion" * bool(hints.proof))
        yield self._finish

    def _fix_the_rest(self, goal: Term) -> Term:
        """Assume the remaining hypotheses, and fix the remaining variables if hints name them."""
        named = self._hints.proof or any(citation.args for citation in self._hints.using)
        names = [
            x for x in opened(self._claim).domains if x not in self._statement.domains and named
        ]
        while goal.op == "->" or names:
            if goal.op == "->":
                self._facts.append(goal.args[0])
                goal = goal.args[1]
            else:
                goal = self._name(goal, names.pop(0))
        return goal

    def _name(self, claim: Term, name: Term) -> Term:
        """Introduce a witness for a quantifier, and give the quantifier's body there."""
        self._sources[self._witnesses.name(self._context.simplify(claim), name)] = None
        bound, domain, body = claim.args
        self._facts += [member(name, domain)] * (domain.op not in ("int", "number", "game"))
        return substitute(body, {bound: name})

    def _assume(self, claim: Term, names: Sequence[Term]) -> None:
        for name in names:
            claim = self._name(claim, name)
        self._facts.append(claim)

    def _show(
        self, goal: Term, using: tuple[Citation, ...], place: str
    ) -> Generator[None, None, None]:
        context, hints = self._context, self._hints
        self._place = place and self._unshown(place, goal)
        lemmas = [premises.cited(context, citation) for citation in (*using, *hints.using)]
        lemmas += premises.relevant(context, self._known(), and_(goal, *self._facts))
        lemmas += self._induction.hypotheses()
        problem = InstanceProblem(goal, self._facts, self._considered, lemmas, hints.by_definition)
        search, work = InstanceSearch(context, self._witnesses, problem).run(), 0
        patience = context.tuning.step_patience
        while True:
            start, was_sampled = spent(), work > patience
            try:
                next(search)
            except StopIteration as done:
                self._sources |= done.value
                return
            except Stuck:
                if not was_sampled and place and self._refute_or_delegate(goal):
                    return
                raise
            work += spent() - start
            if not was_sampled and work > patience and place and self._refute_or_delegate(goal):
                return
            yield

    def _unshown(self, place: str, goal: Term) -> str:
        facts = [f"  {show(fact)}" for fact in self._facts] or ["  none"]
        lines = [f"{place} is not shown", f"Goal: {show(goal)}", "Facts in scope:", *facts]
        return "\n".join(lines)

    def _refute_or_delegate(self, goal: Term) -> bool:
        """Give up on a step that is false, and hand one about numbers alone to the tables."""
        claim, tuning = implies(and_(*self._facts), goal), self._context.tuning
        sampler = Sampler(self._context, constants_in([claim]))
        counterexamples = Counterexamples(sampler, opened(claim))
        point = counterexamples.search(400, 2 * tuning.step_patience, far=False)
        if point is not None and not sampler.estimates:
            values = show_point(point)
            raise Undecided(f"{self._place}\nThe step is false{f' at {values}' * bool(values)}.")
        if self._hints.by_definition or has_game_variable(goal):
            return False
        facts = [fact for fact in self._facts if not has_game_variable(fact)]
        if lemma := self._context.try_to_prove(implies(and_(*facts), goal), tuning.step_table_work):
            self._sources[Cited(lemma, ())] = None
        return lemma is not None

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
        deduction = Deduction(self._statement.claim, tuple(instances), measure)
        lemma = Lemma(deduction, list(filter(None, needs)), games)
        return Finding(closed(self._claim, self._statement, lemma))


def has_game_variable(claim: Term) -> bool:
    """Whether the claim is about an arbitrary game, as opposed to the options of a known one."""
    return any(t.op == "game" for t in subterms(claim)) or any(x.sort is GAME for x in claim.free)
