"""One certificate as one Lean file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from cgtproof.explain.statement import theorem_file
from cgtproof.export.lean.errors import Unexportable
from cgtproof.export.lean.facts.reasoning import Reasoner
from cgtproof.export.lean.facts.strategies import FiniteStrategy
from cgtproof.export.lean.project import HEADER
from cgtproof.export.lean.steps.deductions import Deductions
from cgtproof.export.lean.steps.definitions import LeanDefinition, in_order
from cgtproof.export.lean.steps.rows import RowFacts
from cgtproof.export.lean.steps.tables import add_table
from cgtproof.export.lean.steps.weights import DEPTH, depths, unfolds
from cgtproof.export.lean.text import boards
from cgtproof.export.lean.text.module import Fact, LeanModule
from cgtproof.export.lean.text.names import comment, namespace
from cgtproof.export.lean.text.terms import CAST
from cgtproof.kernel.build import not_
from cgtproof.kernel.certificate import (
    Certificate,
    Deduction,
    Entry,
    Played,
    Row,
    Rule,
    Strategy,
    Table,
)
from cgtproof.kernel.checker import conclusion
from cgtproof.kernel.deduction import game_to_win
from cgtproof.kernel.definitions import Definition, Definitions
from cgtproof.kernel.terms import Term
from cgtproof.kernel.theory import Theory

_OPENING = """{header}
import Cgt
/-!
```
{source}
```
This is {verdict}. To believe that, read `Cgt/Definitions.lean`, `Cgt/Rulesets.lean` if there are
boards, any definitions before "The proof", and the last theorem.
-/
set_option autoImplicit false
set_option Elab.async false
set_option linter.all false
set_option linter.unusedVariables false
set_option maxHeartbeats 0
set_option maxRecDepth 100000
noncomputable section
namespace Cgt.Theorems.{module}"""


def lean_file(certificate: Certificate, stem: str) -> str:
    """For an accepted certificate. The file's stem names its namespace."""
    if _cites_words(certificate):
        raise Unexportable("it is about boards of every length")
    if any(d.name == CAST or d.name.endswith(DEPTH) for d in certificate.definitions):
        raise Unexportable("a definition has a name that the export needs for itself")
    source = "\n".join(map(comment, theorem_file(certificate).strip().split("\n")))
    opening = _OPENING.format(
        header=HEADER, source=source, verdict=certificate.verdict, module=namespace(stem)
    )
    return "\n\n".join([opening, *_Translation(certificate).parts(certificate.name or stem)]) + "\n"


class _Translation:
    def __init__(self, certificate: Certificate) -> None:
        self._certificate = certificate
        self._own, self._added = in_order(certificate.definitions), _counters(certificate)
        self._module = LeanModule(Theory(Definitions([*self._own, *self._added])))
        self._reasoner = Reasoner(self._module)
        self._rows = RowFacts(self._reasoner)
        self._deductions = Deductions(self._reasoner, self._rows)

    def parts(self, name: str) -> list[str]:
        module, claim = self._module, self._certificate.statement
        claim = claim if self._certificate.verdict == "proved" else not_(claim)
        # What a person reads is written first, and so has the first choice of names.
        own = [LeanDefinition(self._reasoner, definition) for definition in self._own]
        definitions = [definition.text() for definition in own]
        statement = module.written(module.lifted.lift(claim, None))
        name = module.written.names.of(Certificate, name)
        added = [LeanDefinition(self._reasoner, definition) for definition in self._added]
        module.declarations += [definition.text() for definition in added]
        for definition in (*own, *added):
            definition.solve()
        self._steps()
        proof = self._concluded(claim)
        rulesets = module.written.rulesets.items()
        return [
            *[boards.ruleset_definition(*ruleset) for ruleset in rulesets],
            *definitions,
            "/-! ## The proof -/",
            *[boards.ruleset_lemmas(*ruleset) for ruleset in rulesets],
            *module.declarations,
            "/-! ## The theorem -/",
            f"theorem {name} : {statement} :=\n  {proof}",
            f"#print axioms {name}",
        ]

    def _steps(self) -> None:
        reasoner, rows, cited = self._reasoner, self._rows, defaultdict(list)
        for row, game in _citations(self._certificate):
            cited[row].append(self._module.lifted(game))
        for number, step in enumerate(self._certificate.steps):
            match step:
                case Strategy():
                    start = len(rows.all)
                    numbers = range(start, start + len(step.rows))
                    uses = [(row, game) for row in numbers for game in cited[row]]
                    strategy = FiniteStrategy(reasoner, reasoner.listings, step, start, uses)
                    rows.strategies |= dict.fromkeys(numbers, strategy)
                    rows.all += step.rows
                case Table():
                    add_table(reasoner, rows, step)
                case Deduction():
                    self._deductions.add(number, step)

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


def _citations(certificate: Certificate) -> Iterator[tuple[int, Term]]:
    """Each use of a row, with the game that it is used for."""
    steps = certificate.steps
    rows = [row for step in steps if not isinstance(step, Deduction) for row in step.rows]
    instances = [i for step in steps if isinstance(step, Deduction) for i in step.instances]
    yield from ((i.row, game_to_win(i.claim)[0]) for i in instances if isinstance(i, Played))
    parts = [part for i in instances if isinstance(i, Entry) for part in i.parts]
    parts += [p for row in rows if isinstance(row, Row) for r in row.replies for p in r.parts]
    yield from ((part.row, rows[part.row].game) for part in parts)


def _counters(certificate: Certificate) -> list[Definition]:
    """Tables that unfold calls need a count of the unfoldings."""
    theory = Theory(Definitions(certificate.definitions))
    rows = [row for step in certificate.steps if isinstance(step, Table) for row in step.rows]
    return in_order(list(depths(theory.definitions))) if unfolds(theory, rows) else []


def _cites_words(certificate: Certificate) -> bool:
    cited = [i for step in certificate.steps if isinstance(step, Deduction) for i in step.instances]
    return any(isinstance(i, Rule) and i.name == "words" for i in cited)
