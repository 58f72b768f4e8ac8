"""Refutes quantifier-free claims by cases. Where there are few, this gives the shortest proofs."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from cgtproof.export.lean.solver.arithmetic import (
    Arithmetic,
    is_comparison,
    is_constraint,
    rows_of,
)
from cgtproof.export.lean.solver.claims import CONNECTIVES, consequences
from cgtproof.export.lean.solver.inequalities import Model, given, solve
from cgtproof.export.lean.text.module import Fact, LeanModule, apply
from cgtproof.kernel.build import FALSE, TRUE, not_, or_
from cgtproof.kernel.terms import Term

MAX_CASES = 150


class ProofLine:
    """A claim on a branch. It is assumed, or else follows by a lemma from an earlier line."""

    def __init__(self, claim: Term, lemma: str = "", source: "ProofLine | None" = None) -> None:
        self.claim, self.lemma, self.source = claim, lemma, source
        self.root: ProofLine = source.root if source else self
        self.name = ""

    def proof(self) -> str:
        return apply(self.lemma, self.source.proof()) if self.source else self.name


class Closure(NamedTuple):
    """A proof of `False`, and the assumptions that it uses."""

    uses: frozenset[ProofLine]
    proof: Callable[[], str]


class Branch(NamedTuple):
    lines: dict[Term, ProofLine]
    choices: list[ProofLine]
    constraints: list[ProofLine]
    models: list[Model]  # in which the condition of some implication fails
    in_condition: bool = False  # whether it is the proof of such a condition

    def copy(self) -> "Branch":
        lines, choices, constraints, models, in_condition = self
        return Branch(dict(lines), list(choices), list(constraints), list(models), in_condition)


class _TooManyCases(Exception):
    pass


class _Open(Exception):
    """A branch cannot be closed."""

    def __init__(self, model: Model) -> None:
        self.model = model


class BranchValuation:
    """The truth of claims on a branch, where it is settled. A model settles all comparisons."""

    def __init__(self, branch: Branch, model: Model | None = None) -> None:
        self._lines, self._model = branch.lines, model
        self.of: Callable[[Term], bool | None] = cache(self._truth)

    def _truth(self, claim: Term) -> bool | None:
        is_recorded = claim in self._lines or not_(claim) in self._lines
        if is_recorded and (self._model is None or claim.op not in CONNECTIVES):
            return claim in self._lines
        if is_comparison(claim):
            rows = rows_of(claim)
            is_settled = self._model is not None or not rows[0].terms
            return all(row.holds(self._model or {}) for row in rows) if is_settled else None
        if claim.op == "not":
            truth = self.of(claim.args[0])
            return None if truth is None else not truth
        if claim.op in ("and", "or"):
            decisive, truths = claim.op == "or", [self.of(part) for part in claim.args]
            return decisive if decisive in truths else None if None in truths else not decisive
        return self.of(consequences(claim)[0][1]) if claim.op in CONNECTIVES else None


class Tableau:
    def __init__(self, module: LeanModule, arithmetic: Arithmetic) -> None:
        self._module, self._arithmetic = module, arithmetic
        self._cases = 0
        self._activity: Counter[ProofLine] = Counter()

    def prove(self, goal: Term, facts: Sequence[Fact]) -> str | None:
        """None if no short proof is found."""
        denial = ProofLine(not_(goal))
        assumed = {ProofLine(fact.claim): fact for fact in facts}
        try:
            closure = self._refute(Branch({}, [], [], []), [*assumed, denial], {})
        except (_Open, _TooManyCases):
            return None
        steps = []
        for line, fact in assumed.items():
            if line in closure.uses:
                line.name = proof = fact.proof()
                if not proof.isidentifier():
                    steps.append(f"have {self._named(line)} := {proof};\n  ")
        return f"(By.contradiction fun {self._named(denial)} => {''.join(steps)}{closure.proof()})"

    def _named(self, line: ProofLine) -> str:
        line.name = self._module.name()
        return line.name

    def _refute(self, branch: Branch, new: Iterable[ProofLine], model: Model) -> Closure:
        self._cases += 1
        if self._cases > MAX_CASES:
            raise _TooManyCases
        branch = branch.copy()
        if closure := next(filter(None, (self._add(branch, line) for line in new)), None):
            return closure
        outcome = self._solved(branch, model)
        if isinstance(outcome, Closure):
            return outcome
        return self._continue(branch, outcome)

    def _add(self, branch: Branch, line: ProofLine) -> Closure | None:
        claim, lines = line.claim, branch.lines
        if claim in lines:
            return None
        lines[claim] = line
        if claim is FALSE or claim is not_(TRUE):
            return _closure([line], lambda h: h if claim is FALSE else apply(h, "trivial"))
        for yes in (claim, *claim.args[: claim.op == "not"]):
            if yes in lines and not_(yes) in lines:
                return _closure([lines[not_(yes)], lines[yes]], apply)
        if claim.op == "or":
            branch.choices.append(line)
        elif is_constraint(claim):
            branch.constraints.append(line)
        derived = (ProofLine(result, lemma, line) for lemma, result in consequences(claim))
        return next(filter(None, (self._add(branch, line) for line in derived)), None)

    def _solved(self, branch: Branch, model: Model) -> Closure | Model:
        rows = {row: line for line in branch.constraints for row in rows_of(line.claim)}
        outcome = solve(list(rows), model)
        if isinstance(outcome, dict):
            return outcome
        refutation, needed = outcome, given(outcome)
        lines = list(dict.fromkeys(line for row, line in rows.items() if row in needed))
        claims = [line.claim for line in lines]
        return _closure(lines, lambda *hs: apply(self._arithmetic.absurd(claims, refutation), *hs))

    def _continue(self, branch: Branch, model: Model) -> Closure:
        """Take a disjunction that has a false side, if there is one, so that nothing forks."""
        known = BranchValuation(branch)
        truths = {line: [known.of(side) for side in line.claim.args] for line in branch.choices}
        branch.choices[:] = [line for line, sides in truths.items() if True not in sides]
        if forced := [line for line in branch.choices if False in truths[line]]:
            line = min(reversed(forced), key=lambda line: None in truths[line])
            return self._split(branch, _swapped(line) if truths[line][0] is None else line, model)
        likely = BranchValuation(branch, model)
        if met := not branch.in_condition and self._condition_met(branch, likely, model):
            return self._split(branch, met[0], model, met[1:])
        # A disjunction that the model satisfies is no help in refuting the model.
        wanted = [line for line in reversed(branch.choices) if not likely.of(line.claim)]
        if not wanted:
            raise _Open(model)

        def priority(line: ProofLine) -> tuple[bool, int]:
            return likely.of(line.claim) is False, self._activity[line.root]

        return self._split(branch, max(wanted, key=priority), model)

    def _condition_met(
        self, branch: Branch, likely: BranchValuation, model: Model
    ) -> tuple[ProofLine, ProofLine, Closure] | None:
        """An implication whose condition follows without the others, and the proof of that.

        The cases of that proof stay within it. In the main proof, each would repeat all the rest.
        """
        implications = [line for line in branch.choices if line.lemma == "By.imp"]
        alone = branch._replace(choices=[c for c in branch.choices if c.lemma != "By.imp"])
        rows = [row for line in branch.constraints for row in rows_of(line.claim)]
        models = [m for m in branch.models if all(row.holds(m) for row in rows)]
        for line in implications:
            unmet = ProofLine(line.claim.args[0])
            if likely.of(unmet.claim) is None or any(
                BranchValuation(branch, other).of(unmet.claim) for other in models
            ):
                continue
            try:
                return line, unmet, self._refute(alone._replace(in_condition=True), [unmet], model)
            except _Open as found:
                models.append(found.model)
                branch.models.append(found.model)
        return None

    def _split(
        self,
        branch: Branch,
        choice: ProofLine,
        model: Model,
        done: tuple[ProofLine, Closure] | None = None,
    ) -> Closure:
        """`done` has the first side with its refutation, if that is found already."""
        p, q = choice.claim.args
        first = done[0] if done else ProofLine(p)
        not_first, second = ProofLine(not_(p)), ProofLine(q)
        one = done[1] if done else self._refute(branch, [first], model)
        if first not in one.uses:
            return one
        # The denial of a compound claim would only add choices.
        is_simple = p.op not in CONNECTIVES or (p.op == "not" and p.args[0].op not in CONNECTIVES)
        other = self._refute(branch, [second, *[not_first] * is_simple], model)
        if other.uses.isdisjoint((not_first, second)):
            return other
        self._activity[choice.root] += 1

        def proof() -> str:
            left = f"(fun {self._named(first)} => {one.proof()})"
            right = f"fun {self._named(not_first)} {self._named(second)} =>\n  {other.proof()}"
            return f"(By.cases {choice.proof()} {left} {right})"

        return Closure((one.uses | other.uses | {choice.root}) - {first, not_first, second}, proof)


def _swapped(choice: ProofLine) -> ProofLine:
    return ProofLine(or_(*reversed(choice.claim.args)), "Or.symm", choice)


def _closure(lines: Sequence[ProofLine], lemma: Callable[..., str]) -> Closure:
    uses = frozenset(line.root for line in lines)
    return Closure(uses, lambda: lemma(*[line.proof() for line in lines]))
