"""Verdicts on random parametric claims agree with the naive model on their instances."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import naive
import pytest
from prover.proofs import HEAP, check, theorem_of, unquantified

from cgtproof.engine import OutOfWork, allowance
from cgtproof.prover import Undecided

SEEDS = range(60)
# Counted work, and not the clock, ends a search, so every machine gets the same verdicts.
WORK = 1_000_000

# Each variable's type, the values at which it is tried, and the summands that use it.
VARIABLES = {
    "n": ("int", range(-3, 5), ["n·↑", "n·↓", "(n+1)·↑", "n·*", "n·↑*", "n"]),
    "m": ("nat", range(6), ["*m", "m·↑", "heap(m, [1, 2])", "heap(m+1, [1, 3])", "heap(m, [2])"]),
    "x": (
        "number",
        [Fraction(k, 4) for k in (-8, -4, -2, -1, 0, 1, 2, 3, 4, 8)],
        ["x", "(-x)", "(±x)", "{x | 0}", "{1 | x}"],
    ),
}
CONSTANTS = ["0", "*", "*2", "↑", "⇓", "1/2", "(-1)", "(±1)"]
RELATIONS = ["=", "!=", "<", "<=", ">", ">=", "||", "<|", "|>"]


def random_claim(seed):
    """Linear hypotheses, and a comparison of two sums."""
    rng = random.Random(seed)
    names = sorted(rng.sample(sorted(VARIABLES), rng.choice([1, 1, 2])))
    summands = [rng.choice(VARIABLES[name][2]) for name in names]
    left = " + ".join(summands + rng.sample(CONSTANTS, rng.randint(0, 1)))
    right = rng.choice(CONSTANTS + VARIABLES[names[0]][2])
    hypotheses = [
        f"{name} {rng.choice(['>=', '>', '>', '<='])} {rng.randint(0, 2)}" for name in names
    ]
    if len(names) == 2 and rng.random() < 0.5:
        hypotheses.append(f"{rng.randint(1, 2)}·{names[0]} {rng.choice('<>')} {names[1]} + 1")
    if names[0] != "x" and rng.random() < 0.3:
        hypotheses.append(f"{names[0]} mod {rng.randint(2, 3)} = {rng.randint(0, 1)}")
    prefix = ", ".join(f"{name}: {VARIABLES[name][0]}" for name in names)
    return f"forall {prefix}, {' and '.join(hypotheses)} -> {left} {rng.choice(RELATIONS)} {right}"


@cache
def decided(seed):
    theorem = theorem_of(random_claim(seed), HEAP)
    try:
        with allowance(WORK):
            return theorem, check(theorem)
    except (OutOfWork, Undecided):
        return theorem, None


@pytest.mark.parametrize("seed", SEEDS)
def test_the_verdict_agrees_with_the_instances(seed):
    theorem, found = decided(seed)
    names, body = unquantified(theorem.statement)

    def holds(values):
        return naive.evaluate(body, dict(zip(names, values, strict=True)), theorem.definitions)

    if found and found.verdict == "refuted":
        values = [naive.evaluate(value) for value in found.certificate.counterexample]
        assert not holds(values), random_claim(seed)
    else:  # a claim that fails at such small values must not be left unknown either
        instances = product(*[VARIABLES[name.name][1] for name in names])
        assert all(map(holds, instances)), random_claim(seed)


def test_most_claims_are_decided_and_in_both_ways():
    verdicts = Counter(found and found.verdict for _, found in map(decided, SEEDS))
    assert verdicts[None] <= len(SEEDS) // 10
    assert min(verdicts["proved"], verdicts["refuted"]) >= len(SEEDS) // 4
