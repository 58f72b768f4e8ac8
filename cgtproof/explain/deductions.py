"""Deductions in words: each step or lemma, with its reasons."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import cast

from cgtproof.explain.arguments.derivation import Logic, Untold
from cgtproof.explain.arguments.lines import argument
from cgtproof.explain.arguments.wording import Wording
from cgtproof.explain.axioms import described
from cgtproof.explain.claims import plainly
from cgtproof.explain.comparisons import Comparisons
from cgtproof.explain.deduction_order import StepOrder, is_about_all_games
from cgtproof.explain.document import Block, CrossLink, Formula, Text, joined, with_values
from cgtproof.explain.statement import assigned
from cgtproof.explain.witnesses import CitedWitnesses
from cgtproof.kernel import rules
from cgtproof.kernel.certificate import (
    Deduction,
    Entry,
    Hypothesis,
    Instance,
    Played,
    Rule,
    Use,
    Values,
    Witness,
)
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.terms import TYPES, Term
from cgtproof.language.print.arithmetic import readable
from cgtproof.language.print.tokens import scanned

# A deduction over a finite range can cite hundreds of comparisons.
MOST_CITED = 8
MOST_VALUES = 3
# Rules that a written proof uses without a word, besides those of logic and about numbers.
_ROUTINE = {"expand", "unfold", "born_after", "born_next"}
# In a rule's summary: letters that are not words, with the signs that join them.
_LETTER = r"(?<![\w'’])(?:[B-Zb-z]\b|↑)"
_FORMULA = re.compile(rf"(−?{_LETTER}(?: ?[-+−·=<>≤≥⧏⧐] ?(?:{_LETTER}|0))*)")


class StepWriter:
    """`levels` has each step's level: how many named lemmas lie on the way to it."""

    def __init__(
        self, order: StepOrder, comparisons: Comparisons, witnesses: CitedWitnesses
    ) -> None:
        self._order, self._comparisons, self._choices = order, comparisons, witnesses.within
        self._leading, self._knowledge = witnesses.leading(), witnesses.knowledge
        self._logic = Logic(self._knowledge.theory)
        self._is_general = is_about_all_games(*[shown.deduction.goal for shown in order.steps])
        self._noun = "lemma" if self._is_general else "step"
        found = {at: shown.deduction.name for at, shown in enumerate(order.steps)}
        self._names = {at: name for at, name in found.items() if name and at != order.main}
        numbers = count(1)
        self._labels = [
            f"lemma {self._names[at]}" if at in self._names else f"{self._noun} {next(numbers)}"
            for at in range(len(order.steps))
        ]
        self.levels = self._levels()

    def proof_level(self, place: int) -> int:
        """A named lemma is proved a level down, unless it is all that the theorem says."""
        main = self._order.steps[self._order.main].deduction
        is_all = len(main.instances) == 1 and self._used(main) == [place]
        return self.levels[place] + (place in self._names and not is_all)

    def _levels(self) -> dict[int, int]:
        self.levels = {}
        for place in reversed(range(len(self._order.steps))):
            self.levels.setdefault(place, 0)
            level = self.proof_level(place)
            for used in self._used(self._order.steps[place].deduction):
                self.levels[used] = min(level, self.levels.get(used, level))
        return self.levels

    def _used(self, step: Deduction) -> list[int]:
        return [self._order.label(i.step) - 1 for i in step.instances if isinstance(i, Use)]

    def opening(self) -> list[Block]:
        """The statement's witnesses come first, since the comparisons are about them."""
        values = assigned((choice.name, choice.value) for choice in self._leading)
        return [Block("note", ("Take ", *values, "."))] if values else []

    def blocks(self, conclusion: Text, depth: int, routine: int) -> Iterator[Block]:
        """With the proofs up to `depth`. `routine` is the level for bookkeeping."""
        steps, main = self._order.steps, self._order.main
        for place, (claim, step) in enumerate(steps):
            if self.levels[place] > depth:
                continue
            # A claim with its `forall`s is as somebody wrote it; any other may be the search's.
            text: Text = (plainly(claim) if claim is step.goal else claim,)
            label = self._labels[place][0].upper() + self._labels[place][1:]
            if place == main:
                text = ("Hence ", *conclusion)
                label = "" if self._is_general or len(steps) == 1 else label
            level = self.proof_level(place)
            lines = self._argument(step, level) if level <= depth else []
            if lines and place == main:
                text = ("The theorem" if len(steps) > 1 else "Proof",)
            if not lines and level <= depth:
                lines = self._listed(step, level, routine)
            text += (*_induction(step), ".")
            yield Block("step", text, tuple(lines), label, f"step-{place + 1}", self.levels[place])

    def _argument(self, step: Deduction, level: int) -> list[Block]:
        """Line by line, for a claim about all games, or one whose author gave the steps."""
        if not (step.outline or is_about_all_games(step.goal)):
            return []
        claims = self._knowledge.assumptions(step)
        try:
            lines = argument(self._logic, step, claims)
        except (Untold, Rejected):
            return []
        written = [step.goal, *claims, *[each.claim for each in step.outline]]
        wording = Wording(self._logic.theory, written, self._cited, level)
        blocks = list(wording.blocks(lines))
        return blocks + [Block("note", _stated(name), level=level) for name in wording.unexplained]

    def _cited(self, instance: Instance) -> Text:
        if isinstance(instance, Played | Entry):
            return "play (", *self._comparisons.reason(instance), ")"
        use = cast(Use, instance)
        return self._link(self._order.label(use.step)), *with_values(use.values)

    def _listed(self, step: Deduction, level: int, routine: int) -> list[Block]:
        lines = [Block("line", reason, level=level) for reason in self._reasons(step)]
        if names := _rules(step, is_routine=True):
            lines.append(Block("line", (f"Bookkeeping: {', '.join(names)}.",), level=routine))
        return lines

    def _reasons(self, step: Deduction) -> list[Text]:
        cited = [i for i in step.instances if isinstance(i, Played | Entry)]
        if len(self._order.steps) == 1:  # Those with cases have just been shown.
            cited = [i for i in cited if not self._comparisons.has_cases(i)]
        cited = [i for i in cited if len(set(self._comparisons.claim(i).args)) > 1]
        reasons = [
            *_few(self._witnesses(step), MOST_CITED, "more such names"),
            *_few(self._taken(step), MOST_CITED, "more such values"),
            *_few(map(self._comparisons.reason, cited), MOST_CITED, "more such comparisons"),
            *self._earlier(step),
        ]
        reasons = [(*reason, ".") for reason in reasons]
        reasons += map(_stated, _rules(step, is_routine=False))
        if not reasons and not any(isinstance(i, Played | Entry) for i in step.instances):
            return [("This is logic and arithmetic.",)]
        return reasons

    def _witnesses(self, step: Deduction) -> Iterator[Text]:
        """Of the cases of a `forall`, only those with a name that the reader will meet."""
        cited = [i.values for i in step.instances if isinstance(i, Use | Hypothesis)]
        met = {x for values in cited for y, value in values if value is not y for x in value.free}
        witnesses = [i for i in step.instances if isinstance(i, Witness)]
        for witness in reversed(witnesses):
            if witness.variable in met:
                met |= witness.claim.free
        taken: dict[Term, list[Text]] = {}
        for witness in witnesses:
            name, claim = witness.variable, witness.claim
            if claim.op == "exists" and (name in met or not self._is_general):
                yield "Let ", name, " be a witness of ", plainly(claim)
            elif name in met and self._is_general:
                taken.setdefault(claim.args[1], []).append((name,))
        if taken:
            groups = [_within(joined(names), domain) for domain, names in taken.items()]
            yield "Take any ", *joined(groups, "; ")

    def _taken(self, step: Deduction) -> Iterator[Text]:
        said = {choice.claim for choice in self._leading}
        for claim, name, value in self._choices(step):
            if claim not in said:
                yield "Take ", *assigned([(name, readable(value))])

    def _earlier(self, step: Deduction) -> Iterator[Text]:
        """One line for each earlier step that is used, and one for the induction hypothesis."""
        grouped: dict[str | CrossLink, list[Values]] = {}
        uses = sorted([i for i in step.instances if isinstance(i, Use)], key=lambda use: use.step)
        for use in uses:
            grouped.setdefault(self._link(self._order.label(use.step)), []).append(use.values)
        for hypothesis in (i for i in step.instances if isinstance(i, Hypothesis)):
            grouped.setdefault("the induction hypothesis", []).append(hypothesis.values)
        for name, each in grouped.items():
            ways = [with_values(values) or (" as it stands",) for values in each]
            text = joined(_few(ways, MOST_VALUES, "more ways", " "), ";")
            yield "Use ", name, *(() if text == (" as it stands",) else text)

    def _link(self, number: int) -> CrossLink:
        return CrossLink(self._labels[number - 1], f"step-{number}")


def _stated(rule: str) -> Text:
    return f"Rule {rule}: ", *_with_formulas(described(rule).summary)


def _with_formulas(summary: str) -> Text:
    pieces = _FORMULA.split(summary)
    return tuple(Formula(scanned(text)) if index % 2 else text for index, text in enumerate(pieces))


def _induction(step: Deduction) -> Text:
    if not step.measure or not any(isinstance(i, Hypothesis) for i in step.instances):
        return ()
    return (", by induction on ", *joined([(readable(m),) for m in step.measure], ", then "))


def _rules(step: Deduction, is_routine: bool) -> list[str]:
    names = dict.fromkeys(i.name for i in step.instances if isinstance(i, Rule))
    return [name for name in names if _is_routine(name) == is_routine]


def _is_routine(name: str) -> bool:
    kind = rules.KINDS[name]
    return name in _ROUTINE or kind == "logic" or (kind == "axiom" and name != "simplest")


def _within(names: Text, domain: Term) -> Text:
    return (f"{domain.op} ", *names) if domain.op in TYPES else (*names, " in ", readable(domain))


def _few(items: Iterable[Text], most: int, others: str, gap: str = "") -> list[Text]:
    kept = list(dict.fromkeys(items))
    if len(kept) > most:
        kept[most - 1 :] = [(f"{gap}and {len(kept) - most + 1} {others}",)]
    return kept
