import Cgt.Birthdays
import Cgt.Numbers
/-! The simplest number in an interval. -/
namespace Cgt

theorem Rule.simplest_empty (a b : Dyadic) : b ≤ a → Cgt.simplest a b = 0 := sorry

theorem Rule.simplest (a : Dyadic) (b : Dyadic) (x : Dyadic) :
    a < b → (x = simplest a b ↔ a < x ∧ x < b ∧ (step x < 1 ∨ 0 < x → x - step x ≤ a) ∧ (step x <
    1 ∨ x < 0 → b ≤ x + step x)) := sorry

end Cgt
