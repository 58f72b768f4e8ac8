"""The moves in a row's position: a claim about all options, taken apart until each is named."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from cgtproof.export.lean.facts.quantifiers import Expansion
from cgtproof.export.lean.facts.reasoning import Reasoner
from cgtproof.export.lean.text.module import Fact, apply
from cgtproof.export.lean.text.terms import is_call, opened
from cgtproof.kernel.build import iff, not_
from cgtproof.kernel.forms import OPTIONS_OF
from cgtproof.kernel.positions import SHORT_RUN
from cgtproof.kernel.terms import Term


class Path(NamedTuple):
    """The way to one move. `links` lead down to it from the claim about all options."""

    assumed: tuple[Fact, ...] = ()
    links: tuple[Fact, ...] = ()
    variables: tuple[Term, ...] = ()  # of the runs of options that it lies in
    summand: Term | None = None
    in_body: bool = False  # whether the summand is a call, not yet unfolded to a form


class MoveTree(NamedTuple):
    """`join` makes a proof of the claim from those of the children. A leaf has none."""

    claim: Term
    path: Path
    children: Sequence["MoveTree"] = ()
    join: Callable[..., str] | None = None

    def leaves(self) -> Iterator["MoveTree"]:
        if not self.join:
            yield self
        for child in self.children:
            yield from child.leaves()

    def proof(self, of_leaf: Callable[["MoveTree"], str]) -> str:
        if not self.join:
            return of_leaf(self)
        return self.join(*[child.proof(of_leaf) for child in self.children])


class Moves:
    """Runs of options are left whole, or listed, just where the kernel does so."""

    def __init__(self, reasoner: Reasoner, around: Sequence[Term]) -> None:
        self._reasoner, self._module, self._around = reasoner, reasoner.module, around

    def tree(self, claim: Term, path: Path) -> MoveTree:
        match claim.op, claim.args:
            case "and", ():
                return MoveTree(claim, path, (), lambda: "trivial")
            case "and", parts:
                children = [self.tree(part, path) for part in parts]
                return MoveTree(claim, path, children, partial(apply, "And.intro"))
            case "->", (condition, rest):
                return self._assuming(condition, rest, path)
            case "if", (condition, yes, no):
                branches = (condition, yes), (not_(condition), no)
                cases = [self._assuming(case, branch, path) for case, branch in branches]
                return MoveTree(claim, path, cases, partial(apply, "By.both"))
            case "forall", (_, domain, _) if domain.op in OPTIONS_OF:
                return self._options(claim, path)
            case "forall", _:
                return self._run(claim, path)
        return MoveTree(claim, path)

    def _assuming(self, condition: Term, claim: Term, path: Path) -> MoveTree:
        known = self._module.assume(condition)
        child = self.tree(claim, path._replace(assumed=(*path.assumed, known)))
        return MoveTree(claim, path, [child], lambda proof: f"(fun {known.proof()} => {proof})")

    def _options(self, claim: Term, path: Path) -> MoveTree:
        quantifiers, game = self._reasoner.quantifiers, self._reasoner.normal(claim.args[1].args[0])
        if path.in_body and game.op not in ("if", "form"):
            return MoveTree(claim, path)  # The call is unfolded instead.
        if path.summand is None and game.op not in ("sum", "negative", "times"):
            path = path._replace(summand=game, in_body=is_call(game))
        elif game.op == "form":
            path = path._replace(in_body=False)
        is_listed = not game.free and game.op in ("board", "ordinal_sum", "num")
        expand = quantifiers.by_members if is_listed else quantifiers.one_step
        return self._expanded(claim, path, expand(claim))

    def _run(self, claim: Term, path: Path) -> MoveTree:
        quantifiers, domain = self._reasoner.quantifiers, self._reasoner.meaning(claim.args[1])
        low, high = domain.args if domain.op == "range" else (None, None)
        if not (low and high and (domain.free or high.value - low.value >= SHORT_RUN)):
            return self._expanded(claim, path, quantifiers.by_members(claim))
        k, _ = opened(claim, None, *self._around, *path.variables)
        link = quantifiers.instance(claim, k)
        path = path._replace(links=(*path.links, link), variables=(*path.variables, k))
        child = self.tree(link.claim.args[1], path)
        return MoveTree(claim, path, [child], lambda proof: self._module.function([k], proof))

    def _expanded(self, claim: Term, path: Path, step: Expansion) -> MoveTree:
        link = self._module.lemma(iff(claim, step.cases), step.proof)
        child = self.tree(step.cases, path._replace(links=(*path.links, link)))
        return MoveTree(claim, path, [child], lambda proof: apply("Iff.mpr", step.proof(), proof))
