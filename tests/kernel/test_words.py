"""The kernel's list of a word's moves against the boards themselves, and forged shapes."""

from itertools import product
from random import Random

import pytest
from kernel.shorthand import assert_verdict, cases, proof, steps, t
from kernel.test_boards import GAMES, random_game
from msgspec.structs import replace

from cgtproof.kernel.boards import board, interpreter, ruleset
from cgtproof.kernel.build import ONE, ZERO, ZERO_GAME, form, le, minus, plus
from cgtproof.kernel.certificate import Deduction, Rule, Witness
from cgtproof.kernel.definitions import Definition, Definitions
from cgtproof.kernel.encoding import decode, encode
from cgtproof.kernel.errors import LimitReached, Rejected
from cgtproof.kernel.forms import LEFT
from cgtproof.kernel.matching import WALL, word_moves
from cgtproof.kernel.rewrites import GridRules, Pagoda, Rewrite
from cgtproof.kernel.shapes import in_words, option_for
from cgtproof.kernel.terms import GAME, INT, call, literal, make, rebuild, substitute, variable
from cgtproof.kernel.theory import Theory
from cgtproof.kernel.words import Factor, fixed, read_factors, spelling, word
from cgtproof.language import read_expression

A, B, C = COUNTS = [variable(name, INT) for name in "abc"]
THEORY = Theory(Definitions())


def number(term, point):
    return THEORY.simplify(substitute(term, point)).value


def text_at(factors, point):
    copies = [number(n, point) if n else 1 for _, n in factors]
    assert min(copies, default=0) >= 0
    return "".join(cells * n for (cells, _), n in zip(factors, copies, strict=True))


def random_word(rng, cells, counts=COUNTS):
    factors = [Factor("".join(rng.choices(cells, k=rng.choice([1, 1, 2, 3]))), n) for n in counts]
    factors = factors[: rng.randint(1, 3)] + list(fixed(rng.choices(cells, k=rng.randint(0, 3))))
    return tuple(rng.sample(factors, len(factors)))


def instances(move, point, ranges):
    if not ranges:
        yield from [point] * THEORY.evaluator.holds(substitute(move.guard, point))
        return
    (bound, domain), *rest = ranges
    for value in THEORY.evaluator.elements(substitute(domain, point)):
        yield from instances(move, {**point, bound: value}, rest)


class Forms:
    """Numbers each form, so that identical games get one number."""

    def __init__(self, rules):
        self.rules, self.numbers, self.known = rules, {}, {}
        self.wall = (rules.cells[len(rules.live) :] + WALL)[0]

    def of(self, *texts):
        """The sum of these boards."""
        parts = [p for text in texts for p in self.rules.parts(text.replace(WALL, self.wall))]
        return self.of_parts(tuple(sorted(parts)))

    def of_parts(self, parts):
        if parts not in self.known:
            sides = tuple(
                frozenset(
                    self.of(*parts[:i], option, *parts[i + 1 :])
                    for i, part in enumerate(parts)
                    for option in self.rules.options(part, player)
                )
                for player in (0, 1)
            )
            self.known[parts] = self.numbers.setdefault(sides, len(self.numbers))
        return self.known[parts]


def compare_moves(rules, rng, words):
    """How many sets of options were compared."""
    game, compared = interpreter(rules), 0
    forms = Forms(game)
    for _, player in product(range(words), (0, 1)):
        factors = random_word(rng, game.live * 3 + game.cells)
        try:
            moves = word_moves(rules, factors, player)
        except Rejected as error:
            if "may go on through a block" in str(error):
                continue
            raise
        counts = [n for _, n in factors if n]
        for values in product(range(4), repeat=len(counts)):
            point = dict(zip(counts, map(literal, values), strict=True))
            if len(text := text_at(factors, point)) <= 7:
                listed = {
                    forms.of(*[text_at(part, inner) for part in move.parts])
                    for move in moves
                    for inner in instances(move, point, move.ranges)
                }
                real = set(map(forms.of, game.options(text, player)))
                assert listed == real, (game.rules, factors, values, player)
                compared += bool(real)
    return compared


def test_the_moves_of_a_word_are_its_boards_in_random_rulesets():
    games = [random_game(seed) for seed in range(GAMES)]
    assert sum(compare_moves(game.term, Random(i), 2) for i, game in enumerate(games)) > 1500


def ruleset_of(name):
    return read_expression(f'{name}("")').term.args[0]


@pytest.mark.parametrize(
    "name", ["push", "shove", "toads_and_frogs", "toppling_dominoes", "konane", "clobber", "col"]
)
def test_the_moves_of_a_word_are_its_boards_in_shipped_rulesets(name):
    assert compare_moves(ruleset_of(name), Random(0), 15) > 10


@pytest.mark.parametrize("name", ["domineering", "cram", "col", "snort", "kayles", "push"])
def test_the_rule_words_keeps_the_form_of_a_rectangle(name):
    rules, changed = ruleset_of(name), 0
    for side, sides in product(map(literal, range(-1, 4)), [(A, B), (B, A)]):
        rectangle = substitute(make("rectangle", rules, *sides), {A: side})
        claim = identical(rectangle, turned := in_words(THEORY.definitions, rectangle))
        changed += turned is not rectangle
        for other in map(literal, range(-1, 3)):
            assert THEORY.evaluator.holds(substitute(claim, {B: other}))
    assert changed


def test_the_standard_spelling_is_the_same_word():
    rng = Random(0)
    for _ in range(500):
        factors = random_word(rng, "xxy", rng.choices([A, B, literal(2), ZERO], k=3))
        for a, b in product(range(3), repeat=2):
            point = {A: literal(a), B: literal(b)}
            assert text_at(spelling(factors), point) == text_at(factors, point)


@pytest.mark.parametrize(
    ("one", "other"), [("x(yx)", "(xy)x"), ("x(x)", "(x)x"), ("y(xy)x", "(yx)yx")]
)
def test_two_ways_to_write_a_word_have_one_spelling(one, other):
    assert spelling(read_factors(one, [A])) == spelling(read_factors(other, [A]))


def test_a_block_takes_in_a_copy_that_follows_it():
    assert spelling(read_factors("(xy)xy", [A])) == read_factors("(xy)", [plus(A, ONE)])


PUSH, TOADS, DOMINOES, STALKS = map(
    ruleset_of, ["push", "toads_and_frogs", "domineering", "hackenbush"]
)


def spelt(rules, text, *counts):
    return word(rules, read_factors(text, counts))


def f(*args, name="f"):
    return call(name, GAME, *args)


def shape(rules, text, left, right, name="f"):
    counts = COUNTS[: text.count("(")]
    types = (make("nat"),) * len(counts)
    return Definition(
        f(*counts, name=name), types, form(left, right), word=spelt(rules, text, *counts)
    )


def when(game, *conditions):
    return make("when", make("and", *conditions), game)


def less(x, n=1):
    return plus(x, literal(-n))


def is_zero(x):
    return make("===", x, ZERO)


STEP, FALL = when(f(less(A)), le(ZERO, less(A))), when(ZERO_GAME, is_zero(A))
TOKEN = shape(PUSH, "(.)L", [STEP, FALL], [])
RIGHT_TOKEN = shape(
    PUSH, "(.)R", [], [when(make("negative", f(less(A))), le(ZERO, less(A))), FALL], "g"
)
# A toad that steps to the end is dead, and is dropped.
TOAD = shape(TOADS, "(T).", [when(f(less(A)), le(ZERO, less(A)))], [])
K = variable("k", INT)


def with_shapes(*definitions):
    return steps(definitions=definitions)


def stalk(option, text="(L)"):
    return shape(STALKS, text, [make("each", K, make("range", ZERO, less(A)), option)], [])


def token_with(*left):
    return with_shapes(replace(TOKEN, body=form(left, [])))


CASES = {
    "a token": (with_shapes(TOKEN), None),
    "a symmetry that exchanges the players": (with_shapes(TOKEN, RIGHT_TOKEN), None),
    "a dead end": (with_shapes(TOAD), None),
    "a move in any copy": (with_shapes(stalk(f(K))), None),
    "a missing match": (token_with(STEP), "wrong number of moves"),
    "a match given twice": (token_with(STEP, STEP), "a move that its word lacks"),
    "a move of the other player": (
        with_shapes(replace(TOKEN, body=form([STEP, FALL], [ZERO_GAME]))),
        "wrong number of moves",
    ),
    "a match across an empty block left out": (
        with_shapes(shape(TOADS, "(T)(F).", [], [])),
        "wrong number of moves",
    ),
    "a match in an empty block": (token_with(f(less(A)), FALL), "a move that its word lacks"),
    "a narrower guard": (
        token_with(when(f(less(A)), le(ZERO, less(A, 2))), FALL),
        "a move that its word lacks",
    ),
    "a shorter range": (
        with_shapes(shape(STALKS, "(L)", [make("each", K, make("range", ONE, less(A)), f(K))], [])),
        "a move that its word lacks",
    ),
    "a misspelt part": (token_with(when(f(A), le(ZERO, less(A))), FALL), "misspelt"),
    "a part that is no call": (token_with(when(ZERO_GAME, le(ZERO, less(A))), FALL), "one call"),
    "a part where there is none": (token_with(STEP, when(f(A), is_zero(A))), "its word lacks"),
    "a part that is an ordinary definition": (
        with_shapes(
            replace(TOKEN, body=form([when(f(less(A), name="g"), le(ZERO, less(A))), FALL], [])),
            Definition(f(A, name="g"), (make("nat"),), ZERO_GAME),
        ),
        "a shape of this ruleset",
    ),
    "a part in another ruleset": (
        with_shapes(
            replace(TOKEN, body=form([when(f(less(A), name="g"), le(ZERO, less(A))), FALL], [])),
            replace(TOKEN, head=f(A, name="g"), word=spelt(ruleset_of("shove"), "(.)L", A)),
        ),
        "a shape of this ruleset",
    ),
    "a call within a count": (
        with_shapes(stalk(f(plus(K, minus(make("birthday", f(A)), make("birthday", f(A))))))),
        "one call",
    ),
    "a false symmetry": (
        token_with(when(make("negative", f(less(A))), le(ZERO, less(A))), FALL),
        "misspelt",
    ),
    "a symmetry with the wrong sign": (
        with_shapes(TOKEN, replace(RIGHT_TOKEN, body=form([], [STEP, FALL]))),
        "misspelt",
    ),
    "a dead end that is alive": (
        # After a step, `T^(a-1) .T.` has a toad that can still move.
        with_shapes(TOAD, shape(TOADS, "(T)..", [when(f(less(A)), le(ZERO, less(A)))], [], "g")),
        "misspelt",
    ),
    "counts that are not the parameters": (
        with_shapes(replace(TOKEN, word=spelt(PUSH, "(.)L", less(A)))),
        "not its parameters",
    ),
    "a word that is a board": (
        with_shapes(replace(TOKEN, word=THEORY.simplify(spelt(PUSH, "(.)L", ONE)))),
        "not its parameters",
    ),
    "a board of two rows for a word": (
        with_shapes(Definition(f(), (), form([], []), word=board(DOMINOES, ".|."))),
        "not its parameters",
    ),
    "a part that is a constant": (
        with_shapes(
            replace(TOKEN, body=form([when(f(name="g"), le(ZERO, less(A))), FALL], [])),
            Definition(f(name="g"), (), ZERO_GAME),
        ),
        "a shape of this ruleset",
    ),
    "one count of two that may be any integer": (
        with_shapes(replace(shape(STALKS, "(L)(L)", [], []), types=(make("nat"), make("int")))),
        "counts must be natural",
    ),
    "a count that may be any integer": (
        with_shapes(replace(TOKEN, types=(make("int"),))),
        "natural",
    ),
    "a parameter that a move's variable hides": (
        with_shapes(Definition(f(K), (make("nat"),), form([], []), word=spelt(STALKS, "(L)", K))),
        "named k or j",
    ),
    "a body that loops": (with_shapes(replace(TOKEN, body=f(A))), "must be a form"),
    "a statement about a shape": (
        proof("(=== (f:game 1) (f:game 1))", definitions=(TOKEN,)),
        "misplaced",
    ),
    "a definition that calls a shape": (
        with_shapes(TOKEN, Definition(f(name="g"), (), f(ONE))),
        "misplaced",
    ),
}


def two_blocks(first, second):
    """L^a L^b, whose parts are spelt with these counts where they are L^k."""
    option = make("each", K, make("range", ZERO, less(A)), f(first, second))
    later = make("each", K, make("range", ZERO, less(B)), f(A, K))
    return with_shapes(shape(STALKS, "(L)(L)", [option, later], []))


CASES["two blocks"] = two_blocks(K, ZERO), None
CASES["a negative count"] = two_blocks(plus(K, B), make("neg", B)), "not shown to be natural"


def stating(claim, *definitions):
    step = Deduction(claim, (Rule("words", (claim,)),))
    return steps(step, definitions=definitions)


def identical(g, h):
    return make("===", g, h)


def rectangle(rules, rows, columns):
    return make("rectangle", rules, rows, columns)


# Left takes two free cells in a row, or two others in a column.
PAIRS = Rewrite("..", "##"), Rewrite("o|o", "#|#")
CROSSWISE = ruleset(GridRules("crosswise", PAIRS, (), (Pagoda({".": 1, "o": 1}),), swap=".o"))

CASES |= {
    "a shape is its word": (stating(identical(f(A), spelt(PUSH, "(.)L", A)), TOKEN), None),
    "a shape is no other word": (
        stating(identical(f(A), spelt(PUSH, "(.)R", A)), TOKEN),
        "does not follow",
    ),
    "a count with a variable is not 0": (
        stating(identical(spelt(PUSH, "(.)L", A), board(PUSH, "L"))),
        "does not follow",
    ),
    "a turn that is a symmetry only if it changes the free cell": (
        stating(identical(rectangle(CROSSWISE, B, A), rectangle(CROSSWISE, A, B))),
        "does not follow",
    ),
    "a row": (stating(identical(rectangle(DOMINOES, ONE, A), spelt(DOMINOES, "(.)", A))), None),
    "a column is no row": (
        stating(identical(rectangle(DOMINOES, A, ONE), spelt(DOMINOES, "(.)", A))),
        "does not follow",
    ),
    "a turn that exchanges the players": (
        stating(identical(rectangle(DOMINOES, B, A), make("negative", rectangle(DOMINOES, A, B)))),
        None,
    ),
    "a turn that is no symmetry": (
        stating(identical(rectangle(PUSH, B, A), rectangle(PUSH, A, B))),
        "does not follow",
    ),
}


@cases(CASES)
def test_certificates(certificate, reason):
    assert_verdict(decode(encode(certificate)), reason)


@pytest.mark.parametrize(
    ("text", "reason"), [("(L)(.)" * 4 + "(L)", "8 blocks"), ("(.)" + "L" * 64, "64 cells")]
)
def test_the_moves_of_a_huge_word_are_not_listed(text, reason):
    counts = [variable(f"x{i}", INT) for i in range(text.count("("))]
    with pytest.raises(Rejected, match=reason):
        word_moves(PUSH, read_factors(text, counts), LEFT)


@pytest.mark.parametrize("text", ["(L)(R)" * 4, "(L)" + "R" * 63])
def test_the_moves_of_a_word_at_the_limits_are_listed(text):
    counts = [variable(f"x{i}", INT) for i in range(text.count("("))]
    assert word_moves(STALKS, read_factors(text, counts), LEFT)


def test_a_run_takes_a_block_of_just_its_own_cells():
    assert word_moves(PUSH, read_factors("(LR)", [A]), LEFT)


@pytest.mark.parametrize("write", [spelling, lambda factors: THEORY.simplify(word(PUSH, factors))])
def test_a_huge_count_is_refused_before_it_is_written_out(write):
    with pytest.raises(LimitReached, match="cells"):
        write(read_factors("(.)L", [literal(10**30)]))


@pytest.mark.parametrize(("domain", "reason"), [("int", "well-defined"), ("nat", None)])
def test_a_word_needs_natural_counts(domain, reason):
    claim = make("forall", A, make(domain), identical(*[spelt(PUSH, "(.)L", A)] * 2))
    step = Deduction(claim, (Witness(claim, A),))
    assert_verdict(replace(steps(), statement=claim, steps=(step,)), reason)


@pytest.mark.parametrize("count", [-1, 0, 2])
def test_a_shape_and_its_word_agree_even_at_a_negative_count(count):
    theory = Theory(Definitions([TOKEN]))
    assert theory.evaluator.holds(identical(f(literal(count)), spelt(PUSH, "(.)L", literal(count))))


@pytest.mark.parametrize(
    ("text", "counts", "reason"),
    [
        ("(.)L", [], "one count"),
        (".L", ["1"], "one count"),
        ("(.)Q", ["1"], "unknown cell"),
        ("(.|.)", ["1"], "unknown cell"),
        ("((.))", ["1"], "unknown cell"),
        ("(.)", ["1/2"], "must be an integer"),
        ("(.)(L)", ["1", "1/2"], "must be an integer"),
    ],
)
def test_a_malformed_word_is_rejected(text, counts, reason):
    with pytest.raises(Rejected, match=reason):
        spelt(PUSH, text, *map(t, counts))


def test_a_block_may_hold_every_cell():
    assert spelt(PUSH, "(.LR)", A).name == "(.LR)"


def test_a_row_is_no_word_if_the_rules_have_no_free_cell():
    row = rectangle(STALKS, ONE, A)
    assert in_words(THEORY.definitions, row) is row


def test_a_block_cannot_be_empty():
    with pytest.raises(Rejected, match="unknown cell"):
        word(PUSH, (Factor("", A),))


def test_a_count_cannot_be_replaced_by_a_fraction():
    with pytest.raises(Rejected, match="must be an integer"):
        rebuild(spelt(PUSH, "(.)(L)", A, B), [PUSH, A, t("1/2")])


def test_a_move_may_split_a_word():
    rules = ruleset_of("cram")
    options = [
        option_for(move, [f(part[0].copies) for part in move.parts])
        for move in word_moves(rules, read_factors("(.)", [A]), LEFT)
    ]
    assert_verdict(with_shapes(shape(rules, "(.)", options, options)), None)


def test_a_move_that_splits_a_word_cannot_keep_one_part():
    rules = ruleset_of("cram")
    moves = word_moves(rules, read_factors("(.)", [A]), LEFT)
    assert all(len(move.parts) == 2 for move in moves)
    options = [option_for(move, [f(ZERO)]) for move in moves]
    assert_verdict(steps(definitions=(shape(rules, "(.)", options, options),)), "too few parts")


def test_a_word_needs_a_ruleset():
    with pytest.raises(Rejected, match="a word needs a ruleset"):
        spelt(ZERO_GAME, "(.)", A)


def test_a_long_run_through_a_block_is_rejected():
    forged = shape(ruleset_of("konane"), "L(R.)", [], [])
    assert_verdict(steps(definitions=(forged,)), "may go on through a block")
