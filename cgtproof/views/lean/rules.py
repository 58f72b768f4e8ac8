"""The kernel's rules, as instances of the prelude's theorems."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from typing import TYPE_CHECKING

from cgtproof.kernel.build import ZERO, implies, not_, same
from cgtproof.kernel.certificate import Rule
from cgtproof.kernel.rules import RULES
from cgtproof.kernel.terms import CLAIM, GAME, INT, NUMBER, OUTCOME, Term, make, variable
from cgtproof.views.lean import sums
from cgtproof.views.lean.congruence import mapped
from cgtproof.views.lean.errors import Unexportable
from cgtproof.views.lean.module import Fact, apply
from cgtproof.views.lean.terms import equation, erased, is_call

if TYPE_CHECKING:
    from cgtproof.views.lean.reasoning import Reasoner

# Which arguments are integers. Any other that is not a game is a number.
INTEGERS = {
    "copies": (0,),
    "left_stop": (2,),
    "right_stop": (2,),
    "step_grid": (1,),
    "powers": (0, 1),
    "whole_power": (0,),
}


class Rules:
    def __init__(self, reasoner: Reasoner) -> None:
        self._reasoner, self._module = reasoner, reasoner.module

    def facts(self, rule: Rule) -> Iterator[Fact]:
        """None for a rule that only writes out an abbreviation."""
        reasoner, args = self._reasoner, [self._module.lifted(arg) for arg in rule.args]
        match rule.name:
            case "instance":
                yield reasoner.quantifiers.instance(*args)
            case "expand":
                yield reasoner.quantifiers.expand(*args)
            case "congruence":
                yield self.congruence(args[0], args[1::3], args[2::3], args[3::3])
            case "evaluate":
                yield reasoner.evaluation.value(*args)
            case "group":
                yield sums.group(reasoner, args[0], args[1:])
            case "all_small":
                yield self.all_small(*args)
            case "unfold":
                if self._module.theory.definitions.is_recursive(*rule.args):
                    yield self.unfold(*args)
            case _:
                yield self.theorem(rule.name, *args)

    def theorem(self, name: str, *args: Term) -> Fact:
        """A rule that is one theorem. Its numbers go in after it is built, casts and all."""
        lifted, lemma = self._module.lifted, f"Rule.{name}"
        stated, values = list(args), {}
        if name in ("left_stop", "right_stop") and args[2] is ZERO:
            args, lemma = args[:2], f"{lemma}_at"
        for index, arg in enumerate(args):
            if arg.sort is not GAME:
                sort = INT if index in INTEGERS.get(name, ()) else NUMBER
                stated[index] = variable(f"argument {index}", sort)
                values[stated[index]] = arg
        claim = lifted.at(lifted(RULES[name](self._module.theory, *stated)), values)
        typed = [lifted(arg, like.sort) for arg, like in zip(args, stated, strict=False)]
        return Fact(claim, lambda: self._module.apply(lemma, *typed))

    def unfold(self, use: Term) -> Fact:
        module = self._module
        proof = module.apply(f"{module.print.names.of(use.name, use.name)}.unfold", *use.args)
        claim = equation(use, module.lifted.body(use))
        return Fact(claim, apply("Iff.of_eq", proof) if use.sort is CLAIM else proof)

    def branches(self, use: Term) -> Iterator[tuple[Term, Fact]]:
        """Each game that a call may be, and the fact that says when it is."""
        unfolded = self.unfold(use)
        body = self._reasoner.normal(unfolded.claim.args[1])
        same_body = self._reasoner.coincide(unfolded.claim.args[1], body)
        yield from self._branches(use, body, [], lambda: apply("Eq.trans", unfolded.proof(), same_body.proof()))

    def _branches(
        self, use: Term, body: Term, known: list[Fact], proof: Callable[[], str]
    ) -> Iterator[tuple[Term, Fact]]:
        module = self._module
        if body.op != "if":
            claim = reduce(lambda rest, fact: implies(fact.claim, rest), known[::-1], same(use, body))
            yield body, module.lemma(claim, lambda: "".join(f"fun {h.proof()} => " for h in known) + proof())
            return
        condition, yes, no = body.args
        for case, branch, lemma in ((condition, yes, "Term.if_pos"), (not_(condition), no, "Term.if_neg")):
            fact = module.assume(case)
            step = apply(module.apply(lemma, yes, no), fact.proof())
            yield from self._branches(use, branch, [*known, fact], partial(_then, proof, step))

    def congruence(
        self, term: Term, names: Sequence[Term], first: Sequence[Term], second: Sequence[Term]
    ) -> Fact:
        module, lifted = self._module, self._module.lifted
        if term.sort is OUTCOME:
            raise Unexportable("it substitutes in an outcome class")
        one, other = ({x: lifted(v, x.sort) for x, v in zip(names, values, strict=True)} for values in (first, second))
        given = [same(one[x], other[x]) for x in one]
        result = equation(lifted.at(term, one), lifted.at(term, other))

        def proof() -> str:
            known = [module.name() for _ in given]
            function = module.function(one, module.print.typed(term))
            body = mapped(function, *known) if known else "rfl"
            body = apply("Iff.of_eq", body) if term.sort is CLAIM else body
            return f"(fun {' '.join(known)} => {body})" if known else body

        return module.lemma(reduce(lambda rest, h: implies(h, rest), given[::-1], result), proof)

    def all_small(self, game: Term) -> Fact:
        module = self._module
        if is_call(game):
            unfolded = self.unfold(game)
            sides = [make("all_small", side) for side in unfolded.claim.args]
            return Fact(equation(*sides), apply("Iff.of_eq", mapped("AllSmall", unfolded.proof())))
        if game.op not in ("num", "nim", "sum", "negative", "times", "if"):
            return self.theorem("small_options", game)
        lemma = "Over.choice AllSmall" if game.op == "if" else f"Rule.all_small_{game.op}"
        claim = module.lifted(RULES["all_small"](module.theory, game))
        return Fact(claim, module.apply(lemma, *game.args))


def _then(first: Callable[[], str], second: str) -> str:
    return apply("Eq.trans", first(), second)
