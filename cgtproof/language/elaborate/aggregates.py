"""Elaboration of `max(k for k in 1..n)` and its kind, of `[a, b][i]`, and of `let`."""

from abc import abstractmethod

from cgtproof.kernel.build import ONE, num, same
from cgtproof.kernel.terms import INT, NUMBER, Term, listed, make, substitute, subterms, variable
from cgtproof.language import sugar
from cgtproof.language.elaborate.expressions import ValueElaborator
from cgtproof.language.parse.syntax import Node

_OPERATORS = {"min": "minimum", "max": "maximum", "mex": "mex"}


class AggregateElaborator(ValueElaborator):
    @abstractmethod
    def option(self, node: Node) -> Term:
        """A game with its `if` and `for` clauses."""

    @abstractmethod
    def collection(self, node: Node) -> Term:
        """A domain."""

    def _aggregate(self, node: Node) -> Term:
        options = [self.option(each) for each in node.args]
        if node.text == "count":
            options = list(map(self._counted, options))
        items = list(map(listed, options))
        side = make("side", *options)
        if node.text == "sum" and any(item.op != "num" for item in items):
            return make("total", side)
        for item, option in zip(items, node.args, strict=True):
            if item.op != "num":
                self.convert(item, option.args[0], NUMBER)
        term = make(_OPERATORS.get(node.text, "summation"), side)
        is_whole = term.sort is NUMBER and all(item.args[0].sort is INT for item in items)
        return make("div", term, ONE) if is_whole else term

    def _counted(self, option: Term) -> Term:
        """With 1 for its game, which must still be shown to be defined."""
        game = listed(option)
        one = make("when", same(game, game), num(ONE)) if self.partial_terms(game) else num(ONE)
        return sugar.relisted(option, one)

    def _index(self, node: Node) -> Term:
        items = self.collection(node.args[0])
        if items.op != "list" or not items.args:
            fix = "List some items, as in `[0, *, *2][n mod 3]`."
            raise self.error(node.args[0], "only a list with items has an index", fix)
        return make("item", self.sorted(node.args[1], INT), items)

    def _let(self, node: Node, at: int = 0) -> Term:
        """A value with variables is put in afterwards, so that no inner binder captures them."""
        if at == len(node.args) - 1:
            return self.term(node.args[-1])
        written, name = node.args[at].args
        self.declare([name])
        value = self.collection(written) if written.kind == "list" else self.value(written)
        if written.kind == "list" and value.free:
            raise self.error(written, "a named list must be constant", "Write it in place.")
        outer = self.bound
        # No binder can have this name, nor can any other `let`.
        local = variable(f"{name.text} at {name.start}", value.sort) if value.free else value
        self.bound = {**outer, name.text: local}
        partial = self.partial_terms(value)
        if partial and value.free:
            self.partial_locals.add(local)
        body = self._let(node, at + 1)
        self.bound = outer
        if partial and local not in self.mentioned and not {*partial} <= {*subterms(body)}:
            message = f"`{name.text}` may be undefined, and is never used"
            raise self.error(name, message, "Remove it.")
        return substitute(body, {local: value}) if value.free else body
