"""One certificate as one Lean file; and likewise a library's definitions, or a theorem of its."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from cgtproof.explain.statement import theorem_file
from cgtproof.export.lean import libraries
from cgtproof.export.lean.errors import Unexportable
from cgtproof.export.lean.facts.reasoning import Reasoner
from cgtproof.export.lean.facts.strategies import FiniteStrategy
from cgtproof.export.lean.libraries import Imports, LibraryModule
from cgtproof.export.lean.project import HEADER, THEOREMS, File
from cgtproof.export.lean.steps.deductions import Deductions
from cgtproof.export.lean.steps.definitions import LeanDefinitions, in_order
from cgtproof.export.lean.steps.dependencies import citations, needed_steps
from cgtproof.export.lean.steps.rows import RowFacts
from cgtproof.export.lean.steps.shapes import LeanShape
from cgtproof.export.lean.steps.tables import add_table
from cgtproof.export.lean.steps.weights import DEPTH, depths, unfolds
from cgtproof.export.lean.text import boards
from cgtproof.export.lean.text.module import Fact, LeanModule
from cgtproof.export.lean.text.names import comment, namespace
from cgtproof.export.lean.text.terms import CAST
from cgtproof.kernel.build import not_
from cgtproof.kernel.certificate import Certificate, Deduction, Step, Strategy, Table
from cgtproof.kernel.checker import conclusion
from cgtproof.kernel.definitions import Definition, Definitions
from cgtproof.kernel.terms import Term
from cgtproof.kernel.theory import Theory
from cgtproof.language.traversal import definitions_reached

_OPENING = """{header}
{imports}
/-!
{about}
-/
set_option autoImplicit false
set_option Elab.async false
set_option linter.all false
set_option linter.unusedVariables false
set_option maxHeartbeats 0
set_option maxRecDepth 100000
noncomputable section
namespace Cgt.{module}"""
_ABOUT = """```
{source}
```
This is {verdict}. To believe that, read `Cgt/Definitions.lean`, `Cgt/Rulesets.lean` if there are
boards, any definitions that are opened or made before "The proof", and the last theorem."""
LEANS_OWN = ("xor",)  # of the names that the libraries define
_LIBRARY_THEOREM = "holds"  # its name, within its module's namespace


def lean_file(certificate: Certificate, stem: str) -> str:
    """For an accepted certificate. The file's stem names its namespace."""
    if any(d.name == CAST or d.name.endswith(DEPTH) for d in certificate.definitions):
        raise Unexportable("a definition has a name that the export needs for itself")
    goals = [step.goal if isinstance(step, Deduction) else None for step in certificate.steps]
    last = goals.index(conclusion(certificate))
    translation = _Translation(certificate, libraries.modules(), last)
    source = "\n".join(map(comment, theorem_file(certificate).strip().split("\n")))
    about = _ABOUT.format(source=source, verdict=certificate.verdict)
    return translation.theorem(f"{THEOREMS}.{namespace(stem)}", about, certificate.name or stem)


def library_file(module: LibraryModule) -> File:
    earlier = libraries.modules()[: libraries.modules().index(module)]
    translation = _Translation(libraries.certificates()[module.library], earlier, module.step)
    subject = "The definitions" if module.step is None else "A theorem"
    about = f"{subject} of the library `{module.library}`."
    return File(module.path, translation.library_module(module.name, about))


class _Translation:
    """Of a certificate's definitions, and of the step `last` with those that it rests on."""

    def __init__(
        self, certificate: Certificate, offered: Sequence[LibraryModule], last: int | None
    ) -> None:
        self._certificate, self._last = certificate, last
        self._imports = imports = Imports(certificate.definitions, offered)
        self._needed = needed_steps(certificate.steps, last, imports.theorem)
        steps = [certificate.steps[number] for number in self._needed]
        self._counters = _counters(certificate.definitions, steps)
        self._module = LeanModule(Theory(Definitions([*certificate.definitions, *self._counters])))
        self._reasoner = Reasoner(self._module)
        self._rows = RowFacts(self._reasoner)
        self._deductions = Deductions(self._reasoner, self._rows)
        self._imported: dict[LibraryModule, list[str]] = {}  # with the names that are opened
        # What a person reads has the first choice of names; the longest first, so that a name
        # that gains a prime does not take another's.
        for name in sorted((d.name for d in certificate.definitions if not d.word), key=len)[::-1]:
            self._module.written.names.of(name, name)
        self._own = self._groups(self._not_imported(certificate.definitions))
        self._definitions = [group.text() for group in self._own]

    def theorem(self, module_name: str, about: str, name: str) -> str:
        module, claim = self._module, self._certificate.statement
        claim = claim if self._certificate.verdict == "proved" else not_(claim)
        statement = module.written(module.lifted.lift(claim, None))
        name = module.written.names.of(Certificate, name)
        self._prove()
        ending = [
            "/-! ## The theorem -/",
            f"theorem {name} : {statement} :=\n  {self._concluded(claim)}",
            f"#print axioms {name}",
        ]
        return self._text(module_name, about, ending)

    def library_module(self, module_name: str, about: str) -> str:
        self._prove(_LIBRARY_THEOREM)
        return self._text(module_name, about, [])

    def _text(self, module_name: str, about: str, ending: Sequence[str]) -> str:
        names = ["Cgt", *[module.name for module in self._imported]]
        imports = "\n".join(f"import {name}" for name in names)
        rulesets = self._module.written.rulesets.items()
        parts = [
            *[boards.ruleset_definition(*ruleset) for ruleset in rulesets],
            *self._definitions,
            "/-! ## The proof -/",
            *[boards.ruleset_lemmas(*ruleset) for ruleset in rulesets],
            *self._module.declarations,
            *ending,
        ]
        body = "\n\n".join(parts)
        opening = _OPENING.format(header=HEADER, imports=imports, about=about, module=module_name)
        return "\n\n".join([opening, *self._openings(body), body]) + "\n"

    def _openings(self, body: str) -> Iterator[str]:
        for module, names in self._imported.items():
            if names:
                yield f"open {module.name} ({' '.join(names)})"
            # An opened name competes with Lean's own, and an exported one hides it.
            if rivals := [name for name in names if name in LEANS_OWN and name in body]:
                yield f"export {module.name} ({' '.join(rivals)})"

    def _not_imported(self, definitions: Iterable[Definition]) -> Iterator[Definition]:
        """Shapes are left out too, since they belong to the proof."""
        for definition in definitions:
            if home := self._imports.definition(definition):
                name = self._module.written.names.of(definition.name, definition.name)
                self._imported.setdefault(home, []).append(name)
            elif not definition.word:
                yield definition

    def _groups(self, definitions: Iterable[Definition]) -> list[LeanDefinitions]:
        groups = in_order(self._module.theory.definitions, definitions)
        return [LeanDefinitions(self._reasoner, group) for group in groups]

    def _prove(self, last_name: str = "") -> None:
        shapes = [LeanShape(self._reasoner, d) for d in self._certificate.definitions if d.word]
        added: list[LeanShape | LeanDefinitions] = [*shapes, *self._groups(self._counters)]
        self._module.declarations += [each.text() for each in added]
        for each in [*self._own, *added]:
            each.solve()
        self._steps(last_name)

    def _steps(self, last_name: str) -> None:
        module, reasoner, rows, cited = self._module, self._reasoner, self._rows, defaultdict(list)
        steps = self._certificate.steps
        proved = [steps[number] for number, home in self._needed.items() if not home]
        for row, game in citations(steps, proved):
            cited[row].append(module.lifted(game))
        for number, step in enumerate(steps):
            match step:
                case Strategy() | Table() if number not in self._needed:
                    rows.all += step.rows
                case Strategy():
                    start = len(rows.all)
                    numbers = range(start, start + len(step.rows))
                    uses = [(row, game) for row in numbers for game in cited[row]]
                    strategy = FiniteStrategy(reasoner, reasoner.listings, step, start, uses)
                    rows.strategies |= dict.fromkeys(numbers, strategy)
                    rows.all += step.rows
                case Table():
                    add_table(reasoner, rows, step)
                case Deduction() if home := self._needed.get(number):
                    self._imported.setdefault(home, [])
                    name = f"{home.name}.{_LIBRARY_THEOREM}"
                    self._deductions.goals[number] = module.cited(name, step.goal)
                case Deduction() if number in self._needed:
                    name = last_name if last_name and number == self._last else f"step{number}"
                    self._deductions.add(number, step, name)

    def _concluded(self, claim: Term) -> str:
        certificate, lifted = self._certificate, self._module.lifted
        reached = self._deductions.goals[max(self._needed)]
        instances = self._instances(lifted(certificate.statement), certificate.counterexample)
        return self._reasoner.prove(lifted(claim), [reached, *instances])

    def _instances(self, claim: Term, values: Sequence[Term]) -> Iterator[Fact]:
        """The statement at its counterexample."""
        for value in values:
            while claim.op == "->":
                claim = claim.args[1]
            yield self._reasoner.quantifiers.instance(claim, value)
            claim = self._reasoner.quantifiers.case(claim, value)


def _counters(definitions: Sequence[Definition], steps: Iterable[Step]) -> list[Definition]:
    """Tables that unfold calls need a count of the unfoldings."""
    theory = Theory(Definitions(definitions))
    rows = [row for step in steps if isinstance(step, Table) for row in step.rows]
    if not unfolds(theory, rows):
        return []
    reached = definitions_reached(definitions, *[row.game for row in rows])
    return list(depths(Definitions(reached)))
