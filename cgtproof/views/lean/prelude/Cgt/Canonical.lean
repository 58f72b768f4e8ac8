import Cgt.Birthdays
import Cgt.Numbers
/-! Every game has just one canonical form, and no equal form is born before it. -/
namespace Cgt

theorem Rule.canonical_num (G : Game) (x : Dyadic) : G ≤ num x ∧ num x ≤ G → canonical G = num x := sorry

theorem Rule.canonical_is (G F : Game) : (G ≤ F ∧ F ≤ G) ∧ (∀ A ∈ left F, canonical A = A ∧ (∀ B ∈ left F, A = B ∨ ¬ A ≤ B) ∧ ∀ B ∈ right A, ¬ B ≤ F) ∧ (∀ A ∈ right F, canonical A = A ∧ (∀ B ∈ right F, A = B ∨ ¬ A ≤ B) ∧ ∀ B ∈ left A, ¬ F ≤ B) → canonical G = F := sorry

theorem Rule.one_for_one (G F : Game) : HasCanonicalForm G F ↔ ((∀ A ∈ left F, ∃ B ∈ left (canonical G), A ≈ B) ∧ (∀ B ∈ left (canonical G), ∃ A ∈ left F, A ≈ B) ∧ ∀ A ∈ left F, ∀ B ∈ left F, A ≈ B → A = B) ∧ (∀ A ∈ right F, ∃ B ∈ right (canonical G), A ≈ B) ∧ (∀ B ∈ right (canonical G), ∃ A ∈ right F, A ≈ B) ∧ ∀ A ∈ right F, ∀ B ∈ right F, A ≈ B → A = B := sorry

theorem Rule.born_first (G : Game) (H : Game) :
    (G ≤ H ∧ H ≤ G → birthday G ≤ formalBirthday H) ∧ (G ≤ canonical G ∧ canonical G ≤ G) ∧
    birthday G = formalBirthday (canonical G) := sorry

theorem Rule.number_is_canonical (x : Dyadic) :
    birthday (num x) = formalBirthday (num x) := sorry

theorem Rule.canonical_form (G : Game) (F : Game) :
    (HasCanonicalForm G F → (G ≤ F ∧ F ≤ G) ∧ (∀ A ∈ left F, ∀ B ∈ left F, A = B ∨ ¬ A ≤ B) ∧ (∀ A
    ∈ right F, ∀ B ∈ right F, A = B ∨ ¬ A ≤ B)) ∧ (((G ≤ F ∧ F ≤ G) ∧ (∀ A ∈ left F, ∀ B ∈ left F,
    A = B ∨ ¬ A ≤ B) ∧ (∀ A ∈ right F, ∀ B ∈ right F, A = B ∨ ¬ A ≤ B)) ∧ (∀ A ∈ left F, ∀ B ∈
    right A, ¬ B ≤ G) ∧ (∀ A ∈ right F, ∀ B ∈ left A, ¬ G ≤ B) → HasCanonicalForm G F) := sorry

end Cgt
