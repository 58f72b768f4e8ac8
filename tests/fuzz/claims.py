"""Random claims, and damaged text, through the parser, the prover and the kernel."""

import re
from functools import cache
from pathlib import Path
from random import Random

from fuzz.oracle import alarm, falsehood, reads_back

from cgtproof.engine import OutOfWork, allowance
from cgtproof.explain.proof import proof_lines
from cgtproof.kernel.checker import verify
from cgtproof.kernel.encoding import decode, encode
from cgtproof.kernel.errors import LimitReached
from cgtproof.language import Fault, Theorem, read_source
from cgtproof.language.keywords import DECLARATIONS, KEYWORDS
from cgtproof.prover import IllDefined, Undecided, prove

WORK = 300_000
HANG = 30  # seconds of CPU, far more than that work takes
HEADER = """import rulesets
def heap(n: nat) = {heap(n-k) for k in 1..2 if k <= n | heap(n-k) for k in 1..2 if k <= n}
def tower(n: nat) = if n = 0 then * else {0 | tower(n-1)}
def odd(n: int): int = if n = 0 then 0 else even(n-1) requires n >= 0
def even(n: nat) = if n = 0 then 1 else odd(n-1)
"""
# A capital letter within angle brackets stands for a phrase of that kind. Leaves come first.
GRAMMAR = {
    "K": (
        ["0", "1", "2", "3"],
        [
            *["(<K> + <K>)", "(2·<K>)", "abs(<I>)", "(<I> mod 3)", "(<I> mod (<K> + 1))"],
            *["mex(2j for j in 0..<I>)", "count(Y for Y in left(<G>))", "even(<K>)"],
        ],
    ),
    "I": (
        ["0", "1", "(-1)", "2", "(-3)"],
        [
            *["<K>", "(<I> + <I>)", "(<I> - <I>)", "(<I> // 2)", "max(<I>, <I>)", "(3·<I>)"],
            *[
                "(<I> // (<K> + 1))",
                "[<I>, <I>][<I> mod 2]",
                "sum(j for j in <I>..<I>)",
                "odd(<I>)",
            ],
        ],
    ),
    "X": (
        ["0", "1", "(1/2)", "(-3/4)", "(-2)"],
        [
            *["<I>", "(<X> + <X>)", "(-<X>)", "(<X> / 2)", "LS(<G>)", "RS(<G>)", "min(<X>, <X>)"],
            *["max(<X>, RS(Y) for Y in left(<G>))", "min(<X>, j for j in 0..<I> if j > <I>)"],
        ],
    ),
    "G": (
        ["0", "(*)", "↑", "↓", "(*2)", "(±1)", "{|}", 'clobber("LLR")', 'push("RL")'],
        [
            *["{<G> | <G>}", "{<G>, <G> | <G>}", "{<G> |}", "{| <G>}", "{<X> | <X>}"],
            *["(<G> + <G>)", "(<G> + <X>)", "(<G> - <G>)", "(-<G>)", "(<I>·(<G> + {|}))"],
            *["(<I>·↑)", "(*(<K>))", "heap(<K>)", "tower(<K>)", "tiny(<G>)", "(±(<X>))"],
            *["(if <I> < <I> then <G> else <G>)", "{<G> if <I> > 0 | <G>}", "canonical(<G>)"],
            *["ordinal_sum(<G>, <G>)", "domineering(2, <K>)", "{j for j in 0..<I> | <G>}"],
            *['push("."^(<K>) "L")', 'hackenbush("L"^(<K>) "R"^(<K>))', 'cram("."^(<K>))'],
            *['toads_and_frogs("T"^(<K>) "." "F"^(<K>))', 'clobber("LR"^(<K>) "L"^(<I>))'],
            *["sum(Y for Y in right(<G>))", "(let Y = <G> in Y + Y)"],
        ],
    ),
    "R": (["=", "!=", "<", "<=", ">", ">=", "||", "<|", "|>"], []),
    "C": (
        [],
        [
            *["<G> <R> <G>"] * 6,
            *["<G> <R> <X>", "<X> <R> <X>", "(<I> <R> <I> -> <C>)", "(<X> <R> <X> -> <C>)"],
            *["(<C> and <C>)", "(<C> or <C>)", "(<C> <-> <C>)", "(not <C>)", "<G> === <G>"],
            *["outcome(<G>) = N", "outcome(<G>) in {L, P}", "left_wins_first(<G>)"],
            *["infinitesimal(<G>)", "all_small(<G>)", "is_number(<G>)", "birthday(<G>) <= <K>"],
            *["<G> has canonical form {<G> | <G>}", "(forall Y in left(<G>), Y <R> <G>)"],
            *["(exists i in -2..2, i·↑ <R> <G>)", "(exists y: number, y <R> <G>)"],
        ],
    ),
}
VARIABLES = {"n: nat": "KIX", "m: int": "IX", "x: number": "X", "G: game": "G"}
NOISE = [*"{}|<>()[],:=+-*^v·↑↓±⧾/.#\"\\\n'_$0192½²\0\ufeff\u202e", "..", "||", "->", "2^", "v*"]
NOISE += [f" {word} " for word in sorted(KEYWORDS | DECLARATIONS)]


def phrase(kind, depth, names, random):
    leaves, forms = GRAMMAR[kind]
    own = [name[0] for name in names if kind in VARIABLES[name]]
    if leaves and (depth <= 0 or not forms or random.random() < 0.3):
        return random.choice(own if own and random.random() < 0.6 else leaves)
    form = random.choice(forms if depth > 0 else forms[:1])
    return re.sub("<([A-Z])>", lambda found: phrase(found[1], depth - 1, names, random), form)


def random_claim(random):
    names = random.sample(sorted(VARIABLES), random.choice([0, 1, 1, 1, 2]))
    prefix = f"{random.choice(['forall'] * 5 + ['exists'])} {', '.join(names)}, " * bool(names)
    return f"{HEADER}theorem t: {prefix}{phrase('C', random.choice([2, 3]), names, random)}"


@cache
def shipped_files():
    paths = sorted((Path(__file__).parents[2] / "theorems").glob("*.cgt"))
    return [path.read_text(encoding="utf-8") for path in paths]


def damaged_text(random):
    """One shipped theorem, after all its file's definitions, with a few things changed."""
    declarations = re.split(r"(?m)^(?=theorem|lemma|def|import)", random.choice(shipped_files()))
    theorems = [d for d in declarations if d.startswith(("theorem", "lemma"))]
    pieces = [*[d for d in declarations[1:] if d not in theorems], random.choice(theorems)]
    index = random.choice([-1, -1, random.randrange(len(pieces))])
    tokens = re.findall(r"\w+|\W", pieces[index])
    for _ in range(random.choice([1, 1, 2, 5])):
        at = random.randrange(len(tokens))
        new = random.choice([random.choice(NOISE), random.choice(tokens), ""])
        tokens[at] = random.choice([new, new + tokens[at]])
    pieces[index] = "".join(tokens)
    return "".join(pieces)


def text_for(seed):
    return (random_claim if seed % 2 else damaged_text)(Random(seed))


def trial(seed):
    """What became of one text. Raises at a traceback, a hang, or a wrong verdict."""
    with alarm(HANG):
        declarations = read_source(text_for(seed))
        for fault in [d.error for d in declarations if isinstance(d, Fault)]:
            assert fault.span.line >= 1
            assert fault.message in fault.render()
        if not declarations or not isinstance(theorem := declarations[-1], Theorem):
            return "error"
        try:
            with allowance(WORK):
                proof = prove(theorem, timeout=10 * HANG)
            verify(certificate := decode(encode(proof.certificate)))
        except IllDefined:
            return "ill-defined"
        except (OutOfWork, Undecided, LimitReached):
            return "unknown"
        assert certificate.statement is theorem.statement
        assert reads_back(certificate)
        assert proof_lines(certificate)
    assert falsehood(certificate, Random(seed)) is None
    return certificate.verdict
