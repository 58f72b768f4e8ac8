"""Lean agrees with the kernel about boards, and with nothing else."""

import random
import re

import pytest

from cgtproof.export.lean.errors import Unexportable
from cgtproof.export.lean.text import boards
from cgtproof.kernel.boards import as_parts, board, interpreter, rectangle
from cgtproof.language import read_expression

SHIPPED = {
    "push": [".RLL.R", "LR|.L"],
    "shove": ["R.L.RL", ".R|RR"],
    "toads_and_frogs": ["TF.T.F", "T.F|.TF"],
    "toppling_dominoes": ["LRE_RRL", "LR"],
    "hackenbush": ["LRE_RL", "E"],
    "domineering": [".....|.#...|#.#..|..##.", "..|.#", "", "##"],
    "cram": ["..#.|.#..", "..."],
    "clobber": ["LRL.|R..R|.LLR", "LR"],
    "konane": ["LR.R.|R....|.L.LR|R...L", "L|R|."],
}
AWKWARD = {
    "pegs": ('either "oo." -> "..o" all ways walls "#@"', ["oo.#o|o@#.o|.#.oo"]),
    "ledge": ('left edge "a" -> "x" all ways right "b" edge -> "a"', ["aab|bxa|aba"]),
    "coins": ('either "(T)*H" -> "(H)*T"', ["TTHTH|HTTTH"]),
    "blocks": ('left "a[ab]|b." -> "#?|.#" all ways right "bb|.a" -> "?#|##"', ["abb|b.a|aa#"]),
    "columns": ('left "a|b" -> "b|c" right "b|a" -> "c|b"', ["ab|ba|ab"]),
    "single": ('left "a" -> "c" right "b" -> "c"', ["ab|ca"]),
    "drift": ('left ".([ab]c)*a" -> "(?c)*##" both ways', [".acbca.|acbc.a."]),
    "idle": ('walls "."', ["..|.."]),
    "odd": (
        r'left "\\\*" -> "-/" both ways right "[\u{0}𝔸]«" -> "?\u{202e}", "{\'" -> "/-"',
        ["\\*\\𝔸«|\0«{'\u202e"],
    ),
}
HEADER = "import Cgt.Boards\nopen Cgt\n"


def shipped(name):
    return read_expression(f'{name}("")').term.args[0]


def written(term, name):
    match term.op, term.args:
        case "board", _:
            return f"board {name} {boards.board_text(term.name)}"
        case "negative", (game,):
            return f"-{written(game, name)}"
        case "sum", (first, second):
            return f"{written(first, name)} + {written(second, name)}"
    return "0"


def declared(rules, name):
    return f"{boards.ruleset_definition(rules, name)}\n{boards.ruleset_lemmas(rules, name)}\n"


def options_claim(game, name, player, texts):
    listed = ", ".join(written(board(game.args[0], text), name) for text in texts)
    side = ("left", "right")[player]
    return f"∀ X, X ∈ options .{side} ({written(game, name)}) ↔ X ∈ [{listed}]"


def facts(game, name):
    rules, itself = interpreter(game.args[0]), written(game, name)
    for player in (0, 1):
        claim = options_claim(game, name, player, rules.options(game.name, player))
        yield claim, boards.options_proof(game, name, player)
    yield f"{itself} ≈ {written(as_parts(game), name)}", boards.parts_proof(game, name)
    if rules.standard(game.name)[1] == 0:
        yield f"{itself} ≈ -{itself}", boards.paired_proof(game, name)


def random_texts(rules):
    choose = random.Random(0).choices
    for rows, columns in [(1, 7), (3, 4)]:
        yield "|".join("".join(choose(interpreter(rules).cells, k=columns)) for _ in range(rows))


def examples(claims):
    return "".join(f"example : {claim} := {proof}\n" for claim, proof in claims)


def everything(rules, name, texts):
    claims = [f for text in [*texts, *random_texts(rules)] for f in facts(board(rules, text), name)]
    for rows, columns in [(2, 3), (0, 4), (3, -1)]:
        cells = written(rectangle(rules, rows, columns), name)
        proof = boards.rectangle_proof(rules, name, rows, columns)
        claims.append((f"rectangle {name} ({rows}) ({columns}) = {cells}", proof))
    return declared(rules, name) + examples(claims)


def test_shipped_rulesets(lean):
    parts = [everything(shipped(name), name, texts) for name, texts in SHIPPED.items()]
    result = lean(HEADER + "".join(parts))
    assert (result.returncode, result.stdout) == (0, "")


def test_awkward_rulesets(lean, tmp_path):
    path, source = tmp_path / "awkward.cgt", HEADER
    declarations = [f"ruleset {name}: {rules}\n" for name, (rules, _) in AWKWARD.items()]
    path.write_text("".join(declarations), encoding="utf-8")
    for name, (_, texts) in AWKWARD.items():
        rules = read_expression(f'{name}("")', [path]).term.args[0]
        assert boards.ruleset_name(rules) == name
        source += everything(rules, f"«{name} é»", texts)
    result = lean(source)
    assert (result.returncode, result.stdout) == (0, "")


def forgeries():
    corner, on = board(shipped("domineering"), "..|.#"), "board d cells!"
    for texts in ([], ["##|.#"], ["#.|##", "##|.#"]):
        listed = "(.cons " * len(texts) + ".nil" + ")" * len(texts)
        yield options_claim(corner, "d", 0, texts), f"d.sound.options {listed} (by decide +kernel)"
    at = "(.plus d.symmetry0 {} {})".format
    for claim, total in [
        (f'{on}".." ≈ {on}"." + {on}"."', f".add (.one {at(0, 0)}) {at(0, 1)}"),
        (f'{on}".|." ≈ {on}"." + {on}"."', f".add (.one {at(0, 0)}) {at(1, 0)}"),
        (f'{on}".." ≈ {on}".." + {on}".."', f".add (.one {at(0, 0)}) {at(0, 0)}"),
        (f'{on}"..#.." ≈ {on}".."', f".one {at(0, 0)}"),
        (f'{on}".." ≈ {on}".|."', f".one {at(0, 0)}"),
        (f'{on}".." ≈ -{on}".."', ".one (.minus d.symmetry4 0 0)"),
        (f'{on}".." ≈ 0', ".zero"),
    ]:
        yield claim, f"d.sound.parts ({total}) (by decide +kernel)"
    yield "Board.Symmetry d ⟨false, false, true⟩ [] false", "d.sound.symmetry (by decide +kernel)"
    yield f'rectangle d 1 2 = {on}".#"', "Board.rectangle_eq (by decide +kernel)"
    yield f'rectangle d 1 2 = {on}""', "d.sound.no_rectangle (by decide +kernel)"
    yield (
        'Board.Ends ⟨[Board.rule "L." ".L" (ways := .both)], []⟩',
        "Board.ends [⟨[(76, -1)], 0, 1⟩] (by decide +kernel)",
    )


def test_forgeries_are_rejected(lean):
    start, forged = HEADER + declared(shipped("domineering"), "d"), list(forgeries())
    result = lean(start + examples(forged))
    refuted = re.findall(r":(\d+):\d+: error: Tactic `decide`", result.stdout)
    assert [int(line) - start.count("\n") for line in refuted] == [*range(1, len(forged) + 1)]


def test_a_board_that_is_not_its_own_negative_is_not_paired():
    with pytest.raises(Unexportable):
        boards.paired_proof(board(shipped("domineering"), ".."), "d")
