"""Proves that two terms coincide, given that the kernel simplifies them alike."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from cgtproof.export.lean.errors import Unexportable
from cgtproof.export.lean.facts.congruence import (
    Operand,
    as_list,
    by_parts,
    counterparts,
    reflexive,
)
from cgtproof.export.lean.facts.context import LeanContext
from cgtproof.export.lean.solver.claims import is_opaque
from cgtproof.export.lean.text import DECIDE, boards
from cgtproof.export.lean.text.module import Fact, apply
from cgtproof.export.lean.text.terms import equation, fold_right, is_numeric
from cgtproof.kernel.build import and_, equal, le, not_, or_, same
from cgtproof.kernel.forms import OPTIONS_OF
from cgtproof.kernel.terms import BINDERS, CLAIM, GAME, Sort, Term, make, variable

NO_OPTIONS = make("side")
_COMPUTED = ("canonical", "rectangle", "word", "total")  # when they are closed
_A, _B = variable("A", GAME), variable("B", GAME)


class Equality:
    def __init__(self, context: LeanContext) -> None:
        self._context, self._module = context, context.module
        self.proof: Callable[[Term, Term], str | None] = cache(self._proof)

    def step(self, term: Term) -> tuple[Term, str] | None:
        """What simplification does at the top of a game or an option, and its proof."""
        context = self._context
        if term.op in ("if", "when"):
            return self._branch(term)
        if term.op not in _COMPUTED or context.meaning(term).free:
            return None
        if (ready := context.with_normal_parts(term, settle=True)) is not term:
            return ready, context.coincide(term, ready).proof()
        result = context.normal(term)
        if term.op == "canonical":
            return result, self._canonical(term, result).proof()
        return result, self._module.lemma(same(term, result), lambda: self._written(term)).proof()

    def _written(self, term: Term) -> str:
        """That a closed sum, word or rectangle is the game that the kernel writes for it."""
        if term.op == "total":
            games, listed = self._context.summands(*term.args)
            return apply("Value.total" if games else "Value.no_total", listed)
        if term.op == "word":
            return apply("Board.word_eq", DECIDE)
        rules, *sizes = term.args
        rows, columns = (int(self._context.meaning(size).value) for size in sizes)
        return boards.rectangle_proof(rules, self._module.print(rules), rows, columns)

    def _canonical(self, term: Term, result: Term) -> Fact:
        """That `canonical(G)` is the form that the kernel computes."""
        module, (game,) = self._module, term.args
        if result.op == "num":
            given = equal(game, result)
            lemma = module.apply("Rule.canonical_num", game, *result.args)
        else:
            given = and_(equal(game, result), *[_is_reduced(result, p) for p in OPTIONS_OF])
            lemma = module.apply("Rule.canonical_is", game, result)
        return module.lemma(
            same(term, result),
            lambda: apply(lemma, self._context.evaluated(module.lifted(given)).proof()),
        )

    def _branch(self, term: Term) -> tuple[Term, str] | None:
        condition, *branches = term.args
        if not (fact := self._context.decided(condition)):
            return None
        holds, show = fact.claim is condition, self._module.print
        written = map(show.run if term.op == "when" else show.typed, branches)
        proof = apply(f"Term.{term.op}_{'pos' if holds else 'neg'}", *written, fact.proof())
        return [*branches, NO_OPTIONS][not holds], proof

    def _proof(self, a: Term, b: Term) -> str | None:
        if a is b:
            return None
        if self._have_like_parts(a, b):
            return by_parts(self._module, a, lambda part: self._of_part(part, b), b)
        if is_numeric(a) or a.sort is CLAIM:
            return self._solved(a, b)
        if a.op == b.op == "side":
            return self._of_sides(a, b)
        if proof := self._after_step(a, b):
            return proof
        if proof := self._after_step(b, a):
            return apply("Eq.symm", proof)
        raise Unexportable("two terms simplify alike in a way that the export does not follow")

    def _solved(self, a: Term, b: Term) -> str:
        is_computed = self._context.meaning(a) is not self._context.meaning(b)
        proof = self._context.lemma(equation(a, b), lambda _: is_computed).proof()
        return apply("propext", proof) if a.sort is CLAIM else proof

    def _after_step(self, a: Term, b: Term) -> str | None:
        if not (step := self.step(a)):
            return None
        result, proof = step
        rest = self.proof(result, b) if a.sort is GAME else self._of_options(result, b)
        return apply("Eq.trans", proof, rest) if rest else proof

    def _have_like_parts(self, a: Term, b: Term) -> bool:
        meaning = self._context.meaning
        if (a.op, a.name, len(a.args)) != (b.op, b.name, len(b.args)) or a.op == "side":
            return False
        if not a.args or (a.op in ("if", "when") and self._context.decided(a.args[0])):
            return False
        if a.op in BINDERS:
            return a.op == "each" or meaning(a) is meaning(b)
        is_computed = is_opaque(a) and not a.free and not b.free
        settle = is_computed or a.sort in (GAME, Sort.OPTION) or a.op == "range"
        return all(
            x.sort is y.sort and meaning(x, settle) is meaning(y, settle)
            for x, y in zip(a.args, b.args, strict=True)
            if x is not y and Sort.OPTION not in (x.sort, y.sort)
        )

    def _of_part(self, part: Operand, whole: Term) -> str | None:
        return self.proof(*counterparts(self._module, part, whole))

    def _of_options(self, a: Term, b: Term) -> str:
        """Among options, a game counts as a list of one."""
        proof = self.proof(a, b)
        return as_list(self._module, a, proof) if a.sort is b.sort or not proof else proof

    def _of_sides(self, a: Term, b: Term) -> str:
        """Each side is shown to be one chain of lists, in which a dropped option is empty."""
        kept = [option for option in b.args if not self._is_dropped(option)]
        one, other = self._chain(a, iter(kept)), self._chain(b, iter(kept))
        return apply("Eq.trans", f"({one} :)", f"(Eq.symm {other} :)")

    def _chain(self, side: Term, kept: Iterator[Term]) -> str:
        proofs = [
            self._of_options(option, NO_OPTIONS if self._is_dropped(option) else next(kept))
            for option in side.args
        ]
        last = apply("Term.last", proofs.pop()) if proofs else reflexive(self._module, side)
        return fold_right(partial(apply, "Term.append"), proofs, last)

    def _is_dropped(self, option: Term) -> bool:
        return option.op == "when" and self._context.meaning(make("side", option)) is NO_OPTIONS


def _is_reduced(game: Term, player: str) -> Term:
    options, answers = make(player, game), make(OPTIONS_OF[player == "left"], _A)
    apart = make("forall", _B, options, or_(same(_A, _B), not_(le(_A, _B))))
    stays = make("forall", _B, answers, not_(le(_B, game) if player == "left" else le(game, _B)))
    return make("forall", _A, options, and_(same(make("canonical", _A), _A), apart, stays))
