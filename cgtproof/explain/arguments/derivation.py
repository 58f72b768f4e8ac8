"""How a goal follows from a deduction's instances: by unit propagation, and by cases.

The kernel asks z3 one question. This finds an order in which a reader can answer it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from cgtproof.kernel.build import FALSE, TRUE, and_, not_, or_
from cgtproof.kernel.certificate import Hypothesis, Instance, Rule, Use, Witness
from cgtproof.kernel.smt import Query, Solver, is_arithmetic
from cgtproof.kernel.terms import Term, make
from cgtproof.kernel.theory import Theory

_EFFORT = 2_000_000
_MOST_SPLITS = 400
_LOOKAHEAD = 8  # splits that are compared


class Untold(Exception):
    """No argument of a readable size was found."""


@dataclass(eq=False)
class Fact:
    """`claim` follows from the premises, with the instance `cause` if there is one."""

    claim: Term
    cause: Instance | None = None
    premises: tuple["Fact", ...] = ()
    is_given: bool = False  # if so, it has a line already
    whole: "Fact | None" = None  # the disjunction that this is the rest of


class Branch(NamedTuple):
    """It ends in the goal, a contradiction, or a disjunction with a branch for each case."""

    last: Fact
    cases: tuple[tuple[Fact, "Branch"], ...] = ()

    def facts(self) -> Iterator[Fact]:
        """All that it rests on, each after its premises."""
        seen: set[Fact] = set()

        def visit(fact: Fact) -> Iterator[Fact]:
            if fact not in seen:
                seen.add(fact)
                for premise in fact.premises:
                    yield from visit(premise)
                yield fact

        yield from visit(self.last)
        for _, branch in self.cases:
            for fact in branch.facts():
                yield from visit(fact)


@cache
def normal(claim: Term, holds: bool = True) -> Term:
    """A simplified claim or its negation, with `and` and `or` alone above its literals."""
    match claim.op, claim.args:
        case "not", (inner,):
            return normal(inner, not holds)
        case "and" | "or", parts:
            op = claim.op if holds else {"and": "or", "or": "and"}[claim.op]
            return _joined(op, [normal(part, holds) for part in parts])
        case "<->", (a, b):
            return normal(make("if", a, b, not_(b)), holds)
        case "if", (test, yes, no):
            first = _joined("or", [normal(test, False), normal(yes, holds)])
            return _joined("and", [first, _joined("or", [normal(test), normal(no, holds)])])
    return claim if holds else not_(claim)


def _joined(op: str, parts: Iterable[Term]) -> Term:
    flat = list(dict.fromkeys(each for part in parts for each in parts_of(op, part)))
    decisive = FALSE if op == "and" else TRUE
    return decisive if decisive in flat else flat[0] if len(flat) == 1 else make(op, *flat)


def parts_of(op: str, claim: Term) -> Sequence[Term]:
    return claim.args if claim.op == op else [claim]


@cache
def is_numeric(claim: Term) -> bool:
    is_compound = claim.op in ("and", "or", "not")
    return all(map(is_numeric, claim.args)) if is_compound else is_arithmetic(claim)


@cache
def _unknowns(claim: Term) -> frozenset[Term]:
    return frozenset(Query(claim).unknowns)


def _related(claim: Term, facts: Sequence[Fact]) -> list[Fact]:
    """Those that a chain of shared unknowns joins to the claim."""
    unknowns = _unknowns(claim)
    while True:
        near = [fact for fact in facts if not unknowns.isdisjoint(_unknowns(fact.claim))]
        wider = unknowns.union(*[_unknowns(fact.claim) for fact in near])
        if wider == unknowns:
            return near
        unknowns = wider


# Shared by all proofs, since a library's lemmas recur in many.
_CLASHES: dict[Term, bool] = {}


class Logic:
    """Questions for z3, each asked once."""

    def __init__(self, theory: Theory) -> None:
        self.theory, self._solver = theory, Solver(_EFFORT)

    def clash(self, claims: Sequence[Term]) -> bool:
        if (whole := self.theory.simplify(and_(*claims))) not in _CLASHES:
            _CLASHES[whole] = self._solver.is_unsatisfiable(whole)
        return _CLASHES[whole]

    def core(self, fixed: Sequence[Term], optional: Sequence[Term]) -> list[int] | None:
        """A minimal set of optional claims that clash with the fixed ones, early ones preferred."""

        def shrunk(kept: list[int], rest: list[int]) -> list[int]:
            if self.clash([*fixed, *[optional[i] for i in kept]]):
                return []
            if len(rest) == 1:
                return rest
            early, late = rest[: len(rest) // 2], rest[len(rest) // 2 :]
            needed = shrunk(kept + early, late)
            return shrunk(kept + needed, early) + needed

        return shrunk([], list(range(len(optional)))) if self.clash([*fixed, *optional]) else None


@dataclass
class _State:
    literals: dict[Term, Fact] = field(default_factory=dict)
    numeric: list[Fact] = field(default_factory=list)
    clauses: list[Fact] = field(default_factory=list)  # disjunctions that are not yet settled
    unnamed: frozenset[Term] = frozenset()  # witnesses that the reader has not met

    def size(self) -> int:
        return len(self.literals) + len(self.numeric) - len(self.unnamed)

    def copy(self) -> "_State":
        return _State({**self.literals}, [*self.numeric], [*self.clauses], self.unnamed)


class Derivation:
    def __init__(
        self, logic: Logic, facts: Sequence[Fact], instances: Sequence[tuple[Instance, Term]]
    ) -> None:
        self._logic, self._splits, self._start = logic, 0, _State()
        named = [each.variable for each, _ in instances if isinstance(each, Witness)]
        self._start.unnamed = frozenset(named)
        self._waiting = [*facts, *[Fact(claim, each) for each, claim in instances]]

    def direct(self, goal: Term) -> Branch | None:
        """With no cases, and without supposing the goal to be false."""
        found = self._propagate(self._start.copy(), self._waiting, goal)
        return Branch(found) if found else None

    def contradiction(self, supposed: Fact) -> Branch:
        return self._refute(self._start.copy(), [supposed, *self._waiting])

    def _refute(self, state: _State, new: Sequence[Fact]) -> Branch:
        if found := self._propagate(state, new, FALSE):
            return Branch(found)
        self._splits += 1
        ready = [_split_on(clause) for clause in state.clauses if self._is_ready(state, clause)]
        if not ready or self._splits > _MOST_SPLITS:
            raise Untold
        ready.sort(key=lambda clause: (not clause.premises, len(clause.claim.args)))
        split = min(ready[:_LOOKAHEAD], key=lambda clause: self._left_open(state, clause))
        cases = []
        for case in (Fact(claim, is_given=True) for claim in split.claim.args):
            branch = self._refute(_without(state, split), [case])
            if case not in branch.facts():
                return branch
            cases.append((case, branch))
        return Branch(split, tuple(cases))

    def _left_open(self, state: _State, split: Fact) -> tuple[bool, int]:
        """Whether no case closes at once, and how many do not."""
        cases = [Fact(claim, is_given=True) for claim in split.claim.args]
        count = sum(not self._propagate(_without(state, split), [case], FALSE) for case in cases)
        return count == len(cases), count

    def _is_ready(self, state: _State, fact: Fact) -> bool:
        own = {fact.cause.variable} if isinstance(fact.cause, Witness) else set()
        return state.unnamed.isdisjoint(fact.claim.free - own)

    def _propagate(self, state: _State, new: Sequence[Fact], goal: Term) -> Fact | None:
        """The goal or a contradiction, if either follows with no cases."""
        state.clauses += new
        while True:
            if goal is not FALSE:
                rest, premises = self._reduced(state, normal(goal, False))
                if rest is FALSE:
                    return Fact(goal, None, premises)
            before = state.size()
            pending, state.clauses = sorted(state.clauses, key=_urgency), []
            for fact in pending:
                if state.size() != before or not self._is_ready(state, fact):
                    state.clauses.append(fact)
                elif found := self._take(state, fact.whole or fact):
                    return found
            if state.size() == before:
                return None

    def _take(self, state: _State, fact: Fact) -> Fact | None:
        """Learn what a fact says, given the others. The result is a contradiction, if any."""
        if isinstance(fact.cause, Witness) and fact.cause.variable in state.unnamed:
            return self._choose(state, fact, fact.cause.variable)
        cause, premises = (None, (fact,)) if fact.is_given else (fact.cause, fact.premises)
        for part in parts_of("and", fact.claim):
            rest, used = self._reduced(state, part)
            whole = fact if part is fact.claim else Fact(part, cause, premises)
            is_same = rest is part and not used
            learnt = whole if is_same else Fact(rest, cause, (*dict.fromkeys([*premises, *used]),))
            if rest is FALSE:
                return self._conflict(state, part, learnt)
            if rest.op == "and" and rest is not TRUE:
                if found := self._take(state, Fact(rest, cause, (*premises, *used))):
                    return found
            elif is_numeric(rest):
                is_new = rest is not TRUE and all(rest is not f.claim for f in state.numeric)
                state.numeric += [learnt] * is_new
            elif rest.op == "or":
                learnt.whole = None if is_same else whole
                state.clauses.append(learnt)
            else:
                state.literals.setdefault(rest, learnt)
        return None

    def _conflict(self, state: _State, clause: Term, failure: Fact) -> Fact:
        """A lemma's conclusion is stated first, and then what it contradicts."""
        if not isinstance(failure.cause, Use | Hypothesis):
            return Fact(FALSE, failure.cause, (failure,) if failure.is_given else failure.premises)
        *conditions, conclusion = parts_of("or", clause)
        false = (c for c in parts_of("and", conclusion) if self._reduced(state, c)[0] is FALSE)
        conclusion = next(false, conclusion)
        against, needed = (
            self._reduced(state, conclusion)[1],
            self._reduced(state, or_(*conditions))[1],
        )
        earlier = [fact for fact in failure.premises if fact in needed or fact not in against]
        return Fact(FALSE, None, (Fact(conclusion, failure.cause, (*earlier,)), *against))

    def _choose(self, state: _State, witness: Fact, name: Term) -> Fact | None:
        none, *cases = parts_of("or", witness.claim)
        if not (exists := state.literals.get(normal(none, False))):
            state.clauses += [witness] * (none not in state.literals)
            return None
        state.unnamed -= {name}
        chosen = Fact(_joined("or", cases), witness.cause, (exists,))
        return self._take(state, Fact(chosen.claim, None, (chosen,)))

    def _reduced(self, state: _State, claim: Term) -> tuple[Term, tuple[Fact, ...]]:
        """What is left of a claim once the known facts are put in, and those that this needs."""
        if claim is TRUE or claim is FALSE:
            return claim, ()
        is_compound = claim.op in ("and", "or")
        if is_numeric(claim) and (
            (found := self._numeric(state, claim))[0] is FALSE or not is_compound
        ):
            return found
        if not is_compound:
            if opposite := state.literals.get(normal(claim, False)):
                return FALSE, (opposite,)
            return TRUE if claim in state.literals else claim, ()
        parts = [self._reduced(state, part) for part in claim.args]
        if claim.op == "and" and (false := [part for part in parts if part[0] is FALSE]):
            return min(false, key=lambda part: len(part[1]))
        kept = [rest for rest, _ in parts]
        if claim.op == "and" and any(rest is not TRUE for rest in kept):
            kept = [old if new is TRUE else new for old, new in zip(claim.args, kept, strict=True)]
        return _joined(claim.op, kept), tuple(fact for _, used in parts for fact in used)

    def _numeric(self, state: _State, claim: Term) -> tuple[Term, tuple[Fact, ...]]:
        known = _related(claim, [*state.numeric, *state.literals.values()])
        needed = self._logic.core([claim], [fact.claim for fact in known])
        return (claim, ()) if needed is None else (FALSE, tuple(known[i] for i in needed))


def _urgency(fact: Fact) -> int:
    """Definitions come first, so that a lemma finds its hypotheses, and not their opposites."""
    is_sum = isinstance(fact.cause, Rule) and fact.cause.name == "group"
    return 2 * is_sum + isinstance(fact.cause, Use | Hypothesis)


def _without(state: _State, clause: Fact) -> _State:
    state = state.copy()
    state.clauses = [each for each in state.clauses if each is not clause]
    return state


def _split_on(clause: Fact) -> Fact:
    """A witness is chosen only once there is known to be one, so the cases are whether there is."""
    if not isinstance(clause.cause, Witness):
        return clause
    none = clause.claim.args[0]
    return Fact(or_(none, normal(none, False)))
