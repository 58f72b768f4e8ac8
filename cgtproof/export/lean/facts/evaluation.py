"""Proves what the kernel's evaluator computes, from the rules and from finite strategies."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING

from cgtproof.engine import Calculator
from cgtproof.export.lean.errors import Unexportable
from cgtproof.export.lean.facts.strategies import FiniteStrategy
from cgtproof.export.lean.text import DECIDE
from cgtproof.export.lean.text.module import Fact, apply
from cgtproof.export.lean.text.terms import erased
from cgtproof.kernel.build import TRUE, UP, and_, equal, iff, implies, le, not_, num, or_, same
from cgtproof.kernel.deduction import game_to_win
from cgtproof.kernel.forms import OPTIONS_OF
from cgtproof.kernel.terms import CLAIM, GAME, Term, literal, make, subterms, variable
from cgtproof.prover.finite.strategies import FiniteStrategies, Win

if TYPE_CHECKING:
    from cgtproof.export.lean.facts.reasoning import Reasoner

_A, _B = variable("A", GAME), variable("B", GAME)
# What each operator's value may be worked out from, so that no two rest on each other.
_RESTS_ON = {
    "LS": ("<=",),
    "RS": ("<=",),
    "is_number": ("<=", "LS"),
    "infinitesimal": ("LS", "RS"),
    "formal_birthday": ("formal_birthday",),
    "birthday": ("formal_birthday",),
    **{f"{p}_wins_{turn}": ("<=",) for p in OPTIONS_OF for turn in ("first", "second")},
}


class Evaluation:
    def __init__(self, reasoner: Reasoner) -> None:
        self._reasoner, self._module = reasoner, reasoner.module

    def value(self, term: Term) -> Fact:
        """The rule `evaluate`."""
        return self._reasoner.lemma(self._result(term), lambda _: True)

    def fact(self, atom: Term) -> Fact:
        goal = self._result(atom)
        return self._module.lemma(goal, lambda: self._proof(atom, goal))

    def canonical(self, term: Term) -> Fact:
        """That `canonical(G)` is the form that the kernel computes."""
        (game,), result = term.args, self._reasoner.normal(term)
        goal = same(term, result)
        if result.op == "num":
            given, lemma = (
                equal(game, result),
                self._module.apply("Rule.canonical_num", game, *result.args),
            )
        else:
            given = and_(equal(game, result), *[_is_reduced(result, p) for p in OPTIONS_OF])
            lemma = self._module.apply("Rule.canonical_is", game, result)
        return self._module.lemma(
            goal, lambda: apply(lemma, self.value(self._module.lifted(given)).proof())
        )

    def _result(self, term: Term) -> Term:
        value = self._reasoner.normal(term, settle=True)
        if term.sort is CLAIM:
            return term if value is TRUE else not_(term)
        return same(term, value)

    def _proof(self, atom: Term, goal: Term) -> str:
        reasoner = self._reasoner
        ready = (
            atom
            if atom.op in ("forall", "exists", "in")
            else reasoner.with_normal_parts(atom, True)
        )
        if ready is not atom:
            return reasoner.prove(goal, [reasoner.coincide(atom, ready)], lambda _: True, atom)
        if atom.op in ("step", "pow2"):
            return DECIDE
        if atom.op == "===" and atom.args[0] is atom.args[1]:
            return "rfl"
        if atom.op == "<=":
            return self._by_play(goal)
        allowed = _RESTS_ON.get(atom.op)
        return reasoner.prove(
            goal, self._reasons(atom), lambda x: not allowed or x.op in allowed, atom
        )

    def _reasons(self, atom: Term) -> Iterator[Fact]:
        reasoner, module, rule = self._reasoner, self._module, self._reasoner.rules.theorem
        match atom.op, atom.args:
            case "forall" | "exists", _:
                yield reasoner.quantifiers.expand(atom)
            case "call", _:
                yield reasoner.rules.unfold(atom)
            case "in", (game, domain):
                some = module.lifted(make("exists", _A, domain, same(game, _A)))
                yield Fact(iff(atom, some), module.apply("Term.mem_iff", game, domain))
            case "simplest", (low, high):
                yield rule("simplest", low, high, reasoner.normal(atom))
                empty = implies(le(high, low), same(atom, literal(0)))
                yield Fact(module.lifted(empty), module.apply("Rule.simplest_empty", low, high))
            case "===", (g, h):
                yield rule("identity", g, h)
            case "has_canonical_form", (g, h):
                meaning = and_(*[_one_for_one(g, h, player) for player in OPTIONS_OF])
                yield Fact(
                    module.lifted(iff(atom, meaning)), module.apply("Rule.one_for_one", g, h)
                )
            case _, (game,):
                yield from self._about(atom, game)

    def _about(self, atom: Term, game: Term) -> Iterator[Fact]:
        reasoner, rule = self._reasoner, self._reasoner.rules.theorem
        match atom.op:
            case "LS" | "RS":
                stop = reasoner.meaning(atom, settle=True)
                for ups in self._ups_around(atom, stop):
                    yield rule("left_stop" if atom.op == "LS" else "right_stop", game, stop, ups)
            case "is_number":
                yield rule("number", game, reasoner.normal(make("LS", game), settle=True))
            case "infinitesimal":
                yield rule("infinitesimal", game)
            case "all_small":
                yield reasoner.rules.all_small(game)
            case "birthday":
                yield rule("born_first", game, game)
            case "formal_birthday":
                for fact in (rule("born_after", game), rule("born_next", game)):
                    claims = [t for t in subterms(fact.claim) if t.op in ("forall", "exists")]
                    yield from [fact, *map(reasoner.quantifiers.expand, claims)]
            case _:
                yield rule("outcome", game)

    def _ups_around(self, atom: Term, stop: Term) -> tuple[Term, Term]:
        """So many ups and downs outweigh what lies between a game and its stop."""

        def settles(ups: int) -> bool:
            pair = erased(atom.args[0]), make("sum", num(stop), make("times", literal(ups), UP))
            is_left = atom.op == "LS"
            holds = self._module.theory.evaluator.holds(le(*pair) if is_left else le(*pair[::-1]))
            return holds == ((ups > 0) == is_left)

        above, below = (next(filter(settles, count(sign, sign))) for sign in (1, -1))
        return literal(above), literal(below)

    @cached_property
    def _strategies(self) -> FiniteStrategies:
        return FiniteStrategies(Calculator(self._module.theory))

    def _by_play(self, goal: Term) -> str:
        """The certificate has no strategy for a comparison that is computed, so one is found."""
        game, first = game_to_win(goal)
        win = self._strategies.find(Win(erased(game), first, arithmetic=True), math.inf)
        if win is None:
            raise Unexportable("it computes a comparison whose strategy is too large")
        (step,), rows = self._strategies.steps([win])
        strategy = FiniteStrategy(self._reasoner, step, 0, [(rows[win], game)])
        return strategy.played(rows[win], goal).proof()


def _is_reduced(game: Term, player: str) -> Term:
    options, answers = make(player, game), make(OPTIONS_OF[player == "left"], _A)
    apart = make("forall", _B, options, or_(same(_A, _B), not_(le(_A, _B))))
    stays = make("forall", _B, answers, not_(le(_B, game) if player == "left" else le(game, _B)))
    return make("forall", _A, options, and_(same(make("canonical", _A), _A), apart, stays))


def _one_for_one(game: Term, written: Term, player: str) -> Term:
    own, wanted = make(player, written), make(player, make("canonical", game))
    return and_(
        make("forall", _A, own, make("exists", _B, wanted, equal(_A, _B))),
        make("forall", _B, wanted, make("exists", _A, own, equal(_A, _B))),
        make("forall", _A, own, make("forall", _B, own, implies(equal(_A, _B), same(_A, _B)))),
    )
