"""Syntax to kernel terms: claims, forms and binders, on top of the values of `expressions.py`."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar

from cgtproof.kernel.build import ONE, and_, implies, not_, or_
from cgtproof.kernel.canonical import LAST_DAY
from cgtproof.kernel.terms import (
    CLAIM,
    DOMAIN,
    GAME,
    INT,
    NUMBER,
    TYPES,
    Sort,
    Term,
    element_sort,
    literal,
    make,
    variable,
)
from cgtproof.language import sugar
from cgtproof.language.elaborate import ambiguity
from cgtproof.language.elaborate.aggregates import AggregateElaborator
from cgtproof.language.elaborate.expressions import ValueElaborator
from cgtproof.language.elaborate.outcomes import OutcomeElaborator, is_letter
from cgtproof.language.keywords import DOMAINS, SPARE_CLAIMS
from cgtproof.language.limits import MAX_DEPTH, MAX_LIST_LENGTH, TOO_DEEP, TOO_DEEP_FIX
from cgtproof.language.parse.syntax import CLAIM_KINDS, Node, bound_by, unbracketed

_LIST_FIX = "A list follows `in`, or is the argument for a parameter of type `list`."
_NOT_VALUES = {
    "set": ("a form needs a bar `|` between Left's options and Right's", "Write `{A, B | C}`."),
    "list": (
        "a list is not a value",
        f"{_LIST_FIX} Group with `(…)`, and write a form `{{A | B}}`.",
    ),
    "range": ("a range is not a value", "Write `k for k in a..b` for a run of options."),
    "tuple": ("brackets must hold one value", "Only `±(G, H)` takes several."),
    "word": ("a word is not a value", 'Give it to a ruleset, as in `push("."^n "L")`.'),
    "string": (
        "a string is not a value",
        'Remove the quotation marks, or give a board to its ruleset, as in `push("LR")`.',
    ),
}
_CONGRUENT = ("≡", "≢", "\\equiv")


class Elaborator(OutcomeElaborator):
    # Literals are compared by play in the claim itself, and by arithmetic in its conditions.
    playing = True
    # The variables of the options around the text at hand, which a guard may name in advance.
    _ahead: frozenset[str] = frozenset()

    def term(self, node: Node) -> Term:
        if node.kind not in self._RULES:
            raise self.error(node, *_NOT_VALUES.get(node.kind, _NOT_VALUES["set"]))
        return self.place(self._RULES[node.kind](self, node), node)

    def _group(self, node: Node) -> Term:
        return self.term(node.args[0])

    def _class(self, node: Node) -> Term:
        return make(node.text)

    def _connective(self, node: Node) -> Term:
        if node.kind == "or":
            ambiguity.check_or(self, node)
        return make(node.kind, *[self.sorted(operand, CLAIM) for operand in node.args])

    def _condition(self, node: Node) -> Term:
        playing, self.playing = self.playing, False
        condition = self.term(node)
        self.playing = playing
        after = self.module.source.text[node.end : node.end + 20].lstrip()
        if condition.sort is not CLAIM and after.startswith("||"):
            message = "this `||` was read as the form's bar, which leaves the guard unfinished"
            raise self.error(node, message, "Put the guard in brackets, or write `∥` or `<>`.")
        return self.convert(condition, node, CLAIM)

    def _if(self, node: Node) -> Term:
        if len(node.args) == 2:
            hypothesis, conclusion = self.sorted(node.args[0], CLAIM), self.term(node.args[1])
            if conclusion.sort is not CLAIM:
                fix = "Write `if c then G else H`; in braces, `G if c` may give no option."
                raise self.error(node, "this `if` has no `else`", fix)
            return implies(hypothesis, conclusion)
        condition, branches = self._condition(node.args[0]), node.args[1:]
        terms = [self.term(branch) for branch in branches]
        if terms[0].sort is not CLAIM and terms[1].sort is CLAIM:
            message = "the `else` branch is a claim, and the `then` branch is not"
            raise self.error(branches[1], message, "Use brackets: `(if c then G else H) = K`.")
        sort = CLAIM if terms[0].sort is CLAIM else _common_sort(terms)
        return make("if", condition, *self._all_as(terms, branches, sort))

    def _all_as(self, terms: Iterable[Term], nodes: Iterable[Node], sort: Sort) -> list[Term]:
        return [self.convert(term, node, sort) for term, node in zip(terms, nodes, strict=True)]

    # Comparisons

    def _chain(self, node: Node) -> Term:
        operands, relations = node.args[::2], node.args[1::2]
        if any(map(self.is_outcome, operands)):
            return self._outcome_chain(operands, relations)
        terms = self._compared(operands, relations)
        links = []
        for i, relation in enumerate(relations):
            if relation.text.removeprefix("not ") in ("=", "!=", "==="):
                self._refuse_congruence(operands[i], relation, operands[i + 1])
            place = _across(operands[i], operands[i + 1])
            links.append(
                self.place(self._link(relation.text, terms[i], terms[i + 1], place), place)
            )
        return links[0] if len(links) == 1 else and_(*links)

    def _compared(self, operands: Sequence[Node], relations: Sequence[Node]) -> list[Term]:
        # By syntax first, since the `not n` of `… || not n = 1` has a fault of its own.
        are_claims = [unbracketed(operand).kind in CLAIM_KINDS for operand in operands]
        ambiguity.check_joined(self, relations, are_claims)
        terms = [self.term(operand) for operand in operands]
        ambiguity.check_joined(self, relations, [term.sort is CLAIM for term in terms])
        ambiguity.check_chained(self, relations, terms)
        return list(map(self.as_value, terms, operands))

    def _refuse_congruence(self, left: Node, relation: Node, right: Node) -> None:
        """`n = 1 mod 3` compares n with 1, which is not what its writer means."""
        last = right.args[-1] if right.kind == "sum" else right
        if last.kind != "mod":
            return
        is_literal = all(part.kind in ("number", "neg") for part in last.args[0].walk())
        symbol = unicodedata.normalize("NFC", self.quote(relation))
        if (is_literal and last is right) or symbol.endswith(_CONGRUENT):
            n, r, m = map(self.quote, (left, *last.args))
            n = f"({n})" if left.kind == "sum" else n
            plain = last is right and r.isdigit() and last.args[0].value < last.args[1].value
            meant = f"{n} mod {m} = {r}" if plain else f"(a - b) mod {m} = 0"
            fix = f"Write `{meant}` for the congruence, or bracket `({r} mod {m})`."
            raise self.error(last, f"`mod` here applies to `{r}` alone", fix)

    def _link(self, relation: str, a: Term, b: Term, place: Node) -> Term:
        if relation.startswith("not "):
            return not_(self._link(relation.removeprefix("not "), a, b, place))
        if relation == "<<":
            games = [self.convert(side, place, GAME) for side in (a, b)]
            return self.notation(place, relation, *games)
        relation = relation.replace("∥", "||")
        if relation == "===" or GAME in (a.sort, b.sort):
            return make(relation, sugar.as_game(a), sugar.as_game(b))
        if self.playing and (first := sugar.as_played(a)) and (second := sugar.as_played(b)):
            return make(relation, first, second)
        return make(relation, a, b)

    def _outcome_chain(self, operands: Sequence[Node], relations: Sequence[Node]) -> Term:
        last = unbracketed(operands[-1])
        if len(operands) == 2 and last.kind == "if" and len(last.args) == 3:
            # The kernel's `if` chooses no outcomes, so the comparison goes into each branch.
            condition = self._condition(last.args[0])
            cases = [self._outcome_chain([operands[0], case], relations) for case in last.args[1:]]
            return make("if", condition, *cases)
        if len(relations) > 1:
            strays = [not (self.is_outcome(each) or is_letter(each)) for each in operands]
            ambiguity.check_joined(self, relations, strays)
        terms = [self.outcome(operand) for operand in operands]
        ambiguity.check_chained(self, relations, terms)
        links = [
            self._link(r.text.replace("===", "="), terms[i], terms[i + 1], operands[i])
            for i, r in enumerate(relations)
        ]
        return links[0] if len(links) == 1 else and_(*links)

    def _has_canonical_form(self, node: Node) -> Term:
        game, form = self.sorted(node.args[0], GAME), self.sorted(node.args[1], GAME)
        if form.op != "form":
            message = "a canonical form must be written with its options, in braces"
            fix = f"Write `{{A | B}}`; or, for the value alone, `= {self.quote(node.args[1])}`."
            raise self.error(node.args[1], message, fix)
        return make("has_canonical_form", game, form)

    def _member(self, node: Node) -> Term:
        item, collection = node.args
        if cases := self.class_cases(item, collection):
            return self._any(*cases)
        term, domain = self.value(item), self.domain(collection)
        if domain.op == "list":
            return self._any(term, [self._link("=", term, _bare(x), node) for x in domain.args])
        if (term.sort, element_sort(domain)) == (NUMBER, INT):
            floor = make("div", term, ONE)
            return and_(make("=", term, floor), make("in", floor, domain))
        return make("in", self.convert(term, item, element_sort(domain)), domain)

    def _any(self, item: Term, claims: list[Term]) -> Term:
        """The cases of a membership. Even with none, the item must be shown to be defined."""
        if not claims and self.partial_terms(item):
            return make("!=", item, item)
        return claims[0] if len(claims) == 1 else or_(*claims)

    # Domains

    def domain(self, node: Node) -> Term:
        return self.place(self.collection(node), node)

    def collection(self, node: Node) -> Term:
        if node.kind == "type":
            if node.text in self.bound and self.bound[node.text].sort is DOMAIN:
                message = f"`{node.text}` names both a type and a list here"
                raise self.error(node, message, "Rename the list.")
            return make(node.text)
        if node.text == "∪":
            fix = "Write `G in L ∪ N`, where nothing else has those names; or one list."
            raise self.error(node, "`∪` joins only outcome classes", fix)
        if node.kind == "range":
            return make("range", *[self.sorted(end, INT) for end in node.args])
        if node.kind in ("list", "set") and [arg.kind for arg in node.args] == ["range"]:
            return self.collection(node.args[0])
        if node.kind in ("list", "set"):
            items = [self.value(item) for item in node.args]
            return make("list", *self._all_as(items, node.args, _common_sort(items)))
        if node.kind == "call" and node.text in DOMAINS:
            return self._options_or_day(node)
        named = self.bound.get(node.text) if node.kind == "name" else None
        if named and named.sort is DOMAIN:
            self.mentioned.add(named)
            return named
        fix = "Write `a..b`, `[G, H]`, `left(G)`, `right(G)`, `day(2)`, or a type such as `nat`."
        raise self.error(node, f"`{self.quote(node)}` is not something to range over", fix)

    def _options_or_day(self, node: Node) -> Term:
        domain = self.apply(node)
        day = self.callees.constants.value(domain.args[0]) if domain.op == "day" else None
        if day is not None and not 0 <= day <= LAST_DAY:
            message = f"only the games born by days 0 to {LAST_DAY} can be listed"
            raise self.error(node, message, "For every game, write `G: game`.")
        return domain

    def constant_list(self, node: Node) -> Term:
        if node.kind not in ("list", "set", "range", "name"):
            raise self.error(node, "a list is needed here", "Write, say, `[1, 3, 4]`.")
        domain = self.collection(node)
        values = [self.callees.constants.value(item) for item in domain.args]
        if domain.free or (domain.op == "range" and None in values):
            message = f"a list must be constant, and `{self.quote(node)}` is not"
            raise self.error(node, message, "Pass what varies as a parameter of its own.")
        if domain.op == "list":
            items = zip(domain.args, values, strict=True)
            return make("list", *[item if x is None else literal(x) for item, x in items])
        low, high = (int(value or 0) for value in values)
        if high - low >= MAX_LIST_LENGTH:
            raise self.error(node, f"a list is limited to {MAX_LIST_LENGTH:,} items")
        return make("list", *map(literal, range(low, high + 1)))

    # Binders

    def _bind(self, node: Node) -> list[tuple[Term, ...]]:
        """Bring a group of variables into scope, and pair each with its domain."""
        domain, names = self.domain(node.args[0]), list(node.args[1:])
        self.declare(names)
        if len(names) > MAX_DEPTH:
            raise self.error(node, TOO_DEEP, TOO_DEEP_FIX)
        for name in names[:-1]:
            if name.text in {free.name for free in domain.free}:
                message = f"`{name.text}` is bound here, and also used in its own range"
                raise self.error(name, message, "Rename one of them.")
        for name in names:
            self.bound[name.text] = self.place(variable(name.text, element_sort(domain)), name)
        return [(self.bound[name.text], domain) for name in names]

    def _quantified(self, node: Node) -> Term:
        outer = self.bound.copy()
        *groups, body = node.args
        self.declare([name for group in groups for name in group.args[1:]])
        binders = [binder for group in groups for binder in self._bind(group)]
        claim = self.sorted(body, CLAIM)
        for binder in reversed(binders):
            claim = self.place(make(node.kind, *binder, claim), node)
        self.bound = outer
        return claim

    def _form(self, node: Node) -> Term:
        sides = [make("side", *[self.option(each) for each in side.args]) for side in node.args]
        return make("form", *sides)

    def option(self, node: Node) -> Term:
        value, *clauses = node.args
        if not clauses:
            return self.sorted(value, GAME)
        outer = self.bound.copy()
        layers: list[tuple[str, tuple[Term, ...]]] = []
        ahead, names = self._ahead, set(bound_by(clauses))
        for clause in self._in_scope_order(clauses):
            if clause.kind == "when":
                self._ahead = ahead | names
                layers.append(("when", (self._condition(clause.args[0]),)))
                self._ahead = ahead
            elif clause.args[0].text in TYPES and clause.args[0].kind == "type":
                fix = "Give its bounds, as in `for k in 0..n-1`."
                raise self.error(clause, "what a `for` runs over must be finite", fix)
            else:
                layers += [("each", binder) for binder in self._bind(clause)]
        option = self.sorted(value, GAME)
        for op, args in reversed(layers):
            option = self.place(make(op, *args, option), node)
        self.bound = outer
        return option

    def _in_scope_order(self, clauses: list[Node]) -> list[Node]:
        """Put last a guard that comes before the `for` of its variable: `G if k < n for k in A`."""
        if len(clauses) > MAX_DEPTH:
            raise self.error(clauses[0], TOO_DEEP, TOO_DEEP_FIX)
        ordered = clauses
        for at, clause in enumerate(clauses):
            later = bound_by(clauses[at:]) if clause.kind == "when" else []
            for name in [n for n in self.variables_of(clause) if n.text in later] if later else []:
                if self._is_taken(name.text) or bound_by(clauses).count(name.text) > 1:
                    message = f"`{name.text}` in this guard can be read in two ways"
                    message += f": a later `for` binds another `{name.text}`"
                    fix = "Rename the variable of the `for`, or put the guard after it."
                    raise self.error(name, message, fix)
                if at == 0:
                    ordered = [*clauses[1:], clause]
        return ordered

    def _is_taken(self, name: str) -> bool:
        return self.has_meaning(name) or name in self._ahead or name in SPARE_CLAIMS

    _RULES: ClassVar[dict[str, Callable[["Elaborator", Node], Term]]] = {
        "number": ValueElaborator._number,
        "sum": ValueElaborator._sum,
        "neg": ValueElaborator._negative,
        "·": ValueElaborator._product,
        "/": ValueElaborator._quotient,
        "//": ValueElaborator._rounded,
        "mod": ValueElaborator._rounded,
        "power": ValueElaborator._power,
        "arrows": ValueElaborator._arrows,
        "star": ValueElaborator._star,
        "trail": ValueElaborator._trail,
        "±": ValueElaborator._switch,
        "name": ValueElaborator._named,
        "call": ValueElaborator._named,
        "⊕": ValueElaborator._nim_sum,
        "subscripted": ValueElaborator._subscripted,
        "aggregate": AggregateElaborator._aggregate,
        "index": AggregateElaborator._index,
        "let": AggregateElaborator._let,
        "group": _group,
        "class": _class,
        "if": _if,
        "form": _form,
        "chain": _chain,
        "has": _has_canonical_form,
        "in": _member,
        "forall": _quantified,
        "exists": _quantified,
        **dict.fromkeys(("not", "and", "or", "->", "<->"), _connective),
    }


def _common_sort(terms: Iterable[Term]) -> Sort:
    return NUMBER if all(map(sugar.is_number, terms)) else GAME


def _bare(term: Term) -> Term:
    return term.args[0] if term.op == "num" else term


def _across(first: Node, last: Node) -> Node:
    return Node("chain", (), first.start, last.end)
