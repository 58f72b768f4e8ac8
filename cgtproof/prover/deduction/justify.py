"""Why a goal is true at a point: the rules, witnesses and strategies that show it there."""

from collections.abc import Sequence
from typing import Any

from cgtproof.engine import Point, at, spend
from cgtproof.kernel.build import equal, not_, num, same
from cgtproof.kernel.certificate import Rule, Witness
from cgtproof.kernel.polynomials import polynomial
from cgtproof.kernel.smt import is_arithmetic
from cgtproof.kernel.terms import (
    CLAIM,
    GAME,
    INT,
    TYPES,
    Term,
    fresh,
    literal,
    make,
    substitute,
    subterms,
)
from cgtproof.language import show
from cgtproof.language.operators import AGGREGATES, QUANTITIES, STOPS, WINS
from cgtproof.language.print.arithmetic import readable
from cgtproof.prover.conjecture.fit import solved_for
from cgtproof.prover.context import call_in, subject_key
from cgtproof.prover.deduction import congruence
from cgtproof.prover.deduction.board_values import is_board
from cgtproof.prover.deduction.induction import IntegerInduction
from cgtproof.prover.deduction.state import Cited, ProofState, is_plain, plain_disjuncts
from cgtproof.prover.deduction.stops import against_a_number, bound_stop, by_right_stop
from cgtproof.prover.deduction.witnesses import WitnessFitter
from cgtproof.prover.errors import Falsified, Stuck
from cgtproof.prover.smt import Model

_OPAQUE = (*QUANTITIES, *AGGREGATES, "call")  # numbers that the solver sees only as unknowns
_FAMILIES = ("call", "times", "nim", "each", "word", "rectangle")  # whose depth may vary


class Justifier:
    def __init__(self, state: ProofState) -> None:
        self._state, self._context, self._sampler = state, state.context, state.sampler
        self.induction = IntegerInduction(state.context, state.statement)
        self._fitter = WitnessFitter(state.context, state.sampler, state.plan.cases)
        self._witnesses: dict[Term, Term] = {}
        self._single_points: set[frozenset[tuple[Term, Any]]] = set()
        self._depth = 0
        self._opened: set[tuple[Term, frozenset[tuple[Term, Any]]]] = set()

    def explain(self, point: Point, model: Model | None = None) -> None:
        """Explain a model's point; or a sample, so that tables start from many points."""
        self._state.model = model
        self._opened.clear()
        if model is None:
            self._fitter.samples.append(point)
        self._because(self._state.goal, True, point)

    def _truth(self, claim: Term, point: Point) -> bool:
        return bool(self._sampler.value(claim, point))

    def _follow(self, claim: Term, point: Point) -> None:
        """Explain whichever way the claim goes here."""
        claim = self._context.simplify(claim)
        self._because(claim, self._truth(claim, point), point)

    def _meaning(self, name: str, *args: Term) -> Term:
        """Add a rule that says what a term comes to, and give that."""
        return self._context.simplify(self._state.add(Rule(name, args)).args[1])

    def _because(self, claim: Term, holds: bool, point: Point) -> None:
        """Add what shows that the simplified claim holds at the point, or else that it fails."""
        spend(3)
        match claim.op, claim.args:
            case "not", (inner,):
                self._because(inner, not holds, point)
            case "and" | "or", parts:
                every = (claim.op == "and") == holds
                for part in parts if every else [self._decisive(parts, holds, point)]:
                    self._because(part, holds, point)
            case "<->", (a, b):
                self._because(a, first := self._truth(a, point), point)
                self._because(b, first == holds, point)
            case "if", (condition, yes, no):
                self._follow(condition, point)
                self._because(yes if self._truth(condition, point) else no, holds, point)
            case "forall" | "exists", _:
                self._quantifier(claim, holds, point)
            case _ if self._truth(claim, point) != holds:
                raise Falsified(point)
            case _ if self._rewritten(claim, point):
                pass
            case _ if is_arithmetic(claim):
                self._arithmetic(claim, holds, point)
            case _:
                self._about_games(claim, holds, point)

    def _decisive(self, parts: Sequence[Term], holds: bool, point: Point) -> Term:
        """One part that settles a connective. Arithmetic is cheapest to prove."""
        for part in sorted(parts, key=lambda part: not is_plain(part)):
            if self._truth(part, point) == holds:
                return part
        raise Falsified(point)

    def _rewritten(self, claim: Term, point: Point) -> bool:
        """Put a formula for something that tables cannot see into, and explain the result."""
        known = self._context.closed_forms
        for part in [t for t in subterms(claim) if t.free <= claim.free]:
            if subject_key(part) in known:
                use, (formula, lemma) = call_in(part), known[subject_key(part)]
                definition = self._context.definitions.of(use)
                values = tuple(zip(definition.head.args, use.args, strict=True))
                self._state.claims[Cited(lemma, values)] = definition.at(lemma.goal, use)
                formula = definition.at(formula, use)
            elif part.op in STOPS and part.free and not is_arithmetic(claim):
                formula = self._fitter.formula(part, point)
                self._follow(same(part, formula), point)
            else:
                continue
            if part is claim:
                self._follow(formula, point)
                return True
            if part.sort is not CLAIM:
                rule = congruence.replacing(claim, part, formula)
                self._follow(self._state.add(rule).args[1].args[1], point)
                return True
        return False

    def _about_games(self, claim: Term, holds: bool, point: Point) -> None:
        game = claim.args[0] if claim.args else claim
        match claim.op:
            case "<=" if not any(t.op == "canonical" for t in subterms(claim)):
                self._comparison(claim, holds, point)
            case op if op in WINS:
                cases = self._state.add(Rule("outcome", (game,))).args
                self._follow(next(c.args[1] for c in cases if c.args[0] is claim), point)
            case "infinitesimal":
                self._follow(self._meaning("infinitesimal", game), point)
            case "is_number":
                stop = self._fitter.formula(make("LS", game), point)
                self._state.add(Rule("number", (game, stop)))
                self._follow(equal(game, num(stop)), point)
                if not holds:
                    self._follow(same(make("LS", game), stop), point)
            case "has_canonical_form":
                self._canonical_form(claim, holds, point)
            case "call" | "all_small" if claim.op == "call" or (game.op == "call" and game.free):
                self._recursion(claim, point)
            case "all_small" if game.free or not self._is_best_evaluated(game):
                self._follow(self._meaning("all_small", game), point)
            case "===" if claim.free and holds and (rule := congruence.between(*claim.args)):
                self._state.add(rule)
            case _:
                self._at_point_only(claim, point)

    def _is_best_evaluated(self, game: Term) -> bool:
        """Rules would take a step for each position of a board, but `by play` leaves no choice."""
        return game.op in ("form", "call") or (is_board(game) and not self._state.plan.by_play)

    def _comparison(self, claim: Term, holds: bool, point: Point) -> None:
        state, context = self._state, self._context
        is_family = claim.free and state.plan.tables
        sides = against_a_number(context.theory, claim) if is_family else None
        if sides and (state.plan.by_stops or self._is_too_large_for_a_table(sides[1])):
            stop = self._fitter.formula(make("RS", sides[1]), point)
            self._follow(by_right_stop(state, claim, *sides, stop, point), point)
        elif not state.compare(claim if holds else not_(claim), point, plainly=True):
            self._at_point_only(claim, point)

    def _is_too_large_for_a_table(self, game: Term) -> bool:
        return not game.free and self._context.calculator.needs_search(game)

    def _canonical_form(self, claim: Term, holds: bool, point: Point) -> None:
        necessary, sufficient = self._state.add(Rule("canonical_form", claim.args)).args
        reason = sufficient.args[0] if holds else necessary.args[1]
        if self._truth(reason, point) == holds:
            self._follow(reason, point)
        else:
            self._at_point_only(claim, point)

    def _at_point_only(self, term: Term, point: Point) -> None:
        """Settle a term at this one point."""
        if not term.free:
            self._state.add(Rule("evaluate", (term,)))
            return
        if self._state.model is None:
            return
        here = {x: point[x] for x in term.free}
        if not self._state.table.is_base_case(here):
            self._single_points.add(frozenset(here.items()))
        if len(self._single_points) > self._state.plan.cases:
            raise Stuck(f"no rule covers {show(readable(term))} for all values")
        self._state.add(congruence.at_point(term, point))
        closed = at(term, point)
        self._follow(
            closed if term.sort is CLAIM else same(closed, literal(self._context.value(closed))), {}
        )

    def _recursion(self, term: Term, point: Point) -> None:
        """Unfold a call, unless an induction hypothesis covers it here."""
        for hypothesis, claim in self.induction.hypotheses(term):
            self._state.claims[hypothesis] = claim
            if not any(
                self._truth(disjunct, point)
                for disjunct in plain_disjuncts(self._context.simplify(claim))
            ):
                return
        # A recursion on a game that is written out ends with the game, and so needs no limit.
        games = [arg for arg in term.args if arg.sort is GAME and term.op == "call"]
        step = not games or any(t.op in _FAMILIES for t in subterms(*games) if t.free)
        if step and self._depth >= self._context.tuning.max_unfolding:
            self._at_point_only(term, point)
        elif step or self._is_new(term, point):
            rule = ("unfold", term) if term.op == "call" else ("all_small", term.args[0])
            self._depth += step
            (self._follow if term.sort is CLAIM else self._numbers)(self._meaning(*rule), point)
            self._depth -= step

    def _is_new(self, term: Term, point: Point) -> bool:
        """Whether this is the first time that one explanation meets the term."""
        before = len(self._opened)
        self._opened.add((term, frozenset((x, point[x]) for x in term.free)))
        return len(self._opened) > before

    def _quantifier(self, claim: Term, holds: bool, point: Point) -> None:
        bound, domain, body = claim.args
        if not self._is_large(domain):
            self._because(self._meaning("expand", claim), holds, point)
        elif (claim.op == "forall") != holds:
            value = self._fitter.example(claim, holds, point)
            self._state.add(Rule("instance", (claim, value)))
            self._because(self._context.simplify(substitute(body, {bound: value})), holds, point)
        elif bound.sort is GAME:
            raise Stuck("")  # that is for a search for instances
        else:
            witness = self._witness(claim)
            case = self._context.simplify(substitute(body, {bound: witness}))
            for value in [point[witness]] if witness in point else self._samples(claim, point):
                if self._sampler.admits(bound, domain, value, point):
                    self._because(case, holds, {**point, witness: value})

    def _is_large(self, domain: Term) -> bool:
        if domain.op != "range":
            return domain.op in TYPES
        low, high = domain.args
        return bool(domain.free) or high.value - low.value >= self._state.plan.cases

    def _samples(self, claim: Term, point: Point) -> Sequence[Any]:
        if self._state.plan.style.periodic and claim.args[0].sort is INT:
            return self._context.tuning.far
        values = [value for value in self._sampler.likely(claim, point) if -20 < value < 20]
        return values[: 6 if len(self._fitter.samples) > 4 else 30]

    def _arithmetic(self, claim: Term, holds: bool, point: Point) -> None:
        """The solver does the arithmetic, but must be told about the stops and calls in it."""
        gap = claim.args[0]
        p = polynomial(gap)
        unknowns = [t for t in subterms(gap) if t.sort is not GAME and t.op in _OPAQUE]
        stop = unknowns[0] if len(unknowns) == 1 else gap
        if holds and stop.op in STOPS and stop.free and p.get(stop) in (1, -1):
            # The claim itself says which bound is wanted, and may ask for less than the value.
            bound = solved_for(stop, claim)
            self._bound(stop, bound, (1, -1) if claim.op == "===" else (int(p[stop]),), point)
        else:
            self._numbers(gap, point)

    def _numbers(self, number: Term, point: Point) -> None:
        match number.op, number.args:
            case "if", _ if is_plain(number):  # nothing to add, and its tree may be vast
                pass
            case "if", (condition, yes, no):
                self._follow(condition, point)
                self._numbers(yes if self._truth(condition, point) else no, point)
            case op, _ if op in STOPS:
                self._bound(number, self._fitter.formula(number, point), (1, -1), point)
            case "call", _:
                self._recursion(number, point)
            case "minimum" | "maximum", _ if number.free:
                if self._is_new(number, point):
                    self._apply(self._state.add(Rule("extreme", (number,))), number, point)
            case op, _ if op in QUANTITIES or op in AGGREGATES:
                self._at_point_only(number, point)
            case _, args:
                for arg in args:
                    self._numbers(arg, point)

    def _apply(self, fact: Term, number: Term, point: Point) -> None:
        """Spell out a known fact about a number, in every case that its guards leave open."""
        spend(200)
        fact = self._context.simplify(fact)
        if fact.op in ("and", "or", "not"):
            for part in fact.args:
                self._apply(part, number, point)
                is_guard = number not in subterms(part) and part.op not in ("forall", "exists")
                if is_guard and self._truth(part, point) == (fact.op == "or"):
                    return
        elif fact.op not in ("forall", "exists"):
            if is_arithmetic(fact) and number in subterms(fact):
                self._numbers(fact.args[0], point)
            else:
                self._follow(fact, point)
        elif not self._is_large(fact.args[1]):
            self._apply(self._meaning("expand", fact), number, point)
        elif fact.op == "exists":
            self._witness(fact)
        else:  # The ends of a range are the likeliest to matter.
            for end in fact.args[1].args:
                self._state.add(Rule("instance", (fact, end)))

    def _witness(self, claim: Term) -> Term:
        if claim not in self._witnesses:
            self._witnesses[claim] = fresh(claim.args[0], self._state.variables | claim.free)
        self._state.variables.add(self._witnesses[claim])
        self._state.add(Witness(claim, self._witnesses[claim]))
        return self._witnesses[claim]

    def _bound(self, stop: Term, bound: Term, signs: Sequence[int], point: Point) -> None:
        for sign in signs:
            if not bound_stop(self._state, stop, bound, sign, point):
                self._at_point_only(stop, point)
