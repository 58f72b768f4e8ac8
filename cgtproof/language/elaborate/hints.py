"""Elaboration of what follows a claim: induction variables, citations and the steps of a proof."""

from collections.abc import Callable, Iterable, Sequence

from cgtproof.kernel.build import ONE, ZERO, and_, implies, lt, minus, not_
from cgtproof.kernel.terms import CLAIM, GAME, OUTCOME, TYPES, Term, fresh, make, substitute
from cgtproof.language.elaborate.claims import Elaborator
from cgtproof.language.modules import DEF
from cgtproof.language.operators import BUILTINS, Builtin
from cgtproof.language.parse.syntax import CitationSyntax, Node, StepSyntax
from cgtproof.language.theorems import Citation, ProofStep, Theorem


def leading(statement: Term, finite_too: bool = True) -> list[Term]:
    """The variables of the `forall`s at the start of a statement, read through `->`."""
    variables: list[Term] = []
    while True:
        while statement.op == "->":
            statement = statement.args[1]
        if statement.op != "forall" or not (finite_too or statement.args[1].op in TYPES):
            return variables
        variables.append(statement.args[0])
        statement = statement.args[2]


class HintElaborator(Elaborator):
    """Reads hints in the scope of the leading variables of a statement that is already read."""

    def enter(self, claim: Elaborator, statement: Term, find: Callable[[Node], Theorem]) -> None:
        self.spans, self._find = claim.spans, find
        self._leading = [x.name for x in leading(statement)]
        self.bound = {x.name: x for x in leading(statement)}
        self._conclusion = statement
        while self._conclusion.op in ("->", "forall"):
            self._conclusion = self._conclusion.args[-1]
        self._outer: list[dict[str, Term]] = []  # what was in scope at each open supposition
        self._obtained: list[Term] = []
        self.written: list[Term] = []  # every term of the hints

    def induction(self, names: Sequence[Node]) -> tuple[str, ...]:
        for name in names:
            if name.text not in self._leading:
                message = f"`{name.text}` is not bound by a `forall` at the start of the statement"
                choices = ", ".join(dict.fromkeys(self._leading))
                raise self.error(
                    name, message, f"Choose among {choices}." if choices else "Remove the hint."
                )
        return tuple(dict.fromkeys(name.text for name in names))

    def topic(self, name: Node) -> str:
        if self.module.candidates(DEF, name.text):
            return name.text
        if not (topic := BUILTINS.get(name.text, Builtin()).topic):
            fix = "Name a definition, or a function such as `LS`, `infinitesimal` or `birthday`."
            raise self.error(name, f"no goal can be known by `{name.text}`", fix)
        return topic

    def citations(self, citations: Iterable[CitationSyntax]) -> tuple[Citation, ...]:
        return tuple(dict.fromkeys(map(self._citation, citations)))

    def _citation(self, syntax: CitationSyntax) -> Citation:
        lemma = self._find(syntax.name)
        variables = leading(lemma.statement, finite_too=False)
        if len(syntax.args) > len(variables):
            names = ", ".join(x.name for x in variables)
            takes = f"values only for {names}" if names else "no values"
            message = f"`{lemma.name}` takes {takes}, but is given {len(syntax.args)}"
            fix = "Values go, in order, to its leading variables of type nat, int, number or game."
            raise self.error(syntax.args[len(variables)], message, fix)
        args = []
        for node, x in zip(syntax.args, variables, strict=False):
            self._require_distinct_names(node)
            args.append(self.sorted(node, x.sort))
        self.written += args
        return Citation(lemma, tuple(args))

    def step(self, syntax: StepSyntax) -> ProofStep:
        self._require_distinct_names(syntax.place)
        node, names = syntax.term, tuple[Term, ...]()
        using = self.citations(syntax.using) if syntax.kind == "hence" else None
        if syntax.kind == "hence":  # whose lemmas may use what was obtained, but not its claim
            self.bound = self._outer.pop()
        elif syntax.kind in ("suppose", "case"):
            self._outer.append(dict(self.bound))
        if node is None:
            term = self._conclusion
        else:
            term = self._considered(node) if syntax.kind == "consider" else self.sorted(node, CLAIM)
        using = self.citations(syntax.using) if using is None else using
        self.written.append(term)
        if node and syntax.kind == "obtain":
            names = self._obtain(node, term)
            term = self._least(node, term) if syntax.is_least else term
        span = self.module.span(syntax.place)
        return ProofStep(syntax.kind, term, names, using, span, syntax.is_least)

    def _least(self, node: Node, claim: Term) -> Term:
        """The claim, for a value below which it fails. Games are ordered by formal birthday."""
        x, domain, holds = claim.args
        is_single = len(node.args) == 2 and len(node.args[0].args) == 2
        if not is_single or not (x.sort is GAME or domain.op in ("nat", "range")):
            fix = "Give one variable: a nat, an integer in a range, or a game."
            raise self.error(node, "there may be no least of these", fix)
        y = fresh(x, {x, *claim.free})
        fails = not_(substitute(holds, {x: y}))
        if x.sort is GAME:
            is_earlier = lt(make("formal_birthday", y), make("formal_birthday", x))
            is_least = make("forall", y, domain, implies(is_earlier, fails))
        else:
            low = domain.args[0] if domain.args else ZERO
            is_least = make("forall", y, make("range", low, minus(x, ONE)), fails)
        return make("exists", x, domain, and_(holds, is_least))

    def _considered(self, node: Node) -> Term:
        term = self.term(node)
        if term.sort is OUTCOME:
            message = "`consider` takes a game, a number or a claim, not an outcome"
            raise self.error(node, message, "Compare it, as in `outcome(G) = P`.")
        return term

    def _obtain(self, node: Node, claim: Term) -> tuple[Term, ...]:
        """Bring the variables of an `obtain` into scope for the steps after it."""
        variables = []
        for name in [name for group in node.args[:-1] for name in group.args[1:]]:
            if name.text in self.bound:
                message = f"`{name.text}` already names a variable of this theorem"
                raise self.error(name, message, "Choose a new name for what is obtained.")
            # Another case may have had the name.
            variables.append(fresh(claim.args[0], [*self._obtained, *self.bound.values()]))
            self._obtained.append(variables[-1])
            self.bound[name.text], claim = variables[-1], claim.args[2]
        return tuple(variables)

    def _require_distinct_names(self, node: Node) -> None:
        if len(set(self._leading)) < len(self._leading):
            name = next(name for name in self._leading if self._leading.count(name) > 1)
            message = f"the statement binds `{name}` twice, so a hint cannot tell which is meant"
            raise self.error(node, message, "Rename one of them.")

    def _binding_fix(self, name: str) -> str:
        return (
            "A hint sees the variables of the statement's leading `forall`s,"
            " and those of an earlier `obtain`."
        )
