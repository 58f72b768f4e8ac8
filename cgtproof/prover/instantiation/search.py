"""The search for instances from which a goal follows.

The solver gives a model of the instances so far. Among the literals that the model rests on, the
cheapest instances that it might break are added, and so on until there is no model.
"""

from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple

from cgtproof.engine import spend
from cgtproof.kernel.build import and_, le, not_, num, plus, product
from cgtproof.kernel.forms import OPTIONS_OF
from cgtproof.kernel.polynomials import polynomial
from cgtproof.kernel.smt import is_arithmetic
from cgtproof.kernel.terms import CLAIM, Term, make, subterms
from cgtproof.language.operators import QUANTITIES, STOPS
from cgtproof.prover.conjecture.fit import HALF, solved_for
from cgtproof.prover.context import Context
from cgtproof.prover.errors import Stuck
from cgtproof.prover.instantiation.ematching import Premise, TermIndex
from cgtproof.prover.instantiation.ground import Ground, atoms_of, parts_of
from cgtproof.prover.instantiation.group import GroupSearch
from cgtproof.prover.instantiation.relevancy import CONFLICT, Candidate, RelevantTerms, Source
from cgtproof.prover.instantiation.skolem import SkolemVariables
from cgtproof.prover.instantiation.unfold import Unfolder
from cgtproof.prover.smt import SmtSolver


class InstanceProblem(NamedTuple):
    goal: Term
    facts: Sequence[Term]
    # Terms to look at, though no fact mentions them.
    considered: Sequence[Term]
    lemmas: Sequence[Premise]
    by_definition: bool


class InstanceSearch:
    def __init__(
        self, context: Context, witnesses: SkolemVariables, problem: InstanceProblem
    ) -> None:
        self._context, self._problem = context, problem
        self._denial = context.simplify(and_(*problem.facts, not_(problem.goal)))
        operators = {term.op for term in subterms(self._denial, *problem.considered)}
        weight = 1 if problem.by_definition else 1.5
        self._unfolder = Unfolder(context, witnesses, operators, weight)
        self._group = None if problem.by_definition else GroupSearch(context, self._unfolder)
        self._ground = Ground(SmtSolver(context.theory, context.tuning))
        self._added: dict[tuple[Term, tuple[Term, ...]], Candidate] = {}
        self._asserted: dict[Term, Source | None] = {}
        self._depths: dict[Term, float] = {}

    def run(self) -> Generator[None, None, dict[Source, None]]:
        """Yields between rounds, and returns the instances that the goal needs."""
        self._add(Candidate(None, self._denial, (), 0), 0)
        considered = [self._context.simplify(term) for term in self._problem.considered]
        considered += [self._context.simplify(num(x)) for x in _beside_stops(self._denial)]
        for term in considered:
            self._depths |= dict.fromkeys(parts_of(term), 0)
            for atom in atoms_of(term) if term.sort is CLAIM else ():
                self._add(Candidate(None, make("<->", atom, atom), (), 0), 0)
        # A product that the author wrote is lost among monomials, so its sign is stated now.
        problem = self._problem
        for term in subterms(problem.goal, *problem.facts, *problem.considered):
            is_in_scope = term.free <= self._denial.free
            if term.op == "mul" and all(arg.free for arg in term.args) and is_in_scope:
                self._add(self._unfolder.rule("signs", term.args, 0), 0)
        while model := self._ground.model():
            relevant = RelevantTerms(model, self._added.values(), considered)
            spend(len(self._added) + len(relevant.terms))
            self._extend(relevant)
            yield
        claims = [claim for claim, source in self._asserted.items() if source]
        core = self._context.smt.core(self._denial, claims)
        return {source: None for index in core if (source := self._asserted[claims[index]])}

    def _add(self, candidate: Candidate, depth: float) -> None:
        claim = candidate.claim
        self._added[claim, candidate.causes] = candidate
        if claim not in self._asserted:
            self._asserted[claim] = candidate.source
            self._ground.add(claim)
        for atom in atoms_of(claim):
            for term in parts_of(atom):
                self._depths[term] = min(depth, self._depths.get(term, depth))

    def _extend(self, relevant: RelevantTerms) -> None:
        def depth(candidate: Candidate) -> float:
            deepest = max([self._depths[cause] for cause in candidate.causes], default=0)
            return deepest + max(0, candidate.weight)

        keyed = (((c.claim, c.causes), c) for c in self._candidates(relevant))
        found = {key: candidate for key, candidate in keyed if key not in self._added}
        spend(len(found))
        if not found:
            raise Stuck("no lemma or definition leads any further")
        ranked = sorted(found.values(), key=lambda c: (c.weight != CONFLICT, depth(c)))
        cheapest = min(depth(c) for c in ranked)
        conflict = ranked[0].weight == CONFLICT
        if cheapest > self._context.tuning.max_depth and not conflict:
            raise Stuck("no lemma or definition leads any further")
        for candidate in ranked[: self._context.tuning.batch]:
            free = candidate.weight == CONFLICT or (candidate.weight == 0 and not conflict)
            if free or depth(candidate) <= cheapest + (0 if conflict else 0.25):
                self._add(candidate, depth(candidate))

    def _candidates(self, relevant: RelevantTerms) -> Iterator[Candidate]:
        yield from self._unfolder.candidates(relevant)
        index = TermIndex(relevant, self._depths)
        for lemma in self._problem.lemmas:
            yield from lemma.candidates(index)
        if self._group is None:
            return
        yield from self._group.candidates(relevant)
        yield from self._group.rearranged(relevant)
        for atom, holds in relevant.literals.items():
            closed = not atom.free and atom.op == "<=" and not is_arithmetic(atom)
            if closed and self._context.value(atom) != holds:
                yield from self._group.played(atom)
        for term in [t for t in relevant.of(*QUANTITIES) if not t.free]:
            if term.args[0].op != "num" and relevant.model.number(term) != self._context.value(
                term
            ):
                yield self._unfolder.rule("evaluate", (term,), 1, term)
        for domain in relevant.of(*OPTIONS_OF):
            # G ≤ G says that G's options lie on either side of it.
            game = domain.args[0]
            yield self._unfolder.rule("group", (le(game, game),), 0.5, domain)


def _beside_stops(claim: Term) -> Iterator[Term]:
    """The numbers that the claim compares with a stop, and those halfway to it."""
    for atom in filter(is_arithmetic, atoms_of(claim)):
        for stop, c in polynomial(atom.args[0]).items():
            if stop.op in STOPS and c in (1, -1):
                bound = solved_for(stop, atom)
                yield from (bound, product(HALF, plus(stop, bound)))
                break
