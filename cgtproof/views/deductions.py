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
from cgtproof.views.chain import Chain, Link

# A deduction over a finite range can cite hundreds of comparisons.
MOST_CITED = 12
MOST_VALUES = 3

# A comparison that a strategy wins, and the cases that win it.
Won = Callable[[Played | Entry], tuple[str, str]]


class Narrator:
    def __init__(self, chain: Chain, won: Won) -> None:
        self._chain, self._won = chain, won
        # A proof about all games carries a whole library, whose own proofs would bury it.
        self._brief = chain.is_about_all_games()
        self._noun = "lemma" if self._brief else "step"

    def lines(self) -> Iterator[str]:
        links, main = self._chain.links, self._chain.main
        for place, link in enumerate(links):
            label = f"Step {place + 1}. " if len(links) > 1 and not self._brief else ""
            if place == main:
                yield from [""] * (self._brief and place > 0)
                yield from self._in_full(f"{label}Hence {show(link.claim)}", link.deduction)
            elif self._brief:
                yield f"Lemma {place + 1}. {_stated(link)}{self._by_cases(link.deduction)}."
            else:
                yield from self._in_full(label + _stated(link), link.deduction)

    def _by_cases(self, step: Deduction) -> str:
        won = [self._won(i)[1] for i in step.instances if isinstance(i, Played | Entry)]
        return f", using {', '.join(_few(won, MOST_VALUES, 'more'))}" if won else ""

    def _in_full(self, claim: str, step: Deduction) -> Iterator[str]:
        if step.measure and any(isinstance(i, Hypothesis) for i in step.instances):
            claim += f", by induction on {', then '.join(map(_plain, step.measure))}"
        facts = [self._won(i) for i in step.instances if isinstance(i, Played | Entry)]
        reasons = [
            *_few(self._witnesses(step), MOST_CITED, "more such names"),
            *_few([f"{fact}, by {cases}" for fact, cases in facts], MOST_CITED, "more such facts"),
            *self._earlier(step),
        ]
        if rules := dict.fromkeys(i.name for i in step.instances if isinstance(i, Rule)):
            reasons.append(f"the kernel's rule{'s' * (len(rules) > 1)} {', '.join(rules)}")
        yield f"{claim}, from" if reasons else f"{claim}, by logic and arithmetic."
        yield from (f"  {reason}" for reason in reasons)

    def _witnesses(self, step: Deduction) -> Iterator[str]:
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
                yield f"naming as {show(name)} a witness of {_plain(claim)}"
            elif name in met and self._brief:
                domain = claim.args[1]
                case = f"{show(name)} in {_plain(domain)}"
                yield f"taking any {f'{domain.op} {show(name)}' if domain.op in TYPES else case}"

    def _earlier(self, step: Deduction) -> Iterator[str]:
        """One line for each earlier step that is used, and one for the induction hypothesis."""
        uses = sorted([i for i in step.instances if isinstance(i, Use)], key=lambda use: use.step)
        cited = [(f"{self._noun} {self._chain.label(use.step)}", use.values) for use in uses]
        hypotheses = [i for i in step.instances if isinstance(i, Hypothesis)]
        cited += [("the induction hypothesis", hypothesis.values) for hypothesis in hypotheses]
        grouped: dict[str, list[Values]] = {}
        for name, values in cited:
            grouped.setdefault(name, []).append(values)
        for name, each in grouped.items():
            ways = [with_values(values).strip() or "as it stands" for values in each]
            text = "; ".join(_few(ways, MOST_VALUES, "more ways"))
            yield name if text == "as it stands" else f"{name} {text}"


def with_values(values: Iterable[tuple[Term, Term]]) -> str:
    changed = [f"{_plain(value)} for {show(x)}" for x, value in values if value is not x]
    return f" with {', '.join(changed)}" if changed else ""


def _stated(link: Link) -> str:
    """A claim with its `forall`s is as somebody wrote it; any other may be the search's."""
    return _plain(link.claim) if link.claim is link.deduction.goal else show(link.claim)


def _plain(term: Term) -> str:
    return show(readable(term))


def _few(items: Iterable[str], most: int, others: str) -> list[str]:
    kept = list(dict.fromkeys(items))
    if len(kept) > most:
        kept[most - 1 :] = [f"and {len(kept) - most + 1} {others}"]
    return kept
