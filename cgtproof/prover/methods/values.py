"""A claim about a family, proved by way of its values, which are first guessed and proved."""

from functools import partial

from cgtproof.engine import give_up_after
from cgtproof.kernel.build import ZERO, and_, equal, implies, member, not_
from cgtproof.kernel.certificate import Rule
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.terms import (
    GAME,
    INT,
    Term,
    literal,
    make,
    rebuild,
    substitute,
    subterms,
    variable,
)
from cgtproof.language.operators import BUILTINS
from cgtproof.language.traversal import replaced
from cgtproof.prover.conjecture.observations import Observations
from cgtproof.prover.conjecture.search import MOST_VARIABLES, Conjecture, conjecture
from cgtproof.prover.context import Context, Finding, GoalHints
from cgtproof.prover.errors import Stuck, Undecided
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.method import Goal, Method, Steps
from cgtproof.prover.parts import Parts
from cgtproof.prover.sampling import opened


class ByValues(Method):
    def applies(self, goal: Goal) -> bool:
        hints = goal.hints
        is_free = not (goal.is_refutation or hints.ask_for_instances or hints.by_play)
        return hints.may_guess and is_free and bool(_uses(goal)) and not _states_values(goal)

    def start(self, context: Context, goal: Goal) -> Steps:
        yield partial(self._attempt, context, goal)

    def _attempt(self, context: Context, goal: Goal) -> Finding | None:
        with give_up_after(context.tuning.guessed_proof_work, Stuck, Undecided, Rejected):
            return Finding(_Proof(context, goal).lemma())
        return None


def _uses(goal: Goal) -> list[Term]:
    """The calls of recursive games whose integers vary with the statement's own variables."""
    claim = goal.theory.simplify(opened(goal.claim, finite_too=False).claim)
    return [
        term
        for term in subterms(claim)
        if term.op == "call" and term.sort is GAME and term.free and term.free <= claim.free
        if all(arg.sort is INT for arg in term.args) and len(term.args) <= MOST_VARIABLES
    ]


def hides_values(goal: Goal) -> bool:
    """Whether the claim asks of a family what strategies cannot tell, such as its birthday."""
    uses, parts = set(_uses(goal)), subterms(goal.theory.simplify(goal.claim))
    return any(BUILTINS[t.op].needs_lemmas and uses.intersection(t.args) for t in parts)


def _states_values(goal: Goal) -> bool:
    """Whether the goal is much the lemma that this method would pose."""
    statement = opened(goal.claim, finite_too=False).without_implications()
    (use, *others), conclusion = _uses(goal), statement.conclusion
    sides = map(goal.theory.simplify, conclusion.args if conclusion.op == "=" else ())
    is_whole = not any(term.op in ("mod", "div") for term in subterms(*statement.hypotheses))
    is_plain = all(arg.op in ("variable", "literal") for arg in use.args)
    return use in sides and not others and is_whole and is_plain


class _Proof:
    def __init__(self, context: Context, goal: Goal) -> None:
        self._context, self._goal = context, goal
        self._parts = Parts(context, goal)

    def lemma(self) -> Lemma:
        """The claim holds of the formulas, so of the family where it is them; and elsewhere."""
        statement, simplify = opened(self._goal.claim, finite_too=False), self._context.simplify
        _, hypotheses, conclusion = statement.without_implications()
        formulas, covered = self._values()
        assumed, _ = _by_value(simplify(and_(*hypotheses)))
        concluded, about_forms = _by_value(simplify(conclusion))
        general = implies(and_(*assumed, covered), and_(*concluded))
        self._parts.cite(replaced(general, formulas))
        self._transfer(general, formulas)
        self._exceptions(and_(*hypotheses, not_(covered)), and_(*concluded))
        self._parts.cite(implies(and_(*hypotheses), and_(*about_forms)))
        return self._parts.lemma()

    def _values(self) -> tuple[dict[Term, Term], Term]:
        """A formula for each call, and the condition under which all are proved."""
        formulas, conditions = {}, []
        for use in _uses(self._goal):
            pattern = self._pattern(use)
            if pattern not in self._context.values:
                guess = self._guessed(pattern)
                lemma = self._parts.proved(guess.claim, GoalHints(), "statement")
                self._context.values[pattern] = guess.formula, guess.where, lemma
            formula, where, lemma = self._context.values[pattern]
            at = {x: arg for x, arg in zip(pattern.args, use.args, strict=True) if x.free}
            self._parts.use(lemma, at)
            formulas[use] = substitute(formula, at)
            conditions.append(substitute(where, at))
        return formulas, and_(*conditions)

    def _pattern(self, use: Term) -> Term:
        """The call, with a parameter for each argument that varies."""
        head = self._context.definitions.of(use).head
        return rebuild(use, [x if a.free else a for x, a in zip(head.args, use.args, strict=True)])

    def _guessed(self, pattern: Term) -> Conjecture:
        seen = Observations(self._context, pattern, dict.fromkeys(sorted(pattern.free), 0))
        with give_up_after(self._context.tuning.guessing_work):
            if found := conjecture(seen):
                return found
        raise Stuck("")

    def _transfer(self, claim: Term, formulas: dict[Term, Term]) -> None:
        """That the claim respects equality."""
        old = {use: variable(f"G{i}", GAME) for i, use in enumerate(formulas, 1)}
        new = {use: variable(f"H{i}", GAME) for i, use in enumerate(formulas, 1)}
        equations = [equal(old[use], new[use]) for use in formulas]
        general = implies(and_(*equations, replaced(claim, new)), replaced(claim, old))
        values = {old[use]: use for use in formulas} | {new[u]: f for u, f in formulas.items()}
        self._parts.generalised(general, values)

    def _exceptions(self, hypothesis: Term, conclusion: Term) -> None:
        """Many early values follow no pattern that a table could use, so they are calculated."""
        context, claim = self._context, implies(hypothesis, conclusion)
        last = 2 * max(abs(int(term.value)) for term in subterms(hypothesis))
        span = make("range", ZERO, literal(last))
        for n in claim.free if len(claim.free) == 1 and last > context.tuning.cases else ():
            if n.sort is INT and context.smt.is_valid(implies(hypothesis, member(n, span))):
                each = make("forall", n, span, claim)
                if not context.theory.evaluator.holds(each):
                    raise Stuck("")
                self._parts.instances += Rule("evaluate", (each,)), Rule("instance", (each, n))
                return
        self._parts.cite(claim)


def _by_value(claim: Term) -> tuple[list[Term], list[Term]]:
    """The conjuncts that cannot tell equal games apart, and the others."""
    parts = claim.args if claim.op == "and" else (claim,)
    formal = [
        part
        for part in parts
        if any(
            BUILTINS[t.op].sees_form and any(a.sort is GAME for a in t.args) for t in subterms(part)
        )
    ]
    return [part for part in parts if part not in formal], formal
