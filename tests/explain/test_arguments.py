"""A proof about all games is told line by line, and each line follows from those that it cites."""

import pytest
from msgspec.structs import replace

from cgtproof.explain.arguments.derivation import Logic, Untold, parts_of
from cgtproof.explain.arguments.lines import argument
from cgtproof.explain.proof import proof_lines
from cgtproof.explain.witnesses import CitedWitnesses
from cgtproof.kernel.build import FALSE, and_, implies
from cgtproof.kernel.certificate import WrittenStep
from cgtproof.kernel.checker import verify
from cgtproof.kernel.encoding import decode
from cgtproof.kernel.terms import make
from cgtproof.language import load, read_source
from cgtproof.language.modules import libraries
from cgtproof.prover import prove
from cgtproof.prover.context import Context
from cgtproof.prover.counterexamples import Counterexamples
from cgtproof.prover.library import certificate_of
from cgtproof.prover.sampling import Sampler, opened
from cgtproof.stack import with_deep_stack

LIBRARY = decode(certificate_of("foundations").read_bytes())
BY_GOAL = {step.goal: step for step in LIBRARY.steps if hasattr(step, "goal")}
BY_NAME = {
    theorem.name: BY_GOAL[opened(theorem.statement, finite_too=False).claim]
    for theorem in load(libraries()["foundations"])
    if hasattr(theorem, "statement")
}
TOLD = """transitive options_lie_around inverse monotone simplicity_theorem a_number_fits
left_avoids_numbers beyond_the_stops stops_in_order left_stop_of_a_sum small_by_stops
a_tiny_lies_below""".split()  # noqa: SIM905

BLOCKS = """
import foundations
lemma tiny_pos: forall G: game, G >= 0 -> tiny(G) |> 0
theorem t: forall G: game, G > 0 -> tiny(G) + G |> 0
proof
  have tiny(G) |> 0 using tiny_pos(G)
  obtain least n: nat such that G <= n using between_integers(G)
  cases
    case n = 0
      have G <= 0
    case n >= 1
      suppose tiny(G) + G <= 0
        have tiny(G) <= 0
      hence false
qed
"""


def lines_of(certificate, step):
    known = CitedWitnesses(certificate).knowledge
    return argument(Logic(known.theory), step, known.assumptions(step))


def inferences(lines):
    """Each line that is derived in one go, as a claim that must hold whatever its variables are."""
    for line in lines:
        yield from inferences(line.lines)
        premises = [each for each in line.premises if each.kind not in ("suppose", "case")]
        is_discharged = any(each.lines and each not in premises for each in line.premises)
        if line.kind in ("fact", "choose") and not line.lines and not is_discharged:
            claim = line.claim
            for name in line.names:
                inside = [p for p in parts_of("and", claim) if p.op == "in" and p.args[0] is name]
                claim = make("exists", name, inside[0].args[1], claim)
            yield sampled(and_(*[each.claim for each in line.premises]), claim)


def sampled(premises, claim):
    """With options drawn from their games, since a random game is seldom an option of another."""
    whole = implies(premises, claim)
    members = [p for part in premises.args for p in parts_of("and", part) if p.op == "in"]
    for member in sorted(members, key=lambda each: -len(each.args[0].name)):
        name, domain = member.args
        if name.op == "variable" and name in whole.free - domain.free:
            whole = make("forall", name, domain, whole)
    return whole


def counterexample(certificate, claim):
    sampler = Sampler(Context(certificate.definitions), [])
    point = Counterexamples(sampler, opened(claim)).search(30, 20_000, far=False)
    return None if sampler.estimates else point


@pytest.mark.parametrize("name", TOLD)
def test_each_line_follows_from_those_that_it_cites(name):
    def check():
        claims = list(inferences(lines_of(LIBRARY, BY_NAME[name])))
        assert claims
        assert [claim for claim in claims if counterexample(LIBRARY, claim) is not None] == []

    with_deep_stack(check)


def test_the_samples_would_catch_a_line_that_does_not_follow():
    def check():
        lines = lines_of(LIBRARY, BY_NAME["transitive"])
        derived = lines[4].lines[1]
        derived.premises = derived.premises[:1]
        assert any(counterexample(LIBRARY, claim) is not None for claim in inferences(lines))

    with_deep_stack(check)


@pytest.fixture(scope="module")
def written():
    certificate = with_deep_stack(lambda: prove(read_source(BLOCKS)[-1], 600).certificate)
    with_deep_stack(lambda: verify(certificate))
    return certificate


def test_the_authors_steps_and_names_are_kept_in_order(written):
    text = "\n".join(with_deep_stack(lambda: proof_lines(written)))
    wanted = ["Lemma tiny_pos.", "1. Assume G > 0.", "2. tiny(G) ⧐ 0, by lemma tiny_pos, from (1)."]
    wanted += [
        "Choose nat n with G ≤ n",
        "Case: n = 0.",
        "Case: n ≥ 1.",
        "Suppose tiny(G) + G ≤ 0.",
    ]
    places = [text.index(line) for line in wanted]
    assert places == sorted(places)


@pytest.mark.parametrize("kind", ["have", "suppose", "hence"])
def test_a_forged_outline_is_not_told(written, kind):
    step = next(step for step in reversed(written.steps) if getattr(step, "outline", ()))
    forged = replace(step, outline=(WrittenStep(kind, FALSE),))
    with pytest.raises(Untold):
        with_deep_stack(lambda: lines_of(written, forged))
