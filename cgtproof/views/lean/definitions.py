"""A user's definitions. A recursive one is the solution of its equation, which is shown to have one."""

from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from cgtproof.kernel.build import MINUS_ONE, ZERO, and_, falls, le, lt
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.forms import OPTIONS_OF
from cgtproof.kernel.terms import Term, make, subterms
from cgtproof.views.lean.congruence import Part, by_parts, reflexive
from cgtproof.views.lean.errors import Unexportable
from cgtproof.views.lean.induction import measure_text
from cgtproof.views.lean.module import Fact, apply
from cgtproof.views.lean.printer import ATOM, TYPE_OF
from cgtproof.views.lean.reasoning import Reasoner
from cgtproof.views.lean.sums import born


def in_order(definitions: Sequence[Definition]) -> list[Definition]:
    """Each after those that it calls."""
    by_name = {d.name: d for d in definitions}
    callees = {
        d.name: [t.name for t in subterms(d.body, *d.measure) if t.op == "call" and t.name != d.name]
        for d in definitions
    }
    try:
        return [by_name[name] for name in TopologicalSorter(callees).static_order()]
    except CycleError:
        raise Unexportable("its definitions are mutually recursive") from None


class Translated:
    def __init__(self, reasoner: Reasoner, definition: Definition) -> None:
        self._reasoner, self._module, self._definition = reasoner, reasoner.module, definition
        head, definitions = definition.head, reasoner.module.theory.definitions
        self._name = self._module.print.names.of(head.name, head.name)
        self._is_recursive = definitions.is_recursive(head)
        self._body = self._module.lifted.lift(definitions.unfold(head), head.sort)
        self._type = " → ".join(TYPE_OF[term.sort] for term in (*head.args, head))

    def text(self) -> str:
        show, head = self._module.written, self._definition.head
        if not self._is_recursive:
            return f"def {self._name}{show.parameters(head.args)} : {TYPE_OF[head.sort]} :=\n  {show(self._body)}"
        names = " ".join([self._name, *map(show, head.args)])
        return f"def {self._name} : {self._type} := recursive fun {names} =>\n  {show(self._body)}"

    def solve(self) -> None:
        """Declare that a recursive definition satisfies its equation."""
        if not self._is_recursive:
            return
        module, show, head = self._module, self._module.written, self._definition.head
        if not head.args:
            raise Unexportable("a recursive definition has no parameter")
        step, measure, parameters = module.name("l"), module.name("l"), show.parameters(head.args)
        args = " ".join(map(show, head.args))
        module.declarations += [
            f"def {step} ({self._name} : {self._type}){parameters} : {TYPE_OF[head.sort]} :=\n  {show(self._body)}",
            f"def {measure}{parameters} : List Int := {measure_text(module, self._measure(head))}",
        ]
        looks = self._looks(step, measure)
        picked = " ".join(f"h{'.2' * i}.1" for i in range(len(head.args)))
        packed = f"({', '.join([*map(show, head.args), '()'])})"
        index = " × ".join([*[TYPE_OF[x.sort] for x in head.args], "Unit"])
        solution = (
            f"By.recursion {step} (fun l (h : {index}) => l {picked}) (fun l {args} => l {packed})\n"
            f"    (fun _ => rfl) (fun _ => rfl) (fun h => {measure} {picked})"
            f" {1 + len(self._definition.measure)} (fun _ => rfl)\n"
            f"    fun l l0 h h0 => {looks} l l0 {picked} fun {args} => h0 {packed}"
        )
        module.declarations.append(
            f"theorem {self._name}.unfold{parameters} : {show(module.lifted(head), 51)} = {show(self._body, 51)} :=\n"
            f"  congrArg (fun l : {self._type} => l {args}) ({solution})"
        )

    def _measure(self, use: Term) -> list[Term]:
        """Outside its types a call does not recurse, so there the measure is lowest."""
        d, lifted = self._definition, self._module.lifted
        values = dict(zip(d.head.args, use.args, strict=True))
        terms = [make("if", d.accepts(d.head), ZERO, MINUS_ONE), *d.measure]
        return [lifted.at(lifted(m), values) for m in terms]

    def _looks(self, step: str, measure: str) -> str:
        """The body is the same for two functions that agree wherever the measure falls."""
        module, show, head = self._module, self._module.print, self._definition.head
        args, name, agreed = " ".join(map(show, head.args)), module.name("l"), module.name()
        others = " ".join(module.name() for _ in head.args)
        body = module.lifted.plain(self._body)
        proof = self._agrees(body, (), agreed) or reflexive(module, body)
        module.declarations.append(
            f"theorem {name} (l l0 : {self._type}){show.parameters(head.args)}\n"
            f"    ({agreed} : ∀ {others}, Falls ({measure} {args}) ({measure} {others}) → l {others} = l0 {others}) :\n"
            f"    {step} l {args} = {step} l0 {args} :=\n  {proof}"
        )
        return name

    def _agrees(self, term: Term, assumed: tuple[Fact, ...], agreed: str) -> str | None:
        module, head = self._module, self._definition.head
        if not self._recurses(term):
            return None
        if term.op != "call" or term.name != head.name:

            def agree(part: Part) -> str | None:
                return self._agrees(module.lifted.plain(part.term), assumed + part.assumed, agreed)

            return by_parts(module, term, agree, head, *[fact.claim for fact in assumed])
        if any(map(self._recurses, term.args)):
            raise Unexportable("a recursive call has another in its arguments")
        known = [fact for fact in assumed if not self._recurses(fact.claim)]
        goal = module.lifted(falls(self._measure(head), self._measure(term)))
        falling = self._reasoner.prove(goal, [*known, *self._born_earlier(known)])
        return apply(module.apply(agreed, *term.args), falling)

    def _recurses(self, term: Term) -> bool:
        return any(t.op == "call" and t.name == self._definition.name for t in subterms(term))

    def _born_earlier(self, known: Sequence[Fact]) -> Iterator[Fact]:
        for fact in known:
            if fact.claim.op == "in" and fact.claim.args[1].op in OPTIONS_OF:
                option, game = fact.claim.args[0], fact.claim.args[1].args[0]
                yield Fact(lt(born(option), born(game)), apply("formalBirthday_lt", fact.proof()))
                yield Fact(le(ZERO, born(option)), self._module.apply("formalBirthday_nonneg", option))
