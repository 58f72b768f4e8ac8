"""Declaring rulesets, writing boards, and printing both."""

import pickle
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cgtproof.kernel.boards import board, interpreter, ruleset
from cgtproof.kernel.build import ZERO_GAME, and_
from cgtproof.kernel.definitions import Definition
from cgtproof.kernel.errors import Rejected
from cgtproof.kernel.rewrites import GridRules, Pagoda, Rewrite, shapes_of
from cgtproof.kernel.terms import GAME, INT, call, literal, make, subterms, variable
from cgtproof.language import Fault, Theorem, load, read_expression, read_source, show, source
from cgtproof.language.modules import library_names
from cgtproof.language.print.arithmetic import readable

WALK = 'ruleset walk: left "L." -> ".L"\n'


def term(text):
    return read_expression(text, variables={"n": INT}).term


def theorem(text):
    result = read_source(text)[-1]
    assert isinstance(result, Theorem), result.error.render()
    return result


def rules_in(statement):
    return [interpreter(part).rules for part in subterms(statement) if part.op == "ruleset"]


def declared(clauses):
    (rules,) = rules_in(theorem(f'ruleset r: {clauses}\ntheorem t: r("") = 0').statement)
    return rules


def assert_fault(text, place, said):
    error = read_source(text)[0].error
    assert error.span.text[error.span.column - 1 :][: error.span.length] == place
    assert re.search(said, f"{error.message} {error.fix}")


# Declarations


def test_every_clause():
    rules = declared("""
        Left: edge "L[LR]" edge -> ".?" both ways, "L" → "."  # a comment
        walls "#", "@"
        either “R…” -> "\\#\\#\\#\\#" all ways,
        read "xX" as "L"
        right "R|L" -> "L|.".""")
    shared = Rewrite("R...", "####", ways="all")
    assert rules.left == (Rewrite("L[LR]", ".?", (True, True), "both"), Rewrite("L", "."), shared)
    assert (rules.right, rules.walls) == ((shared, Rewrite("R|L", "L|.")), "#@")


@pytest.mark.parametrize("pattern", [r"[a\-c]bb", "[-ac][ac-][+-/]", "a-c", "+^/"])
def test_cells_that_are_operators_elsewhere(pattern):
    statement = theorem(f'ruleset r: left "{pattern}" -> "..." theorem t: r("") = 0').statement
    assert rules_in(statement)[0].left[0].before == pattern.replace("\\", "")
    assert theorem(source(statement, ())).statement is statement


def test_the_words_of_a_ruleset_are_free_elsewhere():
    text = """ruleset edge: left edge "L" -> "."
        def both(ways: nat, all: nat) = ways + all
        theorem either: forall walls, read, as: nat, edge("L") + both(walls, read) > -as"""
    assert theorem(text).name == "either"


@pytest.mark.parametrize(
    ("clauses", "place", "said"),
    [
        ('up "L" -> "."', "up", "expected `left`, `right`, `either`"),
        ('rigth "L" -> "."', "rigth", "Did you mean `right`"),
        ('both "L" -> "."', "both", "`either` for both"),
        ('left right "L" -> "."', "right", "Leave out a player"),
        ('left L -> "."', "L", "pattern in quotation marks"),
        ('left "L" "."', '"."', "expected `->`"),
        ('left "L" -> "." "R" -> "."', '"R"', "comma"),
        ('left "L" -> "." edge', "edge", "beside the pattern"),
        ('left "L" -> edge "."', "edge", "Only a pattern takes"),
        ('left "L" -> "." four ways', "four", "`all ways`"),
        ('left "L" -> ".', '"', "never closed"),
        ('left "" -> ""', '""', "has no cell"),
        ('left "L ." -> ". L"', " ", "space"),
        ('left "[LR" -> "."', "[", "never closed"),
        ('left "LR]" -> "."', "]", "nothing opens"),
        ('left "[]" -> "."', "[", "no cell"),
        ('left "[L?]" -> "."', "?", "cannot be a cell"),
        ('left "[^L]" -> "."', "^", "two ways"),
        ('left "[a-c]" -> "."', "-", r"two ways.*`\[abc\]`.*`\[a\\-c\]`"),
        ('left "L([.9-0])*" -> ".(?)*"', "-", "two ways.*every cell"),
        ('left "L.*" -> ".*L"', "*", r"two ways.*\(L\)\*"),
        ('left "L(R" -> ".."', "(", "never closed"),
        ('left "L(R)+" -> ".."', ")", r"must end with `\)\*`"),
        ('left "LR)*" -> ".."', ")", "nothing opens"),
        ('left "L()*" -> "."', "(", "run has no cell"),
        ('left "L(R)*(L)*" -> "."', "(", "only one run"),
        ('left "L((R)*)*" -> "."', "(", "only one run"),
        ('left "L(R|.)*" -> "."', "(", "one row"),
        ('left "(L)*" -> "(.)*"', '"(L)*"', "outside its run"),
        ('left "L?" -> ".."', "?", "only a replacement"),
        ('left "L" -> "[.R]"', "[", "choice"),
        ('left "LL|R" -> "..|."', "R", "row 2 of this pattern is too short"),
        ('left "LL|RR" -> ".|.."', ".", "row 1 of this replacement"),
        ('left "LL" -> "."', '"."', "2 cells, but its replacement has 1 cell"),
        ('left "L|L" -> ".."', '".."', "2 rows of 1 cell"),
        ('left edge "L|L" -> ".|."', '"L|L"', "one row can have `edge`"),
        ('left "L(R)*" -> "."', '"."', "the replacement has none"),
        ('left "L" -> ".(.)*"', '".(.)*"', "the pattern has none"),
        ('left "L(R.)*" -> ".(.)*"', "(", "repeats 2 cells"),
        ('left "L(R)*." -> "(R)*.?"', "?", "the run moves"),
        ('left "L" -> "\\q"', "\\", "backslash"),
        ('left "L" -> "\\u{d800}"', "\\u{d800}", "not a character"),
        ('left "L" -> "q\u0301"', "\u0301", r"U\+0301"),
        ('left "L" -> "." walls "#L"', "L", "cannot be a wall"),
        ('left "L" -> "." walls "|"', "|", "cannot be a cell"),
        ('left "L" -> "." read "x" "L"', '"L"', "expected `as`"),
        ('left "L" -> "." read "x" as "R"', '"R"', "not one cell.*`.`, `L`"),
        ('left "L" -> "." read "x." as "L"', ".", "already"),
        ('left "L" -> "." read "x" as "L", "x" as "."', "x", "already"),
    ],
)
def test_a_malformed_ruleset(clauses, place, said):
    assert_fault(f"ruleset r: {clauses}", place, said)


@pytest.mark.parametrize(
    ("text", "place", "said"),
    [
        ("ruleset r:", "", "expected `left`"),
        ('ruleset r(n: nat): left "L" -> "."', "(", "no parameters"),
        ('ruleset min: left "L" -> "."', "min", "built in"),
        (WALK + "def walk = 1", "def walk", "declared twice"),
    ],
)
def test_a_malformed_heading(text, place, said):
    assert_fault(text, place, said)


_PIECES = ["a", "b", "|", "[ab]", "[a]", "(", ")*", "(a)*", "(?)*", "([ab])*", "?", "[", "]"]
_PATTERNS = st.lists(st.sampled_from(_PIECES), max_size=4).map("".join)


@settings(max_examples=400)
@given(_PATTERNS, _PATTERNS, st.booleans())
def test_the_language_refuses_just_the_patterns_that_the_kernel_does(before, after, edge):
    faults = read_source(f'ruleset r: left {"edge" * edge} "{before}" -> "{after}"')
    is_refused = any(not fault.error.message.startswith("play in") for fault in faults)
    try:
        shapes_of(Rewrite(before, after, (edge, False)))
    except Rejected:
        assert is_refused
    else:
        assert not is_refused


def test_a_bad_ruleset_spoils_only_its_users():
    bad, *_, user, other = read_source(
        'ruleset r: left "L" -> "L"\ndef g = r("L")\ntheorem a: g = 0\ntheorem b: 0 = 0'
    )
    assert [type(result) for result in (bad, user, other)] == [Fault, Fault, Theorem]
    assert (bad.name, "`r` (line 1)" in user.error.message) == ("r", True)


# Boards


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ('clobber("xXoO")', 'clobber("LLRR")'),
        ("domineering(“…│..#”)", 'domineering("...|..#")'),
        (r"$\mathrm{domineering}(\texttt{``.\#''})$", 'domineering(".#")'),
        (r"hackenbush('L\_')", 'hackenbush("L_")'),
        ('push(("LR"))', 'push("LR")'),
        ('⟨push("L|R") | ⟩', '{push("L|R") | }'),
    ],
)
def test_other_spellings(text, plain):
    assert term(text) is term(plain)


def test_a_size_is_any_integer_term():
    rectangle = term("cram(n + 1, 2)")
    assert rectangle is make("rectangle", term('cram("")').args[0], term("n + 1"), literal(2))


@pytest.mark.parametrize(
    ("game", "place", "said"),
    [
        ('cram("...|.#|...")', ".", "row 2 of this board is too short: it has 2 cells.*has 3"),
        ('cram("..|")', '"', "row 2.*0 cells"),
        ('push("LQ")', "Q", "`Q` is not a cell of `push`, whose cells are `.`, `L`, `R`"),
        ('push("Lr")', "r", "Did you mean `R`"),
        ('clobber("xb")', "b", "`x` as `L`"),
        ('hackenbush("L.")', ".", "not a cell.*Did you mean `_`"),
        ('push("BRB")', "B", r"Did you mean `L`\?$"),
        ('toads_and_frogs("T_F")', "_", r"Did you mean `\.`\?"),
        ('push("LQ")', "Q", r"in its place\.$"),
        ('cram("../..")', "/", "between rows"),
        ('push("L R")', " ", "space"),
        ('cram(".. | ..")', " ", "space"),
        ('cram("..|\n..")', '"', "same line"),
        ('cram("..", "..")', 'cram("..", "..")', "one string, with `|`"),
        ('cram("..", 2)', 'cram("..", 2)', "one string or two integers"),
        ("cram(3)", "cram(3)", "one string or two integers"),
        ("push(LR)", "push(LR)", "quotation marks"),
        ("push", "push", "needs a board"),
        ("hackenbush(2, 2)", "hackenbush(2, 2)", "has no cell `.`"),
        ("cram(1/2, 2)", "1/2", "an integer is needed"),
        ("cram(101, 100)", "cram(101, 100)", "too large.*10,000"),
        ('"LR"', '"LR"', "a string is not a value.*ruleset"),
        ('LS("LR")', '"LR"', "a string is not a value"),
        ('domineerng("..")', 'domineerng("..")', "Did you mean `domineering`"),
    ],
)
def test_a_malformed_board(game, place, said):
    assert_fault(f"import rulesets theorem t: {game} = 0", place, said)


def test_a_long_board_is_too_large():
    (fault,) = read_source(f'import rulesets theorem t: cram("{"." * 10_001}") = 0')
    assert "too large" in fault.error.message


def test_a_long_pattern_is_too_large():
    (fault,) = read_source(f'ruleset r: left "L{"." * 100}" -> "{"." * 100}L" all ways')
    assert "limited to 100 cells" in fault.error.message


def test_a_file_must_import_the_library():
    assert_fault('theorem t: push("L") = 1', 'push("L")', "`import rulesets`")


def test_boards_in_definitions_lists_and_hints():
    read = theorem("""import rulesets
        def strip(n: nat) = domineering(2, n)
        def best(S: list) = {G for G in S | }
        lemma same: forall G: game, G = G
        theorem t: best([cram(".#"), push("L")]) > strip(1) using same(push("R"))""")
    assert show(read.statement) == 'best([cram(".#"), push("L")]) > strip(1)'
    assert [definition.head.sort for definition in read.definitions] == [GAME, GAME]
    assert read.using[0].args == (term('push("R")'),)
    assert pickle.loads(pickle.dumps(read)) == read


# Names


def test_a_ruleset_shadows_an_imported_one(tmp_path):
    (tmp_path / "a.cgt").write_text('import rulesets def old = push("L")')
    (tmp_path / "b.cgt").write_text(
        'import "a.cgt" ruleset push: left "L" -> "." theorem t: push("L") = old'
    )
    (read,) = load(tmp_path / "b.cgt")
    assert [show(read.statement), show(read.definitions[0].body)] == [
        'push("L") = old',
        'push\'("L")',
    ]
    again = theorem(source(read.statement, read.definitions))
    assert (again.statement, again.definitions) == (read.statement, read.definitions)


@pytest.mark.parametrize(("other", "kind"), [(WALK, Theorem), (WALK + 'walls "#"', Fault)])
def test_two_imports_must_agree(tmp_path, other, kind):
    (tmp_path / "a.cgt").write_text(WALK)
    (tmp_path / "b.cgt").write_text(other)
    (tmp_path / "c.cgt").write_text('import "a.cgt" import "b.cgt" theorem t: walk("L") = 0')
    assert list(map(type, load(tmp_path / "c.cgt"))) == [kind]


def test_an_argument_of_a_command_prefers_an_imported_name(tmp_path):
    (tmp_path / "a.cgt").write_text("def push = 1")
    read = read_expression('push + shove("L")', [tmp_path / "a.cgt"])
    assert show(read.term) == 'push + shove("L")'


# Printing


@pytest.mark.parametrize(
    "text",
    [
        'push("")',
        'domineering(".#|..") − 2·cram(n + 1, 3)',
        '{push("L"), push("R") | -shove("L")}',
        '±(push("L")) ∥ tiny(push("LL"))',
        'push("L") = push("R") → forall G in left(konane("LR.")), G ≅ 0',
    ],
)
def test_boards_print_as_written(text):
    assert show(term(text)) == text
    assert readable(term(text)) is term(text)


@pytest.mark.parametrize(
    "game", [name for name, home in library_names().items() if home == "rulesets"]
)
def test_a_source_declares_its_rulesets(game):
    statement = term(f'{game}("") = 0')
    assert theorem(source(statement, ())).statement is statement


def forged(name, cell="L"):
    """A board whose ruleset no text declared."""
    rules = GridRules(name, (Rewrite(cell, "."),), (), (Pagoda({".": -1}),))
    return board(ruleset(rules), cell)


def is_zero(game):
    return make("=", game, ZERO_GAME)


@pytest.mark.parametrize("cell", ["\\", "*", "^", "#", "…", "│", "＂", "”", "\x1b", "\u0301", "象"])
def test_any_cell_prints_safely_and_reads_back(cell):
    text = source(is_zero(forged("r", cell)), ())
    assert text.replace("\n", "").isprintable()
    assert theorem(text).statement.args[0].name == cell
    assert rules_in(theorem(text).statement)[0].left == (Rewrite(cell, "."),)


@pytest.mark.parametrize("name", ["r", "", "left", "true", "a b", "\x1b[2J", 'x: walls ""'])
def test_rulesets_that_share_any_name_are_told_apart(name):
    named, bound = call(name, GAME), variable(name, GAME)
    games = [forged(name, "L"), forged(name, "R"), named, bound]
    statement = make("forall", bound, make("game"), and_(*map(is_zero, games), and_()))
    again = theorem(source(statement, [Definition(named, (), forged(name, "E"))]))
    read = [link.args[0] for link in again.statement.args[2].args[:4]]
    assert [game.op for game in read] == ["board", "board", "call", "variable"]
    boards = [*read[:2], again.definitions[0].body]
    assert [rules_in(each)[0].left[0].before for each in boards] == ["L", "R", "E"]
