"""One attempt on a theorem by lemmas and induction, step by step if it has a proof block."""

from collections.abc import Callable, Generator, Sequence
from typing import NamedTuple

from cgtproof.engine.budget import spent
from cgtproof.kernel.build import and_, implies, member
from cgtproof.kernel.certificate import Deduction, Hypothesis, Instance, Played, Use, Witness
from cgtproof.kernel.terms import GAME, Term, substitute, subterms
from cgtproof.language import Citation, ProofStep, Theorem, show
from cgtproof.prover.context import Workshop, as_literal
from cgtproof.prover.counterexamples import Counterexamples
from cgtproof.prover.decision import try_to_decide
from cgtproof.prover.deduction.state import Cited, Won
from cgtproof.prover.errors import Stuck, Undecided
from cgtproof.prover.instantiation import premises
from cgtproof.prover.instantiation.relevancy import Quoted, Source
from cgtproof.prover.instantiation.search import Problem, Search
from cgtproof.prover.instantiation.skolem import Witnesses
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.method import Attempt, closed
from cgtproof.prover.sampling import Sampler, constants_in, opened

# After this much work on a step, it is tried on samples, and by tables if it is about numbers.
PATIENCE = 80_000
SIDE_WORK = 500_000


class Advice(NamedTuple):
    """What an argument may use."""

    induction: tuple[str, ...] = ()
    using: tuple[Citation, ...] = ()
    known: tuple[Theorem, ...] = ()
    proof: tuple[ProofStep, ...] = ()
    by_definition: bool = False


class Argument(Attempt):
    def __init__(
        self,
        shop: Workshop,
        claim: Term,
        advice: Advice,
        lemma_for: Callable[[Theorem], Lemma | None],
    ) -> None:
        """`lemma_for` proves a theorem that the argument has turned out to need, if it can."""
        self._advice, self._lemma_for = advice, lemma_for
        self._place, self.is_hasty = "", has_game_variable(claim)
        super().__init__(shop, claim)

    def describe(self) -> str:
        if self._place or not self.is_hasty:
            return self._place
        has_library = any(theorem.library for theorem in self._advice.known)
        lemmas = "naming lemmas with `using`" if has_library else "lemmas (`import foundations`)"
        return f"no proof for all games was found; {lemmas} or steps may help"

    def _start(self) -> Generator[None, None, Callable[[], Lemma | None]]:
        statement, advice = self._statement, self._advice
        obtained = [x for step in advice.proof for x in step.names]
        self._witnesses = Witnesses(self._shop.theory, [*opened(self._claim).domains, *obtained])
        names = [x for x in statement.domains if x.name in advice.induction]
        self._induction = premises.Induction(self._shop, statement.claim, names, self._witnesses)
        self._sources: dict[Source | Cited, None] = {}
        self._considered: list[Term] = []
        self._facts = list(statement.hypotheses)
        goal = self._fix_the_rest(statement.conclusion)
        for done, step in enumerate(advice.proof):
            self.progress = done
            if step.kind == "consider":
                self._considered.append(step.term)
                continue
            yield from self._show(step.term, step.using, f"the step on line {step.span.line}")
            self._assume(step.term, step.names)
        self.progress = len(advice.proof)
        yield from self._show(goal, (), "the conclusion" * bool(advice.proof))
        return self._lemma

    def _fix_the_rest(self, goal: Term) -> Term:
        """Assume the remaining hypotheses, and fix the remaining variables if hints name them."""
        named = self._advice.proof or any(citation.args for citation in self._advice.using)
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
        self._sources[self._witnesses.name(self._shop.simplify(claim), name)] = None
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
        shop, advice = self._shop, self._advice
        self._place = place and self._unshown(place, goal)
        lemmas = [premises.cited(shop, citation) for citation in (*using, *advice.using)]
        lemmas += premises.relevant(shop, advice.known, and_(goal, *self._facts))
        lemmas += self._induction.hypotheses()
        problem = Problem(goal, self._facts, self._considered, lemmas, advice.by_definition)
        search, work = Search(shop, self._witnesses, problem).run(), 0
        while True:
            start, doubted = spent(), work > PATIENCE
            try:
                next(search)
            except StopIteration as done:
                self._sources |= done.value
                return
            except Stuck:
                if not doubted and place and self._by_other_means(goal):
                    return
                raise
            work += spent() - start
            if not doubted and work > PATIENCE and place and self._by_other_means(goal):
                return
            yield

    def _unshown(self, place: str, goal: Term) -> str:
        facts = [f"  {show(fact)}" for fact in self._facts] or ["  none"]
        return "\n".join(
            [f"{place} is not shown", f"Goal: {show(goal)}", "Facts in scope:", *facts]
        )

    def _by_other_means(self, goal: Term) -> bool:
        """Give up on a step that is false, and hand one about numbers alone to the tables."""
        claim = implies(and_(*self._facts), goal)
        sampler = Sampler(self._shop, constants_in([claim]))
        point = Counterexamples(sampler, opened(claim)).search(400, 2 * PATIENCE, far=False)
        if point is not None and not sampler.estimates:
            values = ", ".join(f"{show(x)} = {show(as_literal(v))}" for x, v in point.items())
            raise Undecided(f"{self._place}\nThe step is false{f' at {values}' * bool(values)}.")
        if self._advice.by_definition or has_game_variable(goal):
            return False
        facts = [fact for fact in self._facts if not has_game_variable(fact)]
        verdict = try_to_decide(self._shop, implies(and_(*facts), goal), SIDE_WORK)
        if verdict and verdict.lemma and verdict.counterexample is None:
            self._sources[Cited(verdict.lemma, ())] = None
            return True
        return False

    def _lemma(self) -> Lemma | None:
        """The proof; or None, after forgetting any theorem that it quotes but that has no proof."""
        quoted = {
            s.theorem: self._lemma_for(s.theorem) for s in self._sources if isinstance(s, Quoted)
        }
        if None in quoted.values():
            known = tuple(t for t in self._advice.known if quoted.get(t, t) is not None)
            self._advice = self._advice._replace(known=known)
            return None
        order = self._witnesses.order
        sources = sorted(
            self._sources, key=lambda s: order[s] if isinstance(s, Witness) else len(order)
        )
        games, rows = self._shop.finite.steps(s.win for s in sources if isinstance(s, Won))
        needs: dict[Lemma | None, int] = {}
        instances: list[Instance] = []
        for source in sources:
            if isinstance(source, Quoted | Cited):
                lemma = quoted[source.theorem] if isinstance(source, Quoted) else source.lemma
                instances.append(Use(needs.setdefault(lemma, len(needs)), source.values))
            else:
                instances.append(
                    Played(source.claim, rows[source.win]) if isinstance(source, Won) else source
                )
        measure = self._induction.measure * any(isinstance(i, Hypothesis) for i in instances)
        deduction = Deduction(self._statement.claim, tuple(instances), measure)
        return closed(
            self._claim, self._statement, Lemma(deduction, list(filter(None, needs)), games)
        )


def has_game_variable(claim: Term) -> bool:
    """Whether the claim is about an arbitrary game, as opposed to the options of a known one."""
    return any(t.op == "game" for t in subterms(claim)) or any(x.sort is GAME for x in claim.free)
