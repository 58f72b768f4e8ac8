import Cgt.Arithmetic
import Cgt.Order
/-! Numbers as games: their options, their order and their sums. -/
namespace Cgt

theorem num_zero : num 0 = 0 := sorry

theorem mem_left_num {x X} : X ∈ left (num x) ↔ (step x < 1 ∨ 0 < x) ∧ X = num (x - step x) := sorry

theorem mem_right_num {x X} : X ∈ right (num x) ↔ (step x < 1 ∨ x < 0) ∧ X = num (x + step x) := sorry

theorem num_le_num {x y} : num x ≤ num y ↔ x ≤ y := sorry

theorem num_neg (x) : num (-x) = -num x := sorry

theorem num_add (x y) : num (x + y) ≈ num x + num y := sorry

theorem num_mul (n : Int) (x) : num ((n : Dyadic) * x) ≈ n • num x := sorry

theorem Rule.equals_number (G : Game) :
    IsNumber G ↔ (∃ x : Dyadic, G ≤ num x ∧ num x ≤ G) := sorry

end Cgt
