"""Instances of a lemma, or of the induction hypothesis, at the matches of its patterns."""

from collections.abc import Callable, Iterator, Sequence

from cgtproof.engine import spend
from cgtproof.kernel.build import TRUE, not_, or_
from cgtproof.kernel.smt import is_arithmetic
from cgtproof.kernel.terms import GAME, Term, substitute, variable
from cgtproof.prover.context import Context
from cgtproof.prover.instantiation.ground import parts_of
from cgtproof.prover.instantiation.relevancy import CONFLICT, Candidate, RelevantTerms, Source
from cgtproof.prover.instantiation.triggers import Binding, Trigger, clauses, match, triggers

Values = tuple[tuple[Term, Term], ...]


class TermIndex:
    """The relevant terms by operator, and the depth at which each appeared."""

    def __init__(self, relevant: RelevantTerms, depths: dict[Term, float]) -> None:
        self.relevant, self.depths = relevant, depths
        self.by_op: dict[tuple[str, bool | None], list[Term]] = {}
        for term in relevant.terms:
            self.by_op.setdefault((term.op, None), []).append(term)
        for atom, holds in relevant.literals.items():
            self.by_op.setdefault((atom.op, holds), []).append(atom)


class Premise:
    """A claim that holds for all values of some variables.

    `cite` gives the instance for some values, and any condition on it; or None to pass them by.
    """

    def __init__(
        self,
        context: Context,
        claim: Term,
        given: Binding,
        weight: float,
        cite: Callable[[Values], tuple[Source, Term] | None],
    ) -> None:
        self._theory, self._tuning = context.theory, context.tuning
        self._weight, self._cite, self._given = weight, cite, given
        # Private names keep the patterns' variables apart from those of the goal.
        self._private = {
            x: variable(f"?{x.name}", x.sort) for x in sorted(claim.free) if x not in given
        }
        self._variables = frozenset(self._private.values())
        pattern = context.simplify(substitute(claim, {**given, **self._private}))
        self._clauses = [
            (or_(*[atom if sign else not_(atom) for atom, sign in c]), triggers(c, self._variables))
            for c in clauses(pattern, context.tuning.max_clauses)
        ]
        self._matches: dict[tuple[Term, Term], Binding | None] = {}
        self._made: dict[tuple[object, ...], tuple[Source, Term, Term] | None] = {}

    def candidates(self, index: TermIndex) -> Iterator[Candidate]:
        for clause, sets in self._clauses:
            found: dict[tuple[object, ...], tuple[float, Binding, tuple[Term, ...]]] = {}
            for chosen in sets:
                for binding, causes in self._joined(chosen, index):
                    key: tuple[object, ...] = (clause, *map(binding.get, self._private.values()))
                    depth = max([index.depths[cause] for cause in causes], default=0)
                    if key not in found or depth < found[key][0]:
                        found[key] = depth, binding, causes
            new = 0
            for key, (_, binding, causes) in sorted(found.items(), key=lambda item: item[1][0]):
                if key not in self._made and new < self._tuning.max_new:
                    self._made[key] = self._instance(clause, binding)
                    new += self._made[key] is not None
                if made := self._made.get(key):
                    yield from self._weighed(*made, causes, index.relevant)

    def _joined(
        self, chosen: Sequence[Trigger], index: TermIndex
    ) -> list[tuple[Binding, tuple[Term, ...]]]:
        partial: list[tuple[Binding, tuple[Term, ...]]] = [({}, ())]
        for pattern, holds in chosen:
            terms = index.by_op.get((pattern.op, holds), ())
            matched = [(b, t) for t in terms if (b := self._match(pattern, t)) is not None]
            if not matched or not partial:
                return []
            shared = [x for x in matched[0][0] if x in partial[0][0]]
            table: dict[tuple[Term | None, ...], list[tuple[Binding, Term]]] = {}
            for binding, term in matched:
                table.setdefault(tuple(map(binding.get, shared)), []).append((binding, term))
            partial = [
                (known | binding, (*causes, term))
                for known, causes in partial
                for binding, term in table.get(tuple(map(known.get, shared)), ())
            ][: self._tuning.max_joined]
            spend(len(partial) + len(terms) // 4)
        return partial

    def _match(self, pattern: Term, term: Term) -> Binding | None:
        if (pattern, term) not in self._matches:
            binding: Binding = {}
            is_match = match(pattern, term, self._variables, binding)
            self._matches[pattern, term] = binding if is_match else None
        return self._matches[pattern, term]

    def _instance(self, clause: Term, binding: Binding) -> tuple[Source, Term, Term] | None:
        # A variable that the clause lacks may keep its name, as the goal's own do in an induction.
        values = {**{x: binding.get(p, x) for x, p in self._private.items()}, **self._given}
        cited = self._cite(tuple((x, v) for x, v in sorted(values.items()) if x is not v))
        if cited is None:
            return None
        spend(60)
        claim = self._theory.simplify(
            substitute(clause, {p: values[x] for x, p in self._private.items()})
        )
        return None if claim is TRUE else (cited[0], cited[1], claim)

    def _weighed(
        self,
        source: Source,
        condition: Term,
        claim: Term,
        causes: tuple[Term, ...],
        relevant: RelevantTerms,
    ) -> Iterator[Candidate]:
        """An instance is the cheaper, the fewer terms it brings that are not yet relevant."""
        spend(6)
        weight, unsettled = self._weight, 0
        for part in claim.args if claim.op == "or" else [claim]:
            atom = part.args[0] if part.op == "not" else part
            is_known = atom in relevant.literals or is_arithmetic(atom)
            truth = relevant.model.truth(part) if is_known else None
            if truth:
                return
            if truth is None:
                new_games = sum(t.sort is GAME and t not in relevant.terms for t in parts_of(atom))
                weight += 0.25 * bool(unsettled) + 0.5 * min(new_games, 2)
                # A premise about all options starts a proof of its own.
                weight += self._weight * (part.op == "not" and atom.op == "forall")
                unsettled += 1
        whole = self._theory.simplify(or_(not_(condition), claim))
        yield Candidate(source, whole, causes, weight if unsettled else CONFLICT)
