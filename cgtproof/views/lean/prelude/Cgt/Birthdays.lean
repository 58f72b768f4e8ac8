import Cgt.Forms
/-! Formal birthdays. -/
namespace Cgt

theorem formalBirthday_nonneg (G : Game) : 0 ≤ formalBirthday G := sorry

theorem formalBirthday_lt {p G X} (h : X ∈ options p G) : formalBirthday X < formalBirthday G := sorry

theorem formalBirthday_zero : formalBirthday 0 = 0 := sorry

theorem formalBirthday_add (G H : Game) : formalBirthday (G + H) = formalBirthday G + formalBirthday H := sorry

theorem formalBirthday_neg (G : Game) : formalBirthday (-G) = formalBirthday G := sorry

theorem formalBirthday_smul (n : Int) (G : Game) : formalBirthday (n • G) = n.natAbs * formalBirthday G := sorry

theorem Rule.born_after (G : Game) :
    0 ≤ formalBirthday G ∧ (∀ X ∈ left G, formalBirthday X < formalBirthday G) ∧ (∀ X ∈ right G,
    formalBirthday X < formalBirthday G) := sorry

theorem Rule.born_next (G : Game) :
    formalBirthday G = 0 ∨ (∃ X ∈ left G, formalBirthday X + 1 = formalBirthday G) ∨ (∃ X ∈ right
    G, formalBirthday X + 1 = formalBirthday G) := sorry

end Cgt
