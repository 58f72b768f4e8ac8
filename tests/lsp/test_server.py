"""The language server, through a real client."""

import subprocess

import pytest
from cli.running import HALVES, PATIENCE, UPS, command, run, write
from lsprotocol import types

from cgtproof.language import Fault, read_source
from cgtproof.language.parse.lexer import tokenize
from cgtproof.lsp.completion import SYMBOLS

pytestmark = pytest.mark.asyncio(loop_scope="module")

ENDLESS = "import rulesets\ntheorem slow: outcome(domineering(11, 11)) = N\n"
DOUBLING = """import foundations
theorem doubling: forall G: game, G > 0 -> G + G > 0
proof
  have LS(G) >= 0
  have LS(G) > 0
  have RS(G) > 1
qed
"""
NAMES = """import rulesets
# Twice a game.
def twice(G: game) = G + G
def x = 7
lemma small "A title": forall x: number, x > 0 -> ↑ < x
  by play

# About the next.
theorem uses: forall x: number, outcome(x) = 𝓛 -> twice(↑*) < x + (1/2 + 1/4) using small
proof
  obtain y in [1, 2] such that y > 1
  have y + x > domineering(2, 2)
qed
"""


def codes(found):
    return [each.code for each in found]


def anywhere(document):
    return types.Range(types.Position(0, 0), types.Position(document.text.count("\n"), 0))


async def test_errors_come_first_and_verdicts_follow_one_by_one(opened, tmp_path):
    document = opened(f"{HALVES}theorem bad: 1 +\ntheorem no: forall n: nat, n·↑ > 0\n")
    assert codes(await document.published()) == ["checking", "error", "checking"]
    assert codes(await document.published()) == ["proved", "error", "checking"]
    _, _, refuted = await document.published()
    assert refuted.severity == types.DiagnosticSeverity.Error
    assert refuted.message.startswith("refuted at n = 0\n")
    assert document.within(refuted.range) == "theorem no"
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("start", ["", "\ufeff", "# \f \u2028\r\n"])
async def test_places_are_the_protocols(opened, start):
    document = opened(f"{start}theorem t: outcome(1) = 𝓛 and oops > 0\r\n")
    (error,) = await document.published()
    assert error.range.start == document.at("‸oops")
    assert document.within(error.range) == "oops"


async def test_only_what_changed_is_checked_again(opened):
    text = f"def g = 1\n{HALVES}lemma one: g = 1\ntheorem two: 1 + 1 = 2 using one\n{UPS}"
    document = opened(text)
    assert codes(await document.settled()) == ["proved"] * 4
    document.edit("# A comment.\n\n" + text.replace("½ + ½", "½+½"))
    moved = await document.published()
    assert [(d.code, d.range.start.line) for d in moved] == [("proved", n) for n in (3, 4, 5, 6)]
    document.edit(text.replace("g = 1\n", "g = 2\n", 1))
    assert codes(await document.published()) == ["proved", "checking", "checking", "proved"]
    assert codes(await document.settled()) == ["proved", "refuted", "unknown", "proved"]
    document.edit(text)
    assert codes(await document.published()) == ["proved"] * 4


async def test_an_edit_cancels_stale_work(opened):
    document = opened(HALVES + ENDLESS)
    await document.published(lambda found: codes(found) == ["proved", "checking"])
    document.edit(UPS)  # which needs the only prover
    assert codes(await document.settled()) == ["proved"]


async def test_a_failed_step_shows_its_goal_on_its_line(opened):
    document = opened(DOUBLING)
    await document.settled()
    document.edit("\n\n" + DOUBLING)
    theorem, first, second = await document.published()
    assert theorem.message.startswith("unknown: the step on line 7 is not shown")
    assert "Also, the step on line 8 is false" in theorem.message
    assert document.within(first.range) == "have LS(G) > 0"
    assert first.message.startswith("Goal: LS(G) > 0\nFacts in scope:\n  G > 0\n")
    assert first.message.endswith("The step is false at G = ↑.")
    assert document.within(second.range) == "have RS(G) > 1"
    assert second.message.startswith("The step is false at")


async def test_an_ill_defined_term_is_marked_wherever_it_moves(opened):
    document = opened("theorem t: simplest(1, 0) = 0\n")
    for text in ("\ntheorem t: simplest(1, 0) = 0\n", "\ntheorem t:    simplest(1, 0) = 0\n"):
        document.edit(text)
        (error,) = await document.settled()
        assert (error.code, document.within(error.range)) == ("error", "simplest")


async def test_imports_are_read_from_buffers_and_else_from_disk(opened, client, tmp_path):
    def has(*wanted):
        return lambda found: codes(found) == list(wanted)

    user = opened('import "base.cgt"\ntheorem t: g = 1\n')
    await user.published(has("error", "error"))
    base = opened("def g = 1\n", "base.cgt")
    await user.published(has("proved"))
    path = write(tmp_path / "base.cgt", "def g = 2\n")
    base.close()
    await user.published(has("refuted"))
    path.unlink()
    gone = types.FileEvent(path.as_uri(), types.FileChangeType.Deleted)
    client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([gone]))
    (missing, _) = await user.published(has("error", "error"))
    assert "cannot find the file" in missing.message


async def test_a_buffer_needs_no_name_and_closing_it_clears_it(opened):
    document = opened(HALVES, uri="untitled:Untitled-1")
    assert codes(await document.settled()) == ["proved"]
    document.close()
    assert await document.published() == []


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("theorem t: outcome(1) = 𝓛 and birthdya(1) = 1", ["birthday(1) = 1"]),
        ("theorem t: left_stop(1) = 1", ["t: LS(1) = 1"]),
        ("theorem t: forall a, b: int, ab = b·a", [", a·b = b·a"]),
        ("theorem t: up > 0", ["t: ↑ > 0"]),
        ("lemma one: 1 = 1\ntheorem t: 0 = 0 using onne", ["using one"]),
        ("import foundation", ["import foundations"]),
        ('import "hot"', ["import hot"]),
        ("corollary t: 0 = 0", ["theorem t: 0 = 0"]),
        ("theorm t: 0 = 0", ["theorem t: 0 = 0"]),
        ("theorem t: 0 = 0 AND 1 = 1", ["0 and 1"]),
        ("theorem t: 0 =< 1", ["0 <= 1"]),
        ("theorem t: *₂ = *2", ["t: *2 = *2"]),
        ("theorem t: forall n: nat, n↑ >= 0", ["n·↑ >= 0", "n + ↑ >= 0"]),
        ("theorem t: forall n: nat, 2 * n >= 0", ["2·n >= 0", "2 + *n >= 0"]),
        ("theorem t: 2^-1 > 0", ["2^(-1) > 0", "2↑ - 1 > 0"]),
        ("theorem t: mean(1) = 1", ["import hot\ntheorem t"]),
        ("theorem t: forall n: nat, 2 *\n  n >= 0", []),
        ("theorem t: {1, 2} = 0", []),
        ("theorem t: nimber(2) = 0", []),
        ("def f(n: nat) 1", []),
    ],
)
async def test_quick_fixes(opened, client, text, fixed):
    document = opened(text)
    errors = [each for each in await document.published() if each.code == "error"]
    assert errors
    context = types.CodeActionContext(errors)
    actions = await client.text_document_code_action_async(
        types.CodeActionParams(document.identifier, anywhere(document), context)
    )
    results = [document.after(*action.edit.changes[document.uri]) for action in actions]
    assert len(results) == len(fixed), errors
    for result, part in zip(results, fixed, strict=True):
        assert part in result
        assert not [each.error for each in read_source(result) if isinstance(each, Fault)]


async def hover(document, marked):
    params = types.HoverParams(document.identifier, document.at(marked))
    found = await document.client.text_document_hover_async(params)
    return found and found.contents.value


@pytest.mark.parametrize(
    ("marked", "shown", "hidden"),
    [
        ("(‸1/2 + 1/4)", ["1/2 + 1/4\nvalue", "3/4"], "def"),
        ("‸twice(↑*)", ["# Twice a game.\ndef twice(G: game) = G + G\n```", "⇑"], "def x"),
        ("using sm‸all", ['lemma small "A title": forall x: number'], "by play"),
        ("> ‸domineering", ["ruleset domineering", "±1"], "theorem"),
    ],
)
async def test_hover(opened, marked, shown, hidden):
    text = await hover(opened(NAMES), marked)
    assert all(part in text for part in shown), text
    assert hidden not in text


@pytest.mark.parametrize("marked", ["< ‸x +", "y + ‸x", "have ‸y", "G ‸+ G", "‸proof", "y ‸> 1"])
async def test_a_variable_or_a_claim_has_no_value(opened, marked):
    assert await hover(opened(NAMES), marked) is None


async def test_hover_has_a_time_limit(opened):
    document = opened("import rulesets\ndef big = domineering(11, 11) + 0\ndef one = ½ + ½")
    assert "no value within 2 s" in await hover(document, "‸+ 0")
    assert "value" in await hover(document, "‸+ ½")


@pytest.mark.parametrize(
    ("marked", "target"),
    [
        ("tw‸ice(↑*)", "def ‸twice"),
        ("using ‸small", "lemma ‸small"),
        ("G + ‸G", "twice(‸G"),
        ("< ‸x +", "uses: forall ‸x"),
        ("have ‸y", "obtain ‸y"),
    ],
)
async def test_definition(opened, client, marked, target):
    document = opened(NAMES)
    params = types.DefinitionParams(document.identifier, document.at(marked))
    found = await client.text_document_definition_async(params)
    assert (found.uri, found.range.start) == (document.uri, document.at(target))


@pytest.mark.parametrize("marked", ["import ‸rulesets", "‸domineering"])
async def test_definition_in_a_library(opened, client, marked):
    document = opened(NAMES)
    params = types.DefinitionParams(document.identifier, document.at(marked))
    assert (await client.text_document_definition_async(params)).uri.endswith("/rulesets.cgt")


async def test_outline(opened, client):
    document = opened(NAMES + "theorem unfinished: 1 +")
    params = types.DocumentSymbolParams(document.identifier)
    found = await client.text_document_document_symbol_async(params)
    assert [each.name for each in found] == ["twice", "x", "small", "uses", "unfinished"]
    assert (found[2].detail, document.within(found[2].selection_range)) == ("A title", "small")
    assert document.within(found[2].range).endswith("↑ < x\n  by play")


@pytest.mark.parametrize(
    ("typed", "label", "result", "absent"),
    [
        ("theorem t: outcome(1) = 𝓛 and \\up", "\\up", "𝓛 and ↑", "\\down"),
        ("theorem t: \\", "\\forall", "t: ∀", "twice"),
        ("theorem t: tw", "twice", "t: twice", "small"),
        ("theorem t: domi", "domineering", "t: domineering", "domi"),
        ("theorem t: forall size: nat, 1 + si", "size", "1 + size", "y"),
        ("theorem t: 0 = 0 using uses(LS(1)), sm", "small", ")), small", "twice"),
        ("import fo", "foundations", "import foundations", "forall"),
    ],
)
async def test_completion(opened, client, typed, label, result, absent):
    document = opened(NAMES + typed)
    params = types.CompletionParams(document.identifier, document.at(f"{typed}‸"))
    items = {each.label: each for each in await client.text_document_completion_async(params)}
    assert document.after(items[label].text_edit).endswith(result)
    assert absent not in items


async def test_a_completed_symbol_means_what_its_command_does():
    for latex, symbol in SYMBOLS.items():
        (typed,), (completed,) = tokenize(latex), tokenize(symbol)
        assert completed.kind != "error"
        assert typed.kind == "error" or (typed.kind, typed.text) == (completed.kind, completed.text)


@pytest.mark.parametrize("text", ["", "\\", "((((", "theorem", "def f(", "\0𝓛\r", "import"])
async def test_no_text_makes_a_request_fail(opened, client, text):
    document = opened(text)
    assert set(codes(await document.published())) <= {"error"}
    for position in (types.Position(0, 0), types.Position(0, 2), types.Position(9, 99)):
        at = document.identifier, position
        assert await client.text_document_hover_async(types.HoverParams(*at)) is None
        await client.text_document_definition_async(types.DefinitionParams(*at))
        await client.text_document_completion_async(types.CompletionParams(*at))


async def test_a_malformed_message_gets_an_error_and_no_traceback():
    message = b"Content-Length: 3\r\n\r\n{x}"
    done = subprocess.run(command("lsp"), input=message, capture_output=True, timeout=PATIENCE)
    assert done.returncode == 1
    assert b"window/showMessage" in done.stdout
    assert b"Traceback" not in done.stderr


async def test_without_the_extra_it_says_what_to_install(tmp_path):
    done = run(tmp_path, "lsp", prelude="import sys; sys.modules['pygls'] = None")
    assert done.returncode == 2
    assert "'.[editor]'" in done.stderr
