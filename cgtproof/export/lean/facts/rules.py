"""The kernel's rules, as instances of the prelude's theorems."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial, reduce
from typing import TYPE_CHECKING

from cgtproof.export.lean.errors import Unexportable
from cgtproof.export.lean.facts import sums
from cgtproof.export.lean.facts.congruence import mapped
from cgtproof.export.lean.text.module import Fact, apply, assuming, given
from cgtproof.export.lean.text.terms import equation, is_call
from cgtproof.kernel.build import ZERO, not_, same
from cgtproof.kernel.certificate import Rule
from cgtproof.kernel.rules import RULES
from cgtproof.kernel.terms import CLAIM, GAME, INT, NUMBER, OUTCOME, Term, make, variable

if TYPE_CHECKING:
    from cgtproof.export.lean.facts.reasoning import Reasoner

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
                pairs = zip(args[2::3], args[3::3], strict=True)
                yield self.congruence(args[0], dict(zip(args[1::3], pairs, strict=True)))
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
        module, unfolded = self._module, self.unfold(use)
        body = self._reasoner.normal(unfolded.claim.args[1])
        normalised = self._reasoner.coincide(unfolded.claim.args[1], body)

        def proof(known: list[Fact], steps: list[str]) -> str:
            chain = reduce(
                partial(apply, "Eq.trans"), [unfolded.proof(), normalised.proof(), *steps]
            )
            return assuming(known, chain)

        pending: list[tuple[Term, list[Fact], list[str]]] = [(body, [], [])]
        for game, known, steps in pending:
            if game.op != "if":
                yield (
                    game,
                    module.lemma(given(known, same(use, game)), partial(proof, known, steps)),
                )
                continue
            condition, yes, no = game.args
            for case, branch, sign in ((condition, yes, "pos"), (not_(condition), no, "neg")):
                fact = module.assume(case)
                step = apply(module.apply(f"Term.if_{sign}", yes, no), fact.proof())
                pending.append((branch, [*known, fact], [*steps, step]))

    def congruence(self, term: Term, pairs: Mapping[Term, tuple[Term, Term]]) -> Fact:
        """If each variable's two values are the same, so is the term at the first and second."""
        module, lifted = self._module, self._module.lifted
        if term.sort is OUTCOME:
            raise Unexportable("it substitutes in an outcome class")
        one, other = ({x: lifted(pair[i], x.sort) for x, pair in pairs.items()} for i in (0, 1))
        known = [module.assume(same(one[x], other[x])) for x in pairs]

        def proof() -> str:
            function = module.function(pairs, module.print.typed(term))
            body = mapped(function, *[fact.proof() for fact in known]) if known else "rfl"
            return assuming(known, apply("Iff.of_eq", body) if term.sort is CLAIM else body)

        result = equation(lifted.at(term, one), lifted.at(term, other))
        return module.lemma(given(known, result), proof)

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
