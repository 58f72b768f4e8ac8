"""Instances that say what the relevant terms mean: quantifiers, definitions and numbers."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, permutations

from cgtproof.engine import spend
from cgtproof.kernel.build import ONE, ZERO, minus, num, plus, product, same
from cgtproof.kernel.certificate import Rule
from cgtproof.kernel.dyadic import is_dyadic
from cgtproof.kernel.forms import OPTIONS_OF
from cgtproof.kernel.polynomials import add, polynomial
from cgtproof.kernel.rules import claim_of
from cgtproof.kernel.smt import is_arithmetic
from cgtproof.kernel.terms import (
    CLAIM,
    GAME,
    INT,
    NUMBER,
    Term,
    fits,
    fresh,
    literal,
    make,
    subterms,
    variable,
)
from cgtproof.language.operators import BUILTINS, QUANTITIES, STOPS, WINS
from cgtproof.prover.conjecture.fit import HALF, game_formulas, solved_for
from cgtproof.prover.context import Context
from cgtproof.prover.deduction import congruence
from cgtproof.prover.instantiation.ground import atoms_of, parts_of
from cgtproof.prover.instantiation.relevancy import CONFLICT, Candidate, RelevantTerms
from cgtproof.prover.instantiation.skolem import SkolemVariables

_EXTREMES = ("minimum", "maximum")
_QUANTIFIERS = "forall", "exists"


def has_known_options(game: Term) -> bool:
    return game.op not in ("variable", "canonical")


class Unfolder:
    def __init__(
        self, context: Context, witnesses: SkolemVariables, operators: set[str], unfolding: float
    ) -> None:
        """`operators` are the goal's, and `unfolding` is the weight of a definition."""
        self._context, self._witnesses = context, witnesses
        self._operators, self._unfolding = operators, unfolding
        self._claims: dict[Rule, Term] = {}

    def rule(self, name: str, args: tuple[Term, ...], weight: float, *causes: Term) -> Candidate:
        rule = Rule(name, args)
        spend(3)
        if rule not in self._claims:
            spend(60)
            self._claims[rule] = self._context.simplify(claim_of(self._context.theory, rule))
        return Candidate(rule, self._claims[rule], causes, weight)

    def candidates(self, relevant: RelevantTerms) -> Iterator[Candidate]:
        members: dict[Term, list[Term]] = {}
        for atom, holds in relevant.literals.items():
            if atom.op == "in" and holds:
                members.setdefault(atom.args[1], []).append(atom)
        for atom, holds in relevant.literals.items():
            if atom.op in _QUANTIFIERS:
                yield from self._quantifier(atom, holds, relevant, members)
            elif not is_arithmetic(atom):
                yield from self._atom(atom, holds, relevant)
        yield from self._quantities(relevant)
        yield from self._numbers(relevant)
        yield from self._congruences(relevant)

    def _quantifier(
        self, claim: Term, holds: bool, relevant: RelevantTerms, members: dict[Term, list[Term]]
    ) -> Iterator[Candidate]:
        bound, domain, _ = claim.args
        listed = domain.op in OPTIONS_OF and has_known_options(domain.args[0])
        if listed or domain.op == "list" or (domain.op == "day" and not domain.free):
            weight = 0.5 * (domain.args[0].op == "call") if listed else 1
            yield self.rule("expand", (claim,), weight, claim)
        elif (claim.op == "forall") != holds:
            witness = self._witnesses.of(claim)
            yield Candidate(witness, self._witnesses.claim(witness), (claim,), 0)
        elif domain.op in OPTIONS_OF:
            for member in members.get(domain, ()):
                yield self.rule("instance", (claim, member.args[0]), 0, claim, member)
        else:
            for value, cause, weight in self._values(bound, claim, relevant):
                case = self.rule("instance", (claim, value), weight, claim, cause)
                known_atoms = sum(
                    a in relevant.literals and not is_arithmetic(a) for a in atoms_of(case.claim)
                )
                yield case._replace(weight=weight + (0.25 if known_atoms > 1 else 1))

    def _values(
        self, bound: Term, claim: Term, relevant: RelevantTerms
    ) -> Iterator[tuple[Term, Term, float]]:
        """Values to try for a variable that ranges over a whole type, each with its cause."""
        if bound.sort is GAME:
            games = [t for t in relevant.terms if t.sort is GAME]
            own = [x for x in sorted(claim.free) if x.sort is GAME]
            yield from ((game, game, 0) for game in games)
            most = None if claim.op == "exists" else 1 + len(own) ** 2
            yield from ((game, claim, 0.25) for game in game_formulas(own)[:most])
            return
        for term in relevant.of("num", "variable", *STOPS, "formal_birthday"):
            x = term.args[0] if term.op == "num" else term
            if fits(x, bound.sort):
                yield x, term, 0
                shifted = [plus(x, ONE), minus(x, ONE)] if bound.sort is INT else []
                others = [make("neg", x), *shifted]
                yield from ((self._context.simplify(y), term, 0.5) for y in others)
        yield from ((x, claim, 0.5) for x in (ZERO, ONE))
        yield from _matching_calls(bound, claim, relevant)
        for x in map(self._context.simplify, _near_bounds(bound, claim)):
            if fits(x, bound.sort) and bound not in x.free:
                yield x, claim, 0

    def _atom(self, atom: Term, holds: bool, relevant: RelevantTerms) -> Iterator[Candidate]:
        if atom.op == "<=":
            yield self.rule("order", atom.args, self._unfolding, atom)
        elif atom.op in WINS:
            whole = self.rule("winner", atom.args, self._unfolding, atom)
            yield whole._replace(claim=next(c for c in whole.claim.args if c.args[0] is atom))
        elif rule := BUILTINS[atom.op].rule:
            yield self.rule(rule, atom.args, self._unfolding - 0.25, atom)
        elif atom.op == "call":
            yield self.rule("unfold", (atom,), 1, atom)
        elif atom.op == "has_canonical_form" and self._unfolding > 1:
            yield self.rule("canonical_form", atom.args, 0.5, atom)
        elif atom.op == "===" and holds:
            yield from self._rewritten(atom, relevant)
        elif atom.op == "===":
            yield self.rule("identity", atom.args, self._unfolding, atom)
        elif atom.op == "in" and holds:
            game, domain = atom.args
            if domain.op == "day" or has_known_options(domain.args[0]):
                x = fresh(variable("X", GAME), atom.free)
                listed = make("exists", x, domain, same(x, game))
                yield self.rule("instance", (listed, game), 0, atom)
        elif (
            atom.op == "in"
            and atom.args[1].op in OPTIONS_OF
            and has_known_options(*atom.args[1].args)
        ):
            # That every option is one is trivial, and expands to the options as they are written.
            x = fresh(variable("X", GAME), atom.free)
            every = make("forall", x, atom.args[1], make("in", x, atom.args[1]))
            witness = self._witnesses.of(self._context.simplify(every))
            yield Candidate(witness, self._witnesses.claim(witness), (atom,), 0.5)
            yield self.rule("expand", (every,), 0.5, atom)

    def _rewritten(self, identity: Term, relevant: RelevantTerms) -> Iterator[Candidate]:
        """Put one of two identical forms for the other, by preference the smaller."""
        for old, new in permutations(identity.args):
            if old in parts_of(new) or not old.free:
                continue
            weight = 0.25 if old.op == "variable" or new < old else 0.5
            for atom in [a for a in relevant.literals if a is not identity and old in parts_of(a)]:
                rule = congruence.replacing(atom, old, new)
                yield self.rule(rule.name, rule.args, weight, identity, atom)

    def _quantities(self, relevant: RelevantTerms) -> Iterator[Candidate]:
        birthdays = relevant.of("birthday")
        for term in relevant.of(
            *STOPS, "formal_birthday", "call", "times", "canonical", *_EXTREMES
        ):
            if term.op == "formal_birthday":
                weight = 0.25 * (term.args[0].op != "variable")
                yield self.rule("born_after", term.args, weight, term)
                if self._operators & {"birthday", "formal_birthday"}:
                    yield self.rule("born_next", term.args, 1, term)
                for day in birthdays:
                    yield self.rule("born_first", (*day.args, *term.args), 0.5, term, day)
            elif term.op in STOPS:
                yield self.rule("stops", term.args, self._unfolding - 0.25, term)
            elif term.op == "times" and term.free:
                yield self.rule("copies", term.args, self._unfolding - 0.5, term)
            elif term.op in _EXTREMES:
                yield self.rule("extreme", (term,), 0.5, term)
            elif term.op == "canonical":
                yield self.rule("born_first", term.args * 2, 0.5, term)
            elif term.op == "call" and term.sort not in (GAME, CLAIM):
                yield self.rule("unfold", (term,), 1, term)
        for a, b in combinations(relevant.of("canonical"), 2) if "===" in self._operators else ():
            yield self.rule("canonical_unique", (*a.args, *b.args), 0.5, a, b)
        for day in birthdays:
            yield self.rule("born_first", day.args * 2, 0.5, day)
            if day.args[0].op == "num":
                yield self.rule("number_is_canonical", day.args[0].args, 0, day)

    def _numbers(self, relevant: RelevantTerms) -> Iterator[Candidate]:
        steps = relevant.of("step")
        for step in steps:
            yield self.rule("step_range", step.args, 0, step)
            if "div" in self._operators:
                yield self.rule("step_grid", (*step.args, ZERO), 0.5, step)
        for a, b in permutations(steps[:6], 2):
            yield self.rule("step_gap", (*a.args, *b.args), 0.75, a, b)
            total = self._context.simplify(make("step", plus(*a.args, *b.args)))
            if total in relevant.terms:
                yield self.rule("step_sum", (*a.args, *b.args), 0.5, a, b, total)
        powers = relevant.of("pow2")
        for a, b in combinations(powers[:6], 2):
            yield self.rule("powers", (*a.args, *b.args), 0.5, a, b)
        for power in powers:
            here = relevant.model.number(power.args[0])
            for exponent in dict.fromkeys([0, here] if here and abs(int(here)) < 64 else [0]):
                yield self.rule(
                    "powers", (*power.args, literal(exponent)), 0.25 * bool(exponent), power
                )
        for term in [t for t in relevant.of("mul") if t.args[0].op != "literal"]:
            yield self.rule("signs", term.args, 0.25, term)
        for simplest in relevant.of("simplest"):
            for game in [num(simplest), *relevant.of("num")]:
                causes = [simplest, *[game] * (game in relevant.terms)]
                yield self.rule("simplest", (*simplest.args, *game.args), 0.5, *causes)

    def _congruences(self, relevant: RelevantTerms) -> Iterator[Candidate]:
        """Terms that differ only in numbers which the model makes equal must agree."""
        model = relevant.model

        def outline(term: Term, top: bool = False) -> object:
            if not top and fits(term, NUMBER) and (value := model.number(term)) is not None:
                return value
            return (term.op, term.name, *map(outline, term.args)) if term.args else term

        first: dict[object, Term] = {}
        atoms = [a for a in relevant.literals if not is_arithmetic(a) and a.op not in _QUANTIFIERS]
        calls = [call for call in relevant.of("call") if fits(call, NUMBER)]
        for term in atoms + relevant.of(*QUANTITIES, "step", "simplest") + calls:
            other = first.setdefault(outline(term, top=True), term)
            read = model.truth if term.sort is CLAIM else model.number
            if read(term) != read(other) and (rule := congruence.between(term, other)):
                yield self.rule(rule.name, rule.args, CONFLICT, term, other)


def _matching_calls(
    x: Term, claim: Term, relevant: RelevantTerms
) -> Iterator[tuple[Term, Term, float]]:
    """The values that turn a call in a quantifier's body into one that is relevant."""
    for pattern in [t for t in subterms(claim.args[2]) if t.op == "call" and x in t.free]:
        for use in [t for t in relevant.of("call") if t.name == pattern.name]:
            pairs = [(p, a) for p, a in zip(pattern.args, use.args, strict=True) if p is not a]
            if len(pairs) == 1 and pairs[0][0].sort is INT:
                gap = make("<=", add(*pairs[0], -1), ZERO)
                if (
                    polynomial(gap.args[0]).get(x) in (1, -1)
                    and x not in (y := solved_for(x, gap)).free
                ):
                    yield y, use, 0


def _near_bounds(x: Term, claim: Term) -> list[Term]:
    """Values at, beside and halfway between the bounds that a quantifier's body puts on x."""
    if claim.op == "forall":
        return []  # a hypothesis is wanted where it matches, not at its edge
    bounds = []
    for atom in filter(is_arithmetic, atoms_of(claim.args[2])):
        c = polynomial(atom.args[0]).get(x)
        if c and is_dyadic(1 / Fraction(c)):
            bounds.append(solved_for(x, atom))
    beside = [shift(b, ONE) for b in bounds for shift in (plus, minus)]
    return bounds + beside + [product(HALF, plus(a, b)) for a, b in combinations(bounds, 2)]
