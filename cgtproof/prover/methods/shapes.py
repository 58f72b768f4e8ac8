"""A claim about boards of every length, restated over the shapes that play reaches."""

from typing import cast

from cgtproof.engine import OutOfTime, spend
from cgtproof.kernel.certificate import Deduction, Rule, Use
from cgtproof.kernel.checker import fails_at
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.rules import claim_of
from cgtproof.kernel.shapes import in_words
from cgtproof.kernel.terms import BINDERS, TYPES, Term, subterms
from cgtproof.kernel.theory import Theory
from cgtproof.kernel.words import factors_of
from cgtproof.language.traversal import replaced, transform
from cgtproof.prover.context import Context, Finding, as_literal
from cgtproof.prover.errors import Stuck, Undecided
from cgtproof.prover.lemmas import Lemma
from cgtproof.prover.method import Goal, Method, Steps, closed, reopened
from cgtproof.prover.sampling import opened
from cgtproof.prover.words.closure import simplest_closure


class ByShapes(Method):
    def applies(self, goal: Goal) -> bool:
        """A finite range of sizes is proved size by size."""
        hints = goal.hints
        if hints.by_play or hints.by_definition or hints.proof:
            return False
        if not any(term.op == "ruleset" for term in _mentioned(goal)):
            return False
        terms = list(subterms(_unfolded(goal.theory, goal.claim)))
        unbounded = any(term.op in BINDERS and term.args[1].op in TYPES for term in terms)
        return unbounded and any(map(_has_any_size, terms))

    def start(self, context: Context, goal: Goal) -> Steps:
        theory = context.theory
        unfolded = _unfolded(theory, goal.claim)
        turned = {
            t: in_words(theory.definitions, theory.simplify(t))
            for t in subterms(unfolded)
            if _has_any_size(t)
        }
        spelt = replaced(unfolded, turned)
        words = [term for term in subterms(spelt) if term.op == "word" and term.free]
        if spelt is unfolded and not words:
            raise Stuck(_BY_SIZE)
        shapes: list[Definition] = []
        calls: dict[Term, Term] = {}
        for rules in dict.fromkeys(word.args[0] for word in words):
            own = {word: factors_of(word) for word in words if word.args[0] is rules}
            try:
                closure = simplest_closure(rules, list(own.values()), context.tuning)
            except Rejected as error:
                raise Stuck(f"the moves of a word cannot be listed: {error}") from None
            shapes += closure.definitions()
            calls |= {word: closure.stated(factors) for word, factors in own.items()}
        wider = Context([*context.definitions, *shapes], context.tuning, context.search)
        try:
            found = wider.decide(replaced(spelt, calls), goal.hints, "statement")
        except Undecided as failure:
            try:
                spend(0)
            except OutOfTime:
                raise failure from None
            raise Stuck(str(failure).rpartition("; ")[2]) from None
        if point := found.counterexample:  # which reads better on the boards themselves
            values = [as_literal(value) for value in point.values()]
            yield Finding(context.decide(fails_at(goal.claim, values)).lemma, point)
        else:
            lemma = _restated(wider, goal.claim, cast(Lemma, found.lemma), point is None)
            yield found._replace(lemma=lemma, definitions=(*shapes, *found.definitions))


_BY_SIZE = (
    "boards of several rows are proved size by size, so give a range such as `forall n in 1..8`"
)


def _restated(context: Context, claim: Term, lemma: Lemma, holds: bool) -> Lemma:
    """From a lemma about shapes, one about the boards."""
    claim = claim if holds else fails_at(claim, ())
    statement, lemma = opened(claim, finite_too=False), reopened(lemma)
    rules = tuple(Rule("words", (each,)) for each in (lemma.goal, statement.claim))
    if len({context.simplify(claim_of(context.theory, rule).args[1]) for rule in rules}) > 1:
        raise Stuck(_BY_SIZE)
    return closed(claim, statement, Lemma(Deduction(statement.claim, (Use(0), *rules)), [lemma]))


def _mentioned(goal: Goal) -> list[Term]:
    return list(subterms(goal.claim, *[definition.body for definition in goal.theory.definitions]))


def _has_any_size(term: Term) -> bool:
    return term.op in ("word", "rectangle") and bool(term.free)


def _unfolded(theory: Theory, term: Term) -> Term:
    """With definitions written out, unless they are recursive."""
    definitions = theory.definitions

    def unfold(part: Term) -> Term:
        is_plain = part.op == "call" and not definitions.is_recursive(part)
        return _unfolded(theory, definitions.unfold(part)) if is_plain else part

    return transform(term, after=unfold)
