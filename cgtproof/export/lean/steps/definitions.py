"""A user's definitions. Recursive ones are the solution of an equation, which must have one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial, reduce

from cgtproof.export.lean.errors import Unexportable
from cgtproof.export.lean.facts.congruence import Operand, by_parts
from cgtproof.export.lean.facts.reasoning import Reasoner
from cgtproof.export.lean.facts.sums import born
from cgtproof.export.lean.text.module import Fact, apply
from cgtproof.export.lean.text.printer import TYPE_OF
from cgtproof.export.lean.text.terms import fold_right
from cgtproof.kernel.build import MINUS_ONE, ZERO, falls, le, lt
from cgtproof.kernel.definitions import Definition, Definitions
from cgtproof.kernel.forms import OPTIONS_OF
from cgtproof.kernel.terms import Term, fresh, make, rebuild, subterms, variable

# `looks` says that a body is the same for functions that agree wherever the measure falls.
_BODY = """def {group}.body{place}{functions}{parameters} : {result} :=
  {body}

theorem {group}.looks{place} (l l0 : {type}){parameters}
    (h0 : Below ({group}.calls.Agree l l0) {length} {measure}) : {one} = {other} :=
  {looks}"""
_SOLUTION = """theorem {group} : {whole} = ({bodies}) {whole} :=
  {group}.calls.recursion {length} ({bodies}) fun l l0 _ h => {looks}"""
_EQUATION = """theorem {name}.unfold{parameters} : {call} = ({body}) :=
  congrArg (fun l : {type} => {picked}) {group}"""


def in_order(definitions: Definitions, wanted: Iterable[Definition]) -> list[list[Definition]]:
    """Those that call each other form a group. Each group is after those that it calls."""
    groups = defaultdict(list)
    for d in wanted:
        reached = {other.name for other in definitions if definitions.reaches(d.name, other.name)}
        groups[frozenset({d.name, *reached})].append(d)
    return [groups[reached] for reached in sorted(groups, key=len)]


class LeanDefinitions:
    """One definition, or several that call each other. Those are solved for as a tuple."""

    def __init__(self, reasoner: Reasoner, group: Sequence[Definition]) -> None:
        self._reasoner, self._module, self._group = reasoner, reasoner.module, group
        self._show = self._module.written
        self._names = [self._show.names.of(d.name, d.name) for d in group]
        self._is_recursive = self._module.theory.definitions.is_recursive(group[0].head)
        self._types = [" → ".join(TYPE_OF[x.sort] for x in (*d.head.args, d.head)) for d in group]
        is_alone = len(group) == 1
        self._type = self._types[0] if is_alone else " × ".join(f"({t})" for t in self._types)
        self._whole = self._names[0] if is_alone else f"{self._names[0]}.together"
        # Where each is in the tuple.
        self._paths = {d.name: ".2" * i + ".1" * (d is not group[-1]) for i, d in enumerate(group)}

    def text(self) -> str:
        show, names, (first, *others) = self._show, self._names, self._group
        if not self._is_recursive:
            head = f"{names[0]}{show.parameters(first.head.args)} : {TYPE_OF[first.head.sort]}"
            return f"def {head} :=\n  {show(self._body(first))}"
        start = f"def {self._whole} : {self._type} :="
        if not others:
            head = show.applied(names[0], *first.head.args)
            return f"{start} recursive fun {head} =>\n  {show(self._body(first))}"
        bodies = [
            f"  /- {name} -/ {self._module.function(d.head.args, show(self._body(d)))}"
            for name, d in zip(names, self._group, strict=True)
        ]
        parts = [
            f"def {name} := {self._whole}{path}"
            for name, path in zip(names, self._paths.values(), strict=True)
        ]
        opening = f"{start}\n  recursive fun ({', '.join(names)}) => ("
        return "\n".join([opening, ",\n".join(bodies) + ")", *parts])

    def solve(self) -> None:
        """Declare that recursive definitions satisfy their equations."""
        if not self._is_recursive:
            return
        module, show, group = self._module, self._show, self._module.name("l")
        *calls, last = map(self._calls, self._group)
        last = fold_right(partial(apply, "Calls.both"), calls, last)
        module.declarations.append(f"def {group}.calls : Calls ({self._type}) :=\n  {last}")
        functions = "".join(f" ({n} : {t})" for n, t in zip(self._names, self._types, strict=True))
        shared = {"group": group, "type": self._type, "length": len(self._group[0].measure) + 1}
        bodies, looks, equations = [], [], []
        for place, (name, d) in enumerate(zip(self._names, self._group, strict=True)):
            args = d.head.args
            own = {**shared, "parameters": show.parameters(args), "body": show(self._body(d))}
            one, other = (
                " ".join([f"{group}.body{place}", *[whole + p for p in self._paths.values()]])
                for whole in ("l", "l0")
            )
            body = _BODY.format(
                **own,
                place=place,
                functions=functions,
                result=TYPE_OF[d.head.sort],
                measure=module.print.listed(self._measure(d.head)),
                one=show.applied(one, *args),
                other=show.applied(other, *args),
                looks=self._agrees(d.head, module.lifted.plain(self._body(d)), ()) or "rfl",
            )
            module.declarations.append(body)
            bodies.append(one)
            lemma = show.applied(f"{group}.looks{place} l l0", *args)
            looks.append(module.function(args, f"(fun h0 => {lemma} (Below.at h0 h))"))
            call, picked = (show.applied(f, *args) for f in (name, f"l{self._paths[d.name]}"))
            equations.append(_EQUATION.format(**own, name=name, call=call, picked=picked))
        solution = _SOLUTION.format(
            **shared,
            whole=self._whole,
            bodies=f"fun l : {self._type} => ({', '.join(bodies)})",
            looks=fold_right(partial(apply, "And.intro"), looks[:-1], looks[-1]),
        )
        module.declarations += [solution, *equations]

    def _body(self, definition: Definition) -> Term:
        return self._module.lifted.unfolded(definition.head)

    def _calls(self, definition: Definition) -> str:
        module, head = self._module, definition.head
        calls = apply("Calls.one", module.print.listed(self._measure(head)))
        for parameter in reversed(head.args):
            calls = apply("Calls.each", module.function([parameter], calls))
        return calls

    def _measure(self, use: Term) -> list[Term]:
        """A call that is not accepted does not recurse, so there the measure is lowest."""
        d, lifted = self._module.theory.definitions.of(use), self._module.lifted
        values = dict(zip(d.head.args, use.args, strict=True))
        terms = [make("if", d.accepts(d.head), ZERO, MINUS_ONE), *d.measure]
        return [lifted.at(lifted(m), values) for m in terms]

    def _agrees(self, head: Term, term: Term, assumed: tuple[Fact, ...]) -> str | None:
        """That a part of the body for `head` is the same for both tuples of functions."""
        module, around = self._module, [head, *[fact.claim for fact in assumed]]

        def agree(part: Operand) -> str | None:
            return self._agrees(head, module.lifted.plain(part.term), assumed + part.assumed)

        if not self._recurses(term):
            return None
        if term.op != "call" or term.name not in self._paths:
            return by_parts(module, term, agree, *around)
        inner = [at for at, arg in enumerate(term.args) if self._recurses(arg)]
        if not inner:
            return self._earlier(head, term, assumed)
        # The value of a recursive call is not yet known, so the measure must fall whatever it is.
        taken, args = term.free.union(*[each.free for each in around]), list(term.args)
        for at in inner:
            args[at] = fresh(variable(f"argument {at}", args[at].sort), taken)
        try:
            proof = self._earlier(head, rebuild(term, args), assumed)
        except Unexportable:
            raise Unexportable("a recursion ends only by the value of a recursive call") from None
        for at in reversed(inner):
            proof = apply("funext", module.function([args[at]], proof))
        agreed = [str(self._agrees(head, term.args[at], assumed)) for at in inner]
        return f"({reduce(partial(apply, 'congr'), agreed, f'({proof} :)')} :)"

    def _earlier(self, head: Term, use: Term, assumed: Sequence[Fact]) -> str:
        """The two tuples agree on a call, since the measure falls there."""
        module, measure = self._module, self._measure(use)
        known = [fact for fact in assumed if not self._recurses(fact.claim)]
        goal = module.lifted(falls(self._measure(head), measure))
        falling = self._reasoner.prove(goal, [*known, *self._born_earlier(known)])
        lower = apply("h0", module.print.listed(measure), "rfl", falling)
        return apply(module.apply(lower + self._paths[use.name], *use.args), "rfl")

    def _recurses(self, term: Term) -> bool:
        return any(t.op == "call" and t.name in self._paths for t in subterms(term))

    def _born_earlier(self, known: Sequence[Fact]) -> Iterator[Fact]:
        for fact in known:
            if fact.claim.op == "in" and fact.claim.args[1].op in OPTIONS_OF:
                option, game = fact.claim.args[0], fact.claim.args[1].args[0]
                is_born = self._module.apply("formalBirthday_nonneg", option)
                yield Fact(le(ZERO, born(option)), is_born)
                yield Fact(lt(born(option), born(game)), apply("formalBirthday_lt", fact.proof()))
