"""One certificate as one Lean file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from cgtproof.kernel.build import not_
from cgtproof.kernel.certificate import Certificate, Deduction, Entry, Played, Strategy, Table
from cgtproof.kernel.checker import conclusion
from cgtproof.kernel.deduction import game_to_win
from cgtproof.kernel.definitions import Definition, Definitions
from cgtproof.kernel.tables import moves_of
from cgtproof.kernel.terms import Term
from cgtproof.kernel.theory import Theory
from cgtproof.views.lean import boards
from cgtproof.views.lean.deductions import Deductions
from cgtproof.views.lean.definitions import Translated, in_order
from cgtproof.views.lean.errors import Unexportable
from cgtproof.views.lean.module import Fact, Module
from cgtproof.views.lean.names import comment, identifier
from cgtproof.views.lean.reasoning import Reasoner
from cgtproof.views.lean.rows import Rows
from cgtproof.views.lean.strategies import FiniteStrategy
from cgtproof.views.lean.tables import add_table
from cgtproof.views.lean.terms import CAST
from cgtproof.views.lean.weights import DEPTH, depths
from cgtproof.views.statement import theorem_file

HEADER = "-- Written by cgtproof."
_OPTIONS = """set_option autoImplicit false
set_option linter.all false
set_option linter.unusedVariables false
set_option maxHeartbeats 0
set_option maxRecDepth 100000
noncomputable section"""


def lean_file(certificate: Certificate, stem: str) -> str:
    """For an accepted certificate. Its declarations are in the namespace `Cgt.Theorems.<stem>`."""
    try:
        return _Translation(certificate).text(stem)
    except RecursionError:
        raise Unexportable("a term is too deeply nested") from None


class _Translation:
    def __init__(self, certificate: Certificate) -> None:
        self._certificate = certificate
        if any(d.name == CAST or d.name.endswith(DEPTH) for d in certificate.definitions):
            raise Unexportable("a definition has a name that the export needs for itself")
        self._own = in_order(certificate.definitions)
        self._added = in_order_after(self._own, _counters(certificate))
        self._module = Module(Theory(Definitions([*self._own, *self._added])))
        self._reasoner = Reasoner(self._module)
        self._rows = Rows(self._reasoner)
        self._deductions = Deductions(self._reasoner, self._rows)

    def text(self, stem: str) -> str:
        module, certificate = self._module, self._certificate
        name = module.print.names.of(certificate, certificate.name or stem)
        claim = certificate.statement if certificate.verdict == "proved" else not_(certificate.statement)
        statement = module.written(module.lifted.lift(claim, None))
        own, added = ([Translated(self._reasoner, d) for d in ds] for ds in (self._own, self._added))
        definitions = [definition.text() for definition in own]
        module.declarations += [definition.text() for definition in added]
        for definition in (*own, *added):
            definition.solve()
        self._steps()
        proof = self._concluded(claim)
        rulesets = module.print.rulesets.items()
        parts = [
            f"{HEADER}\nimport Cgt",
            f"/-!\n{self._source()}\n\nBeyond `Cgt.Definitions`, only the definitions here and the last theorem need reading.\n-/",
            f"{_OPTIONS}\nnamespace Cgt.Theorems.{identifier(stem)}",
            *[boards.ruleset_definition(*ruleset) for ruleset in rulesets],
            *definitions,
            "/-! ## The proof -/",
            *[boards.ruleset_lemmas(*ruleset) for ruleset in rulesets],
            *module.declarations,
            "/-! ## The theorem -/",
            f"theorem {name} : {statement} :=\n  {proof}",
            f"#print axioms {name}\n",
        ]
        return "\n\n".join(parts)

    def _source(self) -> str:
        lines = theorem_file(self._certificate).strip().splitlines()
        return "\n".join(["```", *map(comment, lines), "```", f"This is {self._certificate.verdict}."])

    def _steps(self) -> None:
        rows, cited = self._rows, self._citations()
        for number, step in enumerate(self._certificate.steps):
            match step:
                case Strategy():
                    numbers = range(len(rows.all), len(rows.all) + len(step.rows))
                    uses = [(row, game) for row in numbers for game in cited[row]]
                    strategy = FiniteStrategy(self._reasoner, step, numbers.start, uses)
                    rows.strategies |= dict.fromkeys(numbers, strategy)
                    rows.all += step.rows
                case Table():
                    add_table(self._reasoner, rows, step)
                case Deduction():
                    self._deductions.add(number, step)

    def _citations(self) -> dict[int, list[Term]]:
        """For each row, the games that it is cited for."""
        steps, lifted = self._certificate.steps, self._module.lifted
        rows = [row for step in steps if not isinstance(step, Deduction) for row in step.rows]
        instances = [i for step in steps if isinstance(step, Deduction) for i in step.instances]
        replies = [r for step in steps if isinstance(step, Table) for row in step.rows for r in row.replies]
        cited = defaultdict(list)
        for played in instances:
            if isinstance(played, Played):
                cited[played.row].append(game_to_win(lifted(played.claim))[0])
        for landing in [*replies, *[i for i in instances if isinstance(i, Entry)]]:
            for part in landing.parts:
                cited[part.row].append(lifted(rows[part.row].game))
        return cited

    def _concluded(self, claim: Term) -> str:
        certificate, lifted = self._certificate, self._module.lifted
        reached = next(
            self._deductions.goals[number]
            for number, step in enumerate(certificate.steps)
            if isinstance(step, Deduction) and step.goal is conclusion(certificate)
        )
        instances = self._instances(lifted(certificate.statement), certificate.counterexample)
        return self._reasoner.prove(lifted(claim), [reached, *instances])

    def _instances(self, claim: Term, values: Sequence[Term]) -> Iterator[Fact]:
        """The statement at its counterexample."""
        for value in values:
            while claim.op == "->":
                claim = claim.args[1]
            yield self._reasoner.quantifiers.instance(claim, value)
            claim = self._reasoner.quantifiers.case(claim, value)


def _counters(certificate: Certificate) -> list[Definition]:
    """Tables that unfold calls need a count of the unfoldings."""
    theory = Theory(Definitions(certificate.definitions))
    rows = [row for step in certificate.steps if isinstance(step, Table) for row in step.rows]
    unfolds = any(move.kind == "unfold" for row in rows for move in moves_of(theory, row))
    return list(depths(theory.definitions)) if unfolds else []


def in_order_after(own: Sequence[Definition], added: Sequence[Definition]) -> list[Definition]:
    return [d for d in in_order([*own, *added]) if d not in own]
