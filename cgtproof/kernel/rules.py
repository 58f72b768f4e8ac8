"""The axioms and derived rules: each builds a claim that is true for all of its arguments."""

from collections.abc import Callable
from inspect import signature

from cgtproof.kernel.build import (
    ONE,
    TRUE,
    UP,
    ZERO,
    ZERO_GAME,
    and_,
    equal,
    iff,
    implies,
    le,
    lt,
    member,
    not_,
    num,
    or_,
    plus,
    product,
    same,
    whole,
)
from cgtproof.kernel.certificate import Rule
from cgtproof.kernel.errors import Rejected, require
from cgtproof.kernel.forms import LEFT, OPTIONS_OF, RIGHT, as_form, number_option
from cgtproof.kernel.terms import (
    CLAIM,
    GAME,
    NUMBER,
    Term,
    fits,
    fresh,
    literal,
    make,
    substitute,
    variable,
)
from cgtproof.kernel.theory import Theory

RULES: dict[str, Callable[..., Term]] = {}
TWO = literal(2)


def rule(build: Callable[..., Term]) -> Callable[..., Term]:
    RULES[build.__name__] = build
    return build


def claim_of(theory: Theory, use: Rule) -> Term:
    require(use.name in RULES, "a rule is unknown")
    try:
        signature(RULES[use.name]).bind(theory, *use.args)
    except TypeError:
        raise Rejected(f"the rule {use.name} has the wrong number of arguments") from None
    return RULES[use.name](theory, *use.args)


def _coincide(a: Term, b: Term) -> Term:
    return iff(a, b) if a.sort is CLAIM else same(a, b)


# Logic


@rule
def instance(_: Theory, claim: Term, value: Term) -> Term:
    """What holds for all holds for this one; what holds for this one holds for some."""
    require(claim.op in ("forall", "exists"), "only a quantifier has instances")
    bound, domain, body = claim.args
    inside, case = member(value, domain), substitute(body, {bound: value})
    if claim.op == "forall":
        return implies(and_(claim, inside), case)
    return implies(and_(inside, case), claim)


@rule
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
    every = claim.op == "forall"

    def over(other: Term) -> Term:
        return make(claim.op, bound, make(domain.op, other), body)

    def case(option: Term) -> Term:
        if option.op == "when":
            return (implies if every else and_)(option.args[0], case(option.args[1]))
        if option.op == "each":
            index, run, inner = option.args
            renamed = fresh(index, claim.free | option.free)
            return make(claim.op, renamed, run, case(substitute(inner, {index: renamed})))
        return substitute(body, {bound: option})

    if game.op == "call":
        return over(theory.definitions.unfold(game))
    if game.op == "if":
        return make("if", game.args[0], over(game.args[1]), over(game.args[2]))
    written = as_form(game).args[OPTIONS_OF.index(domain.op)].args
    return (and_ if every else or_)(*map(case, written))


@rule
def congruence(_: Theory, term: Term, *triples: Term) -> Term:
    """For triples (x, a, b): if each a is its b, then term at x = a is term at x = b."""
    require(len(triples) % 3 == 0, "congruence takes a term, then triples")
    names, first, second = triples[0::3], triples[1::3], triples[2::3]
    one, other = (substitute(term, dict(zip(names, v, strict=True))) for v in (first, second))
    return implies(and_(*map(same, first, second)), _coincide(one, other))


@rule
def unfold(theory: Theory, use: Term) -> Term:
    """A call is its definition's body."""
    require(use.op == "call", "only a call can be unfolded")
    return _coincide(use, theory.definitions.unfold(use))


@rule
def evaluate(theory: Theory, term: Term) -> Term:
    """A closed number or claim has the value that the trusted evaluator gives it."""
    require(term.sort is CLAIM or fits(term, NUMBER), "only a number or a claim has a value")
    return _coincide(term, theory.evaluator.value(term))


# Games


@rule
def outcome(_: Theory, game: Term) -> Term:
    """Who wins is how the game compares with 0."""
    return and_(
        iff(make("left_wins_second", game), le(ZERO_GAME, game)),
        iff(make("right_wins_second", game), le(game, ZERO_GAME)),
        iff(make("left_wins_first", game), not_(le(game, ZERO_GAME))),
        iff(make("right_wins_first", game), not_(le(ZERO_GAME, game))),
    )


@rule
def left_stop(_: Theory, game: Term, x: Term, ups: Term) -> Term:
    """A game at most x + n·↑ has its left stop at most x; any other has it at least x."""
    stop = make("LS", game)
    return _cases(le(game, _near(x, ups)), le(stop, x), le(x, stop))


@rule
def right_stop(_: Theory, game: Term, x: Term, ups: Term) -> Term:
    """A game at least x + n·↑ has its right stop at least x; any other has it at most x."""
    stop = make("RS", game)
    return _cases(le(_near(x, ups), game), le(x, stop), le(stop, x))


def _cases(condition: Term, yes: Term, no: Term) -> Term:
    """Not an `if`, whose closed condition would be computed even where a strategy settles it."""
    return and_(implies(condition, yes), or_(condition, no))


def _near(x: Term, ups: Term) -> Term:
    return num(x) if ups is ZERO else make("sum", num(x), make("times", ups, UP))


@rule
def number(_: Theory, game: Term, x: Term) -> Term:
    """A game is a number exactly when it equals its stops."""
    stops = and_(same(make("LS", game), x), same(make("RS", game), x))
    is_x, is_number = equal(game, num(x)), make("is_number", game)
    return and_(
        implies(is_x, and_(is_number, stops)), implies(and_(is_number, stops.args[0]), is_x)
    )


@rule
def infinitesimal(_: Theory, game: Term) -> Term:
    """A game is infinitesimal exactly when both stops are 0."""
    stops = and_(same(make("LS", game), ZERO), same(make("RS", game), ZERO))
    return iff(make("infinitesimal", game), stops)


@rule
def all_small(theory: Theory, game: Term) -> Term:
    """Whether a game is all-small, from its parts as written."""

    def small(part: Term) -> Term:
        return make("all_small", part)

    match game.op, game.args:
        case "num", (x,):
            meaning = same(x, ZERO)
        case "nim", _:
            meaning = TRUE
        case "sum" | "negative", parts:
            meaning = and_(*map(small, parts))
        case "times", (n, g):
            meaning = or_(same(n, ZERO), small(g))
        case "if", (condition, g, h):
            meaning = make("if", condition, small(g), small(h))
        case "call", _:
            meaning = small(theory.definitions.unfold(game))
        case _:
            x = fresh(variable("X", GAME), game.free)
            sides = [make(side, game) for side in OPTIONS_OF]
            can_move = [make("exists", x, side, TRUE) for side in sides]
            meaning = and_(iff(*can_move), *[make("forall", x, side, small(x)) for side in sides])
    return iff(small(game), meaning)


@rule
def canonical_form(_: Theory, game: Term, written: Term) -> Term:
    """An equal form is canonical if no option is dominated or reversible.

    The converse fails for reversibility alone, which depends on how an option is written.
    """
    claim = make("has_canonical_form", game, written)
    a, b = (fresh(variable(name, GAME), claim.free) for name in "AB")
    undominated, irreversible = [], []
    for player in (LEFT, RIGHT):
        options, answers = make(OPTIONS_OF[player], written), make(OPTIONS_OF[1 - player], a)
        apart = make("forall", b, options, or_(same(a, b), not_(le(a, b))))
        reverses = le(b, game) if player == LEFT else le(game, b)
        undominated.append(make("forall", a, options, apart))
        irreversible.append(make("forall", a, options, make("forall", b, answers, not_(reverses))))
    necessary = and_(equal(game, written), *undominated)
    return and_(implies(claim, necessary), implies(and_(necessary, *irreversible), claim))


# Numbers. For x = m/2^j in lowest terms, step(x) is 2^-j.


def _step(x: Term) -> Term:
    return make("step", x)


@rule
def step_range(_: Theory, x: Term) -> Term:
    """A step is 1, or positive and at most ½; and no number lies nearer to 0 than its step."""
    s = _step(x)
    away = or_(and_(same(x, ZERO), same(s, ONE)), le(s, x), le(x, make("neg", s)))
    return and_(lt(ZERO, s), or_(same(s, ONE), le(product(TWO, s), ONE)), away)


@rule
def step_grid(_: Theory, x: Term, j: Term) -> Term:
    """For j ≥ 0, x is a multiple of 2^-j just if its step is at least that; else it is half."""
    s, unit = _step(x), make("pow2", make("neg", j))
    on_grid = whole(product(x, make("pow2", j)))
    return implies(le(ZERO, j), make("if", on_grid, le(unit, s), le(product(TWO, s), unit)))


@rule
def step_gap(_: Theory, x: Term, y: Term) -> Term:
    """Two numbers lie on the finer of their grids; on the same one, both are odd multiples."""
    s, t = _step(x), _step(y)
    odd = implies(and_(same(s, t), lt(s, ONE)), le(plus(x, product(TWO, s)), y))
    return and_(
        implies(or_(same(x, y), same(x, make("neg", y))), same(s, t)),
        implies(lt(x, y), and_(le(plus(x, make("min", s, t)), y), odd)),
        implies(lt(s, t), le(product(TWO, s), t)),
    )


@rule
def odd_multiple(_: Theory, x: Term, k: Term) -> Term:
    """A dyadic number with an odd multiple that is whole is itself whole."""
    return implies(and_(same(make("mod", k, TWO), ONE), whole(product(k, x))), whole(x))


@rule
def simplest(_: Theory, low: Term, high: Term, x: Term) -> Term:
    """The simplest number in an interval is the one inside with no option inside."""
    (has_left, left), (has_right, right) = number_option(x, LEFT), number_option(x, RIGHT)
    fits_in = and_(
        lt(low, x),
        lt(x, high),
        implies(has_left, le(left, low)),
        implies(has_right, le(high, right)),
    )
    return implies(lt(low, high), iff(same(x, make("simplest", low, high)), fits_in))


@rule
def powers(_: Theory, i: Term, j: Term) -> Term:
    """Powers of two are positive, and at least double at each step."""
    p, q = make("pow2", i), make("pow2", j)
    return and_(
        lt(ZERO, p),
        implies(lt(i, j), le(product(TWO, p), q)),
        implies(lt(j, i), le(product(TWO, q), p)),
        implies(same(i, j), same(p, q)),
    )


@rule
def whole_power(_: Theory, j: Term, n: Term) -> Term:
    """For j ≥ 0, 2^j is greater than j, and takes an integer n to an integer."""
    p = make("pow2", j)
    return implies(le(ZERO, j), and_(implies(whole(n), whole(product(n, p))), le(plus(j, ONE), p)))


@rule
def signs(_: Theory, x: Term, y: Term) -> Term:
    """The sign of a product."""
    p = product(x, y)
    alike = or_(and_(lt(ZERO, x), lt(ZERO, y)), and_(lt(x, ZERO), lt(y, ZERO)))
    return and_(iff(same(p, ZERO), or_(same(x, ZERO), same(y, ZERO))), iff(lt(ZERO, p), alike))
