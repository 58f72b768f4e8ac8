"""Which lemmas a search may use, and what it may assume by induction."""

from collections.abc import Sequence
from functools import reduce

from cgtproof.kernel.build import TRUE, falls, minus, num, plus
from cgtproof.kernel.certificate import Hypothesis
from cgtproof.kernel.terms import GAME, INT, TYPES, Term, make, substitute, subterms
from cgtproof.language import Citation, Theorem
from cgtproof.language.operators import BUILTINS
from cgtproof.prover.context import Context
from cgtproof.prover.instantiation.ematching import Premise, Values
from cgtproof.prover.instantiation.relevancy import Source, TheoremInstance
from cgtproof.prover.instantiation.skolem import SkolemVariables
from cgtproof.prover.sampling import opened


def topics(claim: Term) -> set[str]:
    parts = list(subterms(claim))
    found = {BUILTINS[t.op].topic for t in parts} - {""}
    found |= {t.name for t in parts if t.op == "call"}
    found |= {"existence" for t in parts if t.op in ("forall", "exists") and t.args[1].op in TYPES}
    return found | {"identity" for t in parts if t.op == "===" and t.args[0].sort is GAME}


def cited(context: Context, citation: Citation) -> Premise:
    statement = opened(citation.theorem.statement, finite_too=False)
    given = dict(zip(statement.domains, citation.args, strict=False))
    return _premise(context, citation.theorem, given, 0.25)


def relevant(context: Context, known: Sequence[Theorem], goal: Term) -> list[Premise]:
    own = topics(context.simplify(goal))
    defined = {definition.name for definition in context.definitions}
    known = [t for t in known if all(definition.name in defined for definition in t.definitions)]
    links = [theorem for theorem in known if own.intersection(theorem.serves)]
    near = own.union({"is_number"}, *[topics(context.simplify(_opened(t))) for t in links])
    if not any(t.op == "exists" for t in subterms(goal)):
        near.discard("existence")
    lemmas = []
    for theorem in known:
        claim = context.simplify(_opened(theorem))
        if topics(claim) <= near and not _is_group_law(claim):
            # The library is made to be cited; a file's own theorems, only now and then.
            central = theorem.library or any(t.op == "call" for t in subterms(claim))
            weight = 0.5 + 0.5 * bool(topics(claim) - own) + 0.5 * (not central)
            lemmas.append(_premise(context, theorem, {}, weight))
    return lemmas


def _opened(theorem: Theorem) -> Term:
    return opened(theorem.statement, finite_too=False).claim


def _is_group_law(claim: Term) -> bool:
    """Whether a claim only compares sums, which the rule `group` does faster than any lemma."""
    is_plain = not any(t.op in ("forall", "exists", "times") for t in subterms(claim))
    return is_plain and not topics(claim)


def _premise(context: Context, theorem: Theorem, given: dict[Term, Term], weight: float) -> Premise:
    return Premise(
        context,
        _opened(theorem),
        given,
        weight,
        lambda values: (TheoremInstance(theorem, values), TRUE),
    )


class ConwayInduction:
    """On the total size of some variables, so that the hypothesis may also permute them."""

    def __init__(
        self, context: Context, goal: Term, names: Sequence[Term], witnesses: SkolemVariables
    ) -> None:
        self._context, self._goal, self._names, self._witnesses = context, goal, names, witnesses
        self.measure = (reduce(plus, map(_size, names)),) if names else ()

    def hypotheses(self) -> list[Premise]:
        return [Premise(self._context, self._goal, {}, 0, self._cite)] if self._names else []

    def _cite(self, values: Values) -> tuple[Source, Term] | None:
        new = [dict(values).get(x, x) for x in self._names]
        origins = [self._origin(value) for value in new]
        # An integer that is a witness may stand in for whichever variable is left over.
        kept = [x for x in new if x in self._names]
        is_witness = [x.op == "variable" and x.sort is INT and x not in kept for x in new]
        is_one_swapped = sum(is_witness) == 1 and len(set(kept)) == len(new) - 1
        is_smaller = is_one_swapped or set(origins) == set(self._names)
        if not is_smaller or set(new) == set(self._names):
            return None
        smaller = [substitute(m, dict(values)) for m in self.measure]
        return Hypothesis(values), falls(self.measure, smaller)

    def _origin(self, value: Term) -> Term | None:
        """The variable that a value is no larger than, by the look of it."""
        if value.sort is GAME:
            return self._witnesses.ancestor(value)
        simplify = self._context.simplify
        for x in [x for x in self._names if x.sort is not GAME]:
            gap, step = simplify(minus(value, x)), make("step", x)
            if value is x or gap in (simplify(step), simplify(make("neg", step))):
                return x
            if x.sort is INT and value.sort is INT and (x in value.free or value.op == "variable"):
                return x if gap.op != "literal" or -3 <= gap.value <= 1 else None
        return None


def _size(x: Term) -> Term:
    if x.sort is INT:
        return make("abs", x)
    return make("formal_birthday", x if x.sort is GAME else num(x))
