"""Instances and witnesses of quantifiers, and the members of their domains."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, reduce
from typing import TYPE_CHECKING, NamedTuple

from cgtproof.kernel.build import FALSE, TRUE, and_, iff, implies, or_
from cgtproof.kernel.forms import OPTIONS_OF, as_form
from cgtproof.kernel.terms import GAME, INT, NUMBER, Sort, Term, make
from cgtproof.views.lean import boards
from cgtproof.views.lean.congruence import guard_of, reflexive
from cgtproof.views.lean.errors import Unexportable
from cgtproof.views.lean.module import DECIDE, Fact, apply
from cgtproof.views.lean.printer import ATOM
from cgtproof.views.lean.terms import is_call, opened

if TYPE_CHECKING:
    from cgtproof.views.lean.reasoning import Reasoner

LAST_DAY = 2
MAX_MEMBERS = 2_000


class Listing(NamedTuple):
    """`proof` shows that a list has the same members as `[items]`."""

    items: Sequence[Term]
    proof: str


class Expansion(NamedTuple):
    """A quantifier holds just if its `cases` do. Lean must know which one `proof` is for."""

    cases: Term
    proof: Callable[[], str]


class Quantifiers:
    def __init__(self, reasoner: Reasoner) -> None:
        self._reasoner, self._module = reasoner, reasoner.module
        self.listing: Callable[[Term], Listing] = cache(self._listing)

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
        is_open = domain.op in OPTIONS_OF and self._reasoner.meaning(domain).free
        cases, proof = self.one_step(claim) if is_open else self.by_members(claim)
        return self._module.lemma(iff(claim, cases), proof)

    def by_members(self, claim: Term) -> Expansion:
        module, (bound, body), domain = self._module, opened(claim), claim.args[1]
        if domain.op == "list":
            listing = Listing(domain.args, apply("Lists.refl", module.print.domain(domain, bound.sort)))
        else:
            listing = self.listing(domain)
        join, lemma = (and_, "Lists.all") if claim.op == "forall" else (or_, "Lists.any")
        cases = module.lifted.plain(join(*[module.lifted.at(body, {bound: x}) for x in listing.items]))
        return Expansion(
            cases, lambda: apply(lemma, module.function([bound], module.print(body)), listing.proof)
        )

    def one_step(self, claim: Term) -> Expansion:
        """From a quantifier over a game's options towards the options as they are written."""
        module, (bound, domain, body) = self._module, claim.args
        game = self._reasoner.normal(domain.args[0])

        def over(other: Term) -> Term:
            return module.lifted.plain(make(claim.op, bound, make(domain.op, other), body))

        if is_call(game):
            unfolded = self._reasoner.rules.unfold(game)
            step = Expansion(over(unfolded.claim.args[1]), lambda: _rewritten(claim, domain, unfolded.proof()))
        elif game.op == "if":
            condition, yes, no = game.args
            lemma = f"Over.{claim.op}_choice"
            step = Expansion(make("if", condition, over(yes), over(no)), lambda: lemma)
        else:
            side, lists = self._written(game, domain.op)
            cases, proof = self._over(claim, side.args)
            step = Expansion(cases, lambda: apply(f"Over.{claim.op}_lists", lists, proof))
        if game is domain.args[0]:
            return step
        same = self._reasoner.coincide(domain.args[0], game)
        return Expansion(step.cases, lambda: _rewritten(claim, domain, same.proof(), step.proof()))

    def _written(self, game: Term, player: str) -> tuple[Term, str]:
        """A player's side of the game as a form in braces, and that it lists the options."""
        module = self._module
        if game.op not in ("form", "num", "nim", "sum", "negative", "times", "ordinal_sum"):
            raise Unexportable("it lists the options of a game that has no written form")
        side = module.lifted(as_form(game).args[OPTIONS_OF.index(player)])
        same = reflexive(module, game) if game.op == "form" else module.apply(f"Form.{game.op}", *game.args)
        return side, apply(f"Lists.{player}", same)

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

    def _listing(self, domain: Term) -> Listing:
        """The members of a domain that simplifies to a closed one. Each is in normal form."""
        module, normal = self._module, self._reasoner.normal(domain)
        if normal is domain:
            items, proof = self._members(domain)
        else:
            items, proof = self.listing(normal)
            proof = _joined(self._reasoner.equal(domain, normal), proof)
        if len(items) > MAX_MEMBERS:
            raise Unexportable(f"a domain has more than {MAX_MEMBERS:,} members")
        listed = ", ".join(module.print(item, 11) for item in items)
        statement = f"Lists {module.print(domain, ATOM)} [{listed}]"
        return Listing(items, module.theorem(statement, proof, sorted(domain.free)))

    def _members(self, domain: Term) -> Listing:
        module = self._module
        if domain.op in OPTIONS_OF and domain.args[0].op not in ("board", "num"):
            return self._options(domain)
        if domain.op == "day" and not 0 <= self._reasoner.meaning(domain.args[0]).value <= LAST_DAY:
            raise Unexportable(f"it lists the games born after day {LAST_DAY}")
        items = [module.lifted(x) for x in module.theory.evaluator.elements(self._reasoner.meaning(domain))]
        if domain.op == "day":
            return Listing(items, f"mem_day_{module.print(domain.args[0])}")
        if domain.op == "range":
            return Listing(items, apply("Lists.of_eq", DECIDE))
        (game,), player = domain.args, OPTIONS_OF.index(domain.op)
        if game.op == "board":
            return Listing(items, boards.options_proof(game, module.print(game.args[0]), player))
        numbers = f"[{', '.join(module.print(item.args[0]) for item in items)}]"
        return Listing(items, apply(module.apply(f"Lists.num .{domain.op}", *game.args), numbers, DECIDE))

    def _options(self, domain: Term) -> Listing:
        (game,) = domain.args
        if is_call(game):
            unfolded = self._reasoner.rules.unfold(game)
            items, proof = self.listing(make(domain.op, unfolded.claim.args[1]))
            return Listing(items, _joined(apply("congrArg", domain.op, unfolded.proof()), proof))
        side, lists = self._written(game, domain.op)
        if game.op == "form" and all(option.sort is GAME for option in side.args):
            return Listing(side.args, lists)
        items, proof = _appended([self._run(option) for option in side.args])
        return Listing(items, apply("Lists.trans", lists, proof))

    def _run(self, option: Term) -> Listing:
        """The games that one item within braces stands for."""
        module, reasoner = self._module, self._reasoner
        if option.op == "each":
            (bound, body), domain = opened(option), option.args[1]
            if domain.op == "list":
                members = Listing(domain.args, apply("Lists.refl", module.print.domain(domain, bound.sort)))
            else:
                members = self.listing(domain)
            runs = [self._run(module.lifted.at(body, {bound: x})) for x in members.items]
            items, proof = _appended([*runs, _EMPTY])
            written = module.function([bound], module.print.run(module.lifted.plain(body)))
            return Listing(items, apply("Lists.each", written, members.proof, proof))
        if option.op == "when" and (step := reasoner.step(option)):
            items, proof = self._run(step[0]) if step[0].op != "side" else _EMPTY
            return Listing(items, _joined(step[1], proof))
        normal = reasoner.normal(option)
        same = reasoner.coincide(option, normal).proof() if normal is not option else reflexive(module, option)
        return Listing([normal], apply("Lists.of_eq", apply("Term.one", same)))


_EMPTY = Listing((), "(@Lists.refl Game [])")


def _appended(listings: Sequence[Listing]) -> Listing:
    *others, last = listings or [_EMPTY]
    proof = reduce(lambda rest, one: apply("Lists.append", one.proof, rest), others[::-1], last.proof)
    return Listing([item for listing in listings for item in listing.items], proof)


def _joined(equation: str | None, proof: str) -> str:
    return apply("Lists.trans", apply("Lists.of_eq", equation), proof) if equation else proof


def _rewritten(claim: Term, domain: Term, equation: str, rest: str = "Iff.rfl") -> str:
    lists = apply("Lists.of_eq", apply("congrArg", domain.op, equation))
    return apply(f"Over.{claim.op}_lists", lists, rest)
