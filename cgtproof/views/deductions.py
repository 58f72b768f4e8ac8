"""Deductions in words: each step with its reasons, or one main step after a list of lemmas."""

from collections.abc import Callable, Iterable, Iterator

from cgtproof.kernel.certificate import (
    Deduction,
    Entry,
    Hypothesis,
    Played,
    Rule,
    Use,
    Values,
    Witness,
)
from cgtproof.kernel.terms import TYPES, Term
from cgtproof.language import show
from cgtproof.language.readable import readable
from cgtproof.views import chain
from cgtproof.views.document import Block, Link, Text, joined

# A deduction over a finite range can cite hundreds of comparisons.
MOST_CITED = 12
MOST_VALUES = 3

# A comparison that a strategy wins, and the cases that win it.
Won = Callable[[Played | Entry], tuple[Term, Text]]


class Narrator:
    def __init__(self, steps: chain.Chain, won: Won) -> None:
        self._chain, self._won = steps, won
        # A proof about all games carries a whole library, whose own proofs would bury it.
        self._brief = steps.is_about_all_games()
        self._noun = "lemma" if self._brief else "step"

    def blocks(self) -> Iterator[Block]:
        links, main = self._chain.links, self._chain.main
        for place, link in enumerate(links):
            label = f"Step {place + 1}" if len(links) > 1 and not self._brief else ""
            if place == main:
                text, reasons = self._in_full(("Hence ", link.claim), link.deduction)
            elif self._brief:
                label = f"Lemma {place + 1}"
                text, reasons = (_stated(link), *self._by_cases(link.deduction), "."), []
            else:
                text, reasons = self._in_full((_stated(link),), link.deduction)
            lines = tuple(Block("line", reason) for reason in reasons)
            yield Block("step", text, lines, label, f"step-{place + 1}")

    def _by_cases(self, step: Deduction) -> Text:
        won = [self._won(i)[1] for i in step.instances if isinstance(i, Played | Entry)]
        return (", using ", *joined(_few(won, MOST_VALUES, "more"))) if won else ()

    def _in_full(self, claim: Text, step: Deduction) -> tuple[Text, list[Text]]:
        if step.measure and any(isinstance(i, Hypothesis) for i in step.instances):
            measures = [(readable(measure),) for measure in step.measure]
            claim += (", by induction on ", *joined(measures, ", then "))
        facts = [self._won(i) for i in step.instances if isinstance(i, Played | Entry)]
        reasons = [
            *_few(self._witnesses(step), MOST_CITED, "more such names"),
            *_few([(fact, ", by ", *by) for fact, by in facts], MOST_CITED, "more such facts"),
            *self._earlier(step),
        ]
        if rules := dict.fromkeys(i.name for i in step.instances if isinstance(i, Rule)):
            reasons.append((f"the kernel's rule{'s' * (len(rules) > 1)} {', '.join(rules)}",))
        return (*claim, ", from" if reasons else ", by logic and arithmetic."), reasons

    def _witnesses(self, step: Deduction) -> Iterator[Text]:
        """Of the cases of a `forall`, only those with a name that the reader will meet."""
        cited = [i.values for i in step.instances if isinstance(i, Use | Hypothesis)]
        met = {x for values in cited for y, value in values if value is not y for x in value.free}
        witnesses = [i for i in step.instances if isinstance(i, Witness)]
        for witness in reversed(witnesses):
            if witness.variable in met:
                met |= witness.claim.free
        for witness in witnesses:
            name, claim = witness.variable, witness.claim
            if claim.op == "exists" and (name in met or not self._brief):
                yield "naming as ", name, " a witness of ", readable(claim)
            elif name in met and self._brief:
                domain = claim.args[1]
                if domain.op in TYPES:
                    yield f"taking any {show(domain)} ", name
                else:
                    yield "taking any ", name, " in ", readable(domain)

    def _earlier(self, step: Deduction) -> Iterator[Text]:
        """One line for each earlier step that is used, and one for the induction hypothesis."""
        grouped: dict[str | Link, list[Values]] = {}
        uses = sorted([i for i in step.instances if isinstance(i, Use)], key=lambda use: use.step)
        for use in uses:
            number = self._chain.label(use.step)
            link = Link(f"{self._noun} {number}", f"step-{number}")
            grouped.setdefault(link, []).append(use.values)
        for hypothesis in (i for i in step.instances if isinstance(i, Hypothesis)):
            grouped.setdefault("the induction hypothesis", []).append(hypothesis.values)
        for name, each in grouped.items():
            ways = [with_values(values) or (" as it stands",) for values in each]
            text = joined(_few(ways, MOST_VALUES, "more ways", " "), ";")
            yield (name,) if text == (" as it stands",) else (name, *text)


def with_values(values: Iterable[tuple[Term, Term]]) -> Text:
    changed = [(readable(value), " for ", x) for x, value in values if value is not x]
    return (" with ", *joined(changed)) if changed else ()


def _stated(link: chain.Link) -> Term:
    """A claim with its `forall`s is as somebody wrote it; any other may be the search's."""
    return readable(link.claim) if link.claim is link.deduction.goal else link.claim


def _few(items: Iterable[Text], most: int, others: str, gap: str = "") -> list[Text]:
    kept = list(dict.fromkeys(items))
    if len(kept) > most:
        kept[most - 1 :] = [(f"{gap}and {len(kept) - most + 1} {others}",)]
    return kept
