import Cgt.Numbers
/-! Nimbers and ups. -/
namespace Cgt

theorem mem_nim {p X} {n : Int} : X ∈ options p (nim n) ↔ ∃ k, (0 ≤ k ∧ k < n) ∧ nim k = X := sorry

theorem nim_nonpos {n : Int} (h : n ≤ 0) : nim n = 0 := sorry

theorem neg_nim (n : Int) : -nim n = nim n := sorry

theorem nim_xor (a b : Nat) : nim (a ^^^ b : Nat) ≈ nim a + nim b := sorry

theorem nonneg_iff (x : Dyadic) (n : Int) (m : Nat) : 0 ≤ num x + n • up + nim m ↔ 0 < x ∨ x = 0 ∧ (1 < n ∨ n = 1 ∧ m ≠ 1 ∨ n = 0 ∧ m = 0) := sorry

end Cgt
