"""The trusted evaluator: options, values and truth of closed terms, by plain recursion."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from cgtproof.kernel.boards import as_parts
from cgtproof.kernel.build import TRUE, not_, or_, truth
from cgtproof.kernel.canonical import CanonicalForms
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.dyadic import birthday
from cgtproof.kernel.errors import LimitReached, Rejected, require
from cgtproof.kernel.forms import LEFT, OPTIONS_OF, RIGHT, as_form
from cgtproof.kernel.terms import (
    CLAIM,
    GAME,
    NUMBER,
    OF_NUMBERS,
    OF_VALUE,
    Term,
    fits,
    literal,
    rebuild,
    substitute,
)

MAX_RANGE = 1_000_000


class Evaluator:
    def __init__(self, definitions: Definitions, simplify: Callable[[Term], Term]) -> None:
        self._definitions, self._simplify = definitions, simplify
        # A literal, TRUE or FALSE.
        self.value: Callable[[Term], Term] = cache(self._value)
        # These take simplified games.
        self.options: Callable[[Term, int], Sequence[Term]] = cache(self._options)
        self.identical: Callable[[Term, Term], bool] = cache(self._identical)
        self._all_small: Callable[[Term], bool] = cache(self._is_all_small)
        self._side: Callable[[Term], Sequence[Term]] = cache(self._without_duplicates)
        self._height: Callable[[Term], int] = cache(self._formal_birthday)
        self._forms = CanonicalForms(self.options)
        self.canonical = self._forms.of

    def holds(self, claim: Term) -> bool:
        return self.value(claim) is TRUE

    def elements(self, domain: Term) -> Sequence[Term]:
        """The members of a finite domain."""
        domain = self._simplify(domain)
        match domain.op, domain.args:
            case "list", items:
                return items
            case "left" | "right", (game,):
                return self.options(game, OPTIONS_OF.index(domain.op))
            case "day", (n,):
                return self._forms.day(int(self.value(n).value))
            case "range", (low, high) if not domain.free:
                if high.value - low.value >= MAX_RANGE:
                    raise LimitReached(f"a range has more than {MAX_RANGE:,} members")
                return [literal(k) for k in range(int(low.value), int(high.value) + 1)]
        raise Rejected("a quantifier over infinitely many values cannot be computed")

    def _options(self, game: Term, player: int) -> Sequence[Term]:
        require(not game.free, "a game with a variable cannot be computed")
        if game.op == "call":
            return self.options(self._simplify(self._definitions.unfold(game)), player)
        return self._side(as_form(game).args[player])

    def _without_duplicates(self, side: Term) -> Sequence[Term]:
        return list(dict.fromkeys(self.members(side, self.elements)))

    def members(self, side: Term, elements: Callable[[Term], Sequence[Term]]) -> list[Term]:
        """The games that a side lists, with repeats. Each run is over `elements` of its domain."""
        return [game for option in side.args for game in self._listed(option, elements)]

    def distinct(self, domain: Term) -> Sequence[Term]:
        """`elements`, less any option that is identical to an earlier one."""
        found = self.elements(domain)
        return self._without_repeats(found) if domain.op in OPTIONS_OF else found

    def _without_repeats(self, games: Sequence[Term]) -> list[Term]:
        return [
            g for at, g in enumerate(games) if not any(self.identical(g, h) for h in games[:at])
        ]

    def _listed(self, option: Term, elements: Callable[[Term], Sequence[Term]]) -> Iterator[Term]:
        if option.op == "when":
            if self.holds(option.args[0]):
                yield from self._listed(option.args[1], elements)
        elif option.op == "each":
            for instance in _instances(option, elements):
                yield from self._listed(instance, elements)
        else:
            yield self._simplify(option)

    def _value(self, term: Term) -> Term:
        require(not term.free, "a term with a variable cannot be computed")
        match term.op, term.args:
            case "literal", _:
                return term
            case "if", (condition, yes, no):
                return self.value(yes if self.holds(condition) else no)
            case "->", (hypothesis, conclusion):
                return self.value(or_(not_(hypothesis), conclusion))
            case "and" | "or", claims:
                return truth((all if term.op == "and" else any)(map(self.holds, claims)))
            case "forall" | "exists", _:
                cases = map(self.holds, _instances(term, self.elements))
                return truth(all(cases) if term.op == "forall" else any(cases))
            case op, (side,) if op in OF_NUMBERS:
                elements = self.distinct if op == "summation" else self.elements  # which is quicker
                games = self.members(side, elements)
                return literal(OF_NUMBERS[op][1]([self.value(g.args[0]).value for g in games]))
        term = rebuild(term, map(self._argument, term.args))
        if term.op == "call":
            return self.value(self._definitions.unfold(term))
        simplified = self._simplify(term)
        return self._about_games(term) if simplified is term else self.value(simplified)

    def _argument(self, term: Term) -> Term:
        computed = term.sort is CLAIM or fits(term, NUMBER)
        return self.value(term) if computed else self._simplify(term)

    def _about_games(self, term: Term) -> Term:
        require(term.args[0].sort is GAME, "a term cannot be computed")
        match term.op, term.args:
            case "<=", (g, h):
                return truth(self._forms.le(self.canonical(g), self.canonical(h)))
            case "===", (g, h):
                return truth(self.identical(g, h))
            case "in", (g, domain):
                members = self.elements(domain)
                return truth(g in members or any(self.identical(g, h) for h in members))
            case "formal_birthday", (g,):
                return literal(self._height(g))
            case "all_small", (g,):
                return truth(self._all_small(g))
            case "has_canonical_form", (g, written):
                return truth(all(self._one_for_one(g, written, p) for p in (LEFT, RIGHT)))
            case op, (g,) if op in OF_VALUE:
                result = OF_VALUE[op][1](self._forms, self.canonical(g))
                return truth(bool(result)) if term.sort is CLAIM else literal(result)
        raise Rejected("a term cannot be computed")

    def _identical(self, g: Term, h: Term) -> bool:
        if g is h or (g.op == h.op == "num"):
            return g is h
        return all(
            any(self.identical(a, b) for b in self.options(other, player))
            for one, other in ((g, h), (h, g))
            for player in (LEFT, RIGHT)
            for a in self.options(one, player)
        )

    def _formal_birthday(self, game: Term) -> int:
        if game.op == "num":
            return birthday(game.args[0].value)
        options = [*self.options(game, LEFT), *self.options(game, RIGHT)]
        return 1 + max(map(self._height, options), default=-1)

    def _is_all_small(self, game: Term) -> bool:
        # By parts where it can be: the positions of a sum are too many to visit.
        match game.op, game.args:
            case "sum" | "negative", parts:
                return all(map(self._all_small, parts))
            case "times", (n, g):
                return n.value == 0 or self._all_small(g)
            case "nim", _:
                return True
            case "board", _ if (split := as_parts(game)) is not game:
                return self._all_small(split)
        left, right = self.options(game, LEFT), self.options(game, RIGHT)
        return bool(left) == bool(right) and all(map(self._all_small, [*left, *right]))

    def _one_for_one(self, game: Term, written: Term, player: int) -> bool:
        """Whether the distinct forms written are, up to equality, the canonical options."""
        distinct = self._without_repeats(self.options(written, player))
        wanted = self.options(self.canonical(game), player)
        return sorted(map(self.canonical, distinct)) == sorted(wanted)


def _instances(binder: Term, elements: Callable[[Term], Sequence[Term]]) -> Iterator[Term]:
    bound, domain, body = binder.args
    return (substitute(body, {bound: element}) for element in elements(domain))
