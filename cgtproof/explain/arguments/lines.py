"""A deduction as numbered lines: what is assumed, what follows and why, the cases, and the end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from cgtproof.explain.arguments.derivation import (
    Branch,
    Derivation,
    Fact,
    Logic,
    Untold,
    is_numeric,
    normal,
    parts_of,
)
from cgtproof.kernel.build import FALSE, TRUE, and_, implies, le, member, not_
from cgtproof.kernel.certificate import (
    Deduction,
    Hypothesis,
    Instance,
    Rule,
    Use,
    Witness,
    WrittenStep,
)
from cgtproof.kernel.smt import is_arithmetic
from cgtproof.kernel.terms import GAME, TYPES, Term, substitute, subterms

# take: an arbitrary member of a domain. choose: a witness. deny: suppose the goal to be false.
# conclude: the goal, since its denial has led to a contradiction.
Kind = Literal["assume", "suppose", "case", "take", "choose", "fact", "deny", "conclude"]


@dataclass(eq=False)
class Line:
    """A fact with `lines` is proved by them. Any other follows from its premises and causes."""

    kind: Kind
    claim: Term
    names: tuple[Term, ...] = ()
    premises: list["Line"] = field(default_factory=list)
    causes: list[Instance] = field(default_factory=list)
    lines: list["Line"] = field(default_factory=list)
    is_written: bool = False  # whether the claim is as somebody wrote it, and not simplified


def argument(logic: Logic, step: Deduction, claims: Sequence[Term]) -> list[Line]:
    """`claims` are what the step's instances say. Raises `Untold`."""
    return _Argument(logic, step, claims).lines()


class _Argument:
    def __init__(self, logic: Logic, step: Deduction, claims: Sequence[Term]) -> None:
        self._logic, self._step, self._simplify = logic, step, logic.theory.simplify
        self._instances = dict(zip(step.instances, map(self._normal, claims), strict=True))
        self._named: set[Term] = set()  # witnesses whose names are in use
        self._lines: dict[Fact, Line] = {}
        self._speaks_of_birthdays = any("birthday" in t.op for t in subterms(step.goal))

    def _normal(self, claim: Term) -> Term:
        return normal(self._simplify(claim))

    def lines(self) -> list[Line]:
        lines: list[Line] = []
        known: list[Fact] = []
        goal = self._introduce(self._step.goal, known, lines)
        steps = iter(self._step.outline)
        if self._follow(steps, known, lines) is not None:
            raise Untold
        if not (lines and lines[-1].kind == "fact" and lines[-1].claim is goal):
            lines += self._shown(goal, known, is_last=True)
        return lines

    def _know(self, line: Line, known: list[Fact], claim: Term | None = None) -> Line:
        known.append(Fact(self._normal(claim or line.claim), is_given=True))
        self._lines[known[-1]], line.is_written = line, True
        return line

    def _introduce(self, goal: Term, known: list[Fact], lines: list[Line]) -> Term:
        """Assume a goal's hypotheses and fix its variables, as far as the proof does."""
        while True:
            if goal.op == "->":
                for part in _conjuncts(goal.args[0]):
                    lines.append(self._know(Line("assume", part), known))
                goal = goal.args[1]
            elif goal.op == "forall" and (name := self._witness(goal)):
                bound, domain, body = goal.args
                inside, case = member(name, domain), substitute(body, {bound: name})
                if not self._follows(case, [*known, Fact(self._normal(inside))], {name}):
                    return goal
                self._named.add(name)
                goal = case
                lines.append(self._know(Line("take", inside, (name,)), known))
            else:
                return goal

    def _witness(self, claim: Term) -> Term | None:
        wanted = self._simplify(claim)
        found = [i for i in self._instances if isinstance(i, Witness)]
        names = [i.variable for i in found if self._simplify(i.claim) is wanted]
        return next((name for name in names if name not in self._named), None)

    def _usable(self, named: set[Term]) -> list[tuple[Instance, Term]]:
        """A witness that has been named is known by the line that named it."""
        pairs = self._instances.items()
        return [(i, c) for i, c in pairs if not (isinstance(i, Witness) and i.variable in named)]

    def _follows(self, goal: Term, known: Sequence[Fact], more: set[Term]) -> bool:
        claims = [claim for _, claim in self._usable(self._named | more)]
        return self._logic.clash([self._normal(not_(goal)), *[f.claim for f in known], *claims])

    # The author's steps

    def _follow(
        self, steps: Iterator[WrittenStep], known: list[Fact], lines: list[Line]
    ) -> Term | None:
        """Up to the end of a supposition, whose conclusion is returned."""
        for step in steps:
            if step.kind == "hence":
                return step.claim
            if step.kind in ("suppose", "case"):
                inner, supposed = [*known], Line(step.kind, step.claim)
                self._know(supposed, inner)
                if (conclusion := self._follow(steps, inner, supposed.lines)) is None:
                    raise Untold
                supposed.lines += self._shown(conclusion, inner, is_last=True)
                whole = not_(step.claim) if conclusion is FALSE else implies(step.claim, conclusion)
                lines += supposed, self._know(Line("fact", whole, premises=[supposed]), known)
            else:
                lines += self._shown(step.claim, known)
                self._know(lines[-1], known)
                if step.names:
                    lines.append(self._obtained(step, lines[-1], known))
        return None

    def _obtained(self, step: WrittenStep, exists: Line, known: list[Fact]) -> Line:
        claim, parts = step.claim, []
        for name in step.names:
            if claim.op != "exists" or Witness(self._simplify(claim), name) not in self._instances:
                raise Untold
            bound, domain, body = claim.args
            parts.append(member(name, domain))
            claim = substitute(body, {bound: name})
        self._named.update(step.names)
        return self._know(Line("choose", and_(*parts, claim), step.names, [exists]), known)

    # The rest

    def _shown(self, goal: Term, known: Sequence[Fact], is_last: bool = False) -> list[Line]:
        """Lines that end in the goal. Unless it is the last, they are nested in its own line."""
        named, inner, lines = {*self._named}, [*known], list[Line]()
        rest = self._introduce(goal, inner, lines)
        is_plain = not lines
        lines += self._derived(rest, inner)
        self._named = named
        if is_plain and (is_last or len(lines) == 1):
            return lines
        return [Line("fact", goal, lines=lines, is_written=True)]

    def _derived(self, goal: Term, known: list[Fact]) -> list[Line]:
        denial = self._normal(not_(goal))
        usable = self._usable(self._named)
        optional = [*[fact.claim for fact in known], *[claim for _, claim in usable]]
        if (needed := self._logic.core([denial], optional)) is None:
            raise Untold
        facts = [known[i] for i in needed if i < len(known)]
        instances = [usable[i - len(known)] for i in needed if i >= len(known)]
        if not instances:
            return [
                Line("fact", goal, premises=[*map(self._lines.__getitem__, facts)], is_written=True)
            ]
        derivation = Derivation(self._logic, facts, instances)
        if (branch := derivation.direct(self._normal(goal))) and branch.last.claim is not FALSE:
            return self._ending_in(goal, self._told(branch))
        if len(halves := _halves(goal)) > 1:
            lines = [line for half in halves for line in self._shown(half, known)]
            return [*lines, Line("fact", goal, premises=lines, is_written=True)]
        if goal is FALSE:
            return self._told(derivation.contradiction(Fact(TRUE, is_given=True)))
        supposed = Fact(denial, is_given=True)
        self._lines[supposed] = denied = Line("deny", not_(goal))
        lines = self._told(derivation.contradiction(supposed))
        if len(lines) == 1 + (not lines[-1].causes) and lines[0].kind == "fact":
            premises = [p for line in lines for p in line.premises if p not in (denied, lines[0])]
            return [Line("fact", goal, (), [*dict.fromkeys(premises)], lines[0].causes, [], True)]
        return [denied, *lines, Line("conclude", goal, premises=[denied], is_written=True)]

    def _ending_in(self, goal: Term, lines: list[Line]) -> list[Line]:
        """If the goal only restates the line before it, the two are one."""
        last = lines[-1]
        if len(lines) > 1 and last.premises == [lines[-2]] and not last.causes:
            before = lines[-2]
            if before.kind == "fact" and not before.lines:
                last.premises, last.causes = before.premises, before.causes
                lines = [*lines[:-2], last]
        last.claim, last.is_written = goal, True
        return lines

    def _told(self, branch: Branch) -> list[Line]:
        inside = {case for case, _ in _all_cases(branch)}
        facts, lines = list(branch.facts()), list[Line]()
        cited = {p for f in facts if isinstance(f.cause, Use | Hypothesis) for p in f.premises}
        for fact in facts:
            if fact in inside or not inside.isdisjoint(fact.premises):
                inside.add(fact)
            elif fact in self._lines or fact is branch.last:
                continue
            elif not self._is_tacit(fact, fact in cited):
                self._add(fact, lines)
        if branch.last not in self._lines or not branch.cases:
            self._add(branch.last, lines, may_merge=False)
        for case, inner in branch.cases:
            self._lines[case] = line = Line("case", case.claim)
            before = {*self._lines}
            line.lines = self._told(inner)
            self._lines = {fact: each for fact, each in self._lines.items() if fact in before}
            lines.append(line)
        return lines

    def _is_tacit(self, fact: Fact, is_cited: bool) -> bool:
        """Whether a written proof would use it unsaid. It would state a lemma's hypothesis."""
        claim = fact.claim.args[0] if fact.claim.op == "not" else fact.claim
        if isinstance(fact.cause, Witness):
            return False
        if fact.cause is None:
            return len(fact.premises) == 1 or not fact.premises
        atoms = [term for term in subterms(claim) if is_arithmetic(term)]
        is_size = is_numeric(claim) and all(map(_is_about_size, atoms))
        is_definition = (
            isinstance(fact.cause, Rule) and claim.op in ("forall", "exists") and not is_cited
        )
        return is_definition or (
            is_size and isinstance(fact.cause, Rule) and not self._speaks_of_birthdays
        )

    def _add(self, fact: Fact, lines: list[Line], may_merge: bool = True) -> None:
        premises: dict[Line, None] = {}
        causes: dict[Instance, None] = {}

        def gather(reason: Fact) -> None:
            for premise in reason.premises:
                if premise in self._lines:
                    premises[self._lines[premise]] = None
                else:
                    gather(premise)
            causes.update(dict.fromkeys(filter(None, [reason.cause])))

        gather(fact)
        line = Line("fact", fact.claim, (), [*premises], [*causes])
        if isinstance(fact.cause, Witness):
            line.kind, line.names = "choose", (fact.cause.variable,)
            line.causes.remove(fact.cause)
            bound, domain, body = fact.cause.claim.args
            case = substitute(body, {bound: fact.cause.variable})
            case = case if fact.cause.claim.op == "exists" else not_(case)
            line.claim = and_(member(fact.cause.variable, domain), case)
        elif may_merge and lines and lines[-1].kind == "fact" and _is_alike(lines[-1], line):
            line = lines.pop()
            line.claim = and_(*parts_of("and", line.claim), fact.claim)
        self._lines[fact] = line
        lines.append(line)


def _is_about_size(atom: Term) -> bool:
    return any(term.op == "formal_birthday" for term in subterms(atom))


def _is_alike(one: Line, other: Line) -> bool:
    return (one.premises, one.causes) == (other.premises, other.causes)


def _all_cases(branch: Branch) -> Iterator[tuple[Fact, Branch]]:
    for case in branch.cases:
        yield case
        yield from _all_cases(case[1])


def _conjuncts(claim: Term) -> Iterator[Term]:
    for part in parts_of("and", claim):
        if part.op == "and":
            yield from _conjuncts(part)
        elif not (part.op == "in" and part.args[1].op in TYPES[1:]):
            yield part


def _halves(goal: Term) -> Sequence[Term]:
    """Claims that are proved one by one, and together are the goal."""
    if goal.op == "<->":
        return [implies(*goal.args), implies(*goal.args[::-1])]
    if goal.op == "=" and goal.args[0].sort is GAME:
        return [le(*goal.args), le(*goal.args[::-1])]
    return parts_of("and", goal)
