"""The members of closed domains, and the options of games as they are written."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from cgtproof.export.lean.errors import Unexportable
from cgtproof.export.lean.facts.congruence import as_list, reflexive
from cgtproof.export.lean.facts.context import LeanContext
from cgtproof.export.lean.facts.equality import NO_OPTIONS, Equality
from cgtproof.export.lean.facts.rules import unfold
from cgtproof.export.lean.text import DECIDE, boards
from cgtproof.export.lean.text.module import apply
from cgtproof.export.lean.text.printer import ATOM
from cgtproof.export.lean.text.terms import fold_right, is_call, opened
from cgtproof.kernel.forms import OPTIONS_OF, as_form
from cgtproof.kernel.terms import GAME, Sort, Term, make

LAST_DAY = 2
MAX_MEMBERS = 2_000
MAX_BOARD_OPTIONS = 200


class Listing(NamedTuple):
    """`proof` shows that a list has the same members as `[items]`."""

    items: Sequence[Term]
    proof: str

    def after(self, equation: str) -> "Listing":
        """The listing of a list that equals this one's."""
        return Listing(self.items, apply("Lists.trans", apply("Lists.of_eq", equation), self.proof))


_EMPTY = Listing((), "(@Lists.refl Game [])")


class Listings:
    def __init__(self, context: LeanContext, equality: Equality) -> None:
        self._context, self._module, self._equality = context, context.module, equality
        self._declared: Callable[[Term], Listing] = cache(self._declare)

    def of(self, domain: Term, sort: Sort = GAME) -> Listing:
        """For a list, or for a domain that simplifies to a closed one."""
        if domain.op == "list":
            listed = self._module.print.domain(domain, sort)
            return Listing(domain.args, apply("Lists.refl", listed))
        return self._declared(domain)

    def written(self, game: Term, player: str) -> Listing:
        """The items of a player's side, when the game is written as a form in braces."""
        module = self._module
        if game.op not in ("form", "num", "nim", "sum", "negative", "times", "ordinal_sum"):
            raise Unexportable("it lists the options of a game that has no written form")
        side = module.lifted(as_form(game).args[OPTIONS_OF.index(player)])
        is_form = game.op == "form"
        same = reflexive(module, game) if is_form else module.apply(f"Form.{game.op}", *game.args)
        return Listing(side.args, apply(f"Lists.{player}", same))

    def _declare(self, domain: Term) -> Listing:
        module, normal = self._module, self._context.normal(domain)
        same = self._equality.proof(domain, normal)
        items, proof = self.of(normal).after(same) if same else self._members(domain)
        if len(items) > MAX_MEMBERS:
            raise Unexportable(f"a domain has more than {MAX_MEMBERS:,} members")
        statement = f"Lists {module.print(domain, ATOM)} {module.print.listed(items)}"
        return Listing(items, module.theorem(statement, proof, sorted(domain.free)))

    def _members(self, domain: Term) -> Listing:
        module, meaning = self._module, self._context.meaning
        if domain.op in OPTIONS_OF and domain.args[0].op not in ("board", "num"):
            return self._options(domain.op, *domain.args)
        if domain.op == "day" and not 0 <= meaning(domain.args[0], True).value <= LAST_DAY:
            raise Unexportable(f"it lists the games born after day {LAST_DAY}")
        items = [module.lifted(x) for x in module.theory.evaluator.elements(meaning(domain))]
        return Listing(items, self._computed(domain, items))

    def _computed(self, domain: Term, items: Sequence[Term]) -> str:
        module, (arg, *_) = self._module, domain.args
        if domain.op == "range":
            return apply("Lists.of_eq", DECIDE)
        if domain.op == "day":
            day = self._context.normal(arg, settle=True)
            listing = Listing(items, f"mem_day_{day.value}")
            same = self._equality.proof(arg, day)
            return (listing.after(apply("congrArg", "day", same)) if same else listing).proof
        if domain.op not in OPTIONS_OF:
            raise Unexportable(f"the export cannot list the members of `{domain.op}`")
        if arg.op == "num":
            numbers = module.print.listed([item.args[0] for item in items])
            return apply(module.apply(f"Lists.num .{domain.op}", *arg.args), numbers, DECIDE)
        if len(items) > MAX_BOARD_OPTIONS:
            raise Unexportable(f"a board has more than {MAX_BOARD_OPTIONS} options")
        return boards.options_proof(arg, module.print(arg.args[0]), OPTIONS_OF.index(domain.op))

    def _options(self, player: str, game: Term) -> Listing:
        if is_call(game):
            unfolded = unfold(self._module, game)
            listing = self.of(make(player, unfolded.claim.args[1]))
            return listing.after(apply("congrArg", player, unfolded.proof()))
        written = self.written(game, player)
        if game.op == "form" and all(option.sort is GAME for option in written.items):
            return written
        items, proof = _appended([self._run(option) for option in written.items])
        return Listing(items, apply("Lists.trans", written.proof, proof))

    def _run(self, option: Term) -> Listing:
        """The games that one item within braces stands for, in normal form."""
        module, context = self._module, self._context
        if option.op == "each":
            bound, body = opened(option)
            members = self.of(option.args[1], bound.sort)
            runs = [self._run(module.lifted.at(body, {bound: x})) for x in members.items]
            items, proof = _appended([*runs, _EMPTY])
            written = module.function([bound], module.print.run(module.lifted.plain(body)))
            return Listing(items, apply("Lists.each", written, members.proof, proof))
        if option.op == "when" and (step := self._equality.step(option)):
            return (_EMPTY if step[0] is NO_OPTIONS else self._run(step[0])).after(step[1])
        normal = context.normal(option)
        same = None if normal is option else context.coincide(option, normal).proof()
        return Listing([normal], apply("Lists.of_eq", as_list(module, option, same)))


def _appended(listings: Sequence[Listing]) -> Listing:
    *proofs, last = [listing.proof for listing in listings or [_EMPTY]]
    proof = fold_right(partial(apply, "Lists.append"), proofs, last)
    return Listing([item for listing in listings for item in listing.items], proof)
