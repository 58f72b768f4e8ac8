"""Refutes quantifier-free claims by learning clauses, as z3 does, but with a proof for Lean.

A clause is kept as a nogood: claims that cannot all hold. Each one that is learned and used becomes
a step of the proof, so no case is argued twice.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import cast

from cgtproof.export.lean.errors import Unexportable
from cgtproof.export.lean.solver.arithmetic import (
    Arithmetic,
    is_comparison,
    is_constraint,
    rows_of,
)
from cgtproof.export.lean.solver.claims import CONNECTIVES, consequences
from cgtproof.export.lean.solver.inequalities import Model, given, solve
from cgtproof.export.lean.solver.oracle import Oracle
from cgtproof.export.lean.text.module import Fact, LeanModule, apply
from cgtproof.kernel.build import FALSE, TRUE, not_
from cgtproof.kernel.terms import Term

MAX_CONFLICTS = 5_000
_DECAY = 0.95  # of a claim's activity, at each conflict
_SMT = {"not": "not", "and": "and true", "or": "or false", "->": "=>", "<->": "=", "if": "ite"}


@dataclass(eq=False)
class _Nogood:
    """`proof` gives `False` from proofs of the claims. A learned one has a `conflict` instead."""

    claims: Sequence[Term]
    proof: Callable[..., str] | None = None
    conflict: "_Step | None" = None
    assumed: Sequence["_Step"] = ()  # the steps of that conflict whose claims these are


@dataclass(eq=False)
class _Step:
    """The claim is decided, or else it is all that the premises leave of a nogood."""

    claim: Term
    level: int
    reason: _Nogood | None = None
    premises: Sequence["_Step"] = ()


class ClauseLearning:
    def __init__(self, module: LeanModule, arithmetic: Arithmetic) -> None:
        self._module, self._arithmetic = module, arithmetic
        self._nogoods: defaultdict[Term, list[_Nogood]] = defaultdict(list)  # by each claim
        self._expanded: set[Term] = set()
        self._trail: list[_Step] = []
        self._true: dict[Term, _Step] = {}
        self._activity: defaultdict[Term, float] = defaultdict(float)
        self._model: Model = {}
        # How much of the trail has been propagated, and how much the model satisfies.
        self._propagated = self._modelled = self._level = self._conflicts = 0

    def prove(self, goal: Term, facts: Sequence[Fact]) -> str:
        denial = self._module.assume(not_(goal))
        for fact in _needed([*facts, denial]):
            self._expand(claim := _literal(fact.claim))
            self._add(_Nogood([_opposite(claim)], partial(_against_fact, fact)))
        units = [n for nogoods in self._nogoods.values() for n in nogoods if len(n.claims) == 1]
        conflict = next(filter(None, map(self._apply, units)), None) or self._search()
        return f"(By.contradiction fun {denial.proof()} => {_Writer(self._module).whole(conflict)})"

    def _expand(self, claim: Term) -> None:
        """Add the nogoods that say what a claim means."""
        if claim in self._expanded:
            return
        self._expanded.add(claim)
        parts = claim.args if claim.op == "or" else [part for _, part in consequences(claim)]
        if claim.op == "or":
            denials = [_opposite(_literal(part)) for part in parts]
            self._add(_Nogood([claim, *denials], partial(_against_cases, parts)))
        elif claim is not_(TRUE):
            self._add(_Nogood([claim], lambda h: apply(h, "trivial")))
        for lemma, part in consequences(claim):
            self._add(
                _Nogood([claim, _opposite(_literal(part))], partial(_against_part, lemma, part))
            )
        for part in parts:
            self._expand(_literal(part))

    def _add(self, nogood: _Nogood) -> None:
        for claim in dict.fromkeys(nogood.claims):
            self._nogoods[claim].append(nogood)

    def _search(self) -> _Step:
        """A conflict that rests on no decision."""
        while True:
            if not (conflict := self._propagate() or self._solve()):
                self._level += 1
                self._assert(_Step(self._decision(), self._level))
            elif not conflict.level:
                return conflict
            else:
                self._learn(conflict)

    def _assert(self, step: _Step) -> None:
        self._trail.append(step)
        self._true[step.claim] = step

    def _apply(self, nogood: _Nogood) -> _Step | None:
        """Deny the last claim that is open, or give the conflict if none is."""
        missing = {claim for claim in nogood.claims if claim not in self._true}
        if len(missing) > 1 or any(_opposite(claim) in self._true for claim in missing):
            return None
        premises = [self._true[claim] for claim in nogood.claims if claim in self._true]
        if not missing:
            return _Step(FALSE, max(step.level for step in premises), nogood, premises)
        self._assert(_Step(_opposite(missing.pop()), self._level, nogood, premises))
        return None

    def _propagate(self) -> _Step | None:
        while self._propagated < len(self._trail):
            nogoods = self._nogoods[self._trail[self._propagated].claim]
            self._propagated += 1
            if conflict := next(filter(None, map(self._apply, nogoods)), None):
                return conflict
        return None

    def _solve(self) -> _Step | None:
        """Repair the model, or give the conflict among the constraints."""
        new = [step.claim for step in self._trail[self._modelled :] if is_constraint(step.claim)]
        if not all(map(self._holds, new)):
            constraints = [step.claim for step in self._trail if is_constraint(step.claim)]
            rows = {row: claim for claim in constraints for row in rows_of(claim)}
            outcome = solve(list(rows), self._model)
            if not isinstance(outcome, dict):
                refutation, needed = outcome, given(outcome)
                claims = list(dict.fromkeys(claim for row, claim in rows.items() if row in needed))
                absurd = partial(self._arithmetic.absurd, claims, refutation)
                self._add(nogood := _Nogood(claims, lambda *proofs: apply(absurd(), *proofs)))
                return self._apply(nogood)
            self._model = outcome
        self._modelled = len(self._trail)
        return None

    def _holds(self, constraint: Term) -> bool:
        return all(row.holds(self._model) for row in rows_of(constraint))

    def _decision(self) -> Term:
        """A side of a disjunction that holds and has no true side: the one most in conflicts."""
        choices = [step.claim for step in reversed(self._trail) if step.claim.op == "or"]
        sides = [list(map(_literal, choice.args)) for choice in choices]
        unsettled = [side for pair in sides if self._true.keys().isdisjoint(pair) for side in pair]
        if not unsettled:
            raise Unexportable("a step needs reasoning that the export lacks")
        side = max(unsettled, key=lambda claim: self._activity[_atom(claim)])
        return _opposite(side) if is_constraint(side) and not self._holds(side) else side

    def _learn(self, conflict: _Step) -> None:
        """Learn the nogood at the first unique implication point, and go back to where it bites."""
        self._conflicts += 1
        if self._conflicts > MAX_CONFLICTS:
            raise Unexportable("a step has too many cases")
        cut = dict.fromkeys(step for step in conflict.premises if step.level)
        for step in reversed(self._trail):
            if step in cut:
                self._activity[_atom(step.claim)] += _DECAY**-self._conflicts
                if step.level == conflict.level and sum(s.level == step.level for s in cut) > 1:
                    del cut[step]
                    cut.update(dict.fromkeys(premise for premise in step.premises if premise.level))
        self._level = max((s.level for s in cut if s.level < conflict.level), default=0)
        while self._trail and self._trail[-1].level > self._level:
            del self._true[self._trail.pop().claim]
        self._propagated, self._modelled = len(self._trail), min(self._modelled, len(self._trail))
        self._add(learned := _Nogood([step.claim for step in cut], None, conflict, list(cut)))
        self._apply(learned)


class _Writer:
    """Learned nogoods, and claims that rest on no decision, are each proved once at the start."""

    def __init__(self, module: LeanModule) -> None:
        self._module = module
        self._shared: dict[_Step | _Nogood, str] = {}
        self._lines: list[str] = []

    def whole(self, conflict: _Step) -> str:
        last = self._absurd(conflict, {}, self._lines)
        return "".join([*self._lines, last])

    def _absurd(self, step: _Step, names: dict[_Step, str], lines: list[str]) -> str:
        """`False`, from the step's premises and from `h`, which denies its claim."""
        proofs = {premise.claim: self._name(premise, names, lines) for premise in step.premises}
        reason = cast(_Nogood, step.reason)
        args = [proofs.get(claim, "h") for claim in reason.claims]
        return reason.proof(*args) if reason.proof else apply(self._learned(reason), *args)

    def _name(self, step: _Step, names: dict[_Step, str], lines: list[str]) -> str:
        if known := names.get(step) or self._shared.get(step):
            return known
        lines = lines if step.level else self._lines
        proof = f"fun h => {self._absurd(step, names, lines)}"
        proof = proof if step.claim.op == "not" else f"By.contradiction {proof}"
        name = self._module.name()
        lines.append(f"have {name} : {self._module.print(step.claim)} := {proof};\n  ")
        if step.level:
            names[step] = name
        else:
            self._shared[step] = name
        return name

    def _learned(self, nogood: _Nogood) -> str:
        if nogood not in self._shared:
            module, lines = self._module, list[str]()
            names = {step: module.name() for step in nogood.assumed}
            given = "".join(f" ({name} : {module.print(s.claim)})" for s, name in names.items())
            last = self._absurd(cast(_Step, nogood.conflict), names, lines)
            self._shared[nogood] = name = module.name()
            self._lines.append(f"have {name}{given} : False := ({''.join(lines)}{last});\n  ")
        return self._shared[nogood]


def _needed(facts: Sequence[Fact]) -> Sequence[Fact]:
    """Those that z3 needs for a contradiction, or else all."""
    oracle = Oracle()

    @cache
    def formula(claim: Term) -> str:
        if is_comparison(claim):
            rows = [oracle.inequality(r.terms, r.constant, r.strict) for r in rows_of(claim)]
            return oracle.defined(f"(and true {' '.join(rows)})")
        if claim.op not in CONNECTIVES:
            return oracle.unknown(claim)
        return oracle.defined(f"({_SMT[claim.op]} {' '.join(map(formula, claim.args))})")

    core = oracle.core([formula(fact.claim) for fact in facts])
    return [facts[place] for place in core] if core else facts


def _is_denied_twice(claim: Term) -> bool:
    return claim.op == "not" and claim.args[0].op == "not"


def _literal(claim: Term) -> Term:
    return _literal(claim.args[0].args[0]) if _is_denied_twice(claim) else claim


def _opposite(literal: Term) -> Term:
    return literal.args[0] if literal.op == "not" else not_(literal)


def _atom(literal: Term) -> Term:
    return literal.args[0] if literal.op == "not" else literal


def _against(claim: Term, proof: str, opposite: str) -> str:
    """`False`, from proofs of a claim and of the opposite of its literal."""
    if _is_denied_twice(claim):
        return _against(claim.args[0].args[0], apply("By.not_not", proof), opposite)
    return apply(proof, opposite) if claim.op == "not" else apply(opposite, proof)


def _against_fact(fact: Fact, opposite: str) -> str:
    # Told what type to expect, Lean may elaborate a rule's proof differently.
    return f"(have h0 := {fact.proof()}; {_against(fact.claim, 'h0', opposite)})"


def _against_part(lemma: str, part: Term, whole: str, opposite: str) -> str:
    return _against(part, apply(lemma, whole), opposite)


def _against_cases(parts: Sequence[Term], whole: str, *opposites: str) -> str:
    cases = [f"(fun h0 => {_against(p, 'h0', k)})" for p, k in zip(parts, opposites, strict=True)]
    return apply("Or.elim", whole, *cases) if cases else whole
