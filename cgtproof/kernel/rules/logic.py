"""Rules about quantifiers, identity and a user's definitions."""

from collections.abc import Callable

from cgtproof.kernel.build import FALSE, ZERO, and_, iff, implies, member, or_, same
from cgtproof.kernel.errors import require
from cgtproof.kernel.forms import OPTIONS_OF, as_form
from cgtproof.kernel.rules.registry import rule
from cgtproof.kernel.shapes import in_words
from cgtproof.kernel.terms import CLAIM, NUMBER, Term, fits, fresh, make, substitute
from cgtproof.kernel.theory import Theory


def _coincide(a: Term, b: Term) -> Term:
    return iff(a, b) if a.sort is CLAIM else same(a, b)


@rule("logic")
def instance(_: Theory, claim: Term, value: Term) -> Term:
    """What holds for all holds for this one; what holds for this one holds for some."""
    require(claim.op in ("forall", "exists"), "only a quantifier has instances")
    bound, domain, body = claim.args
    inside, case = member(value, domain), substitute(body, {bound: value})
    if claim.op == "forall":
        return implies(and_(claim, inside), case)
    return implies(and_(inside, case), claim)


@rule("definition")
def expand(theory: Theory, claim: Term) -> Term:
    """A quantifier over a finite domain, case by case."""
    require(claim.op in ("forall", "exists"), "only a quantifier can be expanded")
    bound, domain, body = claim.args
    domain = theory.simplify(domain)
    if domain.op in OPTIONS_OF and domain.free:
        return iff(claim, _over_options(theory, claim, domain))
    cases = [substitute(body, {bound: value}) for value in theory.evaluator.elements(domain)]
    return iff(claim, and_(*cases) if claim.op == "forall" else or_(*cases))


def _over_options(theory: Theory, claim: Term, domain: Term) -> Term:
    """One step from a quantifier over a game's options towards the options as written."""
    (bound, _, body), (game,) = claim.args, domain.args

    def over(other: Term) -> Term:
        return make(claim.op, bound, make(domain.op, other), body)

    if game.op == "call":
        return over(theory.definitions.unfold(game))
    if game.op == "if":
        return make("if", game.args[0], over(game.args[1]), over(game.args[2]))
    written = as_form(game).args[OPTIONS_OF.index(domain.op)]
    return _over_side(claim.op, written, lambda g: substitute(body, {bound: g}), claim)


def _over_side(quantifier: str, side: Term, claim: Callable[[Term], Term], around: Term) -> Term:
    """A claim about all, or some, of the games listed. It may mention the variables of `around`."""
    every = quantifier == "forall"

    def case(option: Term) -> Term:
        if option.op == "when":
            return (implies if every else and_)(option.args[0], case(option.args[1]))
        if option.op == "each":
            index, run, inner = option.args
            renamed = fresh(index, around.free | option.free)
            return make(quantifier, renamed, run, case(substitute(inner, {index: renamed})))
        return claim(option)

    return (and_ if every else or_)(*map(case, side.args))


@rule("definition")
def extreme(_: Theory, term: Term) -> Term:
    """A least or greatest number bounds those listed, and is one of them; if none is, it is 0."""
    require(term.op in ("minimum", "maximum"), "only a minimum or a maximum is extreme")
    relation = "<=" if term.op == "minimum" else ">="
    bounds = _over_side("forall", term.args[0], lambda g: make(relation, term, *g.args), term)
    attained = _over_side("exists", term.args[0], lambda g: same(term, *g.args), term)
    is_empty = _over_side("forall", term.args[0], lambda _: FALSE, term)
    return and_(bounds, or_(attained, and_(is_empty, same(term, ZERO))))


@rule("logic")
def congruence(_: Theory, term: Term, *triples: Term) -> Term:
    """For triples (x, a, b): if each a is its b, then term at x = a is term at x = b."""
    require(len(triples) % 3 == 0, "congruence takes a term, then triples")
    names, first, second = triples[0::3], triples[1::3], triples[2::3]
    one, other = (substitute(term, dict(zip(names, v, strict=True))) for v in (first, second))
    return implies(and_(*map(same, first, second)), _coincide(one, other))


@rule("derived")
def words(theory: Theory, claim: Term) -> Term:
    """A shape is its word, and so is a rectangle of one row; a symmetry may turn a rectangle."""
    return iff(claim, in_words(theory.definitions, theory.simplify(claim)))


@rule("definition")
def unfold(theory: Theory, use: Term) -> Term:
    """A call is its definition's body."""
    require(use.op == "call", "only a call can be unfolded")
    return _coincide(use, theory.definitions.unfold(use))


@rule("derived")
def evaluate(theory: Theory, term: Term) -> Term:
    """A closed number or claim has the value that the trusted evaluator gives it."""
    require(term.sort is CLAIM or fits(term, NUMBER), "only a number or a claim has a value")
    return _coincide(term, theory.evaluator.value(term))
