"""Why a statement is false: the comparison that fails, its two sides, and the winning move.

The verdict is the kernel's. The explanation is the engine's, and is left out if it costs too much.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice

from cgtproof.engine import (
    ZERO,
    Calculator,
    CanonicalGame,
    OutOfTime,
    OutOfWork,
    Value,
    allowance,
    as_term,
    at,
    deadline,
)
from cgtproof.explain.boards import drawing, with_named_boards
from cgtproof.explain.document import Text, joined
from cgtproof.explain.form_facts import PLAYERS, FormFacts, in_order
from cgtproof.explain.statement import assigned, assignment, counterexample, plain_zeros
from cgtproof.explain.terminal import plain
from cgtproof.explain.values import OUTCOMES, written
from cgtproof.kernel.build import ZERO_GAME, difference
from cgtproof.kernel.certificate import Certificate
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.forms import LEFT, OPTIONS_OF, RIGHT
from cgtproof.kernel.terms import (
    BINDERS,
    GAME,
    RELATIONS,
    TYPES,
    Term,
    literal,
    make,
    substitute,
    subterms,
)
from cgtproof.kernel.theory import Theory
from cgtproof.language import show

WORK = 1_000_000
SECONDS = 5
MOST_REASONS = 3
# Past this many characters, a value explains nothing.
_LONGEST = 300
_RELATION = {(True, True): "=", (True, False): "<", (False, True): ">", (False, False): "||"}
_DECIDED_BY = {**dict.fromkeys(("<", "<=", "|>"), LEFT), **dict.fromkeys((">", ">=", "<|"), RIGHT)}


@contextmanager
def if_cheap(work: int, seconds: float) -> Iterator[None]:
    """Gives up quietly at a limit. The clock is only for work that the engine does not count."""
    failures = OutOfTime, OutOfWork, Rejected, RecursionError
    with suppress(*failures), deadline(seconds), allowance(work):
        yield


def opening(certificate: Certificate) -> list[str]:
    lines = [f"Read as: {show(certificate.statement)}"]
    if values := counterexample(certificate):
        lines.append(f"Counterexample: {assignment(values)}")
        lines += _drawn(certificate)
    return lines


def _drawn(certificate: Certificate) -> list[str]:
    """The boards whose sizes the counterexample gives."""
    stated = with_named_boards(certificate.statement, certificate.definitions)
    if not any(term.op in ("word", "rectangle") and term.free for term in subterms(stated)):
        return []
    return drawing(with_named_boards(failing_case(certificate)[1], certificate.definitions))


def closing(note: str) -> list[str]:
    return [f"Note: {note}"] if note else []


def reasons(certificate: Certificate, seconds: float) -> list[str]:
    with deadline(seconds):
        return list(map(plain, explained(certificate, WORK)))


def explained(certificate: Certificate, work: int) -> list[Text]:
    explainer = _Explainer(Definitions(certificate.definitions))
    lines = []
    with if_cheap(work, SECONDS):
        for line in _explanation(explainer, certificate):  # those found before a limit are kept
            lines.append(line)
    return lines


def _explanation(explainer: "_Explainer", certificate: Certificate) -> Iterator[Text]:
    hypotheses, failing = failing_case(certificate)
    games = [(x, value) for x, value in counterexample(certificate) if value.sort is GAME]
    for x, game in games:
        yield from explainer.forms.uncanonical(x, game)
    if games and hypotheses:
        yield "The hypothesis holds: ", *_clipped(joined(map(_conjunct, hypotheses), " and ")), "."
    for claim, holds, values in islice(explainer.causes(failing, False, ()), MOST_REASONS):
        place = ("At ", *assigned(values), ", ") if values else ()
        if claim is not certificate.statement:
            yield *place, plain_zeros(claim), f" is {'true' if holds else 'false'}."
        yield from explainer.facts(claim)


def _conjunct(claim: Term) -> Text:
    is_loose = claim.op in ("or", "->", "<->", "if", *BINDERS)
    return ("(", plain_zeros(claim), ")") if is_loose else (plain_zeros(claim),)


def failing_case(certificate: Certificate) -> tuple[list[Term], Term]:
    """The hypotheses and the conclusion, at the counterexample."""
    claim, hypotheses = certificate.statement, []
    for value in (*certificate.counterexample, None):
        while claim.op == "->":
            hypotheses.append(claim.args[0])
            claim = claim.args[1]
        if value is not None:
            claim = substitute(claim.args[2], {claim.args[0]: value})
    return hypotheses, claim


Values = tuple[tuple[Term, Term], ...]
# A claim with no connectives, whether it holds, and the inner variables' values that gave it.
Cause = tuple[Term, bool, Values]


class _Explainer:
    def __init__(self, definitions: Definitions) -> None:
        self._definitions = definitions
        self._calculator = Calculator(Theory(definitions))
        self.forms = FormFacts(self._calculator)
        self._value = self._calculator.value

    def causes(self, claim: Term, holds: bool, values: Values) -> Iterator[Cause]:
        """The parts of a closed claim that make it hold, or fail."""
        match claim.op, claim.args:
            case "not", (inner,):
                yield from self.causes(inner, not holds, values)
            case "->", (_, conclusion) if not holds:
                yield from self.causes(conclusion, False, values)
            case "->", (hypothesis, conclusion):
                yield from self.causes(
                    make("or", make("not", hypothesis), conclusion), True, values
                )
            case "and" | "or", parts:
                cases = [(part, values) for part in parts]
                yield from self._among(iter(cases), holds, holds == (claim.op == "and"))
            case "forall" | "exists", _:
                if holds == (claim.op == "exists"):
                    yield from self._among(self._instances(claim, values), holds, False)
                else:
                    yield claim, holds, values
                    yield from self._among(self._examples(claim, values), holds, True)
            case "<->", parts:
                for part in parts:
                    yield from islice(self.causes(part, self._value(part), values), 1)
            case "if", (condition, yes, no):
                yield from self.causes(yes if self._value(condition) else no, holds, values)
            case "call", _:
                yield from self.causes(self._definitions.unfold(claim), holds, values)
            case _:
                yield claim, holds, values

    def _among(
        self, cases: Iterator[tuple[Term, Values]], holds: bool, all_count: bool
    ) -> Iterator[Cause]:
        """The causes of every case, or of the first case that settles the matter."""
        if not all_count:
            cases = islice((case for case in cases if self._truth(case[0]) is holds), 1)
        return chain.from_iterable(self.causes(claim, holds, inner) for claim, inner in cases)

    def _truth(self, claim: Term) -> bool | None:
        try:
            return bool(self._value(claim))
        except Rejected:  # it has an infinite quantifier
            return None

    def _instances(self, claim: Term, values: Values) -> Iterator[tuple[Term, Values]]:
        bound, _, body = claim.args
        for point in self._calculator.points(claim, {}):
            yield at(body, point), (*values, (bound, at(bound, point)))

    def _examples(self, claim: Term, values: Values) -> Iterator[tuple[Term, Values]]:
        """Of cases that all go one way: each of a game's options, or else just the first."""
        bound, domain, body = claim.args
        if domain.op in TYPES:
            zero = ZERO_GAME if bound.sort is GAME else literal(0)
            return iter([(substitute(body, {bound: zero}), (*values, (bound, zero)))])
        return islice(self._instances(claim, values), None if domain.op in OPTIONS_OF else 1)

    def _every_case(self, claim: Term) -> Text:
        """For a `forall` that holds, or an `exists` that fails."""
        bound, domain, body = claim.args
        if not any(self._examples(claim, ())):
            return "There is no ", bound, " in ", domain, "."
        ending = f" is {'true' if claim.op == 'forall' else 'false'}."
        return "For every ", bound, " in ", domain, ", ", *_clipped(_conjunct(body)), ending

    def facts(self, claim: Term) -> Iterator[Text]:
        """What is true in place of the claim."""
        if claim.op in RELATIONS:
            yield from self._comparison(claim)
        elif claim.op == "has_canonical_form":
            yield from self._canonical_form(*claim.args)
        elif claim.op in BINDERS and claim.args[1].op not in OPTIONS_OF:
            yield self._every_case(claim)
        elif claim.op in ("forall", "exists", "in"):
            yield from map(_clipped, self.forms.options(claim.args[1]))
        elif claim.op == "all_small":
            yield from map(_clipped, self.forms.one_sided(claim.args[0]))
        elif claim.args[0].sort is GAME:
            game = self._value(claim.args[0])
            yield "The game's value is ", *_brief(game), "."
            if claim.op in ("infinitesimal", "is_number"):
                left, right = literal(game.left_stop), literal(game.right_stop)
                yield "Its left stop is ", left, ", and its right stop is ", right, "."
            else:
                yield (f"Its outcome is {game.outcome}: {OUTCOMES[game.outcome]}.",)

    def _comparison(self, claim: Term) -> Iterator[Text]:
        a, b = map(self._value, claim.args)
        sides = "The left side is ", *_brief(a), " and the right side is ", *_brief(b)
        if a == b:
            sides = "Both sides are ", *_brief(a)
        if not isinstance(a, CanonicalGame):
            yield *sides, "."
        elif claim.op == "===" and a is b:
            same = "and the same form" if self._value(claim) else "but they are different forms"
            yield "Both sides have the value ", *_brief(a), f", {same}."
        else:
            relation = make(_RELATION[a <= b, b <= a], as_term(a), as_term(b))
            worth_saying = a is not b and len(show(relation)) < _LONGEST
            yield (*sides, ", so in fact ", relation, ".") if worth_saying else (*sides, ".")
            yield from _difference_game(a, b, claim.op)

    def _canonical_form(self, game: Term, claimed: Term) -> Iterator[Text]:
        value = self._value(game)
        if value is not self._value(claimed):
            yield from self._comparison(make("=", game, claimed))
        left, right = (joined(map(_brief, in_order(side))) for side in value.options)
        yield "The canonical form is {", *left, " | ", *right, "}."


def _difference_game(a: CanonicalGame, b: CanonicalGame, op: str) -> Iterator[Text]:
    """Who wins a − b moving first. Of two such players, only one may bear on the relation."""
    winners = [p for p, loses in ((LEFT, a <= b), (RIGHT, b <= a)) if not loses]
    if len(winners) == 2 and op in _DECIDED_BY:
        winners = [_DECIDED_BY[op]]
    if a is ZERO:  # b is easier to read than −b
        a, b, winners = b, a, sorted(1 - player for player in winners)
    game = f"In the {'game' if b is ZERO else 'difference'} ", *_minus(a, b)
    if not winners:
        yield *game, ", whoever moves first loses."
    for player in winners:
        move = _minus(*_winning_move(a, b, player))
        yield *game, f", {PLAYERS[player]} wins moving first, by moving to ", *move, "."


def _winning_move(
    a: CanonicalGame, b: CanonicalGame, player: int
) -> tuple[CanonicalGame, CanonicalGame]:
    moves = chain(
        ((g, b) for g in in_order(a.options[player])),
        ((a, h) for h in in_order(b.options[1 - player])),
    )
    return next((g, h) for g, h in moves if (h <= g if player == LEFT else g <= h))


def _minus(a: CanonicalGame, b: CanonicalGame) -> Text:
    return _clipped((as_term(a) if b is ZERO else difference(as_term(a), as_term(b)),))


def _brief(value: Value) -> Text:
    if isinstance(value, bool | str):
        return (written(value),)
    return _clipped((as_term(value) if isinstance(value, CanonicalGame) else literal(value),))


def _clipped(text: Text) -> Text:
    words = plain(text)
    return text if len(words) <= _LONGEST else (words[:_LONGEST] + "…",)
