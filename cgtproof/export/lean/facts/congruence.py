"""Two terms coincide if their parts do."""

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

from cgtproof.export.lean.text.module import Fact, LeanModule, apply
from cgtproof.export.lean.text.printer import ATOM, TYPE_OF
from cgtproof.export.lean.text.terms import opened
from cgtproof.kernel.build import not_
from cgtproof.kernel.terms import BINDERS, GAME, TYPES, Sort, Term, intern, make

_GUARDED = {"if": "choose", "when": "when", "and": "and", "or": "or", "->": "imp"}


class Operand(NamedTuple):
    """An argument, with what may be assumed there, and the variable if it is a binder's body."""

    place: int
    term: Term
    assumed: tuple[Fact, ...] = ()
    bound: Term | None = None


# Proves that a part coincides with its counterpart. None means that they are written alike.
Agree = Callable[[Operand], str | None]


def by_parts(module: LeanModule, term: Term, agree: Agree, *around: Term) -> str:
    """Every proof states its own two sides, so Lean has nothing to guess."""
    if term.op in BINDERS:
        return _binder(module, term, agree, around)
    if term.op in _GUARDED:
        return _guarded(module, term, agree)
    proofs = {index: agree(Operand(index, arg)) for index, arg in enumerate(term.args)}
    changed = [(index, term.args[index].sort) for index, proof in proofs.items() if proof]
    holes = {index: intern("variable", (), sort, f"hole {index}") for index, sort in changed}
    if not holes:
        return reflexive(module, term)
    args = tuple(holes.get(index, arg) for index, arg in enumerate(term.args))
    template = intern(term.op, args, term.sort, term.name)
    parameters = [f"({module.print(h)} : {_type(term, h)})" for h in holes.values()]
    is_list = term.sort in (Sort.SIDE, Sort.DOMAIN)
    body = module.print(template) if is_list else module.print.typed(template)
    return mapped(f"(fun {' '.join(parameters)} => {body})", *filter(None, proofs.values()))


def counterparts(module: LeanModule, part: Operand, whole: Term) -> tuple[Term, Term]:
    """The part, and what stands in its place within a term of the same shape."""
    lifted, other = module.lifted, whole.args[part.place]
    other = lifted.at(other, {whole.args[0]: part.bound}) if part.bound else other
    return lifted.plain(part.term), other


def mapped(function: str, first: str, *others: str) -> str:
    """From equations of its arguments, one of the function's values."""
    proof = reduce(lambda f, x: apply("congr", f, x), others, apply("congrArg", function, first))
    # Told the expected type, Lean would guess another function from it.
    return f"({proof} :)"


def reflexive(module: LeanModule, term: Term) -> str:
    if term.sort in (Sort.SIDE, Sort.OPTION):
        return f"(@Eq.refl (List Game) {module.print(term, ATOM)})"
    return apply("Eq.refl", module.print.typed(term))


def as_list(module: LeanModule, option: Term, proof: str | None) -> str:
    """An equation of options as one of lists."""
    proof = proof or reflexive(module, option)
    return apply("Term.one", proof) if option.sort is GAME else proof


def guard_of(bound: Term, domain: Term) -> Term | None:
    """What Lean's quantifier assumes of its variable."""
    return None if domain.op in TYPES and domain.op != "nat" else make("in", bound, domain)


def _type(term: Term, hole: Term) -> str:
    if hole.sort is Sort.DOMAIN:
        return f"List {TYPE_OF[term.args[0].sort]}"
    return TYPE_OF.get(hole.sort, "List Game")


def _proof(module: LeanModule, agree: Agree, part: Operand, is_option: bool = False) -> str:
    proof = agree(part)
    return as_list(module, part.term, proof) if is_option else proof or reflexive(module, part.term)


def _guarded(module: LeanModule, term: Term, agree: Agree) -> str:
    condition, *rest = term.args
    proofs = [_proof(module, agree, Operand(0, condition))]
    for index, arg in enumerate(rest, 1):
        known = module.assume(not_(condition) if term.op == "or" or index == 2 else condition)
        proof = _proof(module, agree, Operand(index, arg, (known,)), term.op == "when")
        proofs.append(f"(fun {known.proof()} => {proof})")
    return apply(f"By.{_GUARDED[term.op]}_congr", *proofs)


def _binder(module: LeanModule, term: Term, agree: Agree, around: tuple[Term, ...]) -> str:
    (bound, body), domain = opened(term, None, *around), term.args[1]
    guard = guard_of(bound, domain)
    known = (module.assume(module.lifted.plain(guard)),) if guard else ()
    proof = _proof(module, agree, Operand(2, body, known, bound), term.op == "each")
    proof = f"(fun {known[0].proof()} => {proof})" if known else proof
    if domain.op not in TYPES:
        domains = agree(Operand(1, domain))
        domains = domains or apply("Eq.refl", module.print.domain(domain, bound.sort))
        lemma = "By.each_congr" if term.op == "each" else f"By.{term.op}_mem_congr"
        return apply(lemma, domains, module.function([bound], proof))
    if known:
        lemma = "By.imp_congr" if term.op == "forall" else "By.and_congr"
        proof = apply(lemma, reflexive(module, known[0].claim), proof)
    return apply(f"By.{term.op}_congr", module.function([bound], proof))
