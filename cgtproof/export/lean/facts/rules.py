"""The kernel's rules, as instances of the prelude's theorems."""

from collections.abc import Iterator, Mapping
from functools import partial, reduce

from cgtproof.export.lean.errors import Unexportable
from cgtproof.export.lean.facts.congruence import mapped
from cgtproof.export.lean.facts.context import LeanContext
from cgtproof.export.lean.text import DECIDE
from cgtproof.export.lean.text.module import Fact, LeanModule, apply, assuming, given
from cgtproof.export.lean.text.terms import equation, fold_right, is_call, opened
from cgtproof.kernel.build import ZERO, not_, same
from cgtproof.kernel.rules import RULES
from cgtproof.kernel.terms import CLAIM, GAME, INT, NUMBER, OUTCOME, Term, make, variable

# Which arguments are integers. Any other that is not a game is a number.
INTEGERS = {
    "copies": (0,),
    "left_stop": (2,),
    "right_stop": (2,),
    "step_grid": (1,),
    "powers": (0, 1),
    "whole_power": (0,),
    "division": (0, 1),
}


def theorem(module: LeanModule, name: str, *args: Term) -> Fact:
    """A rule that is one theorem. Its numbers go in after it is built, casts and all."""
    lifted, lemma = module.lifted, f"Rule.{name}"
    stated, values = list(args), {}
    if name in ("left_stop", "right_stop") and args[2] is ZERO:
        args, lemma = args[:2], f"{lemma}_at"
    for index, arg in enumerate(args):
        if arg.sort is not GAME:
            sort = INT if index in INTEGERS.get(name, ()) else NUMBER
            stated[index] = variable(f"argument {index}", sort)
            values[stated[index]] = arg
    claim = lifted.at(lifted(RULES[name](module.theory, *stated)), values)
    typed = [lifted(arg, like.sort) for arg, like in zip(args, stated, strict=False)]
    return Fact(claim, lambda: module.apply(lemma, *typed))


def unfold(module: LeanModule, use: Term) -> Fact:
    proof = module.apply(f"{module.print.names.of(use.name, use.name)}.unfold", *use.args)
    claim = equation(use, module.lifted.body(use))
    return Fact(claim, apply("Iff.of_eq", proof) if use.sort is CLAIM else proof)


def branches(context: LeanContext, use: Term) -> Iterator[tuple[Term, Fact]]:
    """Each game that a call may be, and the fact that says when it is."""
    module, unfolded = context.module, unfold(context.module, use)
    body = context.normal(unfolded.claim.args[1])
    normalised = context.coincide(unfolded.claim.args[1], body)

    def proof(known: list[Fact], steps: list[str]) -> str:
        chain = reduce(partial(apply, "Eq.trans"), [unfolded.proof(), normalised.proof(), *steps])
        return assuming(known, chain)

    pending: list[tuple[Term, list[Fact], list[str]]] = [(body, [], [])]
    for game, known, steps in pending:
        if game.op != "if":
            yield game, module.lemma(given(known, same(use, game)), partial(proof, known, steps))
            continue
        condition, yes, no = game.args
        for case, branch, sign in ((condition, yes, "pos"), (not_(condition), no, "neg")):
            fact = module.assume(case)
            step = apply(module.apply(f"Term.if_{sign}", yes, no), fact.proof())
            pending.append((branch, [*known, fact], [*steps, step]))


def congruence(module: LeanModule, term: Term, pairs: Mapping[Term, tuple[Term, Term]]) -> Fact:
    """If each variable's two values are the same, so is the term at the first and second."""
    lifted = module.lifted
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


def quotient(context: LeanContext, term: Term) -> Fact:
    """A quotient whose divisor is a constant."""
    module, (a, b) = context.module, term.args
    is_positive = context.meaning(b).value > 0
    lemma = module.apply(f"Term.quotient_{'pos' if is_positive else 'neg'}", a, b)
    return Fact(same(term, make("div", a, b) if is_positive else ZERO), apply(lemma, DECIDE))


def extreme(module: LeanModule, term: Term) -> Fact:
    def listed(option: Term) -> str:
        if option.op == "when":
            return apply(module.apply("Listed.when", option.args[0]), listed(option.args[1]))
        if option.op == "each":
            bound, body = opened(option)
            each = module.function([bound], listed(module.lifted.plain(body)))
            return apply("Listed.each", module.print.domain(option.args[1], bound.sort), each)
        return module.apply("Listed.one", *option.args)

    def proof() -> str:
        *others, last = [listed(option) for option in term.args[0].args] or ["Listed.nil"]
        return f"(Listed.{term.op} {fold_right(partial(apply, 'Listed.append'), others, last)} :)"

    return module.lemma(module.lifted(RULES["extreme"](module.theory, term)), proof)


def all_small(module: LeanModule, game: Term) -> Fact:
    if is_call(game):
        unfolded = unfold(module, game)
        sides = [make("all_small", side) for side in unfolded.claim.args]
        return Fact(equation(*sides), apply("Iff.of_eq", mapped("AllSmall", unfolded.proof())))
    if game.op not in ("num", "nim", "sum", "negative", "times", "if"):
        return theorem(module, "small_options", game)
    lemma = "Over.choice AllSmall" if game.op == "if" else f"Rule.all_small_{game.op}"
    claim = module.lifted(RULES["all_small"](module.theory, game))
    return Fact(claim, module.apply(lemma, *game.args))
