import Cgt.Arithmetic
import Cgt.Order
/-! Numbers as games: their options, their order and their sums. -/
namespace Cgt

/-! ## Options -/

theorem fraction_succ {m : Int} (h : 0 ≤ m) : fraction (m + 1) 0 = ⟪fraction m 0 | ⟫ := by
  have k : 0 ≤ m + 1 := by omega
  simp only [fraction, show (m + 1).natAbs = m.natAbs + 1 by omega, h, k, if_true, Nat.repeat]

theorem fraction_pred {m : Int} (h : m ≤ 0) : fraction (m - 1) 0 = ⟪ | fraction m 0⟫ := by
  by_cases zero : m = 0
  · subst zero; rfl
  have k : ¬ 0 ≤ m - 1 ∧ ¬ 0 ≤ m := by omega
  simp only [fraction, show (m - 1).natAbs = m.natAbs + 1 by omega, k, if_false, Nat.repeat]

theorem num_fraction (m : Int) (j : Nat) : num (m * pow2 (-j)) = fraction m j := by
  have low {m : Int} {j : Nat} (h : j = 0 ∨ m % 2 = 1) : num (m * pow2 (-j)) = fraction m j := by
    rw [num, (num_den_fraction h).1, (num_den_fraction h).2, Nat.log2_two_pow]
  induction j generalizing m with
  | zero => exact low (.inl rfl)
  | succ j ih =>
    by_cases odd : m % 2 = 1
    · exact low (.inr odd)
    rw [fraction, if_pos (by omega), ← ih, pow2_neg_succ j, ← Dyadic.mul_assoc, ← coe_two,
      ← coe_mul, show m / 2 * 2 = m by omega]

theorem num_int (m : Int) : num m = fraction m 0 := by
  simpa [pow2_zero, Dyadic.mul_one] using num_fraction m 0

theorem num_zero : num 0 = 0 := num_int 0

theorem mem_fraction_zero {m : Int} {X} :
    (X ∈ left (fraction m 0) ↔ 0 < m ∧ X = fraction (m - 1) 0) ∧
    (X ∈ right (fraction m 0) ↔ m < 0 ∧ X = fraction (m + 1) 0) := by
  induction m using int_ind with
  | zero => simp [show fraction 0 0 = 0 from rfl]
  | succ m h => simp [fraction_succ h, show 0 < m + 1 by omega, show ¬ m + 1 < 0 by omega]
  | pred m h =>
    simp only [fraction_pred h, show m - 1 < 0 by omega, show ¬ 0 < m - 1 by omega]; simp

theorem exists_int_of_step {x : Dyadic} (h : ¬ step x < 1) : ∃ m : Int, x = m :=
  have ⟨m, e⟩ := (pow2_le_step (Int.le_refl 0)).1 (Dyadic.not_le.1 h)
  ⟨m, e.trans (Dyadic.mul_one _)⟩

theorem num_eq_form {x : Dyadic} (h : step x < 1) :
    num x = ⟪num (x - step x) | num (x + step x)⟫ := by
  obtain ⟨m, j, low, rfl⟩ := lowest_terms x
  rw [step_fraction low] at *
  have := (pow2_lt_iff (j := 0)).1 h
  obtain ⟨j, rfl⟩ : ∃ i, j = i + 1 := ⟨j - 1, by omega⟩
  have e : (m : Dyadic) = (2 * (m / 2) + 1 : Int) := congrArg _ (by omega)
  rw [num_fraction, fraction, if_neg (by omega), ← num_fraction, ← num_fraction,
    pow2_neg_succ j, e]
  simp only [coe_add, coe_mul, coe_one, coe_two]
  congr 3 <;> grind

theorem mem_left_num {x X} :
    X ∈ left (num x) ↔ (step x < 1 ∨ 0 < x) ∧ X = num (x - step x) := by
  by_cases h : step x < 1
  · simp [num_eq_form h, h]
  obtain ⟨m, rfl⟩ := exists_int_of_step h
  rw [or_iff_right h, step_int, ← coe_one, ← coe_sub, ← coe_zero, coe_lt_coe, num_int, num_int]
  exact mem_fraction_zero.1

theorem mem_right_num {x X} :
    X ∈ right (num x) ↔ (step x < 1 ∨ x < 0) ∧ X = num (x + step x) := by
  by_cases h : step x < 1
  · simp [num_eq_form h, h]
  obtain ⟨m, rfl⟩ := exists_int_of_step h
  rw [or_iff_right h, step_int, ← coe_one, ← coe_add, ← coe_zero, coe_lt_coe, num_int, num_int]
  exact mem_fraction_zero.2

theorem forall_left_num {x} {P : Game → Prop} :
    (∀ X ∈ left (num x), P X) ↔ (step x < 1 ∨ 0 < x → P (num (x - step x))) :=
  ⟨fun h k => h _ (mem_left_num.2 ⟨k, rfl⟩),
    fun h _ k => have ⟨k, e⟩ := mem_left_num.1 k; e ▸ h k⟩

theorem forall_right_num {x} {P : Game → Prop} :
    (∀ X ∈ right (num x), P X) ↔ (step x < 1 ∨ x < 0 → P (num (x + step x))) :=
  ⟨fun h k => h _ (mem_right_num.2 ⟨k, rfl⟩),
    fun h _ k => have ⟨k, e⟩ := mem_right_num.1 k; e ▸ h k⟩

/-- Induction on numbers along their options. -/
theorem num_ind {P : Dyadic → Prop} (h : ∀ x, (step x < 1 ∨ 0 < x → P (x - step x)) →
    (step x < 1 ∨ x < 0 → P (x + step x)) → P x) (x) : P x := by
  generalize e : num x = G
  induction G using ind generalizing x with | _ G ih =>
  subst e
  exact h x (fun k => ih _ _ (mem_left_num.2 ⟨k, rfl⟩) _ rfl)
    fun k => ih _ _ (mem_right_num.2 ⟨k, rfl⟩) _ rfl

/-! ## Order -/

theorem sub_step_lt (x : Dyadic) : x - step x < x := by have := step_pos x; grind
theorem lt_add_step (x : Dyadic) : x < x + step x := by have := step_pos x; grind

theorem num_le_num {x y} : num x ≤ num y ↔ x ≤ y := by
  suffices (num x ≤ num y ↔ x ≤ y) ∧ (num y ≤ num x ↔ y ≤ x) from this.1
  have by_options (x y : Dyadic) : x ≤ y ↔ (step x < 1 ∨ 0 < x → ¬ y ≤ x - step x) ∧
      (step y < 1 ∨ y < 0 → ¬ y + step y ≤ x) := by
    have := @option_between y x; have := step_pos x; have := step_pos y; grind
  induction x using num_ind generalizing y with | _ x xl xr =>
  induction y using num_ind with | _ y yl yr =>
  rw [le_def, le_def (num y), by_options, by_options y x]
  simp only [forall_left_num, forall_right_num]
  exact ⟨and_congr (forall_congr' fun h => not_congr (xl h).2)
      (forall_congr' fun h => not_congr (yr h).2),
    and_congr (forall_congr' fun h => not_congr (yl h).1)
      (forall_congr' fun h => not_congr (xr h).1)⟩

theorem num_lt_num {x y} : num x < num y ↔ x < y := by
  rw [lt_def, num_le_num, num_le_num, Std.LawfulOrderLT.lt_iff]

theorem num_equiv_num {x y} : num x ≈ num y ↔ x = y :=
  ⟨fun h => Dyadic.le_antisymm (num_le_num.1 h.1) (num_le_num.1 h.2), fun h => h ▸ equiv_refl _⟩

theorem num_inj {x y} : num x = num y ↔ x = y :=
  ⟨fun h => num_equiv_num.1 (equiv_of_eq h), congrArg num⟩

/-! ## Negatives, sums and multiples -/

theorem num_neg (x) : num (-x) = -num x := by
  induction x using num_ind with | _ x hl hr =>
  have e : -x - step x = -(x + step x) ∧ -x + step x = -(x - step x) := by grind
  have sign : (0 < -x ↔ x < 0) ∧ (-x < 0 ↔ 0 < x) := by grind
  refine ext_forall fun p P => ?_
  cases p <;> simp only [forall_neg, Player.other, forall_left_num, forall_right_num, step_neg,
    e, sign] <;> refine forall_congr' fun h => ?_
  · rw [hr h]
  · rw [hl h]

/-- Right's move in the number `x + y` is no better for him than one in `x` or in `y`. -/
theorem right_move_add {x y : Dyadic} (h : step (x + y) < 1 ∨ x + y < 0) :
    (step x < 1 ∨ x < 0) ∧ step x ≤ step (x + y) ∨
    (step y < 1 ∨ y < 0) ∧ step y ≤ step (x + y) := by
  have := Rule.step_sum x y; have := step_le_one x; have := step_le_one y; grind

theorem left_move_add {x y : Dyadic} (h : step (x + y) < 1 ∨ 0 < x + y) :
    (step x < 1 ∨ 0 < x) ∧ step x ≤ step (x + y) ∨
    (step y < 1 ∨ 0 < y) ∧ step y ≤ step (x + y) := by
  have := Rule.step_sum x y; have := step_le_one x; have := step_le_one y; grind

theorem num_add (x y) : num (x + y) ≈ num x + num y := by
  induction x using num_ind generalizing y with | _ x xl xr =>
  induction y using num_ind with | _ y yl yr =>
  have := step_pos x; have := step_pos y
  constructor <;> rw [le_def, forall_add] <;> simp only [forall_left_num, forall_right_num]
  · refine ⟨fun h bad => ?_, fun h bad => ?_, fun h bad => ?_⟩
    · have lf := ((le_def _ _).1 bad).1
      simp only [forall_add, forall_left_num] at lf
      rcases left_move_add h with ⟨k, _⟩ | ⟨k, _⟩
      · exact lf.1 k (le_trans (num_le_num.2 (by grind only)) (xl k y).1)
      · exact lf.2 k (le_trans (num_le_num.2 (by grind only)) (yl k).1)
    · exact absurd (num_le_num.1 (le_trans (xr h y).1 bad)) (by grind only)
    · exact absurd (num_le_num.1 (le_trans (yr h).1 bad)) (by grind only)
  · refine ⟨⟨fun h bad => ?_, fun h bad => ?_⟩, fun h bad => ?_⟩
    · exact absurd (num_le_num.1 (le_trans bad (xl h y).2)) (by grind only)
    · exact absurd (num_le_num.1 (le_trans bad (yl h).2)) (by grind only)
    · have gf := ((le_def _ _).1 bad).2
      simp only [forall_add, forall_right_num] at gf
      rcases right_move_add h with ⟨k, _⟩ | ⟨k, _⟩
      · exact gf.1 k (le_trans (xr k y).2 (num_le_num.2 (by grind only)))
      · exact gf.2 k (le_trans (yr k).2 (num_le_num.2 (by grind only)))

theorem num_mul (n : Int) (x) : num ((n : Dyadic) * x) ≈ n • num x := by
  induction n using int_ind with
  | zero => exact equiv_of_eq (by rw [coe_zero, Dyadic.zero_mul, num_zero, zero_smul])
  | succ n h ih =>
    rw [succ_smul h, coe_add, Dyadic.add_mul, coe_one, Dyadic.one_mul]
    exact equiv_trans (num_add _ _) (add_congr ih (equiv_refl _))
  | pred n h ih =>
    rw [pred_smul h, ← num_neg, coe_sub, coe_one, show (n - 1) * x = n * x + -x by grind]
    exact equiv_trans (num_add _ _) (add_congr ih (equiv_refl _))

theorem Rule.equals_number (G : Game) :
    IsNumber G ↔ (∃ x : Dyadic, G ≤ num x ∧ num x ≤ G) := .rfl

end Cgt
