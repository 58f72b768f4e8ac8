"""Elaboration of outcomes, whose letters L, R, N and P may also be a user's names."""

from msgspec.structs import replace

from cgtproof.kernel.terms import GAME, INT, OUTCOME, Term, make
from cgtproof.language.elaborate.aggregates import AggregateElaborator
from cgtproof.language.operators import A_GAME_IN, OUTCOMES
from cgtproof.language.parse.syntax import Node, free_names, unbracketed

_SPARE_OUTCOMES = ("o", "misere_outcome")
_SEVERAL = ("set", "list", "tuple")


class OutcomeElaborator(AggregateElaborator):
    def is_outcome(self, node: Node) -> bool:
        node = unbracketed(node)
        if node.kind == "call" and node.text in _SPARE_OUTCOMES:
            return not self.has_meaning(node.text)
        return node.kind == "class" or (node.kind, node.text) == ("call", OUTCOME)

    def outcome(self, node: Node) -> Term:
        """What is compared with an outcome."""
        inner = unbracketed(node)
        if is_letter(inner):
            return self.place(make(inner.text), node)
        letters = inner.args[0].args if inner.kind == "index" else ()
        if letters and all(is_letter(each) or each.kind == "class" for each in letters):
            # The kernel lists no outcomes, so a game stands for each.
            games = make("list", *[A_GAME_IN[unbracketed(each).text] for each in letters])
            game = make("item", self.sorted(inner.args[1], INT), games)
            return self.place(make("outcome", game), node)
        if not self.is_outcome(inner):
            fix = "Compare `outcome(G)` with `L`, `R`, `N`, `P` or another outcome."
            fix += " For several, write `outcome(G) in {L, N}`." * (inner.kind == "or")
            raise self.error(node, f"`{self.quote(node)}` is not an outcome", fix)
        return self.term(node)

    def class_cases(self, item: Node, collection: Node) -> tuple[Term, list[Term]] | None:
        """For `G in {L, N}` and the like: the outcome, and the claim that it is each class."""
        classes = collection.args if collection.kind in _SEVERAL else (collection,)
        if self.is_outcome(item):
            outcome = self.outcome(item)
        elif classes and all(self._is_class(each, each is collection) for each in classes):
            if (
                collection.text == "N"
                and collection.kind == "name"
                and self.value(item).sort != GAME
            ):
                return None  # `n in N` may mean the natural numbers
            outcome = make("outcome", self.sorted(item, GAME))
        else:
            return None
        return outcome, [make("=", outcome, self.outcome(each)) for each in classes]

    def _is_class(self, node: Node, is_alone: bool) -> bool:
        """Among several, a letter that a definition has taken is that definition."""
        is_taken = node.text in self.bound if is_alone else self.has_meaning(node.text)
        return node.kind == "class" or (node.kind == "name" and is_letter(node) and not is_taken)

    def variables_of(self, guard: Node) -> list[Node]:
        """The free names of a guard, but for letters that are compared with an outcome."""
        compared = [
            operand
            for node in guard.walk()
            if node.kind in ("chain", "in") and any(map(self.is_outcome, node.args))
            for operand in node.args
        ]
        for node in compared:  # The list grows as it is read.
            if node.kind in ("group", "if", *_SEVERAL):
                compared += node.args[node.kind == "if" :]
        classes = {node.start for node in compared if is_letter(node)}
        names = [name for name in free_names(guard) if name.start not in classes]
        return names + [
            replace(n, text=n.text[1:]) for n in names if self._is_subscript(n)
        ]  # `+_y`

    def _is_subscript(self, name: Node) -> bool:
        return name.text[0] == "_" and not self.has_meaning(name.text)


def is_letter(node: Node) -> bool:
    node = unbracketed(node)
    return node.kind == "name" and node.text in OUTCOMES
