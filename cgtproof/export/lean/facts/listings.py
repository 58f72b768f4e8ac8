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
from cgtproof.export.lean.text.terms import erased, fold_right, is_call, opened
from cgtproof.kernel.build import TRUE, and_, not_, same
from cgtproof.kernel.forms import OPTIONS_OF, as_form
from cgtproof.kernel.terms import GAME, Sort, Term, make, variable

LAST_DAY = 2
MAX_MEMBERS = 2_000
MAX_BOARD_OPTIONS = 200


# Two lists have the same members; or have each equally often, as a sum needs.
LISTS, COUNTS = "Lists", "Counts"
_A, _B = variable("A", GAME), variable("B", GAME)


class Listing(NamedTuple):
    """`proof` relates a list to `[items]`, by `LISTS` unless another relation was asked for."""

    items: Sequence[Term]
    proof: str

    def after(self, equation: str, relation: str = LISTS) -> "Listing":
        """The listing of a list that equals this one's."""
        same = apply(f"{relation}.of_eq", equation)
        return Listing(self.items, apply(f"{relation}.trans", same, self.proof))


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

    def side(self, side: Term, relation: str) -> Listing:
        """The games that a closed side lists, in normal form."""
        return _appended([self._run(option, relation) for option in side.args], relation)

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
        items, proof = self.side(make("side", *written.items), LISTS)
        return Listing(items, apply("Lists.trans", written.proof, proof))

    def _counted(self, domain: Term, sort: Sort) -> Listing:
        """A domain's members, as often as a sum takes them."""
        module, show = self._module, self._module.print
        if domain.op == "list":
            return Listing(domain.args, apply("Counts.refl", show.domain(domain, sort)))
        normal, items = self._context.normal(domain), self.of(domain, sort).items
        if equal := self._equality.proof(domain, normal):
            return self._counted(normal, sort).after(equal, COUNTS)
        if domain.op == "range":
            proof = apply("Counts.of_eq", DECIDE)
        else:
            items = list(map(module.lifted, module.theory.evaluator.distinct(erased(domain))))
            lemma = "day_spec" if domain.op == "day" else f"nodup_options .{domain.op}"
            no_repeats = module.apply(lemma, *domain.args) + ".1" * (domain.op == "day")
            once = self._context.evaluated(module.lifted(_lists_once(domain, items)))
            proof = apply("Counts.distinct", no_repeats, show.listed(items), once.proof())
        statement = f"Counts {show(domain, ATOM)} {show.listed(items)}"
        return Listing(items, module.theorem(statement, proof))

    def _run(self, option: Term, relation: str) -> Listing:
        """The games that one item within braces stands for, in normal form."""
        module, context, nothing = self._module, self._context, _appended([], relation)
        if option.op == "each":
            bound, body = opened(option)
            members = (self.of if relation == LISTS else self._counted)(option.args[1], bound.sort)
            runs = [self._run(module.lifted.at(body, {bound: x}), relation) for x in members.items]
            items, proof = _appended([*runs, nothing], relation)
            written = module.function([bound], module.print.run(module.lifted.plain(body)))
            return Listing(items, apply(f"{relation}.each", written, members.proof, proof))
        if option.op == "when" and (step := self._equality.step(option)):
            rest = nothing if step[0] is NO_OPTIONS else self._run(step[0], relation)
            return rest.after(step[1], relation)
        normal = context.normal(option)
        same = None if normal is option else context.coincide(option, normal).proof()
        return Listing([normal], apply(f"{relation}.of_eq", as_list(module, option, same)))


def _appended(listings: Sequence[Listing], relation: str) -> Listing:
    *proofs, last = [listing.proof for listing in listings] or [f"(@{relation}.refl Game [])"]
    proof = fold_right(partial(apply, f"{relation}.append"), proofs, last)
    return Listing([item for listing in listings for item in listing.items], proof)


def _lists_once(domain: Term, games: Sequence[Term]) -> Term:
    """The claim that the games are the domain's members, and that no two are identical."""
    listed = make("list", *games)
    apart = [and_(*[not_(same(g, h)) for h in games[at + 1 :]]) for at, g in enumerate(games)]
    return and_(
        make("forall", _A, domain, make("exists", _B, listed, same(_A, _B))),
        make("forall", _A, listed, make("in", _A, domain)),
        fold_right(and_, apart, TRUE),
    )
