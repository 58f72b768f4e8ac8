import Cgt.Numbers
/-! What terms stand for. -/
namespace Cgt
namespace Term

theorem choice (c : Prop) (a b : α) :
    c ∧ (If c then a else b) = a ∨ ¬ c ∧ (If c then a else b) = b := by
  grind [choose]

theorem max_int (a b : Int) : max a b = (If a ≤ b then b else a) := by grind [choose]
theorem min_int (a b : Int) : min a b = (If a ≤ b then a else b) := by grind [choose]
theorem max_number (a b : Dyadic) : max a b = (If a ≤ b then b else a) := rfl
theorem min_number (a b : Dyadic) : min a b = (If a ≤ b then a else b) := rfl

theorem div_int (a c : Int) (h : 0 < c) : c * (a / c) ≤ a ∧ a < c * (a / c) + c :=
  ⟨Int.mul_ediv_self_le (by omega), Int.lt_mul_ediv_self_add h⟩

theorem mod_int (a c : Int) : a % c = a - c * (a / c) := Int.emod_def a c

theorem quotient_pos (a b : Int) (h : 0 < b) : quotient a b = a / b := choose_pos h
theorem quotient_neg (a b : Int) (h : ¬ 0 < b) : quotient a b = 0 := choose_neg h

theorem _root_.Cgt.Rule.division (a b : Int) (h : 0 < b) :
    0 ≤ a - b * quotient a b ∧ a - b * quotient a b < b := by
  have := div_int a b h
  rw [quotient_pos a b h]; omega

theorem pow2_split {i j c k} (h : i = j + c) (e : pow2 c = k) : pow2 i = k * pow2 j := by
  rw [h, pow2_add, e, Dyadic.mul_comm]

theorem pow2_merge {i j k} (h : i + j = k) : pow2 i * pow2 j = pow2 k := by rw [← h, pow2_add]
theorem pow2_zero : pow2 0 = 1 := by decide +kernel

/-- Multiplies polynomials out, given how their powers of two merge. -/
macro "multiply_out" : tactic => `(tactic| (
  (try simp only [coe_add, coe_sub, coe_mul, coe_neg,
    show ∀ n, ((OfNat.ofNat n : Int) : Dyadic) = OfNat.ofNat n from fun _ => rfl])
  all_goals grind only))

theorem mem_range (k a b : Int) : k ∈ range a b ↔ a ≤ k ∧ k ≤ b := Cgt.mem_range
theorem mem_iff (x : α) (l : List α) : x ∈ l ↔ ∃ y ∈ l, x = y := by simp

theorem if_pos {c : Prop} (a b : α) (h : c) : (If c then a else b) = a := choose_pos h
theorem if_neg {c : Prop} (a b : α) (h : ¬ c) : (If c then a else b) = b := choose_neg h
theorem when_pos {c : Prop} (l) (h : c) : when c l = l := choose_pos h
theorem when_neg {c : Prop} (l) (h : ¬ c) : when c l = [] := choose_neg h

theorem abs_int (x : Int) : x ≤ abs x ∧ -x ≤ abs x ∧ (abs x ≤ x ∨ abs x ≤ -x) := by
  unfold abs; omega
theorem abs_number (x : Dyadic) : x ≤ abs x ∧ -x ≤ abs x ∧ (abs x ≤ x ∨ abs x ≤ -x) := by
  rw [abs, max_number]; grind [choose]
theorem comm (G H : Game) : G = H ↔ H = G := eq_comm
theorem one {G H : Game} (h : G = H) : [G] = [H] := h ▸ rfl
theorem append {a b c d : List Game} (h : a = b) (k : c = d) : a ++ c = b ++ d := h ▸ k ▸ rfl
theorem last {a b : List Game} (h : a = b) : a = b ++ [] := by simp [h]

end Term
end Cgt
