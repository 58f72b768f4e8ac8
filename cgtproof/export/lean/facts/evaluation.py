"""Proves what the kernel's evaluator computes, from the rules and from finite strategies."""

import math
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import count

from cgtproof.engine import Calculator
from cgtproof.export.lean.errors import Unexportable
from cgtproof.export.lean.facts import rules
from cgtproof.export.lean.facts.context import LeanContext
from cgtproof.export.lean.facts.listings import COUNTS, LISTS, Listings
from cgtproof.export.lean.facts.quantifiers import Quantifiers
from cgtproof.export.lean.facts.strategies import FiniteStrategy
from cgtproof.export.lean.operators import lean_operator
from cgtproof.export.lean.text import DECIDE
from cgtproof.export.lean.text.module import Fact, apply
from cgtproof.export.lean.text.terms import erased
from cgtproof.kernel.build import UP, and_, equal, iff, implies, le, num, same
from cgtproof.kernel.deduction import game_to_win
from cgtproof.kernel.forms import OPTIONS_OF
from cgtproof.kernel.terms import GAME, OF_NUMBERS, Term, literal, make, subterms, variable
from cgtproof.language.operators import STOPS
from cgtproof.prover.finite.strategies import FiniteStrategies, Win

_A, _B = variable("A", GAME), variable("B", GAME)


class Evaluations:
    def __init__(self, context: LeanContext, listings: Listings, quantifiers: Quantifiers) -> None:
        self._context, self._module = context, context.module
        self._listings, self._quantifiers = listings, quantifiers

    def fact(self, atom: Term) -> Fact:
        goal = self._context.evaluation_claim(atom)
        return self._module.lemma(goal, lambda: self._proof(atom, goal))

    def _proof(self, atom: Term, goal: Term) -> str:
        context, operator = self._context, lean_operator(atom.op)
        if atom.op in OF_NUMBERS:
            return self._aggregate(atom)
        has_domain = atom.op in ("forall", "exists", "in")
        ready = atom if has_domain else context.with_normal_parts(atom, settle=True)
        if ready is not atom:
            return context.prove(goal, [context.coincide(atom, ready)], lambda _: True, atom)
        if operator.computable:
            return DECIDE
        if atom.op == "===" and atom.args[0] is atom.args[1]:
            return "rfl"
        if atom.op == "<=":
            return self._by_play(goal)
        allowed, reasons = operator.rests_on, self._reasons(atom)
        return context.prove(goal, reasons, lambda x: allowed is None or x.op in allowed, atom)

    def _aggregate(self, atom: Term) -> str:
        relation = COUNTS if atom.op == "summation" else LISTS
        games, listed = self._listings.side(atom.args[0], relation)
        numbers = self._module.print.listed(game.args[0] for game in games)
        return apply(f"Value.{atom.op}", numbers, listed, DECIDE)

    def _reasons(self, atom: Term) -> Iterator[Fact]:
        """The facts that settle the value of an atom whose arguments are in normal form."""
        name = lean_operator(atom.op).rule
        context, module, rule = self._context, self._module, partial(rules.theorem, self._module)
        match atom.op, atom.args:
            case "forall" | "exists", _:
                yield self._quantifiers.expand(atom)
            case "call", _:
                yield rules.unfold(module, atom)
            case "in", (game, domain):
                some = module.lifted(make("exists", _A, domain, same(game, _A)))
                yield Fact(iff(atom, some), module.apply("Term.mem_iff", game, domain))
            case "quotient", _:
                yield rules.quotient(context, atom)
            case "simplest", (low, high):
                yield rule("simplest", low, high, context.normal(atom))
                empty = implies(le(high, low), same(atom, literal(0)))
                yield Fact(module.lifted(empty), module.apply("Rule.simplest_empty", low, high))
            case "===", (g, h):
                yield rule("identity", g, h)
            case "has_canonical_form", (g, h):
                meaning = iff(atom, and_(*[_one_for_one(g, h, player) for player in OPTIONS_OF]))
                yield Fact(module.lifted(meaning), module.apply("Rule.one_for_one", g, h))
            case op, (game,) if op in STOPS:
                stop = context.meaning(atom, settle=True)
                yield from (rule(name, game, stop, ups) for ups in self._ups_around(atom, stop))
            case "is_number", (game,):
                yield rule(name, game, context.normal(make("LS", game), settle=True))
            case "all_small", (game,):
                yield rules.all_small(module, game)
            case "birthday", (game,):
                yield rule(name, game, game)
            case "formal_birthday", (game,):
                for fact in (rule("born_after", game), rule("born_next", game)):
                    claims = [t for t in subterms(fact.claim) if t.op in ("forall", "exists")]
                    yield from [fact, *map(self._quantifiers.expand, claims)]
            case _ if name:
                yield rule(name, *atom.args)
            case _:
                raise Unexportable(f"the export cannot work out a value of `{atom.op}`")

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
        strategy = FiniteStrategy(self._context, self._listings, step, 0, [(rows[win], game)])
        return strategy.played(rows[win], goal).proof()


def _one_for_one(game: Term, written: Term, player: str) -> Term:
    own, wanted = make(player, written), make(player, make("canonical", game))
    return and_(
        make("forall", _A, own, make("exists", _B, wanted, equal(_A, _B))),
        make("forall", _B, wanted, make("exists", _A, own, equal(_A, _B))),
        make("forall", _A, own, make("forall", _B, own, implies(equal(_A, _B), same(_A, _B)))),
    )
