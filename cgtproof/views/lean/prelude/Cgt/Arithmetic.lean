import Cgt.Definitions
/-! Dyadic numbers: powers of two, quotients and steps. -/
namespace Cgt

theorem toRat_pow2 (j : Int) : (pow2 j).toRat = 2 ^ j := sorry

theorem pow2_add (i j : Int) : pow2 (i + j) = pow2 i * pow2 j := sorry

theorem step_int (n : Int) : step (n : Dyadic) = 1 := sorry

theorem floorDiv_bounds (x c : Dyadic) (h : 0 < c) : c * (floorDiv x c : Dyadic) ≤ x ∧ x < c * (floorDiv x c : Dyadic) + c := sorry

theorem Rule.step_range (x : Dyadic) :
    0 < step x ∧ (step x = 1 ∨ 2 * step x ≤ 1) ∧ (x = 0 ∧ step x = 1 ∨ step x ≤ x ∨ x ≤ -step x)
    := sorry

theorem Rule.step_grid (x : Dyadic) (j : Int) :
    0 ≤ j → (If x * pow2 j = ((floorDiv (x * pow2 j) 1 : Int) : Dyadic) then pow2 (-j) ≤ step x
    else 2 * step x ≤ pow2 (-j)) := sorry

theorem Rule.step_gap (x : Dyadic) (y : Dyadic) :
    (x = y ∨ x = -y → step x = step y) ∧ (x < y → x + min (step x) (step y) ≤ y ∧ (step x = step y
    ∧ step x < 1 → x + 2 * step x ≤ y)) ∧ (step x < step y → 2 * step x ≤ step y) := sorry

theorem Rule.step_sum (x : Dyadic) (y : Dyadic) :
    step x ≤ step (x + y) ∨ step y ≤ step (x + y) := sorry

theorem Rule.odd_multiple (x : Dyadic) (y : Dyadic) :
    y - 2 * (floorDiv y 2 : Dyadic) = 1 ∧ y * x = ((floorDiv (y * x) 1 : Int) : Dyadic) → x =
    ((floorDiv x 1 : Int) : Dyadic) := sorry

theorem Rule.powers (i : Int) (j : Int) :
    0 < pow2 i ∧ (i < j → 2 * pow2 i ≤ pow2 j) ∧ (j < i → 2 * pow2 j ≤ pow2 i) ∧ (i = j → pow2 i =
    pow2 j) := sorry

theorem Rule.whole_power (j : Int) (x : Dyadic) :
    0 ≤ j → (x = ((floorDiv x 1 : Int) : Dyadic) → x * pow2 j = ((floorDiv (x * pow2 j) 1 : Int) :
    Dyadic)) ∧ ((j + 1 : Int) : Dyadic) ≤ pow2 j := sorry

theorem Rule.signs (x : Dyadic) (y : Dyadic) :
    (x * y = 0 ↔ x = 0 ∨ y = 0) ∧ (0 < x * y ↔ 0 < x ∧ 0 < y ∨ x < 0 ∧ y < 0) := sorry

end Cgt
