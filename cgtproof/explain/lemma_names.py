"""The names of the shipped libraries' theorems, which a certificate holds only as claims."""

from functools import cache

from cgtproof.kernel.certificate import Deduction, Use, Witness
from cgtproof.kernel.encoding import decode
from cgtproof.kernel.terms import Term
from cgtproof.language import Theorem, load
from cgtproof.language.modules import libraries


@cache
def theorem_names() -> dict[Term, str]:
    """By statement, and by the goal that the statement's proof reaches before its `forall`s."""
    names: dict[Term, str] = {}
    for path in libraries().values():
        if (proofs := path.with_suffix(".json")).is_file():
            stated = {d.statement: d.name for d in load(path) if isinstance(d, Theorem)}
            steps = dict(enumerate(decode(proofs.read_bytes()).steps))
            names |= stated | _opened(
                {n: s for n, s in steps.items() if isinstance(s, Deduction)}, stated
            )
    return names


def _opened(steps: dict[int, Deduction], stated: dict[Term, str]) -> dict[Term, str]:
    names = {}
    for step in steps.values():
        match [instance for instance in step.instances if not isinstance(instance, Witness)]:
            case [Use(used, _)] if step.goal in stated:
                names[steps[used].goal] = stated[step.goal]
    return names
