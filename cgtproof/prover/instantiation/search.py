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
from cgtproof.prover.conjecture.fit import HALF, solved_for
from cgtproof.prover.context import Workshop
from cgtproof.prover.errors import Stuck
from cgtproof.prover.instantiation.ematching import Index, Quotable
from cgtproof.prover.instantiation.ground import Ground
from cgtproof.prover.instantiation.group import Adding
from cgtproof.prover.instantiation.relevancy import (
    CONFLICT,
    Candidate,
    Scene,
    Source,
    atoms_of,
    parts_of,
)
from cgtproof.prover.instantiation.skolem import Witnesses
from cgtproof.prover.instantiation.unfold import Meanings

BATCH = 50
MAX_DEPTH = 7


class Problem(NamedTuple):
    goal: Term
    facts: Sequence[Term]
    # Terms to look at, though no fact mentions them.
    considered: Sequence[Term]
    lemmas: Sequence[Quotable]
    by_definition: bool


class Search:
    def __init__(self, shop: Workshop, witnesses: Witnesses, problem: Problem) -> None:
        self._shop, self._problem = shop, problem
        self._denial = shop.simplify(and_(*problem.facts, not_(problem.goal)))
        words = {term.op for term in subterms(self._denial, *problem.considered)}
        self._meanings = Meanings(shop, witnesses, words, 1 if problem.by_definition else 1.5)
        self._adding = None if problem.by_definition else Adding(shop, self._meanings)
        self._ground = Ground(shop.theory)
        self._added: dict[tuple[Term, tuple[Term, ...]], Candidate] = {}
        self._asserted: dict[Term, Source | None] = {}
        self._depths: dict[Term, float] = {}

    def run(self) -> Generator[None, None, dict[Source, None]]:
        """Yields between rounds, and returns the instances that the goal needs."""
        self._add(Candidate(None, self._denial, (), 0), 0)
        considered = [self._shop.simplify(term) for term in self._problem.considered]
        considered += [self._shop.simplify(num(x)) for x in _beside_stops(self._denial)]
        for term in considered:
            self._depths |= dict.fromkeys(parts_of(term), 0)
            for atom in atoms_of(term) if term.sort is CLAIM else ():
                self._add(Candidate(None, make("<->", atom, atom), (), 0), 0)
        while model := self._ground.model():
            scene = Scene(model, self._added.values(), considered)
            spend(len(self._added) + len(scene.terms))
            self._extend(scene)
            yield
        claims = [claim for claim, source in self._asserted.items() if source]
        core = self._shop.solving.core(self._denial, claims)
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

    def _extend(self, scene: Scene) -> None:
        def depth(candidate: Candidate) -> float:
            return max([self._depths[c] for c in candidate.causes], default=0) + max(
                0, candidate.weight
            )

        found = {
            (c.claim, c.causes): c
            for c in self._candidates(scene)
            if (c.claim, c.causes) not in self._added
        }
        spend(len(found))
        if not found:
            raise Stuck("no lemma or definition leads any further")
        ranked = sorted(found.values(), key=lambda c: (c.weight != CONFLICT, depth(c)))
        cheapest = min(depth(c) for c in ranked)
        conflict = ranked[0].weight == CONFLICT
        if cheapest > MAX_DEPTH and not conflict:
            raise Stuck("no lemma or definition leads any further")
        for candidate in ranked[:BATCH]:
            free = candidate.weight == CONFLICT or (candidate.weight == 0 and not conflict)
            if free or depth(candidate) <= cheapest + (0 if conflict else 0.25):
                self._add(candidate, depth(candidate))

    def _candidates(self, scene: Scene) -> Iterator[Candidate]:
        yield from self._meanings.candidates(scene)
        index = Index(scene, self._depths)
        for lemma in self._problem.lemmas:
            yield from lemma.candidates(index)
        if self._adding is None:
            return
        yield from self._adding.candidates(scene)
        yield from self._adding.rearranged(scene)
        for atom, holds in scene.literals.items():
            closed = not atom.free and atom.op == "<=" and not is_arithmetic(atom)
            if closed and self._shop.value(atom) != holds:
                yield from self._adding.played(atom)
        for term in [t for t in scene.of("LS", "RS", "birthday", "formal_birthday") if not t.free]:
            if term.args[0].op != "num" and scene.model.number(term) != self._shop.value(term):
                yield self._meanings.rule("evaluate", (term,), 1, term)
        for domain in scene.of(*OPTIONS_OF):
            # G ≤ G says that G's options lie on either side of it.
            game = domain.args[0]
            yield self._meanings.rule("group", (le(game, game),), 0.5, domain)


def _beside_stops(claim: Term) -> Iterator[Term]:
    """The numbers that the claim compares with a stop, and those halfway to it."""
    for atom in filter(is_arithmetic, atoms_of(claim)):
        for stop, c in polynomial(atom.args[0]).items():
            if stop.op in ("LS", "RS") and c in (1, -1):
                bound = solved_for(stop, atom)
                yield from (bound, product(HALF, plus(stop, bound)))
                break
