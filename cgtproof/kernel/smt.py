"""The bridge to z3: quantifier-free linear arithmetic, of which only `unsat` is believed.

Anything else in a claim (a comparison of games, a quantifier, a product, a power) is an unknown
constant. Dyadic numbers are read as reals. Both only add models, so `unsat` stays true.
"""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from cgtproof.kernel.build import FALSE, ONE, TRUE, ZERO
from cgtproof.kernel.dyadic import Dyadic, numeral
from cgtproof.kernel.errors import LimitReached
from cgtproof.kernel.polynomials import Polynomial, add, polynomial
from cgtproof.kernel.terms import CLAIM, INT, NUMBER, Term, fits, make

# In z3's deterministic units, so that the clock never decides a verdict.
RESOURCE_LIMIT = 200_000_000
# Past this many cases, a mixed inequality is left whole.
MAX_CASES = 24

# z3's own defaults, which a program that calls us may have changed with `z3.set_param`.
_NO_LIMIT = 2**32 - 1
_CONTEXT_DEFAULTS = {"model": True, "proof": False, "smtlib2_compliant": False}
_SOLVER_DEFAULTS = {
    "timeout": _NO_LIMIT,
    "max_conflicts": _NO_LIMIT,
    "random_seed": 0,
    "arith.solver": 6,
    "arith.ignore_int": False,
}

_CONNECTIVES = {"and": "and true", "or": "or false", "not": "not", "<->": "=", "if": "ite"}


def is_arithmetic(claim: Term) -> bool:
    return claim.op in ("<=", "===") and fits(claim.args[0], NUMBER)


class Query:
    """A simplified claim as SMT-LIB. Every name in the text is generated here."""

    def __init__(self, claim: Term) -> None:
        self.names: dict[Term, str] = {}
        self.unknowns: list[Term] = []
        self._formulas: list[Term] = []  # each after its parts
        self._asserted = [claim]
        for assertion in self._asserted:  # grows as `if` and `//` are met
            self._collect(assertion)
        # z3 can search forever on inequalities that mix integers with reals. If there is one,
        # each real becomes an integer plus a fraction, and the two are compared apart.
        sums = [polynomial(f.args[0]) for f in self._formulas if is_arithmetic(f)]
        self.split = any(len({m.sort for m in p if m is not ONE}) > 1 for p in sums)

    @property
    def text(self) -> str:
        return self._text(0, 0, 0)

    def _text(self, unknowns: int, formulas: int, asserted: int) -> str:
        """The text, after so many of each kind of line."""
        lines = [self._declare(unknown) for unknown in self.unknowns[unknowns:]]
        lines += map(self._define, self._formulas[formulas:])
        return "\n".join(lines + [f"(assert {self.names[a]})" for a in self._asserted[asserted:]])

    def _collect(self, term: Term) -> None:
        if term in self.names:
            return
        self.names[term] = f"t{len(self.names)}"
        if is_arithmetic(term):
            parts = [m for m in polynomial(term.args[0]) if m is not ONE]
        elif term.sort is CLAIM and term.op in _CONNECTIVES:
            parts = list(term.args)
        else:
            self.unknowns.append(term)
            self._asserted += _meaning(term)
            return
        for part in parts:
            self._collect(part)
        self._formulas.append(term)

    def _declare(self, unknown: Term) -> str:
        name = self.names[unknown]
        if unknown.sort is not NUMBER:
            return f"(declare-const {name} {'Int' if unknown.sort is INT else 'Bool'})"
        if not self.split:
            return f"(declare-const {name} Real)"
        return (
            f"(declare-const {name} Int) (declare-const {name}f Real)"
            f" (assert (and (<= 0.0 {name}f) (< {name}f 1.0)))"
        )

    def _define(self, formula: Term) -> str:
        return f"(define-fun {self.names[formula]} () Bool {self._body(formula)})"

    def _body(self, formula: Term) -> str:
        if not is_arithmetic(formula):
            arguments = " ".join(self.names[arg] for arg in formula.args)
            return f"({_CONNECTIVES[formula.op]} {arguments})"
        relation = "<=" if formula.op == "<=" else "="
        p = polynomial(formula.args[0])
        constant = p.pop(ONE, 0)
        scale = max(coefficient.denominator for coefficient in p.values())
        p, bound = {m: c * scale for m, c in p.items()}, -constant * scale
        if all(m.sort is INT for m in p):
            if relation == "=" and bound.denominator > 1:
                return "false"
            return f"({relation} {self._sum(p, INT)} {_integer(math.floor(bound))})"
        if self.split:
            return self._by_cases(relation, p, bound)
        return f"({relation} {self._sum(p, NUMBER)} {_real(bound)})"

    def _by_cases(self, relation: str, p: Polynomial, bound: Dyadic) -> str:
        """I + F ≤ b exactly when, for some integer t, I ≤ t and F ≤ b − t; likewise for =.

        F is a sum of fractions and so is bounded, which leaves few values of t to try.
        """
        fractions = {m: c for m, c in p.items() if m.sort is NUMBER}
        whole, fraction = self._sum(p, INT), self._sum(fractions, NUMBER, "f")
        first = math.floor(bound - sum(c for c in fractions.values() if c > 0))
        last = math.floor(bound - sum(c for c in fractions.values() if c < 0))
        if last - first >= MAX_CASES:
            return f"({relation} (+ (to_real {whole}) {fraction}) {_real(bound)})"
        cases = [
            f"(and ({relation} {whole} {_integer(t)}) ({relation} {fraction} {_real(bound - t)}))"
            for t in range(first, last + 1)
        ]
        return f"(or false {' '.join(cases)})"

    def _sum(self, p: Polynomial, sort: str, suffix: str = "") -> str:
        write = _integer if sort is INT else _real
        summands = [f"(* {write(c)} {self.names[m]}{suffix})" for m, c in p.items()]
        return f"(+ {write(0)} {' '.join(summands)})"


def _meaning(unknown: Term) -> Iterable[Term]:
    """The inequalities that fix the value of an `if` or a `//`."""
    if unknown.op == "if":
        condition, *branches = unknown.args
        yield make("if", condition, *[make("===", add(unknown, b, -1), ZERO) for b in branches])
    if unknown.op == "div":
        x, divisor = unknown.args
        yield make("<=", add(add(ZERO, unknown, divisor.value), x, -1), ZERO)
        yield make("not", make("<=", add(add(divisor, unknown, divisor.value), x, -1), ZERO))


def _integer(n: Dyadic) -> str:
    return numeral(n) if n >= 0 else f"(- {numeral(-n)})"


def _real(x: Dyadic) -> str:
    text = f"{numeral(abs(x.numerator))}.0"
    text = text if x.denominator == 1 else f"(/ {text} {numeral(x.denominator)}.0)"
    return text if x >= 0 else f"(- {text})"


def check(solver: Any, *assumptions: Any) -> str:
    """`sat`, `unsat` or `unknown`. z3's own text for an answer depends on its printing mode."""
    import z3

    answer = solver.check(*assumptions)
    return "sat" if answer == z3.sat else "unsat" if answer == z3.unsat else "unknown"


class Solver:
    """One z3 context, started only when a query needs it."""

    def __init__(self, limit: int = RESOURCE_LIMIT) -> None:
        self._limit = limit
        self.refuted: list[Query] = []  # every query whose `unsat` has been believed

    @cached_property
    def _context(self) -> Any:
        import z3

        return z3.Context(**_CONTEXT_DEFAULTS)

    def empty(self) -> Any:
        """A z3 solver with no assertions."""
        import z3

        solver = z3.SimpleSolver(ctx=self._context)
        # Left to itself, z3 would catch Ctrl-C, and pass it off as `unknown`.
        solver.set(rlimit=self._limit, ctrl_c=False, **_SOLVER_DEFAULTS)
        return solver

    def run(self, query: Query) -> tuple[str, Any]:
        """z3's answer (`sat`, `unsat` or `unknown`), and the z3 solver that gave it."""
        import z3

        solver = self.empty()
        try:
            solver.from_string(query.text)
            return check(solver), solver
        except z3.Z3Exception:  # how z3 reports some limits, such as that on memory
            return "unknown", solver

    def is_unsatisfiable(self, claim: Term) -> bool:
        """Whether a simplified claim is false for all values of its unknowns."""
        if claim is TRUE or claim is FALSE:
            return claim is FALSE
        answer, _ = self.run(query := Query(claim))
        if answer not in ("sat", "unsat"):
            raise LimitReached("z3 reached its limit on work or memory")
        self.refuted += [query] * (answer == "unsat")
        return answer == "unsat"
