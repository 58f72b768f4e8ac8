import Cgt.Nimbers
/-! Stops and infinitesimals. -/
namespace Cgt

theorem Rule.left_stop_at (G : Game) (x : Dyadic) : (G ≤ num x → LS G ≤ x) ∧ (G ≤ num x ∨ x ≤ LS G) := sorry

theorem Rule.right_stop_at (G : Game) (x : Dyadic) : (num x ≤ G → x ≤ RS G) ∧ (num x ≤ G ∨ RS G ≤ x) := sorry

theorem Rule.stops (G : Game) :
    (IsNumber G → (G ≤ num (LS G) ∧ num (LS G) ≤ G) ∧ LS G = RS G) ∧ (IsNumber G ∨ (∀ X ∈ left G,
    RS X ≤ LS G) ∧ ((∃ X ∈ left G, True) → (∃ X ∈ left G, RS X = LS G))) ∧ (IsNumber G ∨ (∀ X ∈
    right G, LS X ≥ RS G) ∧ ((∃ X ∈ right G, True) → (∃ X ∈ right G, LS X = RS G))) := sorry

theorem Rule.below_numbers (G : Game) :
    Infinitesimal G ↔ (∀ x : Dyadic, 0 < x → num (-x) < G ∧ G < num x) := sorry

theorem Rule.left_stop (G : Game) (x : Dyadic) (n : Int) :
    (G ≤ num x + n • up → LS G ≤ x) ∧ (G ≤ num x + n • up ∨ x ≤ LS G) := sorry

theorem Rule.right_stop (G : Game) (x : Dyadic) (n : Int) :
    (num x + n • up ≤ G → x ≤ RS G) ∧ (num x + n • up ≤ G ∨ RS G ≤ x) := sorry

theorem Rule.number (G : Game) (x : Dyadic) :
    (G ≤ num x ∧ num x ≤ G → IsNumber G ∧ LS G = x ∧ RS G = x) ∧ (IsNumber G ∧ LS G = x → G ≤ num
    x ∧ num x ≤ G) := sorry

theorem Rule.infinitesimal (G : Game) :
    Infinitesimal G ↔ LS G = 0 ∧ RS G = 0 := sorry

end Cgt
