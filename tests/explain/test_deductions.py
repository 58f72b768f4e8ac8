"""The wording of chains of deductions. It depends on their shape alone, so none is verified."""

from cgtproof.explain.axioms import basis
from cgtproof.explain.proof import proof_lines
from cgtproof.kernel.certificate import Certificate, Deduction, Hypothesis, Rule, Use, Witness
from cgtproof.kernel.definitions import Definitions
from cgtproof.kernel.terms import GAME, INT
from cgtproof.kernel.theory import Theory
from cgtproof.language import read_expression


def term(text):
    return read_expression(text, (), {**dict.fromkeys("GHX", GAME), "n": INT}).term


def at(**values):
    return tuple((term(x), term(value)) for x, value in values.items())


def restored(claim, step, name="G"):
    return Deduction(term(claim), (Witness(term(claim), term(name)), Use(step)))


def certificate(*steps):
    return Certificate("t", "proved", steps[-1].goal, steps)


def shown(*steps):
    return proof_lines(certificate(*steps))[2:]


REFLEXIVE = Deduction(term("G <= G"), name="reflexive"), restored("forall G: game, G <= G", 0)
INVERSE = Deduction(
    term("G - G = 0"),
    (
        Witness(term("forall X in left(G), X <| G"), term("X")),
        Use(0, at(G="X")),
        Use(0, at(G="-X")),
        Hypothesis(at(G="X")),
        Rule("outcome", (term("G"),)),
    ),
    (term("formal_birthday(G)"),),
)


def test_restoring_steps_take_no_line_and_a_step_that_cannot_be_told_is_listed():
    assert shown(*REFLEXIVE, INVERSE, restored("forall G: game, G - G = 0", 2))[2:] == [
        "Hence forall G: game, G − G = 0, by induction on formal_birthday(G).",
        "  Take any X in left(G).",
        "  Use lemma reflexive with X for G; with -X for G.",
        "  Use the induction hypothesis with X for G.",
        "  Rule outcome: Who wins is how the game compares with 0.",
        "",
        "Not shown: the proof of 1 lemma. --depth 1 shows more, and --depth all everything.",
    ]


def test_a_step_that_specialises_a_lemma_is_not_folded_away():
    claim = term("forall H: game, -H <= -H")
    last = Deduction(claim, (Witness(claim, term("H")), Use(0, at(G="-H"))))
    assert shown(REFLEXIVE[0], last)[:5] == [
        "Lemma reflexive. G ≤ G.",
        "",
        "The theorem.",
        "  1. Take any game H.",
        "  2. -H ≤ -H, by lemma reflexive with -H for G.",
    ]


def test_many_uses_of_one_lemma_are_counted():
    uses = tuple(Use(0, at(G=f"*{k}")) for k in range(2, 9))
    assert shown(REFLEXIVE[0], Deduction(term("* <= *"), uses))[3] == (
        "  Use lemma reflexive with *2 for G; with *3 for G; and 5 more ways."
    )


def test_the_search_s_arithmetic_is_written_as_people_write_it():
    simplify = Theory(Definitions()).simplify
    first = Deduction(simplify(term("n >= 1 or n <= 0")))
    use = Use(0, ((term("n"), simplify(term("3 - n"))),))
    assert shown(first, Deduction(term("0 <= 1"), (use,))) == [
        "Step 1. n ≥ 1 or n ≤ 0.",
        "  This is logic and arithmetic.",
        "Step 2. Hence 0 ≤ 1.",
        "  Use step 1 with 3 − n for n.",
    ]


def test_the_basis_covers_lemmas_too():
    found = basis(certificate(*REFLEXIVE, INVERSE, Deduction(term("* - * = 0"), (Use(2),))))
    assert ([rule.name for rule in found.rules], found.methods) == (["outcome"], ("induction",))


def test_the_evaluator_is_reported_even_where_no_rule_names_it():
    claims = "canonical(* + *) ≅ 0", "LS(*) + * = *", "* = *"
    methods = [basis(certificate(Deduction(term(claim)))).methods for claim in claims]
    assert methods == [("evaluator",), ("evaluator",), ()]
