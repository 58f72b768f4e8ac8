"""Hints, proof blocks, and the theorems that need no `using`."""

import pickle

import pytest

from cgtproof.kernel.terms import GAME, INT, NUMBER, subterms
from cgtproof.language import (
    Fault,
    SourceError,
    Theorem,
    load,
    modules,
    read_claim,
    read_expression,
    read_source,
    show,
)
from cgtproof.prover.sampling import opened

SORTS = {"G": GAME, "X": GAME, "x": NUMBER, "y": NUMBER, "n": INT}
LEMMA = "lemma a: forall H: game, H > 0 -> forall y: number, k: nat, X in left(H), j: int, H > 0\n"
CLAIM = "forall G: game, x: number, G > x -> forall n in 1..3, G > x - n"


def term(text):
    return read_expression(text, (), SORTS).term


def read(hints, before=LEMMA, claim=CLAIM):
    result = read_source(f"{before} theorem t: {claim} {hints}")[-1]
    if isinstance(result, Fault):
        raise result.error
    return result


def known(results):
    return {t.name: [k.name for k in t.known] for t in results if isinstance(t, Theorem)}


def test_hints_come_in_any_order():
    theorem = read("using a, by definitions by induction on n, G by play")
    assert (theorem.by_definition, theorem.by_play, theorem.induction) == (True, True, ("n", "G"))
    assert (read("by induction").induction, read("by induction").by_definition) == ((), False)


def test_values_take_the_sorts_of_the_lemma_s_variables():
    first, second, bare = read("using a(x, x/2, n), a(G + G), a, a").using
    assert first.args == (term("x + G").args[0], term("x/2"), term("n"))
    assert (second.args, bare.args) == ((term("G + G"),), ())


@pytest.mark.parametrize("end", ["", ".", ";", "\n"])
def test_steps(end):
    steps = [
        "have G > x - 1 using a(G)",
        "obtain y: number, X in left(G) such that X > y + * using a",
        "consider X + *, y/2, X in left(G)",
        "have forall X in left(G), X in left(G)",
    ]
    proof = read(f"proof {f'{end} '.join(steps)}{end} qed").proof
    assert [(step.kind, step.term, step.names, len(step.using)) for step in proof] == [
        ("have", term("G > x - 1"), (), 1),
        ("obtain", term("exists y: number, X in left(G), X > y + *"), (term("y"), term("X")), 1),
        ("consider", term("X + *"), (), 0),
        ("consider", term("y/2"), (), 0),
        ("consider", term("X in left(G)"), (), 0),
        ("have", term("forall X in left(G), X in left(G)"), (), 0),
    ]


def test_steps_have_the_variables_that_the_prover_opens():
    theorem = read("proof consider G, x, n qed")
    assert [step.term for step in theorem.proof] == list(opened(theorem.statement).domains)


def test_an_empty_block_and_step_words_as_names():
    claim = "forall have, obtain, such, that: int, have + obtain + such + that = consider"
    assert read("proof qed", "def consider = 1", claim).proof == ()


def test_definitions_and_spans_cover_steps_and_values():
    theorem = read("using a(f) proof have g > 0 qed", f"{LEMMA} def f = * def g = ↑ def h = 0")
    assert [d.head.name for d in theorem.definitions] == ["f", "g"]
    assert set(subterms(theorem.proof[0].term)) <= theorem.spans.keys()


@pytest.mark.parametrize(
    ("hints", "place", "words"),
    [
        ("proof have G > 0", "proof", "never closed by `qed`"),
        ("proof G > 0 qed", "G", "expected `have`"),
        ("proof have qed", "qed", "expected a number"),
        ("proof have G qed", "G", "a claim is needed"),
        ("proof have X > 0 qed", "X", "earlier `obtain`"),
        ("proof have G > 0 using qed", "qed", "the name of a theorem"),
        ("proof have G > 0 using t qed", "t", "cannot use itself"),
        ("proof obtain X: game, X > 0 qed", "X", "such that"),
        ("proof obtain x: int such that x > 0 qed", "x", "already names"),
        ("proof obtain X: game such that X > 0 using a(X) qed", "X", "nothing binds"),
        ("proof consider outcome(G) qed", "outcome(G)", "not an outcome"),
        ("proof qed using a", "using", "hints first"),
        ("have G > 0 qed", "have", "between `proof` and `qed`"),
        ("using a(G, x, n, *)", "*", "values only for H, y, k"),
        ("using a(G, G)", "G", "a number is needed"),
        ("by magic", "magic", "by definition"),
    ],
)
def test_errors(hints, place, words):
    with pytest.raises(SourceError) as caught:
        read(hints)
    span = caught.value.span
    assert span.text[span.column - 1 :][: span.length] == place
    assert words in caught.value.render()


@pytest.mark.parametrize("hints", ["using a(G)", "proof have G = G qed"])
def test_terms_are_refused_if_leading_variables_share_a_name(hints):
    claim = "forall G: game, forall G in left(G), G = G"
    assert read("using a", claim=claim).using
    with pytest.raises(SourceError, match="binds `G` twice"):
        read(hints, claim=claim)


def test_a_lemma_that_is_not_imported_is_traced_to_its_library():
    (fault,) = read_source("theorem t: forall G: game, LS(G) >= RS(G) using stops_in_order")
    assert "`import foundations`" in fault.error.fix


def test_a_cycle_through_a_step():
    text = "lemma a: 0 = 0 proof have 1 = 1 using b qed lemma b: 0 = 0 using a"
    assert all("cycle" in result.error.message for result in read_source(text))


@pytest.mark.parametrize(
    "text", ["formal_birthday(canonical(1) − 1) = 2", "X in right(G)", "X in day(2)", "n in nat"]
)
def test_what_proofs_print_reads_back(text):
    assert show(term(text)) == text


def test_only_theorems_about_all_games_know_others():
    text = """
        lemma closed: 0 = 0
        lemma broken: forall n: nat, n = m
        lemma ints: forall n: nat, n = n
        lemma options: forall X in left(*), X = 0
        lemma games: not (exists G: game, G < G)
        lemma stepped: 0 = 0 proof have forall G: game, G = G qed
    """
    laws = ["ints", "options"]
    expected = {"closed": [], "ints": [], "options": [], "games": laws, "stepped": laws}
    assert known(read_source(text)) == expected


def test_knowing_closes_no_cycle():
    hints = {"main": "using b", "a": "", "b": "", "c": ""}
    text = " ".join(f"lemma {name}: forall G: game, G = G {hint}" for name, hint in hints.items())
    assert known(read_source(text)) == {"main": [], "a": [], "b": ["a"], "c": ["main", "a", "b"]}


def test_imports_are_known_in_order_and_libraries_are_named(tmp_path, monkeypatch):
    library = tmp_path / "library"
    library.mkdir()
    monkeypatch.setattr(modules, "LIBRARY", library)
    law = "lemma {}: forall G: game, G = G\n".format
    (library / "base.cgt").write_text(law("a") + law("b"))
    (tmp_path / "more.cgt").write_text("import base\n" + law("c"))
    theorem = read_claim("forall G: game, G <= G", [tmp_path / "more.cgt", library / "base.cgt"])
    assert [(t.name, t.library) for t in theorem.known] == [("a", "base"), ("b", "base"), ("c", "")]
    assert known(theorem.known) == {"a": [], "b": ["a"], "c": ["a", "b"]}
    assert [t.library for t in load(library / "base.cgt")] == ["", ""]


def test_a_long_file_knows_its_latest_theorems_and_can_be_pickled():
    last = read_source("".join(f"lemma t{i}: forall G: game, G = G\n" for i in range(1000)))[-1]
    copy = pickle.loads(pickle.dumps(last))
    assert [theorem.name for theorem in copy.known] == [f"t{i}" for i in range(899, 999)]
    assert (copy, hash(copy)) == (last, hash(last))
    assert len(repr(copy)) < 100
