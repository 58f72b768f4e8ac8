"""A user's definitions. A recursive one is the solution of an equation, which must have one."""

from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from cgtproof.export.lean.errors import Unexportable
from cgtproof.export.lean.facts.congruence import Operand, by_parts
from cgtproof.export.lean.facts.reasoning import Reasoner
from cgtproof.export.lean.facts.sums import born
from cgtproof.export.lean.text.module import Fact, apply
from cgtproof.export.lean.text.printer import TYPE_OF
from cgtproof.kernel.build import MINUS_ONE, ZERO, falls, le, lt
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.forms import OPTIONS_OF
from cgtproof.kernel.terms import Term, make, subterms

# `looks` says that the body is the same for functions that agree wherever the measure falls.
_SOLUTION = """def {name}.body ({own} : {type}){parameters} : {result} :=
  {body}

def {name}.measure{parameters} : List Int := {measure}

theorem {name}.looks (l l0 : {type}){parameters}
    (h0 : ∀ {others}, Falls ({name}.measure {args}) ({name}.measure {others}) →
      l {others} = l0 {others}) : {name}.body l {args} = {name}.body l0 {args} :=
  {looks}

theorem {own}.unfold{parameters} : {own} {args} = ({body}) :=
  congrArg (fun l : {type} => l {args}) <|
    By.recursion {name}.body (fun l (h : {index}) => l {picked}) (fun l {args} => l {packed})
      (fun _ => rfl) (fun _ => rfl) (fun h => {name}.measure {picked}) {length} (fun _ => rfl)
      fun l l0 h h0 => {name}.looks l l0 {picked} fun {args} => h0 {packed}"""


def in_order(definitions: Sequence[Definition]) -> list[Definition]:
    """Each after those that it calls."""
    by_name = {d.name: d for d in definitions}
    if any(d.requires for d in definitions):
        raise Unexportable("a definition has a precondition")

    def callees(d: Definition) -> list[str]:
        calls = [term.name for term in subterms(d.body, *d.measure) if term.op == "call"]
        return [name for name in calls if name != d.name and name in by_name]

    try:
        order = TopologicalSorter({d.name: callees(d) for d in definitions}).static_order()
        return [by_name[name] for name in order]
    except CycleError:
        raise Unexportable("its definitions are mutually recursive") from None


class LeanDefinition:
    def __init__(self, reasoner: Reasoner, definition: Definition) -> None:
        self._reasoner, self._module, self._definition = reasoner, reasoner.module, definition
        self._head = head = definition.head
        definitions, self._show = self._module.theory.definitions, self._module.written
        self._name = self._show.names.of(head.name, head.name)
        self._is_recursive = definitions.is_recursive(head)
        self._body = self._module.lifted.lift(definitions.unfold(head), head.sort)
        self._type = " → ".join(TYPE_OF[term.sort] for term in (*head.args, head))

    def text(self) -> str:
        show, head, name = self._show, self._head, self._name
        if self._is_recursive:
            start = f"{name} : {self._type} := recursive fun {show.applied(name, *head.args)} =>"
        else:
            start = f"{name}{show.parameters(head.args)} : {TYPE_OF[head.sort]} :="
        return f"def {start}\n  {show(self._body)}"

    def solve(self) -> None:
        """Declare that a recursive definition satisfies its equation."""
        module, show, head = self._module, self._show, self._head
        if not self._is_recursive:
            return
        if not head.args:
            raise Unexportable("a recursive definition has no parameter")
        looks = self._agrees(module.lifted.plain(self._body), ())
        solution = _SOLUTION.format(
            name=module.name("l"),
            own=self._name,
            type=self._type,
            result=TYPE_OF[head.sort],
            parameters=show.parameters(head.args),
            args=" ".join(map(show, head.args)),
            others=" ".join(module.name() for _ in head.args),
            index=" × ".join([*[TYPE_OF[x.sort] for x in head.args], "Unit"]),
            packed=f"({', '.join(map(show, head.args))}, ())",
            picked=" ".join(f"h{'.2' * place}.1" for place in range(len(head.args))),
            body=show(self._body),
            measure=show.listed(self._measure(head)),
            length=len(self._measure(head)),
            looks=looks,
        )
        module.declarations.append(solution)

    def _measure(self, use: Term) -> list[Term]:
        """Outside its types a call does not recurse, so there the measure is lowest."""
        d, lifted = self._definition, self._module.lifted
        values = dict(zip(d.head.args, use.args, strict=True))
        terms = [make("if", d.accepts(d.head), ZERO, MINUS_ONE), *d.measure]
        return [lifted.at(lifted(m), values) for m in terms]

    def _agrees(self, term: Term, assumed: tuple[Fact, ...]) -> str | None:
        module = self._module

        def agree(part: Operand) -> str | None:
            return self._agrees(module.lifted.plain(part.term), assumed + part.assumed)

        if not self._recurses(term):
            return None
        if term.op != "call" or term.name != self._head.name:
            return by_parts(module, term, agree, self._head, *[fact.claim for fact in assumed])
        if any(map(self._recurses, term.args)):
            raise Unexportable("a recursive call has another in its arguments")
        known = [fact for fact in assumed if not self._recurses(fact.claim)]
        goal = module.lifted(falls(self._measure(self._head), self._measure(term)))
        falling = self._reasoner.prove(goal, [*known, *self._born_earlier(known)])
        return apply(module.apply("h0", *term.args), falling)

    def _recurses(self, term: Term) -> bool:
        return any(t.op == "call" and t.name == self._head.name for t in subterms(term))

    def _born_earlier(self, known: Sequence[Fact]) -> Iterator[Fact]:
        for fact in known:
            if fact.claim.op == "in" and fact.claim.args[1].op in OPTIONS_OF:
                option, game = fact.claim.args[0], fact.claim.args[1].args[0]
                is_born = self._module.apply("formalBirthday_nonneg", option)
                yield Fact(le(ZERO, born(option)), is_born)
                yield Fact(lt(born(option), born(game)), apply("formalBirthday_lt", fact.proof()))
