import Cgt.Nimbers
/-! All-small games. -/
namespace Cgt

theorem Rule.all_small_num (x : Dyadic) : AllSmall (num x) ↔ x = 0 := sorry

theorem Rule.all_small_nim (n : Int) : AllSmall (nim n) ↔ True := sorry

theorem Rule.all_small_sum (G H : Game) : AllSmall (G + H) ↔ AllSmall G ∧ AllSmall H := sorry

theorem Rule.all_small_negative (G : Game) : AllSmall (-G) ↔ AllSmall G := sorry

theorem Rule.all_small_times (n : Int) (G : Game) : AllSmall (n • G) ↔ n = 0 ∨ AllSmall G := sorry

theorem Rule.small_options (G : Game) :
    AllSmall G ↔ ((∃ X ∈ left G, True) ↔ (∃ X ∈ right G, True)) ∧ (∀ X ∈ left G, AllSmall X) ∧ (∀
    X ∈ right G, AllSmall X) := sorry

end Cgt
