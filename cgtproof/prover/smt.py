"""What the prover asks of z3: small dyadic models, and which assumptions a proof needs."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from cgtproof.engine import spend
from cgtproof.kernel.build import FALSE, and_, not_, or_
from cgtproof.kernel.dyadic import Dyadic, exact, is_dyadic, numeral
from cgtproof.kernel.smt import Query, Solver, check
from cgtproof.kernel.terms import CLAIM, INT, Term, call
from cgtproof.kernel.theory import Theory
from cgtproof.prover.errors import Stuck
from cgtproof.prover.tuning import Tuning

# The solver's value for each unknown number. Only those of variables need be real.
Model = dict[Term, Dyadic]


def point_of(model: Model, variables: Iterable[Term]) -> dict[Term, Dyadic] | None:
    """The model's values for the variables, unless one of them is not dyadic."""
    point = {x: model.get(x, 0) for x in sorted(variables)}
    return point if all(map(is_dyadic, point.values())) else None


class SmtSolver:
    def __init__(self, theory: Theory, tuning: Tuning) -> None:
        self._theory, self._tuning, self._solver = theory, tuning, Solver(tuning.smt_limit)
        self._counted = 0

    def _run(self, claim: Term) -> tuple[Query, Any, bool]:
        query = Query(claim)
        answer, solver = self._solver.run(query)
        self.charge(solver, (16 if query.split else 6) * len(query.names))
        if answer not in ("sat", "unsat"):
            raise Stuck("z3 could not decide a side condition")
        return query, solver, answer == "sat"

    def start(self, query: Query) -> Any:
        """A z3 solver that holds the query, and can be given more."""
        return self._solver.run(query)[1]

    def charge(self, solver: Any, extra: int) -> None:
        """Count a query as work. z3 counts its own share, for the whole context."""
        before, self._counted = self._counted, _work_done(solver, self._counted)
        spend(self._tuning.query_work + extra + (self._counted - before) // 12)

    def is_valid(self, claim: Term) -> bool:
        denial = self._theory.simplify(not_(claim))
        return denial is FALSE or not self._run(denial)[2]

    def model(self, claim: Term) -> Model | None:
        """Values that satisfy the claim, small and dyadic where they can be; None if none do."""
        claim = self._theory.simplify(claim)
        if claim is FALSE:
            return None
        query, solver, satisfiable = self._run(claim)
        return _ModelShrinker(query, solver, self._tuning).shrunk() if satisfiable else None

    def core(self, claim: Term, optional: Sequence[Term]) -> list[int]:
        """The indices of a few optional claims that are enough to contradict `claim`."""
        simplify = self._theory.simplify
        if not optional or simplify(claim) is FALSE:
            return []
        import z3

        switches = [call(f"switch {i}", CLAIM) for i in range(len(optional))]
        guarded = [or_(not_(s), simplify(c)) for s, c in zip(switches, optional, strict=True)]
        query, solver, _ = self._run(and_(simplify(claim), *guarded))
        constants = [z3.Bool(query.names[s], solver.ctx) for s in switches]

        def shrunk(indices: list[int]) -> list[int] | None:
            if solver.check(*[constants[i] for i in indices]) != z3.unsat:
                return None
            used = {constant.get_id() for constant in solver.unsat_core()}
            return [i for i in indices if constants[i].get_id() in used]

        needed = shrunk(list(range(len(optional))))
        if needed is None:
            return list(range(len(optional)))
        for index in needed[::-1] if len(needed) <= 40 else ():
            fewer = shrunk([i for i in needed if i != index]) if index in needed else None
            needed = needed if fewer is None else fewer
        return needed


def _work_done(solver: Any, at_least: int) -> int:
    statistics = solver.statistics()
    counted = "rlimit count" in statistics.keys()  # noqa: SIM118 (z3's is no dictionary)
    return max(at_least, int(statistics.get_key_value("rlimit count")) if counted else 0)


class _ModelShrinker:
    """Narrows a satisfiable query until its variables are small and dyadic."""

    def __init__(self, query: Query, solver: Any, tuning: Tuning) -> None:
        import z3

        self._solver, self._tuning = solver, tuning
        self._parts: dict[Term, list[Any]] = {}
        for unknown in query.unknowns:
            name = query.names[unknown]
            if unknown.sort is INT:
                self._parts[unknown] = [z3.Int(name, solver.ctx)]
            elif unknown.sort is not CLAIM and query.split:
                self._parts[unknown] = [z3.Int(name, solver.ctx), z3.Real(f"{name}f", solver.ctx)]
            elif unknown.sort is not CLAIM:
                self._parts[unknown] = [z3.Real(name, solver.ctx)]
        self._variables = [unknown for unknown in self._parts if unknown.op == "variable"]
        self._values = self._read()

    def shrunk(self) -> Model:
        for box in self._tuning.model_boxes:
            if all(-2 * box <= self._values[x] <= 2 * box for x in self._variables):
                break
            wholes = [self._parts[x][0] for x in self._variables]
            if self._narrow([bound for x in wholes for bound in (x <= box, x >= -box)]):
                break
        for _ in range(2):  # fixing one variable can move another off the grid
            for x in self._variables:
                if not is_dyadic(self._values[x]):
                    self._round(x)
        return self._values

    def _round(self, x: Term) -> None:
        for grid in self._tuning.model_grids:
            below = math.floor(self._values[x] * (1 << grid))
            for value in (Fraction(below, 1 << grid), Fraction(below + 1, 1 << grid)):
                pieces: Any = divmod(value, 1) if len(self._parts[x]) == 2 else [value]
                pairs = zip(self._parts[x], pieces, strict=True)
                if self._narrow([part == part.sort().cast(numeral(v)) for part, v in pairs]):
                    return

    def _narrow(self, constraints: list[Any]) -> bool:
        spend(self._tuning.query_work // 4)
        self._solver.push()
        self._solver.add(*constraints)
        if check(self._solver) != "sat":
            self._solver.pop()
            return False
        self._values = self._read()
        return True

    def _read(self) -> Model:
        model = self._solver.model()

        def value(part: Any) -> Fraction:
            digits = model.eval(part, model_completion=True).as_string().split("/")
            return Fraction(*[int(Decimal(number)) for number in digits])

        return {x: exact(sum(map(value, parts))) for x, parts in self._parts.items()}
