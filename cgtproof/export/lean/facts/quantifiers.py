"""Instances of quantifiers, and their expansion into cases."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cgtproof.export.lean.facts.congruence import guard_of
from cgtproof.export.lean.facts.context import LeanContext
from cgtproof.export.lean.facts.listings import Listings
from cgtproof.export.lean.facts.rules import unfold
from cgtproof.export.lean.text.module import Fact, apply
from cgtproof.export.lean.text.terms import is_call, opened
from cgtproof.kernel.build import FALSE, TRUE, and_, iff, implies, or_
from cgtproof.kernel.forms import OPTIONS_OF
from cgtproof.kernel.terms import GAME, Term, make


class Expansion(NamedTuple):
    """A quantifier holds just if its `cases` do. Lean must know which one `proof` is for."""

    cases: Term
    proof: Callable[[], str]


class Quantifiers:
    def __init__(self, context: LeanContext, listings: Listings) -> None:
        self._context, self._module, self._listings = context, context.module, listings

    def case(self, claim: Term, value: Term) -> Term:
        """What Lean's quantifier says of one value, the domain included."""
        bound, body = self._matrix(claim)
        return self._module.lifted.at(body, {bound: value})

    def predicate(self, claim: Term) -> str:
        bound, body = self._matrix(claim)
        return self._module.function([bound], self._module.print(body))

    def instance(self, claim: Term, value: Term) -> Fact:
        case, value = self.case(claim, value), self._module.lifted(value, claim.args[0].sort)
        return Fact(
            implies(claim, case) if claim.op == "forall" else implies(case, claim),
            lambda: self._module.apply(f"By.{claim.op}_at {self.predicate(claim)}", value),
        )

    def _matrix(self, claim: Term) -> tuple[Term, Term]:
        bound, body = opened(claim)
        guard = guard_of(bound, claim.args[1])
        join = implies if claim.op == "forall" else and_
        return bound, self._module.lifted.plain(join(guard, body) if guard else body)

    def expand(self, claim: Term) -> Fact:
        """The kernel's rule."""
        domain = claim.args[1]
        is_open = domain.op in OPTIONS_OF and self._context.meaning(domain).free
        cases, proof = self.one_step(claim) if is_open else self.by_members(claim)
        return self._module.lemma(iff(claim, cases), proof)

    def by_members(self, claim: Term) -> Expansion:
        module, (bound, body) = self._module, opened(claim)
        items, listed = self._listings.of(claim.args[1], bound.sort)
        join, lemma = (and_, "Lists.all") if claim.op == "forall" else (or_, "Lists.any")
        cases = module.lifted.plain(join(*[module.lifted.at(body, {bound: x}) for x in items]))
        return Expansion(
            cases, lambda: apply(lemma, module.function([bound], module.print(body)), listed)
        )

    def one_step(self, claim: Term) -> Expansion:
        """From a quantifier over a game's options towards the options as they are written."""
        (game,) = claim.args[1].args
        normal = self._context.normal(game)
        cases, proof = self._opened(claim, normal)
        if normal is game:
            return Expansion(cases, proof)
        same = self._context.coincide(game, normal)
        return Expansion(cases, lambda: _rewritten(claim, same, proof()))

    def _opened(self, claim: Term, game: Term) -> Expansion:
        bound, domain, body = claim.args

        def over(other: Term) -> Term:
            return self._module.lifted.plain(make(claim.op, bound, make(domain.op, other), body))

        if is_call(game):
            same = unfold(self._module, game)
            return Expansion(over(same.claim.args[1]), lambda: _rewritten(claim, same, "Iff.rfl"))
        if game.op == "if":
            condition, yes, no = game.args
            cases = make("if", condition, over(yes), over(no))
            return Expansion(cases, lambda: f"Over.{claim.op}_choice")
        options, listed = self._listings.written(game, domain.op)
        cases, proof = self._over(claim, options)
        return Expansion(cases, lambda: apply(f"Over.{claim.op}_lists", listed, proof))

    def _over(self, claim: Term, options: Sequence[Term]) -> tuple[Term, str]:
        """The claim's cases over these options, and why they are its cases."""
        lemma, is_all = f"Over.{claim.op}", claim.op == "forall"
        if not options:
            return TRUE if is_all else FALSE, f"{lemma}_nil"
        first, proof = self._over_one(claim, options[0])
        if len(options) == 1:
            return first, proof
        rest, others = self._over(claim, options[1:])
        step = (f"{lemma}_cons",) if options[0].sort is GAME else (f"{lemma}_append", proof)
        return (and_ if is_all else or_)(first, rest), apply(*step, others)

    def _over_one(self, claim: Term, option: Term) -> tuple[Term, str]:
        lemma, lifted = f"Over.{claim.op}", self._module.lifted
        if option.op == "when":
            inner, proof = self._over_one(claim, option.args[1])
            join = implies if claim.op == "forall" else and_
            return join(option.args[0], inner), apply(f"{lemma}_when", proof)
        if option.op == "each":
            index, written = opened(option, None, claim)
            inner, proof = self._over_one(claim, lifted.plain(written))
            cases = lifted.plain(make(claim.op, index, option.args[1], inner))
            return cases, f"({lemma}_each fun _ => {proof})"
        return lifted.at(claim.args[2], {claim.args[0]: option}), f"{lemma}_one"


def _rewritten(claim: Term, same: Fact, rest: str) -> str:
    lists = apply("Lists.of_eq", apply("congrArg", claim.args[1].op, same.proof()))
    return apply(f"Over.{claim.op}_lists", lists, rest)
