"""Claims about all games: the foundations, exercises with no hint, and small counterexamples."""

import naive
import pytest
from prover.proofs import check, decide, unquantified

from cgtproof.kernel.terms import GAME
from cgtproof.language import Theorem, read_source

LIBRARY = "import foundations\n"

FOUNDATIONS = """
theorem fundamental_theorem: forall G: game, left_wins_first(G) <-> not right_wins_second(G)
theorem classes_are_comparisons: forall G: game,
  (outcome(G) = L <-> G > 0) and (outcome(G) = R <-> G < 0) and (outcome(G) = P <-> G = 0)
  and (outcome(G) = N <-> G || 0)
theorem class_from_options: forall G: game,
  outcome(G) = N <-> (exists GL in left(G), outcome(GL) in {L, P})
  and (exists GR in right(G), outcome(GR) in {R, P})
theorem no_good_move: forall G: game,
  outcome(G) = P <-> (forall GL in left(G), outcome(GL) in {R, N})
  and (forall GR in right(G), outcome(GR) in {L, N})
theorem only_left_has_a_good_move: forall G: game,
  outcome(G) = L <-> (exists GL in left(G), outcome(GL) in {L, P})
  and (forall GR in right(G), outcome(GR) in {L, N})
theorem only_right_has_a_good_move: forall G: game,
  outcome(G) = R <-> (forall GL in left(G), outcome(GL) in {R, N})
  and (exists GR in right(G), outcome(GR) in {R, P})
theorem better_game_better_outcome: forall G, H: game, G >= H -> outcome(G) >= outcome(H)
theorem reflexive: forall G: game, G <= G
theorem transitive: forall G, H, K: game, G <= H and H <= K -> G <= K
theorem zero_is_neutral: forall G: game, G + 0 = G
theorem commutative: forall G, H: game, G + H = H + G
theorem associative: forall G, H, K: game, (G + H) + K = G + (H + K)
theorem inverse: forall G: game, G - G = 0
theorem monotone: forall G, H, K: game, G <= H <-> G + K <= H + K
theorem difference_test: forall G, H: game, G >= H <-> left_wins_second(G - H)
theorem options_lie_around:
  forall G: game, (forall GL in left(G), GL <| G) and (forall GR in right(G), G <| GR)
theorem negative_multiples: forall G: game, n: int, (-n)·G = n·(-G)
theorem dominated: forall A, B, C: game, A <= B -> {A, B | C} = {B | C}
theorem gift_horse: forall A, B, H: game, H <| {A | B} -> {A, H | B} = {A | B}
theorem game_number_correspondence: forall A, B, C: game, a, b, c: number,
  A = a and B = b and C = c ->
  (A + B + C = 0 <-> a + b + c = 0) and (A + B + C < 0 <-> a + b + c < 0)
  and (A + B + C > 0 <-> a + b + c > 0)
theorem weak_number_avoidance: forall x: number, G: game,
  not is_number(G) and left_wins_first(x + G) -> exists GL in left(G), x + GL >= 0
theorem simplicity_theorem: forall G: game, x: number,
  (forall GL in left(G), GL <| x) and (forall GR in right(G), x <| GR)
  and (forall xL in left(x), exists GL in left(G), GL >= xL)
  and (forall xR in right(x), exists GR in right(G), GR <= xR)
  -> G = x
theorem numbers_in_order_make_a_number: forall G: game,
  (forall GL in left(G), is_number(GL)) and (forall GR in right(G), is_number(GR))
  and (forall GL in left(G), GR in right(G), GL < GR) -> is_number(G)
theorem simplest_is_born_first:
  forall a, b, x: number, a < x < b -> birthday(simplest(a, b)) <= birthday(x)
theorem stop_of_a_number: forall G: game, x: number, G = x -> LS(G) = x and RS(G) = x
theorem left_stop_is_the_best_right_stop: forall G: game,
  not is_number(G) -> (exists GL in left(G), RS(GL) = LS(G))
  and (forall GL in left(G), RS(GL) <= LS(G))
theorem right_stop_is_the_best_left_stop: forall G: game,
  not is_number(G) -> (exists GR in right(G), LS(GR) = RS(G))
  and (forall GR in right(G), LS(GR) >= RS(G))
theorem stops_in_order: forall G: game, LS(G) >= RS(G)
theorem beyond_the_stop: forall G: game, x: number, x > LS(G) -> x > G
theorem small_by_stops: forall G: game, infinitesimal(G) <-> LS(G) = 0 and RS(G) = 0
theorem all_small_by_recursion: forall G: game, all_small(G) <->
  G ≅ 0 or (exists A in left(G), B in right(G), all_small(A) and all_small(B))
           and (forall A in left(G), all_small(A)) and (forall B in right(G), all_small(B))
theorem all_small_is_infinitesimal: forall G: game, all_small(G) -> infinitesimal(G)
theorem small_sums: forall G, H: game, infinitesimal(G) and infinitesimal(H) -> infinitesimal(G + H)
theorem only_all_small_number: forall x: number, all_small(x) -> x = 0
"""

FALLACIES = """
theorem total_order: forall G, H: game, G <= H or H <= G
theorem own_negative: forall G: game, G + G = 0
theorem no_torsion: forall G: game, G + G = 0 -> G = 0
theorem avoidance_for_any_game:
  forall x: number, G: game, left_wins_first(x + G) -> exists GL in left(G), x + GL >= 0
theorem infinitesimal_is_all_small: forall G: game, infinitesimal(G) -> all_small(G)
theorem all_small_respects_equality: forall G, H: game, G = H and all_small(G) -> all_small(H)
theorem options_respect_equality:
  forall G, H: game, G = H -> forall GL in left(G), exists HL in left(H), GL = HL
theorem confusion_is_transitive: forall G, H, K: game, G || H and H || K -> G || K
theorem stops_add: forall G, H: game, LS(G + H) = LS(G) + LS(H)
theorem left_options_are_smaller: forall G: game, forall GL in left(G), GL < G
"""

EXERCISES = [
    "exists G: game, G != 0 and G + G = 0",
    "forall G, H: game, y: number, not is_number({G | H}) -> {G | H} + y = {G + y | H + y}",
    "forall G: game, n: nat, G + *n + *n = G",
    "forall G, H, K: game, G + H = K -> G = K - H",
    "forall G, H: game, outcome(G) = L and outcome(H) = N -> outcome(G + H) in {L, N}",
    "forall G: game, G + G = 0 -> G = 0 or G || 0",
    "forall G, H: game, G >= H -> tiny(G) <= tiny(H)",
    "forall G: game, G <| 0 -> {G | -G} = 0",
    "forall G: game, n: nat, n >= 1 and G > 0 -> n·G > 0",
    "forall G: game, x: number, G || x -> RS(G) <= x <= LS(G)",
    "forall G: game, LS(G) = RS(G) -> infinitesimal(G - LS(G))",
    "forall G, H: game, all_small(G) and all_small(H) -> all_small({G | H})",
    "forall G, H: game, -ordinal_sum(G, H) = ordinal_sum(-G, -H)",
    "forall G: game, LS(G) <= birthday(G)",
]

ON_OPTIONS = """
def swapped(G: game) = {swapped(GR) for GR in right(G) | swapped(GL) for GL in left(G)}
def impartial(G: game) =
  (forall A in left(G), impartial(A) and exists B in right(G), A ≅ B)
  and (forall B in right(G), impartial(B) and exists A in left(G), A ≅ B)
"""


def each_alone(text):
    """By name, each in a file of its own, so that none can lean on another."""
    theorems = [
        read_source(f"{LIBRARY}theorem {part}")[-1] for part in text.split("\ntheorem ")[1:]
    ]
    assert all(isinstance(theorem, Theorem) for theorem in theorems)
    return {theorem.name: theorem for theorem in theorems}


TRUE, FALSE = each_alone(FOUNDATIONS), each_alone(FALLACIES)


def values_in(found):
    return [naive.evaluate(value) for value in found.certificate.counterexample]


@pytest.mark.parametrize("name", TRUE)
def test_the_foundations_are_proved(name):
    assert check(TRUE[name]).verdict == "proved"


@pytest.mark.parametrize("name", FALSE)
def test_a_fallacy_is_refuted_by_small_games(name):
    found = check(FALSE[name])
    assert found.verdict == "refuted"
    names, _ = unquantified(FALSE[name].statement)
    games = [v for x, v in zip(names, values_in(found), strict=False) if x.sort is GAME]
    assert games
    assert max(map(naive.height, games)) <= 2


@pytest.mark.parametrize(
    "name",
    ["infinitesimal_is_all_small", "all_small_respects_equality", "options_respect_equality"],
)
def test_a_counterexample_may_be_a_form_that_is_not_canonical(name):
    forms = check(FALSE[name]).counterexample.values()
    assert "refuted" in {decide(f"canonical({form}) ≅ {form}").verdict for form in forms}


@pytest.mark.parametrize("claim", EXERCISES)
def test_exercises_need_no_hint(claim):
    assert decide(claim, LIBRARY).verdict == "proved"


@pytest.mark.parametrize(
    "claim",
    [
        "forall G: game, swapped(G) ≅ -G",
        "forall G: game, swapped(G) + G = 0 by induction on G",
        "forall G: game, impartial(G) -> G ≅ -G",
    ],
)
def test_definitions_on_options_are_proved_by_induction(claim):
    assert decide(claim, ON_OPTIONS).verdict == "proved"


@pytest.mark.parametrize(
    ("claim", "games"),
    [
        ("forall G: game, swapped(G) = G", {"1", "-1"}),
        ("forall G: game, impartial(G) -> G = 0", {"*"}),
        ("forall G: game, G <= 5", {"6"}),
    ],
)
def test_false_claims_about_all_games_are_refuted(claim, games):
    found = decide(claim, ON_OPTIONS)
    assert found.verdict == "refuted"
    assert found.counterexample["G"] in games
