"""Looks for something false in an accepted certificate, by the naive model at sampled values."""

import signal
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import cache

import naive

from cgtproof.kernel.boards import interpreter
from cgtproof.kernel.build import ZERO_GAME, implies, le, not_, num
from cgtproof.kernel.certificate import Deduction, Row
from cgtproof.kernel.checker import conclusion
from cgtproof.kernel.terms import OUTCOME, TYPES, literal, make, rebuild
from cgtproof.kernel.words import factors_of
from cgtproof.language import read_source, source

POINTS = 24
LARGEST_BOARD = 9
_SIDES = [(), *[(naive.number(x),) for x in (0, 1, -1)], (naive.nimber(1),)]
SAMPLES = {
    "nat": range(7),
    "int": range(-4, 6),
    "number": [Fraction(k, 8) for k in (-16, -8, -4, -1, 0, 1, 2, 4, 6, 8, 12, 16)],
    "game": [naive.form(left, right) for left in _SIDES for right in _SIDES],
}


class TooSlow(BaseException):
    """Not an `Exception`, so that nothing under test can catch it."""


@contextmanager
def alarm(seconds):
    def ring(*_):
        raise TooSlow

    usual = signal.signal(signal.SIGVTALRM, ring)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, 0.1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, usual)


class Undetermined(Exception):
    """Samples cannot show that a `forall` holds, or that an `exists` fails."""


class Sampling(naive._Model):
    def value(self, term, values):
        if term.op in ("forall", "exists") and term.args[1].op in TYPES:
            bound, domain, body = term.args
            cases = [(body, {**values, bound: v}) for v in SAMPLES[domain.op]]
            return self.settled(cases, term.op == "exists", is_complete=False)
        if term.op in ("and", "or"):
            return self.settled([(part, values) for part in term.args], term.op == "or")
        if term.op == "board":
            return board_form(term.args[0], term.name)
        if term.op == "rectangle":
            rows, columns = (max(0, int(self.value(side, values))) for side in term.args[1:])
            return board_form(term.args[0], "|".join(["." * min(columns, 99)] * min(rows, 99)))
        if term.op == "word":
            runs = [(u, int(self.value(n, values)) if n else 1) for u, n in factors_of(term)]
            runs = [] if any(n < 0 for _, n in runs) else runs
            return board_form(term.args[0], "".join(u * min(n, 99) for u, n in runs))
        return super().value(term, values)

    def settled(self, cases, decisive, is_complete=True):
        for case in cases:
            try:
                if bool(self.value(*case)) == decisive:
                    return decisive
            except (Undetermined, naive.TooBig):
                is_complete = False
        if not is_complete:
            raise Undetermined
        return not decisive


@cache
def board_form(rules, text):
    """Whole boards, with no splitting or symmetry. Their moves are tested elsewhere."""
    if len(text) - text.count("|") > LARGEST_BOARD:
        raise naive.TooBig
    sides = [interpreter(rules).options(text, player) for player in (0, 1)]
    return naive.form(*[[board_form(rules, option) for option in side] for side in sides])


def claims_in(certificate):
    """All that the kernel has accepted: the conclusion, and every goal and row."""
    yield conclusion(certificate)
    for step in certificate.steps:
        if isinstance(step, Deduction):
            yield step.goal
            continue
        for row in step.rows:
            won = not_(le(row.game, ZERO_GAME)) if row.first else le(ZERO_GAME, row.game)
            yield implies(row.guard, won) if isinstance(row, Row) else won


def falsehood(certificate, random, skipped=frozenset(), seconds=2):
    """A claim that fails, with the values at which it does; or None."""
    model = Sampling(certificate.definitions)
    with suppress(TooSlow), alarm(seconds):
        for claim in dict.fromkeys(c for c in claims_in(certificate) if c not in skipped):
            for _ in range(POINTS if claim.free else 1):
                values = {x: random.choice(SAMPLES[x.sort.value]) for x in sorted(claim.free)}
                with suppress(Undetermined, naive.TooBig, RecursionError, OverflowError):
                    if not model.value(claim, values):
                        return claim, values
    return None


def as_it_is_read(term):
    """The parser has one spelling for each of these, with the same meaning."""
    term = rebuild(term, map(as_it_is_read, term.args))
    if term.op in ("and", "or") and len(term.args) == 1:
        return term.args[0]
    if term.op == "===" and term.args[0].sort is OUTCOME:
        return make("=", *term.args)
    if term.op == "neg" and term.args[0].op == "literal":
        return literal(-term.args[0].value)
    if term.op == "negative" and term.args[0].op == "num" and term.args[0].args[0].op == "literal":
        return num(literal(-term.args[0].args[0].value))
    return term


def reads_back(certificate):
    """Whether the printed statement, read again, prints the same. Odd names change only once."""

    def printed(statement, definitions=()):
        return source(statement, definitions).split("theorem ")[-1]

    stated = certificate.statement
    read = read_source(source(stated, certificate.definitions))[-1]
    return any(
        printed(tidy(read.statement), read.definitions) == printed(tidy(stated))
        for tidy in (lambda term: term, as_it_is_read)
    )
