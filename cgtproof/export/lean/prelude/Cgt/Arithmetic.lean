import Cgt.Definitions
/-! Dyadic numbers: powers of two, quotients and steps. -/
namespace Cgt
open Dyadic (toRat_inj toRat_le_toRat_iff toRat_lt_toRat_iff)
open Lean.Grind (OrderedRing)
variable {c d x y : Dyadic} {i j m n : Int}

/-! ## Integers, and the order -/

theorem coe_zero : ((0 : Int) : Dyadic) = 0 := rfl
theorem coe_one : ((1 : Int) : Dyadic) = 1 := rfl
theorem coe_two : ((2 : Int) : Dyadic) = 2 := rfl
theorem coe_add (m n : Int) : ((m + n : Int) : Dyadic) = m + n := toRat_inj.1 (by simp)
theorem coe_sub (m n : Int) : ((m - n : Int) : Dyadic) = m - n := toRat_inj.1 (by simp)
theorem coe_mul (m n : Int) : ((m * n : Int) : Dyadic) = m * n := toRat_inj.1 (by simp)
theorem coe_neg (n : Int) : ((-n : Int) : Dyadic) = -n := toRat_inj.1 (by simp)

theorem coe_le_coe : (m : Dyadic) ≤ n ↔ m ≤ n := by
  simp only [← toRat_le_toRat_iff, Dyadic.toRat_intCast, Rat.intCast_le_intCast]

theorem coe_lt_coe : (m : Dyadic) < n ↔ m < n := by
  simp only [← toRat_lt_toRat_iff, Dyadic.toRat_intCast, Rat.intCast_lt_intCast]

theorem max_def (x y : Dyadic) : max x y = if x ≤ y then y else x := by
  show choose _ _ _ = _; unfold choose; congr

theorem min_def (x y : Dyadic) : min x y = if x ≤ y then x else y := by
  show choose _ _ _ = _; unfold choose; congr

instance : Std.LawfulOrderMax Dyadic where
  max_eq_or x y := by rw [max_def]; split <;> simp
  max_le_iff x y z := by rw [max_def]; grind

instance : Std.LawfulOrderMin Dyadic where
  min_eq_or x y := by rw [min_def]; split <;> simp
  le_min_iff x y z := by rw [min_def]; grind

/-! ## Powers of two -/

theorem toRat_pow2 (j : Int) : (pow2 j).toRat = 2 ^ j := by
  show (Dyadic.ofOdd 1 (0 - j) rfl).toRat = _
  simp [Dyadic.toRat_ofOdd_eq_mul_two_pow]

theorem pow2_add (i j : Int) : pow2 (i + j) = pow2 i * pow2 j := by
  simp only [← toRat_inj, Dyadic.toRat_mul, toRat_pow2]
  exact Rat.zpow_add (by decide) i j

theorem pow2_zero : pow2 0 = 1 := rfl

theorem pow2_succ (j : Int) : pow2 (j + 1) = 2 * pow2 j := by
  rw [pow2_add, Dyadic.mul_comm]; rfl

theorem pow2_neg_succ (j : Nat) : pow2 (-j) = 2 * pow2 (-(j + 1 : Nat)) := by
  rw [← pow2_succ]; congr 1; omega

theorem pow2_mul_neg (j : Int) : pow2 j * pow2 (-j) = 1 := by
  rw [← pow2_add, Int.add_right_neg, pow2_zero]

theorem pow2_pos (j : Int) : 0 < pow2 j := by
  rw [← toRat_lt_toRat_iff, toRat_pow2]; exact Rat.zpow_pos (by decide)

theorem pow2_natCast (k : Nat) : pow2 k = ((2 ^ k : Int) : Dyadic) := by
  rw [← toRat_inj, toRat_pow2, Dyadic.toRat_intCast, Rat.intCast_pow]; rfl

theorem exists_half (x : Dyadic) : ∃ y, x = y + y :=
  ⟨x * pow2 (-1), by have : 2 * pow2 (-1) = 1 := rfl; grind⟩

theorem exists_between (h : x < y) : ∃ z, x < z ∧ z < y :=
  have ⟨z, _⟩ := exists_half (x + y); ⟨z, by grind⟩

/-! ## Grids -/

/-- `c ∣ x` says that `x` is a whole multiple of `c`. -/
instance : Dvd Dyadic := ⟨fun c x => ∃ m : Int, x = m * c⟩

theorem dvd_mul (n : Int) : c ∣ x → c ∣ n * x
  | ⟨m, h⟩ => ⟨n * m, by rw [h, coe_mul, Dyadic.mul_assoc]⟩

theorem dvd_trans (h : c ∣ d) : d ∣ x → c ∣ x
  | ⟨n, k⟩ => k ▸ dvd_mul n h

theorem dvd_add : c ∣ x → c ∣ y → c ∣ x + y
  | ⟨m, h⟩, ⟨n, k⟩ => ⟨m + n, by rw [h, k, coe_add, Dyadic.add_mul]⟩

/-- Distinct points of a grid are at least its mesh apart. -/
theorem add_le_of_dvd (pos : 0 < c) (hx : c ∣ x) (hy : c ∣ y) (h : x < y) : x + c ≤ y := by
  obtain ⟨m, rfl⟩ := hx; obtain ⟨n, rfl⟩ := hy
  have mono {a b : Int} (h : a ≤ b) : a * c ≤ b * c :=
    OrderedRing.mul_le_mul_of_nonneg_right (coe_le_coe.2 h) (Std.le_of_lt pos)
  have := @mono (m + 1) n (Int.not_le.1 fun k => Dyadic.not_le.2 (mono k) h)
  rwa [coe_add, Dyadic.add_mul, coe_one, Dyadic.one_mul] at this

theorem pow2_dvd_pow2 (h : i ≤ j) : pow2 i ∣ pow2 j :=
  ⟨2 ^ (j - i).toNat, by rw [← pow2_natCast, ← pow2_add]; congr 1; omega⟩

theorem pow2_le_pow2 (h : i ≤ j) : pow2 i ≤ pow2 j := by
  simpa using add_le_of_dvd (x := 0) (pow2_pos i) ⟨0, by simp [coe_zero]⟩ (pow2_dvd_pow2 h)
    (pow2_pos j)

theorem two_mul_pow2_le (h : i < j) : 2 * pow2 i ≤ pow2 j := pow2_succ i ▸ pow2_le_pow2 h

theorem pow2_le_iff : pow2 i ≤ pow2 j ↔ i ≤ j := by
  refine ⟨fun h => Int.not_lt.1 fun k => ?_, pow2_le_pow2⟩
  have := two_mul_pow2_le k; have := pow2_pos j; grind

theorem pow2_lt_iff : pow2 i < pow2 j ↔ i < j := by
  rw [← Dyadic.not_lt, pow2_le_iff, Int.not_le]

theorem floorDiv_bounds (x c : Dyadic) (h : 0 < c) :
    c * (floorDiv x c : Dyadic) ≤ x ∧ x < c * (floorDiv x c : Dyadic) + c := by
  have pos : 0 < c.toRat := toRat_lt_toRat_iff.2 h
  simp only [← toRat_le_toRat_iff, ← toRat_lt_toRat_iff, Dyadic.toRat_add, Dyadic.toRat_mul,
    Dyadic.toRat_intCast, floorDiv]
  constructor
  · rw [← Rat.not_lt, ← Rat.div_lt_iff' pos, Rat.not_lt]; exact Rat.floor_le _
  · simpa [Rat.mul_add] using (Rat.div_lt_iff' pos).1 (Rat.lt_floor_add_one (x.toRat / c.toRat))

theorem floorDiv_one (n : Int) : floorDiv n 1 = n := by
  rw [floorDiv, Dyadic.toRat_intCast, ← Rat.mul_one n, show Dyadic.toRat 1 = 1 from rfl,
    Rat.mul_div_cancel (by decide), Rat.floor_intCast]

theorem whole_iff : x = (floorDiv x 1 : Dyadic) ↔ 1 ∣ x :=
  ⟨fun h => ⟨_, h.trans (Dyadic.mul_one _).symm⟩,
    fun ⟨m, h⟩ => by rw [h, Dyadic.mul_one, floorDiv_one]⟩

/-! ## Lowest terms -/

theorem reduce_fraction (m : Int) (j : Nat) : ∃ (n : Int) (i : Nat),
    i ≤ j ∧ (i = 0 ∨ n % 2 = 1) ∧ m * pow2 (-j) = n * pow2 (-i) := by
  induction j generalizing m with
  | zero => exact ⟨m, 0, Nat.le_refl _, .inl rfl, rfl⟩
  | succ j ih =>
    by_cases odd : m % 2 = 1
    · exact ⟨m, j + 1, Nat.le_refl _, .inr odd, rfl⟩
    obtain ⟨k, rfl⟩ : ∃ k, m = k * 2 := ⟨m / 2, by omega⟩
    have ⟨n, i, le, low, e⟩ := ih k
    exact ⟨n, i, by omega, low, by rw [← e, pow2_neg_succ j, coe_mul, Dyadic.mul_assoc, coe_two]⟩

theorem lowest_terms (x : Dyadic) :
    ∃ (m : Int) (j : Nat), (j = 0 ∨ m % 2 = 1) ∧ x = m * pow2 (-j) := by
  cases x with
  | zero => exact ⟨0, 0, .inl rfl, rfl⟩
  | ofOdd n k odd =>
    have e : Dyadic.ofOdd n k odd = n * pow2 (-k) := by
      simp [← toRat_inj, toRat_pow2, Dyadic.toRat_ofOdd_eq_mul_two_pow]
    refine ⟨n * 2 ^ (-k).toNat, k.toNat, ?_, ?_⟩
    · by_cases h : k ≤ 0
      · omega
      · simp [show (-k).toNat = 0 by omega, odd]
    · rw [e, coe_mul, ← pow2_natCast, Dyadic.mul_assoc, ← pow2_add]; congr 2; omega

theorem num_den_fraction {j : Nat} (h : j = 0 ∨ m % 2 = 1) :
    (m * pow2 (-j)).toRat.num = m ∧ (m * pow2 (-j)).toRat.den = 2 ^ j := by
  have e : (m * pow2 (-j)).toRat = mkRat m (2 ^ j) := by
    simp [toRat_pow2, Rat.mkRat_eq_div, Rat.zpow_neg, Rat.div_def, Rat.zpow_natCast]
  have coprime : Nat.gcd (2 ^ j) m.natAbs = 1 := by
    rcases h with rfl | h
    · simp
    · refine Nat.Coprime.pow_left j ?_
      rw [Nat.Coprime, Nat.gcd_rec, show m.natAbs % 2 = 1 by omega]; rfl
  simp [e, Rat.num_mkRat, Rat.den_mkRat, coprime]

theorem step_fraction {j : Nat} (h : j = 0 ∨ m % 2 = 1) : step (m * pow2 (-j)) = pow2 (-j) := by
  rw [step, (num_den_fraction h).2, Nat.log2_two_pow]

/-! ## Steps -/

theorem step_int (n : Int) : step (n : Dyadic) = 1 := by
  simpa [pow2_zero, Dyadic.mul_one] using step_fraction (m := n) (.inl rfl)

theorem step_pos (x : Dyadic) : 0 < step x := pow2_pos _

theorem step_le_one (x : Dyadic) : step x ≤ 1 := pow2_le_pow2 (j := 0) (by omega)

theorem two_mul_step_le (h : step x < step y) : 2 * step x ≤ step y :=
  two_mul_pow2_le (pow2_lt_iff.1 h)

theorem step_dvd (x : Dyadic) : step x ∣ x := by
  obtain ⟨m, j, h, rfl⟩ := lowest_terms x
  exact ⟨m, by rw [step_fraction h]⟩

/-- The step of `x` is the mesh of the coarsest grid that holds it. -/
theorem pow2_le_step (h : j ≤ 0) : pow2 j ≤ step x ↔ pow2 j ∣ x := by
  refine ⟨fun k => dvd_trans (pow2_dvd_pow2 (pow2_le_iff.1 k)) (step_dvd x), ?_⟩
  rintro ⟨m, rfl⟩
  obtain ⟨j, rfl⟩ := Int.exists_eq_neg_ofNat h
  have ⟨n, i, le, low, e⟩ := reduce_fraction m j
  rw [e, step_fraction low]; exact pow2_le_pow2 (by omega)

theorem step_le_step : step x ≤ step y ↔ step x ∣ y := pow2_le_step (by omega)

theorem step_neg (x : Dyadic) : step (-x) = step x := by simp [step]

theorem step_le_add (h : step x ≤ step y) : step x ≤ step (x + y) :=
  step_le_step.2 (dvd_add (step_dvd x) (step_le_step.1 h))

theorem add_step_le (h : x < y) (k : step x ≤ step y) : x + step x ≤ y :=
  add_le_of_dvd (step_pos x) (step_dvd x) (step_le_step.1 k) h

theorem add_step_le' (h : x < y) (k : step y ≤ step x) : x + step y ≤ y :=
  add_le_of_dvd (step_pos y) (step_le_step.1 k) (step_dvd y) h

/-- A number that is not whole is an odd multiple of its step. -/
theorem two_mul_step_dvd (h : step x < 1) : 2 * step x ∣ x + step x := by
  obtain ⟨m, j, low, rfl⟩ := lowest_terms x
  rw [step_fraction low] at *
  have := (pow2_lt_iff (j := 0)).1 h
  obtain ⟨k, e⟩ : ∃ k, m + 1 = k * 2 := ⟨(m + 1) / 2, by omega⟩
  refine ⟨k, ?_⟩
  rw [← Dyadic.mul_assoc, ← coe_two, ← coe_mul, ← e, coe_add, Dyadic.add_mul, coe_one,
    Dyadic.one_mul]

/-- If `x < y`, then an option of `x` or of `y` lies weakly between them. -/
theorem option_between (h : x < y) :
    (step y < 1 ∨ 0 < y) ∧ x ≤ y - step y ∨ (step x < 1 ∨ x < 0) ∧ x + step x ≤ y := by
  have := add_step_le h; have := add_step_le' h
  have := step_le_one x; have := step_le_one y
  grind

/-! ## The kernel's rules -/

theorem Rule.step_range (x : Dyadic) :
    0 < step x ∧ (step x = 1 ∨ 2 * step x ≤ 1) ∧
    (x = 0 ∧ step x = 1 ∨ step x ≤ x ∨ x ≤ -step x) := by
  have zero : step 0 = 1 := step_int 0
  have le := step_le_one x
  refine ⟨step_pos x, ?_, ?_⟩
  · have := @two_mul_step_le x 0; grind
  · have := @add_step_le x 0; have := @add_step_le' 0 x; grind

theorem Rule.step_grid (x : Dyadic) (j : Int) :
    0 ≤ j → (If x * pow2 j = ((floorDiv (x * pow2 j) 1 : Int) : Dyadic) then pow2 (-j) ≤ step x
      else 2 * step x ≤ pow2 (-j)) := by
  intro h
  have grid : 1 ∣ x * pow2 j ↔ pow2 (-j) ≤ step x := by
    rw [pow2_le_step (by omega)]
    have := pow2_mul_neg j
    exact exists_congr fun m => by grind
  rw [whole_iff, grid, choose]; split
  · assumption
  · exact two_mul_pow2_le (pow2_lt_iff.1 (Dyadic.not_lt.1 ‹_›))

theorem Rule.step_gap (x : Dyadic) (y : Dyadic) :
    (x = y ∨ x = -y → step x = step y) ∧
    (x < y → x + min (step x) (step y) ≤ y ∧
      (step x = step y ∧ step x < 1 → x + 2 * step x ≤ y)) ∧
    (step x < step y → 2 * step x ≤ step y) := by
  refine ⟨?_, fun h => ⟨?_, fun ⟨e, k⟩ => ?_⟩, two_mul_step_le⟩
  · rintro (rfl | rfl) <;> simp only [step_neg]
  · rw [min_def]; split
    · exact add_step_le h ‹_›
    · exact add_step_le' h (Std.le_of_not_ge ‹_›)
  · have pos := step_pos x
    have := add_le_of_dvd (by grind) (two_mul_step_dvd k) (e ▸ two_mul_step_dvd (e ▸ k) :
      2 * step x ∣ y + step x) (by grind)
    grind

theorem Rule.step_sum (x : Dyadic) (y : Dyadic) :
    step x ≤ step (x + y) ∨ step y ≤ step (x + y) :=
  (Dyadic.le_total _ _).imp step_le_add fun h => Dyadic.add_comm y x ▸ step_le_add h

theorem Rule.odd_multiple (x : Dyadic) (y : Dyadic) :
    y - 2 * (floorDiv y 2 : Dyadic) = 1 ∧ y * x = ((floorDiv (y * x) 1 : Int) : Dyadic) →
    x = ((floorDiv x 1 : Int) : Dyadic) := by
  rw [whole_iff, whole_iff]; generalize floorDiv y 2 = k; intro ⟨odd, whole⟩
  obtain ⟨m, j, low, e⟩ := lowest_terms x
  have hy : y = (2 * k + 1 : Int) := by rw [coe_add, coe_mul, coe_two, coe_one]; grind
  have same : step (y * x) = step x := by
    rw [e, hy, ← Dyadic.mul_assoc, ← coe_mul, step_fraction low, step_fraction]
    exact low.imp_right fun h => by simp [Int.mul_emod, h]
  exact (pow2_le_step (Int.le_refl 0)).1 (same ▸ (pow2_le_step (Int.le_refl 0)).2 whole)

theorem Rule.powers (i : Int) (j : Int) :
    0 < pow2 i ∧ (i < j → 2 * pow2 i ≤ pow2 j) ∧ (j < i → 2 * pow2 j ≤ pow2 i) ∧
    (i = j → pow2 i = pow2 j) :=
  ⟨pow2_pos i, two_mul_pow2_le, two_mul_pow2_le, congrArg pow2⟩

theorem Rule.whole_power (j : Int) (x : Dyadic) :
    0 ≤ j → (x = ((floorDiv x 1 : Int) : Dyadic) →
      x * pow2 j = ((floorDiv (x * pow2 j) 1 : Int) : Dyadic)) ∧
    ((j + 1 : Int) : Dyadic) ≤ pow2 j := by
  intro h
  obtain ⟨j, rfl⟩ := Int.eq_ofNat_of_zero_le h
  rw [whole_iff, whole_iff, pow2_natCast, coe_le_coe, Dyadic.mul_comm]
  exact ⟨dvd_mul _, by exact_mod_cast Nat.lt_two_pow_self⟩

theorem Rule.signs (x : Dyadic) (y : Dyadic) :
    (x * y = 0 ↔ x = 0 ∨ y = 0) ∧ (0 < x * y ↔ 0 < x ∧ 0 < y ∨ x < 0 ∧ y < 0) :=
  ⟨by simp only [← Dyadic.toRat_eq_zero_iff, Dyadic.toRat_mul, Rat.mul_eq_zero],
    OrderedRing.mul_pos_iff⟩

end Cgt
